"""The view that most services fold: messages, turns and lines, what of them was heard, and the ledger.

Folding changes the view in place, and costs the same at any length of session. Only `evolve` may change it.
"""

from dataclasses import dataclass, field
from datetime import datetime

from sonna.cast.character import Character
from sonna.claims.model import Claim
from sonna.events.audio import LineHeld, LineVoiced
from sonna.events.drafts import COMPOSER, FIXED, DraftEnded, LineDeclared, LineDrafted, TurnWritten
from sonna.events.ledger import Entry, Ledger
from sonna.events.limits import LimitChosen, LimitSet
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.playback import LineCorrected, LineReleased, LineSettled, Settlement
from sonna.events.record import Record
from sonna.events.scenes import SceneRetrieved, TopicKept, TopicShifted
from sonna.events.sessions import (
    PinnedWork,
    RevealRequested,
    SessionClosed,
    SessionFaulted,
    SessionStarted,
    VoiceSwitched,
)
from sonna.events.turns import TurnCancelled, TurnClosed, TurnDiscarded, TurnOpened, TurnPrepared
from sonna.events.verdicts import LineApproved, LineRejected, LineRevised
from sonna.events.viewers import ViewerRecalled
from sonna.works.spoilers import Limit, is_within

READS = frozenset(
    event.type
    for event in (
        *(SessionStarted, RevealRequested, SessionClosed, SessionFaulted, MessagePosted, MessageSettled),
        *(TurnOpened, TurnCancelled, TurnWritten, TurnClosed, TopicKept, TopicShifted, SceneRetrieved),
        *(TurnPrepared, TurnDiscarded, VoiceSwitched),
        *(LineDrafted, LineDeclared, DraftEnded, LineApproved, LineRejected, LineRevised),
        *(LineVoiced, LineHeld, LineReleased, LineSettled, LineCorrected, LimitSet, LimitChosen, ViewerRecalled),
    )
)
MESSAGES = frozenset({MessagePosted.type, MessageSettled.type})
"""These change no turn and no line."""


@dataclass(slots=True)
class Message:
    posted: MessagePosted
    seq: int
    at: datetime
    settled: MessageSettled | None = None
    turns: list["Turn"] = field(default_factory=list, repr=False)


@dataclass(slots=True, eq=False)
class Line:
    drafted: LineDrafted
    turn: "Turn" = field(repr=False)
    declared: LineDeclared | None = None
    approved: bool = False
    void: bool = False
    rejection: str | None = None
    claims: tuple[Claim, ...] = ()
    voiced: LineVoiced | None = None
    held: LineHeld | None = None
    released_at: datetime | None = None
    settled: Settlement | None = None
    settled_at: datetime | None = None

    @property
    def id(self) -> str:
        return self.drafted.line

    @property
    def text(self) -> str:
        return self.drafted.text

    @property
    def by_model(self) -> bool:
        return self.drafted.writer not in (COMPOSER, FIXED)

    @property
    def invention(self) -> str | None:
        """The writer's note, which may be empty, if it marked any of the line as invented."""
        if self.declared is None:
            return None
        notes = (claim.note or "" for claim in self.declared.claims if claim.invented)
        return next(notes, None) if self.declared.invention is None else self.declared.invention

    @property
    def heard_text(self) -> str:
        return self.text[: self.settled.heard_chars] if self.settled else ""

    @property
    def expected_text(self) -> str:
        """What was heard of it, or until that is known, all of it."""
        return self.heard_text if self.settled else self.text

    @property
    def expected_claims(self) -> tuple[Claim, ...]:
        return self.heard_claims if self.settled else self.claims

    @property
    def heard_claims(self) -> tuple[Claim, ...]:
        """A claim counts when its whole quote was heard."""
        heard = self.settled.heard_chars if self.settled else 0
        return tuple(claim for claim in self.claims if heard and claim.end <= heard)


@dataclass(slots=True, eq=False)
class Turn:
    opened: TurnOpened
    at: datetime
    """When it opened, or until then, when it was prepared."""
    number: int
    """Counts from 1. Unlike a `seq`, it does not depend on timing, so it may seed a choice."""
    messages: tuple[Message, ...] = ()
    limit: Limit | None = None
    """The spoiler limit when it opened, which holds for all of it."""
    aloud: bool = False
    """Whether its lines are voiced: it is public, and the session had voice when it began."""
    topic: TopicKept | TopicShifted | None = None
    topic_number: int = 0
    """How many shifts its audience has had, this turn's included."""
    found: SceneRetrieved | None = None
    found_at: datetime | None = None
    lines: list[Line] = field(default_factory=list)
    """Of every draft, the void ones too."""
    drafts_ended: dict[int, DraftEnded] = field(default_factory=dict)
    written: TurnWritten | None = None
    cancelled_at: datetime | None = None
    closed: TurnClosed | None = None
    prepared_at: datetime | None = None
    after: str | None = None
    """If it was prepared, the id of the turn that it assumes to be heard whole."""
    discarded: TurnDiscarded | None = None

    @property
    def id(self) -> str:
        return self.opened.turn

    @property
    def active(self) -> bool:
        return self.cancelled_at is None and self.closed is None and self.discarded is None

    @property
    def begun_at(self) -> datetime:
        """When the work on it began."""
        return self.prepared_at or self.at

    @property
    def said(self) -> list[Line]:
        return [line for line in self.lines if line.approved]

    @property
    def heard_text(self) -> str:
        return "".join(line.heard_text for line in self.lines)

    def heard_before(self, later: "Turn") -> str:
        """What `later` may take to have been heard of it."""
        return "".join(line.expected_text for line in self.said) if later.after == self.id else self.heard_text

    def is_within(self, limit: Limit | None) -> bool:
        """False for a turn that was free to tell more than `limit` allows."""
        return is_within(self.limit, limit)

    def visible_to(self, viewer: str | None) -> bool:
        """Whether it may inform an answer that is private to `viewer`, or with None a public one."""
        return self.opened.private_to in (None, viewer)


@dataclass(slots=True)
class Conversation:
    started: SessionStarted
    started_at: datetime
    limit: Limit | None = None
    traceparent: str | None = field(default=None, kw_only=True)
    """The first record's, which related forks share."""
    voice: bool = False
    messages: dict[str, Message] = field(default_factory=dict)
    turns: dict[str, Turn] = field(default_factory=dict)
    """In the order of their opening: `reversed(turns.values())` walks back from the newest."""
    open_turns: dict[str, Turn] = field(default_factory=dict)
    prepared: Turn | None = None
    """The turn that is expected next. Only its claims are in this view's other parts, and no other turn opens first."""
    discarded: dict[str, Turn] = field(default_factory=dict)
    lines: dict[str, Line] = field(default_factory=dict)
    """Of every turn, prepared and discarded ones too."""
    open_lines: dict[str, Line] = field(default_factory=dict)
    """Of opened turns: approved and not settled, in order."""
    ledger: Ledger = field(default_factory=Ledger)
    recalled: dict[str, ViewerRecalled] = field(default_factory=dict)
    """By viewer."""
    topic_numbers: dict[str | None, int] = field(default_factory=dict)
    """By `private_to`, since a private exchange does not move the public topic."""
    reveal_requested_at: datetime | None = None
    closed: bool = False
    fault: SessionFaulted | None = None

    def character(self, character_id: str) -> Character:
        return next(character for character in self.started.cast if character.id == character_id)

    def work_for(self, turn: Turn) -> PinnedWork | None:
        """The session's work, to be cut at the turn's limit."""
        return self._cut_at(turn.limit)

    @property
    def work(self) -> PinnedWork | None:
        """The session's work, to be cut at the limit that holds now."""
        return self._cut_at(self.limit)

    def _cut_at(self, limit: Limit | None) -> PinnedWork | None:
        work, up_to = self.started.work, limit.up_to if limit else None
        return work.model_copy(update={"up_to": up_to}) if work and work.up_to != up_to else work

    def active_turns(self) -> list[Turn]:
        return [turn for turn in self.open_turns.values() if turn.active]

    def turns_under_way(self) -> list[Turn]:
        """Those that are to be written and voiced: the active ones, and then the prepared one."""
        return [*self.active_turns(), self.prepared] if self.prepared else self.active_turns()

    def turn(self, turn_id: str) -> Turn:
        """Whether it was opened, is prepared or was discarded."""
        if self.prepared and self.prepared.id == turn_id:
            return self.prepared
        return self.turns.get(turn_id) or self.discarded[turn_id]


def begin(record: Record) -> Conversation:
    """The view after a log's first record."""
    if not isinstance(record.event, SessionStarted):
        raise ValueError("a log begins with session.started")
    started, work = record.event, record.event.work
    limit = started.limit or (Limit(up_to=work.up_to) if work and work.up_to else None)
    return Conversation(started, record.at, limit, started.voice, traceparent=record.traceparent)


def fold(records: list[Record]) -> Conversation:
    view = begin(records[0])
    for record in records[1:]:
        evolve(view, record)
    return view


def evolve(view: Conversation, record: Record) -> None:
    event = record.event
    family = event.type.partition(".")[0]
    if family == "line":
        _evolve_line(view, record)
    elif family in ("turn", "topic", "scene", "draft"):
        _evolve_turn(view, record)
    elif family != "job":
        match event:
            case MessagePosted():
                view.messages[event.message] = Message(event, record.seq, record.at)
            case MessageSettled():
                view.messages[event.message].settled = event
            case LimitSet() | LimitChosen():
                view.limit = event.limit
            case VoiceSwitched():
                view.voice = event.voice
            case ViewerRecalled():
                view.recalled[event.viewer] = event
                for lie in reversed(event.remembered.lies):
                    view.ledger.take_over(lie, event.viewer)
            case RevealRequested():
                view.reveal_requested_at = view.reveal_requested_at or record.at
            case SessionClosed():
                view.closed = True
            case SessionFaulted():
                view.fault = event


def _evolve_turn(view: Conversation, record: Record) -> None:
    match event := record.event:
        case TurnOpened():
            _open(view, event, record.at)
        case TurnPrepared():
            turn = view.prepared = _new_turn(view, event.opening, record.at)
            turn.prepared_at, turn.after = record.at, event.after
        case TurnDiscarded():
            _discard(view, event)
        case TopicKept():
            view.turn(event.turn).topic = event
        case TopicShifted():
            turn = view.turn(event.turn)
            turn.topic, turn.topic_number = event, turn.topic_number + 1
            if turn.id in view.turns:
                view.topic_numbers[turn.opened.private_to] = turn.topic_number
        case SceneRetrieved():
            turn = view.turn(event.turn)
            turn.found, turn.found_at = event, record.at
        case DraftEnded():
            turn = view.turn(event.turn)
            turn.drafts_ended[event.draft] = event
            if event.outcome != "complete":
                _void(turn, event.draft)
        case TurnWritten():
            view.turn(event.turn).written = event
        case TurnCancelled():
            turn = view.turns[event.turn]
            turn.cancelled_at = record.at
            _void(turn)
        case TurnClosed():
            turn = view.open_turns.pop(event.turn)
            turn.closed = event
            _void(turn)


def _new_turn(view: Conversation, opened: TurnOpened, at: datetime) -> Turn:
    messages = tuple(view.messages[message] for message in opened.reply_to)
    turn = Turn(opened, at, len(view.turns) + 1, messages, view.limit, view.voice and opened.private_to is None)
    turn.topic_number = view.topic_numbers.get(opened.private_to, 0)
    return turn


def _open(view: Conversation, opened: TurnOpened, at: datetime) -> None:
    if (turn := view.prepared) and turn.id == opened.turn:
        view.prepared, turn.at = None, at
        view.topic_numbers[opened.private_to] = turn.topic_number
        view.open_lines.update({line.id: line for line in turn.said})
    else:
        turn = _new_turn(view, opened, at)
    view.turns[turn.id] = view.open_turns[turn.id] = turn
    for message in turn.messages:
        message.turns.append(turn)


def _discard(view: Conversation, event: TurnDiscarded) -> None:
    turn = view.discarded[event.turn] = view.turn(event.turn)
    view.prepared, turn.discarded = None, event
    for line in turn.lines:
        line.approved, line.void = False, True
        for claim in line.claims:
            view.ledger.remove(claim.id)


def _evolve_line(view: Conversation, record: Record) -> None:
    match event := record.event:
        case LineDrafted():
            line = view.lines[event.line] = Line(event, view.turn(event.turn))
            line.turn.lines.append(line)
        case LineDeclared():
            view.lines[event.line].declared = event
        case LineApproved():
            line = view.lines[event.line]
            line.approved, line.claims = True, event.claims
            if line.turn is not view.prepared:
                view.open_lines[line.id] = line
            _enter(view, line, event.claims)
        case LineRevised():
            line = view.lines[event.line]
            new = event.claims[len(line.claims) :]
            line.claims = event.claims
            for claim in event.claims:
                view.ledger.revise(claim)
            _enter(view, line, new)
            if line.settled:
                _settle(view, line, new)
        case LineRejected():
            line = view.lines[event.line]
            line.rejection = event.reason
            _void(line.turn, line.drafted.draft)
        case LineVoiced():
            view.lines[event.line].voiced = event
        case LineHeld():
            view.lines[event.line].held = event
        case LineReleased():
            view.lines[event.line].released_at = record.at
        case LineSettled():
            line = view.open_lines.pop(event.line)
            line.settled, line.settled_at = event, record.at
            _settle(view, line, line.claims)
        case LineCorrected():
            line = view.lines[event.line]
            line.settled = event
            _settle(view, line, line.claims)


def _enter(view: Conversation, line: Line, claims: tuple[Claim, ...]) -> None:
    opened, found = line.turn.opened, line.turn.found
    scene = (line.declared and line.declared.scene) or (found.scene if found else None)
    for claim in claims:
        view.ledger.add(Entry(claim, line.id, opened.turn, opened.speaker, scene, opened.private_to, line.text))


def _settle(view: Conversation, line: Line, claims: tuple[Claim, ...]) -> None:
    heard = {claim.id for claim in line.heard_claims}
    for claim in claims:
        view.ledger.settle(claim.id, line.heard_text, heard=claim.id in heard)


def _void(turn: Turn, draft: int | None = None) -> None:
    for line in turn.lines:
        if not line.approved and draft in (None, line.drafted.draft):
            line.void = True
