"""An inverted index with BM25 weights, in flat arrays. Unlike a ranker, it lets one word stand in for another."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sonna.search.wordvectors import Floats, Ints

KEPT_BIGRAM_SETS = 1024
_SATURATION = 1.0
_LENGTH_WEIGHT = 0.6


class Hits(NamedTuple):
    """The postings of some terms. `values`, below, has a value for each of those terms."""

    size: int
    terms: Ints
    """For each posting, its term's place among those asked for."""
    units: Ints
    weights: Floats
    """1 for one use in a unit of ordinary length."""

    def best(self, values: Floats, *, weighted: bool = False) -> Floats:
        """For each unit, the highest value of the terms that it holds."""
        best = np.zeros(self.size, np.float32)
        np.maximum.at(best, self.units, values[self.terms] * self.weights if weighted else values[self.terms])
        return best

    def total(self, values: Floats) -> Floats:
        return np.bincount(self.units, values[self.terms] * self.weights, self.size).astype(np.float32)


class Table(NamedTuple):
    """Hits whose terms are grouped in rows. Each method gives, for every row, what that of `Hits` gives for one."""

    cells: Hits
    size: int

    def best(self, values: Floats, *, weighted: bool = False) -> Floats:
        return self.cells.best(values, weighted=weighted).reshape(-1, self.size)

    def total(self, values: Floats) -> Floats:
        return self.cells.total(values).reshape(-1, self.size)


class Postings:
    def __init__(self, terms: Ints, units: Ints, size: int) -> None:
        """`terms[i]` occurs in `units[i]`, which is one of `size` passages, sentences, scenes or facts."""
        self.size = size = max(size, 1)
        self._terms, dense = np.unique(terms, return_inverse=True)
        pairs, counts = np.unique(dense * size + units, return_counts=True)
        self._units = (pairs % size).astype(np.int32)
        self._starts = np.searchsorted(pairs // size, np.arange(len(self._terms) + 1))
        lengths = np.bincount(units, minlength=size)
        relative = lengths[self._units] / max(float(lengths.mean()), 1.0)
        damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * relative)
        self._weights = (counts * (_SATURATION + 1) / (counts + damping)).astype(np.float32)

    def find(self, terms: Ints) -> Hits:
        starts, counts = self._spans(terms)
        which = np.arange(len(terms)).repeat(counts)
        at = (starts - counts.cumsum() + counts)[which] + np.arange(len(which))
        return Hits(self.size, which, self._units[at].astype(np.int64), self._weights[at])

    def table(self, terms: Ints, rows: Ints, height: int) -> Table:
        """`rows[i]` is the row of `terms[i]`."""
        hits = self.find(terms)
        units = rows[hits.terms] * self.size + hits.units
        return Table(Hits(height * self.size, hits.terms, units, hits.weights), self.size)

    def rarity(self, terms: Ints) -> Floats:
        """Each term's inverse document frequency, scaled so that a term of one unit, or of none, gives 1."""
        holders = np.maximum(self._spans(terms)[1], 1)
        return np.asarray(np.log((self.size + 1) / (holders - 0.5)) / np.log(2 * (self.size + 1)), np.float32)

    def _spans(self, terms: Ints) -> tuple[Ints, Ints]:
        starts = self._starts[self._terms.searchsorted(terms, "left")]
        return starts, self._starts[self._terms.searchsorted(terms, "right")] - starts


def bigrams(text: str) -> tuple[Ints, Ints]:
    """Each pair of neighbouring letters as one number, and where each pair begins. Katakana counts as hiragana."""
    codes = np.array([ord(letter) if letter.isalnum() else 0 for letter in text], np.int64)
    codes[(codes >= ord("ァ")) & (codes <= ord("ヶ"))] -= ord("ァ") - ord("ぁ")
    codes[(codes >= ord("A")) & (codes <= ord("Z"))] += ord("a") - ord("A")
    starts = np.flatnonzero((codes[:-1] > 0) & (codes[1:] > 0))
    return codes[starts] << 21 | codes[starts + 1], starts


@lru_cache(maxsize=KEPT_BIGRAM_SETS)
def bigram_set(text: str) -> frozenset[int]:
    """For a work's passages and facts, which turn after turn compares."""
    return frozenset(bigrams(text)[0].tolist())
