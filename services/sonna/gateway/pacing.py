"""How fast a session may be written to, how many may listen to it, and how long a caller may wait, at this gateway."""

import asyncio
import math
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from sonna.errors import TooMany
from sonna.gateway.settings import Limits
from sonna.runtime.clock import now

_BURST_S = 5.0


class Pacing:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._drained_at: dict[str, float] = {}
        self._listeners = Counter[str]()
        self._speeches = 0
        self._waits: set[asyncio.Timeout] = set()

    def admit(self, bucket: str) -> None:
        """A leaky bucket for each name. Those that have run dry are forgotten."""
        moment, rate = now().timestamp(), self._limits.max_messages_per_s
        drained_at = max(self._drained_at.get(bucket, moment), moment)
        if drained_at - moment >= _BURST_S:
            wait_s = math.floor(drained_at - moment - _BURST_S) + 1
            raise TooMany(
                f"a session takes {rate:g} messages a second: try again in {wait_s} s",
                wait_s,
                code="too_fast",
                about=wait_s,
            )
        self._drained_at.pop(bucket, None)
        self._drained_at[bucket] = drained_at + 1 / rate
        while self._drained_at[oldest := next(iter(self._drained_at))] < moment:
            del self._drained_at[oldest]

    @contextmanager
    def listening(self, session: str) -> Iterator[None]:
        if self._listeners[session] >= self._limits.max_listeners:
            raise TooMany(
                f"a session takes {self._limits.max_listeners} listeners: close one, and try again",
                5,
                code="too_many_listeners",
            )
        self._listeners[session] += 1
        try:
            yield
        finally:
            self._listeners[session] -= 1
            if not self._listeners[session]:
                del self._listeners[session]

    @contextmanager
    def speaking(self) -> Iterator[None]:
        if self._speeches >= self._limits.max_speech_requests:
            raise TooMany(f"{self._speeches} requests for speech are waiting already: try again", 2, code="voice_busy")
        self._speeches += 1
        try:
            yield
        finally:
            self._speeches -= 1

    @asynccontextmanager
    async def waiting(self, wait_s: float | None) -> AsyncIterator[None]:
        """As `asyncio.timeout`, but `end_waits` can shorten it."""
        async with asyncio.timeout(wait_s) as wait:
            self._waits.add(wait)
            try:
                yield
            finally:
                self._waits.discard(wait)

    def end_waits(self, within_s: float) -> None:
        """For a gateway that is stopping: each caller gets what has come so far, instead of a broken connection."""
        latest = asyncio.get_running_loop().time() + within_s
        for wait in self._waits:
            if not wait.expired():
                wait.reschedule(min(latest, wait.when() or latest))
