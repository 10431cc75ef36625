"""The runner: hosts any number of services in one process, and sees that each session is reconciled in time.

Reconciling is harmless however often it happens, so replicas take no locks, and recovery is reconciling once more.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sonna.errors import Mistake, NotFound, Unavailable
from sonna.runtime import metrics
from sonna.runtime.aggregate import Aggregate
from sonna.runtime.clock import CLOCK, now
from sonna.runtime.log import SAFETY_S, Follow, partition_of
from sonna.runtime.prefetch import Prefetcher, Prefetching
from sonna.runtime.reconciler import Reconciler
from sonna.runtime.service import Effects, Rules
from sonna.runtime.store import Store
from sonna.runtime.tasks import cancel, in_background, spawn

logger = logging.getLogger(__name__)

_POLL_S = 1.0
_SAVE_TIMERS_AFTER_S = 0.25
_RETRY_S = 0.25
_WATCH_PAUSE_S = 0.05
"""For a process with every service, to which nearly every notice of growth is the echo of a commit of its own."""
_KEEP_OPEN = timedelta(minutes=2)
_KEEP_ENDED = timedelta(seconds=5)


@dataclass(eq=False)
class _Schedule:
    """An aggregate, with whatever is scheduled for it."""

    reconciler: Reconciler
    task: asyncio.Task[None] | None = None
    again: bool = False
    alarm: asyncio.TimerHandle | None = None
    saving: asyncio.TimerHandle | None = None
    timers: dict[str, datetime | None] = field(default_factory=dict)
    seen: int = 0
    """The length of the log for which `timers` hold."""


class Runner:
    def __init__(
        self,
        store: Store,
        hosted: Sequence[Rules[Any]],
        effects: Mapping[str, Effects],
        services: Sequence[Rules[Any]],
    ) -> None:
        """`services` are all of Sonna's, whether they are hosted here or not.

        A hosted `Rules` that is not among them is a view: it is folded, and has no inbox and no timer.
        """
        self.store = store
        self._hosted, self._effects, self._every = hosted, effects, services
        self._services = [rules.name for rules in hosted if rules in services]
        self._prefetching = {name: each for name, each in effects.items() if isinstance(each, Prefetching)}
        self._follow: Follow | None = None
        self._schedules: dict[str, _Schedule] = {}
        self._prefetcher: Prefetcher | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = False
        self._outage = False

    @asynccontextmanager
    async def running(
        self, *, serving: bool = True, prefetching: bool = False, grace_s: float = 0.0
    ) -> AsyncIterator[None]:
        """With `serving`, it takes its share of every session's work. Without, only of those opened through it.

        On the way out, running jobs get `grace_s` to finish. The rest are recorded as failed, for another replica.
        """
        async with AsyncExitStack() as stack:
            pause_s = _WATCH_PAUSE_S if self._every and len(self._services) == len(self._every) else 0
            watching = self.store.log.watching(self._on_grown, self._on_missed, pause_s)
            self._follow = await stack.enter_async_context(watching)
            stack.push_async_callback(self._stop, grace_s)
            serving = serving and bool(self._services)
            if serving:
                await stack.enter_async_context(self.store.log.waking(self._services, self.wake))
            await stack.enter_async_context(in_background(self._poll(serving)))
            if prefetching:
                self._prefetcher = Prefetcher(self._is_busy)
                await stack.enter_async_context(in_background(self._prefetcher.run()))
            yield

    @asynccontextmanager
    async def aggregate(self, session: str, *, new: bool = False, lenient: bool = False) -> AsyncIterator[Aggregate]:
        """The session's aggregate, up to date, and kept so for as long as the block lasts.

        With `lenient`, one that another block keeps up to date is taken as it is, though a notice may be on its way.
        """
        if self._follow:
            await self._follow(session)
        aggregate = self._schedule_of(session).reconciler.aggregate
        followed = aggregate.users > 0 and aggregate.seq > 0 and not (aggregate.stale or aggregate.deleted)
        aggregate.users += 1
        try:
            if not new and not (lenient and followed and not aggregate.lock.locked()):
                await aggregate.refresh()
            yield aggregate
        finally:
            aggregate.users -= 1
            aggregate.used_at = now()
            if not aggregate.seq and not aggregate.users and not aggregate.deleted:
                self._forget(session)

    def wake(self, session: str) -> None:
        aggregate = self._schedule_of(session).reconciler.aggregate
        aggregate.stale = aggregate.due = True
        self._reconcile_soon(aggregate)

    def _schedule_of(self, session: str) -> _Schedule:
        if (schedule := self._schedules.get(session)) is None:
            partition_of(session)
            aggregate = Aggregate(session, self.store, self._hosted, self._every, self._reconcile_soon)
            schedule = self._schedules[session] = _Schedule(
                Reconciler(aggregate, self.store.log, self._effects, self._reconcile_soon)
            )
            schedule.reconciler.starts_jobs = not self._stopping
        return schedule

    def _on_grown(self, session: str, length: int) -> None:
        if (schedule := self._schedules.get(session)) is None:
            return
        aggregate = schedule.reconciler.aggregate
        if length == 0:
            aggregate.stale = True
            if session not in self.store.archive:
                aggregate.abandon()
            if aggregate.deleted or not aggregate.users:
                self._forget(session)
        elif length > aggregate.offered and (aggregate.users or schedule.reconciler.attempts):
            aggregate.stale = True
            self._reconcile_soon(aggregate)

    def _on_missed(self) -> None:
        for schedule in self._schedules.values():
            aggregate = schedule.reconciler.aggregate
            aggregate.stale = True
            if aggregate.users or schedule.reconciler.attempts:
                self._reconcile_soon(aggregate)

    def _reconcile_soon(self, aggregate: Aggregate) -> None:
        schedule = self._schedules.get(aggregate.session)
        if (
            schedule is None
            or schedule.reconciler.aggregate is not aggregate
            or (schedule.task and schedule.task is asyncio.current_task())
        ):
            return
        schedule.again = True
        if schedule.task is None:
            schedule.task = self._spawn(self._reconcile(schedule))

    async def _reconcile(self, schedule: _Schedule) -> None:
        aggregate = schedule.reconciler.aggregate
        metrics.BACKLOG.inc()
        try:
            while schedule.again:
                async with aggregate.lock:
                    schedule.again = False
                    await schedule.reconciler.reconcile()
                    schedule.timers, schedule.seen = schedule.reconciler.timers(), aggregate.seq
            self._arm(schedule)
            self._prefetch(aggregate)
            self._note_outage(None)
        except Unavailable as error:
            self._note_outage(error)
            self._set_alarm(schedule, _RETRY_S)
        except Mistake as error:
            if isinstance(error, NotFound):
                aggregate.abandon()
            else:
                logger.error("%s", error)
            self._forget(aggregate.session)
        finally:
            schedule.task = None
            metrics.BACKLOG.dec()

    def _prefetch(self, aggregate: Aggregate) -> None:
        if self._prefetcher is None or aggregate.ended:
            return
        for service, effects in self._prefetching.items():
            projection = aggregate.projections.get(service)
            if projection and (expected := projection.rules.expects(projection.state)) not in (
                None,
                projection.expected,
            ):
                projection.expected = expected
                self._prefetcher.submit(aggregate.session, service, effects.prefetch(expected))

    def _is_busy(self) -> bool:
        return any(schedule.task or schedule.reconciler.tasks for schedule in self._schedules.values())

    def _arm(self, schedule: _Schedule) -> None:
        """This process keeps the exact time. The log's timers, set a little later, are for when it is gone."""
        times = *schedule.timers.values(), schedule.reconciler.aggregate.flush_at
        if soonest := min(filter(None, times), default=None):
            delay = (soonest - now()).total_seconds()
            self._set_alarm(schedule, delay + CLOCK.get().resolution_s if delay > 0 else 0.01)
        elif schedule.alarm:
            schedule.alarm.cancel()
        if schedule.saving is None and self._services:
            schedule.saving = asyncio.get_running_loop().call_later(
                _SAVE_TIMERS_AFTER_S, lambda: self._spawn(self._save_timers(schedule))
            )

    def _set_alarm(self, schedule: _Schedule, delay_s: float) -> None:
        if schedule.alarm:
            schedule.alarm.cancel()
        schedule.alarm = asyncio.get_running_loop().call_later(
            delay_s, self.wake, schedule.reconciler.aggregate.session
        )

    async def _save_timers(self, schedule: _Schedule, slack_s: float = SAFETY_S / 2) -> None:
        schedule.saving = None
        aggregate = schedule.reconciler.aggregate
        if schedule.task is not None or aggregate.deferred or not schedule.timers:
            return
        timers = {name: (at := schedule.timers[name]) and at + timedelta(seconds=slack_s) for name in self._services}
        # If this is refused or lost, the timers that the last commit set still stand, and wake a replica.
        with suppress(Unavailable):
            await self.store.log.set_timers(aggregate.session, schedule.seen, timers)

    async def _poll(self, serving: bool) -> None:
        while True:
            try:
                for session in await self.store.log.due(self._services) if serving else ():
                    self.wake(session)
            except Unavailable as error:
                self._note_outage(error)
            moment = now()
            for session, schedule in list(self._schedules.items()):
                aggregate = schedule.reconciler.aggregate
                unused = not (
                    aggregate.users
                    or schedule.task
                    or schedule.saving
                    or schedule.reconciler.tasks
                    or any(schedule.timers.values())
                )
                if unused and moment - aggregate.used_at > (_KEEP_ENDED if aggregate.ended else _KEEP_OPEN):
                    self._forget(session)
            metrics.AGGREGATES.set(len(self._schedules))
            await asyncio.sleep(_POLL_S)

    def _forget(self, session: str) -> None:
        if self._prefetcher:
            self._prefetcher.forget(session)
        if schedule := self._schedules.pop(session, None):
            for scheduled in (schedule.alarm, schedule.saving, *schedule.reconciler.tasks):
                if scheduled is not None:
                    scheduled.cancel()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = spawn(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _note_outage(self, error: Unavailable | None) -> None:
        if error is not None and not self._outage:
            logger.warning("%s", error)
        self._outage = error is not None

    async def _stop(self, grace_s: float) -> None:
        self._stopping = True
        for schedule in self._schedules.values():
            schedule.reconciler.starts_jobs = False
        jobs = {task for schedule in self._schedules.values() for task in schedule.reconciler.tasks}
        if jobs and grace_s:
            await asyncio.wait(jobs, timeout=grace_s)
        await cancel(jobs)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=2)
        schedules = list(self._schedules.values())
        for session in list(self._schedules):
            self._forget(session)
        await cancel(self._tasks)
        for schedule in schedules:
            if schedule.saving is not None:
                await self._save_timers(schedule, slack_s=0)
