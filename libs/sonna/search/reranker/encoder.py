"""The cross-encoder's forward pass, with the adapter merged into its weights.

NumPy runs it, since PyTorch would add gigabytes to every installation. The pairs' tokens lie end to end, unpadded.
"""

import threading
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
from safetensors import safe_open
from safetensors.numpy import load_file

from sonna.search.cues import DATA
from sonna.search.reranker.files import WEIGHTS, folder
from sonna.search.reranker.pairs import Head, Pair, Segment
from sonna.search.wordvectors import Floats

ADAPTER = DATA / "reranker.safetensors"
LAYERS, FIRST_ADAPTED, HEADS = 12, 3, 12
FIRST_POSITION, EPSILON = 2, 1e-5
PROJECTIONS = {
    "attend": ("attention.self.query", "attention.self.key", "attention.self.value"),
    "merge": ("attention.output.dense",),
    "expand": ("intermediate.dense",),
    "reduce": ("output.dense",),
}
"""Each of a layer's matrices, and the published ones that it stacks."""
_WORDS = "roberta.embeddings.word_embeddings.weight"
_lock = threading.Lock()


class Published:
    """The weights as they are published. Four fifths of the file is the words' table, which is read a row at a time."""

    def __init__(self) -> None:
        with safe_open(folder() / WEIGHTS, "np") as file:
            self.weights: dict[str, Floats] = {
                name.removeprefix("roberta.").removeprefix("encoder.layer."): file.get_tensor(name)
                for name in set(file.keys()) - {_WORDS}
            }
        for layer in range(LAYERS):
            for name, parts in PROJECTIONS.items():
                for of in ("weight", "bias"):
                    stacked = [self.weights.pop(f"{layer}.{part}.{of}") for part in parts]
                    self.weights[f"{name}{layer}.{of}"] = np.concatenate(stacked)

    def embedded(self, pairs: Sequence[Pair]) -> Floats:
        tokens, uses = np.unique([token for pair in pairs for token in pair.tokens], return_inverse=True)
        with safe_open(folder() / WEIGHTS, "np") as file:
            table = file.get_slice(_WORDS)
            words = np.concatenate([table[token : token + 1] for token in tokens.tolist()])[uses]
        positions = np.concatenate([np.arange(len(pair.tokens)) for pair in pairs]) + FIRST_POSITION
        words += self.weights["embeddings.position_embeddings.weight"][positions]
        return self.normalised(words + self.weights["embeddings.token_type_embeddings.weight"], "embeddings")

    def normalised(self, states: Floats, name: str) -> Floats:
        """In place."""
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.square(states).mean(axis=1, keepdims=True) + EPSILON)
        states *= self.weights[f"{name}.LayerNorm.weight"]
        states += self.weights[f"{name}.LayerNorm.bias"]
        return states


class Encoder(Published):
    def __init__(self, adapter: Mapping[str, Floats]) -> None:
        super().__init__()
        self.weights |= (own := {name: values.astype(np.float32) for name, values in adapter.items()})
        for name in (f"{name}{layer}" for layer in range(FIRST_ADAPTED, LAYERS) for name in PROJECTIONS):
            self.weights[f"{name}.weight"] += own[f"up.{name}"] @ own[f"down.{name}"]

    def scores(self, pairs: Sequence[Pair]) -> Floats:
        """One for each span of each pair."""
        ends = np.cumsum([len(pair.tokens) for pair in pairs])[:-1]
        states = self.embedded(pairs)
        for layer in range(LAYERS):
            if layer == FIRST_ADAPTED:
                states += self.weights["segments"][[segment for pair in pairs for segment in pair.segments]]
            attended = np.concatenate(list(map(_attention, np.split(self._linear(states, f"attend{layer}"), ends))))
            states = self.normalised(states + self._linear(attended, f"merge{layer}"), f"{layer}.attention.output")
            expanded = _gelu(self._linear(states, f"expand{layer}"))
            states = self.normalised(states + self._linear(expanded, f"reduce{layer}"), f"{layer}.output")
        return np.concatenate(list(map(self._of_spans, pairs, np.split(states, ends))))

    def _of_spans(self, pair: Pair, states: Floats) -> Floats:
        relevance = self._linear(np.tanh(self._linear(states[0], "classifier.dense")), "classifier.out_proj")
        sentence = states[np.isin(pair.segments, (Segment.SENTENCE, Segment.MATCH))].mean(axis=0)
        whole, edges = self._linear(np.concatenate([states[0], sentence]), "whole"), self._linear(states, "edges")
        first, last, head = np.array(pair.spans).T
        own = np.where(head == Head.TOKENS, edges[first, 0] + edges[last, 1], whole[head])
        return np.asarray(own + whole[-1] + self.weights["relevance"] * relevance, np.float32)

    def _linear(self, states: Floats, name: str) -> Floats:
        result = states @ self.weights[f"{name}.weight"].T
        result += self.weights[f"{name}.bias"]
        return result


def _attention(projected: Floats) -> Floats:
    queries, keys, values = projected.reshape(len(projected), 3, HEADS, -1).transpose(1, 2, 0, 3)
    odds = queries * queries.shape[2] ** -0.5 @ keys.transpose(0, 2, 1)
    odds -= odds.max(axis=2, keepdims=True)
    np.exp(odds, out=odds)
    attended = odds @ values / odds.sum(axis=2, keepdims=True)
    return np.asarray(attended.transpose(1, 0, 2).reshape(len(projected), -1))


def _gelu(units: Floats) -> Floats:
    """By its usual approximation, since NumPy has no error function."""
    gate = np.square(units)
    gate *= 0.0356774
    gate += 0.7978846
    gate *= units
    np.tanh(gate, out=gate)
    gate += 1
    gate *= units
    gate *= 0.5
    return gate


@cache
def _load() -> Encoder:
    return Encoder(load_file(ADAPTER))


def encoder() -> Encoder:
    with _lock:
        return _load()
