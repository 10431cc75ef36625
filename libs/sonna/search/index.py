"""One work's passages, indexed by word, sentence, heading, bigram and vector. It never changes once it is built."""

import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from sonna.search.cues import fold
from sonna.search.gist import Gist
from sonna.search.postings import Postings, bigrams
from sonna.search.qdrant import open_collection
from sonna.search.query import Query, Term, folded_names, words_and_names
from sonna.search.settings import Search
from sonna.search.vocabulary import Matches, Vocabulary, vectors_of
from sonna.search.words import Word
from sonna.search.wordvectors import Floats, Ints, unit, word_vectors
from sonna.works.work import Scene, Work

T = TypeVar("T")

VERSION = 2
"""In the name of a server's collection. Raise it when a passage's vector would come out differently."""

_MOMENT_PASSAGES = 2
_SENTENCE_END = re.compile(r"[。!?\n]+[」』)]*(?=.)", re.DOTALL)


@dataclass(frozen=True, slots=True)
class Place:
    """A passage. A scene that has none gets one place without text, so that its title can be found."""

    scene: Scene
    text: str


class _Uses:
    """Which word is used in which unit."""

    def __init__(self, words: list[Word], numbers: dict[str, int]) -> None:
        self._words, self._numbers = words, numbers
        self.terms, self.units = array("q"), array("q")

    def add(self, found: Iterable[Word], units: Iterable[int]) -> None:
        for word, number in zip(found, units, strict=False):
            if word.key not in self._numbers:
                self._numbers[word.key] = len(self._words)
                self._words.append(word)
            self.terms.append(self._numbers[word.key])
            self.units.append(number)

    def postings(self, size: int) -> Postings:
        return Postings(np.array(self.terms, np.int64), np.array(self.units, np.int64), size)


class Index:
    def __init__(self, work: Work, settings: Search) -> None:
        self.work = work
        self._derived: dict[object, Any] = {}
        self.names = folded_names(work)
        self.places: list[Place] = []
        self.spans: dict[str, range] = {}
        """The numbers of each scene's places, by its id."""
        for scene in work.scenes:
            first = len(self.places)
            self.places += [Place(scene, passage.text) for passage in scene.passages] or [Place(scene, "")]
            self.spans[scene.id] = range(first, len(self.places))
        self.scene_of = np.repeat(np.arange(len(work.scenes)), [len(span) for span in self.spans.values()])
        self.progress = self._progress()
        """How far into the story each place lies, from 0 to 1. NaN where it has no position."""

        words: list[Word] = []
        numbers: dict[str, int] = {}
        passages, sentences, letters, headings, facts, reasons = (_Uses(words, numbers) for _ in range(6))
        firsts, starts = [0], [0]
        pairs, pair_sentences = [], []
        for number, place in enumerate(self.places):
            text = fold(place.text)
            found = words_and_names(self.names, text)
            ends = [match.end() for match in _SENTENCE_END.finditer(text)]
            passages.add(found, [number] * len(found))
            sentences.add(found, firsts[-1] + np.searchsorted(ends, [word.start for word in found], "right"))
            letters.add(found, (starts[-1] + word.start for word in found))
            own_pairs, pair_starts = bigrams(text)
            pairs.append(own_pairs)
            pair_sentences.append(firsts[-1] + np.searchsorted(ends, pair_starts, "right"))
            starts.append(starts[-1] + len(text) + 1)
            firsts.append(firsts[-1] + len(ends) + 1)
        for uses, texts in (
            (headings, map(_heading, work.scenes)),
            (facts, (fact.text for fact in work.facts)),
            (reasons, (fact.because or "" for fact in work.facts)),
        ):
            for number, text in enumerate(texts):
                found = words_and_names(self.names, fold(text))
                uses.add(found, [number] * len(found))

        size = len(self.places)
        self.vocabulary = Vocabulary(words)
        self.passages = passages.postings(size)
        self.sentences = sentences.postings(firsts[-1])
        self.first_sentences = np.array(firsts[:-1])
        self.letters = letters.postings(starts[-1])
        """Its units are the letters at which words begin, counted through the whole work."""
        self.first_letters = np.array(starts[:-1])
        self.headings = headings.postings(len(work.scenes))
        self.facts = facts.postings(len(work.facts))
        self.reasons = reasons.postings(len(work.facts))
        self.bigrams = Postings(np.concatenate(pairs), np.repeat(np.arange(size), [len(p) for p in pairs]), size)
        self.sentence_bigrams = Postings(np.concatenate(pairs), np.concatenate(pair_sentences), firsts[-1])
        self.rarity = self.passages.rarity(np.arange(len(numbers)))
        self.fact_rarity = self.facts.rarity(np.arange(len(numbers)))
        used = np.array(sentences.terms, np.int64)
        self.gist = Gist(self.vocabulary.rows[used], self.rarity[used], np.array(sentences.units, np.int64), firsts[-1])

        vectors = self._passage_vectors(np.array(passages.terms, np.int64), np.array(passages.units, np.int64))
        # What all of a work's passages have in common tells none of them apart.
        self._centre = vectors.mean(axis=0)
        self.vectors = open_collection(settings, f"sonna-{work.digest[:24]}-ginza-{VERSION}", vectors.shape[1])
        self.vectors.add(range(size), unit(vectors - self._centre))

    def matches(self, term: Term) -> Matches:
        """The work's words that the term may stand for."""
        found = self.vocabulary.matches(term.word)
        if term.plain is None:
            return found
        numbers, strengths = self.vocabulary.matches(term.plain)
        others = strengths < 1
        return Matches(np.append(found.numbers, numbers[others]), np.append(found.strengths, strengths[others]))

    def all_matches(self, terms: Sequence[Term]) -> tuple[Ints, Floats, Ints]:
        """The `matches` of one or more terms end to end, and for each the place of its term."""
        numbers, strengths = zip(*map(self.matches, terms), strict=True)
        rows = np.repeat(np.arange(len(terms)), [len(each) for each in numbers])
        return np.concatenate(numbers), np.concatenate(strengths), rows

    def vector_of(self, query: Query) -> Floats:
        vectors = unit(np.array([np.add(*vectors_of(term.word.key)) for term in query.terms]))
        weights = np.array([term.weight for term in query.terms], np.float32)
        return unit((vectors * weights[:, None]).sum(axis=0))

    def locate(self, scene: str, passages: Sequence[str]) -> int | None:
        """The place of the first of `passages` that the scene has, or else the scene's first."""
        span = self.spans.get(scene)
        if span is None:
            return None
        return next((at for text in passages for at in span if self.places[at].text == text), span.start)

    def surroundings(self, place: int) -> list[int]:
        """The places that count as the same moment: a long scene, such as a chapter, holds several moments."""
        span = self.spans[self.places[place].scene.id]
        return list(range(max(span.start, place - _MOMENT_PASSAGES), min(span.stop, place + _MOMENT_PASSAGES + 1)))

    def derived(self, build: Callable[["Index"], T]) -> T:
        """What `build` makes of this index, made once and dropped with it."""
        if build not in self._derived:
            self._derived[build] = build(self)
        made: T = self._derived[build]
        return made

    def _progress(self) -> Floats:
        placed = [(p.scene.position, at) for at, p in enumerate(self.places) if p.scene.position is not None]
        progress = np.full(len(self.places), np.nan, np.float32)
        progress[[at for _, at in sorted(placed)]] = np.linspace(0, 1, len(placed))
        return progress

    def _passage_vectors(self, terms: Ints, units: Ints) -> Floats:
        table, rows = word_vectors().table, self.vocabulary.rows
        used = map(np.unique, np.split(terms, np.searchsorted(units, np.arange(1, len(self.places)))))
        return unit(np.array([(table[rows[own]] * self.rarity[own, None]).sum(axis=0) for own in used]))


def _heading(scene: Scene) -> str:
    return "\n".join((scene.title, scene.label or "", *scene.keywords))
