"""The words of a text that are worth matching, in one spelling."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from sonna.japanese.morphemes import Morpheme, morphemes
from sonna.search.lists import word_set
from sonna.search.thesaurus import thesaurus

Kind = Literal["noun", "verb", "adjective", "adverb", "number"]

_KINDS: dict[str, Kind] = {
    "名詞": "noun",
    "接尾辞": "noun",
    "動詞": "verb",
    "形容詞": "adjective",
    "形状詞": "adjective",
    "副詞": "adverb",
}
_OPENS = {*_KINDS, "接頭辞"} - {"接尾辞"}
_MAX_PHRASE_MORPHEMES = 4
_LETTER = re.compile(r"[^\W_]")
_ONE_KANA = re.compile(r"[ぁ-んァ-ヶー]")


class Word(NamedTuple):
    key: str
    """Sudachi's normalised form, so that いわし, イワシ and 鰯 are one word."""
    start: int
    end: int
    kind: Kind
    reading: str
    """Of its dictionary form."""
    part: bool = False
    """It is a part of the compound before it."""
    proper: bool = False

    @property
    def noun(self) -> bool:
        return self.kind in ("noun", "number")

    def holds(self, other: "Word") -> bool:
        """`other` is one of its parts."""
        return other.part and not self.part and self.start <= other.start < self.end


def words(text: str) -> list[Word]:
    """The content words of `text` in order, each compound followed by its parts."""
    return content_words(morphemes(text))


def content_words(parts: Sequence[Morpheme]) -> list[Word]:
    found = []
    phrase_end = 0
    for at, m in enumerate(parts):
        if m.start >= phrase_end and (phrase := _phrase(parts, at)):
            found.append(phrase)
            phrase_end = phrase.end
        if not _is_content(m) or (at and _only_helps(m, parts[at - 1])):
            continue
        kind, proper = _kind(m), m.unknown or m.pos[1] == "固有名詞"
        reading = m.reading if m.surface == m.lemma else _reading(m.lemma)
        found.append(Word(m.normal.lower(), m.start, m.end, kind, reading, part=m.start < phrase_end, proper=proper))
        if len(m.lemma) > 2:
            found += [Word(key, m.start, m.end, kind, _reading(key), part=True) for key in _parts(m.lemma)]
    return found


def _phrase(parts: Sequence[Morpheme], at: int) -> Word | None:
    """The longest entry of the thesaurus that begins here and that Sudachi splits: 魔法使い, 腹が立つ."""
    entries, beginnings = thesaurus().entries, thesaurus().beginnings
    first, found = parts[at], None
    joined = _spelling(first)
    if first.pos[0] not in _OPENS or joined not in beginnings:
        return None
    for m in parts[at + 1 : at + _MAX_PHRASE_MORPHEMES]:
        if (key := joined + m.normal.lower()) in entries and m.pos[0] in _KINDS:
            found = Word(key, first.start, m.end, _KINDS[m.pos[0]], _reading(key))
        if (joined := joined + _spelling(m)) not in beginnings:
            break
    return found


def _spelling(m: Morpheme) -> str:
    """Inside a phrase, a word keeps its inflection."""
    return (m.normal if m.pos[4] == "*" else m.surface).lower()


def _kind(m: Morpheme) -> Kind:
    return "number" if m.pos[1] == "数詞" else _KINDS[m.pos[0]]


def _only_helps(m: Morpheme, before: Morpheme) -> bool:
    """The 来る of 帰ってくる, the がる of 嫌がる and the 目 of 二番目."""
    if m.pos[0] == "接尾辞":
        return m.pos[1] != "名詞的" or m.normal == "目"
    return m.pos[1] == "非自立可能" and before.pos[1] == "接続助詞" and before.normal in ("て", "で")


@lru_cache(maxsize=50_000)
def _reading(word: str) -> str:
    return "".join(m.reading for m in morphemes(word))


def _is_content(m: Morpheme) -> bool:
    return m.pos[0] in _KINDS and m.pos[1] != "助動詞語幹" and _says_something(m.normal)


@lru_cache(maxsize=50_000)
def _says_something(normal: str) -> bool:
    return normal not in word_set("stopwords") and bool(_LETTER.search(normal)) and not _ONE_KANA.fullmatch(normal)


@lru_cache(maxsize=50_000)
def _parts(compound: str) -> tuple[str, ...]:
    parts = morphemes(compound, "A")
    return tuple(m.normal.lower() for m in parts if _is_content(m)) if len(parts) > 1 else ()
