"""A classifier of short messages: multinomial logistic regression on their letters, their cues and their meaning."""

import random
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np

_EPOCHS = 6
_ENDING_CHARS = 7
_STEP = 0.08
"""Weights are kept as whole multiples of this, in one byte each."""
_NEGLIGIBLE = 0.005
"""A label whose chance is this near to right learns nothing from an example, which keeps a fit of many labels quick."""


@dataclass(frozen=True, slots=True)
class Features:
    cues: Callable[[str], Iterable[str]] = lambda _: ()
    """A text's features beyond its letters."""
    vector_of: Callable[[str], np.ndarray] = lambda _: np.zeros(0)
    """Its meaning, for words that were never seen."""

    def of(self, text: str) -> list[str]:
        """Its runs of one to three letters, again those near its end, where Japanese shows its point, and its cues."""
        marked = f"^{unicodedata.normalize('NFKC', text).strip().lower()}$"
        runs = [(at, marked[at : at + size]) for size in (1, 2, 3) for at in range(len(marked) - size + 1)]
        endings = {f" {run}" for at, run in runs if at >= len(marked) - _ENDING_CHARS}
        return sorted({run for _, run in runs} | endings | {f"\t{cue}" for cue in self.cues(text)})


class Classifier:
    def __init__(self, path: Path, features: Features) -> None:
        """`path` is what `fit` wrote, with the same features."""
        self._features = features
        with np.load(path, allow_pickle=False) as saved:
            self.labels: list[str] = saved["labels"].tolist()
            self._numbers = {name: at for at, name in enumerate(saved["names"].tobytes().decode().split("\n"))}
            self._vector_weights, self._rarity = saved["vector"].astype(np.float32), saved["rarity"]
            self._starts = np.cumsum([0, *saved["counts"].tolist()])
            self._columns, self._weights = saved["columns"], saved["weights"]

    def chances(self, text: str) -> dict[str, float]:
        row, values = _row(self._features.of(text), self._numbers, self._rarity)
        counts = self._starts[row + 1] - self._starts[row]
        cells = np.arange(counts.sum()) + np.repeat(self._starts[row] - counts.cumsum() + counts, counts)
        terms = _STEP * np.repeat(values, counts) * self._weights[cells]
        sums = np.bincount(self._columns[cells], terms, len(self.labels))
        sums = sums + self._features.vector_of(text) @ self._vector_weights
        return dict(zip(self.labels, _softmax(sums).tolist(), strict=True))


def fit(
    path: Path,
    examples: Sequence[tuple[str, str]],
    features: Features,
    least: float = 0.0,
    rarest: int = 2,
    rate: float = 3.0,
) -> None:
    """By stochastic gradient descent in a fixed order. An example is a text of one line, and its label.

    Weights smaller than `least` are left out, and so are features that fewer examples have than `rarest`. A text
    that comes with several labels needs a lower `rate`.
    """
    labels, own = sorted({label for _, label in examples}), [features.of(text) for text, _ in examples]
    counts = {name: count for name, count in Counter(chain.from_iterable(own)).items() if count >= rarest}
    numbers = {name: at for at, name in enumerate(counts)}
    rarity = (1 + np.log(len(examples) / np.array(list(counts.values())))).astype(np.float16)
    order = [
        (*_row(names, numbers, rarity), features.vector_of(text), labels.index(label))
        for names, (text, label) in zip(own, examples, strict=True)
    ]
    weights, vector_weights = (np.zeros((size, len(labels)), np.float32) for size in (len(numbers), len(order[0][2])))
    for epoch in range(_EPOCHS):
        random.Random(epoch).shuffle(order)
        for row, values, vector, label in order:
            errors = _softmax(values @ weights[row] + vector @ vector_weights)
            errors[label] -= 1
            wrong = np.flatnonzero(np.abs(errors) > _NEGLIGIBLE)
            steps = errors[wrong] * rate * (1 - epoch / _EPOCHS)
            weights[np.ix_(row, wrong)] -= values[:, None] * steps
            vector_weights[:, wrong] -= vector[:, None] * steps
    kept = np.nonzero(np.abs(weights) > max(least, _STEP / 2))
    np.savez_compressed(
        path,
        labels=labels,
        names=np.frombuffer("\n".join(numbers).encode(), np.uint8),
        counts=np.bincount(kept[0], minlength=len(numbers)).astype(np.uint16),
        columns=kept[1].astype(np.uint16),
        weights=np.round(weights[kept] / _STEP).clip(-127, 127).astype(np.int8),
        vector=vector_weights.astype(np.float16),
        rarity=rarity,
    )


def _row(names: list[str], numbers: dict[str, int], rarity: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The numbers of the features that are known, and their rarities at length 1."""
    row = np.array([numbers[name] for name in names if name in numbers], np.int64)
    values = rarity[row].astype(np.float32)
    return row, values / max(float(np.linalg.norm(values)), 1.0)


def _softmax(sums: np.ndarray) -> np.ndarray:
    odds = np.exp(sums - sums.max())
    return np.asarray(odds / odds.sum())
