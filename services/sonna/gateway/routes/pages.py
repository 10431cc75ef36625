"""The pages: plain files that use the public API, and may load nothing from another host."""

import threading
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request, Response
from fastapi.responses import FileResponse, JSONResponse
from fastapi_swagger import resources

from sonna.errors import NotFound
from sonna.gateway.hub import TheHub
from sonna.gateway.tokens import ANYONE

router = APIRouter(include_in_schema=False, dependencies=[ANYONE])

WEB = Path(__file__).parent.parent / "web"
_building = threading.Lock()
"""pydantic parses source for the OpenAPI document, which fails on Python 3.11 when two threads do so at once."""
_SWAGGER_UI = {
    f"docs/{name}": Path(resources.__file__).with_name(name) for name in ("swagger-ui-bundle.js", "swagger-ui.css")
}

# Named here, because the system's own table of types is wrong about JavaScript on some machines.
_MEDIA_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'self'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_READ = ["GET", "HEAD"]


@router.api_route("/", methods=_READ)
def chat_page(request: Request) -> Response:
    return static_file("chat/index.html", request)


@router.api_route("/stage/{id}", methods=_READ)
def stage_page(request: Request) -> Response:
    return static_file("stage/index.html", request)


@router.api_route("/console", methods=_READ)
def console_page(request: Request) -> Response:
    return static_file("console/index.html", request)


@router.api_route("/docs", methods=_READ)
def reference_page(request: Request) -> Response:
    return static_file("docs/index.html", request)


@router.post("/login")
async def log_in(code: Annotated[str, Body(embed=True)], hub: TheHub) -> Response:
    """Gives the operator's token for the code that `sonna up --open` gave the browser."""
    if hub.access.token is None or not hub.login.redeem(code):
        raise HTTPException(403, "this code is unknown, used or too old: enter the token that `sonna token` prints")
    return JSONResponse({"token": hub.access.token.get_secret_value()}, headers={"Cache-Control": "no-store"})


@router.api_route("/favicon.ico", methods=_READ)
def favicon(request: Request) -> Response:
    return static_file("shared/icon.svg", request)


@router.api_route("/openapi.json", methods=_READ)
def openapi_document(request: Request) -> Response:
    with _building:
        return JSONResponse(request.app.openapi())


@router.api_route("/static/{name:path}", methods=_READ)
def static_file(name: str, request: Request) -> Response:
    """Only a file that is listed in the folder is served, so no name can lead out of it."""
    files = {path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*.*") if path.suffix in _MEDIA_TYPES}
    if (path := (files | _SWAGGER_UI).get(name)) is None:
        raise NotFound("the pages have no such file", code="not_found")
    response = FileResponse(path, headers=_HEADERS, media_type=_MEDIA_TYPES[path.suffix], stat_result=path.stat())
    unchanged = request.headers.get("if-none-match") == response.headers["etag"]
    return Response(status_code=304, headers=_HEADERS) if unchanged else response
