"""Reconciles one session: its services decide, and their jobs start and stop, until nothing more is due."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from sonna.errors import NotFound, Unavailable
from sonna.events.event import Event
from sonna.events.jobs import JobFailed
from sonna.events.sessions import SessionFaulted
from sonna.runtime import leases, tracing
from sonna.runtime.aggregate import Aggregate, NewRecord, Step
from sonna.runtime.attempts import Attempt
from sonna.runtime.leases import RENEW_AFTER, TERM, Lease
from sonna.runtime.log import Log
from sonna.runtime.projection import Projection
from sonna.runtime.service import Effects, Job

logger = logging.getLogger(__name__)

_MAX_STEPS = 20_000


class Reconciler:
    def __init__(
        self, aggregate: Aggregate, log: Log, effects: Mapping[str, Effects], on_job_end: Callable[[Aggregate], None]
    ) -> None:
        self.aggregate = aggregate
        self.attempts: dict[tuple[str, str], Attempt] = {}
        self.tasks: set[asyncio.Task[None]] = set()
        """Of the attempts, also of those that were cancelled and have yet to end."""
        self.starts_jobs = True
        self._log, self._effects, self._on_job_end = log, effects, on_job_end
        self._steps_in_a_row = 0
        self._fresh = True
        """A job that is already waiting may have killed the process before this one. It is leased, and so counted."""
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
            await self._renew_leases()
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
        self._fresh = False

    def timers(self) -> dict[str, datetime | None]:
        """When each service must be asked again, though nothing is appended."""
        ended, projections = self.aggregate.ended, self.aggregate.projections
        return {name: None if ended else self._timer(projection) for name, projection in projections.items()}

    def _timer(self, projection: Projection[Any]) -> datetime | None:
        if not projection.jobs:
            return projection.wake_at
        return min(filter(None, (projection.wake_at, *self._job_timers(projection))), default=None)

    def _job_timers(self, projection: Projection[Any]) -> Iterator[datetime]:
        service, now = projection.rules.name, self.aggregate.now()
        if not self.starts_jobs:
            yield now
        for key in projection.jobs or ():
            if lease := projection.leases.by_job.get(key):
                yield min(lease.overdue_at, lease.renewed_at + (RENEW_AFTER if self._holds(service, lease) else TERM))
            elif (service, key) in self.attempts:
                yield now + RENEW_AFTER

    def _holds(self, service: str, lease: Lease) -> bool:
        attempt = self.attempts.get((service, lease.started.job))
        return attempt is not None and attempt.leased and attempt.started.attempt == lease.started.attempt

    async def _renew_leases(self) -> None:
        """Renews this process's own, and finds out whether another's were renewed."""
        session = self.aggregate.session
        for service, projection in self.aggregate.projections.items():
            for job, lease in projection.leases.by_job.items():
                name, now = f"{service}:{job}:{lease.started.attempt}", self.aggregate.now()
                if self._holds(service, lease):
                    if now >= lease.renewed_at + RENEW_AFTER:
                        await self._log.renew(session, name, now, TERM)
                        lease.renewed_at = now
                elif now >= lease.renewed_at + TERM:
                    lease.renewed_at = await self._log.renewed_at(session, name) or lease.renewed_at
                    lease.abandoned = now >= lease.renewed_at + TERM

    async def _commit(self, step: Step) -> None:
        if await self.aggregate.commit(step.batch, step.at):
            step.on_fold()

    def _next_step(self) -> Step | None:
        """When nothing more is to be recorded, it starts the jobs that take no lease, and gives None."""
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
        return self._start_unleased()

    def _step(self, projection: Projection[Any], at: datetime) -> Step | None:
        if projection.error is not None:
            raise projection.error
        self._steps_in_a_row += 1
        if self._steps_in_a_row > _MAX_STEPS:
            raise RuntimeError("its decisions never end")
        rules = projection.rules
        if events := rules.decide(projection.state, at):
            return self._decision(rules.name, events, at)
        jobs = projection.jobs = {job.key: job for job in rules.jobs(projection.state)}
        projection.leases.keep(jobs)
        if failures := [failure for job in jobs.values() if (failure := self._failure(projection, job, at))]:
            return self._decision(rules.name, failures, at)
        if attempts := self._attempts(projection, [job for job in jobs.values() if job.leased or self._fresh], at):
            return Step([attempt.lease() for attempt in attempts], at, lambda: self._run(attempts, leased=True))
        projection.wake_at, projection.changed = rules.wake_at(projection.state), False
        return None

    def _failure(self, projection: Projection[Any], job: Job, at: datetime) -> JobFailed | None:
        attempt = self.attempts.get((projection.rules.name, job.key))
        if attempt and attempt.ended and attempt.is_current(projection):
            return leases.failure(job, attempt.started.attempt, at, attempt.ended, late=attempt.late)
        if (lease := projection.leases.by_job.get(job.key)) and (lease.abandoned or at >= lease.overdue_at):
            return leases.failure(job, lease.started.attempt, at, "its lease ran out", late=True)
        return None

    def _start_unleased(self) -> Step | None:
        """It gives a step only if a rule raises."""
        for service, projection in self.aggregate.projections.items():
            if projection.jobs and (jobs := [job for job in projection.jobs.values() if not job.leased]):
                try:
                    self._run(self._attempts(projection, jobs, self.aggregate.now()), leased=False)
                except Exception as error:
                    return self._fault(service, error)
        return None

    def _attempts(self, projection: Projection[Any], jobs: Sequence[Job], at: datetime) -> list[Attempt]:
        """For those of the jobs that should start now."""
        aggregate, service, attempts = self.aggregate, projection.rules.name, []
        for job in jobs if self.starts_jobs else ():
            running = self.attempts.get((service, job.key))
            if (number := projection.leases.next_attempt(job.key)) and not (running and running.is_current(projection)):
                span = tracing.start(service, job.kind, aggregate.lineage.parent(job.about), aggregate.session)
                attempts.append(Attempt(aggregate, service, leases.start(job, number, at), job, span))
        return attempts

    def _run(self, attempts: Sequence[Attempt], *, leased: bool) -> None:
        for attempt in attempts:
            attempt.leased, key = leased, (attempt.service, attempt.started.job)
            self._cancel(key)
            self.attempts[key] = attempt
            task = attempt.start(self._effects[attempt.service], self._note_end)
            self.tasks.add(task)
            task.add_done_callback(self.tasks.discard)

    def _note_end(self, attempt: Attempt) -> None:
        """The end of one that was given up already is no news."""
        if self.attempts.get((attempt.service, attempt.started.job)) is attempt:
            self.aggregate.projections[attempt.service].changed = True
            self._on_job_end(self.aggregate)

    def _decision(self, service: str, events: Sequence[Event], at: datetime) -> Step:
        """Each message, turn or line that the events are about gets one span, in its own trace."""
        session, lineage, spans, batch = self.aggregate.session, self.aggregate.lineage, {}, []
        for event in events:
            if (about := tracing.subject(event)) not in spans:
                spans[about] = tracing.start(service, event.type, lineage.parent(about), session)
            batch.append(NewRecord(event, service, traceparent=tracing.traceparent(spans[about])))

        def report() -> None:
            for span in spans.values():
                span.end()
            for failure in (event for event in events if isinstance(event, JobFailed)):
                details = service, failure.job, session, failure.reason
                logger.warning("%s's job %s failed in %s: %s", *details, extra=lineage.log_fields(failure.about))

        return Step(batch, at, report)

    def _fault(self, service: str, error: Exception) -> Step:
        details, fields = (service, self.aggregate.session), self.aggregate.lineage.log_fields(None)
        logger.error("a rule of %s raised, and faults session %s", *details, exc_info=error, extra=fields)
        fault = SessionFaulted(service=service, reason=f"{type(error).__name__}: {error}"[:300])
        return self._decision(service, [fault], self.aggregate.now())

    def _cancel_unwanted(self) -> None:
        for (service, job), attempt in list(self.attempts.items()):
            projection = self.aggregate.projections[service]
            dropped = projection.jobs is not None and job not in projection.jobs
            if self.aggregate.ended or dropped or not attempt.is_current(projection):
                self._cancel((service, job))
            elif attempt.predates_erasure and attempt.task and not attempt.task.cancelling():
                # It stays listed, so that it is recorded as failed, and the job is tried again.
                attempt.task.cancel()

    def _cancel(self, key: tuple[str, str]) -> None:
        if (attempt := self.attempts.pop(key, None)) and attempt.task:
            attempt.task.cancel()
