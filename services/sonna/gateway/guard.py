"""What every request passes first, WebSockets too: where it comes from, and the size of its body.

With no token set, whoever passes is the operator. So these checks keep out a proxy, a rebound name and another site.
"""

import asyncio
import logging
import re
from collections.abc import Mapping

from sse_starlette.sse import SendTimeoutError
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sonna.errors import Mistake, Unavailable
from sonna.gateway import origins
from sonna.gateway.hub import Hub
from sonna.gateway.problems import of_mistake, problem_for, response
from sonna.gateway.settings import Access

logger = logging.getLogger(__name__)

_POLICY_VIOLATION = 1008
_ADDED_BY_PROXIES = re.compile(r"forwarded|^via$|^cdn-loop$|(real|client|connecting)-ip$")


class _Cors(CORSMiddleware):
    def is_allowed_origin(self, origin: str) -> bool:
        """The guard has refused every other origin before this is asked."""
        return True


class Guard:
    def __init__(self, app: ASGIApp, larger_bodies: Mapping[str, int]) -> None:
        """`larger_bodies` has the limit, in bytes, of each path that takes an upload."""
        exposed = ["Sonna-Session", "Sonna-Credit", "x-should-retry", "Retry-After"]
        self._app = _Cors(
            app, allow_methods=["*"], allow_headers=["*"], expose_headers=exposed, allow_private_network=True
        )
        self._larger_bodies = larger_bodies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        hub: Hub = scope["app"].state.hub
        headers = Headers(scope=scope)
        if refusal := _refusal(hub.access, headers, scope.get("http_version")):
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close", "code": _POLICY_VIOLATION})
            return await response(of_mistake(Mistake(refusal, code="foreign_address"), 403))(scope, receive, send)
        limit = self._larger_bodies.get(scope["path"], hub.sessions.limits.max_body_bytes)
        declared, received = headers.get("content-length", ""), 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if not (declared.isdecimal() and int(declared) > limit):
                message = await receive()
                if (received := received + len(message.get("body", b""))) <= limit:
                    return message
            raise HTTPException(413, f"the body is larger than the limit of {limit:,} bytes: shorten it")

        return await self._answer(scope, receive_within_limit, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A server that is stopping cancels the requests that outlast its grace, and would give each a bare 500."""
        begun = False

        async def noting(message: Message) -> None:
            nonlocal begun
            begun = True
            await send(message)

        try:
            await self._app(scope, receive, noting)
        except SendTimeoutError:
            logger.warning("a listener has stopped reading, and is dropped: it can resume with Last-Event-ID")
        except asyncio.CancelledError:
            if begun or scope["type"] != "http":
                raise
            await problem_for(Unavailable("this gateway is stopping: send the request again", code="stopping"))(
                scope, receive, send
            )


def _refusal(access: Access, headers: Headers, http_version: str | None) -> str | None:
    host, origin = headers.get("host", ""), headers.get("origin")
    if access.token is None:
        # A bare proxy_pass adds no header, and gives a loopback Host. But nginx speaks HTTP/1.0, which no browser does.
        if sign := next(filter(_ADDED_BY_PROXIES.search, headers), "HTTP/1.0" if http_version == "1.0" else None):
            return f"this request came through a proxy ({sign[:40]}), which needs a token: set SONNA_TOKEN"
        if not origins.is_allowed_host(host, access.origins):
            return "this Host is neither on loopback nor configured: add its origin to SONNA_ORIGINS"
    if origin is None or origins.is_allowed_origin(origin, access.origins):
        return None
    if access.token and origin.partition("://")[2] == host:
        return None
    return "this Origin is neither on loopback nor configured: add it to SONNA_ORIGINS"
