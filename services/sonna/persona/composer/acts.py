"""What a message does, and what its writer feels, learnt from the model-labelled messages in `data/acts.txt`."""

import random
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, cast

import numpy as np

from sonna.japanese.morphemes import morphemes
from sonna.search.cues import fold
from sonna.search.wordvectors import Floats, Ints, unit, word_vectors

Act = Literal[
    "hello",
    "finished",
    "bye",
    "thanks",
    "remark",
    "question",
    "confirm",
    "ponder",
    "opinion",
    "fav_person",
    "fav_scene",
    "why_like",
    "doubt",
    "correct",
    "more",
    "next",
    "where",
    "repeat",
    "assent",
    "life",
    "relate",
    "other",
]
Feeling = Literal["fond", "moved", "sad", "funny", "critical", "scared", "surprised", "none"]

NAME, TITLE = "@", "#"
"""Stand for the work's names and its title, so that what is learnt holds for any work."""
_EPOCHS = 4
_RATE = 4.0
_ENDING_CHARS = 7
_VECTOR_WEIGHT = 0.5


class Example(NamedTuple):
    act: str
    feeling: str
    text: str


@lru_cache(maxsize=256)
def _features(text: str) -> tuple[list[str], Floats]:
    """Its runs of one to three letters, again those near its end, and its words; and the mean of their vectors."""
    marked, words = f"^{fold(text).lower()}$", morphemes(fold(text))
    runs = [(at, marked[at : at + size]) for size in (1, 2, 3) for at in range(len(marked) - size + 1)]
    endings = {f" {run}" for at, run in runs if at >= len(marked) - _ENDING_CHARS}
    content = [word.normal for word in words if word.pos[0] in ("名詞", "動詞", "形容詞", "形状詞")]
    vector = unit(word_vectors().of(content).sum(axis=0))
    return sorted({run for _, run in runs} | endings | {f"={word.normal}" for word in words}), _VECTOR_WEIGHT * vector


class Classifier:
    """A multinomial logistic regression for each kind of label, by stochastic gradient descent in a fixed order."""

    def __init__(self, texts: Sequence[str], *kinds: Sequence[str]) -> None:
        self._labels = [(kind, label) for kind, labels in enumerate(kinds) for label in sorted(set(labels))]
        self._same_kind = np.equal.outer(*[[kind for kind, _ in self._labels]] * 2).astype(np.float32)
        self._numbers: dict[str, int] = {}
        rows = []
        for text, *labels in zip(texts, *kinds, strict=True):
            features, vector = _features(text)
            numbers = np.array([self._numbers.setdefault(feature, len(self._numbers)) for feature in features])
            rows.append((numbers, vector, [self._labels.index(label) for label in enumerate(labels)]))
        self._weights = np.zeros((len(self._numbers), len(self._labels)), np.float32)
        self._vector_weights = np.zeros((len(rows[0][1]), len(self._labels)), np.float32)
        for epoch in range(_EPOCHS):
            random.Random(epoch).shuffle(rows)
            for numbers, vector, right in rows:
                errors = self._chances(numbers, len(numbers), vector)
                errors[right] -= 1
                errors *= _RATE / (1 + epoch)
                self._weights[numbers] -= errors / len(numbers) ** 0.5
                self._vector_weights -= vector[:, None] * errors

    def chances(self, text: str, kind: int) -> dict[str, float]:
        features, vector = _features(text)
        numbers = np.array([self._numbers[feature] for feature in features if feature in self._numbers], np.int64)
        chances = zip(self._labels, self._chances(numbers, len(features), vector).tolist(), strict=True)
        return {label: chance for (its_kind, label), chance in chances if its_kind == kind}

    def _chances(self, numbers: Ints, size: int, vector: Floats) -> Floats:
        odds = np.exp(self._weights[numbers].sum(axis=0) / size**0.5 + vector @ self._vector_weights)
        return np.asarray(odds / (odds @ self._same_kind), np.float32)


def examples() -> list[Example]:
    lines = (Path(__file__).parent / "data" / "acts.txt").read_text(encoding="utf-8").splitlines()
    return [Example(*line.split(" ", 2)) for line in lines if not line.startswith("#")]


@cache
def classifier() -> Classifier:
    acts, feelings, texts = zip(*examples(), strict=True)
    return Classifier(texts, acts, feelings)


def act_of(text: str, unlikely: Sequence[Act] = ()) -> Act:
    """`unlikely` is what the situation speaks against."""
    chances = classifier().chances(text, 0)
    return cast(Act, max(chances, key=lambda act: chances[act] * (0.05 if act in unlikely else 1)))


def feeling_of(text: str) -> Feeling:
    """None unless one is likelier than all others together, since a wrong one is worse than none."""
    chances = classifier().chances(text, 1)
    return cast(Feeling, next((feeling for feeling, chance in chances.items() if chance > 0.5), "none"))
