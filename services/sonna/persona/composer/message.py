"""A viewer's message, searched in the work before anything else is made of it."""

import re
from functools import cached_property
from typing import get_args

from sonna.persona.composer import stock
from sonna.persona.composer.acts import NAME, TITLE, Act, Feeling, act_of, feeling_of
from sonna.persona.composer.pen import Pen
from sonna.persona.composer.setting import last_answer
from sonna.search.answers import Candidate, Context, answers, sentences_of
from sonna.search.cache import index_of
from sonna.search.index import Index
from sonna.search.questions import read_question, respelt
from sonna.search.sentences import Sentences
from sonna.search.settings import Search
from sonna.search.words import words
from sonna.settings import load
from sonna.works.work import Entity, Work

_LAUGHTER = re.compile(r"\(笑\)|(?<![一-龥])笑+$")
_CENTRAL = 2
_ANSWERED = 0.25
_NO_QUESTIONS = tuple(act for act in get_args(Act) if act not in ("question", "next", "where", "correct"))
_RELEVANT = 6
_RELEVANT_SHARE = 0.35


def index(work: Work) -> Index:
    return index_of(work, load(Search))


def sentences(work: Work) -> Sentences:
    return sentences_of(index(work))


def keys(text: str) -> set[str]:
    """Its content words, in one spelling."""
    return {word.key for word in words(text)}


class Message:
    def __init__(self, pen: Pen, work: Work, text: str | None = None) -> None:
        self.pen, self.work = pen, work
        self.question = read_question(index(work), _LAUGHTER.sub("", pen.text if text is None else text))
        self.wanted = self.question.wanted
        self.entities: list[Entity] = [work.entity_by_name[name] for name in self.question.query.names]
        self.matter = {term.word.key for term in self.question.query.matter}
        """What it says beyond naming someone or something."""

    @cached_property
    def act(self) -> Act:
        """The classifier's choice, among those that fit the director's reading, the history and the search."""
        pen, opened = self.pen, self.pen.brief.opened
        if self.entities and not pen.says("you") and any(each.asks.search(pen.text) for each in stock.tastes()):
            return "question" if self.wanted else "remark"
        asks = pen.says("question") or opened.intent == "question"
        corrects = opened.intent == "correction" and pen.says("correction")
        against: dict[tuple[Act, ...], bool] = {
            ("hello", "thanks", "life", "other", "assent"): self.names_someone,
            ("finished",): self.names_someone and not pen.says("finished"),
            ("remark",): pen.says("finished") and not pen.brief.history and self.feeling == "none",
            ("doubt", "correct", "repeat", "why_like"): not pen.brief.history,
            ("hello", "bye", "thanks"): pen.text.endswith("?"),
            ("doubt",): not opened.situation.doubted,
            ("correct",): opened.intent != "correction" and not pen.says("correction"),
            ("life", "assent", "remark", "relate", "confirm", "hello", "bye", "thanks"): corrects,
            ("question", "ponder", "opinion", "why_like", "where"): not asks,
            ("where",): not pen.says("which_scene"),
            ("other", "opinion", "fav_person", "fav_scene", "why_like"): not pen.says("about_her"),
            _NO_QUESTIONS: asks and self.wanted is not None and self.chance >= _ANSWERED,
        }
        unlikely = [act for acts, holds in against.items() if holds for act in acts]
        return act_of(self._masked, unlikely)

    @cached_property
    def feeling(self) -> Feeling:
        return feeling_of(self._masked)

    @cached_property
    def _masked(self) -> str:
        text = self._without_title
        for mention in reversed(self.work.names.find(text)):
            if mention.name in self._own_names:
                text = text[: mention.start] + NAME + text[mention.end :]
        return text

    @cached_property
    def _without_title(self) -> str:
        """A title may hold the hero's name, or be the name of a thing."""
        text = respelt(index(self.work), self.pen.text)
        for title in sorted((self.work.title, *self.work.aliases), key=len, reverse=True):
            if not self.work.names.resolve(title) or self.pen.says("finished"):
                text = text.replace(title, TITLE)
        return text

    @cached_property
    def _own_names(self) -> set[str]:
        """妹 and 犬 name someone of the work too, and may still be the viewer's own."""
        central = {entity.name for entity in self.work.entities[:_CENTRAL]}
        return {
            term.name for term in self.question.query.terms if term.name and (term.name in central or not term.plain)
        }

    @cached_property
    def relevant(self) -> list[str]:
        """The sentences that have a good part of its matter, the likeliest first."""
        return [each.sentence.text for each in self.found[:_RELEVANT] if each.features["matter"] >= _RELEVANT_SHARE]

    @cached_property
    def found(self) -> list[Candidate]:
        last = last_answer(self.pen)
        if last is None:
            return answers(index(self.work), self.question, Context())
        # After an answer, a pronoun means what was asked about rather than what she went on to add.
        meant = last.claims[:1] if last.opened.intent == "question" else last.claims
        scene, asked = meant[0].scene, "".join(message.text for message in last.messages[-1:])
        context = Context(scene.id if scene else None, asked, "".join(entry.sentence for entry in meant))
        return answers(index(self.work), self.question, context)

    @property
    def chance(self) -> float:
        """That the likeliest sentence answers it."""
        return self.found[0].chance if self.found else 0.0

    @property
    def coverage(self) -> float:
        """The largest share of it that one of the likeliest sentences has."""
        return max((each.coverage for each in self.found[:5]), default=0.0)

    @property
    def names_someone(self) -> bool:
        return NAME in self._masked

    def share_of(self, text: str) -> float:
        """How much of its matter `text` has."""
        return len(self.matter & keys(text)) / len(self.matter) if self.matter else 0.0
