"""Which sentence of a work answers a message, with which of its words, and how surely.

Two dozen sentences are found by their words. Each, paired with each of its spans, is scored by the network, and the
scores become chances against one more candidate, that the work does not say.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from sonna.search.coverage import Coverage
from sonna.search.index import Index
from sonna.search.network import NOTHING, Evidence, Features, Spans, fitted
from sonna.search.questions import Context as Context
from sonna.search.questions import Question
from sonna.search.reading import Reader
from sonna.search.reranker.pairs import Pair, Pairs
from sonna.search.reranker.rescoring import chances_of, rescored, rows_of, worth_reading
from sonna.search.sentences import Sentence, Sentences
from sonna.search.spans import spans_of
from sonna.search.suppositions import DENIAL, Supposition
from sonna.search.words import Word
from sonna.search.wordvectors import Floats

CANDIDATES = 24
_ROUGH = {
    **{"covered": 2, "near": 1.5, "wide": 1, "passage": 1, "asked_near": 2, "episode": 2, "position": 0.5},
    **{"before": 0.5, "before_name": 0.4, "near_scene": 0.3, "near_the_told": 1, "goes_on": 0.5},
    **{"debut": 0.3, "same_scene": 0.3, "on_the_pointed": 0.4},
}
"""The weights by which the candidates are picked."""
_OF_THE_BEST_SPAN = ("shown", "entity", "typical", "class_listed", "governed_in_case", "rivalry")
_LEAST_MATTER, _NEARLY_ALL = 0.15, 0.75
_RELATIVE = ("covered", "near", "matter", "asked_near")


@dataclass(frozen=True, slots=True)
class Candidate:
    sentence: Sentence
    at: int
    """Its number among the work's sentences."""
    features: Features
    matched: tuple[Word, ...]
    """Its words that stand for the message's."""
    predicate: Word | None
    """Its word for the message's last verb or adjective."""
    answers: tuple[tuple[str, float], ...] = ()
    """Its spans, each with its share of the chance, the likeliest first."""
    chance: float = 0.0
    """That it holds the answer. Several sentences that give the same answer may each have a high one."""
    confirms: float = 0.0
    refutes: float = 0.0
    """The chances that it is the sentence which bears out a supposition, or shows it wrong. They add up over all."""
    instead: Mapping[str, str] = field(default_factory=dict)
    """For each of its spans, the viewer's words in whose place it would stand."""

    @property
    def coverage(self) -> float:
        """The share of the message that it has."""
        return self.features["own"]

    @property
    def on_topic(self) -> float:
        """The share that it has of what the message says beyond its names: 1 if that is nothing."""
        return self.features["matter_covered"]

    @property
    def is_beside_the_point(self) -> bool:
        """Next to nothing of what was asked is near it, or it is about someone else than was named."""
        has = self.features
        of_another = self.sentence.subject is not None and has["has_names"] > 0 and has["names"] < _LEAST_MATTER
        return has["matter_near"] < _LEAST_MATTER or of_another

    @property
    def says_the_opposite(self) -> bool:
        """It has nearly all of a supposition, with the very verb, and one of the two denies that."""
        has = self.features
        return has.get("same_polarity", 0) < 0 < has["very_predicate"] and self.coverage >= _NEARLY_ALL

    @property
    def bears(self) -> float:
        """The same, with what the sentences around it have, or the questions that it is said to answer."""
        return max(self.features["near"], self.features["asked_any"])


def sentences_of(index: Index) -> Sentences:
    return index.derived(Sentences)


def answers(index: Index, question: Question, context: Context, *, rerank_below: float = 0) -> list[Candidate]:
    """The likeliest first. The reranker reads them unless the network gives one a chance of `rerank_below`."""
    found, evidence = candidates(index, question, context)
    if not found:
        return []
    spans, scores = evidence.spans, fitted().run(fitted().inputs(evidence)).scores
    is_unsure = chances_of(spans.sentence_of, scores).max() < rerank_below
    if is_unsure and (read := worth_reading(spans.sentence_of, scores)):
        pairs = pairs_of(Pairs(sentences_of(index), question, context), found, spans, read)
        scores = rescored(spans, scores, read, pairs)
    return ranked(found, spans, scores)


def pairs_of(pairs: Pairs, found: Sequence[Candidate], spans: Spans, read: Sequence[int]) -> list[Pair]:
    texts = ([spans.texts[row] for row in rows] for rows in rows_of(spans.sentence_of, read))
    return [pairs.of(found[at].at, found[at].matched, own) for at, own in zip(read, texts, strict=True)]


def ranked(found: list[Candidate], spans: Spans, scores: Floats) -> list[Candidate]:
    """A span gains from each other sentence that gives the same answer, as far as it is as likely as that one."""
    chances = np.exp(scores - np.logaddexp.reduce(scores, initial=0, dtype=float)) + 1e-30
    by_text = defaultdict[str, Counter[int]](Counter)
    for text, at, chance in zip(spans.texts, spans.sentence_of.tolist(), chances.tolist(), strict=True):
        by_text[text][at] += chance
    pooled: list[Features] = [{} for _ in found]
    for text, own in by_text.items():
        for at, chance in own.items():
            shared = (min(math.sqrt(chance * other), other) for other in own.values())
            pooled[at][text] = chance if text in ("", DENIAL) else sum(shared)
    instead: list[dict[str, str]] = [{} for _ in found]
    for text, at, wrong in zip(spans.texts, spans.sentence_of.tolist(), spans.instead, strict=True):
        instead[at].setdefault(text, wrong)
    rated, unpooled = [], np.bincount(spans.sentence_of, chances).tolist()
    for each, parts, own_chance, wrongs in zip(found, pooled, unpooled, instead, strict=True):
        chance = sum(parts.values())
        shares = [(text, part / chance) for text, part in parts.items() if text not in ("", DENIAL)]
        rated.append(replace(each, answers=tuple(sorted(shares, key=lambda span: -span[1])), chance=chance))
        if DENIAL in parts:
            rated[-1] = replace(rated[-1], confirms=parts[""], refutes=own_chance - parts[""], instead=wrongs)
    return sorted(rated, key=lambda each: -each.chance)


def candidates(index: Index, question: Question, context: Context) -> tuple[list[Candidate], Evidence]:
    """In a rough order, and without their chances."""
    table = sentences_of(index)
    reader, coverage = Reader(table, question, context), Coverage(table, question, context)
    rough = sum(weight * coverage.columns[name] for name, weight in _ROUGH.items()) * table.tells
    best = [int(at) for at in np.argsort(-rough, kind="stable")[:CANDIDATES] if rough[at] > 0]
    best = _without_repeats(table, best) if question.wanted == "reason" else best
    if not best:
        return [], NOTHING
    columns = {name: column[best] for name, column in coverage.columns.items()}
    odds = np.exp(2 * rough[best])
    shares = odds / odds.sum()
    # 最初に食べたもの is in the first of the sentences about eating, wherever that is in the story.
    times = table.time_of[best] * question.order
    columns["outdone"] = ((times[None, :] > times[:, None]) @ shares + np.isnan(times) * 0.5) * abs(question.order)
    columns |= {f"best_{name}": np.full(len(best), columns[name].max(initial=0)) for name in _RELATIVE}
    columns["share"] = np.sqrt(shares)
    readings = [reader.read(at) for at in best]
    supposition = Supposition(reader, coverage.nearby) if question.wanted is None and question.query.matter else None
    spans = spans_of(reader, readings, shares, supposition)
    columns["spans"] = np.log(np.bincount(spans.sentence_of))
    for name in _OF_THE_BEST_SPAN:
        columns[f"span_{name}"] = np.zeros(len(best))
        np.maximum.at(columns[f"span_{name}"], spans.sentence_of, spans.features.get(name, 0))
    if question.wanted == "reason":
        columns["span_shown"] = np.maximum(columns["span_shown"], [each.has_reason for each in readings])
    rows = (dict(zip(columns, row, strict=True)) for row in np.array(list(columns.values())).T.tolist())
    supposed = (supposition.features(each) if supposition else {} for each in readings)
    found = [
        Candidate(each.sentence, each.at, row | reader.features(each) | own, each.matched, each.predicate)
        for each, row, own in zip(readings, rows, supposed, strict=True)
    ]
    held = np.concatenate([coverage.held(best), reader.likeness(readings, len(coverage.terms))[:, None]], axis=1)
    return found, Evidence(coverage.terms, held, [each.features for each in found], spans)


def _without_repeats(table: Sentences, best: list[int]) -> list[int]:
    """A fact that has its reason stands for the sentence of its scene that tells the same."""
    keys = {at: {word.key for word in table.words(at)[1]} for at in best}
    explained = [at for at in best if (fact := table.all[at].fact) and fact.because]

    def repeats(at: int) -> bool:
        return any(table.scene_of[fact] == table.scene_of[at] and keys[fact] <= keys[at] for fact in explained)

    return [at for at in best if table.all[at].fact or not repeats(at)]
