"""Given, when, then for a service's rules."""

from datetime import timedelta
from functools import cache
from pathlib import Path

from sonna.cast.files import load_cast
from sonna.events.messages import MessagePosted
from sonna.events.record import Record
from sonna.events.sessions import SessionStarted
from sonna.rehearsal.clock import VIRTUAL_START
from sonna.runtime.projection import Projections


@cache
def _cast():
    return load_cast(Path("no-home"))


def started(**fields):
    return SessionStarted(**{"session": "s0-test", "cast": _cast()} | fields)


def log_of(*texts, **session):
    events = [started(**session), *(MessagePosted(message=f"m{n}", text=text) for n, text in enumerate(texts))]
    return [Record(seq, VIRTUAL_START, event) for seq, event in enumerate(events, 1)]


def fold(projections, record):
    """A rule that raises fails the test."""
    for projection in projections.fold(record):
        if projection.error:
            raise projection.error


def _projections(service, records):
    projections = Projections([service], records[0])
    for record in records[1:]:
        fold(projections, record)
    return projections


def folded(service, records):
    """A service's state after these records."""
    return _projections(service, records).by_name[service.name].state


class Given:
    """One service's state after some events, on a clock that moves only when told to."""

    def __init__(self, rules, *events, **session):
        self.rules = rules
        self.now = VIRTUAL_START
        self.records = [Record(1, self.now, started(**session))]
        self.restart()
        self.add(*events)

    def restart(self):
        """Folds the records anew, as a process does after a crash."""
        self._projections = _projections(self.rules, self.records)
        self.state = self._projections.by_name[self.rules.name].state

    def add(self, *events):
        for event in events:
            by = self.rules.name if event.owner == "runtime" else event.owner
            self.records.append(Record(len(self.records) + 1, self.now, event, by))
            fold(self._projections, self.records[-1])
        return self

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)
        return self

    def decide(self):
        """Everything that the service decides now. It is folded in, as the runner would."""
        decided = []
        while events := self.rules.decide(self.state, self.now):
            decided += events
            self.add(*events)
            assert len(decided) < 10_000, "its decisions never end"
        return decided

    def jobs(self):
        return list(self.rules.jobs(self.state))
