"""A log, folded once and indexed by `seq`."""

import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from sonna.cast.scripts.script import Script
from sonna.events import conversation
from sonna.events.calls import ModelCalled
from sonna.events.conversation import Line
from sonna.events.ledger import Entry
from sonna.events.live import view as show
from sonna.events.live.view import ShowView
from sonna.events.live.withheld import Withheld
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.playback import LineCorrected, LineReleased, LineSettled, PlaybackReported, PlayerLost, PlayerReturned
from sonna.events.record import Record
from sonna.events.sessions import RevealRequested, SessionClosed, SessionFaulted
from sonna.events.show import CuePosted, CueSettled, ScriptAdvanced, ShowEnded
from sonna.events.turns import TurnClosed, TurnDiscarded, TurnOpened, TurnPrepared
from sonna.events.verdicts import LineApproved, LineRejected, LineRevised
from sonna.reports import timeline
from sonna.reports.history.troubles import Trouble, trouble_in
from sonna.reports.timeline import Call, Timeline
from sonna.reports.waits import waits

SEQ = attrgetter("seq")

_STEERING = frozenset(
    event.type for event in (CuePosted, CueSettled, ScriptAdvanced, ShowEnded, PlayerLost, PlayerReturned)
)


@dataclass(slots=True)
class Thread:
    """A message or a turn, with every record that is about it."""

    id: str
    seq: int
    records: list[Record] = field(default_factory=list)
    ended_seq: float = math.inf


class Switches(NamedTuple):
    """The part of a `ShowView` that is not about particular messages and turns, from record `seq` on."""

    seq: int
    view: ShowView


class Sample(NamedTuple):
    seq: int
    at: datetime
    ms: float


class Claimed(NamedTuple):
    seq: int
    entry: Entry


class Called(NamedTuple):
    seq: int
    call: Call


@dataclass(slots=True)
class History:
    """Every list is in the order of `seq` and only grows, so its past is a prefix."""

    records: list[Record]
    times: Timeline
    """After the last record."""
    switches: list[Switches]
    threads: dict[str, Thread] = field(default_factory=dict)
    messages: list[Thread] = field(default_factory=list)
    turns: list[Thread] = field(default_factory=list)
    prepared: list[Thread] = field(default_factory=list)
    """Each ends when it opens, and goes on in `turns`, or is discarded."""
    cues: dict[str, Record] = field(default_factory=dict)
    claims: list[Claimed] = field(default_factory=list)
    settled_seq: dict[str, int] = field(default_factory=dict)
    """By line."""
    heard_seq: dict[str, int] = field(default_factory=dict)
    """By claim."""
    calls: list[Called] = field(default_factory=list)
    troubles: list[Trouble] = field(default_factory=list)
    samples: defaultdict[str, dict[str, Sample]] = field(default_factory=lambda: defaultdict(dict))
    """By measure, and then by the message or turn that was waited for."""
    tallies: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The records that said a line, rejected one, settled one in each state, or discarded a turn."""
    corrected: defaultdict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """The records that took a line out of each state."""
    ended_seq: float = math.inf
    """From here on the session takes no input."""


def begin(record: Record) -> History:
    view = show.begin(conversation.begin(record))
    return History([record], Timeline(view, record.at), [_switches(record.seq, view)])


def evolve(history: History, record: Record) -> None:
    history.records.append(record)
    if isinstance(record.event, LineCorrected) and (before := history.times.talk.lines[record.event.line].settled):
        history.corrected[before.state].append(record.seq)
    timeline.evolve(history.times, record)
    _note(history, record)
    if thread := _thread_of(history, record):
        thread.records.append(record)
    if trouble := trouble_in(record):
        history.troubles.append(trouble)
    view, last = history.times.view, history.switches[-1].view
    if record.event.type in _STEERING or (view.misses, view.question) != (last.misses, last.question):
        history.switches.append(_switches(record.seq, view))


def begun(threads: list[Thread], seq: int) -> list[Thread]:
    return threads[: bisect_right(threads, seq, key=SEQ)]


def excerpt(history: History, seq: int, *, turns: Iterable[Thread] = (), messages: Iterable[Thread] = ()) -> Timeline:
    """These turns and messages exactly as they stood at record `seq`, with what they refer to and nothing else."""
    head, wanted = history.times.talk, {thread.id for thread in messages}
    turn_ids = {thread.id for thread in turns} | {turn.id for id_ in wanted for turn in head.messages[id_].turns}
    wanted.update(turn_ids, *(head.turn(id_).opened.reply_to for id_ in turn_ids))
    records = {record.seq: record for id_ in wanted for record in history.threads[id_].records if record.seq <= seq}
    talk = conversation.begin(history.records[0])
    times = Timeline(ShowView(talk, Withheld(talk), Script(), history.times.view.host, None), talk.started_at)
    for _, record in sorted(records.items()):
        timeline.evolve(times, record)
    return times


def show_at(history: History, seq: int) -> ShowView:
    """The show at record `seq`. Its conversation holds only what was then open."""
    turns, messages = ([t for t in begun(own, seq) if t.ended_seq > seq] for own in (history.turns, history.messages))
    turns += (each for each in begun(history.prepared, seq)[-1:] if each.ended_seq > seq)
    opened = excerpt(history, seq, turns=turns, messages=messages).view
    switches = history.switches[bisect_right(history.switches, seq, key=SEQ) - 1].view
    return replace(switches, talk=opened.talk, comments=opened.comments, gifts=opened.gifts)


def _switches(seq: int, view: ShowView) -> Switches:
    copies = replace(
        view,
        cues=copy(view.cues),
        refusals=copy(view.refusals),
        steps_done=copy(view.steps_done),
        question=copy(view.question),
    )
    return Switches(seq, copies)


def _thread_of(history: History, record: Record) -> Thread | None:
    fields = vars(record.event)
    about = fields.get("message") or fields.get("line") or fields.get("turn") or fields.get("about") or ""
    line = history.times.talk.lines.get(about)
    return history.threads.get(line.turn.id if line else about)


def _note_verdict(history: History, line: Line, seq: int) -> None:
    if line.approved:
        history.tallies["said"].append(seq)
        history.claims += (Claimed(seq, history.times.talk.ledger.entries[claim.id]) for claim in line.claims)
    elif line.rejection is not None:
        history.tallies["rejected"].append(seq)


def _note(history: History, record: Record) -> None:
    seq, talk = record.seq, history.times.talk
    match event := record.event:
        case MessagePosted():
            history.threads[event.message] = thread = Thread(event.message, seq)
            history.messages.append(thread)
        case MessageSettled():
            history.threads[event.message].ended_seq = seq
        case TurnPrepared():
            history.threads[event.turn] = thread = Thread(event.turn, seq)
            history.prepared.append(thread)
        case TurnDiscarded():
            history.threads[event.turn].ended_seq = seq
            history.tallies["discarded"].append(seq)
        case TurnOpened():
            records = [history.cues[cue] for cue in event.cues]
            if prepared := history.threads.get(event.turn):
                prepared.ended_seq, records = seq, prepared.records
            history.threads[event.turn] = thread = Thread(event.turn, seq, records)
            history.turns.append(thread)
            for drafted in talk.turns[event.turn].lines:
                _note_verdict(history, drafted, seq)
        case TurnClosed():
            history.threads[event.turn].ended_seq = seq
        case CuePosted():
            history.cues[event.cue] = record
        case LineApproved() | LineRejected() if talk.lines[event.line].turn is not talk.prepared:
            _note_verdict(history, talk.lines[event.line], seq)
        case LineRevised() if talk.lines[event.line].turn is not talk.prepared:
            known = {each.entry.claim.id for each in history.claims if each.entry.line == event.line}
            new = (talk.ledger.entries.get(claim.id) for claim in event.claims if claim.id not in known)
            for entry in filter(None, new):
                history.claims.append(Claimed(seq, entry))
                if entry.heard:
                    history.heard_seq[entry.claim.id] = seq
        case LineSettled() | LineCorrected():
            history.tallies[event.state].append(seq)
            history.settled_seq.setdefault(event.line, seq)
            for claim in talk.lines[event.line].heard_claims:
                history.heard_seq.setdefault(claim.id, seq)
        case LineReleased() | PlaybackReported() if line := talk.lines.get(event.line):
            for measure, subject, ms in waits(history.times, line.turn):
                history.samples[measure].setdefault(subject, Sample(seq, record.at, ms))
        case ModelCalled():
            history.calls.append(Called(seq, history.times.turns[event.turn].calls[-1]))
        case RevealRequested() | SessionClosed() | SessionFaulted():
            history.ended_seq = min(history.ended_seq, seq)
