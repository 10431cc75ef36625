"""One attempt at a job, running in this process."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from typing import Any

from opentelemetry.trace import Span, StatusCode, use_span

from sonna.errors import Mistake, Unavailable
from sonna.events.calls import ModelCalled
from sonna.events.event import Event
from sonna.events.jobs import JobStarted
from sonna.runtime import metrics, tracing
from sonna.runtime.aggregate import Aggregate, NewRecord
from sonna.runtime.clock import now
from sonna.runtime.projection import Projection
from sonna.runtime.service import Effects, Job

logger = logging.getLogger(__name__)

_RETRY_S = 0.25


class Attempt:
    def __init__(self, aggregate: Aggregate, service: str, started: JobStarted, job: Job, span: Span) -> None:
        self.service, self.started = service, started
        self.ended: str | None = None
        """Why it stopped. If the job is still wanted then, this is the reason for its failure."""
        self.late = False
        self.leased = False
        """Its `job.started` is in the log."""
        self.task: asyncio.Task[None] | None = None
        self._aggregate, self._request, self._delay_s, self._span = aggregate, job.request(), job.delay_s, span
        self._refolded_at, self._rollbacks = aggregate.refolded_at, aggregate.rollbacks

    @property
    def predates_erasure(self) -> bool:
        return self._refolded_at != self._aggregate.refolded_at

    def lease(self) -> NewRecord:
        return NewRecord(self.started, self.service, traceparent=tracing.traceparent(self._span))

    def is_current(self, projection: Projection[Any]) -> bool:
        baseless = not self.leased and self._rollbacks != self._aggregate.rollbacks
        return not baseless and projection.leases.allow(self.started, leased=self.leased)

    def start(self, effects: Effects, on_end: Callable[["Attempt"], None]) -> asyncio.Task[None]:
        began = time.monotonic()

        def finish(_: object) -> None:
            self._span.end()
            metrics.JOB_TIME.labels(self.service, self.started.kind).observe(time.monotonic() - began)
            if self.predates_erasure:
                self.ended = "a viewer was erased"
            self.ended = self.ended or "its process stopped"
            on_end(self)

        self.task = asyncio.create_task(self._run(effects))
        self.task.add_done_callback(finish)
        return self.task

    async def _run(self, effects: Effects) -> None:
        with use_span(self._span, record_exception=False, set_status_on_exception=False):
            try:
                await self._record_results(effects)
                self.ended = "it gave no result"
                return
            except TimeoutError:
                self.ended, self.late = "its deadline passed", True
            except Exception as error:
                self.ended = (
                    str(error)[:300] if isinstance(error, Mistake) else f"{type(error).__name__}: {error}"[:300]
                )
                if not isinstance(error, Mistake):
                    logger.debug("the job %s raised", self.started.job, exc_info=True)
            self._span.set_status(StatusCode.ERROR)

    async def _record_results(self, effects: Effects) -> None:
        if self._delay_s:
            await asyncio.sleep(self._delay_s)
        batches = effects.run(self._aggregate.session, self.started.kind, self._request)
        try:
            while True:
                async with asyncio.timeout((self.started.deadline - now()).total_seconds()):
                    events = await anext(batches, None)
                if events is None or (events and not await self._record(events)):
                    return
        finally:
            if isinstance(batches, AsyncGenerator):
                with suppress(RuntimeError):
                    await batches.aclose()

    async def _record(self, events: Sequence[Event]) -> bool:
        """False when the result comes too late: the job was given up, or is no longer wanted."""
        aggregate, job, parent = self._aggregate, self.started.job, tracing.traceparent(self._span)
        batch = [NewRecord(event, self.service, job, traceparent=parent) for event in events]
        # A call may cost money, so no other replica may make it too.
        leases = not self.leased and any(isinstance(event, ModelCalled) for event in events)
        if leases:
            batch.insert(0, self.lease())
        unconfirmed: set[int] = set()
        """Where commits would have gone whose reply never came."""
        while True:
            async with aggregate.lock:
                try:
                    if any([await aggregate.holds(each, batch[0]) for each in unconfirmed]):
                        break
                    if aggregate.stale:
                        await aggregate.catch_up()
                    if not self._is_wanted():
                        return False
                    unconfirmed.add(place := aggregate.seq + len(aggregate.deferred) + 1)
                    if await aggregate.commit(batch, aggregate.now(), deferrable=not (self.leased or leases)):
                        break
                    unconfirmed.discard(place)
                    continue
                except Unavailable:
                    if now() >= self.started.deadline:
                        raise
            # The result may have been paid for, so it waits for Redis until its deadline.
            await asyncio.sleep(_RETRY_S)
        self.leased |= leases
        return True

    def _is_wanted(self) -> bool:
        projection, job = self._aggregate.projections[self.service], self.started.job
        if self._aggregate.ended or self.predates_erasure or not self.is_current(projection):
            return False
        return any(wanted.key == job for wanted in projection.rules.jobs(projection.state))
