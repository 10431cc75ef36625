"""Trains the network that scores answers, by maximum likelihood with Adam."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sonna.search.answers import CANDIDATES
from sonna.search.network import Inputs, Network
from sonna.search.wordvectors import Floats, Ints

_POOLS, _SENTENCE_UNITS, _SPAN_UNITS = 4, 48, 32
_EPOCHS, _BATCH = 12, 32
_GATE_DECAY = 0.1
_RATE, _DECAY = 0.01, 0.3


class Lesson(NamedTuple):
    inputs: Inputs
    right: Floats
    """1 for each span that answers. With none, the right answer is that the work is silent."""
    weight: float


class _Batch(NamedTuple):
    inputs: Inputs
    right: Floats
    lesson_of: Ints
    weights: Floats


def _batch(lessons: Sequence[Lesson]) -> _Batch:
    def padded(arrays: list[Floats], *least: int) -> Floats:
        shape = np.max([each.shape for each in arrays], axis=0)
        whole = np.zeros((len(arrays), *least, *shape[1 + len(least) :]), np.float32)
        for at, each in enumerate(arrays):
            whole[at, *map(slice, each.shape[1:])] = each[0]
        return whole

    given = [each.inputs for each in lessons]
    inputs = Inputs(
        padded([each.terms for each in given]),
        padded([each.held for each in given], CANDIDATES),
        padded([each.sentences for each in given], CANDIDATES),
        np.concatenate([each.spans for each in given], dtype=np.float32),
        np.concatenate([each.sentence_of + at * CANDIDATES for at, each in enumerate(given)]),
    )
    right, weights = np.concatenate([each.right for each in lessons]), [each.weight for each in lessons]
    return _Batch(inputs, right, inputs.sentence_of // CANDIDATES, np.array(weights, np.float32))


def gradient(network: Network, batch: _Batch) -> dict[str, Floats]:
    """Of the negative log-likelihood of any right span."""
    given, right, lesson_of, worths = batch
    weights, layers = network.weights, network.run(given)
    odds = np.exp(layers.scores, dtype=float)
    total, of_right = (np.bincount(lesson_of, own, len(worths)) for own in (odds, odds * right))
    errors = (odds * (1 / (1 + total)[lesson_of] - right / (of_right + 1e-30)[lesson_of])).astype(np.float32)
    errors *= worths[lesson_of]
    by_sentence = np.bincount(given.sentence_of, errors, len(layers.sentences)).astype(np.float32)
    of_sentences = by_sentence[:, None] * weights["sentence_score"] * (layers.of_sentences != 0)
    of_spans = errors[:, None] * weights["span_score"] * (layers.of_spans != 0)
    firsts = np.flatnonzero(np.diff(given.sentence_of, prepend=-1))
    joint = np.zeros((len(layers.sentences), of_spans.shape[1]), np.float32)
    joint[given.sentence_of[firsts]] = np.add.reduceat(of_spans, firsts)
    plain = given.sentences.shape[2]
    pooled = of_sentences @ weights["sentences"][plain:].T + joint @ weights["joint"][plain:].T
    held = given.held.reshape(len(worths), -1, given.held.shape[3])
    shares = held.transpose(0, 2, 1) @ pooled.reshape(len(worths), -1, layers.shares.shape[2])
    gates = layers.shares * (shares - (shares * layers.shares).sum(axis=1, keepdims=True))
    return {
        "gates": np.tensordot(given.terms, gates, ((0, 1), (0, 1))),
        "sentences": layers.sentences.T @ of_sentences,
        "joint": layers.sentences.T @ joint,
        "spans": given.spans.T @ of_spans,
        "sentence_score": by_sentence @ layers.of_sentences,
        "span_score": errors @ layers.of_spans,
    }


def _untrained(features: dict[str, list[str]], ways: int, random: np.random.Generator) -> Network:
    """The first pool begins with the message's terms, and the second with those of the exchange before."""
    inputs = len(features["sentences"]) + ways * _POOLS
    shapes = {
        "gates": (len(features["terms"]), _POOLS),
        "sentences": (inputs, _SENTENCE_UNITS),
        "joint": (inputs, _SPAN_UNITS),
        "spans": (len(features["spans"]), _SPAN_UNITS),
        "sentence_score": (_SENTENCE_UNITS,),
        "span_score": (_SPAN_UNITS,),
    }
    weights = {name: random.normal(0, 0.1, shape).astype(np.float32) for name, shape in shapes.items()}
    weights["gates"][features["terms"].index("bias"), :2] = (1, -4)
    weights["gates"][features["terms"].index("before_bias")] = (-4, -1, *[-3] * (_POOLS - 2))
    weights["sentence_score"][0] = weights["span_score"][0] = 1
    weights["sentences"][features["sentences"].index("bias"), 0] = -4
    return Network(features, weights)


def trained(features: dict[str, list[str]], lessons: Sequence[Lesson], seed: int = 0) -> Network:
    random = np.random.default_rng(seed)
    network = _untrained(features, lessons[0].inputs.held.shape[2], random)
    order = random.permutation(len(lessons))
    batches = [_batch([lessons[at] for at in own]) for own in np.array_split(order, len(order) // _BATCH + 1)]
    means, squares = ({name: np.zeros_like(each) for name, each in network.weights.items()} for _ in range(2))
    steps = np.concatenate([random.permutation(len(batches)) for _ in range(_EPOCHS)])
    for step, at in enumerate(steps):
        rate = _RATE * min(step / 20, 1 - step / len(steps))
        for name, slope in gradient(network, batches[at]).items():
            means[name] += 0.1 * (slope - means[name])
            squares[name] += 0.02 * (slope**2 - squares[name])
            decay = _DECAY * network.weights[name] * (_GATE_DECAY if name == "gates" else 1)
            network.weights[name] -= rate * (means[name] / (np.sqrt(squares[name]) + 1e-3) + decay)
    return network
