"""Adding a work. A request brings a file's bytes, or a title for the configured wiki: never a path or an address."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Coroutine
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field
from sse_starlette import EventSourceResponse, ServerSentEvent

from sonna.errors import Mistake, TooMany
from sonna.gateway import problems
from sonna.gateway.hub import Hub, TheHub
from sonna.gateway.routes.works import ListedWork
from sonna.gateway.tokens import OPERATOR
from sonna.runtime.logfile import LINE_BREAKS
from sonna.works.importers.adding import add_title, add_upload, add_uploads
from sonna.works.importers.document import Step
from sonna.works.importers.reading import MAX_FILES, MAX_IMPORT_BYTES, MAX_SOURCE_BYTES, File
from sonna.works.importers.report import ImportReport, report_on
from sonna.works.importers.shelving import Added
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/imports", tags=["works"], dependencies=[OPERATOR], default_response_class=Response)

LARGER_BODIES = {"/v1/imports/file": MAX_SOURCE_BYTES, "/v1/imports/files": MAX_IMPORT_BYTES + 1024 * MAX_FILES}
MAX_AT_ONCE = 4

_STEPS: dict[int | str, dict[str, Any]] = {
    200: {
        "description": "A `step` event, `{stage, text, done?, total?}`, for each step. Then `added`, "
        "`{id, title, report}`, or `failed`, with a problem. The import goes on when the client hangs up.",
        "content": {"text/event-stream": {}},
    }
}
_BYTES = {"requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}}
_PARTS = {"type": "object", "properties": {"files": {"type": "array", "items": {"type": "string", "format": "binary"}}}}
_FILES = {"requestBody": {"content": {"multipart/form-data": {"schema": _PARTS}}}}

To = Annotated[str | None, Query(max_length=64, description="The id of a work that the source joins.")]

log = logging.getLogger(__name__)
_running: set[asyncio.Task[Added]] = set()


class WantedTitle(Frozen):
    title: str = Field(min_length=1, max_length=255)


class AddedWork(ListedWork):
    report: ImportReport


@router.post("/title", responses=_STEPS)
async def import_title(wanted: WantedTitle, hub: TheHub, to: To = None) -> Response:
    """Operator: adds a work from the wiki of `SONNA_WIKI_URL`."""
    return await _watched(hub, partial(add_title, wanted.title, hub.sessions.ports, to=to))


@router.post("/file", responses=_STEPS, openapi_extra=_BYTES)
async def import_file(
    request: Request,
    hub: TheHub,
    name: Annotated[str, Query(max_length=500, description="It only hints at the format and the title.")] = "",
    to: To = None,
) -> Response:
    """Operator: adds a work from the file that is the request's body."""
    return await _watched(hub, partial(add_upload, await request.body(), name, hub.sessions.ports, to=to))


@router.post("/files", responses=_STEPS, openapi_extra=_FILES)
async def import_files(request: Request, hub: TheHub, to: To = None) -> Response:
    """Operator: adds one work from several files, such as the subtitles of each episode."""
    async with request.form(max_files=MAX_FILES + 1) as form:
        parts = (part for part in form.getlist("files") if not isinstance(part, str))
        files = [File(part.filename or "", await part.read()) for part in parts]
    return await _watched(hub, partial(add_uploads, files, hub.sessions.ports, to=to))


async def _watched(hub: Hub, add: Callable[..., Coroutine[None, None, Added]]) -> Response:
    """Waits for the first step, so that a mistake which shows before it still gets its own status."""
    if len(_running) >= MAX_AT_ONCE:
        raise TooMany(
            f"{MAX_AT_ONCE} works are being added: try again when one of them is done", 10, code="too_many_imports"
        )
    steps, loop = asyncio.Queue[Step | None](), asyncio.get_running_loop()

    async def add_and_prepare() -> Added:
        added = await add(progress=lambda step: loop.call_soon_threadsafe(steps.put_nowait, step))
        if added.is_extended or not added.work.prepared_by:
            await hub.preparations.start_if_possible(hub.sessions.ports, added.work.id)
        return added

    task = asyncio.create_task(add_and_prepare())
    _running.add(task)
    task.add_done_callback(_running.discard)
    task.add_done_callback(lambda _: steps.put_nowait(None))
    if (first := await steps.get()) is None:
        task.result()

    async def events(step: Step | None) -> AsyncIterator[ServerSentEvent]:
        while step is not None:
            yield _event("step", step)
            step = await steps.get()
        yield _ending(task)

    return EventSourceResponse(events(first), sep="\n")


def _ending(task: asyncio.Task[Added]) -> ServerSentEvent:
    try:
        work = task.result().work
    except Mistake as mistake:
        return _event("failed", problems.of_mistake(mistake))
    except Exception:
        log.exception("adding a work failed")
        return _event("failed", problems.described(500, problems.DEFECT))
    return _event("added", AddedWork(id=work.id, title=work.title, report=report_on(work)))


def _event(name: str, data: Frozen) -> ServerSentEvent:
    return ServerSentEvent(data.model_dump_json(exclude_none=True).translate(LINE_BREAKS), event=name, sep="\n")
