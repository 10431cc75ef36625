"""Reconciles one session: its services decide, and their jobs start and stop, until nothing more is due."""

import asyncio
import logging
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any

from sonna.errors import NotFound, Unavailable
from sonna.events.event import Event
from sonna.events.jobs import JobFailed
from sonna.events.sessions import SessionFaulted
from sonna.runtime import tracing
from sonna.runtime.aggregate import Aggregate, NewRecord, Step
from sonna.runtime.attempts import Attempt
from sonna.runtime.projection import Projection
from sonna.runtime.service import Effects, Job

logger = logging.getLogger(__name__)

_MAX_STEPS = 20_000


class Reconciler:
    def __init__(
        self, aggregate: Aggregate, effects: Mapping[str, Effects], on_job_end: Callable[[Aggregate], None]
    ) -> None:
        self.aggregate = aggregate
        self.attempts: dict[tuple[str, str], Attempt] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        """Of the attempts, also of those that were cancelled and have yet to end."""
        self.starts_jobs = True
        self._effects, self._on_job_end = effects, on_job_end
        self._steps_in_a_row = 0
        aggregate.next_step = self._next_step

    async def reconcile(self) -> None:
        """The caller holds the aggregate's lock."""
        aggregate = self.aggregate
        if aggregate.stale:
            await aggregate.catch_up()
        if aggregate.due:
            aggregate.due = False
            for each in aggregate.projections.values():
                each.changed = True
        while not aggregate.ended and (step := self._next_step()):
            self._cancel_unwanted()
            try:
                await self._commit(step)
            except (Unavailable, NotFound):
                raise
            except Exception as error:
                while not aggregate.ended:
                    await self._commit(self._fault(step.batch[0].by, error))
        self._cancel_unwanted()

    def timers(self) -> dict[str, datetime | None]:
        """When each service must be asked again, though nothing is appended."""
        return {
            name: None if self.aggregate.ended else self._timer(projection)
            for name, projection in self.aggregate.projections.items()
        }

    def _timer(self, projection: Projection[Any]) -> datetime | None:
        if self.starts_jobs and not projection.leases.by_job:
            return projection.wake_at
        times = [projection.wake_at, *(lease.lapses_at for lease in projection.leases.by_job.values())]
        if not self.starts_jobs and projection.rules.jobs(projection.state):
            times.append(self.aggregate.now())
        return min(filter(None, times), default=None)

    async def _commit(self, step: Step) -> None:
        if await self.aggregate.commit(step.batch, step.at):
            step.on_commit()

    def _next_step(self) -> Step | None:
        """None when nothing is due. It has no effect outside the projections, since its step may never be committed."""
        at = None
        for projection in self.aggregate.projections.values():
            if projection.changed:
                at = at or self.aggregate.now()
                try:
                    if step := self._step(projection, at):
                        return step
                except Exception as error:
                    return self._fault(projection.rules.name, error)
        self._steps_in_a_row = 0
        return None

    def _step(self, projection: Projection[Any], at: datetime) -> Step | None:
        if projection.error is not None:
            raise projection.error
        self._steps_in_a_row += 1
        if self._steps_in_a_row > _MAX_STEPS:
            raise RuntimeError("its decisions never end")
        service = projection.rules.name
        if events := projection.rules.decide(projection.state, at):
            return self._decision(service, events, at)
        jobs = projection.rules.jobs(projection.state)
        if (jobs or projection.leases.by_job) and (step := self._tend(projection, {job.key: job for job in jobs}, at)):
            return step
        projection.wake_at, projection.changed = projection.rules.wake_at(projection.state), False
        return None

    def _tend(self, projection: Projection[Any], jobs: Mapping[str, Job], at: datetime) -> Step | None:
        """Drops the leases of jobs that are no longer wanted, and then fails or starts the others."""
        projection.leases.keep(jobs)
        if failures := [failure for job in jobs.values() if (failure := self._failure(projection, job, at))]:
            return self._decision(projection.rules.name, failures, at)
        return self._start(projection, list(jobs.values()), at) if self.starts_jobs else None

    def _failure(self, projection: Projection[Any], job: Job, at: datetime) -> JobFailed | None:
        lease = projection.leases.by_job.get(job.key)
        if lease is None or lease.lapses_at is None:
            return None
        attempt = self.attempts.get((projection.rules.name, job.key))
        if attempt is not None and attempt.ended and attempt.started.attempt == lease.started.attempt:
            return projection.leases.failure(job, at, attempt.ended, late=attempt.late)
        return projection.leases.failure(job, at, "its lease ran out", late=True) if at >= lease.lapses_at else None

    def _start(self, projection: Projection[Any], jobs: Sequence[Job], at: datetime) -> Step | None:
        aggregate, service = self.aggregate, projection.rules.name
        attempts, batch = [], []
        for job in jobs:
            if started := projection.leases.next_start(job, at):
                span = tracing.start(service, job.kind, aggregate.lineage.parent(job.about), aggregate.session)
                attempts.append(Attempt(aggregate, service, started, job.request(), span))
                batch.append(NewRecord(started, service, traceparent=tracing.traceparent(span)))

        def run() -> None:
            for attempt in attempts:
                self._cancel((service, attempt.started.job))
                self.attempts[service, attempt.started.job] = attempt
                task = attempt.start(self._effects[service], self._on_job_end)
                self.tasks.add(task)
                task.add_done_callback(self.tasks.discard)

        return Step(batch, at, run) if batch else None

    def _decision(self, service: str, events: Sequence[Event], at: datetime) -> Step:
        """Each message, turn or line that the events are about gets one span, in its own trace."""
        aggregate, spans, batch = self.aggregate, {}, []
        for event in events:
            if (about := tracing.subject(event)) not in spans:
                spans[about] = tracing.start(service, event.type, aggregate.lineage.parent(about), aggregate.session)
            batch.append(NewRecord(event, service, traceparent=tracing.traceparent(spans[about])))

        def report() -> None:
            for span in spans.values():
                span.end()
            for failure in (event for event in events if isinstance(event, JobFailed)):
                details = service, failure.job, aggregate.session, failure.reason
                logger.warning(
                    "%s's job %s failed in %s: %s", *details, extra=aggregate.lineage.log_fields(failure.about)
                )

        return Step(batch, at, report)

    def _fault(self, service: str, error: Exception) -> Step:
        details, fields = (service, self.aggregate.session), self.aggregate.lineage.log_fields(None)
        logger.error("a rule of %s raised, and faults session %s", *details, exc_info=error, extra=fields)
        fault = SessionFaulted(service=service, reason=f"{type(error).__name__}: {error}"[:300])
        return self._decision(service, [fault], self.aggregate.now())

    def _cancel_unwanted(self) -> None:
        for (service, job), attempt in list(self.attempts.items()):
            if self.aggregate.ended or not self.aggregate.projections[service].leases.holds(
                job, attempt.started.attempt
            ):
                self._cancel((service, job))
            elif attempt.predates_erasure and attempt.task and not attempt.task.cancelling():
                # It stays listed, so that it is recorded as failed, and the job is tried again.
                attempt.task.cancel()

    def _cancel(self, key: tuple[str, str]) -> None:
        if (attempt := self.attempts.pop(key, None)) and attempt.task:
            attempt.task.cancel()
