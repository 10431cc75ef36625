"""The chance that each of a work's prepared opinions is a good reply to a message.

A linear model scores each opinion, and the scores become chances against one more candidate, that none fits.
`benchmarks.answers.opinions` fits its weights.
"""

import json
import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from sonna.search.coverage import wholes
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.postings import Postings
from sonna.search.query import Query, Term, words_and_names
from sonna.search.vocabulary import Vocabulary
from sonna.search.wordvectors import Floats, unit, word_vectors

WEIGHTS = Path(__file__).parent / "data" / "opinions.json"
_CHOOSES = re.compile("^自分(なら|が)|いちばん|一番|なら、")
_UNKNOWN_RARITY = 0.7
_TRACE = 0.1
"""An opinion lacks a word if it has less than this share of the best match for it."""

Columns = dict[str, Floats]
"""For each feature, its value for each opinion."""


@dataclass(frozen=True, slots=True)
class Situation:
    """What is known of a message beyond its words."""

    people: Sequence[str]
    """Those whom it names, or else the one whom it may point back at."""
    scenes: Mapping[str, float]
    """How surely it tells of each scene."""
    last_scene: str | None
    """That of the exchange before."""
    points_back: bool
    asks_fact: bool
    asks_view: bool
    asks_favourite: bool
    """What she likes best, rather than what she finds the saddest, say."""


class _Letters:
    """Texts as their letters and pairs of letters, which also see how a thing is said. A name is one letter."""

    def __init__(self, index: Index, texts: Sequence[str]) -> None:
        self._names, self._size = index.names, len(texts)
        holders = defaultdict[str, list[int]](list)
        for at, text in enumerate(texts):
            for gram in self._grams(text):
                holders[gram].append(at)
        self._numbers = {gram: number for number, gram in enumerate(holders)}
        self._starts = np.cumsum([0, *map(len, holders.values())])
        self._holders = np.array([at for own in holders.values() for at in own], np.int32)
        counts = np.diff(self._starts)
        self._weights = np.log1p(self._size / (2 + counts)) ** 2
        self._lengths = np.sqrt(np.bincount(self._holders, np.repeat(self._weights, counts), self._size)).clip(1e-6)

    def _grams(self, text: str) -> set[str]:
        letters: list[str] = list(text)
        for mention in reversed(self._names.find(text)):
            letters[mention.start : mention.end] = [f"<{mention.name}>"]
        letters = [each for each in letters if each[-1] == ">" or each.isalnum()]
        return {*(each for each in letters if not "ぁ" <= each <= "ん"), *map("".join, pairwise(letters))}

    def cosines(self, text: str) -> Floats:
        grams, shared = self._grams(text), np.zeros(self._size)
        known = sorted(self._numbers[gram] for gram in grams if gram in self._numbers)
        for number in known:
            shared[self._holders[self._starts[number] : self._starts[number + 1]]] += self._weights[number]
        square = self._weights[known].sum() + (len(grams) - len(known)) * math.log1p(self._size / 2) ** 2
        return np.asarray(shared / self._lengths / (math.sqrt(square) or 1), np.float32)


class _Words:
    """Texts as their words, for which a viewer's own may stand, and as the sum of their words' vectors."""

    def __init__(self, index: Index, texts: Sequence[str]) -> None:
        own = [words_and_names(index.names, text) for text in texts]
        self._vocabulary = Vocabulary(list({word.key: word for words in own for word in words}.values()))
        numbers = [np.array([self._vocabulary.numbers[word.key] for word in words], np.int64) for words in own]
        units = np.repeat(np.arange(len(own)), [len(words) for words in own])
        self._postings = Postings(np.concatenate(numbers), units, len(own))
        self._rarity = self._postings.rarity(np.arange(len(self._vocabulary.keys)))
        table, rows = word_vectors().table, self._vocabulary.rows
        vectors = unit(np.array([self._rarity[each] @ table[rows[each]] for each in numbers]))
        self._mean = vectors.mean(axis=0)
        self._vectors = unit(vectors - self._mean)

    def columns(self, terms: Sequence[Term]) -> Columns:
        held, worths = np.zeros((len(terms), len(self._vectors)), np.float32), np.zeros(len(terms), np.float32)
        for at, term in enumerate(terms):
            numbers, strengths = self._vocabulary.matches(term.word)
            held[at] = term.weight * self._postings.find(numbers).best(strengths * self._rarity[numbers], weighted=True)
            number = self._vocabulary.numbers.get(term.word.key)
            worths[at] = term.weight * (_UNKNOWN_RARITY if number is None else self._rarity[number])
        vector = unit(worths @ word_vectors().of([term.word.key for term in terms]))
        best = held.max(axis=1, keepdims=True)
        return {
            "words": np.log1p(held.sum(axis=0)),
            "name_words": np.log1p(held[[term.name is not None for term in terms]].sum(axis=0)),
            "words_missed": np.log1p((best * (held < _TRACE * best)).sum(axis=0)),
            "vectors": np.einsum("ij,j->i", self._vectors, unit(vector - self._mean)) * bool(vector.any()),
        }


class _Opinions:
    def __init__(self, index: Index) -> None:
        self._opinions = opinions = index.work.opinions
        wordings = [[fold(text) for text in (*each.asked, each.text)] for each in opinions]
        texts = [own[-1] for own in wordings]
        everything = ["。".join((*own, fold(each.because))) for own, each in zip(wordings, opinions, strict=True)]
        self._starts = np.cumsum([0, *map(len, wordings)])[:-1]
        self._wordings = _Letters(index, [text for own in wordings for text in own])
        self._texts = _Letters(index, texts)
        self._words = _Words(index, everything)
        self._names = [{each.name for each in index.names.find(text)} for text in everything]
        self._subjects = [{each.name for each in index.names.find(text)} for text in texts]
        self._chooses = np.array([_CHOOSES.search(text) is not None for text in texts])
        self._likes = np.array([each.on == "whole" and "好き" in each.text for each in opinions])

    def _by_letters(self, text: str) -> Columns:
        whole = self._wordings.cosines(text)
        return {
            "nearest_wording": np.maximum.reduceat(whole, self._starts),
            "all_wordings": np.sqrt(np.add.reduceat(whole**2, self._starts)),
            "own_text": np.sqrt(self._texts.cosines(text)),
        }

    def _by_situation(self, names: set[str], situation: Situation) -> Columns:
        opinions, people = self._opinions, set(situation.people)
        leans = 1.0 if situation.points_back else 0.0 if names else 0.5
        columns = {
            "names_missed": [len(names - own) for own in self._names],
            "subjects_named": [len(names & own) for own in self._subjects],
            "person": [each.about in people for each in opinions],
            "scene": [situation.scenes.get(each.scene, 0) if each.on == "moment" else 0 for each in opinions],
            "last_scene": [leans if each.scene == situation.last_scene else 0 for each in opinions],
            "choice": self._chooses & situation.asks_view,
            "favourite": self._likes & situation.asks_favourite,
            "fact_asked": np.full(len(opinions), situation.asks_fact),
            "bias": np.ones(len(opinions)),
        }
        return {name: np.asarray(column, np.float32) for name, column in columns.items()}

    def columns(self, query: Query, terms: Sequence[Term], situation: Situation) -> Columns:
        return self._by_letters(query.text) | self._words.columns(terms) | self._by_situation({*query.names}, situation)


@cache
def fitted() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_text(encoding="utf-8")))


def opinion_features(index: Index, query: Query, situation: Situation) -> Columns:
    """The work must have opinions."""
    return index.derived(_Opinions).columns(query, wholes(index, query.terms), situation)


def chances(columns: Columns, weights: Mapping[str, float]) -> Floats:
    """What they lack of 1 is the chance that none fits."""
    scores = np.sum([weight * columns[name] for name, weight in weights.items()], axis=0)
    return np.asarray(np.exp(scores - np.logaddexp.reduce(scores, initial=0)), np.float32)
