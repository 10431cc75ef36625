"""A classifier of short messages that learns from a few thousand examples in under a second."""

import random
import unicodedata
from collections.abc import Sequence

import numpy as np

_EPOCHS = 8
_RATE = 2.0
_ENDING_CHARS = 7


def _features(text: str) -> list[str]:
    """Its runs of one to three letters, and again those near its end, where Japanese shows what a sentence does."""
    marked = f"^{unicodedata.normalize('NFKC', text).strip().lower()}$"
    runs = [(at, marked[at : at + size]) for size in (1, 2, 3) for at in range(len(marked) - size + 1)]
    return sorted({run for _, run in runs} | {f" {run}" for at, run in runs if at >= len(marked) - _ENDING_CHARS})


class Classifier:
    """Multinomial logistic regression, by stochastic gradient descent in a fixed order."""

    def __init__(self, texts: Sequence[str], labels: Sequence[str]) -> None:
        self._labels = sorted(set(labels))
        self._numbers: dict[str, int] = {}
        rows = [np.array([self._numbers.setdefault(f, len(self._numbers)) for f in _features(text)]) for text in texts]
        self._weights = np.zeros((len(self._numbers), len(self._labels)))
        order = list(zip(rows, map(self._labels.index, labels), strict=True))
        for epoch in range(_EPOCHS):
            random.Random(epoch).shuffle(order)
            for row, label in order:
                errors = self._chances(row, len(row))
                errors[label] -= 1
                self._weights[row] -= _RATE * errors / len(row) ** 0.5

    def chances(self, text: str) -> dict[str, float]:
        features = _features(text)
        row = np.array([self._numbers[feature] for feature in features if feature in self._numbers], np.int64)
        return dict(zip(self._labels, self._chances(row, len(features)).tolist(), strict=True))

    def _chances(self, row: np.ndarray, size: int) -> np.ndarray:
        odds = np.exp(self._weights[row].sum(axis=0) / size**0.5)
        return np.asarray(odds / odds.sum())
