"""Having a model prepare an added work."""

from fastapi import APIRouter

from sonna.gateway.hub import TheHub
from sonna.gateway.tokens import OPERATOR
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.runtime.clock import offload
from sonna.settings import load
from sonna.works.preparing.run import status_of
from sonna.works.preparing.status import Status

router = APIRouter(prefix="/v1/works/{id}/preparation", tags=["works"], dependencies=[OPERATOR])


class Preparation(Status):
    model: str | None
    """The one that would prepare it now."""


@router.get("")
async def get_preparation(id: str, hub: TheHub) -> Preparation:
    status = await offload(status_of, hub.sessions.ports, id)
    model = (await offload(load, ModelSettings)).preparer
    return Preparation(**dict(status), model=None if model == OFFLINE else model)


@router.post("", status_code=202)
async def start_preparation(id: str, hub: TheHub) -> Preparation:
    """Operator: starts it in the background, from where it last ended. 400 with no model, 409 for a shipped work."""
    await hub.preparations.start(hub.sessions.ports, id)
    return await get_preparation(id, hub)


@router.delete("")
async def stop_preparation(id: str, hub: TheHub) -> Preparation:
    """Operator: stops it, and keeps what is done. 409 while another process runs it."""
    await hub.preparations.stop(hub.sessions.ports, id)
    return await get_preparation(id, hub)
