"""One sentence read against a message: which of its words stand for the viewer's, and what its grammar says."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sonna.search.coverage import SURE_MATCH, wholes, worth_of
from sonna.search.query import Term
from sonna.search.questions import Context, Question
from sonna.search.sentences import Sentence, Sentences
from sonna.search.vocabulary import NAME_MARK, vectors_of
from sonna.search.words import Word

Features = dict[str, float]

_ROLE = re.compile("(は|って|も|が)|[をにの]")
_EXPLAINS = re.compile(r"(から|ため|[のん])(だ|で[あすしご])[ぁ-ん]{0,7}。?」?$")
_PASSIVE = re.compile("[かがさたなばまらわ]れ[たてるまち]")
_BY_KIND = ("own", "near", "previous", "next", "predicate", "before", "dialogue", "length", "fact")
"""The features that have a further weight for each kind of question."""
_DEFINING = ("is", "identity")


class Reading(NamedTuple):
    at: int
    sentence: Sentence
    text: str
    words: list[Word]
    matched: tuple[Word, ...]
    predicate: Word | None
    found: list[list[tuple[Word, float]]]
    """For each term that it has, the words that may stand for that, with their shares of the message."""


class Reader:
    def __init__(self, table: Sentences, question: Question, context: Context) -> None:
        self.table, self.question, self.context = table, question, context
        self.kind = question.wanted or "remark"
        query = question.query
        terms = wholes(table.index, query.terms)
        self.strengths = self.stand_ins(term for term in terms if term is not question.unsaid)
        self.strengths |= {term.word.key: 1.0 for term in terms}
        total = sum(worth_of(table.index, term) for term in terms) or 1.0
        self.shares = [(worth_of(table.index, term) / total, self.stand_ins([term])) for term in terms]
        """Each term's share of the message, and its stand-ins."""
        self.of_the_class = self.stand_ins([question.class_] if question.class_ else [])
        self._verbs = self.stand_ins([question.predicate] if question.predicate else [])
        self._names = query.names
        self._pairs = _letter_pairs(query.text)
        whole = [term for term in query.terms if not term.word.part]
        self._roles = {term.word.key: _role(query.text, term.word) for term in whole}
        self._owned = [
            (owner.word.key, self.stand_ins([owned]))
            for owner in whole
            for owned in whole
            if owner.name and query.text[owner.word.end : owned.word.start] == "の"
        ]
        self._vectors = np.array([vectors_of(term.word.key)[1] for term in query.matter])
        self._passive = bool(question.predicate and _is_passive(query.text, question.predicate.word))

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
        found = ([(word, share * keys[word.key]) for word in words if word.key in keys] for share, keys in self.shares)
        return Reading(at, self.table.all[at], text, words, matched, predicate, [each for each in found if each])

    def features(self, reading: Reading, own: Features, *, gives: bool) -> Features:
        """`own` is what it has of the message, and `gives` whether it has an answer of the wanted kind."""
        _, sentence, text, words, _, predicate, _ = reading
        question, kind, fact = self.question, self.kind, sentence.fact
        quoted = sentence.dialogue or text.startswith("「")
        gives = gives or (kind == "reason" and bool(fact and fact.because))
        defines = bool(fact and fact.relation in _DEFINING)
        features = own | {
            "bias": 1.0,
            f"asks_{kind}": 1.0,
            f"gives_{kind}": gives,
            "fact": fact is not None,
            "fact_fits": (fact is not None) * own["covered"],
            "defines": kind in ("identity", "name", "person") and defines,
            "introduces": kind == "identity" and self._introduces(sentence),
            "actor_named": self.table.actors[reading.at] in self._names,
            "dialogue": quoted,
            "length": math.log(1 + len(text) / 40),
            "letters": len(self._pairs & _letter_pairs(text)) / (len(self._pairs) or 1),
            "signs": sum(map(_beyond_the_best, reading.found)),
            "pairs": self._keeps_pairs(reading),
            "relation": fact is not None and fact.relation == question.relation,
            "same_roles": self._same_roles(reading),
            "other_voice": predicate is not None and _is_passive(text, predicate) != self._passive,
            "gist": self._gist(words),
        }
        if kind == "reason":
            features["has_reason"] = bool(fact and fact.because)
            features["reason_fits"] = gives * own["covered"]
            features["explains"] = bool(_EXPLAINS.search(text)) * own["near"]
        if kind == "words" or question.reported:
            features["quotes"] = quoted or "「" in text
        if kind == "identity":
            features["identity_debut"] = own.get("debut", 0)
        bears = max(features.get(name, 0) for name in ("matter", "asked_near", "relation", "class_word"))
        features["off_the_point"] = math.exp(-5 * bears) * bool(question.query.matter)
        features |= {f"for_{kind}_{name}": features.get(name, 0) for name in _BY_KIND}
        return {name: float(value) for name, value in features.items()}

    def _introduces(self, sentence: Sentence) -> bool:
        """Whether it is the first thing that the work says of what someone is."""
        if not self._names or sentence.subject != self._names[0]:
            return False
        facts = (f for f in self.table.index.work.facts if f.subject == sentence.subject and f.relation in _DEFINING)
        return next(facts, None) is sentence.fact if sentence.fact else sentence.place < 2

    def _keeps_pairs(self, reading: Reading) -> float:
        """From -1 to 1: whether 太郎の兄 is 太郎の兄 in it too, and not 花子の兄."""
        names = [word for word in reading.words if word.key.startswith(NAME_MARK)]
        for owner, keys in self._owned:
            owned = [word for word in reading.words if keys.get(word.key, 0) >= SURE_MATCH]
            if owners := {n.key for n in names for word in owned if reading.text[n.end : word.start] == "の"}:
                return 1 if owner in owners else -1
        return 0

    def _same_roles(self, reading: Reading) -> float:
        """From -1 to 1, whether the viewer's nouns have the same particles in it: 太郎が is not 太郎を."""
        nouns = (word for word in reading.matched if self._roles.get(word.key) and not word.part)
        roles = [(self._roles[word.key], _role(reading.text, word)) for word in nouns]
        return sum(1 if mine == its else -1 for mine, its in roles if its) / (len(roles) or 1)

    def _gist(self, words: list[Word]) -> float:
        """For each word of the message that is no name, how near the sentence's nearest is, by their vectors."""
        if not len(self._vectors) or not words:
            return 0.0
        return float(np.einsum("ij,kj->ik", self._vectors, self.table.vectors(words)).max(axis=1).clip(0).mean())


def _beyond_the_best(uses: list[tuple[Word, float]]) -> float:
    """What a term's further stand-ins add: 沈む and 氷山 together are surer of 沈没 than either."""
    *others, best = sorted({word.start: share for word, share in uses}.values())
    return min(sum(others), best)


def _letter_pairs(text: str) -> set[str]:
    return {text[at : at + 2] for at in range(len(text) - 1)}


def _role(text: str, word: Word) -> str:
    found = _ROLE.match(text, word.end) if word.noun else None
    return "" if found is None else "が" if found[1] else found[0]


def _is_passive(text: str, verb: Word) -> bool:
    return _PASSIVE.search(text, verb.end - 1, verb.end + 3) is not None
