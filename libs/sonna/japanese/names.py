"""Finds known names in text. Dictionaries split or misread the names of fiction, so these are matched first."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from sonna.japanese.morphemes import morphemes

_KATAKANA = re.compile(r"[ァ-ヶー]")


class Mention(NamedTuple):
    name: str
    start: int
    end: int


class Names:
    """Maps each alias to its canonical name."""

    def __init__(self, canonical: Mapping[str, str]) -> None:
        self._canonical = {alias: name for alias, name in canonical.items() if alias}
        lengths: dict[str, set[int]] = {}
        for alias in self._canonical:
            lengths.setdefault(alias[0], set()).add(len(alias))
        self._lengths = {initial: sorted(own, reverse=True) for initial, own in lengths.items()}

    def resolve(self, alias: str) -> str | None:
        return self._canonical.get(alias)

    def find(self, text: str, edges: set[int] | None = None) -> list[Mention]:
        """The names in `text`, in order, longest first at each place, and never a part of another word.

        `edges` is where words begin and end, for a caller that has split the text already.
        """
        found: list[Mention] = []
        at = 0
        while at < len(text):
            step = 1
            for length in self._lengths.get(text[at], ()):
                if (alias := text[at : at + length]) not in self._canonical:
                    continue
                if edges is None:
                    edges = {0} | {m.end for m in morphemes(text, "A")}
                if _stands_alone(text, at, at + len(alias), edges):
                    found.append(Mention(self._canonical[alias], at, at + len(alias)))
                    step = len(alias)
                    break
            at += step
        return found


def _stands_alone(text: str, start: int, end: int, edges: set[int]) -> bool:
    for edge in (start, end):
        if 0 < edge < len(text) and _KATAKANA.match(text[edge - 1]) and _KATAKANA.match(text[edge]):
            return False
    # A long name is no accident, even where Sudachi cuts the sentence badly around it.
    return end - start >= 4 or (start in edges and end in edges)
