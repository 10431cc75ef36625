"""Given, when, then for a service's rules."""

from datetime import timedelta
from pathlib import Path

from sonna.cast.files import load_cast
from sonna.events.messages import MessagePosted
from sonna.events.record import Record
from sonna.events.sessions import SessionStarted
from sonna.runtime.clock import VIRTUAL_START


def started(**fields):
    return SessionStarted(**{"session": "s0-test", "cast": load_cast(Path("no-home"))} | fields)


def log_of(*texts, **session):
    events = [started(**session), *(MessagePosted(message=f"m{n}", text=text) for n, text in enumerate(texts))]
    return [Record(seq, VIRTUAL_START, event) for seq, event in enumerate(events, 1)]


class Given:
    """One service's state after some events, on a clock that moves only when told to."""

    def __init__(self, rules, *events, **session):
        self.rules = rules
        self.now = VIRTUAL_START
        self.records = [Record(1, self.now, started(**session))]
        self.state = rules.begin(self.records[0])
        self.add(*events)

    def add(self, *events):
        for event in events:
            self.records.append(Record(len(self.records) + 1, self.now, event, event.owner))
            if event.type in self.rules.reads:
                self.rules.evolve(self.state, self.records[-1])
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
