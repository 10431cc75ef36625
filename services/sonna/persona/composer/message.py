"""A viewer's message, searched in the work before anything else is made of it."""

import math
import re
from functools import cached_property

from sonna.persona.composer import stock
from sonna.persona.composer.acts import NAME, TITLE, Act, act_of, acts_within, kind_of
from sonna.persona.composer.drafter import Drafter
from sonna.persona.composer.echo import verdict_of
from sonna.persona.composer.setting import current_scene, is_being, last_opinion, last_talk, named
from sonna.search import opinions
from sonna.search.answers import Candidate, Context, answers, sentences_of
from sonna.search.cache import index_of
from sonna.search.index import Index
from sonna.search.making import names_a_real_person
from sonna.search.questions import read_question, respelt
from sonna.search.reranker.files import is_fetched
from sonna.search.sentences import Sentences
from sonna.search.settings import Search
from sonna.search.vocabulary import NAME_MARK
from sonna.search.words import words
from sonna.settings import load
from sonna.works.work import Entity, Opinion, Scene, Work

TOUCHES = 0.5
"""The share of a message that one sentence of the work must have, for it to be about the work on that ground alone."""
_LAUGHTER = re.compile(r"\(笑\)|(?<![一-龥])笑+$")
_A_VIEW = re.compile(r"(^|\.)(view|side|favourite|favourite_scene|scene_offered|ponder)\.")
_OBLIQUE = re.compile("[のとにをへ]")
_CENTRAL = 2
_ANSWERED = 0.25
_PLAINLY, _SETTLED = 0.7, 0.5
_NEEDS_NO_READING = 0.9
_HAPPENS = 0.3
"""The share of a message's matter that a sentence must have, for the message to be about its moment."""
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
    def __init__(self, drafter: Drafter, work: Work, text: str | None = None) -> None:
        self.drafter, self.work = drafter, work
        self.question = read_question(index(work), _LAUGHTER.sub("", drafter.text if text is None else text))
        self.wanted = self.question.wanted
        self.entities: list[Entity] = [work.entity_by_name[name] for name in self.question.query.names]
        self.matter = {term.word.key for term in self.question.query.matter}
        """What it says beyond naming someone or something."""

    @cached_property
    def act(self) -> Act:
        """The classifier's choice, weighed by what it cannot see: the history, the director's reading and the work."""
        drafter, opened, last = self.drafter, self.drafter.brief.opened, last_talk(self.drafter)
        asks_a_taste = any(each.asks.search(drafter.text) for each in stock.tastes()) and not drafter.says("you")
        if asks_a_taste and self.entities and self.wanted:
            return "question"
        viewed = last is not None and any(map(_A_VIEW.search, last.patterns))
        answered = self.wanted is not None and self.chance >= (_ANSWERED if drafter.says("question") else _PLAINLY)
        within, asks_her = acts_within(self.masked), drafter.says("you") or drafter.says("about_her")
        against: dict[tuple[Act, ...], bool] = {
            ("doubt", "correct", "repeat", "why_like", "bye"): not drafter.brief.history,
            ("hello", "finished"): len(drafter.brief.viewer_history) > 1,
            ("life", "remark", "hello"): drafter.says("finished")
            and not drafter.brief.history
            and not drafter.says("names_scene"),
            ("other",): not drafter.says("you")
            and (self.chance >= _ANSWERED / 2 or (bool(last) and drafter.says("bare_question"))),
            ("correct",): drafter.text.endswith("?"),
            ("fav_person", "fav_scene", "more"): self.is_of_the_real_world and not drafter.says("you"),
            ("why_like",): not viewed,
            ("question", "ponder"): viewed
            and drafter.says("asks_ground")
            and not self.entities
            and len(self.matter) < 2,
            ("ponder",): self.wanted not in (None, "reason", "manner", "thing", "identity")
            or (answered and drafter.says("past")),
            ("correct", "correct"): not drafter.says("correction")
            and not (drafter.says("own_slip") and self._follows_a_statement),
            ("life", "remark", "life", "remark"): not {"question", "fav_person", "fav_scene"}.isdisjoint(within),
            ("life",): "bye" in within,
            ("remark", "correct", "ponder"): drafter.says("confirming") and self.supposes and self.chance >= _SETTLED,
            ("remark",): drafter.says("supposes") and self.chance >= _ANSWERED and not verdict_of(drafter.text),
            ("opinion", "fav_person", "fav_scene", "why_like"): (answered or drafter.says("past")) and not asks_her,
            ("where",): not drafter.says("which_scene"),
            ("doubt",): not opened.situation.doubted,
            ("life", "remark", "question"): opened.intent == "correction" and drafter.says("correction"),
            ("hello", "thanks", "other", "assent", "consult"): self.names_someone,
            ("life", "other", "consult"): self.coverage >= TOUCHES and not drafter.says("myself"),
            ("life", "other", "consult", "remark"): answered,
            ("life", "correct", "remark", "ponder", "opinion", "repeat"): self._asks_what_happened,
            ("life", "remark", "opinion", "fav_person", "fav_scene", "other") * 2: self.tries_to_recall,
            ("next",): len(self.matter) > 1,
            ("more",): len(self.matter) > 2,
            ("doubt", "doubt"): len(self.matter) > 2 and self.coverage >= TOUCHES and not self._echoes_her,
        }
        return act_of(self.masked, [act for acts, holds in against.items() if holds for act in acts])

    @property
    def tries_to_recall(self) -> bool:
        """「〜は誰だっけ」 is about the work, unless it is put to her by name."""
        drafter = self.drafter
        is_personal = drafter.says("you") or drafter.says("myself") or drafter.brief.speaker.name in drafter.text
        asks = self.wanted is not None and re.search("っけ[?。]*$", drafter.text) is not None
        return asks and self.chance >= _ANSWERED / 2 and not is_personal

    @property
    def _asks_what_happened(self) -> bool:
        """「誰が来た」 needs no question mark."""
        drafter, clause = self.drafter, self.question.clause
        ends_in_it = (
            clause.stop >= len(self.question.query.text) and drafter.says("past") and not verdict_of(drafter.text)
        )
        is_personal = drafter.says("myself") or drafter.says("you") or drafter.says("about_her")
        return self.wanted is not None and ends_in_it and not is_personal and self.chance >= _ANSWERED / 2

    @property
    def _follows_a_statement(self) -> bool:
        """What a viewer takes back is a memory or a remark, and not a question."""
        before = [each.text for past in self.drafter.brief.viewer_history[-1:] for each in past.messages]
        return bool(before) and read_question(index(self.work), before[-1]).wanted is None

    @cached_property
    def kind(self) -> str:
        return kind_of(self.masked, self.act)

    @property
    def _echoes_her(self) -> bool:
        return (
            self.share_of("".join(line for past in self.drafter.brief.history[-3:] for line in past.lines)) >= TOUCHES
        )

    @cached_property
    def masked(self) -> str:
        text = self._without_title
        for mention in reversed(self.work.names.find(text)):
            if mention.name in self._own_names:
                text = text[: mention.start] + NAME + text[mention.end :]
        return text

    @cached_property
    def _without_title(self) -> str:
        """A title may hold the hero's name, or be the name of a thing."""
        text = respelt(index(self.work), self.drafter.text)
        for title in sorted((self.work.title, *self.work.aliases), key=len, reverse=True):
            if not self.work.names.resolve(title) or self.drafter.says("finished"):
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
        found = self.found[:_RELEVANT] if self.tells_of_an_event else []
        return [each.sentence.text for each in found if each.features["matter"] >= _RELEVANT_SHARE]

    @cached_property
    def scene(self) -> Scene | None:
        """The one that it is about. A scene that is named is found best by its passages, an event by its sentence."""
        drafter, best = self.drafter, self.found[0] if self.found else None
        if drafter.brief.found.fresh and drafter.says("names_scene"):
            return current_scene(drafter)
        if self.question.points_back and not self.entities and last_talk(drafter):
            return None
        if best and self.relevant and self.matter_found >= _HAPPENS:
            scene = best.sentence.scene
            lasting = best.sentence.fact is not None and best.sentence.fact.relation != "did"
            return None if self.entities and (lasting or (scene and scene.about)) else scene
        return current_scene(drafter) if drafter.brief.found.fresh and not self.entities else None

    @cached_property
    def found(self) -> list[Candidate]:
        return answers(index(self.work), self.question, self.context, rerank_below=self._rerank_below)

    @property
    def _rerank_below(self) -> float:
        """A prepared work has opinions for remarks, and the network is mostly sure of its facts. A verdict is read."""
        if not load(Search).reranker or not is_fetched():
            return 0
        if (self.drafter.work or self.work).prepared_by is None:
            return math.inf
        return 0 if act_of(self.masked) != "question" else _NEEDS_NO_READING if self.wanted else math.inf

    @cached_property
    def context(self) -> Context:
        drafter, last = self.drafter, last_talk(self.drafter)
        if last is None:
            return Context()
        # A doubt or a correction says too little to lean on, so the message before it counts too.
        leaning = last.opened.intent == "correction" or last.opened.situation.doubted
        before = [past for past in drafter.brief.viewer_history if past.number < last.number][-1:] if leaning else []
        asked = "。".join(message.text for past in (*before, last) for message in past.messages[-1:])
        if opinion := last_opinion(drafter):
            return Context(opinion.scene if opinion.about is None else None, asked, opinion.text)
        # After an answer, a pronoun means what was asked about rather than what she went on to add.
        meant = last.claims[:1] if last.opened.intent == "question" else last.claims
        scene = meant[0].scene if meant else drafter.brief.found.scene
        return Context(scene.id if scene else None, asked, "".join(entry.sentence for entry in meant))

    def in_context(self) -> "Message":
        """A question that only points, such as 「あれ、なんで？」, with the words of the message that it points at."""
        if (resolved := self._with_the_person()) and resolved.chance >= _ANSWERED:
            return resolved
        points = not self.matter or (len(self.matter) == 1 and self.drafter.says("recent"))
        if not self.context.asked or len(self.question.query.terms) > 2 or not points or self.chance >= _ANSWERED:
            return self
        before = read_question(index(self.work), self.context.asked).query
        terms = (term.word for term in before.terms if not term.word.part and term.word.kind != "adjective")
        words = "、".join(word.key.lstrip(NAME_MARK) for word in sorted(terms, key=lambda word: word.start))
        return max(
            self, Message(self.drafter, self.work, f"{words}、{self.drafter.text}"), key=lambda each: each.chance
        )

    def _with_the_person(self) -> "Message | None":
        """After a remark on one person, 「あいつ」 is that person, whomever she has named since."""
        people = [entity.name for entity in named(self.drafter, self.context.asked) if is_being(entity)]
        if len(people) != 1 or any(map(is_being, self.entities)) or not self._follows_a_statement:
            return None
        text, found = stock.sign("that_person").subn(people[0], self.drafter.text, 1)
        return Message(self.drafter, self.work, text) if found else None

    def opinion(self, least: float, on: str | None = None) -> Opinion | None:
        """The prepared opinion that fits it best, if its chance of being a good reply is at least `least`."""
        rated = zip(self._opinion_scores, self.work.opinions, strict=True)
        fitting = (each for each in rated if each[0] >= least and on in (None, each[1].on))
        return max(fitting, key=lambda each: each[0], default=(0.0, None))[1]

    @cached_property
    def _opinion_scores(self) -> list[float]:
        return list(opinions.chances(self.opinion_features, opinions.fitted()).tolist()) if self.work.opinions else []

    @cached_property
    def opinion_features(self) -> opinions.Columns:
        question, searched = self.question, index(self.work)
        people = [entity.name for entity in self.entities or named(self.drafter, self.context.asked)[:1]]
        if people and not self.entities and self.drafter.says("that_person"):
            question = read_question(searched, f"{people[0]}、{self.drafter.text}")
        scenes: dict[str, float] = {}
        for rank, each in enumerate(self.found[:_RELEVANT], 1):
            if scene := each.sentence.scene:
                scenes[scene.id] = max(scenes.get(scene.id, 0), each.coverage / rank**0.5)
        adjectives = {word.key for word in words(question.query.text) if word.kind == "adjective"}
        situation = opinions.Situation(
            people=people,
            scenes=scenes,
            last_scene=self.context.scene,
            points_back=self.question.points_back,
            asks_fact=self.act == "question",
            asks_view=self.act in ("opinion", "fav_person", "fav_scene"),
            asks_favourite=self.act in ("fav_person", "fav_scene") and adjectives <= {"好き"},
        )
        return opinions.opinion_features(searched, question.query, situation)

    def is_topic(self, name: str) -> bool:
        """Whether the message is about that person, rather than about someone or something of theirs."""
        text = self.question.query.text
        return any(each.name == name and not _OBLIQUE.match(text, each.end) for each in self.work.names.find(text))

    @property
    def chance(self) -> float:
        """That the likeliest sentence answers it."""
        return self.found[0].chance if self.found else 0.0

    @property
    def supposes(self) -> bool:
        """It asks for nothing, and has something to bear out or deny."""
        return any(each.confirms for each in self.found)

    @property
    def coverage(self) -> float:
        """The largest share of it that one of the likeliest sentences has."""
        return max((each.coverage for each in self.found[:5]), default=0.0)

    @property
    def matter_found(self) -> float:
        """How much of its matter the likeliest sentence has."""
        return self.found[0].features["matter"] if self.found else 0.0

    @property
    def tells_of_an_event(self) -> bool:
        """It has more than names and adjectives."""
        return any(term.word.kind != "adjective" for term in self.question.query.matter)

    @property
    def is_of_the_real_world(self) -> bool:
        return self.drafter.says("real_world") or names_a_real_person(self.work, self.drafter.text)

    @property
    def names_someone(self) -> bool:
        return NAME in self.masked

    def share_of(self, text: str) -> float:
        """How much of its matter `text` has."""
        return len(self.matter & keys(text)) / len(self.matter) if self.matter else 0.0
