"""The services' inboxes, consumed with FastStream.

An entry only says "reconcile this session", and the commit that wrote it also set a timer. So entries need no
acknowledgement: one that is lost with its consumer delays that by `log.SAFETY_S`, and loses nothing.
"""

import asyncio
import os
import secrets
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from faststream.redis import RedisBroker, RedisClusterBroker, StreamSub
from redis.exceptions import ResponseError

from sonna.errors import Unavailable
from sonna.runtime.server import BLOCK_MS, SOCKET_TIMEOUT_S, Server, reaching_redis
from sonna.runtime.tasks import in_background

GROUP = "replicas"

_CHECK_S = 1.0
_GONE_MS = 60_000

# FastStream would start a failed reader again without a pause, and spin for as long as a cluster is down.
os.environ["FASTSTREAM_SUPERVISOR_DISABLED"] = "1"


class _Consumer:
    def __init__(self, server: Server, inboxes: Sequence[str], wake: Callable[[str], None]) -> None:
        self._server = server
        self._inboxes = inboxes
        self._name = secrets.token_hex(6)
        kind: Any = RedisClusterBroker if server.cluster else RedisBroker
        self._broker = kind(server.url, logger=None, socket_timeout=SOCKET_TIMEOUT_S, max_connections=len(inboxes) + 8)

        async def handle(session: str) -> None:
            wake(session)

        async def session_of(message: Any) -> str:
            return str(message.raw_message["data"][b"session"].decode())

        self._subscribers = []
        for inbox in inboxes:
            stream = StreamSub(inbox, BLOCK_MS, group=GROUP, consumer=self._name, no_ack=True, max_records=100)
            self._subscribers.append(self._broker.subscriber(stream=stream, decoder=session_of))
            self._subscribers[-1](handle)

    async def start(self) -> None:
        with reaching_redis():
            for inbox in self._inboxes:
                # FastStream would create the group at the stream's end, and skip what is waiting.
                with suppress(ResponseError):
                    await self._server.client.xgroup_create(inbox, GROUP, id="0", mkstream=True)
                await self._forget_the_killed(inbox)
            await self._broker.start()

    async def _forget_the_killed(self, inbox: str) -> None:
        """One that is only quiet joins again with its next read."""
        for consumer in await self._server.client.xinfo_consumers(inbox, GROUP):
            if consumer["idle"] > _GONE_MS:
                await self._server.client.xgroup_delconsumer(inbox, GROUP, consumer["name"])

    async def revive(self) -> None:
        """A reader ends when a cluster is down, and when Redis comes back empty, without the group."""
        while True:
            await asyncio.sleep(_CHECK_S)
            if not all(each.running and not any(task.done() for task in each.tasks) for each in self._subscribers):
                with suppress(Unavailable):
                    await self.stop()
                    await self.start()

    async def stop(self) -> None:
        for task in (task for each in self._subscribers for task in each.tasks):
            # Unless it is asked for, asyncio logs a reader's failure as an error.
            task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())
        with suppress(Unavailable), reaching_redis():
            await self._broker.stop()
            for inbox in self._inboxes:
                await self._server.client.xgroup_delconsumer(inbox, GROUP, self._name)


@asynccontextmanager
async def consuming(server: Server, inboxes: Sequence[str], wake: Callable[[str], None]) -> AsyncIterator[None]:
    consumer = _Consumer(server, inboxes, wake)
    try:
        await consumer.start()
        async with in_background(consumer.revive()):
            yield
    finally:
        await consumer.stop()
