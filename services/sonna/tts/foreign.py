"""Words and names in other scripts, which Open JTalk would spell out letter by letter, or leave out."""

import re
from collections.abc import Iterator
from functools import lru_cache

import kanalizer
from anyascii import anyascii

from sonna.tts import dictionary, romaji
from sonna.tts.jtalk import library, on_reading

_WORD = re.compile(r"[A-Z]?[a-z]+(?:'[a-z]{1,2}(?![a-z]))?|[A-Z]+(?![a-z])")
_RUN = re.compile(r"[A-Za-z]+(?:'[a-z]{1,2}(?![a-z]))?")
_ACCENTED = "[À-ÖØ-öø-ɏḀ-ỿ]"
_NOT_PLAIN = re.compile(
    f"(?P<hangul>[가-힣]+)|(?P<hanzi>(?<![一-鿿])[一-鿿]{{1,4}}(?=さん))|(?<=[A-Za-z]){_ACCENTED}+|{_ACCENTED}{{1,3}}(?=[A-Za-z])"
    "|[Ά-ώЀ-ӿ]{3,}|[ء-ي]{2,}|[ऀ-ॣ]{2,}|[ก-๎]{3,}"
)
_KANA = re.compile("[ァ-ヺー]+")
_PRONOUNCEABLE = re.compile(r"(?!.*[^aeiouy]{5})(?=.*[aeiouy])[a-z]{3,24}")
_LETTER_NAME = re.compile(
    "エ[イッ]チ|エックス|ダブリュー|[エケ][ーイ]|ジェ[ーイ]|[ビシイジピユ]ー|[デテ]ィー|エ[フルムヌス]|[アブワ]イ|アール|オー|キュー|ゼット"
)
_SYLLABLE = re.compile("[^AEIOU][AEIOU][^AEIOU]")
_MAX_INITIALS = 3


def romanised(text: str) -> Iterator[tuple[int, int, str]]:
    """Hangul as kana. Accents, other alphabets and a Chinese name that has no Japanese reading, as plain letters.

    A letter by itself is part of a face, such as (ﾟДﾟ), and stays.
    """
    for found in _NOT_PLAIN.finditer(text):
        if found["hangul"]:
            yield *found.span(), romaji.of_korean([anyascii(syllable).lower() for syllable in found[0]])
        elif not found["hanzi"] or not all(map(on_reading, found[0])):
            yield *found.span(), re.sub("[^A-Za-z]", "", anyascii(found[0]))


def find(text: str) -> Iterator[tuple[int, int, str]]:
    """Each word in Latin letters that Open JTalk does not know, with its start, end and kana. Initials stay."""
    for run in _RUN.finditer(text):
        is_unit = len(run[0]) <= _MAX_INITIALS and text[max(0, run.start() - 1)].isdecimal()
        if is_unit or _is_known(run[0]):
            continue
        if kana := _listed(run[0]) if len(_WORD.findall(run[0])) > 1 else None:
            yield *run.span(), kana
            continue
        for word in _WORD.finditer(text, *run.span()):
            if kana := _kana(word[0]):
                yield *word.span(), kana


@lru_cache(maxsize=4096)
def _is_known(word: str) -> bool:
    if len(word) > 100:
        return False
    first, *others = library().run_mecab_detailed(word)[1]
    return not others and not first["is_unknown"]


@lru_cache(maxsize=4096)
def _kana(word: str) -> str | None:
    plain = word.lower().replace("'", "")
    if len(word) == 1 or (word.isupper() and len(word) <= _MAX_INITIALS):
        return _listed(word) if _SYLLABLE.fullmatch(word) else None
    if kana := _listed(word):
        return kana
    if kana := romaji.kana(plain):
        return kana
    # Four capitals are initials more often than a shouted word.
    if _PRONOUNCEABLE.fullmatch(plain) and not (word.isupper() and len(word) == _MAX_INITIALS + 1):
        return str(kanalizer.convert(plain, on_incomplete="ignore"))
    return None


def _listed(word: str) -> str | None:
    """The dictionary's reading, unless that only spells the word out, or is one person's way with a name in romaji."""
    found = [each for each in dictionary.entries(word) if _KANA.fullmatch(each.reading)]
    if romaji.kana(word.lower()):
        found = [each for each in found if each.pos[1] != "固有名詞"]
    found.sort(key=lambda each: each.pos[2] == "人名")
    return next((each.reading for each in found if len(_LETTER_NAME.findall(each.reading)) < len(word)), None)
