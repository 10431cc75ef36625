"""One sentence read against a message: which of its words stand for the viewer's, and what its grammar says."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from sonna.search.coverage import SURE_MATCH, wholes, worth_of
from sonna.search.discourse import forms
from sonna.search.making import is_on_the_making
from sonna.search.network import Features
from sonna.search.query import Term
from sonna.search.questions import Context, Question
from sonna.search.sentences import Sentence, Sentences
from sonna.search.vocabulary import vectors_of
from sonna.search.words import Word
from sonna.search.wordvectors import Floats, word_vectors
from sonna.works.background import is_background

_ROLE = re.compile("(は|って|も|が)|[をにの]")
_EXPLAINS = re.compile(r"(から|ため|[のん])(だ|で[あすしご])[ぁ-ん]{0,7}。?」?$")
_SEQUEL = re.compile("たあと|た後|[てで]から|[たし]ら|結果|結局")
_DEFINING = ("is", "identity")
_STRETCH = 20


class Reading(NamedTuple):
    at: int
    sentence: Sentence
    text: str
    words: list[Word]
    matched: tuple[Word, ...]
    predicate: Word | None
    found: list[list[tuple[Word, float]]]
    """For each term, the few words that may best stand for it, and how surely."""

    @property
    def has_reason(self) -> bool:
        return bool(self.sentence.fact and self.sentence.fact.because)


class Reader:
    USES = 3

    def __init__(self, table: Sentences, question: Question, context: Context) -> None:
        self.table, self.question, self.context = table, question, context
        self.kind = question.wanted or "remark"
        query = question.query
        self.terms = terms = wholes(table.index, query.terms)
        self.said = {term.word.key for term in query.terms if not term.name}
        self.strengths = self.stand_ins(term for term in terms if term is not question.unsaid)
        self.strengths |= {term.word.key: 1.0 for term in terms}
        total = sum(worth_of(table.index, term) for term in terms) or 1.0
        self.shares = [worth_of(table.index, term) / total for term in terms]
        self._stand_ins = [self.stand_ins([term]) for term in terms]
        self.of_the_class = self.stand_ins(filter(None, [question.class_]))
        self._verbs = self.stand_ins([question.predicate] if question.predicate else [])
        self._names = query.names
        self._pairs = _letter_pairs(query.text)
        whole = [term for term in query.terms if not term.word.part]
        self._roles = {term.word.key: _role(query.text, term.word) for term in whole}
        self.vectors = np.array([vectors_of(term.word.key)[1] for term in query.matter]).reshape(
            -1, word_vectors().table.shape[1]
        )
        self._of_the_message = {
            "bias": 1.0,
            f"asks_{self.kind}": 1.0,
            "prepared": table.index.work.prepared_by is not None,
            "background": is_background(table.index.work),
            "on_the_making": is_on_the_making(table.index.work, query.text),
            "size": math.log(1 + len(table.all)) / 8,
            "terms": math.log(1 + len(terms)) / 2,
            "has_matter": bool(query.matter),
            "has_names": bool(query.names),
            "has_class": question.class_ is not None,
            "has_predicate": question.predicate is not None,
            "supposes": question.supposed is not None,
            "copular": question.supposed is not None
            and query.text.startswith(("だ", "で", "よ"), question.supposed.word.end),
            "points_back": question.points_back,
            "sequel": question.goes_on or bool(_SEQUEL.search(query.text)),
            "reported": question.reported,
            "of_an_event": question.of_an_event,
            "cleft": question.cleft,
            "at_someone": question.points_at_someone,
            f"case_{question.case}": 1.0,
        }

    def stand_ins(self, terms: Iterable[Term]) -> Features:
        """How surely each of the work's words stands for one of the terms."""
        strengths: Features = {}
        for term in terms:
            for number, strength in zip(*self.table.matches(term), strict=True):
                key = self.table.index.vocabulary.keys[number]
                strengths[key] = max(strengths.get(key, 0), float(strength))
        return strengths

    def read(self, at: int) -> Reading:
        text, words = self.table.words(at)
        matched = tuple(word for word in words if self.strengths.get(word.key, 0) >= SURE_MATCH)
        predicate = next((word for word in reversed(words) if self._verbs.get(word.key, 0) >= SURE_MATCH), None)
        found: list[list[tuple[Word, float]]] = []
        for keys in self._stand_ins:
            uses = [(word, keys[word.key]) for word in words if word.key in keys]
            found.append(sorted(uses, key=lambda use: -use[1])[: self.USES] if len(uses) > 1 else uses)
        return Reading(at, self.table.all[at], text, words, matched, predicate, found)

    def likeness(self, readings: Sequence[Reading], terms: int) -> Floats:
        """For each sentence and each of the message's terms, how near its nearest word is, by their vectors.

        It is padded with zeros to so many `terms`.
        """
        vectors = self.table.vectors([word for each in readings for word in each.words])
        sentences = np.repeat(np.arange(len(readings)), [len(each.words) for each in readings])
        nearest = np.zeros((terms, len(readings)), np.float32)
        for row, term in zip(nearest, self.terms, strict=False):
            np.maximum.at(row, sentences, np.einsum("ij,j->i", vectors, vectors_of(term.word.key)[1]))
        return nearest.T

    def features(self, reading: Reading) -> Features:
        sentence, text = reading.sentence, reading.text
        question, kind, fact = self.question, self.kind, sentence.fact
        quoted = sentence.dialogue or text.startswith("「")
        defines = bool(fact and fact.relation in _DEFINING)
        features = self._of_the_message | {
            "fact": fact is not None,
            "profile": fact is None and sentence.subject is not None,
            "outside": sentence.scene is None or sentence.scene.position is None,
            "opens_scene": fact is None and 1 / (1 + sentence.place),
            "opens_work": math.exp(-(reading.at - self.table.facts) / 12) if fact is None else 0,
            "time": 0.5 if math.isnan(time := self.table.time_of[reading.at]) else time,
            "defines": defines,
            "introduces": kind == "identity" and self._introduces(sentence),
            "actor_named": self.table.actors[reading.at] in self._names,
            "dialogue": quoted,
            "quotes": "「" in text,
            "news": math.log1p(sum(word.noun and word not in reading.matched for word in reading.words)) / 2,
            "explains": bool(_EXPLAINS.search(text)),
            "length": math.log(1 + len(text) / 40),
            "letters": len(self._pairs & _letter_pairs(text)) / (len(self._pairs) or 1),
            "relation": fact is not None and fact.relation == question.relation,
            "gathered": self._gathered(reading),
            "same_roles": self._same_roles(reading),
            "has_reason": kind == "reason" and reading.has_reason,
        }
        for side, by in (("own", 0), ("previous", -1), ("next", 1)):
            beside = self.table.neighbour(reading.at, by)
            features |= {f"{side}_{form}": True for form in (forms(beside.text) if beside else ())}
        return {name: float(value) for name, value in features.items()}

    def _introduces(self, sentence: Sentence) -> bool:
        """Whether it is the first thing that the work says of what someone is."""
        if not self._names or sentence.subject != self._names[0]:
            return False
        facts = (f for f in self.table.index.work.facts if f.subject == sentence.subject and f.relation in _DEFINING)
        return next(facts, None) is sentence.fact if sentence.fact else sentence.place < 2

    def _gathered(self, reading: Reading) -> float:
        """The most of the message that one short stretch of it has."""
        uses = [[(word.start, strength) for word, strength in found] for found in reading.found]

        def around(centre: int) -> float:
            near = (max((s * math.exp(-abs(at - centre) / _STRETCH) for at, s in own), default=0) for own in uses)
            return sum(share * each for share, each in zip(self.shares, near, strict=True))

        return max((around(at) for own in uses for at, _ in own[:2]), default=0)

    def _same_roles(self, reading: Reading) -> float:
        """From -1 to 1, whether the viewer's nouns have the same particles in it: 太郎が is not 太郎を."""
        nouns = (word for word in reading.matched if self._roles.get(word.key) and not word.part)
        roles = [(self._roles[word.key], _role(reading.text, word)) for word in nouns]
        return sum(1 if mine == its else -1 for mine, its in roles if its) / (len(roles) or 1)


def _letter_pairs(text: str) -> set[str]:
    return {text[at : at + 2] for at in range(len(text) - 1)}


def _role(text: str, word: Word) -> str:
    found = _ROLE.match(text, word.end) if word.noun else None
    return "" if found is None else "が" if found[1] else found[0]
