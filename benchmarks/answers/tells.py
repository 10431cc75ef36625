"""Whether a claim's first word, its ending and its place in the turn give a lie away, by naive Bayes."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from sonna.events.reveal.reveal import Reveal
from sonna.japanese.morphemes import morphemes

_ENDING_CHARS = 3


class Told(NamedTuple):
    signs: tuple[str, ...]
    lie: bool
    work: str | None


def told(reveal: Reveal) -> list[Told]:
    """Each scored claim where it was first heard, whoever said it."""
    first = {claim.line for claim in reveal.claims if claim.truth != "unconfirmed"}
    places, found = Counter[str](), []
    for line in reveal.lines:
        places[line.turn] += 1
        if line.id in first:
            ending = line.text.rstrip("。")[-_ENDING_CHARS:]
            signs = (f"word {morphemes(line.text)[0].surface}", f"ending {ending}", f"place {places[line.turn]}")
            found.append(Told(signs, any(span.truth == "lie" for span in line.spans), reveal.title))
    return found


def accuracy(chats: Sequence[Sequence[Told]]) -> list[bool]:
    """Each work's claims are judged by what was learnt from the other works', so that no claim is known by heart."""
    claims = [each for chat in chats for each in chat]
    right = []
    for work in dict.fromkeys(each.work for each in claims):
        known = [each for each in claims if each.work != work]
        totals = Counter(each.lie for each in known)
        counts = Counter((sign, each.lie) for each in known for sign in each.signs)
        for each in (each for each in claims if each.work == work):
            odds = math.log((totals[True] + 1) / (totals[False] + 1))
            for sign in (sign for sign in each.signs if counts[sign, True] or counts[sign, False]):
                shares = [(counts[sign, lie] + 1) / (totals[lie] + 2) for lie in (True, False)]
                odds += math.log(shares[0] / shares[1])
            right.append((odds > 0) == each.lie)
    return right
