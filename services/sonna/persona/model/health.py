"""One turn that waited for its model in vain spares the later turns of every session the same wait.

They go to the composer until the breaker's period is over and a warm-up request has been answered, so no viewer's turn
is spent on finding out whether the model is back.
"""

import asyncio
from collections import defaultdict
from collections.abc import Coroutine
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sonna.models.client import Models
from sonna.models.outages import Outage
from sonna.models.provider import ModelFailure
from sonna.models.trial import warm_up
from sonna.runtime.breaker import CircuitBreaker
from sonna.runtime.clock import now

OPEN_FOR = timedelta(seconds=30)
LONGEST = timedelta(minutes=10)
LONG_WAIT = timedelta(seconds=3)
"""A quicker failure cost its turn little, and a call with less time had no fair chance."""
LONG_WAIT_WHILE_WRITING = timedelta(seconds=8)
"""A model that is too slow for a greeting's few seconds may still be in time for a question."""


@dataclass(slots=True)
class _Circuit:
    breaker: CircuitBreaker = field(default_factory=lambda: CircuitBreaker(OPEN_FOR, LONGEST))
    next_warm_up: datetime | None = None
    """None when none is needed."""
    noting: asyncio.Task[None] | None = None
    cleared_at: datetime | None = None
    """When a success last took back the outage, which another process may have noted since."""


class Health:
    def __init__(self, models: Models) -> None:
        self._models = models
        self._circuits: defaultdict[str, _Circuit] = defaultdict(_Circuit)
        self._tasks: set[asyncio.Task[None]] = set()

    async def require_responsive(self, model: str) -> None:
        """The shared outage has the last word, so that whoever has mended the model can end the pause."""
        if not self._any_failed():
            return
        circuit = self._circuits[fingerprint := self._models.fingerprint(model)]
        if circuit.noting:
            await asyncio.shield(circuit.noting)
        if circuit.breaker.open_until and await self._models.outages.get(fingerprint, "turns"):
            raise ModelFailure("paused", "the model did not answer in time, and turns do not wait for it meanwhile")
        circuit.next_warm_up = None

    def note(self, fingerprint: str, failure: ModelFailure | None, began: datetime, *, wrote: bool) -> None:
        circuit, outages = self._circuits[fingerprint], self._models.outages
        if failure is None and (circuit.cleared_at is None or now() - circuit.cleared_at > OPEN_FOR):
            circuit.breaker.record_success()
            circuit.next_warm_up, circuit.cleared_at = None, now()
            circuit.noting = self._spawn(outages.clear(fingerprint, "turns"))
        elif failure and _waited_in_vain(failure, began, LONG_WAIT_WHILE_WRITING if wrote else LONG_WAIT):
            circuit.breaker.record_failure(now(), str(failure))
            circuit.next_warm_up, circuit.cleared_at = now(), None
            circuit.noting = self._spawn(outages.put(fingerprint, "turns", Outage(kind="late", detail=str(failure))))

    def warm_up_if_due(self, model: str) -> None:
        """One that hangs is not cancelled, since the model may be loading: another is sent beside it."""
        if not self._any_failed():
            return
        fingerprint = self._models.fingerprint(model)
        circuit = self._circuits[fingerprint]
        if circuit.next_warm_up and circuit.next_warm_up <= now():
            circuit.next_warm_up = now() + OPEN_FOR
            self._spawn(self._warm_up(model, fingerprint))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _any_failed(self) -> bool:
        """Spares an ordinary turn the reading of the settings."""
        return any(circuit.breaker.open_until for circuit in self._circuits.values())

    async def _warm_up(self, model: str, fingerprint: str) -> None:
        circuit, began = self._circuits[fingerprint], now()
        try:
            await warm_up(self._models, model)
        except ModelFailure as failure:
            if _waited_in_vain(failure, began, LONG_WAIT):
                return
        if circuit.noting:
            await circuit.noting
        if circuit.next_warm_up and await self._models.outages.get(fingerprint, "turns"):
            circuit.next_warm_up = None
            ending = Outage(kind="late", detail=circuit.breaker.cause, ends_at=circuit.breaker.open_until)
            await self._models.outages.put(fingerprint, "turns", ending)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task


def _waited_in_vain(failure: ModelFailure, began: datetime, wait: timedelta) -> bool:
    return failure.kind in ("late", "down") and now() - began >= wait
