"""A session's inputs, run again under another condition. The session itself is only read."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path

from sonna.errors import Conflict, Mistake
from sonna.evaluation.conditions import Setup
from sonna.events.limits import LimitChosen
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.record import Record
from sonna.events.sessions import SessionStarted
from sonna.events.show import CuePosted
from sonna.events.viewers import ViewerRecalled
from sonna.gateway import inputs
from sonna.gateway.sessions import Sessions
from sonna.gateway.view import View
from sonna.rehearsal.clock import run_virtually
from sonna.rehearsal.evidence import Evidence, Outcome
from sonna.rehearsal.invariants import standing
from sonna.rehearsal.player import Player
from sonna.rehearsal.running import scratch_ports, write_log
from sonna.rehearsal.stand_ins import Metronome, Understudy
from sonna.rehearsal.steps import Performance
from sonna.runtime.aggregate import Aggregate
from sonna.runtime.clock import now
from sonna.runtime.log import new_session_id
from sonna.runtime.logfile import LogFile, started_in
from sonna.runtime.memory_log import MemoryLog
from sonna.runtime.service import Effects, Ports
from sonna.runtime.store import Store
from sonna.wiring import services
from sonna.wiring.studio import open_studio

MAX_GAP = timedelta(minutes=10)
"""A session in which nothing was recorded for longer had been left, and need not be talked through."""


@dataclass(frozen=True, slots=True)
class Rerun:
    setup: Setup
    records: Sequence[Record]
    violated: list[Outcome]
    log: Path | None = None


def rerun(original: LogFile, setup: Setup, home: Path, *, silent: bool = False, keep: Path | None = None) -> Rerun:
    """Messages and cues keep their ids and times. The cast, the work, the script and the seed are the original's."""
    started = started_in(original.records)
    changes = {
        "session": new_session_id(1),
        "writing": setup.writing,
        "voice_engine": setup.voice,
        "clock": "virtual",
        "code_version": version("sonna"),
        "channel": None,
        "access_digest": "",
        "forked_from": started.session,
    }
    again = started.model_copy(update=changes)
    with scratch_ports(home, keep) as ports:
        if original.work:
            ports.library.pin(original.work)
        if started.work and not ports.library.has_pinned(started.work.digest):
            raise Mistake(f"the session's version of {started.work.id} is not here: name an export, which holds it")
        evidence = run_virtually(_perform(again, original.records, ports, silent=silent))
        if log := keep and keep / f"{again.session}.jsonl":
            write_log(log, evidence.records, ports)
    return Rerun(setup, evidence.records, [outcome for outcome in standing(evidence) if outcome.broken], log)


async def _perform(started: SessionStarted, original: Sequence[Record], ports: Ports, *, silent: bool) -> Evidence:
    has_secrets = any(isinstance(record.event, MessagePosted) and record.event.private for record in original)
    writer, session = Understudy(ports, (), keeps_prompts=has_secrets), started.session
    effects: dict[str, Effects] = {"persona": writer, **({"tts": Metronome()} if silent else {})}
    async with open_studio(Store(MemoryLog(), ports, services.DECIDERS), effects=effects) as studio:
        sessions = studio.sessions
        async with studio.runner.aggregate(session, new=True) as aggregate, aggregate.lock:
            await inputs.commit(aggregate, [started])
        async with sessions.viewing(session) as (aggregate, view), asyncio.TaskGroup() as tasks:
            player = Player(sessions, session, tasks)
            performance = Performance(sessions, session, aggregate, view.show, player)
            patient = _sent_after_the_answer(original) if started.mode == "chat" else set()
            for gap_s, record in _gaps(original):
                await asyncio.sleep(gap_s)
                if record is None or not view.open:
                    break
                if record.seq in patient:
                    await performance.wind_down()
                await _enter(record, sessions, aggregate, view, tasks)
            await performance.wind_down()
            await sessions.reveal(session)
        return Evidence(await studio.records(session), view.show.talk, {}, writer.prompts, player.plays)


def _gaps(records: Sequence[Record]) -> Iterator[tuple[float, Record | None]]:
    """Each input with the seconds since the one before, and last the seconds until the session ended."""
    gap = timedelta()
    for before, record in pairwise(records):
        gap += min(record.at - before.at, MAX_GAP)
        given = isinstance(event := record.event, CuePosted | ViewerRecalled | LimitChosen)
        if given or (isinstance(event, MessagePosted) and not event.erased):
            yield gap.total_seconds(), record
            gap = timedelta()
    yield gap.total_seconds(), None


def _sent_after_the_answer(records: Sequence[Record]) -> set[int]:
    """The seqs of the messages whose viewer had waited for every earlier answer, and would wait for a slower one."""
    waiting: set[str] = set()
    patient = set()
    for record in records:
        if isinstance(record.event, MessageSettled):
            waiting.discard(record.event.message)
        elif isinstance(record.event, MessagePosted):
            patient |= set() if waiting else {record.seq}
            waiting.add(record.event.message)
    return patient


async def _enter(
    record: Record, sessions: Sessions, aggregate: Aggregate, view: View, tasks: asyncio.TaskGroup
) -> None:
    event = record.event
    if isinstance(event, MessagePosted):
        posted_at = event.posted_at and now() - (record.at - event.posted_at)
        event = event.model_copy(update={"posted_at": posted_at, "collected": event.collected and event.private})
    await inputs.append(aggregate, lambda _: [event])
    if isinstance(event, MessagePosted) and event.collected:
        tasks.create_task(_collect(sessions, view.started.session, event.message))


async def _collect(sessions: Sessions, session: str, message: str) -> None:
    """A private answer is on no stream, and counts as heard once its sender has taken it."""
    with suppress(Conflict):
        async for _ in sessions.collect(session, message):
            continue
