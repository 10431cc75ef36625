"""The earliest scene that a description may mean. The best match could be a later one, such as a look back at it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sonna.search.cache import ranking_of
from sonna.search.cues import fold
from sonna.search.fit import coverage
from sonna.search.index import Index
from sonna.search.query import Query, words_and_names
from sonna.search.ranking import Ranking
from sonna.works.work import Scene

LAST_QUARTER = 0.75
_CANDIDATES = 16
_LEAST_COVERAGE = 0.45
_AS_GOOD_SCORE = 0.75
_NEAR_SCORE = 0.6
_RIVAL_SCORE = 0.4
"""Each as a share of the best score."""
_REALLY_THERE = 0.8
_RIVALS = 3
_LONG_SCENE = 20
_SURE_LIKENESS = 0.6
_NAME_WEIGHT = 0.6


class Match(NamedTuple):
    number: int
    """Among the scenes that were given."""
    sentences_left: int | None
    """How much of the scene follows what was described. None where no one sentence tells it."""


def sentences(scene: Scene) -> list[str]:
    return [each for passage in scene.passages for each in re.findall("[^。]+", fold(passage.text))]


def earliest_match(index: Index, scenes: Sequence[Scene], text: str) -> Match | None:
    """`scenes` are in story order. It blocks."""
    ranking = ranking_of(index, text)
    numbers = {place: number for number, scene in enumerate(scenes) for place in index.spans[scene.id]}
    best = ranking.top(_CANDIDATES, list(numbers)) if ranking.query.terms and numbers else []
    scores: dict[int, float] = {}
    rivals: list[int] = []
    for place in best:
        score = float(ranking.scores[place] / ranking.scores[best[0]])
        if score >= _RIVAL_SCORE and _is_a_rival(ranking, place):
            rivals.append(numbers[place])
        if score >= _NEAR_SCORE and _fits(ranking, place):
            scores.setdefault(numbers[place], score)
    likeness = _Likeness(index, ranking.query)
    near = sorted(scores)
    if not near:
        return None
    for number in near:
        if likeness.of(fold(f"{scenes[number].title} {scenes[number].label or ''}")) > 0.99:
            told = sentences(scenes[number])
            acts = any(not term.word.noun for term in ranking.query.matter)
            return Match(number, likeness.left_after(told) if acts or len(told) > _LONG_SCENE else 0)
    alike = {number: max(map(likeness.of, sentences(scenes[number])), default=0.0) for number in scores}
    as_good = min(_AS_GOOD_SCORE, max(scores.values()))
    number = next(each for each in near if scores[each] >= as_good or alike[each] >= _SURE_LIKENESS)
    if index.progress[index.spans[scenes[number].id].start] >= LAST_QUARTER:
        # A mistake here would tell the ending, so even a weak earlier rival wins.
        earlier = [each for each in rivals if each < number][:_RIVALS]
        if earlier:
            return Match(min(earlier), None)
    told = sentences(scenes[number])
    return Match(number, likeness.left_after(told) if alike[number] >= _SURE_LIKENESS else None)


def _fits(ranking: Ranking, place: int) -> bool:
    """Likeness of meaning alone finds a place for any words at all, so one of them must really be there."""
    return coverage(ranking, place) >= _LEAST_COVERAGE and bool(ranking.held[:, place].max() >= _REALLY_THERE)


def _is_a_rival(ranking: Ranking, place: int) -> bool:
    """It has some of what happens, or all of several who take part: a viewer's verb is often not the source's."""
    named = [ranking.held[row, place] == 1 for row, term in enumerate(ranking.query.terms) if term.name]
    return coverage(ranking, place) >= _LEAST_COVERAGE / 2 or (len(named) > 1 and all(named))


class _Likeness:
    """The share of a query that one sentence holds, in its own words or in others."""

    def __init__(self, index: Index, query: Query) -> None:
        terms = [term for term in query.terms if not term.word.part]
        self._index = index
        self._weights = [term.weight * (_NAME_WEIGHT if term.name else 1) for term in terms]
        self._stand_ins = [dict(zip(*(each.tolist() for each in index.matches(term)), strict=True)) for term in terms]

    def of(self, text: str) -> float:
        held = [self._index.vocabulary.numbers.get(word.key) for word in words_and_names(self._index.names, text)]
        shares = [max((strengths.get(word, 0.0) for word in held), default=0.0) for strengths in self._stand_ins]
        return float(sum(map(float.__mul__, shares, self._weights)) / (sum(self._weights) or 1))

    def left_after(self, told: Sequence[str]) -> int:
        """How many sentences follow the likest."""
        return len(told) - 1 - max(range(len(told)), key=lambda at: self.of(told[at]), default=-1)
