"""A work as single sentences: its facts, and then its passages' sentences in order."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np

from sonna.search.actors import actors
from sonna.search.asked import Asked
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.query import Term, words_and_names
from sonna.search.vocabulary import NAME_MARK, Matches
from sonna.search.words import Word, words
from sonna.search.wordvectors import Floats, word_vectors
from sonna.works.work import Fact, Scene

_MARKS = re.compile(r"[「(]|[」)]|[。!?]+(?![。!?」』)])|\n")
_QUOTATION_GOES_ON = re.compile(r"[ぁ-ん、(「。]|[一-龥ァ-ヶ]{0,6}[をがにのはだでと]")
_COINED = re.compile("[ァ-ヶー・]{3,}")
_UTTERANCE_CHARS = 55
_SCENE_GAP, _FAR = 4, 200
_HEADING = re.compile("[^ぁ-ん0-9:。]+")
_NOTE = re.compile(r"\([^()]*\)")


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    scene: Scene | None
    fact: Fact | None = None
    dialogue: bool = False
    """It begins inside what someone says."""
    place: int = 0
    """How many of its scene's sentences come before it."""

    @property
    def subject(self) -> str | None:
        """Whom it is about, where that is recorded: a fact's subject, or a profile's."""
        return self.fact.subject if self.fact else self.scene.about if self.scene else None


def split(text: str) -> Iterator[tuple[int, str, bool]]:
    """Each sentence's start, its words, and whether it begins in a quotation. An aside in brackets ends none."""
    quoted = began_quoted = 0 <= text.find("」") < text.find("「") % (len(text) + 1)
    start = asides = 0
    for mark in (*_MARKS.finditer(text), None):
        sign, end = (mark[0], mark.end()) if mark else ("\n", len(text))
        asides = 0 if sign == "\n" else max(0, asides + (sign == "(") - (sign == ")"))
        quoted = sign == "「" or (quoted and sign != "」")
        named = sign == "」" and not re.search(r"^\s*「|[。!?]」$", text[start:end]) and not began_quoted
        ends = not _QUOTATION_GOES_ON.match(text, end) and not named if sign == "」" else sign not in "「()"
        if ends and not asides:
            words = text[start:end].strip()
            if any(map(str.isalnum, words)):
                yield start, words, began_quoted
            start, began_quoted = end, quoted


def _joined(pieces: Iterator[tuple[int, str, bool]]) -> list[tuple[int, str, bool]]:
    """Short sentences that someone says in a row are one, since they lean on each other and are quoted as they are."""
    joined: list[tuple[int, str, bool]] = []
    for start, text, dialogue in pieces:
        if dialogue and joined and len(joined[-1][1] + text.partition("」")[0]) <= _UTTERANCE_CHARS:
            joined[-1] = (joined[-1][0], joined[-1][1] + text, joined[-1][2])
        else:
            joined.append((start, text, dialogue))
    return joined


def _distance(one: Sentence, other: Sentence) -> int:
    """A story runs on from scene to scene. One profile has nothing to do with the next."""
    if (one.fact is None) != (other.fact is None) or one.scene is None or other.scene is None:
        return 2 * _FAR
    if one.scene is other.scene:
        return 1
    return 2 * _FAR if None in (one.scene.position, other.scene.position) else _SCENE_GAP


class Sentences:
    def __init__(self, index: Index) -> None:
        work = index.work
        self.index = index
        self.all = [Sentence(fact.text, work.scene_by_id.get(fact.scene or ""), fact) for fact in work.facts]
        self.facts = len(self.all)
        starts, places, counts = [], [], Counter[str]()
        for number, place in enumerate(index.places):
            for start, text, dialogue in _joined(split(fold(place.text))):
                self.all.append(Sentence(text, place.scene, None, dialogue, counts[place.scene.id]))
                counts[place.scene.id] += 1
                starts.append(index.first_letters[number] + start)
                places.append(number)
        self._starts, self._places = np.array(starts, np.int64), np.array(places, np.int64)
        numbers = {scene.id: number for number, scene in enumerate(work.scenes)}
        self.scene_of = np.array([numbers[each.scene.id] if each.scene else -1 for each in self.all], np.int64)
        self._owners = np.array([(each.fact is None and each.subject) or "" for each in self.all], np.str_)
        self.actors = np.array([*(fact.subject for fact in work.facts), *self._actors()], np.str_)
        """Who does or says what each tells, as far as that can be told."""
        cast, self._actor_of = np.unique(self.actors, return_inverse=True)
        self._cast = [[NAME_MARK + name, *(word.key for word in words(name)[-1:])] for name in cast.tolist()]
        self.time_of = self._times()
        """How far into the story each lies, from 0 to 1. NaN outside the story."""
        self.tells = np.array([not (_HEADING if each.subject else _NOTE).fullmatch(each.text) for each in self.all])
        """False for a line of a profile that is only a heading, and for a note in brackets, such as a date."""
        self.asked = Asked(index, [fact.asked for fact in work.facts])
        self._text = "".join(each.text for each in self.all[self.facts :])
        self._ends = np.cumsum([len(each.text) for each in self.all[self.facts :]])
        self.rarity = lru_cache(maxsize=8192)(self._rarity)
        self.first_with = lru_cache(maxsize=8192)(self._first_with)
        self.words = lru_cache(maxsize=2048)(self._words)
        self._line = np.cumsum([0, *(_distance(*pair) for pair in pairwise(self.all))][: len(self.all)], dtype=float)
        """Where each lies on a line along which words fade."""
        self._speeches = np.array([at for at, each in enumerate(self.all) if not (at and each.dialogue)], np.int64)
        self.in_scene: dict[str, list[Sentence]] = {}
        for each in self.all:
            self.in_scene.setdefault(each.scene.id if each.scene else "", []).append(each)

    def _actors(self) -> Iterator[str]:
        for _, group in groupby(self.all[self.facts :], key=lambda each: id(each.scene)):
            own = list(group)
            found = actors(self.index.names, [(each.text, each.dialogue) for each in own])
            yield from (each.subject or actor for each, actor in zip(own, found, strict=True))

    def _times(self) -> Floats:
        """A scene's facts and its sentences are each spread over the scene, in their order."""
        scenes = self.index.work.scenes
        order = sorted((scene.position, at) for at, scene in enumerate(scenes) if scene.position is not None)
        times = np.full(len(self.all), np.nan, np.float32)
        for rank, (_, number) in enumerate(order):
            own = np.flatnonzero(self.scene_of == number)
            for group in (own[own < self.facts], own[own >= self.facts]):
                times[group] = (rank + (np.arange(len(group)) + 0.5) / max(len(group), 1)) / len(order)
        return times

    def _words(self, at: int) -> tuple[str, list[Word]]:
        """The sentence folded, and its words."""
        text = fold(self.all[at].text)
        return text, words_and_names(self.index.names, text)

    def vectors(self, words: Sequence[Word]) -> Floats:
        vocabulary = self.index.vocabulary
        rows = [vocabulary.rows[vocabulary.numbers[w.key]] if w.key in vocabulary.numbers else -1 for w in words]
        return word_vectors().table[rows]

    def _first_with(self, words: str) -> int:
        """The sentence in which the passages first have the words."""
        return self.facts + int(np.searchsorted(self._ends, self._text.find(words), "right"))

    def debut(self, held: Floats) -> Floats:
        """Each row of `held`, only where no earlier sentence of the passages has the term as surely."""
        first = np.zeros_like(held)
        first[:, self.facts :] = np.diff(np.maximum.accumulate(held[:, self.facts :], axis=1), prepend=0)
        return first

    def matches(self, term: Term) -> Matches:
        """The work's words that the term may stand for. Word vectors take all coined names for one another."""
        numbers, strengths = self.index.matches(term)
        if not _COINED.fullmatch(spelling := term.name or term.word.key) or not (term.name or term.word.proper):
            return Matches(numbers, strengths)
        keys = (self.index.vocabulary.keys[number] for number in numbers)
        kept = np.array([spelling in key or not _COINED.fullmatch(key) for key in keys], np.bool_)
        kept &= (strengths >= 1) | (term.name is None)
        return Matches(numbers[kept], strengths[kept])

    def _rarity(self, words: str) -> float:
        """From 0 to 1, for words that stand in one sentence only."""
        return 1 - math.log(max(self._text.count(words), 1)) / math.log(len(self.all) + 2)

    def held(self, term: Term, besides: Sequence[Term] = ()) -> Floats:
        """How surely each sentence has the term: 1 for the very word. A profile's sentences all name its subject.

        A word that is one of the other terms `besides` does not stand for this one as well.
        """
        numbers, strengths = self.matches(term)
        others = [self.index.vocabulary.numbers.get(other.word.key, -1) for other in besides if not other.word.part]
        strengths = np.where(np.isin(numbers, others) & (strengths < 1) & (term.name is None), np.float32(0), strengths)
        held = np.zeros(len(self.all), np.float32)
        held[: self.facts] = self.index.facts.find(numbers).best(strengths)[: self.facts]
        if len(self._starts):
            hits = self.index.letters.find(numbers)
            units = np.searchsorted(self._starts, hits.units, "right").clip(1) - 1
            np.maximum.at(held, self.facts + units, strengths[hits.terms])
        return np.maximum(held, 0.9 * (self._owners == term.name), dtype=np.float32) if term.name else held

    def acts(self, term: Term) -> Floats:
        """How surely the term is each sentence's actor: by name, or as おじいさん is the 老人."""
        keys = self.index.vocabulary.keys
        strengths = {keys[number]: strength for number, strength in zip(*self.matches(term), strict=True)}
        return np.array([max(strengths.get(key, 0) for key in own) for own in self._cast], np.float32)[self._actor_of]

    def in_reason(self, term: Term) -> Floats:
        numbers, strengths = self.matches(term)
        held = np.zeros(len(self.all), np.float32)
        held[: self.facts] = self.index.reasons.find(numbers).best(strengths)[: self.facts]
        return held

    def about(self, names: Sequence[str]) -> Floats:
        """1 for each sentence whose actor, or whose profile's subject, is one of the names."""
        return np.isin(self.actors, names).astype(np.float32)

    def neighbour(self, at: int, by: int) -> Sentence | None:
        """The sentence `by` after it, if the text runs on so far."""
        inside = 0 <= at + by < len(self.all) and abs(self._line[at + by] - self._line[at]) < _FAR
        return self.all[at + by] if inside and (not by or at >= self.facts) else None

    def shifted(self, values: Floats, by: int) -> Floats:
        """For each sentence, the value of the one `by` before it, or 0 where that one is not beside it."""
        return np.asarray(np.roll(values, by) * (np.abs(self._line - np.roll(self._line, by) - by) < _FAR), np.float32)

    def beside(self, held: Floats, reach: float) -> tuple[Floats, Floats]:
        """For each row, what the sentences before each one have, and those after it, faded by their distance."""
        logs, line = np.log(held + 1e-9), self._line / reach
        before, after = np.zeros((2, *held.shape), np.float32)
        before[:, 1:] = np.exp(np.maximum.accumulate(logs + line, axis=1)[:, :-1] - line[1:])
        after[:, :-1] = np.exp(np.maximum.accumulate((logs - line)[:, ::-1], axis=1)[:, -2::-1] + line[:-1])
        return before, after

    def in_speech(self, held: Floats) -> Floats:
        """For each row, the most that a sentence of the same quotation has."""
        starts = self._speeches
        return np.repeat(np.maximum.reduceat(held, starts, axis=1), np.diff(starts, append=len(self.all)), axis=1)

    def by_place(self, values: Floats) -> Floats:
        """A value for each place, as one for each sentence. A fact takes the highest of its scene."""
        by_scene = np.zeros(len(self.index.work.scenes) + 1, np.float32)
        np.maximum.at(by_scene, self.index.scene_of, values)
        return np.concatenate([by_scene[self.scene_of[: self.facts]], values[self._places]])
