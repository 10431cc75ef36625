"""The reranker's adapter in PyTorch: low-rank changes to the upper layers, and the heads that score spans.

It is trained beside the network's scores, so that it learns what those lack. `Encoder` repeats its forward pass.
"""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from sonna.search.reranker.encoder import EPSILON, FIRST_ADAPTED, HEADS, LAYERS, PROJECTIONS, Published
from sonna.search.reranker.pairs import Head, Pair, Segment
from sonna.search.wordvectors import Floats

_RANK = 16
_BATCH, _AT_ONCE = 8, 4
_RATE, _WARM_UP_STEPS, _DECAY, _MOST_GRADIENT = 1e-3, 25, 0.01, 2.0
_ALONE = 0.3
"""The weight of the loss that it has without the network's scores."""


class Lesson(NamedTuple):
    pairs: list[Pair]
    scores: Floats
    """The network's, for each span of the pairs."""
    right: Floats


class Adapter(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self._published = Published()
        self._weight = cache(lambda name: torch.from_numpy(self._published.weight(name)))
        self._half = cache(lambda name: self._weight(name).bfloat16())
        self.down, self.up = nn.ParameterDict(), nn.ParameterDict()
        for name in (f"{name}{layer}" for layer in range(FIRST_ADAPTED, LAYERS) for name in PROJECTIONS):
            outputs, inputs = self._weight(f"{name}.weight").shape
            self.down[name], self.up[name] = torch.randn(_RANK, inputs) * 0.6 / inputs**0.5, torch.zeros(outputs, _RANK)
        width = len(self._weight("classifier.dense.bias"))
        self.segments = nn.Parameter(torch.zeros(len(Segment), width))
        self.edges, self.whole = nn.Linear(width, 2), nn.Linear(2 * width, len(Head))
        for head in (self.edges, self.whole):
            head.weight.data *= 0.1
        self.relevance, self.trust = nn.Parameter(torch.tensor(0.25)), nn.Parameter(torch.tensor(0.7))

    def forward(self, pairs: Sequence[Pair]) -> Tensor:
        lengths = [len(pair.tokens) for pair in pairs]
        segments = torch.tensor([segment for pair in pairs for segment in pair.segments])
        states = torch.from_numpy(self._published.embedded(pairs))
        for layer in range(LAYERS):
            if layer == FIRST_ADAPTED:
                states = states + self.segments[segments]
            attended = torch.cat(list(map(_attention, self._linear(states, f"attend{layer}").float().split(lengths))))
            states = self._normalised(states + self._linear(attended, f"merge{layer}"), f"{layer}.attention.output")
            expanded = functional.gelu(self._linear(states, f"expand{layer}"))
            states = self._normalised(states + self._linear(expanded, f"reduce{layer}"), f"{layer}.output")
        starts = torch.tensor([0, *accumulate(lengths[:-1])])
        relevance = self._linear(self._linear(states[starts], "classifier.dense").tanh(), "classifier.out_proj")
        within = ((segments == Segment.SENTENCE) | (segments == Segment.MATCH)).split(lengths)
        sentences = [own[kept].mean(0) for own, kept in zip(states.split(lengths), within, strict=True)]
        whole, edges = self.whole(torch.cat([states[starts], torch.stack(sentences)], 1)), self.edges(states)
        of, first, last, head = torch.tensor([(at, *span) for at, pair in enumerate(pairs) for span in pair.spans]).T
        own = torch.where(
            head == Head.TOKENS, edges[starts[of] + first, 0] + edges[starts[of] + last, 1], whole[of, head]
        )
        return own + (whole[:, -1] + self.relevance * relevance[:, 0].float())[of]

    def _linear(self, states: Tensor, name: str) -> Tensor:
        states = states.bfloat16()
        result = functional.linear(states, self._half(f"{name}.weight"), self._half(f"{name}.bias"))
        if name not in self.down:
            return result
        return torch.addmm(result, states @ self.down[name].bfloat16().T, self.up[name].bfloat16().T)

    def _normalised(self, states: Tensor, name: str) -> Tensor:
        weight, bias = (self._weight(f"{name}.LayerNorm.{of}") for of in ("weight", "bias"))
        return functional.layer_norm(states, weight.shape, weight, bias, EPSILON)

    def stored(self) -> dict[str, np.ndarray]:
        return {name: each.numpy().astype(np.float16) for name, each in self.state_dict().items() if name != "trust"}


def _attention(projected: Tensor) -> Tensor:
    by_head = projected.view(1, len(projected), 3, HEADS, -1).permute(2, 0, 3, 1, 4)
    return functional.scaled_dot_product_attention(*by_head)[0].transpose(0, 1).reshape(len(projected), -1)


def loss_of(scores: Tensor, right: Tensor) -> Tensor:
    """The negative log-likelihood of any right span, or with none, of the work's being silent."""
    return functional.pad(scores, (0, 1)).logsumexp(0) - (scores[right].logsumexp(0) if right.any() else 0)


def teach(adapter: Adapter, lessons: Sequence[Lesson]) -> None:
    """On one thread. Several processes that share the adapter's memory get more done than several threads do."""
    torch.set_num_threads(1)
    optimiser = torch.optim.AdamW(adapter.parameters(), _RATE, (0.9, 0.98), weight_decay=_DECAY)
    steps = len(lessons) // _BATCH
    rates = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda at: min((at + 1) / _WARM_UP_STEPS, 1.02 - at / steps))
    for start in range(0, steps * _BATCH, _AT_ONCE):
        own = lessons[start : start + _AT_ONCE]
        readings = adapter([pair for each in own for pair in each.pairs]).split([len(each.scores) for each in own])
        loss = torch.zeros(())
        for lesson, reading in zip(own, readings, strict=True):
            right, scores = torch.from_numpy(lesson.right > 0), torch.from_numpy(lesson.scores)
            loss = loss + loss_of(adapter.trust * scores + reading, right) + _ALONE * loss_of(reading, right)
        (loss / _BATCH).backward()
        if (start + _AT_ONCE) % _BATCH == 0:
            nn.utils.clip_grad_norm_(adapter.parameters(), _MOST_GRADIENT)
            optimiser.step()
            rates.step()
            optimiser.zero_grad()
