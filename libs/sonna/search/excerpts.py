"""What a model is given to read: the passages and facts that bear most on some texts, within a size."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from weakref import WeakKeyDictionary

import numpy as np

from sonna.events.scenes import Excerpt
from sonna.search.cues import fold
from sonna.search.index import Index
from sonna.search.postings import bigrams
from sonna.search.query import Query
from sonna.search.ranking import Ranking
from sonna.search.wordvectors import Floats
from sonna.works.work import Fact

_CANDIDATES = 40
_FACT_SHARE = 0.25
_SHEET_SHARE = 0.2
_SHEETS = 4
_FACTS_A_STEP = 20
_ROW_CHARS = 8
"""What a row's number and quotation marks add."""
_RETOLD = 0.85
"""A fact is left out where a chosen passage has this much of its wording."""


class _Rows:
    """A work's passages and facts as excerpts. Equal ones are one object, so that `id` tells them apart quickly."""

    def __init__(self, index: Index) -> None:
        distinct: dict[Excerpt, Excerpt] = {}
        self.facts = [distinct.setdefault(each, each) for each in map(_fact, index.work.facts)]
        self.passages = [_passage(index, at) for at in range(len(index.places))]
        self._bigrams = index.bigrams
        self._retellings: dict[str, frozenset[int]] = {}
        self.sheets: dict[str, list[Excerpt]] = {}

    def retellings(self, text: str) -> frozenset[int]:
        """The places that have nearly all of its wording."""
        if text not in self._retellings:
            pairs = np.unique(bigrams(fold(text))[0])
            held = np.bincount(self._bigrams.find(pairs).units, minlength=len(self.passages))
            self._retellings[text] = frozenset(np.flatnonzero(held >= _RETOLD * len(pairs)).tolist())
        return self._retellings[text]


_rows = WeakKeyDictionary[Index, _Rows]()


def excerpts(index: Index, rankings: Sequence[Ranking], chars: int) -> list[Excerpt]:
    """Best first. The rankings take turns, so that each text gets its best."""
    rows = _rows_of(index)
    names = list(dict.fromkeys(name for ranking in rankings for name in ranking.query.names))[:_SHEETS]
    rows.sheets |= {name: _sheet(index, rows, name) for name in names if name not in rows.sheets}
    sheets = _within(_in_turn(rows.sheets[name] for name in names), chars * _SHEET_SHARE)
    facts = _within(_in_turn(_facts(index, rows, ranking.query) for ranking in rankings), chars * _FACT_SHARE)
    places = _in_turn([rows.passages[at] for at in ranking.top(_CANDIDATES)] for ranking in rankings)
    taken = {id(each): each for each in (*facts, *sheets)}
    passages = _within([each for each in places if id(each) not in taken], chars - sum(map(_size, taken.values())))
    chosen = {each.place for each in passages}
    others = [each for each in taken.values() if rows.retellings(each.text).isdisjoint(chosen)]
    return [*passages[: len(rankings)], *others, *passages[len(rankings) :]]


def read_ahead(index: Index) -> Iterator[None]:
    """Steps that make `excerpts` quicker."""
    rows = _rows_of(index)
    for start in range(0, len(rows.facts), _FACTS_A_STEP):
        for fact in rows.facts[start : start + _FACTS_A_STEP]:
            rows.retellings(fact.text)
        yield


def _rows_of(index: Index) -> _Rows:
    return _rows.get(index) or _rows.setdefault(index, _Rows(index))


def fact_scores(index: Index, query: Query) -> Floats:
    """How much of the query each of the work's facts holds."""
    if not query.terms:
        return np.zeros(len(index.work.facts), np.float32)
    numbers, strengths, rows = index.all_matches(query.terms)
    values = np.array([term.weight for term in query.terms], np.float32)[rows] * strengths * index.fact_rarity[numbers]
    scores: Floats = index.facts.table(numbers, rows, len(query.terms)).best(values).sum(axis=0)
    return scores[: len(index.work.facts)]


def _facts(index: Index, rows: _Rows, query: Query) -> list[Excerpt]:
    scores = fact_scores(index, query)
    best = np.argsort(-scores, kind="stable")[:_CANDIDATES]
    return [rows.facts[at] for at in best[scores[best] > 0].tolist()]


def _sheet(index: Index, rows: _Rows, name: str) -> list[Excerpt]:
    """Who or what `name` is: its profile, and its facts other than deeds."""
    work = index.work
    profiles = [scene for scene in work.scenes if scene.position is None and scene.entities[:1] == (name,)]
    spellings = (name, *work.entity_by_name[name].aliases)
    own = [rows.passages[index.spans[scene.id].start] for scene in profiles if scene.title.startswith(spellings)]
    facts = (rows.facts[at] for at, fact in enumerate(work.facts) if fact.subject == name and fact.relation != "did")
    return [*own, *islice(facts, _CANDIDATES)]


def _passage(index: Index, at: int) -> Excerpt:
    place = index.places[at]
    source = place.scene.passages[at - index.spans[place.scene.id].start].source if place.text else None
    return Excerpt(text=place.text, heading=place.scene.title, scene=place.scene.id, source=source, place=at)


def _fact(fact: Fact) -> Excerpt:
    text = f"{fact.text}（{fact.because}）" if fact.because else fact.text
    return Excerpt(text=text, scene=fact.scene, source=fact.source)


def _in_turn(lists: Iterable[Sequence[Excerpt]]) -> Iterable[Excerpt]:
    return {id(each): each for each in chain.from_iterable(zip_longest(*lists)) if each is not None}.values()


def _within(candidates: Iterable[Excerpt], chars: float) -> list[Excerpt]:
    taken = []
    for each in candidates:
        if each.text and (size := _size(each)) <= chars:
            taken.append(each)
            chars -= size
    return taken


def _size(excerpt: Excerpt) -> int:
    return len(excerpt.text) + len(excerpt.heading) + _ROW_CHARS
