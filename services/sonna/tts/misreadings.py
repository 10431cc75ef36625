"""Words and titles that Open JTalk would misread, because it does not know them and takes them apart."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sonna.tts import dictionary
from sonna.tts.dictionary import Entry
from sonna.tts.jtalk import library, on_reading
from sonna.tts.lexicon import pronounced

_CLAUSE = re.compile(r"[^\x00-\x1f\x7f、。]{1,200}")
_KANJI = re.compile("[一-鿿]")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_HARD_TO_READ = re.compile("[一-鿿]|[A-Za-z][^A-Za-z]{1,2}[A-Za-z]")
"""A kanji, or a title in several Latin words. One such word by itself is left to `foreign`."""
_IN_COMPOUNDS = re.compile("[一-鿿ァ-ヺー0-9]")
_KANA = re.compile("[ァ-ヺー・ ]+")
_NUMBER = re.compile("[0-9〇一二三四五六七八九十百千万億何数]")
_PARTICLES = {"ハ": "ワ", "ヘ": "エ"}


class _Piece(NamedTuple):
    """A word as Open JTalk has it."""

    start: int
    end: int
    reading: str
    """Empty where it has none."""
    pos: tuple[str, ...]


def find(text: str) -> Iterator[tuple[int, int, str]]:
    """Each such word's start, end and pronunciation. One that Open JTalk has whole keeps its reading and accent."""
    for clause in _CLAUSE.finditer(text):
        if _HARD_TO_READ.search(clause[0]):
            for start, end, reading in sorted(_in_clause(clause[0])):
                yield clause.start() + start, clause.start() + end, pronounced(clause[0][start:end], reading)


def _in_clause(text: str) -> Iterator[tuple[int, int, str]]:
    pieces = [_piece(morph["char_span"], morph["features"]) for morph in library().run_mecab_detailed(text)[1]]
    known: set[int] = set()
    for word in dictionary.words(text):
        own = [piece for piece in pieces if piece.start < word.end and word.start < piece.end]
        misread = bool(own) and _is_misread(text, word, own)
        if misread or word.end - word.start > 1:
            known.update(range(word.start, word.end))
        if misread:
            yield word.start, word.end, _with_particles_as_said(word.reading, own)
    for index, piece in enumerate(pieces):
        around = pieces[max(0, index - 1) : index + 2]
        coined = piece.start not in known and _is_part_of_a_coinage(text, piece, around)
        if coined and (reading := on_reading(text[piece.start])):
            yield piece.start, piece.end, reading


def _piece(span: tuple[int, int], features: Sequence[str]) -> _Piece:
    return _Piece(*span, "".join(features[8:9]), tuple(features[1:4]))


def _is_misread(text: str, word: Entry, own: Sequence[_Piece]) -> bool:
    """Open JTalk has cut the word up, or has taken a verb's kanji for a noun. Numbers are its own strength."""
    written = text[word.start : word.end]
    is_name = word.pos[1] == "固有名詞" and len(written) > 2
    if not _HARD_TO_READ.search(written) or not _KANA.fullmatch(word.reading):
        return False
    if word.reading == "".join(piece.reading for piece in own) or (_NUMBER.match(written) and not is_name):
        return False
    if own[0].start != word.start:
        return is_name and len(own) > 1
    if word.pos[0] in ("動詞", "形容詞") and own[0].pos[0] == "名詞" and own[0].end == word.start + 1:
        return not _KANJI.search(text, word.end, own[-1].end)
    return len(own) > 1 and (is_name or own[-1].end == word.end)


def _with_particles_as_said(reading: str, own: Sequence[_Piece]) -> str:
    for spelt, said in _PARTICLES.items():
        if reading.count(spelt) == sum(piece.reading == spelt and piece.pos[0] == "助詞" for piece in own):
            reading = reading.replace(spelt, said)
    return reading


def _is_part_of_a_coinage(text: str, piece: _Piece, around: Sequence[_Piece]) -> bool:
    """A new compound is read by its Chinese sounds, as 同接 is, if one of its kanji is no word by itself."""
    neighbours = text[max(0, piece.start - 1) : piece.start] + text[piece.end : piece.end + 1]
    if not _KANJI.fullmatch(text[piece.start : piece.end]) or "人名" in piece.pos:
        return False
    if not _IN_COMPOUNDS.search(neighbours):
        return False
    return any(_is_bound(text, each) for each in (around if piece.pos[0] == "名詞" else [piece]))


def _is_bound(text: str, piece: _Piece) -> bool:
    """Whether it is one kanji that, with this reading, is a word only once kana follow it, or never."""
    if not _KANJI.fullmatch(kanji := text[piece.start : piece.end]):
        return False
    if piece.pos[0] != "名詞":
        return piece.pos[0] == "動詞" and len(piece.reading) > 1 and not _HIRAGANA.match(text, piece.end)
    found = (entry for entry in dictionary.entries(kanji) if entry.pos[0] not in ("動詞", "形容詞", "記号"))
    return not any(entry.reading == piece.reading and not _HIRAGANA.search(entry.normal) for entry in found)
