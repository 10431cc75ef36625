"""Fits the weights with which a sentence is chosen as an answer, on the tuning questions, and writes them.

python -m benchmarks.answers.fit [FOLDER]

It first prints how often the top sentence, as spoken, holds the answer when its work is left out of the fit.
It needs `../shared/data`. FOLDER keeps the added works between runs.
"""

import json
import sys
import tempfile
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.answers.cases import TUNING, Case, by_work, holds, is_shipped, work_of
from sonna.persona.composer.truths import of_candidate
from sonna.runtime.service import Ports
from sonna.search import answers
from sonna.search.cache import index_of
from sonna.search.questions import read_question
from sonna.search.settings import Search
from sonna.search.wordvectors import Floats, Ints
from sonna.works.work import Work

_STEPS = 120
_RATE = 0.25
_PENALTY = 0.5
_TIE = 3.0
"""The penalty on the difference between the two sorts' weights."""
_SORTS = ("prepared", "raw")
_STORIES = ("drag", "ging", "gong", "hash")
"""How the shipped works' names begin. A story is left out in all its versions at once."""
_BANDS = (0, 0.1, 0.25, 0.4, 0.55, 0.7, 1.01)
_EITHER_WAY = (
    *("bias", "asks_", "for_", "whole_", "shown_", "span", "fact", "length", "dialogue", "other_voice"),
    *("off_the_point", "outdone", "missing", "names_missing"),
)
"""The features that may count against a sentence. Any other is a kind of likeness, which can only count for it."""
_LEAST_COVERAGE = 0.05
"""A sentence that has the answer's words and nothing of the question has them by chance."""

Weights = dict[str, dict[str, float]]


class Example(NamedTuple):
    work: Work
    case: Case
    why: bool
    found: list[answers.Candidate]
    right: list[bool]

    @property
    def fold(self) -> int:
        story = Path(self.case["work"]).name[:4]
        return _STORIES.index(story) if story in _STORIES else zlib.crc32(story.encode()) % len(_STORIES)


def examples(ports: Ports) -> Iterator[Example]:
    """Each question is asked as if the one before it had been answered rightly."""
    for name, cases in by_work(*TUNING).items():
        index, context = index_of(work_of(ports, name), Search()), answers.Context()
        for case in cases:
            question = read_question(index, case["text"])
            found, why = answers.candidates(index, question, context), question.wanted == "reason"
            right = [holds(_written(each, why=why), case) and each.bears >= _LEAST_COVERAGE for each in found]
            yield Example(index.work, case, why, found, right)
            said = next((each.sentence for each, is_right in zip(found, right, strict=True) if is_right), None)
            scene = said.scene.id if said and said.scene else None
            context = answers.Context(scene, case["text"], said.text if said else "")


def _written(candidate: answers.Candidate, *, why: bool) -> str:
    sentence = candidate.sentence
    return f"{sentence.subject or ''} {sentence.text} {(why and sentence.fact and sentence.fact.because) or ''}"


def _matrix(rows: Sequence[dict[str, float]], names: Sequence[str]) -> tuple[Ints, Floats]:
    """Which of the names the rows use, and their values."""
    used = set[str]().union(*rows)
    own = {name: at for at, name in enumerate(name for name in names if name in used)}
    values = np.zeros((len(rows), len(own)), np.float32)
    at = np.repeat(np.arange(len(rows)), [len(row) for row in rows])
    values[at, [own[name] for row in rows for name in row]] = [value for row in rows for value in row.values()]
    return np.array([names.index(name) for name in own], np.int64), values


class Batch:
    """Examples as arrays. Where the answer is one of a right sentence's spans, only that span is right."""

    def __init__(self, given: Sequence[Example], names: Sequence[str]) -> None:
        self.sort, self.fold = _SORTS.index(answers.sort_of(given[0].work)), given[0].fold
        found = [each for example in given for each in example.found]
        self._sentences = _matrix([each.features for each in found], names)
        self._spans = _matrix([own for each in found for own in each.spans.values()], names)
        self._sentence_of = np.repeat(np.arange(len(found)), [len(each.spans) for each in found])
        self._example_of = np.repeat(np.arange(len(given)), [len(each.found) for each in given])[self._sentence_of]
        self._silent = np.array([not any(example.right) for example in given])
        right: list[bool] = []
        for example in given:
            for each, is_right in zip(example.found, example.right, strict=True):
                own = [is_right and _is_the_answer(text, example.case) for text in each.spans]
                right += own if any(own) else [is_right] * len(own)
        self._right = np.array(right)

    def gradient(self, weights: Floats) -> Floats:
        """Of the negative log-likelihood. That there is no answer has the odds 1."""
        (columns, sentences), (span_columns, spans) = self._sentences, self._spans
        odds = np.exp((sentences @ weights[columns])[self._sentence_of] + spans @ weights[span_columns], dtype=float)
        total, right = (np.bincount(self._example_of, own, len(self._silent)) for own in (odds, odds * self._right))
        errors = odds * (1 / (1 + total)[self._example_of] - self._right / (right + self._silent)[self._example_of])
        gradient = np.zeros_like(weights)
        gradient[columns] = np.bincount(self._sentence_of, errors).astype(np.float32) @ sentences
        gradient[span_columns] = errors.astype(np.float32) @ spans
        return gradient


def _is_the_answer(span: str, case: Case) -> bool:
    return bool(span) and (holds(span, case) or any(span in answer for answer in case["any"]))


def batches_of(given: Sequence[Example]) -> tuple[list[str], list[Batch]]:
    rows = (row for example in given for each in example.found for row in (each.features, *each.spans.values()))
    names, groups = sorted(set[str]().union(*rows)), dict[tuple[str, int], list[Example]]()
    for example in given:
        groups.setdefault((answers.sort_of(example.work), example.fold), []).append(example)
    return names, [Batch(group, names) for group in groups.values()]


def fitted(names: Sequence[str], batches: Sequence[Batch]) -> Weights:
    """The most likely weights under a Gaussian prior, by Adam."""
    weights, mean, square = np.zeros((3, len(_SORTS), len(names)), np.float32)
    weights[:, names.index("bias")] = -6
    least = np.array([-np.inf if name.startswith(_EITHER_WAY) else 0 for name in names], np.float32)
    free = np.array([name != "bias" for name in names], np.float32)
    for step in range(_STEPS):
        gradient = free * (_PENALTY * weights + _TIE * (weights - weights[::-1]))
        for batch in batches:
            gradient[batch.sort] += batch.gradient(weights[batch.sort])
        mean, square = 0.85 * mean + 0.15 * gradient, 0.9 * square + 0.1 * gradient**2
        weights = np.maximum(weights - _RATE * (1 - step / _STEPS) * mean / (np.sqrt(square) + 1e-6), least)
    return {
        sort: {name: round(float(weight), 2) for name, weight in zip(names, row, strict=True)}
        for sort, row in zip(_SORTS, weights, strict=True)
    }


def spoken(example: Example, weights: Weights) -> tuple[float, str]:
    """The likeliest sentence that can be said, and its chance."""
    for each in answers.ranked(example.found, weights[answers.sort_of(example.work)]):
        if told := of_candidate(example.work, each, why=example.why):
            return each.chance, told.text
    return 0, ""


def report(given: Sequence[Example], by_fold: Sequence[Weights]) -> None:
    told = [(example.case, *spoken(example, by_fold[example.fold])) for example in given]
    for sort, shipped in (("shipped", True), ("added", False)):
        own = [(case, chance, holds(text, case)) for case, chance, text in told if is_shipped(case["work"]) == shipped]
        print(f"{sort}: {sum(right for *_, right in own)} of {sum(bool(case['any']) for case, *_ in own)}")
        for low, high in pairwise(_BANDS):
            band = [(right, not case["any"]) for case, chance, right in own if low <= chance < high]
            right, silent = (sum(each[at] for each in band) for at in (0, 1))
            print(f"  chance from {low}: {right} of {len(band)} right; the work is silent on {silent}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        given = list(examples(Ports.at(Path(sys.argv[1] if sys.argv[1:] else folder))))
    names, batches = batches_of(given)
    report(given, [fitted(names, [each for each in batches if each.fold != fold]) for fold in range(len(_STORIES))])
    answers.WEIGHTS_FILE.write_text(json.dumps(fitted(names, batches), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
