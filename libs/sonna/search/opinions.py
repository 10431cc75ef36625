"""Which of a work's prepared opinions is the reply to a message, by the remarks that each is said to answer."""

import math
from collections import Counter, defaultdict
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from sonna.search.asked import Asked
from sonna.search.coverage import wholes
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.questions import Question
from sonna.search.wordvectors import Floats

_BY_WORDS = 0.55
"""The weight of shared words. The rest goes to shared letters, which also see how a thing is said."""
_ENOUGH_WORDS = 3
_OTHER_PERSON = 0.6
"""What is left of the score for each person whom the message names and the opinion does not."""


class _Opinions:
    def __init__(self, index: Index) -> None:
        self._index = index
        said = [(*opinion.asked, opinion.text) for opinion in index.work.opinions]
        self._asked = Asked(index, said)
        self._owners = np.repeat(np.arange(len(said)), [len(texts) for texts in said])
        self._names = [{each.name for each in index.names.find(fold("。".join(texts)))} for texts in said]
        grams = [self._grams(text) for texts in said for text in texts]
        self._counts = Counter(gram for own in grams for gram in own)
        self._postings = defaultdict[str, list[int]](list)
        for at, own in enumerate(grams):
            for gram in own:
                self._postings[gram].append(at)
        self._lengths = np.array([self._length(own) for own in grams])

    def _grams(self, text: str) -> set[str]:
        """Its letters and pairs of letters, with each name as one letter."""
        letters: list[str] = list(text := fold(text))
        for mention in reversed(self._index.names.find(text)):
            letters[mention.start : mention.end] = [f"<{mention.name}>"]
        letters = [each for each in letters if each[-1] == ">" or each.isalnum()]
        return {
            *(each for each in letters if not "ぁ" <= each <= "ん"),
            *map("".join, pairwise(letters)),
        }

    def _weight(self, gram: str) -> float:
        return math.log(1 + len(self._owners) / (2 + self._counts[gram])) ** 2

    def _length(self, grams: set[str]) -> float:
        return math.sqrt(sum(map(self._weight, grams))) or 1.0

    def scores(self, question: Question) -> Floats:
        grams, shared = self._grams(question.query.text), np.zeros(len(self._owners))
        for gram in grams:
            shared[self._postings.get(gram, [])] += self._weight(gram)
        by_letters = np.zeros(len(self._names), np.float32)
        np.maximum.at(by_letters, self._owners, shared / self._lengths / self._length(grams))
        terms = wholes(self._index, question.query.terms)
        likeness = self._asked.likeness(question, terms)[0]
        by_words = (2 * likeness["asked_near"] + likeness["asked_any"]) / 3
        share = _BY_WORDS * min(len(terms) / _ENOUGH_WORDS, 1)
        strangers = np.array([len(set(question.query.names) - names) for names in self._names])
        return np.asarray((share * by_words + (1 - share) * by_letters) * _OTHER_PERSON**strangers, np.float32)


_built = WeakKeyDictionary[Index, _Opinions]()


def opinion_scores(index: Index, question: Question) -> list[float]:
    """From 0 to 1, for each of the work's opinions in order."""
    if not index.work.opinions:
        return []
    if index not in _built:
        _built[index] = _Opinions(index)
    return list(_built[index].scores(question).tolist())
