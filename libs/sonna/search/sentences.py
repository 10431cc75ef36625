"""A work as single sentences: its facts, and then its passages' sentences in order."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sonna.canon.work import Fact, Scene
from sonna.search.asked import Asked
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.query import Term
from sonna.search.vocabulary import Matches
from sonna.search.wordvectors import Floats

_MARKS = re.compile(r"[「(]|[」)]|[。!?]+(?![。!?」』)])|\n")
_QUOTATION_GOES_ON = re.compile(r"[ぁ-ん、(「。]|[一-龥ァ-ヶ]{0,6}[をがにのはだでと]")
_COINED = re.compile("[ァ-ヶー・]{3,}")
_FADE = (0.8, 0.6, 0.4)
"""What a word counts for in the next sentence, and in those after it."""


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


class Sentences:
    def __init__(self, index: Index) -> None:
        work = index.work
        self.index = index
        self.all = [Sentence(fact.text, work.scene_by_id.get(fact.scene or ""), fact) for fact in work.facts]
        self.facts = len(self.all)
        starts, places, counts = [], [], Counter[str]()
        for number, place in enumerate(index.places):
            for start, text, dialogue in split(fold(place.text)):
                self.all.append(Sentence(text, place.scene, None, dialogue, counts[place.scene.id]))
                counts[place.scene.id] += 1
                starts.append(index.first_letters[number] + start)
                places.append(number)
        self._starts, self._places = np.array(starts, np.int64), np.array(places, np.int64)
        numbers = {scene.id: number for number, scene in enumerate(work.scenes)}
        self.scene_of = np.array([numbers[each.scene.id] if each.scene else -1 for each in self.all], np.int64)
        subjects = [each.subject or "" for each in self.all]
        self._subjects = np.unique(subjects, return_inverse=True)[1]
        self._owners = np.array([(each.fact is None and each.subject) or "" for each in self.all], np.str_)
        self.asked = Asked(index)
        self._text = "".join(each.text for each in self.all)
        self.rarity = lru_cache(maxsize=8192)(self._rarity)
        self.in_scene: dict[str, list[Sentence]] = {}
        for each in self.all:
            self.in_scene.setdefault(each.scene.id if each.scene else "", []).append(each)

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

    def held(self, term: Term) -> Floats:
        """How surely each sentence has the term: 1 for the very word. A profile's sentences all name its subject."""
        numbers, strengths = self.matches(term)
        held = np.zeros(len(self.all), np.float32)
        held[: self.facts] = self.index.facts.find(numbers).best(strengths)[: self.facts]
        if len(self._starts):
            hits = self.index.letters.find(numbers)
            units = np.searchsorted(self._starts, hits.units, "right").clip(1) - 1
            np.maximum.at(held, self.facts + units, strengths[hits.terms])
        return np.maximum(held, 0.9 * (self._owners == term.name), dtype=np.float32) if term.name else held

    def in_reason(self, term: Term) -> Floats:
        numbers, strengths = self.matches(term)
        held = np.zeros(len(self.all), np.float32)
        held[: self.facts] = self.index.reasons.find(numbers).best(strengths)[: self.facts]
        return held

    def beside(self, held: Floats) -> Floats:
        """What the sentences around each one have, faded by their distance. Another scene's are not around it."""
        near = np.zeros_like(held)
        for distance, fade in enumerate(_FADE, 1):
            same = fade * (self.scene_of[distance:] == self.scene_of[:-distance])
            np.maximum(near[distance:], same * held[:-distance], out=near[distance:])
            np.maximum(near[:-distance], 0.8 * same * held[distance:], out=near[:-distance])
        return near

    def of_the_subject(self, held: Floats) -> Floats:
        """What any sentence about the same subject has, so that 人質になった友達 finds the friend's trade."""
        best = np.zeros(len(held), np.float32)
        np.maximum.at(best, self._subjects, held)
        return np.where([each.subject is not None for each in self.all], best[self._subjects], held)

    def by_place(self, values: Floats) -> Floats:
        """A value for each place, as one for each sentence. A fact takes the highest of its scene."""
        by_scene = np.zeros(len(self.index.work.scenes) + 1, np.float32)
        np.maximum.at(by_scene, self.index.scene_of, values)
        return np.concatenate([by_scene[self.scene_of[: self.facts]], values[self._places]])
