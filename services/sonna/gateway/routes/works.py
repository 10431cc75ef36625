"""The installed works."""

from fastapi import APIRouter
from pydantic import Field

from sonna.gateway.hub import TheSessions
from sonna.gateway.limits import Stops, stops
from sonna.gateway.tokens import OPERATOR, VISITOR
from sonna.runtime import removal
from sonna.runtime.clock import offload
from sonna.works.importers.amending import MAX_TITLE_CHARS, rename
from sonna.works.importers.report import ImportReport, report_on
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/works", tags=["works"], dependencies=[VISITOR])


class ListedWork(Frozen):
    id: str
    title: str


class Works(Frozen):
    works: list[ListedWork]


class Outline(Stops, ListedWork):
    author: str | None
    added: bool
    """Whether the operator added it, and so can remove it."""


class NewTitle(Frozen):
    title: str = Field(min_length=1, max_length=MAX_TITLE_CHARS)


class RemovedWork(Frozen):
    sessions: list[str]
    """Those that use it. They go on with their pinned copy, which is removed with the last of them."""


@router.get("")
async def list_works(sessions: TheSessions) -> Works:
    works = await offload(sessions.ports.library.works)
    return Works(works=[ListedWork(id=work.id, title=work.title) for work in works])


@router.get("/{id}")
async def get_work(id: str, sessions: TheSessions) -> Outline:
    work = await offload(sessions.ports.library.get, id)
    return Outline(
        id=work.id,
        title=work.title,
        author=next((source.author for source in work.sources if source.author), None),
        added=await offload(sessions.ports.library.is_added, id),
        **dict(stops(work)),
    )


@router.get("/{id}/report", dependencies=[OPERATOR])
async def get_import_report(id: str, sessions: TheSessions) -> ImportReport:
    """Operator: what the work holds, what its sources held besides, and what would make it better."""
    return report_on(await offload(sessions.ports.library.get, id))


@router.put("/{id}/title", dependencies=[OPERATOR])
async def rename_work(id: str, wanted: NewTitle, sessions: TheSessions) -> ListedWork:
    """Operator: gives an added work another title. 409 for one that ships with Sonna."""
    work = await offload(rename, sessions.ports.home, id, wanted.title)
    return ListedWork(id=work.id, title=work.title)


@router.delete("/{id}", dependencies=[OPERATOR])
async def remove_work(id: str, sessions: TheSessions) -> RemovedWork:
    """Operator: removes an added work. 409 for one that ships with Sonna."""
    return RemovedWork(sessions=await removal.remove_work(sessions.store, id))
