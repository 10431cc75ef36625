"""Each turn's stages with their times, for a waterfall. Stages overlap: a line is voiced while it is verified."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Literal

from sonna.events.conversation import Line, Turn
from sonna.events.record import Record
from sonna.reports.timeline import Timeline, timeline
from sonna.works.work import Frozen

StageName = Literal[
    "platform", "queue", "topic", "retrieval", "quota", "model", "rewrite", "verification", "tts", "player", "playback"
]
_Span = tuple[StageName, datetime | None, datetime | None, str | None]


class Stage(Frozen):
    name: StageName
    """`model` is the writer's time, the composer's too; `rewrite` is a draft that follows a rejection."""
    start: datetime
    end: datetime | None
    """None while it is under way, and for one that was abandoned."""
    line: str | None = None


class TurnStages(Frozen):
    turn: str
    speaker: str
    path: str
    reply_to: tuple[str, ...]
    outcome: str | None
    prepared: bool
    """It was written while the turn before it played."""
    stages: list[Stage]


def path_of(turn: Turn) -> str:
    """Why the turn was spoken: its cause, or for a viewer's message its intent."""
    opened = turn.opened
    return opened.intent or "remark" if opened.cause == "message" else opened.cause


def waterfall(records: Sequence[Record], last: int | None = None) -> list[TurnStages]:
    """Of every turn, or of the `last` few."""
    times = timeline(records)
    return [stages_of(times, turn) for turn in list(times.talk.turns.values())[-last if last else 0 :]]


def stages_of(times: Timeline, turn: Turn) -> TurnStages:
    spans = [*_before_writing(times, turn), *_writing(times, turn)]
    spans += _held_back(times, turn)
    spans += (span for line in turn.lines for span in _of_line(times, line))
    return TurnStages(
        turn=turn.id,
        speaker=times.talk.character(turn.opened.speaker).name,
        path=path_of(turn),
        reply_to=turn.opened.reply_to,
        outcome=turn.closed.outcome if turn.closed else None,
        prepared=turn.after is not None,
        stages=[Stage(name=name, start=start, end=end, line=line) for name, start, end, line in spans if start],
    )


def _before_writing(times: Timeline, turn: Turn) -> Iterator[_Span]:
    if turn.messages and turn.opened.cause != "theory":
        message = turn.messages[0]
        posted_at = message.posted.posted_at
        yield "platform", posted_at and min(posted_at, message.at), message.at, None
        yield "queue", message.at, turn.begun_at, None
    yield "topic", turn.begun_at, times.turns[turn.id].topic, None
    yield "retrieval", times.turns[turn.id].topic, turn.found_at, None


def _writing(times: Timeline, turn: Turn) -> Iterator[_Span]:
    own, start = times.turns[turn.id], turn.found_at
    for call in own.calls:
        if call.called.quota_wait_ms:
            yield "quota", call.at - timedelta(milliseconds=call.called.quota_wait_ms), call.at, None
    for draft in sorted({1, *own.drafts_ended, *(line.drafted.draft for line in turn.lines)}):
        end = own.drafts_ended.get(draft)
        yield "rewrite" if any(rejected < draft for rejected in own.rejected) else "model", start, end, None
        start = own.rejected.get(draft) or end or start


def _held_back(times: Timeline, turn: Turn) -> Iterator[_Span]:
    """A prepared turn queues again, from when its first line is ready until it opens."""
    if turn.after and turn.said:
        own = times.lines[turn.said[0].id]
        if own.verdict and own.tts_done and (ready_at := max(own.verdict, own.tts_done)) < turn.at:
            yield "queue", ready_at, turn.at, None


def _of_line(times: Timeline, line: Line) -> Iterator[_Span]:
    own = times.lines[line.id]
    yield "verification", own.drafted, own.verdict, line.id
    yield "tts", own.tts_requested, own.tts_done, line.id
    yield "player", line.released_at, own.reached or line.settled_at, line.id
    if line.voiced and own.reached:
        played = timedelta(milliseconds=line.settled.heard_ms or 0) if line.settled else None
        yield "playback", own.reached, None if played is None else own.reached + played, line.id
