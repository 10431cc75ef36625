"""How much of a message, and of the exchange before it, each of a work's sentences has, by itself and around it."""

import math
import re
from collections.abc import Sequence

import numpy as np

from sonna.search.cache import ranking_of
from sonna.search.episodes import named_episode
from sonna.search.index import Index
from sonna.search.network import Column, Features
from sonna.search.query import Query, Term, read_query
from sonna.search.questions import ENTITY_KINDS, Context, Question, wanted_by, without_asking
from sonna.search.sentences import Sentences
from sonna.search.vocabulary import vectors_of
from sonna.search.wordvectors import Floats

SURE_MATCH = 0.45
"""From this strength on, a word of the work is taken to stand for the viewer's."""
_NEAR, _WIDE = 3.5, 20
"""The distances, in sentences, at which a word counts for about a third."""
_CONTEXT_TERMS = 8
_BY_RELATION = 0.7
_PARTICLE = re.compile("って|[はがをのにでとだ]")
_POINTED = ("その", "あの", "この")


def wholes(index: Index, terms: tuple[Term, ...]) -> list[Term]:
    """Without the parts of a compound or a name that the work has whole."""
    known = [term.word for term in terms if not term.word.part and term.word.key in index.vocabulary.numbers]
    return [term for term in terms if not any(word.holds(term.word) for word in known)]


def worth_of(index: Index, term: Term) -> float:
    number = index.vocabulary.numbers.get(term.word.key)
    return term.weight * (0.75 if number is None else 0.25 + 0.75 * float(index.rarity[number]))


class Coverage:
    def __init__(self, table: Sentences, question: Question, context: Context) -> None:
        self._table, self._question, index = table, question, table.index
        own = wholes(index, question.query.terms)
        self._kinds_asked_before = ENTITY_KINDS.get(wanted_by(read_query(index.names, context.asked)) or "", ())
        sources = {term.word.key: (term, question.query, "message") for term in own}
        for source, text in (("asked", context.asked), ("said", context.said)):
            query = read_query(index.names, text)
            known = [term for term in without_asking(query.terms) if term.word.key in index.vocabulary.numbers]
            for term in wholes(index, tuple(known))[:_CONTEXT_TERMS]:
                sources.setdefault(term.word.key, (term, query, source))
        self._terms = [term for term, _, _ in sources.values()]
        self._own = len(own)
        asked, in_asked = table.asked.likeness(question, own)
        self._ways = self._ways_held(own, in_asked)
        self.terms = [self._features(at, *each) for at, each in enumerate(sources.values())]
        self.columns = self._of_the_words(own) | self._of_the_place() | self._of_the_context(context)
        self.columns |= {name: np.pad(values, (0, len(table.all) - table.facts)) for name, values in asked.items()}

    def held(self, sentences: Sequence[int]) -> Floats:
        """For each of the sentences, each way in which it may have a term, and each term: how surely it does."""
        return np.array([each[:, sentences] for each in self._ways.values()], np.float32).transpose(2, 0, 1)

    @property
    def nearby(self) -> Floats:
        """For each of the message's terms and each sentence, how surely that or a sentence beside it has the term."""
        return self._ways["near"][: self._own]

    def _ways_held(self, own: list[Term], in_asked: list[Floats]) -> dict[str, Floats]:
        table, index = self._table, self._table.index
        held, asked, reason, acts, around, headed = np.zeros((6, len(self._terms), len(table.all)), np.float32)
        for at, term in enumerate(self._terms):
            held[at], reason[at] = table.held(term, besides=own), table.in_reason(term)
            acts[at] = table.acts(term)
            numbers, strengths = table.matches(term)
            heading = index.headings.find(numbers).best(strengths)[index.scene_of]
            headed[at] = table.by_place(heading)
            around[at] = table.by_place(np.maximum(index.passages.find(numbers).best(strengths), heading))
        for at, values in enumerate(in_asked):
            # A fact that tells what someone is answers 仕事は？ without having the word.
            related = [fact.relation == self._question.relation for fact in index.work.facts]
            asked[at, : table.facts] = np.maximum(
                values, _BY_RELATION * self._question.names_the_relation(own[at]) * np.array(related)
            )
        covered = np.maximum.reduce([held, reason, asked, 0.8 * acts])
        (behind, ahead), far = table.beside(held, _NEAR), np.maximum(*table.beside(held, _WIDE))
        return {
            "own": held,
            "exact": (held >= 1).astype(np.float32),
            "covered": covered,
            "asked": asked,
            "acts": acts,
            "behind": behind,
            "ahead": ahead,
            "near": np.maximum.reduce([covered, behind, 0.8 * ahead]),
            "speech": np.maximum(covered, table.in_speech(held)),
            "wide": np.maximum(covered, far),
            "scene": np.maximum.reduce([covered, far, around]),
            "debut": table.debut(held),
            "heading": headed,
            "previous": np.array([table.shifted(row, 1) for row in held], np.float32).reshape(held.shape),
            "next": np.array([table.shifted(row, -1) for row in held], np.float32).reshape(held.shape),
            "sole": covered / np.maximum((covered**2).sum(axis=1, keepdims=True), 1) ** 0.5,
        }

    def _features(self, at: int, term: Term, query: Query, source: str) -> Features:
        question, word, index = self._question, term.word, self._table.index
        entity = index.work.entity_by_name[term.name].kind if term.name else None
        particle = _PARTICLE.match(query.text, word.end)
        features: dict[str, float] = {
            "bias": 1,
            "weight": math.log(term.weight),
            "rarity": worth_of(index, term) / term.weight,
            "name": term.name is not None,
            "being": entity in ("person", "animal"),
            "proper": word.proper,
            word.kind: 1,
            particle[0] if particle else "bare": 1,
        }
        if source != "message":
            first = min((each for each in query.terms if each.name), key=lambda each: each.word.start, default=None)
            being = features["being"]
            features |= {
                source: 1,
                f"{source}_name": term.name is not None,
                f"{source}_first_name": term is first,
                "points": question.points_back,
                "named": bool(question.query.names),
                "named_being": bool(question.query.names) and being,
                "fresh_person": question.points_at_someone and being and source == "said",
                "answer": source == "said" and entity is not None and entity in self._kinds_asked_before,
                "lateness": word.end / len(query.text),
                "pointed_at": self._pointed_at(term),
                "person": question.points_at_someone and being,
                "length": math.log(1 + len(question.query.terms)),
            }
            return {f"before_{name}": float(value) for name, value in features.items()}
        best = float(self._ways["covered"][at].max(initial=0))
        features |= {
            "part": word.part,
            "best": best,
            "known": best >= 1,
            "spread": math.log1p(float(self._ways["own"][at].sum())) / 4,
            "class": term is question.class_,
            "unsaid": term is question.unsaid,
            "predicate": term is question.predicate,
            "supposed": term is question.supposed,
            "pointed": query.text.endswith(_POINTED, 0, word.start),
            "aside": word.start not in question.clause,
            f"word_{word.key}": 1,
            "lateness": word.end / len(query.text),
        }
        return {name: float(value) for name, value in features.items()}

    def _pointed_at(self, term: Term) -> float:
        """How like the 山 of その山 a word of the exchange before is."""
        query = self._question.query
        pointed = (each for each in query.matter if query.text.endswith(_POINTED, 0, each.word.start))
        return max(
            (float(vectors_of(e.word.key)[1] @ vectors_of(term.name or term.word.key)[0]) for e in pointed), default=0
        )

    def _of_the_words(self, own: list[Term]) -> dict[str, Column]:
        question, table = self._question, self._table
        ways = {name: values[: len(own)] for name, values in self._ways.items()}
        worths = np.array([worth_of(table.index, term) for term in own], np.float32)
        names = np.array([term.name is not None for term in own], np.bool_)
        shares, matter = worths / (worths.sum() or 1), worths * ~names
        of_matter = matter * [term is not question.unsaid for term in own]
        sought = of_matter if of_matter.any() else matter
        columns: dict[str, Column] = {name: shares @ ways[name] for name in ("own", "covered", "near", "wide", "debut")}
        return columns | {
            "previous": table.shifted(columns["own"].astype(np.float32), 1),
            "next": table.shifted(columns["own"].astype(np.float32), -1),
            "matter": of_matter @ ways["own"] / (matter.sum() or 1),
            "matter_covered": sought @ ways["covered"] / (sought.sum() or 1) + (not sought.any()),
            "matter_near": of_matter @ ways["near"] / (of_matter.sum() or 1) + (not of_matter.any()),
            "count_near": of_matter @ ways["near"] / 2,
            "missing": (of_matter * ways["covered"].max(axis=1, initial=0)) @ (1 - ways["scene"]),
            "all_but_one": columns["covered"] + (shares[:, None] * (1 - ways["covered"])).max(axis=0, initial=0),
            "names": names @ ways["covered"] / (names.sum() or 1),
            "names_missing": names @ (ways["scene"] < SURE_MATCH).astype(np.float32) / 2,
            "class_word": np.array([term is question.class_ for term in own], np.float32) @ ways["covered"],
            "predicate": np.array([term is question.predicate for term in own], np.float32) @ ways["covered"],
            "predicate_near": np.array([term is question.predicate for term in own], np.float32) @ ways["near"],
            "supposed": np.array([term is question.supposed for term in own], np.float32) @ ways["covered"],
        }

    def _of_the_place(self) -> dict[str, Column]:
        table, question = self._table, self._question
        index, text = table.index, question.query.text
        scores = ranking_of(index, text).scores
        part = named.part if (named := named_episode(index.work, text)) else None
        inside = [part is not None and part in index.work.parts_of(scene) for scene in index.work.scenes]
        rest = np.nan_to_num(1 - table.time_of if question.order > 0 else table.time_of, nan=1)
        passage = table.by_place(scores / max(float(scores.max()), 1e-6))
        return {
            "passage": passage,
            "best_passage": passage**4,
            "position": np.exp(-6 * rest) * abs(question.order),
            "episode": np.array([*inside, False], np.float32)[table.scene_of],
        }

    def _of_the_context(self, context: Context) -> dict[str, Column]:
        """A question that names nobody leans on the exchange before, and one with a pronoun leans most."""
        table, question, own, terms = self._table, self._question, self._own, self._terms[self._own :]
        leans = 1.0 if question.points_back else 0.15 if question.query.names else 0.5
        worths = np.array([worth_of(table.index, term) for term in terms], np.float32)
        names = np.array([term.name is not None for term in terms], np.bool_)
        sure = (self._ways["covered"][own:] >= 0.8).astype(np.float32)
        fits = worths @ self._ways["near"][own:] + worths @ sure
        here = (fits / max(float(fits.max(initial=0)), 1.5)) ** 4
        behind, ahead = table.beside(here[None].astype(np.float32), 2 * _NEAR)
        scene = next((at for at, each in enumerate(table.index.work.scenes) if each.id == context.scene), None)
        apart = np.where(table.scene_of < 0, np.inf, table.scene_of - (-np.inf if scene is None else scene))
        return {
            "before": leans * np.minimum(worths @ sure / 2, 1),
            "on_the_pointed": question.points_back * (table.about([term.name for term in terms if term.name])),
            "before_name": leans * sure[names].max(axis=0, initial=0),
            "just_told": here,
            "after_the_told": leans * behind[0],
            "near_the_told": leans * np.maximum.reduce([here, behind[0], 0.7 * ahead[0]]),
            "same_scene": leans * (apart == 0),
            "near_scene": leans * np.exp(-np.abs(apart) / 2),
            "goes_on": np.maximum(apart == 1, behind[0]) * np.float32(question.goes_on),
        }
