"""A small service with every part of the contract, for testing the runtime by itself.

It reads each message in a job, and then settles it. The text says how: `slow` never ends, `broken` raises, `poison`
makes a rule raise, and `later` waits ten seconds. A `stop` cue settles whatever is waiting.
"""

import asyncio
from dataclasses import dataclass, field, replace
from datetime import timedelta

from sonna.events.jobs import JobFailed
from sonna.events.messages import MessagePosted, MessageRead, MessageSettled
from sonna.events.show import CuePosted
from sonna.runtime.aggregate import NewRecord
from sonna.runtime.service import Job, Rules
from tests.support.given import started


@dataclass
class State:
    waiting: dict = field(default_factory=dict)
    outcomes: dict = field(default_factory=dict)


def _evolve(state, record):
    match event := record.event:
        case MessagePosted():
            state.waiting[event.message] = record
        case MessageRead():
            state.outcomes[event.message] = "answered"
        case JobFailed(final=True):
            state.outcomes[event.about] = "expired"
        case CuePosted():
            state.outcomes |= dict.fromkeys(state.waiting, "filtered")
        case MessageSettled():
            del state.waiting[event.message], state.outcomes[event.message]


def _due(state, message):
    record = state.waiting[message]
    if record.event.text == "poison":
        raise ZeroDivisionError("a defect")
    return record.at + timedelta(seconds=10 if record.event.text == "later" else 0)


def _decide(state, now):
    return [
        MessageSettled(message=m, outcome=outcome) for m, outcome in state.outcomes.items() if _due(state, m) <= now
    ]


def _jobs(state):
    return [
        Job(
            f"read:{m}",
            "read",
            m,
            lambda r=record: r.event,
            timeout_s=5,
            attempts=2,
            digest=lambda r=record: r.event.text,
        )
        for m, record in state.waiting.items()
        if m not in state.outcomes
    ]


def _unleased_jobs(state):
    return [replace(job, leased=False) for job in _jobs(state)]


def _wake_at(state):
    return min((_due(state, message) for message in state.outcomes), default=None)


READS = frozenset(event.type for event in (MessagePosted, MessageRead, MessageSettled, CuePosted, JobFailed))
PARROT = Rules("director", READS, lambda talk: State(), _evolve, _decide, _wake_at, _jobs)
UNLEASED = replace(PARROT, jobs=_unleased_jobs)


class Reading:
    def __init__(self):
        self.calls, self.began, self.cancelled = [], asyncio.Event(), asyncio.Event()

    async def run(self, session, kind, posted):
        self.calls.append(posted.message)
        self.began.set()
        if posted.text == "broken":
            raise OSError("the disk is on fire")
        try:
            await asyncio.sleep(3600 if posted.text == "slow" else 0)
        except asyncio.CancelledError:
            self.cancelled.set()
            raise
        yield [MessageRead(message=posted.message)]


async def put(runner, session, event):
    async with runner.aggregate(session, new=event is None) as aggregate, aggregate.lock:
        while not await aggregate.commit([NewRecord(event or started(session=session), "gateway")], aggregate.now()):
            pass


async def until(runner, session, kind, count=1):
    """The session's events of this kind, once there are `count` of them."""
    async with runner.aggregate(session) as aggregate:
        while True:
            seen = aggregate.seq
            found = [record.event for record in await runner.store.read(session) if isinstance(record.event, kind)]
            if len(found) >= count:
                return found
            await aggregate.grown(seen)
