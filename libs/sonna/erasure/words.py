"""Finds an erased viewer's name and words in what others said, in any width, case or kana."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from sonna.events.live.blocked import letters
from sonna.events.live.masking import MASK
from sonna.japanese.morphemes import Morpheme, morphemes

_RUN = 6
"""So many letters in a row are not shared by chance, and need not begin and end where words do."""
_PHRASE = re.compile(r"[^\W_]+")
_HONORIFIC = re.compile("さん|ちゃん|くん|君|様|さま|氏")
_letters_of = cache(letters)


def blanked(text: str) -> str:
    """Of the same length, so that offsets still hold."""
    return re.sub(r"[^\s、。！？!?]", MASK, text)


class Words:
    """One viewer's, in one session. What the work or anyone else says too is not theirs alone, and stays."""

    def __init__(self, work: str, cast: Iterable[str]) -> None:
        self._work = self._common = letters(work)
        self._taken = set(map(letters, cast))
        """The names of the characters and of other viewers."""
        self._names: set[str] = set()
        self._by_start = defaultdict[str, set[str]](set)
        """Names, words and runs, by their first two letters."""
        self._masked: dict[tuple[str, bool], str] = {}

    def add_own(self, names: Iterable[str], texts: Iterable[str]) -> None:
        names = set(names)
        self._names.update(piece for name in names for piece in _name_pieces(name))
        for piece in (*self._names, *(piece for text in {*names, *texts} for piece in _pieces(text))):
            self._by_start[piece[:2]].add(piece)
        self._masked.clear()

    def add_others(self, names: Iterable[str], texts: Iterable[str]) -> None:
        names = set(names)
        self._taken.update(piece for name in names for piece in _name_pieces(name))
        self._common += "\n" + "\n".join(map(letters, {*names, *texts}))

    def masked(self, text: str, *, names_only: bool = False) -> str:
        """Of the same length."""
        if (known := self._masked.get((text, names_only))) is None:
            hidden = set(self._places(text, names_only))
            known = "".join(MASK if place in hidden else char for place, char in enumerate(text))
            self._masked[text, names_only] = known
        return known

    def _places(self, text: str, names_only: bool) -> Iterator[int]:
        places = [place for place, char in enumerate(text) for _ in _letters_of(char)]
        spelling = "".join(map(_letters_of, text))
        for at, letter in enumerate(spelling):
            for piece in (*self._by_start.get(letter, ()), *self._by_start.get(spelling[at : at + 2], ())):
                if not spelling.startswith(piece, at):
                    continue
                start, end = places[at], places[at + len(piece) - 1] + 1
                if piece in self._names:
                    addressed = _HONORIFIC.match(spelling, at + len(piece))
                    named = addressed or (len(piece) > 1 and piece not in self._work and _is_word(text, start, end))
                    yield from range(start, end) if named and piece not in self._taken else ()
                elif not names_only and piece not in self._common and _is_word(text, start, end):
                    yield from range(start, end)


def _is_word(text: str, start: int, end: int) -> bool:
    return end - start >= _RUN or {start, end} <= {0, *(each.end for each in morphemes(text, "A"))}


def _name_pieces(name: str) -> set[str]:
    """The whole of it, and each part that they may be called by."""
    parts = _PHRASE.findall(unicodedata.normalize("NFKC", name))
    parts += [each.surface for each in morphemes(name, "A") if each.pos[1] == "固有名詞"]
    return {letters(name), *(letters(part) for part in parts if len(part) > 1 and not part.isdecimal())} - {""}


def _pieces(text: str) -> Iterator[str]:
    """Each noun that is long or a name, and each run of letters that is more than a greeting or an ending."""
    spelling, telling = "", list[bool]()
    for each in morphemes(unicodedata.normalize("NFKC", text)):
        spelt = letters(each.surface)
        if each.pos[0] == "名詞" and len(spelt) >= (2 if each.pos[1] == "固有名詞" else 3):
            yield spelt
        spelling += spelt
        telling += [_tells(each)] * len(spelt)
    yield from (spelling[at : at + _RUN] for at in range(len(spelling) - _RUN + 1) if any(telling[at : at + _RUN]))


def _tells(word: Morpheme) -> bool:
    return word.unknown or (word.pos[0] in ("名詞", "動詞", "形容詞", "形状詞", "副詞") and word.pos[1] != "非自立可能")
