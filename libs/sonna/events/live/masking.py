"""Masks what a line repeats of a viewer's name and words, however the writer changed their width, case or kana."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence

from sonna.claims.model import Claim
from sonna.events.live.blocked import letters

MASK = "＊"

_PHRASE = re.compile(r"[^\W_]+")
_WORD = re.compile(r"[一-鿿々]{2,}|[ァ-ヶー]{2,}|[A-Za-z0-9]{3,}")
_SHORTEST_RUN = 5
"""So many letters in a row are not shared by chance."""


def masked(text: str, claims: Sequence[Claim], names: Iterable[str], comments: Iterable[str]) -> str:
    """Of the same length as `text`. A claim is about the work and must reach the reveal, so it loses only a name."""
    in_claims = {place for claim in claims for place in range(claim.start, claim.end)}
    claimed = letters(" ".join(f"{claim.subject} {claim.object}" for claim in claims))
    spelt = [(place, letter) for place, char in enumerate(text) for letter in letters(char)]
    spelling = "".join(letter for _, letter in spelt)

    def places(piece: str) -> set[int]:
        starts = (start for start in range(len(spelling)) if spelling.startswith(piece, start))
        return {place for start in starts for place, _ in spelt[start : start + len(piece)]}

    hidden: set[int] = set()
    for piece in (piece for name in names for piece in _pieces(name, shortest=1)):
        hidden |= places(piece) - (in_claims if piece in claimed else set())
    for piece in (piece for comment in comments for piece in _pieces(comment, shortest=2)):
        hidden |= places(piece) - in_claims
    return "".join(MASK if place in hidden else char for place, char in enumerate(text))


def _pieces(source: str, shortest: int) -> Iterator[str]:
    """Each phrase between marks, each word in one script, and each long run of letters."""
    source = unicodedata.normalize("NFKC", source)
    whole = letters(source)
    runs = (whole[start : start + _SHORTEST_RUN] for start in range(len(whole) - _SHORTEST_RUN + 1))
    pieces = {*map(letters, _PHRASE.findall(source) + _WORD.findall(source)), *runs}
    return (piece for piece in pieces if len(piece) >= shortest)
