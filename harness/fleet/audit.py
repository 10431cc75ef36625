"""Holds what each viewer was told against the session's log."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from harness.fleet.replicas import Fleet
from harness.fleet.viewers import Visit
from sonna.events.drafts import LineDrafted
from sonna.events.event import Event
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.playback import LineReleased, LineSettled
from sonna.events.record import Record
from sonna.events.sessions import SessionFaulted
from sonna.events.turns import TurnClosed, TurnOpened, TurnPrepared
from sonna.events.verdicts import LineApproved
from sonna.runtime.replay import verify
from sonna.wiring import services

E = TypeVar("E", bound=Event)

_THANKS = re.compile("ありがと|感謝")


def events(records: Sequence[Record], kind: type[E]) -> list[E]:
    return [record.event for record in records if isinstance(record.event, kind)]


def breaches(visit: Visit, records: Sequence[Record]) -> Iterator[str]:
    if visit.trouble:
        yield visit.trouble
    if not records:
        return
    if [record.seq for record in records] != list(range(1, len(records) + 1)):
        yield "its log has a gap"
    posted = [(r.event.message, r.seq, r.event.text) for r in records if isinstance(r.event, MessagePosted)]
    for message, seq, _ in set(visit.accepted) - set(posted):
        yield f"the message {message}, accepted as record {seq}, is lost"
    if len(posted) > len(visit.accepted) and not visit.trouble:
        yield f"{len(visit.accepted)} messages were recorded {len(posted)} times"
    settled = events(records, MessageSettled)
    yield from _each_once([each.message for each in settled], [each[0] for each in posted], "message", "settled")
    if visit.kind != "live":
        yield from (f"the message {each.message} was {each.outcome}" for each in settled if each.outcome != "answered")
    opened, closed = ([each.turn for each in events(records, kind)] for kind in (TurnOpened, TurnClosed))
    yield from _each_once(closed, opened, "turn", "closed")
    released, ended = ([each.line for each in events(records, kind)] for kind in (LineReleased, LineSettled))
    never_opened = {each.turn for each in events(records, TurnPrepared)} - set(opened)
    unsaid = {each.line for each in events(records, LineDrafted) if each.turn in never_opened}
    approved = [each.line for each in events(records, LineApproved) if each.line not in unsaid]
    yield from _each_once(released, released, "line", "released")
    yield from _each_once(visit.ids("line"), released, "line", "sent to the player")
    yield from _each_once(ended, approved, "line", "settled")
    yield from _against_the_player(visit, records)
    yield from (f"{fault.service} faulted it: {fault.reason}" for fault in events(records, SessionFaulted))
    if divergence := verify(records, services.all_rules()):
        yield str(divergence)


def _against_the_player(visit: Visit, records: Sequence[Record]) -> Iterator[str]:
    """Holds the reveal and the gifts against what the player itself says that it played."""
    if visit.played is None or visit.reveal is None:
        return
    played = {line["id"]: line["played"] for line in visit.played}
    revealed = {line["id"]: line["text"] for line in visit.reveal["lines"]}
    for line in played | revealed:
        if played.get(line) != revealed.get(line):
            yield f"of the line {line}, {played.get(line)!r} was played, and the reveal has {revealed.get(line)!r}"
    yield from (f"the gift {gift} was thanked {n} times" for gift, n in thanks(visit, records).items() if n != 1)


def thanks(visit: Visit, records: Sequence[Record]) -> dict[str, int]:
    """By gift, in how many turns the player sounded a word of thanks, or a whole line that thanks in other words."""
    turns = defaultdict[str, set[str]](set)
    for line in visit.played or ():
        if _THANKS.search(line["played"]) or line["played"] == line["text"]:
            for message in line["reply_to"]:
                turns[message].add(line["turn"])
    return {posted.message: len(turns[posted.message]) for posted in events(records, MessagePosted) if posted.gift}


def _each_once(happened: Sequence[str], to: Sequence[str], noun: str, verb: str) -> Iterator[str]:
    times = Counter(happened)
    for name in dict.fromkeys(to):
        if times[name] != 1:
            yield f"the {noun} {name} was {verb} {times[name]} times"


async def logs_of(fleet: Fleet, visits: Sequence[Visit]) -> list[list[Record]]:
    """From Redis or from the archive, wherever each is by now."""
    async with fleet.attached() as store:
        return [await store.read(visit.session) if visit.session else [] for visit in visits]


def audit(fleet: Fleet, visits: Sequence[Visit], logs: Sequence[Sequence[Record]]) -> list[str]:
    """One line for each breach. An error in a replica's own log is one too: an outage is only worth a warning."""
    found = [
        f"{visit.session} ({visit.kind}): {breach}"
        for visit, records in zip(visits, logs, strict=True)
        for breach in breaches(visit, records)
    ]
    for replica in fleet.replicas:
        lines = replica.output.read_text(errors="replace").splitlines()
        if errors := [line for line in lines if '"level": "error"' in line or line.startswith("Traceback")]:
            found.append(f"{replica.name} logged {len(errors)} errors, the first of them: {errors[0][-600:]}")
    return found
