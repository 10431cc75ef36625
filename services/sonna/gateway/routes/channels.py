"""Channels: a streamer's set-up, and one stage address from show to show."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Path
from pydantic import field_serializer

from sonna.cast.channels.channel import Channel, Setup
from sonna.cast.channels.status import ConnectorStatus, publish, statuses
from sonna.cast.scripts.files import shipped_scripts
from sonna.gateway.channels import Channels, NewShow
from sonna.gateway.hub import TheSessions
from sonna.gateway.replies import Created
from sonna.gateway.tokens import CHANNEL, OPERATOR, SessionId, StageSessionId
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1", tags=["channels"])


async def _channels(sessions: TheSessions) -> Channels:
    return Channels(sessions)


TheChannels = Annotated[Channels, Depends(_channels)]
ChannelId = Annotated[str, Path(alias="id", description="A channel's id: a-z, 0-9 and -.")]


class LatestShow(Frozen):
    session: str
    open: bool


class ChannelInfo(Frozen):
    id: str
    setup: Setup
    token: str
    """The stage's: it plays, reports and posts public comments in every show on this channel."""
    stage: str
    """The path for OBS's browser source."""
    show: LatestShow | None

    @field_serializer("setup", mode="wrap")
    def _voices_as_given(self, setup: Setup, serialize: Any):  # type: ignore[no-untyped-def]
        """A voice's defaults, saved again, would replace its character's. A return type would hide the schema."""
        voices = {name: voice.model_dump(exclude_unset=True) for name, voice in setup.voices.items()}
        return serialize(setup) | {"voices": voices}


class ListedChannels(Frozen):
    channels: list[ChannelInfo]
    problems: list[str]
    """One line for each channel's file that cannot be read."""


class OnAir(Frozen):
    channel: str
    name: str
    session: str | None
    """The latest show, also when it has ended."""
    open: bool


class Connectors(Frozen):
    connectors: list[ConnectorStatus]


class ShippedScript(Frozen):
    id: str
    text: str


class Scripts(Frozen):
    scripts: list[ShippedScript]


async def _info(channels: Channels, channel: Channel) -> ChannelInfo:
    is_open = await channels.on_air(channel) is not None
    show = LatestShow(session=channel.show.session, open=is_open) if channel.show else None
    return ChannelInfo(id=channel.id, setup=channel.setup, token=channel.token, stage=channel.stage, show=show)


@router.get("/channels", dependencies=[OPERATOR])
async def list_channels(channels: TheChannels) -> ListedChannels:
    found, problems = channels.files.all()
    return ListedChannels(channels=[await _info(channels, each) for each in found], problems=problems)


@router.get("/channels/{id}", dependencies=[OPERATOR])
async def get_channel(channel: ChannelId, channels: TheChannels) -> ChannelInfo:
    return await _info(channels, channels.files.get(channel))


@router.put("/channels/{id}", dependencies=[OPERATOR])
async def save_channel(channel: ChannelId, setup: Setup, channels: TheChannels) -> ChannelInfo:
    """Makes a channel, or replaces its set-up from the next show on. Its token stays."""
    return await _info(channels, await channels.save(channel, setup))


@router.delete("/channels/{id}", status_code=204, dependencies=[OPERATOR])
async def delete_channel(channel: ChannelId, channels: TheChannels) -> None:
    """409 while its show is open."""
    await channels.delete(channel)


@router.post("/channels/{id}/shows", status_code=201, dependencies=[OPERATOR])
async def start_show(channel: ChannelId, channels: TheChannels, wanted: NewShow | None = None) -> Created:
    """Starts a live session, which the gateway feeds from the channel's comment source until its reveal."""
    return await channels.start_show(channel, wanted or NewShow())


@router.get("/channels/{id}/show", dependencies=[CHANNEL])
async def get_show(channel: ChannelId, channels: TheChannels) -> OnAir:
    """Which session the stage is to play. It takes the channel's token."""
    found = channels.files.get(channel)
    session, is_open = found.show.session if found.show else None, await channels.on_air(found) is not None
    return OnAir(channel=found.id, name=found.setup.name, session=session, open=is_open)


@router.get("/sessions/{id}/connectors", dependencies=[OPERATOR])
async def get_connectors(session: SessionId, sessions: TheSessions) -> Connectors:
    """The state and last error of each connector that feeds this session."""
    async with sessions.viewing(session):
        return Connectors(connectors=await statuses(sessions.ports.redis, session))


@router.put("/sessions/{id}/connectors", status_code=204)
async def report_connector(session: StageSessionId, status: ConnectorStatus, sessions: TheSessions) -> None:
    """How a connector on another machine is doing. One that has not reported for 15 s counts as stopped."""
    async with sessions.viewing(session):
        await publish(sessions.ports.redis, session, status)


@router.get("/scripts", dependencies=[OPERATOR])
async def list_scripts() -> Scripts:
    """The scripts that ship, as examples."""
    return Scripts(scripts=[ShippedScript(id=name, text=text) for name, text in shipped_scripts().items()])
