"""What is remembered of a viewer."""

from fastapi import APIRouter

from sonna.events.viewers import Played, Watched
from sonna.gateway.hub import TheSessions
from sonna.gateway.tokens import ViewerId
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/viewers", tags=["viewers"])


class ViewerMemory(Frozen):
    """Each list has the newest first. Nothing in it tells which claims were lies."""

    id: str
    visits: int
    name: str | None
    """What they asked to be called."""
    likes: list[str]
    seen: list[str]
    """Titles that they say they have seen or read."""
    watched: list[Watched]
    scores: list[Played]


@router.get("/{id:path}")
async def get_viewer(viewer: ViewerId, sessions: TheSessions) -> ViewerMemory:
    """From all of the viewer's sessions, what they said in private included. Of a stranger it is empty."""
    known = await sessions.memories.of(viewer)
    latest = {each.work: each for each in reversed(known.watched)}
    return ViewerMemory(
        id=viewer,
        visits=known.visits,
        name=known.name or None,
        likes=known.likes,
        seen=known.said("seen"),
        watched=[each for each in known.watched if each is latest[each.work]],
        scores=list(known.scores),
    )
