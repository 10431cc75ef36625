"""When a line is released, when and how it is settled, and when a late report corrects that."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sonna.delivery.absence import PLAYER_WAIT, Absence
from sonna.events import conversation, hearing
from sonna.events.audio import LineVoiced
from sonna.events.conversation import Conversation, Line, Turn
from sonna.events.event import Event
from sonna.events.hearing import Hearing
from sonna.events.live import retakes
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.playback import (
    LineCorrected,
    LineReleased,
    LineSettled,
    PlaybackReported,
    PlayerLost,
    PlayerReturned,
    UnheardReason,
)
from sonna.events.playing import GRACE, Playing
from sonna.events.record import Record
from sonna.events.sessions import RevealRequested
from sonna.events.show import CuePosted, StageOpened
from sonna.events.turns import TurnClosed, TurnOpened
from sonna.events.verdicts import LineApproved
from sonna.runtime.service import Rules

VOICE_WAIT = timedelta(seconds=60)
"""How long the next line waits for its audio. TTS gives up sooner: this serves when that service is not running."""

Plan = Iterator[tuple[datetime, Event]]


@dataclass(slots=True)
class Delivery:
    view: Conversation
    free_since: datetime
    """When the last voice line was settled."""
    waiting: dict[str, datetime] = field(default_factory=dict)
    """Approved lines that are not released, in order, each with the time of its last step towards release."""
    hearing: Hearing = field(default_factory=Hearing)
    shown: dict[str, datetime] = field(default_factory=dict)
    """Released text lines that nothing has confirmed or overtaken yet, each with the end of its grace."""
    closing: dict[str, tuple[datetime, LineSettled]] = field(default_factory=dict)
    """Text lines whose end is known, unless a confirmation comes before that time."""
    broken_off: set[str] = field(default_factory=set)
    """Open turns that a player stopped or lost. Their later lines would build on words that nobody heard."""
    muted: bool = False
    attended: bool = False
    """A player has reported, and has not been lost since."""
    absence: Absence | None = None
    sign_at: datetime | None = None
    """When a listener connected, or another player reported, after the last report of the latest line's owner."""


def begin(view: Conversation) -> Delivery:
    return Delivery(view, view.started_at)


def evolve(state: Delivery, record: Record) -> None:
    playing, at = state.hearing.playing, record.at
    hearing.evolve(state.hearing, state.view, record)
    match event := record.event:
        case LineApproved() if event.line in state.view.open_lines:
            state.waiting[event.line] = at
        case TurnOpened():
            # A turn that was prepared opens with lines.
            state.waiting.update({line.id: at for line in state.view.turns[event.turn].said})
        case LineVoiced() if event.line in state.waiting:
            state.waiting[event.line] = at
        case LineReleased():
            _released(state, state.view.lines[event.line], at)
        case PlaybackReported() if playing and playing.voiced.line == event.line:
            _heard_from(state, playing, event, at)
        case PlaybackReported() if (line := state.view.lines.get(event.line)) and line.settled and line.released_at:
            _reported_late(state, line, event, at)
        case PlaybackReported(state="finished", muted=False) if (
            event.line in state.shown or event.line in state.closing
        ):
            state.shown.pop(event.line, None)
            chars = len(state.view.lines[event.line].text)
            state.closing[event.line] = at, LineSettled(line=event.line, state="heard", heard_chars=chars)
        case LineSettled():
            _settled(state, event, at, was_playing=playing is not None and playing.voiced.line == event.line)
        case LineCorrected(state="heard") if state.absence and state.absence.playing.voiced.line == event.line:
            state.broken_off.discard(state.view.lines[event.line].turn.id)
        case PlayerLost():
            state.absence, state.attended = Absence(state.hearing.correctable[event.line], at, event.until), False
            if (turn := state.view.lines[event.line].turn).active:
                state.broken_off.add(turn.id)
        case PlayerReturned():
            state.absence, state.attended = None, True
        case StageOpened():
            state.sign_at = state.sign_at or at
        case MessagePosted():
            _overtake_shown(state)
            if state.view.started.mode == "chat":
                state.sign_at = state.sign_at or at
        case RevealRequested():
            _overtake_shown(state)
        case TurnClosed():
            state.broken_off.discard(event.turn)
        case CuePosted(kind="mute" | "unmute"):
            state.muted = event.kind == "mute"


def _released(state: Delivery, line: Line, at: datetime) -> None:
    del state.waiting[line.id]
    if line.voiced and line.turn.aloud:
        if state.absence is None:
            state.sign_at = None
        return
    # Where messages follow one another faster than a client can confirm, the next one must not overtake at once.
    hurried = state.view.started.mode == "live" or any(message.posted.collected for message in line.turn.messages)
    state.shown[line.id] = at + GRACE if hurried else at


def _heard_from(state: Delivery, playing: Playing, report: PlaybackReported, at: datetime) -> None:
    awaited = state.absence.playing if state.absence else state.hearing.playing
    # While the owner reports, it is still playing, and its end is worth waiting for.
    still_playing = playing is awaited and playing.owner == (report.player or "")
    state.attended, state.sign_at = True, None if still_playing else state.sign_at or at


def _reported_late(state: Delivery, line: Line, report: PlaybackReported, at: datetime) -> None:
    for retake in retakes.needless(state.view, report):
        _drop(state, retake, at)
    if playing := state.hearing.correctable.get(line.id):
        _heard_from(state, playing, report, at)


def _drop(state: Delivery, turn: Turn, at: datetime) -> None:
    if turn.active:
        state.broken_off.add(turn.id)
    for line in turn.said:
        if (playing := state.hearing.playing) and playing.voiced.line == line.id:
            playing.stopped_at = playing.stopped_at or at
        elif state.shown.pop(line.id, None):
            state.closing[line.id] = at + GRACE, _unheard(line.id, "cancelled")


def _overtake_shown(state: Delivery) -> None:
    for line, due in state.shown.items():
        state.closing[line] = due, _unheard(line, "no_player")
    state.shown.clear()


def _settled(state: Delivery, event: LineSettled, at: datetime, *, was_playing: bool) -> None:
    turn = state.view.lines[event.line].turn
    state.waiting.pop(event.line, None)
    state.shown.pop(event.line, None)
    state.closing.pop(event.line, None)
    if turn.aloud:
        state.free_since = at
    cut_short = event.reason == "cancelled" or (event.state == "partial" and event.reason != "muted")
    if was_playing and turn.active and cut_short:
        state.broken_off.add(turn.id)


def decide(state: Delivery, now: datetime) -> list[Event]:
    if state.hearing.corrections:
        return list(state.hearing.corrections.values())
    if (back_at := _back_at(state)) and back_at <= now:
        return [PlayerReturned()]
    events: list[Event] = [event for due, event in state.closing.values() if due <= now]
    if (playing := state.hearing.playing) and playing.due_at() <= now:
        events.append(playing.settlement(state.view.lines[playing.voiced.line].text))
        if playing.is_in_doubt(attended=state.attended):
            events.append(PlayerLost(line=playing.voiced.line, until=now + PLAYER_WAIT))
    return events + [event for due, event in _plan(state) if due <= now]


def wake_at(state: Delivery) -> datetime | None:
    times = [due for due, _ in (*state.closing.values(), *_plan(state))]
    playing = state.hearing.playing
    return min(filter(None, [*times, playing.due_at() if playing else None, _back_at(state)]), default=None)


def _back_at(state: Delivery) -> datetime | None:
    return state.absence.over_at(state.sign_at) if state.absence else None


def _plan(state: Delivery) -> Plan:
    """What will be recorded of the waiting lines if nothing else is, and when. Each appears once at most."""
    floor = None if state.hearing.playing else _turn_with_the_floor(state)
    absence = None if state.view.reveal_requested_at else state.absence
    for line_id, stepped_at in state.waiting.items():
        line = state.view.lines[line_id]
        waits = line.turn.active and line.turn.aloud
        since = max(stepped_at, absence.until) if absence and waits else stepped_at
        if state.view.reveal_requested_at or not line.turn.active or line.turn.id in state.broken_off:
            yield since, _unheard(line_id, "cancelled")
        elif not line.turn.aloud:
            yield since, LineReleased(line=line_id)
        elif line.held:
            yield since, _unheard(line_id, line.held.kind)
        elif line.turn is floor:
            floor = None
            yield _next_voice(state, line, since)


def _next_voice(state: Delivery, line: Line, since: datetime) -> tuple[datetime, Event]:
    ready_at = max(since, state.free_since)
    if line.voiced is None:
        return ready_at + VOICE_WAIT, _unheard(line.id, "failed")
    if state.muted:
        # It still takes its time, or a muted show would race through its script and its quota.
        return ready_at + timedelta(milliseconds=line.voiced.duration_ms), _unheard(line.id, "muted")
    return ready_at, LineReleased(line=line.id)


def _turn_with_the_floor(state: Delivery) -> Turn | None:
    """The oldest turn with anything left to say aloud, so that two turns' lines never alternate."""
    for turn in state.view.active_turns():
        has_more = turn.written is None or any(line.id in state.waiting for line in turn.lines)
        if has_more and turn.aloud and turn.id not in state.broken_off:
            return turn
    return None


def _unheard(line: str, reason: UnheardReason) -> LineSettled:
    return LineSettled(line=line, state="unheard", heard_chars=0, reason=reason)


READS = conversation.READS | hearing.READS | {event.type for event in (StageOpened, PlayerLost, PlayerReturned)}
RULES = Rules("delivery", READS, begin, evolve, decide, wake_at, notes=frozenset({MessageSettled.type}))
