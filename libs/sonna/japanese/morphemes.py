"""Sudachi's morphemes. Safe on any thread, and for text of any length."""

import threading
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

# Sudachi refuses more than 49,149 bytes, and one character can grow many times over when it is normalised.
_CHUNK_CHARS = 1000
_REMEMBERED_CHARS = 60
_lock = threading.Lock()


class Morpheme(NamedTuple):
    surface: str
    start: int
    end: int
    lemma: str
    """The dictionary form, which keeps a potential form: 読める."""
    normal: str
    """The normalised form, which unites spellings: 附属 and 付属."""
    reading: str
    pos: tuple[str, ...]
    """Four levels of part of speech, then the conjugation's type and form."""
    unknown: bool


def dictionary() -> Any:
    """Sudachi's, to hand to libraries that would open their own: each one that is open takes over 100 MB."""
    with _lock:
        return _dictionary()


@cache
def _tokenizer(mode: str) -> Any:
    return _dictionary().create(mode)


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary()


def _chunks(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while start < len(text):
        end = start + _CHUNK_CHARS
        if end < len(text):
            end = max(text.rfind(mark, start, end) for mark in "。\n") + 1 or end
        yield start, text[start:end]
        start = end


def morphemes(text: str, mode: Literal["A", "B", "C"] = "C") -> list[Morpheme]:
    """The morphemes of `text`, with offsets in code points. Mode A gives the shortest units, C the longest."""
    return list(_remembered(text, mode)) if len(text) <= _REMEMBERED_CHARS else _analysed(text, mode)


@lru_cache(maxsize=4096)
def _remembered(text: str, mode: str) -> tuple[Morpheme, ...]:
    """Several services read each comment and each line."""
    return tuple(_analysed(text, mode))


def _analysed(text: str, mode: str) -> list[Morpheme]:
    found: list[Morpheme] = []
    for offset, chunk in _chunks(text):
        with _lock:
            found += [
                Morpheme(
                    m.surface(),
                    offset + m.begin(),
                    offset + m.end(),
                    m.dictionary_form(),
                    m.normalized_form(),
                    m.reading_form(),
                    m.part_of_speech(),
                    m.is_oov(),
                )
                for m in _tokenizer(mode).tokenize(chunk)
            ]
    return found


def synonym_groups(word: str) -> tuple[int, ...]:
    """The groups of Sudachi's synonym dictionary to which `word` belongs."""
    with _lock:
        return tuple(sorted({group for entry in _dictionary().lookup(word) for group in entry.synonym_group_ids()}))


def homographs(surface: str) -> list[tuple[str, ...]]:
    """The part of speech of each dictionary word that is spelt `surface`."""
    with _lock:
        return [word.part_of_speech() for word in _dictionary().lookup(surface[:_CHUNK_CHARS])]
