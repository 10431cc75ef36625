"""Erasing a viewer, for the operator or for that viewer."""

import logging

from fastapi import APIRouter, Request

from sonna.erasure.forgetting import forget
from sonna.errors import Conflict
from sonna.gateway.hub import TheHub
from sonna.gateway.tokens import ViewerId, is_operator
from sonna.works.work import Frozen

logger = logging.getLogger(__name__)
router = APIRouter(prefix="/v1/viewers", tags=["viewers"])


class Erased(Frozen):
    deleted: list[str]
    """The chats in which nobody else wrote."""
    rewritten: list[str]
    """The sessions that go on without them."""


@router.delete("/{id:path}")
async def erase_viewer(viewer: ViewerId, request: Request, hub: TheHub) -> Erased:
    """As `sonna viewers forget`. 409 with the code `unfinished` when a copy remains that the operator must see to."""
    operator = is_operator(request, hub)
    # Anyone can make up a key, and must not be able to have every session read for it.
    done = await forget(hub.sessions.store, viewer, if_known=not operator)
    if done.unfinished:
        logger.error("an erasure is unfinished: %s", causes := "; ".join(done.unfinished))
        raise Conflict(
            f"their words are not all gone: {causes if operator else 'tell the operator'}", code="unfinished"
        )
    return Erased(deleted=done.deleted, rewritten=done.rewritten)
