"""The small neural network that scores a message's candidates. `python -m benchmarks.answers.fit` trains it.

It gives each term a weight, and pools what a sentence has of the terms by those. One hidden layer then scores the
sentence, and another each of its spans.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sonna.search.cues import DATA
from sonna.search.wordvectors import Floats, Ints

FILE = DATA / "answer-network.json"

Features = dict[str, float]
Column = NDArray[np.floating]
"""One feature of every sentence, or of every span."""


class Spans(NamedTuple):
    texts: list[str]
    """An empty one stands for its sentence as a whole."""
    sentence_of: Ints
    features: dict[str, Column]
    instead: list[str]
    """For each, the words of a supposition in whose place it would stand."""


class Evidence(NamedTuple):
    """What is known of a message's terms and its candidates."""

    terms: list[Features]
    held: Floats
    """For each sentence and term, the ways in which the one has the other."""
    sentences: list[Features]
    spans: Spans


class Inputs(NamedTuple):
    """Evidence as arrays. The first three have a first axis for several messages."""

    terms: Floats
    held: Floats
    sentences: Floats
    spans: Floats
    sentence_of: Ints


class Layers(NamedTuple):
    gates: Floats
    shares: Floats
    pooled: Floats
    sentences: Floats
    of_sentences: Floats
    of_spans: Floats
    scores: Floats
    """For each span, its log-odds against the work's being silent."""


NOTHING = Evidence([], np.zeros(0, np.float32), [], Spans([], np.zeros(0, np.int64), {}, []))


@dataclass(frozen=True, slots=True)
class Network:
    features: Mapping[str, Sequence[str]]
    """The names of those of terms, sentences and spans, in the order of the weights' rows."""
    weights: dict[str, Floats]

    def inputs(self, evidence: Evidence) -> Inputs:
        def table(rows: Sequence[Features], of: str) -> Floats:
            names = self.features[of]
            return np.array([[row.get(name, 0) for name in names] for row in rows], np.float32).reshape(-1, len(names))

        spans, absent = evidence.spans, np.zeros(len(evidence.spans.texts))
        return Inputs(
            table(evidence.terms, "terms")[None],
            evidence.held[None],
            table(evidence.sentences, "sentences")[None],
            np.array([spans.features.get(name, absent) for name in self.features["spans"]], np.float32).T,
            spans.sentence_of,
        )

    def run(self, given: Inputs) -> Layers:
        """The first unit of each hidden layer is linear. A term without features is padding."""
        weights = self.weights
        gates = np.exp(given.terms @ weights["gates"]) * given.terms.any(axis=2, keepdims=True)
        shares = gates / (1 + gates.sum(axis=1, keepdims=True))
        pooled = given.held @ shares[:, None]
        sentences = np.concatenate([given.sentences, pooled.reshape(*pooled.shape[:2], -1)], axis=2)
        sentences = sentences.reshape(-1, sentences.shape[2])
        of_sentences = _rectified(sentences @ weights["sentences"])
        of_spans = _rectified(given.spans @ weights["spans"] + (sentences @ weights["joint"])[given.sentence_of])
        scores = (of_sentences @ weights["sentence_score"])[given.sentence_of] + of_spans @ weights["span_score"]
        return Layers(gates, shares, pooled, sentences, of_sentences, of_spans, scores)


def _rectified(units: Floats) -> Floats:
    rectified = np.maximum(units, 0)
    rectified[:, 0] = units[:, 0]
    return rectified


@cache
def fitted() -> Network:
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    return Network(stored["features"], {name: np.array(rows, np.float32) for name, rows in stored["weights"].items()})
