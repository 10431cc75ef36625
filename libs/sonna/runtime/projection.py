"""What services have folded of one session: one conversation, and each one's own state beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic

from sonna.events import conversation
from sonna.events.jobs import JobFailed, JobStarted
from sonna.events.record import Record
from sonna.runtime.leases import Leases
from sonna.runtime.service import Job, Rules, State


@dataclass(eq=False)
class Projection(Generic[State]):
    """One service's state in one session."""

    rules: Rules[State]
    state: State
    leases: Leases = field(default_factory=Leases)
    changed: bool = True
    """It has folded something since it last had nothing to do."""
    jobs: Mapping[str, Job] | None = None
    """By key, as it last listed them. None until it has been asked."""
    wake_at: datetime | None = None
    expected: object = None
    """What was last handed to its effects to prefetch."""
    error: Exception | None = None
    """What its rules raised. The state is of no use after that."""


class Projections:
    def __init__(self, services: Sequence[Rules[Any]], first: Record) -> None:
        self._talk = conversation.begin(first)
        self.by_name = {rules.name: Projection(rules, rules.begin(self._talk)) for rules in services}
        self._readers: dict[str, list[Projection[Any]]] = {}
        for projection in self.by_name.values():
            for kind in projection.rules.reads:
                self._readers.setdefault(kind, []).append(projection)

    def fold(self, record: Record) -> Sequence[Projection[Any]]:
        """Gives those that read the record. A job's start or failure is for its own service alone."""
        event, kind = record.event, record.event.type
        readers = self._readers.get(kind, [])
        if isinstance(event, JobStarted | JobFailed):
            readers = [each for each in readers if each.rules.name == record.by]
            if own := self.by_name.get(record.by):
                own.leases.evolve(event, record.at)
                own.changed = True
        elif kind in conversation.READS:
            try:
                conversation.evolve(self._talk, record)
            except Exception as error:
                for projection in (everyone := list(self.by_name.values())):
                    projection.error, projection.changed = projection.error or error, True
                return everyone
        for projection in readers:
            if projection.error is None:
                projection.changed = projection.changed or kind not in projection.rules.notes
                try:
                    projection.rules.evolve(projection.state, record)
                except Exception as error:
                    projection.error, projection.changed = error, True
        return readers
