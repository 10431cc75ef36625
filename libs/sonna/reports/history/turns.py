"""Turns: what was said beside what was heard, and where the time went."""

from datetime import datetime
from typing import Literal

from sonna.events.conversation import Line
from sonna.events.playback import LineState
from sonna.reports.history.comments import Comment, comment
from sonna.reports.history.index import History, Thread, begun, excerpt
from sonna.reports.stages import TurnStages, stages_of
from sonna.reports.timeline import Timeline
from sonna.runtime.tracing import trace_id
from sonna.works.work import Frozen

Progress = Literal["drafted", "rejected", "void", "approved", "released"] | LineState


class TurnLine(Frozen):
    id: str
    text: str
    """Empty in a private answer."""
    heard: str
    """The prefix of `text` that reached the audience."""
    state: Progress
    """A line that is `drafted`, `rejected` or `void` has not been said."""
    reason: str | None
    """Why it was rejected, or why it or the rest of it went unheard."""
    writer: str


class TurnDetail(TurnStages):
    number: int
    seq: int
    """Of the record that opened it."""
    at: datetime
    private: bool
    messages: list[Comment]
    cue: str
    """The cue card, guest's words, game event or talking point."""
    scene: str | None
    lines: list[TurnLine]
    trace_id: str | None


class Turns(Frozen):
    total: int
    turns: list[TurnDetail]
    """Newest first."""


def turns(history: History, seq: int, *, limit: int, before: int | None = None) -> Turns:
    """As they stood at record `seq`: the last `limit`, or the last whose numbers are below `before`."""
    known = begun(history.turns, seq)
    page = known[: None if before is None else before - 1][-limit:]
    times = excerpt(history, seq, turns=page)
    return Turns(total=len(known), turns=[_detail(history, times, thread) for thread in reversed(page)])


def _detail(history: History, times: Timeline, thread: Thread) -> TurnDetail:
    turn = times.talk.turns[thread.id]
    private = turn.opened.private_to is not None
    return TurnDetail(
        **dict(stages_of(times, turn)),
        number=history.times.talk.turns[turn.id].number,
        seq=thread.seq,
        at=turn.at,
        private=private,
        messages=[comment(message) for message in turn.messages],
        cue=turn.opened.text,
        scene=turn.found.scene.title if turn.found and turn.found.scene and not private else None,
        lines=[_line(line, private=private) for line in turn.lines],
        trace_id=trace_id(history.records[thread.seq - 1]),
    )


def _line(line: Line, *, private: bool) -> TurnLine:
    return TurnLine(
        id=line.id,
        text="" if private else line.text,
        heard="" if private else line.heard_text,
        state=_progress(line),
        reason=line.settled.reason if line.settled else None if private else line.rejection,
        writer=line.drafted.writer,
    )


def _progress(line: Line) -> Progress:
    if line.settled:
        return line.settled.state
    if line.approved:
        return "released" if line.released_at else "approved"
    return "rejected" if line.rejection is not None else "void" if line.void else "drafted"
