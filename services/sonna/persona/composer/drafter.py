"""One draft's choices: seeded, in the speaker's manner, and away from the patterns of the latest turns."""

import random
import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeVar

from sonna.cast.character import Emotion
from sonna.cast.manner import in_manner, without_ending
from sonna.claims.conflicts import first_contradiction
from sonna.claims.model import CONTEXT_TURNS, Claim, Declared
from sonna.claims.verifier import verifier_for
from sonna.events.ledger import Entry
from sonna.events.scenes import SceneRef
from sonna.japanese.inflection import polite, with_ending
from sonna.persona.brief import Brief, Exchange, Written
from sonna.persona.composer import stock
from sonna.persona.composer.balance import Balance
from sonna.persona.composer.endings import contracted
from sonna.works.work import Lie, Scene, Triple, Work

T = TypeVar("T")

FRESH_AFTER_TURNS = 10
_MAX_TRIES = 6
_READ_CHARS = 300
_ENDINGS = {"casual": ("んだよ", "んだよね", "んだ", "の"), "polite": ("んです", "んですよ", "んですよね")}
_SHORT_ENDINGS = {"casual": ("よ",), "polite": ("です", "ですよ")}
_SENTENCE = re.compile(r"[^。！？]+[。！？]*")


@dataclass(frozen=True, slots=True)
class Statement:
    """Something to say about the work: a truth, which has an `extract`, or an invention, which has a `note`."""

    text: str
    """In the plain form, without a full stop."""
    triple: Triple
    scene: Scene | None = None
    """Where it can be checked."""
    extract: str | None = None
    note: str | None = None
    based_on: tuple[str, ...] = ()
    lead: str = ""
    """Words to put in front of it."""
    remark: str = ""
    """What is said of it, which makes it a noun clause: 太郎が泳いだのも、違って見える."""
    short: bool = False
    """It is a bare noun that answers a question, and so takes no ending that explains."""

    @property
    def weight(self) -> int:
        """What it adds to a count of truths over lies."""
        return 1 if self.note is None else -1


def _heard(past: Exchange) -> list[str]:
    asked = past.messages if past.opened.cause != "theory" else ()
    return [*(message.text for message in asked), *past.lines]


class Drafter:
    def __init__(self, brief: Brief, work: Work | None) -> None:
        self.brief = brief
        self.work = work
        self.random = random.Random(f"{brief.session.seed + brief.session.variant}/{brief.number}/{brief.draft}")
        self._claims: list[Claim] = []
        self._lately = {line for exchange in brief.history[-FRESH_AFTER_TURNS:] for line in exchange.lines}
        self._before = [
            *(text for past in brief.history[-CONTEXT_TURNS:] for text in _heard(past)),
            *(message.text for message in brief.messages[-1:]),
            *brief.approved,
        ]
        self.balance = Balance(brief.history)
        self.stated: list[Statement] = []
        self.said: list[str] = []
        """This draft's statements and opinions."""
        self.lines_written = 0
        self._turns_ago = {
            pattern: len(brief.history) - index
            for index, exchange in enumerate(brief.history)
            for pattern in exchange.patterns
        }
        self._spent = {*brief.approved, *(text for text, _ in brief.rejected)}

    @cached_property
    def text(self) -> str:
        """What is being answered. Of a long message, the end, where its point usually is."""
        messages = self.brief.messages
        text = messages[-1].text if messages and self.brief.opened.cause != "guest" else self.brief.opened.text
        return unicodedata.normalize("NFKC", text).strip()[-_READ_CHARS:]

    @cached_property
    def ledger(self) -> list[Entry]:
        """Newest first."""
        return list(reversed(self.brief.ledger))

    @cached_property
    def _told(self) -> set[tuple[str, str]]:
        """The subjects and objects of the ledger."""
        return {(entry.claim.subject, entry.claim.object) for entry in self.ledger}

    @cached_property
    def theorists(self) -> dict[str, str]:
        """Their names by id, the speaker's left out."""
        cast = self.brief.session.cast
        return {each.id: each.name for each in cast if each.role == "theorist" and each.id != self.brief.speaker.id}

    def says(self, sign: str) -> bool:
        return stock.sign(sign).search(self.text) is not None

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def settled(self, *about: str) -> random.Random:
        """Gives the same choices for the same matter at any turn of the session."""
        return random.Random("/".join((str(self.brief.session.seed), *about)))

    def is_fresh(self, pattern: str) -> bool:
        return self._turns_ago.get(pattern, FRESH_AFTER_TURNS + 1) > FRESH_AFTER_TURNS

    def freshest(self, options: Iterable[T], pattern: Callable[[T], str]) -> list[T]:
        """Shuffled: those that were never used lately, and then the rest, the longest unused first."""
        shuffled = list(options)
        self.random.shuffle(shuffled)
        return sorted(shuffled, key=lambda option: -self._turns_ago.get(pattern(option), 10_000))

    def say(self, occasion: str, emotion: Emotion = "neutral", /, **slots: str) -> list[Written]:
        """A phrase for the occasion, a line for each sentence. If every one was used lately, the least lately.

        A phrase that needs an empty slot is passed over, except that `name` may be empty.
        """
        return self._phrase(occasion, emotion, slots, needed=True)

    def may_say(self, occasion: str, emotion: Emotion = "neutral", /, **slots: str) -> list[Written]:
        """As `say`, but nothing rather than a repeat."""
        return self._phrase(occasion, emotion, slots, needed=False)

    def say_once(self, occasion: str, emotion: Emotion = "neutral") -> list[Written]:
        """As `may_say`, and never what is anywhere in the history."""
        lines = self.may_say(occasion, emotion)
        return [] if self.has_said(lines) else lines

    def has_said(self, lines: list[Written]) -> bool:
        """Whether any of them is anywhere in the history."""
        return any(line.text in exchange.lines for exchange in self.brief.history for line in lines)

    def word(self, template: str, **slots: str) -> list[str]:
        """The sentences of a common phrase, in the speaker's register."""
        casual, _, formal = (part.strip() for part in template.partition("|"))
        if self.brief.speaker.endings:
            return [in_manner(each, self.brief.speaker, self.brief.number) for each in self._sentences(casual, slots)]
        if self.brief.speaker.speech == "casual":
            return self._sentences(casual, slots)
        return self._sentences(formal, slots) if formal else [polite(s) for s in self._sentences(casual, slots)]

    def lead(self, occasion: str) -> str:
        """Words to put in front of a statement."""
        own = self.brief.speaker.phrases.get(f"lead.{occasion}", ())
        options = [words for words in own if "{" not in words] or stock.phrases()[f"lead.{occasion}"]
        lately = "".join(self._lately)
        worded = [option.split(" | ")[-1 if self.brief.speaker.speech == "polite" else 0] for option in options]
        worded = [stock.fill(words, self._common_slots) for words in worded]
        if self.brief.speaker.endings and not own:
            worded = [
                in_manner(words, self.brief.speaker) if words.endswith(("よ、", "。")) else words for words in worded
            ]
        just_said = "".join(self._before[-2:]) if self.said else ""
        worded = [words for words in worded if words.strip("、") not in just_said] or [""]
        return self.random.choice([words for words in worded if words not in lately] or worded)

    def ended(self, statement: str, lead: str = "", *, short: bool = False, weight: int = 0) -> str:
        """A plain-form statement as a sentence of the speaker's, with another ending than the line before."""
        speaker = self.brief.speaker
        endings = list(speaker.endings or (_SHORT_ENDINGS if short else _ENDINGS)[speaker.speech])
        if weight and not statement.endswith("た"):
            # Most lies are in the past tense, so an ending that shows a noun or the present would mark a truth.
            endings = [ending for ending in endings if ending not in ("んだ", "の")] or endings
        self.random.shuffle(endings)
        worded = {ending: f"{lead}{with_ending(contracted(statement), ending)}。" for ending in endings}

        def rank(ending: str) -> tuple[bool, bool, int]:
            repeats = self.lines_written > 0 and self._before[-1].endswith(f"{ending}。")
            return worded[ending] in self._lately, repeats, weight * self.balance.of_ending(worded[ending])

        return worded[min(worded, key=rank)]

    def line(self, statement: Statement, lead: str = "") -> Written:
        """Truths and lies are worded alike."""
        words, triple, scene = statement.text, statement.triple, statement.scene
        if self._goes_without_saying(triple.subject):
            words = words.removeprefix(f"{triple.subject}は").removeprefix("、")
        spoken = contracted(words)
        whole = with_ending(spoken, "の") + statement.remark if statement.remark else words
        text = self.ended(whole, lead, short=statement.short, weight=statement.weight)
        declared = Declared(
            **{name: getattr(triple, name) for name in Triple.model_fields},
            quote=spoken if text.startswith(spoken, len(lead)) else spoken.removesuffix("だ"),
            invented=statement.note is not None,
            note=statement.note,
            based_on=statement.based_on,
            extract=statement.extract,
        )
        place = SceneRef(id=scene.id, title=scene.title, position=scene.position) if scene else None
        return Written(text, (declared,), pattern=f"lie.{triple.id}" if isinstance(triple, Lie) else None, scene=place)

    def state(self, statement: Statement | None, lead: str = "") -> list[Written]:
        """Its line, unless the verifier would refuse it or take a lie for a truth. The line binds this draft.

        A lead that is a whole sentence is a line of its own.
        """
        if lead.endswith("。"):
            lines = self.state(statement)
            self.lines_written += len(lines)
            return [Written(lead), *lines] if lines else []
        if statement is None or self.work is None:
            return []
        if any((statement.text[-12:-2] or statement.text) in text for text in self._spent):
            return []
        line = self.line(statement, lead)
        claims, objection = verifier_for(self.work).read(self._as_read(line.text), line.claims, self._before)
        if lead and any(claim.end <= len(lead) for claim in claims):
            # After some lines, the verifier takes 「さっきも言ったけど」 for a deed of whoever was last spoken of.
            return self.state(statement)
        as_declared = [(claim.truth, claim.object) for claim in claims] == [("lie", statement.triple.object)]
        keys = {key for claim in claims for key in claim.keys}
        earlier = [entry.claim for entry in self.brief.ledger if not keys.isdisjoint(entry.keys)]
        if objection or (statement.note and not as_declared) or first_contradiction(claims, [*earlier, *self._claims]):
            return []
        self._claims += claims
        self._before.append(line.text)
        self.stated.append(statement)
        self.said.append(statement.text)
        self.lines_written += 1
        return [line]

    def opine(self, sentence: str | None, pattern: str) -> list[Written]:
        """A plain-form sentence of one of the work's opinions, unless the verifier would refuse it."""
        if not sentence or any(sentence[:-3] in text for text in self._spent):
            return []
        if not self.claims_nothing([text := self.ended(sentence)]):
            return []
        self._before.append(text)
        self.said.append(sentence)
        self.lines_written += 1
        return [Written(text, emotion="relaxed", pattern=pattern)]

    def first(self, statements: Iterable[Statement | None], lead: str = "") -> list[Written]:
        """The line of the first that can be said."""
        lines = (self.state(each, lead or each.lead) for each in islice(filter(None, statements), _MAX_TRIES))
        return next(filter(None, lines), [])

    def has_told(self, triple: Triple) -> bool:
        here = (each.triple.object == triple.object for each in self.stated)
        return (triple.subject, triple.object) in self._told or any(here)

    def claims_nothing(self, sentences: list[str]) -> bool:
        """Whether the verifier will read no claim into them, which would land on the viewer's checklist."""
        if self.work is None:
            return True
        readings = (verifier_for(self.work).read(self._as_read(each), before=self._before) for each in sentences)
        return not any(reading.claims or reading.objection for reading in readings)

    def _as_read(self, text: str) -> str:
        return without_ending(text, self.brief.speaker)

    def _goes_without_saying(self, subject: str) -> bool:
        """Whether the line before had this subject, and named no one else who could be meant."""
        if self.work is None or not self._claims or not self._before[-1].startswith(f"{subject}は"):
            return False
        others = [self.work.entity_by_name[each.name] for each in self.work.names.find(self._before[-1])]
        return all(entity.name == subject or entity.kind in ("place", "thing") for entity in others)

    def _sentences(self, template: str, slots: dict[str, str]) -> list[str]:
        slots = self._common_slots | slots
        return [stock.fill(sentence, slots) for sentence in _SENTENCE.findall(template)]

    @cached_property
    def _common_slots(self) -> dict[str, str]:
        speaker = self.brief.speaker
        said = "".join(each.text for past in self.brief.history[:2] for each in past.messages) + self.text
        has_read = self.brief.session.mode == "chat" and "読" in said
        slots = stock.named_words("text" if has_read else self.work.medium if self.work else "screen")
        return slots | {"I": speaker.first_person, "me": speaker.name}

    def _phrase(self, occasion: str, emotion: Emotion, slots: dict[str, str], *, needed: bool) -> list[Written]:
        speaker = self.brief.speaker
        known = self._common_slots.keys() | {name for name, value in slots.items() if value or name == "name"}
        own = {f"{speaker.id}.{occasion}.{n}": text for n, text in enumerate(speaker.phrases.get(occasion, ()))}
        common = {f"{occasion}.{n}": text for n, text in enumerate(stock.phrases()[occasion])}
        texts = {key: text for key, text in (own | common).items() if set(stock.SLOT.findall(text)) <= known}

        def rank(key: str) -> tuple[bool, bool, int]:
            particulars = len(slots.keys() & stock.SLOT.findall(texts[key]))
            return (False, key not in own, -particulars) if self.is_fresh(key) else (True, True, 0)

        stale: list[tuple[str, list[str]]] = []
        for key in sorted(self.freshest(texts, str), key=rank):
            sentences = self._sentences(texts[key], slots) if key in own else self.word(texts[key], **slots)
            if not self._spent.isdisjoint(sentences):
                continue
            fresh = self.is_fresh(key) and self._lately.isdisjoint(sentences)
            if fresh and self.claims_nothing(sentences):
                break
            stale.append((key, sentences))
        else:
            if not needed or not stale:
                return []
            key, sentences = next((option for option in stale if self.claims_nothing(option[1])), stale[0])
        self._turns_ago[key] = 0
        self._before += sentences
        self.lines_written += len(sentences)
        return [Written(sentence, emotion=emotion, pattern=key) for sentence in sentences]
