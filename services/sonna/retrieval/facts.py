"""The canon that bears on a message and its scene."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
import yaml

from sonna.search.excerpts import fact_scores
from sonna.search.index import Index
from sonna.search.postings import KEPT_BIGRAM_SETS, bigram_set
from sonna.search.query import Query
from sonna.works.work import Fact

MAX_FACTS = 12
_FOR_THE_MESSAGE = 6
_WHY = re.compile("なぜ|なんで|どうして|何で|理由|何のため")


@cache
def _questions() -> dict[str, re.Pattern[str]]:
    table = yaml.safe_load(Path(__file__).with_name("questions.yaml").read_text(encoding="utf-8"))
    return {relation: re.compile(pattern) for relation, pattern in table["relations"].items()}


def bearing_on(index: Index, query: Query, place: int | None) -> tuple[Fact, ...]:
    """At most `MAX_FACTS`, best first: those that answer the message, then the scene's, then those of its people."""
    facts = index.work.facts
    if not facts:
        return ()
    scene = index.places[place].scene if place is not None else None
    here = np.array([scene is not None and fact.scene == scene.id for fact in facts])
    relevance = _relevance(index, query, here)
    answering = [int(at) for at in np.argsort(-relevance, kind="stable")[:_FOR_THE_MESSAGE] if relevance[at] > 0.3]
    chosen = dict.fromkeys(answering)
    if place is not None and scene is not None:
        passage = bigram_set(index.places[place].text)
        told = sorted(map(int, np.flatnonzero(here)), key=lambda at: -relevance[at] - _share(facts[at], passage))
        people = scene.entities[:2]
        chosen |= dict.fromkeys(told)
        chosen |= dict.fromkeys(at for at, f in enumerate(facts) if f.subject in people and f.relation != "did")
    return tuple(facts[at] for at in list(chosen)[:MAX_FACTS])


def read_ahead(index: Index) -> Iterator[None]:
    """Steps that make `bearing_on` quicker in a short work."""
    for scene in index.work.scenes if len(index.places) + len(index.work.facts) <= KEPT_BIGRAM_SETS else ():
        told = (fact.text for fact in index.work.facts if fact.scene == scene.id)
        for text in (*told, *(passage.text for passage in scene.passages)):
            bigram_set(text)
        yield


def _relevance(index: Index, query: Query, here: np.ndarray) -> np.ndarray:
    facts = index.work.facts
    scores = fact_scores(index, query).astype(float)
    names = set(query.names)
    asked = {relation for relation, pattern in _questions().items() if pattern.search(query.text)}
    why = _WHY.search(query.text) is not None
    for at, fact in enumerate(facts if names or asked or why else ()):
        named = fact.subject in names or fact.subject.partition("の")[0] in names
        answers = fact.relation in asked or (why and fact.because is not None)
        if named or answers:
            scores[at] += 0.35 * named + 0.6 * (answers and (named or (not names and here[at])))
    return np.asarray(scores * np.where(here, 1.5, 1.0))


def _share(fact: Fact, passage: frozenset[int]) -> float:
    """How much of the fact's wording the passage has."""
    pairs = bigram_set(fact.text)
    return len(pairs & passage) / max(len(pairs), 1)
