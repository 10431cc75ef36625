"""Follows the partitions' notices of growth, with one blocking read for each partition and none for a session."""

import asyncio
from collections.abc import Callable
from typing import Any

from sonna.errors import Unavailable
from sonna.runtime import keys
from sonna.runtime.server import BLOCK_MS, reaching_redis
from sonna.runtime.tasks import cancel, spawn

_KEPT_NOTICES = 1000
"""As the scripts trim the stream."""
_RETRY_S = 0.2


class Growth:
    def __init__(
        self, redis: Any, grown: Callable[[str, int], None], missed: Callable[[], None], pause_s: float
    ) -> None:
        self._redis, self._grown, self._missed, self._pause_s = redis, grown, missed, pause_s
        self._readers: dict[int, asyncio.Task[None]] = {}

    async def follow(self, partition: int) -> None:
        """Whatever grows in the partition after this returns is told."""
        if partition not in self._readers:
            with reaching_redis():
                newest = await self._redis.xrevrange(keys.grown(partition), count=1)
            if partition not in self._readers:
                self._readers[partition] = spawn(self._read(keys.grown(partition), newest[0][0] if newest else b"0"))

    async def stop(self) -> None:
        await cancel(self._readers.values())

    async def _read(self, key: str, last: bytes) -> None:
        interrupted = False
        while True:
            try:
                with reaching_redis():
                    streams = await self._redis.xread({key: last}, block=None if interrupted else BLOCK_MS)
            except Unavailable:
                interrupted = True
                await asyncio.sleep(_RETRY_S)
                continue
            notices = streams[0][1] if streams else ()
            if interrupted or len(notices) >= _KEPT_NOTICES:
                interrupted = False
                self._missed()
            for entry, fields in notices:
                last = entry
                for session, length in fields.items():
                    self._grown(session.decode(), int(length))
            await asyncio.sleep(self._pause_s)
