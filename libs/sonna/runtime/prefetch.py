"""Fills caches while the process has nothing else to do, so that the next turn finds them warm."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from typing import Any, Protocol, runtime_checkable

from sonna.runtime.clock import offload

logger = logging.getLogger(__name__)

_IDLE_AFTER_S = 0.05
"""Long enough for a client to have fetched the audio that the last job made."""
_DONE = object()


@runtime_checkable
class Prefetching(Protocol):
    """The effects of a service whose rules have an `expects`."""

    def prefetch(self, expected: Any) -> Iterator[object]:
        """Blocking steps, each short: a turn that begins meanwhile shares the processor with one of them."""


class Prefetcher:
    def __init__(self, is_busy: Callable[[], bool]) -> None:
        self._is_busy = is_busy
        self._waiting: dict[tuple[str, str], Iterator[object]] = {}
        self._submitted = asyncio.Event()

    def submit(self, session: str, service: str, steps: Iterator[object]) -> None:
        """The latest goes first, and takes the place of the service's earlier one in that session."""
        self._waiting.pop((session, service), None)
        self._waiting[session, service] = steps
        self._submitted.set()

    def forget(self, session: str) -> None:
        self._waiting = {key: steps for key, steps in self._waiting.items() if key[0] != session}

    async def run(self) -> None:
        while True:
            await self._submitted.wait()
            await asyncio.sleep(_IDLE_AFTER_S)
            while self._waiting and not self._is_busy():
                key, steps = next(reversed(self._waiting.items()))
                if not await offload(_advance, steps) and self._waiting.get(key) is steps:
                    del self._waiting[key]
            if not self._waiting:
                self._submitted.clear()


def _advance(steps: Iterator[object]) -> bool:
    try:
        return next(steps, _DONE) is not _DONE
    except Exception:
        # The job that needs it will meet the same error, and record it.
        logger.debug("a prefetch failed", exc_info=True)
        return False
