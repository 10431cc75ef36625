"""httpx's transport for servers that are near, and reached without a proxy: a local model, or a voice engine.

They answer so quickly that httpx's own, which parses HTTP in Python, takes longer than they do. aiohttp's parser is
compiled, and hands over all of a stream's chunks that have arrived as one.
"""

from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from types import SimpleNamespace

import aiohttp
import httpx2
from yarl import URL


@contextmanager
def _as_httpx_errors() -> Iterator[None]:
    try:
        yield
    except TimeoutError as error:
        raise httpx2.TimeoutException("the server did not answer in time") from error
    except aiohttp.ClientConnectorError as error:
        raise httpx2.ConnectError(str(error)) from error
    except aiohttp.ClientError as error:
        raise httpx2.RemoteProtocolError(str(error)) from error


class _Body(httpx2.AsyncByteStream):
    def __init__(self, response: aiohttp.ClientResponse) -> None:
        self._response = response

    async def __aiter__(self) -> AsyncIterator[bytes]:
        with _as_httpx_errors():
            while data := await self._response.content.readany():
                yield data

    async def aclose(self) -> None:
        self._response.release()


async def _report_connecting(session: object, context: SimpleNamespace, params: object) -> None:
    if trace := context.trace_request_ctx:
        await trace("connection.connect_tcp.started", {})


class DirectTransport(httpx2.AsyncBaseTransport):
    """Of the steps that httpx's `trace` extension reports, it has a new connection and the response's headers."""

    def __init__(self, limits: httpx2.Limits) -> None:
        self._limits = limits
        self._session: aiohttp.ClientSession | None = None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        timeouts, trace = request.extensions.get("timeout", {}), request.extensions.get("trace")
        self._session = self._session or self._open()
        with _as_httpx_errors():
            response = await self._session.request(
                request.method,
                URL(str(request.url), encoded=True),
                headers=request.headers.multi_items(),
                data=await request.aread() or None,
                allow_redirects=False,
                timeout=aiohttp.ClientTimeout(sock_connect=timeouts.get("connect"), sock_read=timeouts.get("read")),
                trace_request_ctx=trace,
            )
        if trace:
            await trace("http11.receive_response_headers.complete", {})
        return httpx2.Response(response.status, headers=response.raw_headers, stream=_Body(response))

    async def aclose(self) -> None:
        if self._session:
            await self._session.close()

    def _open(self) -> aiohttp.ClientSession:
        tracing, limits = aiohttp.TraceConfig(), self._limits
        tracing.on_connection_create_start.append(_report_connecting)
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                limit=limits.max_connections or 0, keepalive_timeout=limits.keepalive_expiry
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            auto_decompress=False,
            trace_configs=[tracing],
        )
