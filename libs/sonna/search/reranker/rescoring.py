"""The network's scores, with the cross-encoder's reading of the likeliest sentences mixed in."""

from collections.abc import Sequence

import numpy as np

from sonna.search.network import Spans
from sonna.search.reranker.encoder import Encoder, shipped_adapter
from sonna.search.reranker.pairs import Pair
from sonna.search.suppositions import DENIAL
from sonna.search.wordvectors import Floats, Ints

_MOST_READ = 8
_LEAST_CHANCE = 0.004


def chances_of(sentence_of: Ints, scores: Floats) -> Floats:
    """For each sentence."""
    chances = np.exp(scores - np.logaddexp.reduce(scores, initial=0, dtype=float))
    return np.bincount(sentence_of, chances).astype(np.float32)


def worth_reading(sentence_of: Ints, scores: Floats) -> list[int]:
    """The sentences, the likeliest first."""
    chances = chances_of(sentence_of, scores)
    return [int(at) for at in np.argsort(-chances, kind="stable")[:_MOST_READ] if chances[at] >= _LEAST_CHANCE]


def rows_of(sentence_of: Ints, sentences: Sequence[int]) -> list[Ints]:
    return [np.flatnonzero(sentence_of == at) for at in sentences]


def columns(scores: Floats, rows: Ints, readings: Floats) -> Floats:
    """What is mixed for each span. Those that were read, and those that were not, have weights of their own."""
    mixed = np.zeros((len(scores), 5), np.float32)
    mixed[:, 0], mixed[:, 1] = scores, 1
    mixed[rows] = np.stack([*np.zeros((2, len(rows))), scores[rows], np.ones(len(rows)), readings], axis=1)
    return mixed


def rescored(spans: Spans, scores: Floats, read: Sequence[int], pairs: Sequence[Pair]) -> Floats:
    mixed = columns(scores, np.concatenate(rows_of(spans.sentence_of, read)), Encoder(shipped_adapter()).scores(pairs))
    return np.asarray(mixed @ shipped_adapter()["mix"][int(DENIAL in spans.texts)], np.float32)
