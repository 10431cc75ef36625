"""The cross-encoder's forward pass. The pairs' tokens lie end to end, unpadded.

NumPy runs it, since PyTorch would add gigabytes to every installation. Each published weight is read from its file when
it is needed, so that no process keeps a copy.
"""

import re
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


class Published:
    def __init__(self) -> None:
        self._file = safe_open(folder() / WEIGHTS, "np")

    def weight(self, name: str) -> Floats:
        """By a short name: `attend3.bias`, `3.output.LayerNorm.bias` or `classifier.dense.bias`."""
        if stacked := re.fullmatch(r"([a-z]+)(\d+)\.(\w+)", name):
            return np.concatenate(
                [self.weight(f"{stacked[2]}.{part}.{stacked[3]}") for part in PROJECTIONS[stacked[1]]]
            )
        prefix = "roberta.encoder.layer." if name[0].isdigit() else "" if name.startswith("classifier") else "roberta."
        return np.asarray(self._file.get_tensor(prefix + name))

    def embedded(self, pairs: Sequence[Pair]) -> Floats:
        """The words' table is four fifths of the file, and only its rows are read."""
        tokens, uses = np.unique([token for pair in pairs for token in pair.tokens], return_inverse=True)
        table = self._file.get_slice("roberta.embeddings.word_embeddings.weight")
        words = np.concatenate([table[token : token + 1] for token in tokens.tolist()])[uses]
        positions = np.concatenate([np.arange(len(pair.tokens)) for pair in pairs]) + FIRST_POSITION
        words += self.weight("embeddings.position_embeddings.weight")[positions]
        return self.normalised(words + self.weight("embeddings.token_type_embeddings.weight"), "embeddings")

    def normalised(self, states: Floats, name: str) -> Floats:
        """In place."""
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.square(states).mean(axis=1, keepdims=True) + EPSILON)
        states *= self.weight(f"{name}.LayerNorm.weight")
        states += self.weight(f"{name}.LayerNorm.bias")
        return states


class Encoder(Published):
    def __init__(self, adapter: Mapping[str, Floats]) -> None:
        super().__init__()
        self._adapter = adapter

    def weight(self, name: str) -> Floats:
        own, matrix = self._adapter, name.removesuffix(".weight")
        if name in own:
            return own[name].astype(np.float32)
        weight = super().weight(name)
        if f"up.{matrix}" in own:
            weight += self.weight(f"up.{matrix}") @ self.weight(f"down.{matrix}")
        return weight

    def scores(self, pairs: Sequence[Pair]) -> Floats:
        """One for each span of each pair."""
        ends = np.cumsum([len(pair.tokens) for pair in pairs])[:-1]
        states = self.embedded(pairs)
        for layer in range(LAYERS):
            if layer == FIRST_ADAPTED:
                states += self.weight("segments")[[segment for pair in pairs for segment in pair.segments]]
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
        return np.asarray(own + whole[-1] + self.weight("relevance") * relevance, np.float32)

    def _linear(self, states: Floats, name: str) -> Floats:
        result = states @ self.weight(f"{name}.weight").T
        result += self.weight(f"{name}.bias")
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
def shipped_adapter() -> dict[str, Floats]:
    return dict(load_file(ADAPTER))
