"""A virtual clock: `now()` and every asyncio sleep and timeout skip ahead whenever nothing is running."""

import asyncio
import gc
import selectors
import time
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from sonna.runtime.clock import CLOCK, Clock

T = TypeVar("T")

VIRTUAL_START = datetime(2030, 1, 1, 12, tzinfo=UTC)


class _SkippingSelector(selectors.DefaultSelector):
    elapsed_s = 0.0
    real_waits = 0
    threads = 0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if self.real_waits or timeout is None:
            began = time.monotonic()
            ready = super().select(timeout)
            self.elapsed_s += time.monotonic() - began
            return ready
        if self.threads and timeout:
            return super().select(None)
        ready = super().select(0)
        if not ready:
            self.elapsed_s += timeout
        return ready


class _VirtualLoop(asyncio.SelectorEventLoop):
    def __init__(self, skipper: _SkippingSelector) -> None:
        self._skipper = skipper
        super().__init__(skipper)

    def time(self) -> float:
        return self._skipper.elapsed_s


class _VirtualClock(Clock):
    name = "virtual"
    resolution_s = 2e-6

    def __init__(self, skipper: _SkippingSelector, start: datetime) -> None:
        self._skipper, self._start, self._moment = skipper, start, (0.0, start)

    def now(self) -> datetime:
        if (elapsed_s := self._skipper.elapsed_s) != self._moment[0]:
            self._moment = elapsed_s, self._start + timedelta(seconds=elapsed_s)
        return self._moment[1]

    async def offload(self, work: Callable[[], T]) -> T:
        """It takes no time of its own."""
        if not self._skipper.real_waits:
            return work()
        # In place it would stop the clock while a server goes on, and so make that server look faster than it is.
        self._skipper.threads += 1
        try:
            return await asyncio.to_thread(work)
        finally:
            self._skipper.threads -= 1

    async def compute(self, work: Callable[[], T]) -> T:
        return await self.offload(work)

    @contextmanager
    def network_io(self) -> Iterator[None]:
        """While any is under way, this clock runs at the speed of the real one."""
        self._skipper.real_waits += 1
        try:
            yield
        finally:
            self._skipper.real_waits -= 1


def run_virtually(main: Coroutine[Any, Any, T], start: datetime = VIRTUAL_START) -> T:
    # A log in memory only grows, and the collector would go through all of it again and again.
    thresholds = gc.get_threshold()
    gc.set_threshold(50_000, 1000, 100)
    skipper, results = _SkippingSelector(), list[T]()
    token = CLOCK.set(_VirtualClock(skipper, start))

    # asyncio formats its main task's result as it restores the SIGINT handler, which for a long log takes seconds.
    async def keep_result() -> None:
        results.append(await main)

    try:
        with asyncio.Runner(loop_factory=lambda: _VirtualLoop(skipper)) as runner:
            runner.run(keep_result())
        return results[0]
    finally:
        CLOCK.reset(token)
        gc.set_threshold(*thresholds)
