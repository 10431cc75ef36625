"""Which lines need a voice. A line is voiced as soon as it is drafted, while its claims are still being checked."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from sonna.cast.character import Character
from sonna.events import conversation
from sonna.events.audio import LineHeld
from sonna.events.conversation import Conversation, Line
from sonna.events.drafts import LineDrafted
from sonna.events.event import Event
from sonna.events.jobs import JobFailed
from sonna.events.record import Record
from sonna.events.sessions import PinnedWork, SessionStarted, VoiceSwitched
from sonna.runtime.service import HEAD_START_S, Job, Rules

KIND = "voice"

_BUILT_IN_S, _PER_CHAR_S = 8.0, 0.1
_ENGINE_S = 42.0
"""Two takes from an outside engine, at the longest timeout that the settings allow."""


@dataclass(frozen=True, slots=True)
class Order:
    drafted: LineDrafted
    speaker: Character
    cast: tuple[Character, ...] = ()
    work: PinnedWork | None = None
    engine: str = "openjtalk"
    first: bool = True
    """Nothing of its turn has been voiced yet, so the audience is waiting for it."""


@dataclass(slots=True)
class Voicing:
    view: Conversation
    given_up: dict[str, str] = field(default_factory=dict)
    """Lines whose job failed for the last time, with the reason."""


def evolve(state: Voicing, record: Record) -> None:
    match event := record.event:
        case JobFailed(final=True) if event.kind == KIND and _lacks_voice(state.view.lines[event.about]):
            state.given_up[event.about] = "the voice did not come in time" if event.late else event.reason
        case LineHeld():
            state.given_up.pop(event.line, None)


def decide(state: Voicing, now: datetime) -> list[Event]:
    return [LineHeld(line=line, kind="failed", reason=reason) for line, reason in state.given_up.items()]


def jobs(state: Voicing) -> list[Job]:
    """One line of a turn at a time, so that the second never slows the first."""
    view = state.view
    if view.reveal_requested_at:
        return []
    # Nothing paces the quota of Gemini's voice, so none of it goes to a turn that may be discarded.
    turns = view.active_turns() if view.started.voice_engine == "gemini" else view.turns_under_way()
    next_lines = (next(filter(_lacks_voice, turn.lines), None) for turn in turns if turn.aloud)
    return [_job(view, line) for line in next_lines if line and line.id not in state.given_up]


def _lacks_voice(line: Line) -> bool:
    return not (line.void or line.voiced or line.held or line.settled)


def _job(view: Conversation, line: Line) -> Job:
    timeout_s = _BUILT_IN_S + _PER_CHAR_S * len(line.text) + _ENGINE_S * (view.started.voice_engine != "openjtalk")
    # The second line's job starts just as the player fetches the first one's audio.
    delay_s = HEAD_START_S if sum(bool(each.voiced) and not each.void for each in line.turn.lines) == 1 else 0
    return Job(f"voice:{line.id}", KIND, line.id, partial(_order, view, line), timeout_s, attempts=2, delay_s=delay_s)


def _order(view: Conversation, line: Line) -> Order:
    started, first = view.started, not any(other.voiced and not other.void for other in line.turn.lines)
    speaker = view.character(line.turn.opened.speaker)
    return Order(line.drafted, speaker, started.cast, started.work, started.voice_engine, first)


def _turns_voice_on(event: Event) -> bool:
    return isinstance(event, SessionStarted | VoiceSwitched) and event.voice


RULES = Rules(
    "tts",
    conversation.READS | {JobFailed.type},
    Voicing,
    evolve,
    decide,
    jobs=jobs,
    needed=_turns_voice_on,
    notes=conversation.MESSAGES,
)
