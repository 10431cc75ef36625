"""The gateway's ASGI application."""

from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.routing import APIRoute, APIWebSocketRoute
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sonna.gateway import problems, tokens
from sonna.gateway.guard import Guard
from sonna.gateway.hub import Hub
from sonna.gateway.routes import (
    cast,
    channels,
    characters,
    chats,
    completions,
    console,
    erasure,
    health,
    history,
    imports,
    limit,
    linkage,
    local,
    memory,
    operator,
    pages,
    preparation,
    reveal,
    sessions,
    setup,
    speech,
    works,
)

ROUTERS = (
    # A request is matched against each in turn, and a turn's own come most often.
    sessions.router,
    health.router,
    works.router,
    imports.router,
    preparation.router,
    cast.router,
    characters.router,
    limit.router,
    setup.router,
    local.router,
    chats.router,
    reveal.router,
    memory.router,
    operator.router,
    history.router,
    console.router,
    erasure.router,
    channels.router,
    completions.router,
    speech.router,
    linkage.router,
    pages.router,
)
LARGER_BODIES = imports.LARGER_BODIES | characters.LARGER_BODIES | completions.LARGER_BODIES

_ABOUT = """\
With no `SONNA_TOKEN`, Sonna serves loopback alone and asks for no token. With one, each operation's `x-right` says
whose token it takes besides the operator's, as a bearer token or as `?token=`.

| `x-right` | Also takes |
|---|---|
| `operator` | No other |
| `viewer's key` | As `any token`, together with that viewer's `Sonna-Viewer-Key` header |
| `viewer` | That chat's token |
| `stage` | That chat's, show's or channel's token |
| `visitor` | With `SONNA_PUBLIC`, a request without a token |
| `any token` | As `visitor`, and any session's or channel's token |
| `anyone` | A request without a token |
"""


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """Names the token, so that `/docs` and generated clients can send one. Loopback may need none."""
        document = super().openapi()
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        document["security"] = [{"token": []}, {}]
        return document


def create_app(hub: Hub | None) -> FastAPI:
    """Without a hub it can only describe itself."""
    # FastAPI's own routes are off: they declare no right, and its docs load scripts from another host.
    app = _App(
        title="Sonna",
        version=version("sonna"),
        description=_ABOUT,
        openapi_url=None,
        responses=problems.RESPONSES,
        generate_unique_id_function=lambda route: route.name,
        strict_content_type=False,
    )
    app.state.hub = hub
    problems.install(app)
    app.add_middleware(Guard, larger_bodies=LARGER_BODIES)
    if hub and hub.access.proxies:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=list(hub.access.proxies))
    for router in ROUTERS:
        _publish_rights(router)
        app.include_router(router)
    return app


def _publish_rights(router: APIRouter) -> None:
    """Refuses a route that declares no right, so that none is open by oversight."""
    for route in router.routes:
        if not isinstance(route, APIRoute | APIWebSocketRoute) or (right := tokens.right_of(route.dependant)) is None:
            raise TypeError(f"{route} declares no right: give it a dependency from sonna.gateway.tokens")
        if isinstance(route, APIRoute):
            route.openapi_extra = (route.openapi_extra or {}) | {"x-right": right}
