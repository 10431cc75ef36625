"""Replay: takes a log's inputs and results as recorded, makes every decision again, and names the first difference."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from sonna.events.event import Event
from sonna.events.jobs import JobFailed, JobStarted
from sonna.events.messages import MessagePosted
from sonna.events.record import Record, Unknown
from sonna.events.sessions import SessionClosed, SessionFaulted, ViewerErased
from sonna.runtime.projection import Projections
from sonna.runtime.service import Rules

OVERDUE = timedelta(seconds=30)
"""An open log may end just before a decision. One that was due for this long, while the log went on, is missing."""


@dataclass(frozen=True, slots=True)
class Divergence:
    seq: int
    type: str
    reason: str

    def __str__(self) -> str:
        return f"record {self.seq} ({self.type}) diverges: {self.reason}"


class _Diverged(Exception):
    pass


class _Replayer:
    def __init__(self, services: Sequence[Rules[Any]], first: Record) -> None:
        self.rules = {rules.name: rules for rules in services}
        self.projections = Projections(services, first)
        self.states = {name: each.state for name, each in self.projections.by_name.items()}
        self.changed_at = dict.fromkeys(self.rules, first.at)
        self.expected: list[Event] = []
        self.running: set[tuple[str, str | None]] = set()

    def check(self, record: Record) -> None:
        event = record.event
        if self.expected:
            _compare(self.expected.pop(0), event)
        elif isinstance(event, Unknown | SessionFaulted):
            return
        elif event.owner not in (record.by, "runtime"):
            raise _Diverged(f"only {event.owner} writes this type, not {record.by}")
        elif isinstance(event, JobStarted):
            self._check_start(record.by, event)
        elif isinstance(event, JobFailed) or record.job is not None:
            job = event.job if isinstance(event, JobFailed) else record.job
            if (record.by, job) not in self.running and not self._needs_no_lease(record.by, job):
                raise _Diverged(f"it comes from the job {job}, which {record.by} never started")
            self.running.add((record.by, job))
        elif record.by in self.rules:
            self.expected = list(self.rules[record.by].decide(self.states[record.by], record.at))
            if not self.expected:
                raise _Diverged(f"{record.by} decides nothing here")
            _compare(self.expected.pop(0), event)

    def accept(self, record: Record) -> None:
        """For a record that cannot be checked."""
        self.expected = []
        if isinstance(record.event, JobStarted):
            self.running.add((record.by, record.event.job))
        elif record.job is not None:
            self.running.add((record.by, record.job))

    def _needs_no_lease(self, service: str, key: str | None) -> bool:
        wanted = self.rules[service].jobs(self.states[service]) if service in self.rules else ()
        return any(job.key == key and not job.leased for job in wanted)

    def _check_start(self, service: str, event: JobStarted) -> None:
        wanted = self.rules[service].jobs(self.states[service])
        if (job := next((job for job in wanted if job.key == event.job), None)) is None:
            raise _Diverged(f"{service} does not want the job {event.job} here")
        if (job.digest() if job.digest else None) != event.digest:
            raise _Diverged(f"the prompt of the job {event.job} has changed")
        self.running.add((service, event.job))

    def fold(self, record: Record) -> None:
        for projection in self.projections.fold(record):
            if projection.error is not None:
                raise projection.error
            self.changed_at[projection.rules.name] = record.at

    def check_nothing_due(self, at: datetime) -> None:
        for name, rules in self.rules.items():
            if self.changed_at[name] <= at and (events := rules.decide(self.states[name], at)):
                raise _Diverged(f"{name}'s {events[0].type} was due before it, and is missing")


def _compare(decided: Event, recorded: Event) -> None:
    if type(decided) is not type(recorded):
        raise _Diverged(f"{decided.owner} decides {decided.type} here")
    if decided.__dict__ != recorded.__dict__:
        ours, theirs = decided.model_dump(mode="json"), recorded.model_dump(mode="json")
        for name in ours:
            if ours[name] != theirs[name]:
                raise _Diverged(f"its {name} is {theirs[name]!r:.200}, but {decided.owner} decides {ours[name]!r:.200}")


def unverifiable(records: Sequence[Record]) -> range:
    """The records from an erased viewer's first trace to the erasure, which were decided on words that are gone."""
    first = last = 0
    for record in records:
        if isinstance(event := record.event, ViewerErased):
            first, last = min(first or event.since, event.since), record.seq
        elif isinstance(event, MessagePosted) and event.erased:
            # A fork, or the first part of a log, may lack the erasure's own record.
            first, last = first or record.seq, len(records)
    return range(first, last + 1) if first else range(0)


def verify(records: Sequence[Record], services: Sequence[Rules[Any]]) -> Divergence | None:
    replayer = _Replayer(services, records[0])
    previous = record = records[0]
    ended, unchecked = False, unverifiable(records)
    try:
        for record in records[1:]:
            if record.at < previous.at:
                raise _Diverged("its time is before that of the record before it")
            (replayer.accept if record.seq in unchecked else replayer.check)(record)
            replayer.fold(record)
            ended = ended or isinstance(record.event, SessionClosed | SessionFaulted)
            if isinstance(record.event, SessionClosed) and not replayer.expected and record.seq not in unchecked:
                replayer.check_nothing_due(record.at)
            previous = record
        if replayer.expected:
            raise _Diverged(f"{replayer.expected[0].type} was decided with it, and is missing")
        if not ended and record.seq not in unchecked:
            replayer.check_nothing_due(record.at - OVERDUE)
    except _Diverged as difference:
        return Divergence(record.seq, record.event.type, str(difference))
    except Exception as error:
        return Divergence(record.seq, record.event.type, f"a rule raises {type(error).__name__}: {error}")
    return None
