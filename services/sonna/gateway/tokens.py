"""Who may use a route. Only a token tells: with no `SONNA_TOKEN`, the guard admits nobody but the operator.

Every route declares its right by one of the dependencies at the end of this file, or the application is not built.
"""

import hmac
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Annotated, Literal

from fastapi import Depends, Header, Path, WebSocket, WebSocketException, status
from fastapi.dependencies.models import Dependant
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from sonna.cast.channels.files import ChannelFiles
from sonna.errors import Mistake, NotFound
from sonna.gateway.hub import Hub, TheHub, hub_of
from sonna.gateway.opening import digest
from sonna.runtime.clock import offload

Role = Literal["operator", "viewer", "stage"]
"""A chat's token is its viewer's. A show's token is only its stage's, since it stands in an address that OBS keeps."""

OPERATORS_TOKEN = "the operator's token, SONNA_TOKEN"
KEYED = "key-"
"""Begins the id of a viewer who proves who they are with a key."""

ViewerKey = Annotated[
    str | None,
    Header(min_length=20, max_length=200, description="A random secret that a viewer keeps. Their id is its digest."),
]


def is_operator(connection: HTTPConnection, hub: Hub) -> bool:
    token = hub.access.token
    return token is None or _bears(connection, digest(token.get_secret_value()))


def viewer_with(key: str) -> str:
    """An id is shown to audiences and operators, and gives nobody its key."""
    return KEYED + digest(key)[:24]


def vouches_for(role: Role, viewer: str) -> bool:
    """Whether a sender is believed about who wrote a message. A show's token relays what platforms say."""
    return role == "operator" or (role == "stage" and not viewer.startswith(KEYED))


def refused(connection: HTTPConnection, needed: str) -> HTTPException:
    detail = f"this needs {needed}: send it as Authorization: Bearer"
    return (
        HTTPException(403, detail)
        if _tokens(connection)
        else HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})
    )


def signed(path: str, hub: Hub) -> str:
    """An address that opens one `ANY_TOKEN` route by itself, for an `<img>`, which can send no header."""
    return f"{path}?signature={hub.access.signature(path)}" if hub.access.token else path


def _tokens(connection: HTTPConnection) -> list[str]:
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    given = (bearer.strip() if scheme.lower() == "bearer" else "", connection.query_params.get("token", ""))
    return [token for token in given if token]


def _bears(connection: HTTPConnection, wanted: str) -> bool:
    """Whether the request has the token with this digest."""
    return any(hmac.compare_digest(digest(token), wanted) for token in _tokens(connection))


async def _role_in(connection: HTTPConnection, hub: Hub, session: str) -> Role | None:
    if is_operator(connection, hub):
        return "operator"
    if _tokens(connection):
        async with hub.sessions.viewing(session) as (_, view):
            if _bears(connection, view.started.access_digest):
                return "stage" if view.show.live else "viewer"
    return None


async def _anyone() -> None:
    """For what holds nothing of an installation's own: the pages' files, and its health."""


async def _operator(connection: HTTPConnection, hub: TheHub) -> None:
    if not is_operator(connection, hub):
        raise refused(connection, OPERATORS_TOKEN)


async def _visitor(connection: HTTPConnection, hub: TheHub) -> None:
    if not hub.access.public:
        await _operator(connection, hub)


async def _any_token(connection: HTTPConnection, hub: TheHub) -> None:
    signature, wanted = connection.query_params.get("signature", ""), hub.access.signature(connection.scope["path"])
    if hub.access.public or is_operator(connection, hub) or hmac.compare_digest(digest(signature), digest(wanted)):
        return
    for token in _tokens(connection):
        with suppress(NotFound):
            if await _role_in(connection, hub, token.partition(".")[0]):
                return
    channels = (await offload(ChannelFiles(hub.sessions.ports.home).all))[0] if _tokens(connection) else []
    if not any(_bears(connection, digest(channel.token)) for channel in channels):
        raise refused(connection, "a session's token, a channel's or the operator's")


async def _stage(connection: HTTPConnection, id: Annotated[str, Path(description="A session's id.")]) -> Role:
    if (role := await _role_in(connection, await hub_of(connection), id)) is None:
        raise refused(connection, "the session's token")
    return role


async def _stage_session(id: str, _: Annotated[Role, Depends(_stage)]) -> str:
    return id


async def _viewer(connection: HTTPConnection, id: str, role: Annotated[Role, Depends(_stage)]) -> str:
    if role == "stage":
        raise refused(connection, f"{OPERATORS_TOKEN}, since a show's token only plays, reports and comments")
    return id


async def _own_viewer(
    connection: HTTPConnection,
    hub: TheHub,
    id: Annotated[str, Path(max_length=200, description="A viewer's id, or `me` for the holder of the key.")],
    sonna_viewer_key: ViewerKey = None,
) -> str:
    if sonna_viewer_key and id in ("me", own := viewer_with(sonna_viewer_key)):
        await _any_token(connection, hub)
        return own
    if not is_operator(connection, hub):
        raise refused(connection, f"that viewer's Sonna-Viewer-Key, or {OPERATORS_TOKEN}")
    return id


async def _channel(connection: HTTPConnection, hub: TheHub) -> None:
    """A stranger cannot tell which channels exist."""
    if is_operator(connection, hub):
        return
    with suppress(Mistake):
        if _bears(connection, digest(ChannelFiles(hub.sessions.ports.home).get(connection.path_params["id"]).token)):
            return
    raise refused(connection, "the channel's token")


async def _socket(socket: WebSocket, hub: TheHub, session: str = "") -> None:
    with suppress(Mistake):
        if await _role_in(socket, hub, session) in ("operator", "viewer"):
            return
    raise WebSocketException(status.WS_1008_POLICY_VIOLATION)


_RIGHTS: dict[Callable[..., object], str] = {
    _operator: "operator",
    _own_viewer: "viewer's key",
    _viewer: "viewer",
    _socket: "viewer",
    _stage: "stage",
    _channel: "stage",
    _visitor: "visitor",
    _any_token: "any token",
    _anyone: "anyone",
}
"""The strictest first."""


def right_of(route: Dependant) -> str | None:
    """The strictest right that a route's dependencies demand."""
    demanded = list(_calls(route))
    return next((right for call, right in _RIGHTS.items() if call in demanded), None)


def _calls(dependant: Dependant) -> Iterator[object]:
    for each in dependant.dependencies:
        yield each.call
        yield from _calls(each)


OPERATOR = Depends(_operator)
VISITOR = Depends(_visitor)
"""The operator, and with `SONNA_PUBLIC` anyone."""
ANY_TOKEN = Depends(_any_token)
"""As `VISITOR`, and also the holder of any session's or channel's token."""
CHANNEL = Depends(_channel)
"""The operator, or the stage of the channel `{id}`."""
SOCKET = Depends(_socket)
"""The operator, or the viewer of the chat that a WebSocket's address names."""
ANYONE = Depends(_anyone)
SessionId = Annotated[str, Depends(_viewer)]
"""The `{id}` of a route that is for the operator, and for a chat's viewer."""
StageSessionId = Annotated[str, Depends(_stage_session)]
"""The `{id}` of a route that is for a show's stage as well."""
SessionRole = Annotated[Role, Depends(_stage)]
ViewerId = Annotated[str, Depends(_own_viewer)]
"""The `{id}` of a route that is for the operator, and for the viewer who has that id's key."""
