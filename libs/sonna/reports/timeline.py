"""A whole log, with the time of every step that a report measures."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sonna.events import conversation
from sonna.events.audio import LineHeld, LineVoiced
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.conversation import Conversation, Line, Turn
from sonna.events.drafts import DraftEnded, LineDrafted
from sonna.events.jobs import JobFailed, JobStarted
from sonna.events.live import view as show
from sonna.events.messages import Features, MessageRead, MessageSettled
from sonna.events.playback import LineCorrected, LineSettled, PlaybackReported
from sonna.events.record import Record
from sonna.events.scenes import TopicKept, TopicShifted
from sonna.events.verdicts import LineApproved, LineRejected


@dataclass(slots=True)
class LineTimes:
    drafted: datetime
    verdict: datetime | None = None
    tts_requested: datetime | None = None
    tts_done: datetime | None = None
    reached: datetime | None = None
    """When a player started it unmuted, or a text client confirmed showing it."""


@dataclass(slots=True)
class Call:
    called: ModelCalled
    at: datetime
    answered: ModelAnswered | None = None
    answered_at: datetime | None = None
    answered_seq: int = 0


@dataclass(slots=True)
class TurnTimes:
    topic: datetime | None = None
    drafts_ended: dict[int, datetime] = field(default_factory=dict)
    """By its end, or by the first rejection of one of its lines."""
    rejected: dict[int, datetime] = field(default_factory=dict)
    calls: list[Call] = field(default_factory=list)
    question: show.Question | None = None
    """The last question that it put to the audience."""


@dataclass(slots=True)
class Timeline:
    view: show.ShowView
    ended_at: datetime
    lines: dict[str, LineTimes] = field(default_factory=dict)
    turns: defaultdict[str, TurnTimes] = field(default_factory=lambda: defaultdict(TurnTimes))
    features: dict[str, Features] = field(default_factory=dict)
    settled_at: dict[str, datetime] = field(default_factory=dict)
    """By message."""
    failed_jobs: list[str] = field(default_factory=list)
    """The service of each attempt that failed."""

    @property
    def talk(self) -> Conversation:
        return self.view.talk

    def first_line(self, turn: Turn) -> Line | None:
        """The first that reached the audience, or failing that the first that was released, or said."""
        said = turn.said
        reached = [line for line in said if self.lines[line.id].reached]
        return next(iter(reached or [line for line in said if line.released_at] or said), None)


def timeline(records: Sequence[Record]) -> Timeline:
    times = Timeline(show.begin(conversation.begin(records[0])), records[0].at)
    for record in records[1:]:
        evolve(times, record)
    return times


def evolve(times: Timeline, record: Record) -> None:
    view = times.view
    question = view.question
    conversation.evolve(view.talk, record)
    show.evolve(view, record)
    if isinstance(record.event, LineSettled | LineCorrected) and view.question is not question:
        times.turns[view.talk.lines[record.event.line].turn.id].question = view.question
    _note(times, record)
    times.ended_at = record.at


def _note(times: Timeline, record: Record) -> None:
    at = record.at
    match event := record.event:
        case MessageRead():
            times.features[event.message] = event.features
        case MessageSettled():
            times.settled_at[event.message] = at
        case TopicKept() | TopicShifted():
            times.turns[event.turn].topic = at
        case LineDrafted():
            times.lines[event.line] = LineTimes(at)
        case DraftEnded():
            times.turns[event.turn].drafts_ended.setdefault(event.draft, at)
        case LineApproved():
            times.lines[event.line].verdict = at
        case LineRejected():
            times.lines[event.line].verdict = at
            drafted = times.talk.lines[event.line].drafted
            times.turns[drafted.turn].drafts_ended.setdefault(drafted.draft, at)
            times.turns[drafted.turn].rejected.setdefault(drafted.draft, at)
        case JobStarted(attempt=1) if record.by == LineVoiced.owner and event.about in times.lines:
            times.lines[event.about].tts_requested = at
        case JobFailed():
            times.failed_jobs.append(record.by)
        case LineVoiced() | LineHeld():
            times.lines[event.line].tts_done = at
        case PlaybackReported(muted=False) if (line := times.talk.lines.get(event.line)) and line.released_at:
            if not line.settled and event.state == ("started" if line.voiced else "finished"):
                times.lines[line.id].reached = times.lines[line.id].reached or at
        case ModelCalled():
            times.turns[event.turn].calls.append(Call(event, at))
        case ModelAnswered():
            calls = reversed(times.turns[event.turn].calls)
            if call := next((call for call in calls if call.called.role == event.role and not call.answered), None):
                call.answered, call.answered_at, call.answered_seq = event, at, record.seq


def elapsed_ms(start: datetime | None, end: datetime | None) -> float | None:
    return None if start is None or end is None else round((end - start).total_seconds() * 1000, 1)
