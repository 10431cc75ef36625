"""How much of a message each of a work's sentences has, by itself and with what stands around it."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from sonna.search.cache import ranking_of
from sonna.search.episodes import named_episode
from sonna.search.index import Index
from sonna.search.query import Term, read_query
from sonna.search.questions import Context, Question
from sonna.search.sentences import Sentences

SURE_MATCH = 0.45
"""From this strength on, a word of the work is taken to stand for the viewer's."""
_NEAR = (0.8, 0.6, 0.4)
_WIDE = tuple(0.95**distance for distance in range(1, 21))
"""What a word counts for in the next sentence, and in those after it."""

Column = NDArray[np.floating]
"""One feature of every sentence."""


def columns_of(table: Sentences, question: Question, context: Context) -> dict[str, Column]:
    columns = _of_the_words(table, question) | _of_the_place(table, question)
    columns["passage"] = np.maximum(columns["passage"], columns["own"] ** 2)
    columns["best_passage"] = columns["passage"] ** 4
    return columns | _of_the_context(table, question, context)


def wholes(index: Index, terms: tuple[Term, ...]) -> list[Term]:
    """Without the parts of a compound or a name that the work has whole."""
    known = [term.word for term in terms if not term.word.part and term.word.key in index.vocabulary.numbers]
    return [term for term in terms if not any(word.holds(term.word) for word in known)]


def worth_of(index: Index, term: Term) -> float:
    number = index.vocabulary.numbers.get(term.word.key)
    return term.weight * (0.75 if number is None else 0.25 + 0.75 * float(index.rarity[number]))


def _of_the_words(table: Sentences, question: Question) -> dict[str, Column]:
    index, size = table.index, len(table.all)
    terms = wholes(index, question.query.terms)
    columns = defaultdict[str, Column](lambda: np.zeros(size, np.float32))
    columns |= {name: np.zeros(size) for name in ("own", "covered", "near", "wide", "matter")}
    total = sum(worth_of(index, term) for term in terms) or 1.0
    of_matter = sum(worth_of(index, term) for term in terms if not term.name) or 1.0
    asked, in_asked = table.asked.likeness(question, terms)
    for term, in_questions in zip(terms, in_asked, strict=True):
        worth, held = worth_of(index, term), table.held(term, besides=terms)
        share, reason = worth / total, table.in_reason(term)
        covered = np.maximum.reduce([held, reason, np.pad(in_questions, (0, size - table.facts))])
        if term.name:
            covered = np.maximum(covered, 0.8 * (table.actors == term.name))
        near, wide = (np.maximum(table.beside(held, fades), covered) for fades in (_NEAR, _WIDE))
        numbers, strengths = table.matches(term)
        heading = index.headings.find(numbers).best(strengths)[index.scene_of]
        around = np.maximum(table.by_place(np.maximum(index.passages.find(numbers).best(strengths), heading)), wide)
        for name, values in (("own", held), ("covered", covered), ("near", near), ("wide", wide), ("scene", around)):
            columns[name] += values * share
        columns["debut"] += table.debut(held) * share
        if term.name:
            columns["names"] += covered / len(question.query.names)
            columns["names_missing"] += (around < SURE_MATCH) / 2
        elif term is question.unsaid:
            columns["class_word"] = covered
        else:
            columns["matter"] += held * worth / of_matter
            columns["count"] += covered * worth / 2
            columns["count_near"] += near * worth / 2
            columns["count_wide"] += wide * worth / 2
            columns["missing"] += (1 - around) * worth * covered.max(initial=0)
        if term is question.predicate:
            columns["predicate"], columns["predicate_near"] = covered, near
    columns["previous"], columns["next"] = (table.shifted(columns["own"], by) for by in (1, -1))
    return columns | {name: np.pad(values, (0, size - table.facts)) for name, values in asked.items()}


def _of_the_place(table: Sentences, question: Question) -> dict[str, Column]:
    index, text = table.index, question.query.text
    scores = ranking_of(index, text).scores
    part = named.part if (named := named_episode(index.work, text)) else None
    inside = [part is not None and part in index.work.parts_of(scene) for scene in index.work.scenes]
    rest = np.nan_to_num(1 - table.time_of if question.order > 0 else table.time_of, nan=1)
    return {
        "passage": table.by_place(scores / max(float(scores.max()), 1e-6)),
        "position": np.exp(-6 * rest) * abs(question.order),
        "episode": np.array([*inside, False], np.float32)[table.scene_of],
    }


def _of_the_context(table: Sentences, question: Question, context: Context) -> dict[str, Column]:
    """A question that names nobody leans on the exchange before, and one with a pronoun leans most."""
    index, size = table.index, len(table.all)
    leans = 1.0 if question.points_back else 0.15 if question.query.names else 0.5
    own = {term.word.key for term in question.query.terms}
    asked, said = (wholes(index, read_query(index.names, text).terms) for text in (context.asked, context.said))
    news = [term for term in said if term.word.key not in {each.word.key for each in asked}]
    held = {t.word.key: (table.held(t) >= 0.9) * worth_of(index, t) for t in (*asked, *news) if t.word.key not in own}
    columns = {}
    for name, terms in (("before", [*asked, *news]), ("told", news), ("told_name", [t for t in news if t.name])):
        values = np.array([held[term.word.key] for term in terms if term.word.key in held] or [np.zeros(size)])
        columns[name] = leans * (np.minimum(values.sum(axis=0) / 2, 1) if name == "before" else values.max(axis=0))
    here = next((at for at, scene in enumerate(index.work.scenes) if scene.id == context.scene), None)
    ahead = np.where(table.scene_of < 0, np.inf, table.scene_of - (-np.inf if here is None else here))
    return columns | {
        "near_scene": leans * np.exp(-np.abs(ahead) / 2),
        "next_scene": (ahead == 1) * np.float32(question.goes_on),
    }
