"""A sentence of an article as noun phrases and other words, with the work's names kept whole."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.japanese.names import Names

_STAND_IN = "太郎"
"""Takes a name's place, because the dictionary misreads the names of fiction."""
_QUOTED = re.compile("[「『][^「」『』。、]{1,16}[」』]")
_ASIDE = re.compile(r"[（(][^（()）\n]*[)）]")
_MAX_CHARS = 600


class Chunk(NamedTuple):
    text: str
    words: tuple[Morpheme, ...]
    is_noun: bool
    name: str | None = None
    """The known name that it ends in."""


def without_asides(text: str) -> str:
    return _ASIDE.sub("", _ASIDE.sub("", text))


def _is_nominal(word: Morpheme) -> bool:
    return word.pos[0] in ("名詞", "接頭辞") or word.pos[:2] == ("接尾辞", "名詞的")


def _masked(sentence: str, names: Names) -> tuple[str, dict[int, tuple[str, str | None]]]:
    """The sentence with a stand-in for each name and short quotation, and what stood at each such offset."""
    spans: list[tuple[int, int, str | None]] = [(*quoted.span(), None) for quoted in _QUOTED.finditer(sentence)]
    spans += [(m.start, m.end, m.name) for m in names.find(sentence) if not any(a <= m.start < b for a, b, _ in spans)]
    masked, hidden, at = "", {}, 0
    for start, end, name in sorted(spans, key=lambda span: span[0]):
        masked += sentence[at:start]
        hidden[len(masked)] = sentence[start:end], name
        masked, at = masked + _STAND_IN, end
    return masked + sentence[at:], hidden


def _words(sentence: str, names: Names) -> Iterator[tuple[Morpheme, str | None]]:
    masked, hidden = _masked(sentence, names)
    edges = sorted({0, len(masked), *hidden, *(at + len(_STAND_IN) for at in hidden)})
    stand_in = morphemes(_STAND_IN)[0]
    for word in morphemes(masked):
        # The dictionary may join a stand-in to its neighbour.
        cuts = [word.start, *(edge for edge in edges if word.start < edge < word.end), word.end]
        for start, end in pairwise(cuts):
            if start in hidden:
                yield stand_in._replace(surface=hidden[start][0], normal=hidden[start][0]), hidden[start][1]
            elif start - 1 not in hidden:
                yield word._replace(surface=masked[start:end]), None


def chunks(sentence: str, names: Names) -> list[Chunk]:
    """A run of nouns is one chunk, and any other word its own. What stands in brackets is left out."""
    found: list[Chunk] = []
    for word, name in _words(without_asides(sentence[:_MAX_CHARS]), names):
        last = found[-1] if found else None
        plural = word.surface in ("たち", "達", "ら", "等")
        is_noun = _is_nominal(word) and not plural
        adverb = last and last.words[-1].pos[2] == "副詞可能" and (name or word.pos[1] == "固有名詞" or word.unknown)
        adverb = adverb or (last and last.words[-1].normal in ("為", "後", "末", "際") and len(last.words) == 1)
        acts = last and last.name and word.pos[2] == "副詞可能"
        if is_noun and last and last.is_noun and not adverb and not acts:
            found[-1] = Chunk(last.text + word.surface, (*last.words, word), True, name)
        else:
            found.append(Chunk(word.surface, (word,), is_noun, name))
    return found
