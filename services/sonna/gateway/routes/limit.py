"""A session's spoiler limit."""

from fastapi import APIRouter
from pydantic import Field

from sonna.gateway import limits
from sonna.gateway.hub import TheSessions
from sonna.gateway.tokens import SessionId
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/sessions/{id}/limit", tags=["sessions"])


class NewLimit(Frozen):
    up_to: str | None = Field(max_length=200)
    """The id of the last scene that the viewer has seen. Null lifts the limit."""


@router.get("")
async def get_limit(session: SessionId, sessions: TheSessions) -> limits.SessionLimit:
    """The spoiler limit, and the scenes and parts at which it can stand."""
    return await limits.current(sessions, session)


@router.put("")
async def put_limit(session: SessionId, wanted: NewLimit, sessions: TheSessions) -> limits.SessionLimit:
    """Sets, moves or lifts it. An answer under way that could go beyond it is stopped, and given again within it."""
    return await limits.choose(sessions, session, wanted.up_to)
