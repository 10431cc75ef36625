"""The two ways into a session: this `SONNA_HOME`'s own log, or a gateway over HTTP."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any, NamedTuple, Protocol
from urllib.parse import quote

import httpx2
from pydantic import BaseModel

from sonna.cast.channels.status import ConnectorStatus, publish
from sonna.connectors.items import Posting, Removal
from sonna.errors import Conflict, Mistake, NotFound, TooMany, Unavailable
from sonna.gateway.channels import Channels
from sonna.gateway.origins import hostname, is_loopback
from sonna.gateway.sessions import Sessions
from sonna.runtime.clock import now


class Outlook(NamedTuple):
    open: bool
    left_s: float | None = None
    """Until the show's planned end."""


class Forbidden(Mistake):
    """The token does not allow this."""


class Gateway(Protocol):
    """Each call raises `Unavailable` or `TooMany` where the same call may succeed later."""

    async def send(self, session: str, item: Posting | Removal) -> None: ...

    async def outlook(self, session: str) -> Outlook: ...

    async def report(self, session: str, status: ConnectorStatus) -> None: ...

    async def on_air(self, channel: str) -> str | None: ...


class LocalGateway:
    def __init__(self, sessions: Sessions) -> None:
        self._sessions, self._channels = sessions, Channels(sessions)

    async def send(self, session: str, item: Posting | Removal) -> None:
        if isinstance(item, Posting):
            await self._sessions.post(session, item.message, key=item.key)
        else:
            await self._sessions.cue(session, item.cue, key=item.key)

    async def outlook(self, session: str) -> Outlook:
        async with self._sessions.viewing(session) as (_, view):
            ends_at = view.show.ends_at
            return Outlook(view.open, (ends_at - now()).total_seconds() if ends_at else None)

    async def report(self, session: str, status: ConnectorStatus) -> None:
        await publish(self._sessions.ports.redis, session, status)

    async def on_air(self, channel: str) -> str | None:
        return await self._channels.on_air(self._channels.files.get(channel))


class RemoteGateway:
    def __init__(self, http: httpx2.AsyncClient) -> None:
        self._http = http

    async def send(self, session: str, item: Posting | Removal) -> None:
        route, body = ("messages", item.message) if isinstance(item, Posting) else ("cues", item.cue)
        await self._ask("POST", "sessions", session, f"/{route}", body, {"Idempotency-Key": item.key})

    async def outlook(self, session: str) -> Outlook:
        is_open, left_s = bool((await self._ask("GET", "sessions", session)).get("open")), None
        with suppress(Forbidden):
            left_s = (await self._ask("GET", "sessions", session, "/desk")).get("left_s")
        return Outlook(is_open, left_s)

    async def report(self, session: str, status: ConnectorStatus) -> None:
        await self._ask("PUT", "sessions", session, "/connectors", status)

    async def on_air(self, channel: str) -> str | None:
        show = await self._ask("GET", "channels", channel, "/show")
        return str(show["session"]) if show.get("open") else None

    async def _ask(
        self,
        method: str,
        kind: str,
        name: str,
        route: str = "",
        body: BaseModel | None = None,
        headers: dict[str, str] | None = None,
    ) -> dict[str, Any]:
        path, content = f"/v1/{kind}/{quote(name, safe='')}{route}", body and body.model_dump(mode="json")
        try:
            response = await self._http.request(method, path, json=content, headers=headers)
            answer = response.json() if response.content else {}
        except httpx2.HTTPError as error:
            raise self._away(type(error).__name__) from None
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            raise self._away(f"HTTP {response.status_code}, and not in JSON")
        if response.is_success:
            return answer
        status, detail = response.status_code, str(answer.get("detail", response.reason_phrase))[:300]
        if status == 429:
            raise TooMany(detail)
        if status in (401, 403):
            raise Forbidden(f"the gateway refused ({detail.partition(':')[0]}): set SONNA_TOKEN, or give --token")
        raise {404: NotFound, 409: Conflict}.get(status, Unavailable if status >= 500 else Mistake)(detail)

    def _away(self, cause: str) -> Unavailable:
        return Unavailable(
            f"no gateway answers at {self._http.base_url} ({cause}): check the address, and that it runs"
        )


@asynccontextmanager
async def remote_gateway(url: str, token: str | None) -> AsyncIterator[RemoteGateway]:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    async with httpx2.AsyncClient(base_url=url, headers=headers, timeout=15, trust_env=is_proxied(url)) as http:
        yield RemoteGateway(http)


def is_proxied(url: str) -> bool:
    """Whether the environment's proxy applies, which could not reach this machine's loopback."""
    return not is_loopback(hostname(url))
