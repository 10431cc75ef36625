"""The installed works."""

from typing import Literal

from fastapi import APIRouter

from sonna.canon.work import Frozen
from sonna.gateway.hub import TheSessions
from sonna.gateway.tokens import OPERATOR, VISITOR
from sonna.runtime import removal
from sonna.runtime.clock import offload

router = APIRouter(prefix="/v1/works", tags=["works"], dependencies=[VISITOR])


class ListedWork(Frozen):
    id: str
    title: str


class Works(Frozen):
    works: list[ListedWork]


class ListedScene(Frozen):
    id: str
    title: str
    position: int


class Outline(ListedWork):
    author: str | None
    medium: Literal["text", "screen"]
    scenes: list[ListedScene]
    """Those that can be a spoiler limit, in story order."""
    added: bool
    """Whether the operator added it, and so can remove it."""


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
    scenes = [ListedScene(id=s.id, title=s.title, position=s.position) for s in work.scenes if s.position is not None]
    return Outline(
        id=work.id,
        title=work.title,
        author=next((source.author for source in work.sources if source.author), None),
        medium=work.medium,
        scenes=sorted(scenes, key=lambda scene: scene.position),
        added=await offload(sessions.ports.library.is_added, id),
    )


@router.delete("/{id}", dependencies=[OPERATOR])
async def remove_work(id: str, sessions: TheSessions) -> RemovedWork:
    """Operator: removes an added work. 409 for one that ships with Sonna."""
    return RemovedWork(sessions=await removal.remove_work(sessions.store, id))
