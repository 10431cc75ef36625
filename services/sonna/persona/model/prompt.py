"""The prompt for a brief. It depends on the brief and `prompts.yaml` alone, so a replay can build it again."""

import hashlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sonna.claims.guard import fishes_for_lies
from sonna.events.ledger import Entry
from sonna.events.messages import MessagePosted
from sonna.events.scenes import Excerpt
from sonna.events.turns import TurnOpened
from sonna.models.provider import Prompt
from sonna.models.quoting import clipped, quoted, shown
from sonna.persona.brief import Brief, Exchange
from sonna.persona.model import context
from sonna.persona.model.instructions import schema, system, wording

MAX_TOKENS = 1024
MAX_CHARS = 7000
"""Material is left out to keep a prompt within this."""

_MESSAGES, _REACTIONS, _SUGGESTIONS, _REMEMBERED = 6, 4, 3, 5
_NAME_CHARS, _ITEM_CHARS, _TURN_CHARS, _MESSAGE_CHARS = 30, 120, 600, 1000


@dataclass(frozen=True, slots=True)
class Asked:
    prompt: Prompt
    ledger: tuple[Entry, ...]
    material: tuple[Excerpt, ...]
    """Both as the prompt numbers them, from 1."""

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.prompt.text.encode()).hexdigest()


def ask(brief: Brief) -> Asked:
    ledger, people, described = tuple(context.claims(brief)), _People(brief), brief.found.described
    instructions = system(brief.session, brief.speaker, limited=brief.limit is not None)
    talk = _sections(
        described=[quoted(described, _TURN_CHARS)] if described else [],
        ledger=[f"{number}. {_claim(brief, entry)}" for number, entry in enumerate(ledger, 1)],
        remembered=list(_remembered(brief)),
        history=_history(context.history(brief), people),
        reactions=list(_reactions(brief)),
        now=list(_news(brief, people)),
        hints=list(_hints(brief)),
        task=list(_task(brief, ledger)),
    )
    room = (
        MAX_CHARS - len(instructions) - sum(len(row) + 1 for row in ("", "", wording()["headings"]["material"], *talk))
    )
    material = context.material(brief, room)
    rows = _sections(material=[f"{number}. {shown(each)}" for number, each in enumerate(material, 1)])
    return Asked(Prompt(instructions, "\n".join([*rows, *talk]), schema(brief), MAX_TOKENS), ledger, material)


def _sections(**sections: list[str]) -> list[str]:
    return [row for name, rows in sections.items() if rows for row in (wording()["headings"][name], *rows)]


def _claim(brief: Brief, entry: Entry) -> str:
    """The same for a lie and a truth."""
    speaker = next((character.name for character in brief.session.cast if character.id == entry.speaker), "")
    subject = entry.claim.subject
    about = (
        "" if subject in entry.sentence else wording()["labels"]["about"].format(subject=quoted(subject, _NAME_CHARS))
    )
    return f"{speaker}: {quoted(entry.sentence, 2 * _ITEM_CHARS)}{about}"


class _People:
    """Names every speaker. Viewers are numbered by id, since two may have one name."""

    def __init__(self, brief: Brief) -> None:
        self._brief, self._labels = brief, wording()["labels"]
        self._addressed = {message.viewer.id for message in brief.messages}
        self._numbers: dict[str, int] = {}

    def speaker(self, exchange: Exchange) -> str:
        name = exchange.speaker.name
        return str(self._labels["you"].format(name=name)) if exchange.speaker.id == self._brief.speaker.id else name

    def messages(self, messages: Sequence[MessagePosted], most: int, limit: int) -> Iterator[str]:
        for message in messages[:most]:
            viewer, gift = message.viewer, message.gift
            number = self._numbers.setdefault(viewer.id, len(self._numbers) + 1)
            who = self._labels["addressed" if viewer.id in self._addressed else "viewer"].format(number=number)
            who += f" {quoted(viewer.name, _NAME_CHARS)}" if viewer.name else ""
            if gift:
                who += self._labels["gift"].format(amount=f"{gift.amount:,.10g}", currency=quoted(gift.currency))
            yield f"{who}: {quoted(message.text, limit)}"
        if len(messages) > most:
            yield self._labels["more"].format(count=len(messages) - most)

    def cue(self, opened: TurnOpened, limit: int) -> Iterator[str]:
        if opened.text and opened.cause in self._labels:
            name = f" {quoted(opened.guest, _NAME_CHARS)}" if opened.guest else ""
            yield f"{self._labels[opened.cause]}{name}: {quoted(opened.text, limit)}"


def _history(exchanges: Sequence[Exchange], people: _People) -> list[str]:
    lines: list[str] = []
    for exchange in exchanges:
        latest = any(exchange is each for each in exchanges[-context.LAST_EXCHANGES :])
        if exchange.opened.cause != "theory":
            lines += people.messages(exchange.messages, 2, _TURN_CHARS // 2 if latest else _ITEM_CHARS)
        # The audience heard a guest and saw a game event, but it never saw a card or the script.
        if exchange.opened.cause in ("guest", "game"):
            lines += people.cue(exchange.opened, _ITEM_CHARS)
        said = "".join(exchange.lines)
        lines.append(f"{people.speaker(exchange)}: {quoted(said, _TURN_CHARS if latest else 2 * _ITEM_CHARS)}")
    return lines


def _remembered(brief: Brief) -> Iterator[str]:
    known, words = brief.remembered, wording()["remembered"]
    if known.name:
        yield words["name"].format(name=quoted(known.name, _NAME_CHARS))
    if known.visits:
        yield words["visits"].format(count=known.visits)
    for name, things in (("likes", known.likes), ("seen", known.said("seen"))):
        if things:
            yield words[name].format(things="、".join(quoted(each, _NAME_CHARS) for each in things[:_REMEMBERED]))
    for each in known.watched[:_REMEMBERED]:
        # A limit can be named after a scene, which a show's audience may not have reached.
        limit = each.limit if brief.session.mode == "chat" else None
        far = words["how_far"].format(label=quoted(limit.label)) if limit and limit.placed else ""
        yield words["watched"].format(title=quoted(each.title, _NAME_CHARS)) + far
    for score in known.scores[:1]:
        yield words["score"].format(right=score.right, guessed=score.guessed)


def _reactions(brief: Brief) -> Iterator[str]:
    heard = {id_: text for each in brief.history for id_, text in zip(each.line_ids, each.lines, strict=False)}
    for reaction in brief.opened.situation.reactions[-_REACTIONS:]:
        line = quoted(heard[reaction.line]) if reaction.line in heard else wording()["labels"]["just_now"]
        yield f"{line} → {wording()['reactions'][reaction.kind]} ×{reaction.count}"


def _news(brief: Brief, people: _People) -> Iterator[str]:
    labels = wording()["labels"]
    if brief.opened.cause != "theory":
        yield from people.messages(brief.messages, _MESSAGES, _ITEM_CHARS if brief.messages[1:] else _MESSAGE_CHARS)
    if heading := brief.opened.situation.script_heading:
        yield f"{labels['heading']}: {quoted(heading)}"
    yield from people.cue(brief.opened, _MESSAGE_CHARS)


def _hints(brief: Brief) -> Iterator[str]:
    """What rules guess of the message. They are often wrong, so nothing else in the prompt depends on them."""
    opened, situation, found = brief.opened, brief.opened.situation, brief.found
    answering, work = opened.cause == "message", brief.session.work
    applies = {
        opened.intent or "": answering and opened.intent,
        "doubted": work and situation.doubted,
        "fishing": work and any(fishes_for_lies(message.text) for message in brief.messages),
        "newcomer": situation.newcomer,
        "answers_question": situation.open_question and situation.answers_question,
        "other_work": brief.other_work,
        "no_scene": answering and found.suggestions and not (found.material or brief.other_work),
    }
    values = {
        "question": quoted(situation.open_question or ""),
        "title": quoted(brief.other_work or ""),
        "titles": "、".join(quoted(scene.title) for scene in found.suggestions[:_SUGGESTIONS]),
    }
    yield from (wording()["hints"][name].format(**values) for name, holds in applies.items() if holds)


def _task(brief: Brief, ledger: Sequence[Entry]) -> Iterator[str]:
    words, opened, work = wording(), brief.opened, brief.session.work
    yield words["causes"][opened.cause]
    yield from _situation(brief)
    if work and opened.cause in ("message", "theory", "script", "silence"):
        yield from _lies(brief, ledger)
    if brief.approved:
        yield words["again"]["approved"].format(text=quoted("".join(brief.approved), _TURN_CHARS))
    for text, reason in brief.rejected:
        # Under a limit the line itself may be the spoiler.
        again = words["again"]["unquoted" if brief.limit else "rejected"]
        yield again.format(text=quoted(text), reason=clipped(reason, 2 * _ITEM_CHARS))
    yield words["length"].format(chars=opened.target_chars)


def _situation(brief: Brief) -> Iterator[str]:
    opened, situation = brief.opened, brief.opened.situation
    live, answering = brief.session.mode == "live", opened.cause == "message"
    applies = {
        "limit": brief.found.seen_up_to,
        "open_question": situation.open_question and not situation.answers_question,
        "no_question": live and (situation.open_question or not situation.may_ask),
        "returning": situation.returning,
        "no_script": live and answering,
        "private": opened.private_to is not None,
        "regular": brief.returning,
        "strangers": live and answering,
    }
    values = {"question": quoted(situation.open_question or ""), "scene": quoted(brief.found.seen_up_to or "")}
    yield from (wording()["situations"][name].format(**values) for name, holds in applies.items() if holds)


def _lies(brief: Brief, ledger: Sequence[Entry]) -> Iterator[str]:
    """Says whether to invent, since a model cannot keep a ratio across calls. What to invent is the model's."""
    say, opened = wording()["lies"], brief.opened
    told = any(entry.turn == opened.turn and entry.claim.truth == "lie" for entry in brief.ledger[-8:])
    if opened.cause == "theory":
        base = context.foundation(brief)
        lines = [entry.line for entry in ledger]
        yield say["theory"].format(
            base=say["numbered"].format(number=lines.index(base.line) + 1) if base else say["latest"]
        )
        return
    if any(each.opened.cause == "theory" for each in brief.history[-2:]):
        yield say["support"]
    # An answer without a lie is followed by one with, and the others by one in two: two of three in all.
    last = next((each for each in reversed(brief.history) if each.speaker.id == brief.speaker.id), None)
    lied = last is not None and any(entry.claim.truth == "lie" and not entry.claim.repeats for entry in last.claims)
    chance = random.Random(f"{brief.session.seed}:{brief.number}")
    order, kind = chance.choice(("lie_first", "lie_last")), chance.choice(say["kinds"])
    yield say["rest"] if told or (lied and chance.random() < 0.5) else say[order] + say["kind"].format(kind=kind)
