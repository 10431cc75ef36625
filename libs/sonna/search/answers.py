"""Which sentence of a work answers a message, with which of its words, and how surely.

Each of a few dozen sentences, paired with each of its spans, gets a weighted sum of features. The sums become chances
against one more candidate, that the work does not say. `python -m benchmarks.answers.fit` fits the weights.
"""

import json
import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from sonna.search import cues
from sonna.search.coverage import columns_of
from sonna.search.index import Index
from sonna.search.questions import Context as Context
from sonna.search.questions import Question
from sonna.search.reading import Features, Reader
from sonna.search.sentences import Sentence, Sentences
from sonna.search.spans import spans_of
from sonna.search.words import Word
from sonna.works.work import Work

WEIGHTS_FILE = cues.DATA / "answer-weights.json"
_CANDIDATES = 40

_sentences = WeakKeyDictionary[Index, Sentences]()


@dataclass(frozen=True, slots=True)
class Candidate:
    sentence: Sentence
    features: Features
    matched: tuple[Word, ...]
    """Its words that stand for the message's."""
    spans: dict[str, Features]
    """The features of each stretch that could be the answer. The empty one stands for the sentence as a whole."""
    predicate: Word | None
    """Its word for the message's last verb or adjective."""
    answers: tuple[tuple[str, float], ...] = ()
    """Its spans, each with its share of the chance, the likeliest first."""
    chance: float = 0.0

    @property
    def coverage(self) -> float:
        """The share of the message that it has."""
        return self.features["own"]

    @property
    def bears(self) -> float:
        """The same, with what the sentences around it have, or the questions that it is said to answer."""
        return max(self.features["near"], self.features["asked_any"])


def sentences_of(index: Index) -> Sentences:
    if index not in _sentences:
        _sentences[index] = Sentences(index)
    return _sentences[index]


def sort_of(work: Work) -> str:
    """Each sort of work has weights of its own."""
    return "prepared" if work.prepared_by else "raw"


@cache
def _weights() -> dict[str, Features]:
    fitted: dict[str, Features] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return fitted


def answers(index: Index, question: Question, context: Context) -> list[Candidate]:
    """The likeliest first."""
    return ranked(candidates(index, question, context), _weights()[sort_of(index.work)])


def ranked(found: list[Candidate], weights: Mapping[str, float]) -> list[Candidate]:
    def odds(features: Features) -> float:
        return math.exp(sum(weights.get(name, 0) * value for name, value in features.items()))

    rated = []
    for each in found:
        spans = sorted(((text, odds(own)) for text, own in each.spans.items()), key=lambda span: -span[1])
        whole = sum(own for _, own in spans)
        shares = tuple((text, own / whole) for text, own in spans if text)
        rated.append(replace(each, answers=shares, chance=odds(each.features) * whole))
    total = 1 + sum(each.chance for each in rated)
    return sorted((replace(each, chance=each.chance / total) for each in rated), key=lambda each: -each.chance)


def candidates(index: Index, question: Question, context: Context) -> list[Candidate]:
    table = sentences_of(index)
    reader = Reader(table, question, context)
    columns = columns_of(table, question, context)
    rough = 2 * columns["covered"] + 1.5 * columns["near"] + columns["wide"] + columns["passage"] + columns["before"]
    rough += 0.5 * (columns["near_scene"] + columns["position"]) + 2 * columns["asked_near"]
    rough = (rough + 2 * columns["episode"]) * table.tells
    best = [int(at) for at in np.argsort(-rough, kind="stable")[:_CANDIDATES] if rough[at] > 0]
    odds = np.exp(2 * rough[best])
    shares = odds / odds.sum()
    # 最初に食べたもの is in the first of the sentences about eating, wherever that is in the story.
    times = table.time_of[best] * question.order
    outdone = (times[None, :] > times[:, None]) @ shares + np.isnan(times) * 0.5
    rows = np.array([column[best] for column in columns.values()]).T.tolist()
    found = []
    for at, row, lost in zip(best, rows, outdone.tolist(), strict=True):
        reading = reader.read(at)
        spans, gives = spans_of(reader, reading)
        features = reader.features(reading, dict(zip(columns, row, strict=True)), gives=gives)
        features |= {"outdone": lost * abs(question.order), "spans": math.log(len(spans))}
        found.append(Candidate(table.all[at], features, reading.matched, spans, reading.predicate))
    _add_votes(table, found, shares.tolist())
    return found


def _add_votes(table: Sentences, found: list[Candidate], shares: list[float]) -> None:
    """An answer is likelier where several good sentences give it, and where the rest of the work seldom does."""
    votes = defaultdict[str, float](float)
    for each, share in zip(found, shares, strict=True):
        for text in each.spans:
            votes[text] += share
    for each, share in zip(found, shares, strict=True):
        for text in filter(None, each.spans):
            each.spans[text]["span_votes"] = math.sqrt(max(votes[text] - share, 0)) * table.rarity(text) * 2
