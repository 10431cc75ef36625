"""Names in romaji, and in the romanisation of Korean, as kana."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

_SYLLABLE = re.compile(r"[b-df-hj-np-tv-z]{0,2}[aiueo]")
_DOUBLED = re.compile(r"([kstpgdbz])(?=\1)|t(?=ch)")
_NASAL = re.compile(r"n(?![aiueoy])|m(?=[bpm])")
_ENGLISH = re.compile(r"l|w[ie]|ye|d[iu]|ea|ee|f[aieo]|[^aiueo]y$")
"""Spellings that the tables can read, but that Japanese words hardly have."""
_KOREAN = re.compile(r"([^aeiouwy]*)([aeiouwy]+)(.*)")


def kana(word: str) -> str | None:
    """None unless all of `word`, which is in lower case, reads as Japanese."""
    return None if _ENGLISH.search(word) else _kana(word)


def of_korean(syllables: Sequence[str]) -> str:
    """A first consonant is voiceless, as Japanese hears it: gim is キム."""
    tables, said = _tables()["korean"], ""
    for head, vowel, tail in (found.groups() for each in syllables if (found := _KOREAN.fullmatch(each))):
        head = (tables["heads"] | ({} if said else tables["first_heads"])).get(head, head)
        vowel = tables["vowels"].get(vowel, vowel)
        glided = _kana(head + vowel) or _kana(head + vowel.replace("y", "i").replace("w", "u")) or ""
        said += glided + tables["tails"].get(tail[:1], "")
    return said


def _kana(word: str) -> str | None:
    word = _NASAL.sub("ン", _DOUBLED.sub("ッ", word))
    said = _SYLLABLE.sub(lambda syllable: _syllables().get(syllable[0], "-"), word)
    return said if re.fullmatch("[ァ-ヺ]+", said) else None


@cache
def _tables() -> Any:
    return yaml.safe_load((Path(__file__).parent / "data" / "romaji.yaml").read_text(encoding="utf-8"))


@cache
def _syllables() -> dict[str, str]:
    rows = _tables()["rows"]
    return {head + vowel: kana for head, row in rows.items() for vowel, kana in zip("aiueo", row.split(), strict=True)}
