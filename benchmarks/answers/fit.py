"""Fits the weights with which a sentence is chosen as an answer, on the tuning questions, and writes them.

python -m benchmarks.answers.fit [FOLDER]

It needs `../shared/data`. FOLDER keeps the added works between runs.
"""

import json
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.answers.cases import TUNING, by_work, holds, work_of
from sonna.persona.composer.truths import of_candidate
from sonna.runtime.service import Ports
from sonna.search import answers
from sonna.search.questions import read_question
from sonna.search.settings import Search
from sonna.search.shelf import index_of
from sonna.search.wordvectors import Floats

_STEPS = 500
_RATE = 0.1
_PENALTY = 0.3
_EITHER_WAY = (
    "bias",
    "asks_",
    "missing",
    "length",
    "dialogue",
    "outside_story",
    "said_before",
    "is_asking",
    "off_the_point",
    "wrong_kind",
    "prepared_work",
)
"""The features that may count against a sentence. Any other is a kind of likeness, which can only count for it."""
_LEAST_COVERAGE = 0.05
"""A sentence that has the answer's words and nothing of the question has them by chance."""


class Example(NamedTuple):
    work: str
    text: str
    found: list[answers.Candidate]
    right: list[bool]


def examples(ports: Ports) -> Iterator[Example]:
    for name, cases in by_work(*TUNING).items():
        index, context = index_of(work_of(ports, name), Search()), answers.Context()
        for case in cases:
            question = read_question(index, case["text"])
            found = answers.candidates(index, question, context)
            right = []
            for each in found:
                told = of_candidate(index.work, each, why=question.wanted == "reason")
                right.append(told is not None and holds(told.text, case) and each.bears >= _LEAST_COVERAGE)
            yield Example(name, case["text"], found, right)
            said = next((each.sentence for each, is_right in zip(found, right, strict=True) if is_right), None)
            scene = said.scene.id if said and said.scene else None
            context = answers.Context(scene, case["text"], said.text if said else "")


def fitted(given: Sequence[Example]) -> dict[str, float]:
    """The most likely weights under a Gaussian prior, by Adam. The last candidate of each is that there is none."""
    names = sorted({name for example in given for each in example.found for name in each.features})
    size = 1 + max(len(example.found) for example in given)
    features = np.zeros((len(given), size, len(names)), np.float32)
    present, right = np.zeros((2, len(given), size), np.float32)
    for row, example in enumerate(given):
        for at, each in enumerate(example.found):
            features[row, at] = [each.features.get(name, 0) for name in names]
        present[row, : len(example.found)] = present[row, -1] = 1
        right[row, : len(example.found)], right[row, -1] = example.right, not any(example.right)
    weights, mean, square = np.zeros((3, len(names)), np.float32)
    least = np.array([-np.inf if name.startswith(_EITHER_WAY) else 0 for name in names], np.float32)
    penalties = _PENALTY * np.array([name != "bias" for name in names], np.float32)
    for step in range(_STEPS):
        odds = np.exp(features @ weights) * present
        gradient = np.einsum("ij,ijk->k", _shares(odds) - _shares(odds * right), features) + penalties * weights
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        weights = np.maximum(weights - _RATE * (1 - step / _STEPS) * mean / (np.sqrt(square) + 1e-6), least)
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def _shares(odds: Floats) -> Floats:
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        weights = fitted(list(examples(Ports.at(Path(sys.argv[1] if sys.argv[1:] else folder)))))
    answers.WEIGHTS_FILE.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
