"""Where a session stood: its desk, its latest comments, its totals and its troubles."""

from bisect import bisect_right
from datetime import datetime

from sonna.events.live.console import Desk, desk
from sonna.events.live.withheld import Reason
from sonna.events.messages import Viewer
from sonna.events.sessions import Mode
from sonna.reports.history.comments import Comment, latest, withdrawn
from sonna.reports.history.index import History, begun, show_at
from sonna.reports.history.troubles import Troubles, by_kind
from sonna.works.work import Frozen


class Totals(Frozen):
    messages: int
    turns: int
    said: int
    heard: int
    partial: int
    unheard: int
    rejected: int
    discarded: int
    """Turns that were prepared, and never opened."""


class Member(Frozen):
    id: str
    name: str


class About(Frozen):
    """What the first record pins."""

    title: str | None
    mode: Mode
    voice_engine: str | None
    """Null in a text session."""
    model: str
    cast: list[Member]
    channel: str | None
    started_at: datetime
    clock: str
    """`real`, or `virtual`, on which computing takes no time."""


class Moment(Frozen):
    seq: int
    """The last record that it takes in."""
    length: int
    """Of the whole log."""
    at: datetime
    """The time at which ages are measured."""
    open: bool
    about: About
    desk: Desk
    comments: list[Comment]
    """The latest that have their outcome, newest first. The desk has those that wait."""
    withdrawn: dict[str, Reason]
    """Of the comments and gifts that are listed here, those that are withheld from the audience."""
    banned: list[Viewer]
    totals: Totals
    troubles: list[Troubles]


def time_at(history: History, seq: int, now: datetime | None = None) -> datetime:
    """The time of record `seq`. With `now`, the clock has gone on since then, unless the session had ended."""
    recorded_at = history.records[seq - 1].at
    return max(now, recorded_at) if now and seq < history.ended_seq else recorded_at


def moment(history: History, seq: int, at: datetime) -> Moment:
    messages = begun(history.messages, seq)
    tallies = {name: bisect_right(seqs, seq) for name, seqs in history.tallies.items()}
    tallies |= {state: tallies[state] - bisect_right(seqs, seq) for state, seqs in history.corrected.items()}
    counts = tallies | {"messages": len(messages), "turns": len(begun(history.turns, seq))}
    seen, comments = desk(show_at(history, seq), at), latest(history, seq)
    listed = [each.id for rows in (seen.queue, seen.owed_gifts, comments) for each in rows]
    return Moment(
        seq=seq,
        length=len(history.records),
        at=at,
        open=seq < history.ended_seq,
        about=_about(history),
        desk=seen,
        comments=comments,
        withdrawn=withdrawn(history, listed, seq),
        banned=history.times.view.withheld.banned(seq),
        totals=Totals(**{name: counts.get(name, 0) for name in Totals.model_fields}),
        troubles=by_kind(history.troubles, seq),
    )


def _about(history: History) -> About:
    started = history.times.talk.started
    return About(
        title=started.work.title if started.work else None,
        mode=started.mode,
        voice_engine=started.voice_engine if started.voice else None,
        model=started.writing.model,
        cast=[Member(id=character.id, name=character.name) for character in started.cast],
        channel=started.channel,
        started_at=history.times.talk.started_at,
        clock=started.clock,
    )
