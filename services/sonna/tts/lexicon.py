"""Readings that no dictionary has: the user's own, the cast's names, the work's, and a chat's slang."""

import csv
import re
import string
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from sonna.cast.character import Character
from sonna.errors import Mistake
from sonna.japanese.files import read_text
from sonna.japanese.names import Names
from sonna.works.work import Entity, Work

MAX_DICTIONARY_BYTES = 2 * 1024 * 1024
MAX_ENTRY_CHARS = 100

_HONORIFICS = ("さん", "くん", "ちゃん")
_TOP_ROWS = 5
_HEADINGS = ("reading", "yomi", "読み", "読み方", "読み仮名")
_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_GAP = re.compile(r"[ ・=]+")
_LONG_VOWEL = re.compile(r"(?<=[オコソトノホモヨロゴゾドボポョクスツヌフムユルグズブプュ])ウ(?![ァィェォー])")
_LATIN_PAIR = re.compile(r"[a-z]{2}")


class Lexicon:
    def __init__(self, readings: Mapping[str, str]) -> None:
        said = {_plain(word).translate(_LOWER): pronounced(word, reading) for word, reading in readings.items()}
        # Morphology cuts a name in hiragana at the wrong place when an honorific follows it.
        addressed = {
            word + honorific: reading + honorific
            for word, reading in said.items()
            if re.fullmatch("[ぁ-ゖ]{2,3}", word)
            for honorific in _HONORIFICS
        }
        self._names = Names(addressed | said)

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Each known word's start, end and pronunciation. Letter case is ignored."""
        text = text.translate(_LOWER)
        for reading, start, end in self._names.find(text):
            if not any(edge and _LATIN_PAIR.match(text, edge - 1) for edge in (start, end)):
                yield start, end, reading


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip()


def pronounced(word: str, reading: str) -> str:
    """Kana spell a long vowel with う (たろう), which is not how it sounds, except in a foreign name."""
    kana = _GAP.sub("", _plain(reading)).translate(_KATAKANA)
    return _LONG_VOWEL.sub("ー", kana) if re.search("[ぁ-ゖ一-鿿]", word) else kana


def of_cast(cast: Sequence[Character]) -> Lexicon:
    return _of_names(tuple((character.name, character.reading) for character in cast if character.reading))


@lru_cache(maxsize=32)
def _of_names(readings: tuple[tuple[str, str], ...]) -> Lexicon:
    return Lexicon(dict(readings))


@cache
def of_chat() -> Lexicon:
    return Lexicon(read_dictionary(Path(__file__).parent / "data" / "slang.csv"))


def of_work(work: Work) -> Lexicon:
    readings = {work.title: work.reading} if work.reading else {}
    for entity in work.entities:
        readings |= _parts_of(entity)
    return Lexicon(readings | {entity.name: entity.reading for entity in work.entities if entity.reading})


def _parts_of(entity: Entity) -> dict[str, str]:
    """A family or given name alone, where the reading has a gap that shows which part is which."""
    sounds = _GAP.split(_plain(entity.reading or ""))
    words = _GAP.split(_plain(entity.name))
    if len(sounds) < 2:
        return {}
    if len(words) == len(sounds):
        parts = {word: sound for word, sound in zip(words, sounds, strict=True) if len(word) > 1}
        return parts | {"".join(words): "".join(sounds)}
    first = {alias: sounds[0] for alias in entity.aliases if entity.name.startswith(alias)}
    last = {alias: sounds[1] for alias in entity.aliases if entity.name.endswith(alias)}
    return first | last if len(sounds) == 2 else {}


def read_dictionary(path: Path) -> dict[str, str]:
    """A user's file: on each row a word and its reading in kana. A header, if there is one, says which is which."""
    rows = _rows(path)
    word_at, reading_at = 0, 1
    for index, (_, cells) in enumerate(rows[:_TOP_ROWS]):
        if headings := [at for at, cell in enumerate(cells) if cell.lower() in _HEADINGS]:
            reading_at, rows = headings[0], rows[index + 1 :]
            word_at = next((at for at, cell in enumerate(cells) if cell and at != reading_at), 0)
            break
    readings: dict[str, str] = {}
    for number, cells in rows:
        word, reading = (cells[at] if at < len(cells) else "" for at in (word_at, reading_at))
        if not word or not re.fullmatch("[ぁ-ゖァ-ヺ][ぁ-ゖァ-ヺー ・]*", reading):
            raise Mistake(f"{path}, line {number}: write a word and its reading in kana, as 太郎,タロウ")
        if max(len(word), len(reading)) > MAX_ENTRY_CHARS:
            raise Mistake(f"{path}, line {number}: keep a word and its reading within {MAX_ENTRY_CHARS} characters")
        readings[word] = reading
    return readings


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """The rows that are neither blank nor comments, with their line numbers."""
    text = unicodedata.normalize("NFKC", read_text(path, MAX_DICTIONARY_BYTES))
    lines = ["" if line.lstrip(' "').startswith(("# ", "sep=")) else line for line in text.split("\n")]
    delimiter = max("\t,;、", key=lambda mark: sum(mark in line for line in lines))
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        return [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader if "".join(cells).strip()]
    except csv.Error as error:
        raise Mistake(f"{path}, line {reader.line_num} is not CSV ({error}): check its quotes") from None


def of_user(path: Path) -> Lexicon:
    """The dictionary as it is saved now, so that an edit is heard in the next line."""
    status = path.stat() if path.exists() else None
    return _of_version(path, status and (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=2)
def _of_version(path: Path, version: tuple[int, int] | None) -> Lexicon:
    return Lexicon(read_dictionary(path))
