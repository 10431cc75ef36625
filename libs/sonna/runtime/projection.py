"""A projection: one service's state in one session."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic

from sonna.events.jobs import JobFailed, JobStarted
from sonna.events.record import Record
from sonna.runtime.leases import Leases
from sonna.runtime.service import Rules, State


@dataclass(eq=False)
class Projection(Generic[State]):
    rules: Rules[State]
    state: State
    leases: Leases = field(default_factory=Leases)
    changed: bool = True
    """It has folded something since it last had nothing to do."""
    wake_at: datetime | None = None
    error: Exception | None = None
    """What `evolve` raised. The state is of no use after that."""


def fold(projections: Sequence[Projection[Any]], record: Record) -> None:
    """Folds a record into the projections that read it. A job's start or failure is for its own service alone."""
    event = record.event
    if isinstance(event, JobStarted | JobFailed):
        projections = [projection for projection in projections if projection.rules.name == record.by]
        for projection in projections:
            projection.leases.evolve(event)
            projection.changed = True
    kind = event.type
    for projection in projections:
        if kind in projection.rules.reads and projection.error is None:
            if kind not in projection.rules.notes:
                projection.changed = True
            try:
                projection.rules.evolve(projection.state, record)
            except Exception as error:
                projection.error, projection.changed = error, True
