"""A classifier of short messages that learns from a few thousand examples in about a second."""

import io
import json
import random
import unicodedata
from collections.abc import Callable, Iterable, Sequence

import numpy as np

_RATE = 2.0
_ENDING_CHARS = 7


def _features(text: str) -> list[str]:
    """Its runs of one to three letters, and again those near its end, where Japanese shows what a sentence does."""
    marked = f"^{unicodedata.normalize('NFKC', text).strip().lower()}$"
    runs = [(at, marked[at : at + size]) for size in (1, 2, 3) for at in range(len(marked) - size + 1)]
    return sorted({run for _, run in runs} | {f" {run}" for at, run in runs if at >= len(marked) - _ENDING_CHARS})


class Classifier:
    """Multinomial logistic regression, by stochastic gradient descent in a fixed order."""

    def __init__(
        self,
        texts: Sequence[str],
        labels: Sequence[str],
        cues: Callable[[str], Iterable[str]] = lambda _: (),
        vector_of: Callable[[str], np.ndarray] = lambda _: np.zeros(0),
        epochs: int = 8,
    ) -> None:
        """`cues` gives a text's features beyond its letters, and `vector_of` its meaning, for words never seen."""
        self._cues, self._vector_of = cues, vector_of
        self._labels = sorted(set(labels))
        self._numbers: dict[str, int] = {}
        features = map(self._features, texts)
        rows = [np.array([self._numbers.setdefault(each, len(self._numbers)) for each in row]) for row in features]
        order = list(zip(rows, map(vector_of, texts), map(self._labels.index, labels), strict=True))
        self._weights = np.zeros((len(self._numbers), len(self._labels)))
        self._vector_weights = np.zeros((len(order[0][1]), len(self._labels)))
        for epoch in range(epochs):
            random.Random(epoch).shuffle(order)
            for row, vector, label in order:
                errors = self._chances(row, len(row), vector)
                errors[label] -= 1
                self._weights[row] -= _RATE * errors / len(row) ** 0.5
                self._vector_weights -= _RATE * vector[:, None] * errors

    @classmethod
    def load(
        cls, saved: bytes, cues: Callable[[str], Iterable[str]], vector_of: Callable[[str], np.ndarray]
    ) -> "Classifier":
        """From what `dump` gave, with the functions that it was fitted with."""
        self = cls.__new__(cls)
        self._cues, self._vector_of = cues, vector_of
        with np.load(io.BytesIO(saved), allow_pickle=False) as arrays:
            self._labels, features = json.loads(arrays["names"].tobytes())
            self._weights, self._vector_weights = arrays["weights"], arrays["vector_weights"]
        self._numbers = {feature: number for number, feature in enumerate(features)}
        return self

    def dump(self) -> bytes:
        names, saved = json.dumps([self._labels, list(self._numbers)]).encode(), io.BytesIO()
        np.savez(
            saved, names=np.frombuffer(names, np.uint8), weights=self._weights, vector_weights=self._vector_weights
        )
        return saved.getvalue()

    def chances(self, text: str) -> dict[str, float]:
        features = self._features(text)
        row = np.array([self._numbers[feature] for feature in features if feature in self._numbers], np.int64)
        return dict(zip(self._labels, self._chances(row, len(features), self._vector_of(text)).tolist(), strict=True))

    def _features(self, text: str) -> list[str]:
        return [*_features(text), *sorted({f"\n{cue}" for cue in self._cues(text)})]

    def _chances(self, row: np.ndarray, size: int, vector: np.ndarray) -> np.ndarray:
        odds = np.exp(self._weights[row].sum(axis=0) / size**0.5 + vector @ self._vector_weights)
        return np.asarray(odds / odds.sum())
