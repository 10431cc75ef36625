import asyncio
from contextlib import asynccontextmanager

import httpx2
import pytest

from sonna.models.transport import http_client


@asynccontextmanager
async def hanging_up(*, after):
    """A server that answers `after` requests on a connection, and closes it on the next."""
    requests = []

    async def serve(reader, writer):
        for number in range(after + 1):
            try:
                requests.append(await reader.readuntil(b"\r\n\r\n"))
            except asyncio.IncompleteReadError:
                break
            if number < after:
                writer.write(b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok")
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1") as server, http_client() as client:
        yield client, f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", requests


async def test_a_kept_connection_that_the_server_has_closed_fails_no_call():
    async with hanging_up(after=1) as (client, url, requests):
        assert [(await client.post(url)).text for _ in range(2)] == ["ok", "ok"]
    assert len(requests) == 3


async def test_a_call_that_fails_on_a_new_connection_is_not_paid_for_twice():
    async with hanging_up(after=0) as (client, url, requests):
        with pytest.raises(httpx2.RemoteProtocolError):
            await client.post(url)
    assert len(requests) == 1
