"""Time, and the waits that take it. A rehearsal puts a clock of its own in the place of the real one."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import partial
from typing import Literal, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Clock:
    name: Literal["real", "virtual"] = "real"
    resolution_s = 1e-3
    """How much sooner than asked the event loop may end a sleep."""

    def now(self) -> datetime:
        return datetime.now(UTC)

    def offload(self, work: Callable[[], T]) -> Awaitable[T]:
        return asyncio.to_thread(work)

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
