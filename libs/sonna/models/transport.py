"""The HTTP client under both SDKs."""

import ssl
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

import httpx2

from sonna.models.direct import DirectTransport


@cache
def tls() -> ssl.SSLContext:
    """One for the process, since loading the certificates is most of what a client costs to make."""
    return httpx2.create_ssl_context()


class _Client(httpx2.AsyncClient):
    async def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        """A request that met a kept connection just as the server closed it is sent once more.

        llama.cpp closes a connection after a streamed reply without saying so, and a quick next call runs into that.
        """
        steps: list[str] = []

        async def note(step: str, _: object) -> None:
            steps.append(step)

        request.extensions = {**request.extensions, "trace": note}
        try:
            return await super().send(request, **options)
        except (httpx2.RemoteProtocolError, httpx2.ReadError, httpx2.WriteError):
            if any(step.endswith(("connect_tcp.started", "receive_response_headers.complete")) for step in steps):
                raise
            return await super().send(request, **options)


def http_client() -> httpx2.AsyncClient:
    """Keeps its connections across the pauses of a conversation, so that a turn pays for no TLS handshake."""
    # The transport would import this in its first request, on the event loop.
    with suppress(ImportError):
        import_module("anyio._backends._asyncio")
    limits = httpx2.Limits(max_connections=200, max_keepalive_connections=50, keepalive_expiry=240)
    # A proxy that is set for the internet cannot reach a server on this machine.
    direct = dict.fromkeys(("http://127.0.0.1", "http://localhost"), DirectTransport(limits))
    direct_tls = dict.fromkeys(("https://127.0.0.1", "https://localhost"))
    return _Client(verify=tls(), limits=limits, mounts=direct | direct_tls, timeout=httpx2.Timeout(None, connect=5))
