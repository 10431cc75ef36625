"""An aggregate: one session as this process has folded it, and the one way in which the process appends to it."""

import asyncio
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sonna.events.event import Event
from sonna.events.jobs import JobFailed, JobStarted
from sonna.events.playback import LineReleased
from sonna.events.record import Record
from sonna.events.sessions import SessionClosed, SessionFaulted
from sonna.runtime import metrics
from sonna.runtime.clock import now
from sonna.runtime.log import PAGE, Commit, no_such_session
from sonna.runtime.logfile import has_erasure
from sonna.runtime.projection import Projection, Projections
from sonna.runtime.service import Rules, State
from sonna.runtime.store import Store
from sonna.runtime.tracing import Lineage

_CLOSED_IDLE = timedelta(seconds=15)
_MAX_AHEAD = 200
_MAX_DEFERRAL = timedelta(milliseconds=50)


class NewRecord(NamedTuple):
    """A record without its place in the log."""

    event: Event
    by: str
    job: str | None = None
    key: str | None = None
    traceparent: str | None = None


class Step(NamedTuple):
    """What one service has decided, and what is to be done once that is folded."""

    batch: Sequence[NewRecord]
    at: datetime
    on_fold: Callable[[], None]


class Aggregate:
    """Where every service is hosted, it works ahead: what they decide because of a commit goes into that same commit.

    The jobs that they want start meanwhile, since none calls a model before that call is in the log. A quick job's
    result that leads to another job is even deferred to the next commit. Views, and so clients, see a record once it is
    in the log. If such a commit fails, the services are folded again from the start, so it stops working ahead at its
    first failure.
    """

    def __init__(
        self,
        session: str,
        store: Store,
        hosted: Sequence[Rules[Any]],
        services: Sequence[Rules[Any]],
        on_growth: Callable[["Aggregate"], None],
    ) -> None:
        self.session = session
        self.lock = asyncio.Lock()
        """Held from reading the projections to committing what follows from them."""
        self.projections: dict[str, Projection[Any]] = {}
        self.lineage = Lineage(session)
        self.seq = 0
        self.offered = 0
        """The last `seq` that is folded or being committed from here: growth up to it is no news."""
        self.stale = True
        """The log may hold records that are not folded yet."""
        self.due = False
        """A timer has fired, so every service must be asked, whether or not it has folded anything."""
        self.ended = False
        """Closed or faulted: nothing more is decided."""
        self.deleted = False
        self.refolded_at = 0
        """The log's length when it was last folded anew for an erasure. A job begun before that may know too much."""
        self.deferred: list[Record] = []
        """They follow `seq`, and are folded by the services, but wait for the next commit."""
        self.rollbacks = 0
        """How often the services had to forget records. A job begun before that may be about what never happened."""
        self.users = 0
        self.used_at = now()
        self.next_step: Callable[[], Step | None] = lambda: None
        """Asks the services. The reconciler sets it."""
        self._last: Record | None = None
        self._time: datetime | None = None
        self._needed: Sequence[Rules[Any]] = ()
        self._checks_begun = self._last_check = 0
        self._growth = asyncio.Event()
        self._store, self._hosted, self._services, self._on_growth = store, hosted, services, on_growth
        self._hosted_names = {rules.name for rules in hosted}
        self._service_names = {rules.name for rules in services}
        self._works_ahead = self._service_names <= self._hosted_names
        self._misled = False
        """The services have folded records that may not be in the log, other than those in `deferred`."""
        self._of_services: Projections
        self._of_views: Projections | None = None

    def now(self) -> datetime:
        """The time of the next record, which is never before the last one's."""
        return max(now(), self._time) if self._time else now()

    @property
    def flush_at(self) -> datetime | None:
        """When the deferred records have waited long enough. `catch_up` commits them."""
        return self.deferred[0].at + _MAX_DEFERRAL if self.deferred else None

    def state(self, rules: Rules[State]) -> State:
        projection: Projection[State] = self.projections[rules.name]
        return projection.state

    async def catch_up(self) -> None:
        """Folds what others have appended, a page at a time. The caller holds the lock."""
        if self.deferred and not self._misled:
            await self._append([])
        self.stale = False
        try:
            if self._misled:
                await self._fold_services_again()
            more = await self._fold_page(expected=self.seq == 0)
            while more:
                await asyncio.sleep(0)
                more = await self._fold_page(expected=True)
        except BaseException:
            self.stale = True
            raise

    async def _fold_services_again(self) -> None:
        self.deferred, self.rollbacks = [], self.rollbacks + 1
        records = await self._store.read(self.session, 0, self.seq)
        for start in range(0, len(records), PAGE):
            await asyncio.sleep(0)
            self._fold_services(records[start : start + PAGE])
        self._misled = False

    async def _fold_page(self, *, expected: bool) -> bool:
        """Whether the page was full. Where records are `expected` and the log has none, they are in the archive."""
        records = await self._unfolded()
        if expected and not records:
            await self._store.resume(self.session)
            if not (records := await self._unfolded()) and self.seq == 0:
                raise no_such_session(self.session)
        self._fold_services(records)
        self._publish(records)
        return len(records) == PAGE

    async def refresh(self) -> None:
        """As `catch_up`, and makes sure that the session still exists. It takes the lock.

        One check serves all who were already waiting when it began.
        """
        begun = self._checks_begun
        async with self.lock:
            if self._last_check > begun:
                return
            self._checks_begun += 1
            if not self.seq:
                await self.catch_up()
            elif self.stale or await self._store.log.length(self.session) != self.seq:
                await self._recover()
            self._last_check = self._checks_begun

    async def commit(
        self, batch: Sequence[NewRecord], at: datetime, *, deferrable: bool = False
    ) -> list[Record] | None:
        """Appends and folds. None, after catching up, if other records came first. The caller holds the lock."""
        # An input was checked against a view, which lacks what is deferred.
        if self._misled or (self.deferred and (self.stale or batch[0].by not in self._service_names)):
            await self.catch_up()
            return None
        records = _numbered(batch, at, self.seq + len(self.deferred))
        if self._works_ahead and self.seq > 0 and not self.stale and not self.ended:
            self._work_ahead(records)
            if (
                deferrable
                and not any(map(_is_awaited, records))
                and any(each.jobs for each in self.projections.values())
            ):
                self.deferred, self._misled = self.deferred + records, False
                self._on_growth(self)
                return records[: len(batch)]
        return records[: len(batch)] if await self._append(records) else None

    async def _append(self, records: list[Record]) -> bool:
        if self.deferred:
            records, self.deferred, self._misled = self.deferred + records, [], True
        try:
            self.offered = records[-1].seq
            committed = await self._store.log.commit(self.session, self._commit_of(records))
        except BaseException:
            # The commit may have happened, with only its reply lost.
            self.offered, self.stale, self._works_ahead = self.seq, True, False
            raise
        if not committed:
            self.offered, self._works_ahead = self.seq, False
            metrics.CONFLICTS.labels(records[0].by).inc()
            await self._recover()
            return False
        if not self._misled:
            self._fold_services(records)
        self._misled = False
        self._publish(records)
        self.lineage.trace_waits(records)
        metrics.observe(records, self.lineage)
        return True

    def _work_ahead(self, records: list[Record]) -> None:
        """Adds to `records` what the services decide because of them."""
        latest, self._misled = records[:], True
        self._fold_services(latest)
        while len(records) < _MAX_AHEAD and not any(map(_ends, latest)) and (step := self.next_step()):
            latest = _numbered(step.batch, step.at, records[-1].seq)
            self._fold_services(latest)
            records += latest
            step.on_fold()

    def _commit_of(self, records: Sequence[Record]) -> Commit:
        types = {record.event.type for record in records if not isinstance(record.event, JobStarted | JobFailed)}
        writers = {record.by for record in records}
        needed = self._needed_after(records)
        readers = [rules.name for rules in needed if rules.name in writers or not rules.reads.isdisjoint(types)]
        ends = self.ended or SessionClosed.type in types
        idle_at = now() + (min(_CLOSED_IDLE, self._store.idle) if ends else self._store.idle)
        return Commit(records, idle_at, readers, [name for name in readers if name not in self._hosted_names])

    async def holds(self, seq: int, new: NewRecord) -> bool:
        """Whether a commit without a reply put `new` at `seq`. If so, it catches up. The caller holds the lock."""
        held = await self._store.log.read(self.session, seq - 1, 1)
        if not any((each.by, each.job, each.event) == (new.by, new.job, new.event) for each in held):
            return False
        await self.catch_up()
        return True

    async def _recover(self) -> None:
        """Catches up with a log that is not as long as expected: it grew, or it was archived or deleted."""
        seen = self.seq
        await self.catch_up()
        if self.seq == seen:
            await self._store.resume(self.session)
            await self.catch_up()

    async def _unfolded(self) -> list[Record]:
        """The last folded record is read again, since a failover may have lost it, and another taken its place.

        After that, as after an erasure, the log is folded again from its start.
        """
        log = self._store.log
        if self._last is not None:
            records = await log.read(self.session, self.seq - 1, PAGE + 1)
            if records and _mark(records[0]) == _mark(self._last):
                if not has_erasure(record for record in records[1:] if record.seq > self.refolded_at):
                    return records[1:]
                self.refolded_at = await log.length(self.session)
            elif not records and not 0 < await log.length(self.session) < self.seq:
                return []
        records = await log.read(self.session, 0, PAGE)
        # Whatever was folded here never happened.
        self.seq, self.ended, self._last, self._time = 0, False, None, None
        return records

    async def grown(self, past: int) -> None:
        """Returns when records after `past` have been folded."""
        while self.seq <= past:
            if self.deleted:
                raise no_such_session(self.session)
            await self._growth.wait()

    def abandon(self) -> None:
        """Tells those who wait for growth that the session has been deleted."""
        self.deleted = True
        self._growth.set()

    def _needed_after(self, records: Sequence[Record]) -> list[Rules[Any]]:
        before = () if records[0].seq == 1 else {rules.name for rules in self._needed}
        return [
            rules for rules in self._services if rules.name in before or any(rules.needed(r.event) for r in records)
        ]

    def _fold_services(self, records: Sequence[Record]) -> None:
        if records:
            self._needed = self._needed_after(records)
        for record in records:
            if record.seq == 1:
                self._of_services = self._begin([rules for rules in self._hosted if rules in self._services], record)
                self.lineage = Lineage(self.session)
            else:
                self._of_services.fold(record)
            self.lineage.evolve(record)
            self._time = record.at

    def _begin(self, hosted: Sequence[Rules[Any]], first: Record) -> Projections:
        begun = Projections(hosted, first)
        self.projections |= begun.by_name
        return begun

    def _publish(self, records: Sequence[Record]) -> None:
        """For records that are in the log."""
        for record in records:
            if record.seq == 1:
                views = [rules for rules in self._hosted if rules not in self._services]
                self._of_views = self._begin(views, record) if views else None
            elif self._of_views:
                self._of_views.fold(record)
            self.ended = self.ended or _ends(record)
            self.seq, self.offered, self._last = record.seq, record.seq, record
        if records:
            self.used_at = now()
            self._growth.set()
            self._growth = asyncio.Event()
            self._on_growth(self)


def _numbered(batch: Sequence[NewRecord], at: datetime, after: int) -> list[Record]:
    return [
        Record(seq, at, new.event, new.by, new.job, new.key, new.traceparent)
        for seq, new in enumerate(batch, after + 1)
    ]


def _ends(record: Record) -> bool:
    return isinstance(record.event, SessionClosed | SessionFaulted)


def _is_awaited(record: Record) -> bool:
    """Whether a client is waiting to see it."""
    return isinstance(record.event, LineReleased) or _ends(record)


def _mark(record: Record) -> tuple[datetime, str, str | None]:
    return record.at, record.event.type, record.traceparent
