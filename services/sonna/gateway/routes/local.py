"""A model on this machine, chosen from a page. A request can name no file but the one that is configured."""

from fastapi import APIRouter
from pydantic import Field

from sonna import settings
from sonna.gateway.hub import TheHub
from sonna.gateway.local_status import LocalStatus, offered, status
from sonna.gateway.tokens import OPERATOR
from sonna.models.local import choice as local_choice
from sonna.models.local.settings import LocalSettings
from sonna.models.settings import ModelSettings
from sonna.runtime.clock import offload
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/setup/local", tags=["setup"], dependencies=[OPERATOR])


class WantedModel(Frozen):
    name: str = Field(max_length=4096)


class Waiting(Frozen):
    wait: bool


@router.get("")
async def get_local(hub: TheHub) -> LocalStatus:
    """It asks no network. A model that is no longer configured is no longer installed or kept running."""
    hub.installer.stop(but=(await offload(settings.load, ModelSettings)).local_models)
    return await offload(status, hub.installer)


@router.put("")
async def put_local(hub: TheHub, wanted: WantedModel) -> LocalStatus:
    """Makes the model the writer, and starts or resumes its installation. The composer writes until that is done."""
    model = await offload(offered)
    if model is None or wanted.name != model.name:
        model = local_choice.listed_writer(wanted.name)
    await offload(local_choice.make_writer, model)
    hub.installer.start(model)
    return await get_local(hub)


@router.delete("")
async def delete_local(hub: TheHub) -> LocalStatus:
    """Stops the installation, and takes back the choice. What was downloaded is kept."""
    await offload(local_choice.forget)
    return await get_local(hub)


@router.put("/wait")
async def put_local_wait(hub: TheHub, waiting: Waiting) -> LocalStatus:
    """Whether new sessions wait for a local model that is too slow for a conversation."""
    await offload(settings.save, settings.variable(LocalSettings, "wait_for_model"), "true" if waiting.wait else None)
    return await get_local(hub)
