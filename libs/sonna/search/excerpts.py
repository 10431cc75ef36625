"""What a model is given to read: the passages and facts that bear most on some texts, within a size."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import TypeVar

import numpy as np

from sonna.events.scenes import Excerpt
from sonna.search.index import Index
from sonna.search.postings import bigrams
from sonna.search.query import Query
from sonna.search.ranking import Ranking
from sonna.search.wordvectors import Floats
from sonna.works.work import Fact

T = TypeVar("T")

_CANDIDATES = 40
_FACT_SHARE = 0.25
_SHEET_SHARE = 0.2
_SHEETS = 4
_ROW_CHARS = 8
"""What a row's number and quotation marks add."""
_RETOLD = 0.85
"""A fact is left out where a chosen passage has this much of its wording."""


def excerpts(index: Index, rankings: Sequence[Ranking], chars: int) -> list[Excerpt]:
    """Best first. The rankings take turns, so that each text gets its best."""
    names = list(dict.fromkeys(name for ranking in rankings for name in ranking.query.names))[:_SHEETS]
    sheets = _within(_in_turn(_sheet(index, name) for name in names), chars * _SHEET_SHARE)
    facts = _within(_in_turn(_facts(index, ranking.query) for ranking in rankings), chars * _FACT_SHARE)
    places = [_passage(index, at) for at in _in_turn(ranking.top(_CANDIDATES) for ranking in rankings)]
    taken = list(dict.fromkeys([*facts, *sheets]))
    passages = _within([each for each in places if each not in taken], chars - sum(map(_size, taken)))
    wordings = [_pairs(each.text) for each in passages]
    others = [each for each in taken if not _is_retold(each, wordings)]
    return [*passages[: len(rankings)], *others, *passages[len(rankings) :]]


def fact_scores(index: Index, query: Query) -> Floats:
    """How much of the query each of the work's facts holds."""
    if not query.terms:
        return np.zeros(len(index.work.facts), np.float32)
    numbers, strengths, rows = index.all_matches(query.terms)
    values = np.array([term.weight for term in query.terms], np.float32)[rows] * strengths * index.facts.rarity(numbers)
    scores: Floats = index.facts.table(numbers, rows, len(query.terms)).best(values).sum(axis=0)
    return scores[: len(index.work.facts)]


def _facts(index: Index, query: Query) -> list[Excerpt]:
    scores = fact_scores(index, query)
    return [_fact(index.work.facts[at]) for at in np.argsort(-scores, kind="stable")[:_CANDIDATES] if scores[at] > 0]


def _sheet(index: Index, name: str) -> list[Excerpt]:
    """Who or what `name` is: its profile, and its facts other than deeds."""
    work = index.work
    profiles = [scene for scene in work.scenes if scene.position is None and scene.entities[:1] == (name,)]
    spellings = (name, *work.entity_by_name[name].aliases)
    own = [_passage(index, index.spans[scene.id].start) for scene in profiles if scene.title.startswith(spellings)]
    facts = (_fact(fact) for fact in work.facts if fact.subject == name and fact.relation != "did")
    return [*own, *islice(facts, _CANDIDATES)]


def _passage(index: Index, at: int) -> Excerpt:
    place = index.places[at]
    source = place.scene.passages[at - index.spans[place.scene.id].start].source if place.text else None
    return Excerpt(text=place.text, heading=place.scene.title, scene=place.scene.id, source=source, place=at)


def _fact(fact: Fact) -> Excerpt:
    text = f"{fact.text}（{fact.because}）" if fact.because else fact.text
    return Excerpt(text=text, scene=fact.scene, source=fact.source)


def _in_turn(lists: Iterable[Sequence[T]]) -> Iterator[T]:
    return iter(dict.fromkeys(each for each in chain.from_iterable(zip_longest(*lists)) if each is not None))


def _within(candidates: Iterable[Excerpt], chars: float) -> list[Excerpt]:
    taken = []
    for each in candidates:
        if each.text and _size(each) <= chars:
            taken.append(each)
            chars -= _size(each)
    return taken


def _size(excerpt: Excerpt) -> int:
    return len(excerpt.text) + len(excerpt.heading) + _ROW_CHARS


def _pairs(text: str) -> set[int]:
    return set(bigrams(text)[0].tolist())


def _is_retold(fact: Excerpt, wordings: Sequence[set[int]]) -> bool:
    pairs = _pairs(fact.text)
    return any(len(pairs & wording) >= _RETOLD * len(pairs) for wording in wordings)
