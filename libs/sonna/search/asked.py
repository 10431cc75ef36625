"""The questions that a work's facts are said to answer. A message is often nearer to one of them than to the fact."""

from collections.abc import Sequence

import numpy as np

from sonna.search.index import Index
from sonna.search.postings import Postings
from sonna.search.query import Term, read_query
from sonna.search.questions import Question, wanted_by, without_asking
from sonna.search.vocabulary import Vocabulary
from sonna.search.wordvectors import Floats


class Asked:
    def __init__(self, index: Index, asked: Sequence[Sequence[str]]) -> None:
        """`asked` has the questions of each fact, or of each opinion."""
        self._size = len(asked)
        self._fact_of = np.repeat(np.arange(len(asked)), [len(texts) for texts in asked])
        queries = [read_query(index.names, text) for texts in asked for text in texts]
        self._wanted = np.array([wanted_by(query) or "" for query in queries], np.str_)
        uses = [(at, term) for at, query in enumerate(queries) for term in without_asking(query.terms)]
        self._vocabulary = Vocabulary(list({term.word.key: term.word for _, term in uses}.values())) if uses else None
        numbers = self._vocabulary.numbers if self._vocabulary else {}
        self._words = np.array([numbers[term.word.key] for _, term in uses], np.int64)
        self._units = np.array([at for at, _ in uses], np.int64)
        self._postings = Postings(self._words, self._units, len(queries))
        self._worths = self._postings.rarity(self._words) * [term.weight for _, term in uses]

    def likeness(self, question: Question, terms: Sequence[Term]) -> tuple[dict[str, Floats], list[Floats]]:
        """For each fact: how much of the message its questions have, and how near the nearest is as a whole.

        With it comes, for each term, how surely each fact's questions have that.
        """
        names = ("asked_any", "asked_near", "asked_alike", "asked_kind")
        if self._vocabulary is None or not terms:
            nothing = np.zeros(self._size, np.float32)
            return dict.fromkeys(names, nothing), [nothing] * len(terms)
        size = len(self._fact_of)
        has, of_any, total, by_term = np.zeros(size), np.zeros(self._size), 0.0, []
        found = np.zeros(len(self._vocabulary.keys), np.float32)
        for term in terms:
            numbers, strengths = self._vocabulary.matches(term.word)
            found[numbers] = np.maximum(found[numbers], strengths)
            own = self._vocabulary.numbers.get(term.word.key, -1)
            worth = term.weight * float(self._postings.rarity(np.array([own]))[0]) ** 0.5 * (1 if own >= 0 else 0.7)
            held = self._postings.find(numbers).best(strengths)
            by_term.append(self._by_fact(held))
            has, of_any, total = has + worth * held, of_any + worth * by_term[-1], total + worth
        whole = np.bincount(self._units, self._worths, size).clip(1e-6)
        had = np.bincount(self._units, self._worths * found[self._words], size) / whole
        near = has / total * np.sqrt(had)
        alike = (self._wanted == (question.wanted or "")).astype(np.float32)
        values = (of_any.astype(np.float32) / total, *map(self._by_fact, (near, near * alike, alike)))
        return dict(zip(names, values, strict=True)), by_term

    def _by_fact(self, values: Floats) -> Floats:
        best = np.zeros(self._size, np.float32)
        np.maximum.at(best, self._fact_of, values)
        return best
