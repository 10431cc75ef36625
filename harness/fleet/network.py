"""The network between one stage and the gateways, which can be cut."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

from harness.fleet.viewers import Client

_AIM_S = 10


class Network:
    """Carries TCP from a port of its own on loopback to a gateway that is running."""

    def __init__(self, client: Client) -> None:
        self.url = ""
        self.whole = asyncio.Lock()
        """Held during a cut, and by whoever needs there to be none."""
        self.sounding = asyncio.Event()
        """Set while the stage plays a line."""
        self._client, self._is_cut = client, False
        self._ends: set[asyncio.StreamWriter] = set()

    async def cut(self, seconds: float) -> None:
        """Breaks every connection, and each new one for this long. It waits a moment for a line to be playing."""
        with suppress(TimeoutError):
            await asyncio.wait_for(self.sounding.wait(), _AIM_S)
        async with self.whole:
            self._is_cut = True
            self._hang_up()
            await asyncio.sleep(seconds)
            self._is_cut = False

    @asynccontextmanager
    async def open(self) -> AsyncIterator["Network"]:
        async with await asyncio.start_server(self._carry, "127.0.0.1", 0) as server:
            self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            try:
                yield self
            finally:
                self._hang_up()

    def _hang_up(self) -> None:
        for end in self._ends:
            end.transport.abort()

    async def _carry(self, from_stage: asyncio.StreamReader, to_stage: asyncio.StreamWriter) -> None:
        self._ends.add(to_stage)
        with suppress(OSError):
            if not self._is_cut:
                port = urlsplit(await self._client.gateway()).port
                from_gateway, to_gateway = await asyncio.open_connection("127.0.0.1", port)
                await asyncio.gather(_pour(from_stage, to_gateway), _pour(from_gateway, to_stage))
        self._ends.discard(to_stage)
        to_stage.transport.abort()


async def _pour(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
    with suppress(OSError):
        while (data := await source.read(65536)) and not sink.is_closing():
            sink.write(data)
            await sink.drain()
    sink.close()
