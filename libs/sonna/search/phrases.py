"""The noun phrases of a sentence, and what each is like, whatever is asked."""

import math
import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sonna.japanese.morphemes import morphemes
from sonna.search.lists import word_list
from sonna.search.network import Column
from sonna.search.questions import ENTITY_KINDS, Wanted, examples_of
from sonna.search.vocabulary import NAME_MARK
from sonna.search.words import Word
from sonna.search.wordvectors import Floats, unit, word_vectors

SORTS: tuple[Wanted, ...] = ("person", "place", "thing", "time")
_SENSES = {name: nouns for name, *nouns in word_list("senses")}
_SHARPNESS = 12
_CALLED = re.compile("[」』〕]|って|と(いう|云う|言う|いっ|呼|名|申|か)")
_COPULA = re.compile("[」』]?(だ|です|でし|であ|でござ|で、|な[のん]|。|$)")
_RUBY = re.compile(r"\([ぁ-んー・ ]+\)")
_TITLE = re.compile("(?<=[「『〔“])[^「」『』〔〕“”。、]{2,24}(?=[」』〕”])")
_FOLLOWERS = {
    **{
        particle: re.compile(f"[」』]?(さん|さま|様|君|くん|ちゃん|氏|たち|達)?{particle}")
        for particle in "がはをにでのとへ"
    },
    "から": re.compile("から"),
    "honorific": re.compile("さん|さま|様|君|くん|ちゃん|氏|先生"),
    "bracket": re.compile("[」』]"),
    "aside": re.compile(r"\("),
    "list": re.compile("[、や・]"),
    "end": re.compile("[」』]?(だ|だった|です|でした|である|であった)?[。」]*$"),
}
_LEADERS = {
    "の": re.compile("の[「『]?$"),
    "clause": re.compile("[たるいう][「『]?$"),
    "apposition": re.compile("(・|である|こと|[一-龥])[「『]?$"),
    "topic": re.compile("は、?[「『]?$"),
    "pointer": re.compile("[そこあ]の$"),
}
_SCRIPTS = {"katakana": re.compile("[ァ-ヶー・]+"), "kana": re.compile("[ぁ-ん]+"), "latin": re.compile(".*[A-Za-z].*")}
_NOUN_CLASSES = ("人名", "地名", "サ変可能", "助数詞可能")
LOOKS = (
    *("one", "called", "copula", "topic", "phrase", "length", "noun", "proper", "adverbial", "numeral"),
    *("uncommon", *(f"like_{sort}" for sort in SORTS)),
    *(f"before_{name}" for name in _FOLLOWERS),
    *(f"after_{name}" for name in _LEADERS),
    *(*_SCRIPTS, *_NOUN_CLASSES, "lateness"),
    *(f"sense_{name}" for name in _SENSES),
)


class Span(NamedTuple):
    text: str
    start: int
    end: int
    words: tuple[Word, ...]
    row: int
    """Of its last word's vector."""
    looks: Floats
    """What it is like, whatever is asked."""

    @property
    def name(self) -> str:
        return self.words[-1].key[1:] if self.words and self.words[-1].key.startswith(NAME_MARK) else ""


@lru_cache(maxsize=1024)
def phrases(text: str, nouns: tuple[Word, ...]) -> list[Span]:
    """Its names and compounds, the pairs of them that の joins, and its titles in brackets."""
    ruby = {at for found in _RUBY.finditer(text) for at in range(*found.span())}
    runs: list[list[Word]] = []
    for word in sorted((word for word in nouns if word.start not in ruby), key=lambda word: word.start):
        if runs and _compounds(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    runs += [one + other for one, other in pairwise(runs) if text[one[-1].end : other[0].start] == "の"]
    places = {(run[0].start, run[-1].end): tuple(run) for run in runs}
    for title in _TITLE.finditer(text):
        places.setdefault(title.span(), tuple(word for word in nouns if title.start() <= word.start < title.end()))
    return [span_at(text, start, end, words) for (start, end), words in places.items()]


def _compounds(one: Word, other: Word) -> bool:
    return one.end == other.start and NAME_MARK not in (one.key[0], other.key[0]) and not _is_adverbial(one.key)


def span_at(text: str, start: int, end: int, words: tuple[Word, ...]) -> Span:
    own = text[start:end]
    row, *of_the_head = _head(words[-1].key.lstrip(NAME_MARK) if words else "")
    looks = (
        *(own[:1] in "一1", bool(_CALLED.match(text, end)) or text.endswith(("名は", "名前は"), 0, start)),
        *(bool(_COPULA.match(text, end)), start == 0 and text.startswith("は", end)),
        *("の" in own, math.log(min(len(own), 8) or 1)),
        *(bool(words), any(word.proper for word in words), of_the_head[0]),
        *(any(word.kind == "number" for word in words), *of_the_head[1:]),
        *(bool(each.match(text, end)) for each in _FOLLOWERS.values()),
        *(bool(each.search(text, max(start - 4, 0), start)) for each in _LEADERS.values()),
        *(bool(each.fullmatch(own)) for each in _SCRIPTS.values()),
        *(each == _noun_class(own) for each in _NOUN_CLASSES),
        end / (len(text) or 1),
        *senses(words[-1].key if words else ""),
    )
    return Span(own, start, end, words, int(row), np.array(looks, np.float32))


def sorts(likeness: Column, kinds: NDArray[np.str_]) -> Column:
    """The chances that each noun is a person, a place, a thing or a time. `kinds` are those of entities."""
    known = np.array([np.isin(kinds, ENTITY_KINDS.get(sort, ())) for sort in SORTS]).T
    odds = np.exp(10 * (likeness + known))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@lru_cache(maxsize=8192)
def _head(key: str) -> tuple[float, ...]:
    """A compound that has no vector takes that of its longest ending that has one."""
    vectors = word_vectors()
    row = next((row for row in vectors.rows([key[at:] for at in range(len(key))]) if row >= 0), -1)
    return row, _is_adverbial(key), vectors.rarity([key], 20_000)[0], *(_typical() @ vectors.table[row]).clip(0)


@lru_cache(maxsize=8192)
def _is_adverbial(key: str) -> bool:
    """現在 and 一緒 are nouns by their grammar, and name nothing."""
    parts = morphemes(key)
    return len(parts) == 1 and (parts[0].pos[0] == "副詞" or parts[0].pos[2] in ("副詞可能", "形状詞可能"))


@lru_cache(maxsize=8192)
def _noun_class(noun: str) -> str:
    return next((part.pos[2] for part in reversed(morphemes(noun)) if part.pos[0] == "名詞"), "")


@cache
def _typical() -> Floats:
    return unit(np.array([word_vectors().of(examples_of(sort)).sum(axis=0) for sort in SORTS]))


@cache
def _of_senses() -> Floats:
    return unit(np.array([word_vectors().of(nouns).sum(axis=0) for nouns in _SENSES.values()]))


@lru_cache(maxsize=8192)
def senses(key: str) -> Floats:
    """The chance of each broad sense, such as food or building. All are 0 for a word without a vector."""
    row = int(_head(key.lstrip(NAME_MARK))[0])
    odds = np.exp(_SHARPNESS * (_of_senses() @ word_vectors().table[row])) * (row >= 0)
    return np.asarray(odds / (odds.sum() or 1), np.float32)


def likeness_to_sorts(key: str) -> tuple[float, ...]:
    return _head(key)[3:]
