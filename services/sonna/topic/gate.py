"""The first stage, which calls no model: it compares a message with where the talk is."""

from dataclasses import dataclass
from functools import lru_cache

from sonna.japanese.names import Names
from sonna.search import cues
from sonna.search.cache import ranking_of
from sonna.search.fit import fits
from sonna.search.index import Index
from sonna.search.query import Term, words_and_names
from sonna.search.ranking import Ranking
from sonna.topic.request import Question

_HELD = 0.6
_TELLING = 0.62
_RARE = 0.8
_CLEARLY_BETTER = 1.25
_FAR_BETTER = 3.0
_SURELY_HELD = 0.7


@dataclass(frozen=True, slots=True)
class Verdict:
    shift: bool
    """What the rules say."""
    sure: bool = True
    """Where they are not, a model judges, if there is one."""


@dataclass(frozen=True, slots=True)
class Signs:
    new: tuple[Term, ...]
    """The message's words that neither the talk nor its scene has."""
    echoes: bool
    """It takes up a word of the talk, other than a name."""
    elsewhere: bool
    """It fits another part of the work clearly better."""
    landmark: bool
    """A new word of it is a name, or a thing that belongs to that other part; or that part fits far better."""


def weigh(index: Index, question: Question, text: str) -> Verdict:
    """`text` is the message with its pronouns resolved."""
    current = question.current
    if not question.may_shift or not (question.history or (current and (current.scene or current.described))):
        return Verdict(shift=False)
    if cues.has("turn", text) or (cues.has("another", text) and cues.has("scene", text)):
        return Verdict(shift=True)
    ranking = ranking_of(index, text)
    if ranking.numbered:
        return Verdict(shift=not (current and current.scene) or current.scene.id != index.places[ranking.best].scene.id)
    signs = _signs(index, question, ranking)
    placed = signs.elsewhere and (cues.has("opening", text) or cues.has("ending", text))
    points, aside = placed or cues.has("scene", text), cues.has("aside", text) or cues.has("addition", text)
    if not signs.new and not (points and signs.elsewhere):
        return Verdict(shift=False)
    if cues.has("anaphora", text) or cues.has("doubt", text) or cues.has("likeness", text):
        return Verdict(shift=points and signs.landmark and not signs.echoes, sure=not signs.landmark)
    if points:
        return Verdict(shift=signs.elsewhere or not signs.echoes, sure=signs.elsewhere and not signs.echoes)
    if signs.echoes:
        return Verdict(shift=signs.landmark and aside, sure=not signs.landmark)
    if cues.has("wondering", text) and not aside:
        return Verdict(shift=False, sure=not signs.landmark)
    things = any(term.word.noun for term in signs.new)
    if signs.landmark or aside or (things and cues.has("chatter", text)):
        return Verdict(shift=True, sure=signs.landmark and aside)
    return Verdict(shift=False, sure=not (things and signs.elsewhere))


def read_ahead(index: Index, said: str, answer: str) -> None:
    """Leaves in the caches what `weigh` will want to know of the last exchange."""
    fits(ranking_of(index, answer))
    _keys(index.names, said)
    _keys(index.names, answer)


def _here(index: Index, question: Question) -> list[int]:
    """The places that the talk is at: the current scene's, and those that a character's last answer told of."""
    current = question.current
    places = [index.locate(current.scene.id, current.passages)] if current and current.scene else []
    for answer in [said for said in question.history if said.speaker][-1:]:
        told = ranking_of(index, answer.text)
        places += [told.best] if fits(told) else []
    return [at for place in places if place is not None for at in index.surroundings(place)]


@lru_cache(maxsize=1024)
def _keys(names: Names, text: str) -> frozenset[str]:
    """An utterance stays in the history for several turns."""
    return frozenset(word.key for word in words_and_names(names, cues.fold(text)))


def _signs(index: Index, question: Question, ranking: Ranking) -> Signs:
    current = question.current
    talk = [*(utterance.text for utterance in question.history), (current and current.described) or ""]
    spoken = {key for text in talk for key in _keys(index.names, text)}
    here = _here(index, question)
    best = ranking.best
    nearby = float(ranking.scores[here].max(initial=0))
    elsewhere = best not in here and fits(ranking) and ranking.scores[best] > _CLEARLY_BETTER * nearby
    terms = [(row, term) for row, term in enumerate(ranking.query.terms) if not term.word.part]
    new = [
        (row, term)
        for row, term in terms
        if term.word.key not in spoken and ranking.held[row, here].max(initial=0) < (1 if term.name else _HELD)
    ]
    there = [term for row, term in new if ranking.held[row, best] >= _SURELY_HELD and term.weight > _TELLING]
    thing = any(term.word.noun and term.weight > _RARE for term in there)
    far = bool(there and ranking.query.names) and ranking.scores[best] > _FAR_BETTER * nearby
    return Signs(
        new=tuple(term for _, term in new),
        echoes=any(term.word.key in spoken and not term.name and term.weight > _TELLING for _, term in terms),
        elsewhere=bool(elsewhere),
        landmark=any(term.name for _, term in new) or (bool(elsewhere) and (thing or far or len(there) > 1)),
    )
