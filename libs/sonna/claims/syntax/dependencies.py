"""Which phrase each one depends on.

Particles decide wherever they can. GiNZA is asked only when a phrase could belong to more than one predicate.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile

from sonna.claims.lexicon import among
from sonna.claims.syntax.phrases import TOPIC, Phrase
from sonna.japanese.parsing import heads

EMBEDDED = ("relative", "nominal", "quote")
_ADDRESS = re.compile(r"(?:[^、]+さんも?、)+")

_dependencies = lru_cache(maxsize=8192)(heads)


def _after_address(masked: str, phrases: Sequence[Phrase]) -> int:
    """Viewers' names in front of a sentence are left out of its parse, which then serves whoever is addressed."""
    end = found.end() if (found := _ADDRESS.match(masked)) else 0
    return 0 if any(word.name for phrase in phrases for word in phrase.content if word.masked_at < end) else end


def _parser(masked: str, phrases: Sequence[Phrase]) -> Callable[[Phrase], Phrase | None]:
    start = _after_address(masked, phrases)

    def phrase_at(offset: int) -> Phrase | None:
        return next((phrase for phrase in reversed(phrases) if phrase.content[0].masked_at <= start + offset), None)

    def head_of(phrase: Phrase) -> Phrase | None:
        found = [phrase_at(head) for at, head in _dependencies(masked[start:]) if phrase_at(at) is phrase]
        return next((head for head in found if head is not phrase), None)

    return head_of


def attach(phrases: Sequence[Phrase], masked: str | None) -> bool:
    """Sets each phrase's head, and tells whether any had to be guessed.

    Without the masked sentence no parser is run, and the guess is the nearest candidate.
    """
    guessed: list[Phrase] = []
    ask = _parser(masked, phrases) if masked else guessed.append
    for at, phrase in reversed(list(enumerate(phrases))):
        later = phrases[at + 1 :]
        if phrase.kind == "pointer" or phrase.link == "relative" or phrase.role == "の":
            phrase.head = _modified(phrase, later)
        elif phrase.link not in ("final", "but", "because") or (phrase.link == "because" and _has_quote(later)):
            candidates = [other for other in later if _may_govern(other, phrase, other is later[0])]
            # The second topic of 太郎は花子は来ないと言った belongs to what was said.
            nested = phrase.role == TOPIC and any(other.role == TOPIC for other in phrases[:at])
            quoted = next((other for other in candidates if other.link == "quote" or is_main(other)), None)
            if nested and quoted:
                phrase.head = quoted
            elif candidates and not is_main(candidates[0]) and _is_second_subject(phrase, candidates[0], phrases[:at]):
                phrase.head = candidates[0]
            else:
                phrase.head = _governor(phrase, candidates, later, ask)
    closing = next((phrase for phrase in reversed(phrases) if phrase.link == "final"), None)
    for phrase in phrases:
        if phrase.head is None and phrase.ending is None:
            phrase.head = closing
    return bool(guessed)


def _is_second_subject(phrase: Phrase, predicate: Phrase, earlier: Sequence[Phrase]) -> bool:
    """The 花子が of 太郎が次郎に、花子が来ると言った."""
    waiting = takewhile(lambda other: other.ending is None, reversed(earlier))
    roles = ("が", TOPIC) if predicate.link == "quote" else ("が",)
    return phrase.role == "が" and any(other.role in roles and other.content[-1].is_someone for other in waiting)


def _has_quote(phrases: Sequence[Phrase]) -> bool:
    return any(phrase.link == "quote" for phrase in phrases)


def _modified(phrase: Phrase, later: Sequence[Phrase]) -> Phrase | None:
    if phrase.role == "の" and later and later[0].link in ("relative", "nominal"):
        following = later[0]
        if following.kind == "verb" or among("attitudes", following.content[-1].word):
            return following
    nouns = (other for other in later if other.kind == "noun" and other.link != "relative")
    return next((other for other in nouns if not (other.role == "の" and other.content[-1].count)), None)


def _may_govern(predicate: Phrase, phrase: Phrase, adjacent: bool) -> bool:
    if predicate.ending is None or (predicate.kind == "noun" and predicate.particles.startswith("のよう")):
        return predicate.ending is not None and predicate.link != "quote"
    if predicate.link == "relative" and predicate.kind != "verb":
        described = phrase.role in ("が", "に") and (phrase.role == "が") != bool(phrase.content[-1].name)
        wanted = among("attitudes", predicate.content[-1].word) and phrase.role in ("が", "を")
        return wanted or (
            adjacent and (described or phrase.kind == "adverb" or (phrase.link == "and" and phrase.kind != "verb"))
        )
    return not (
        phrase.role == "を" and predicate.kind == "adjective" and not among("attitudes", predicate.content[-1].word)
    )


def is_main(phrase: Phrase) -> bool:
    """Whether a predicate belongs to the sentence itself, not to a relative clause or to reported speech."""
    at: Phrase | None = phrase
    while at is not None:
        if at.ending is None or at.link in EMBEDDED:
            return False
        at = at.head
    return True


def _governor(
    phrase: Phrase, candidates: list[Phrase], later: Sequence[Phrase], ask: Callable[[Phrase], Phrase | None]
) -> Phrase | None:
    closing = next((at for at, other in enumerate(candidates) if other.link in ("final", "but")), len(candidates))
    candidates = candidates[: closing + 1]
    if len(candidates) <= 1:
        return candidates[0] if candidates else None
    nearest = candidates[0]
    if phrase.role in (TOPIC, "には"):
        return next((other for other in candidates if is_main(other)), candidates[-1])
    if is_main(nearest) and (phrase.ending is not None or phrase.role == "が" or not phrase.paused):
        return nearest
    if nearest is later[0] and not phrase.paused and (phrase.role in ("を", "が") or phrase.link in ("and", "quote")):
        return nearest
    answer = ask(phrase)
    return answer if answer in candidates else nearest
