"""Trains the network with which a sentence is chosen as an answer, and writes it.

python -m benchmarks.answers.fit [FOLDER]

It first prints how well a network does on the tuning cases of the stories that it did not learn from, by the chance
that it gives. It needs `../shared/data`. FOLDER keeps the added works between runs.
"""

import json
import sys
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.answers import examples
from benchmarks.answers.cases import Case, is_shipped, work_of
from benchmarks.answers.training import Lesson, trained
from sonna.runtime.service import Ports
from sonna.search import network
from sonna.search.reranker.pairs import Pair
from sonna.search.suppositions import DENIAL

_STORIES = ("drag", "ging", "gong", "hash")
"""How the shipped works' names begin. A story is left out in all its versions at once."""
_FOLDS = 2
ASKED = ("chat", "background")
"""The origins of the examples that are reported on."""
_WEIGHTS = {"chat": 1.0, "name": 1.0, "stranger": 0.5, "background": 0.7, "excerpt": 0.6, "fact": 0.5, "quiz": 0.3}
_BANDS = (0, 0.1, 0.25, 0.4, 0.55, 0.7, 0.85, 1.01)
_LEAST_STORIES = 8
"""A word gets a weight of its own if it is used in asking about so many stories."""
_OF_A_WORK = (
    examples.from_chats,
    examples.from_names,
    examples.from_strangers,
    examples.from_excerpts,
    examples.from_facts,
)

Names = dict[str, list[str]]


class Packed(NamedTuple):
    """An example as arrays, with the names of their columns. As dictionaries, all would not fit in memory."""

    origin: str
    case: Case
    names: Names
    lesson: Lesson
    spans: list[str]
    pairs: list[Pair]

    @property
    def fold(self) -> int:
        story = examples.story_of(self.case["work"])
        return (_STORIES.index(story) if story in _STORIES else zlib.crc32(story.encode())) % _FOLDS

    def by(self, names: Names) -> Lesson:
        """With these columns."""

        def moved(of: str) -> np.ndarray:
            values, own = getattr(self.lesson.inputs, of), {name: at for at, name in enumerate(self.names[of])}
            padded = np.concatenate([values, np.zeros((*values.shape[:-1], 1), values.dtype)], axis=-1)
            return padded[..., [own.get(name, -1) for name in names[of]]]

        return self.lesson._replace(inputs=self.lesson.inputs._replace(**{of: moved(of) for of in names}))


def _packed(example: examples.Example, *, with_pairs: bool) -> Packed:
    evidence = example.evidence
    columns = {
        "terms": chain(*evidence.terms),
        "sentences": chain(*evidence.sentences),
        "spans": evidence.spans.features,
    }
    names = {of: sorted(set(map(sys.intern, own))) for of, own in columns.items()}
    inputs = network.Network(names, {}).inputs(evidence)
    halves = {of: getattr(inputs, of).astype(np.float16) for of in ("held", "sentences", "spans")}
    lesson = Lesson(inputs._replace(**halves), np.array(example.right_spans(), np.float32), _WEIGHTS[example.origin])
    pairs = example.pairs() if with_pairs and example.origin not in ("excerpt", "name") else []
    return Packed(example.origin, example.case, names, lesson, evidence.spans.texts, pairs)


def examples_of(home: Path, name: str | None, *, with_pairs: bool) -> list[Packed]:
    """Those on one work, or else the quizzes."""
    ports = Ports.at(home)
    given = chain(*(source(ports, name) for source in _OF_A_WORK)) if name else examples.from_quizzes(ports)
    return [_packed(each, with_pairs=with_pairs) for each in given if each.found and each.evidence.terms]


def gathered(home: Path, *, with_pairs: bool = False) -> list[Packed]:
    ports = Ports.at(home)
    works = [name for name in examples.cases_of(ports) if work_of(ports, name)]
    with ProcessPoolExecutor() as pool:
        return list(chain(*pool.map(partial(examples_of, home, with_pairs=with_pairs), [None, *works])))


def features_of(given: Sequence[Packed]) -> Names:
    answered = (each for each in given if each.lesson.right.any())
    uses = {(name, examples.story_of(each.case["work"])) for each in answered for name in each.names["terms"]}
    stories = Counter(name for name, _ in uses)
    return {"terms": sorted(name for name, count in stories.items() if count >= _LEAST_STORIES)} | {
        of: sorted({name for each in given for name in each.names[of]}) for of in ("sentences", "spans")
    }


def report(rated: Sequence[tuple[Packed, np.ndarray]]) -> None:
    """`rated` has the scores of each example's spans. Of a story and its background, the surer one is taken."""
    best: dict[tuple[str, str, str], tuple[float, bool]] = {}
    for example, scores in rated:
        case, lesson, texts = example.case, example.lesson, np.array(example.spans)
        chances = np.exp(scores - np.logaddexp.reduce(scores, initial=0))
        sentences = np.bincount(lesson.inputs.sentence_of, chances)
        found = {}
        if "holds" in case and DENIAL in example.spans:
            confirms = chances[texts == ""].sum()
            found["yes"] = confirms, case["holds"] is True
            found["no"] = chances.sum() - confirms, case["holds"] is False
        if case["any"]:
            found["sentence"] = sentences.max(), lesson.right[lesson.inputs.sentence_of == sentences.argmax()].any()
            spans = {text: chances[texts == text].sum() for text in set(example.spans) - {"", DENIAL}}
            if span := max(spans, key=spans.__getitem__, default=""):
                found["word" if "holds" in case else "span"] = spans[span], lesson.right[texts == span].any()
        for what, outcome in found.items():
            key = what, case["work"], case["text"]
            best[key] = max(best.get(key, outcome), outcome)
    groups = defaultdict[str, list[tuple[float, bool]]](list)
    for (what, work, _), outcome in best.items():
        groups[f"{'shipped' if is_shipped(work) else 'added'}, {what}"].append(outcome)
    for name, own in sorted(groups.items()):
        bands = {low: [right for chance, right in own if low <= chance < high] for low, high in pairwise(_BANDS)}
        by_chance = (f"from {low} {sum(band)}/{len(band)}" for low, band in bands.items())
        print(f"{name}: {sum(right for _, right in own)} of {len(own)};", ", ".join(by_chance))


def write(fitted: network.Network) -> None:
    weights = {name: each.astype(float).round(3).tolist() for name, each in fitted.weights.items()}
    text = json.dumps({"features": fitted.features, "weights": weights}, ensure_ascii=False, separators=(",", ":"))
    network.FILE.write_text(text.replace("],", "],\n") + "\n", encoding="utf-8")


def cross_validated(given: Sequence[Packed]) -> Iterator[tuple[Packed, np.ndarray]]:
    """Each with the scores of a network that did not learn from its story."""
    names = features_of(given)
    for left_out in range(_FOLDS):
        fitted = trained(names, [each.by(names) for each in given if each.fold != left_out])
        yield from ((each, fitted.run(each.by(names).inputs).scores) for each in given if each.fold == left_out)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        given = gathered(Path(sys.argv[1] if sys.argv[1:] else folder))
    report([each for each in cross_validated(given) if each[0].origin in ASKED])
    names = features_of(given)
    write(trained(names, [each.by(names) for each in given]))


if __name__ == "__main__":
    main()
