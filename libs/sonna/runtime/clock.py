"""Time, and the waits that take it. A rehearsal puts a clock of its own in the place of the real one."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar, copy_context
from datetime import UTC, datetime
from functools import partial
from typing import Literal, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_COMPUTER = ThreadPoolExecutor(1, thread_name_prefix="compute")
_MAX_QUEUED_S = 0.01


class Clock:
    name: Literal["real", "virtual"] = "real"
    resolution_s = 1e-3
    """How much sooner than asked the event loop may end a sleep."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def offload(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.to_thread(work)

    async def compute(self, work: Callable[[], T]) -> T:
        queued = _COMPUTER.submit(copy_context().run, work)
        # Work that has begun cannot be cancelled, and is waited for.
        giving_up = asyncio.get_running_loop().call_later(_MAX_QUEUED_S, queued.cancel)
        try:
            return await asyncio.wrap_future(queued)
        except asyncio.CancelledError:
            if (caller := asyncio.current_task()) and caller.cancelling():
                raise
        finally:
            giving_up.cancel()
        return await self.offload(work)

    def network_io(self) -> AbstractContextManager[None]:
        return nullcontext()


_REAL = Clock()
CLOCK = ContextVar("clock", default=_REAL)


def now() -> datetime:
    return CLOCK.get().now()


def network_io() -> AbstractContextManager[None]:
    """Wraps a wait for a server, which takes its time on any clock."""
    return CLOCK.get().network_io()


async def offload(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs blocking work off the event loop."""
    return await CLOCK.get().offload(partial(work, *args, **kwargs))


async def compute(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """As `offload`, for a turn's steps that mostly take some milliseconds of Python.

    They take turns on one thread, since several only take the interpreter from each other. One that has waited for
    10 ms gets another thread, so a long step holds up nobody.
    """
    return await CLOCK.get().compute(partial(work, *args, **kwargs))
