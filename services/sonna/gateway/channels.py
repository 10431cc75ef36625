"""All that can be done to a channel from outside. The routes and the commands share it."""

import secrets

from pydantic import Field

from sonna.cast.channels.channel import Airing, Channel, Minutes, Setup
from sonna.cast.channels.files import ChannelFiles, is_channel_id
from sonna.cast.channels.sources import Source, source_of
from sonna.errors import Conflict, Mistake, NotFound
from sonna.events.show import Show
from sonna.gateway import opening
from sonna.gateway.replies import Created
from sonna.gateway.requests import NewSession
from sonna.gateway.sessions import Sessions
from sonna.runtime.clock import offload
from sonna.runtime.service import Ports
from sonna.works.work import Frozen

MAX_CHANNELS = 500


class NewShow(Frozen):
    """What differs from the channel's set-up, for this show only."""

    target: str | None = Field(default=None, max_length=500)
    """Of the channel's comment source: today's video, say."""
    planned_minutes: Minutes | None = None
    seed: int | None = Field(default=None, ge=-(2**63), lt=2**63)
    replace: bool = False
    """Ends the show that is still open, if there is one."""


class Channels:
    def __init__(self, sessions: Sessions) -> None:
        self.files = ChannelFiles(sessions.ports.home)
        self._sessions = sessions

    async def save(self, channel: str, setup: Setup) -> Channel:
        """Keeps the token and the current show. A set-up with which no show could start is refused."""
        if not is_channel_id(channel):
            raise Mistake(
                f"{channel[:80]!r} cannot be a channel's id: use a-z, 0-9 and -, as in night-radio", code="bad_id"
            )
        fresh = Channel(id=channel, token=secrets.token_urlsafe(24), setup=setup)
        await offload(try_setup, fresh, self._sessions.ports)
        async with self.files.changing():
            try:
                saved = self.files.get(channel).model_copy(update={"setup": setup})
            except NotFound:
                if len(self.files.all()[0]) >= MAX_CHANNELS:
                    raise Conflict(
                        f"Sonna is at its limit of {MAX_CHANNELS} channels: delete one",
                        code="too_many_channels",
                        about=MAX_CHANNELS,
                    ) from None
                saved = fresh
            self.files.put(saved)
        return saved

    async def delete(self, channel: str) -> None:
        """Its past shows stay, as sessions."""
        async with self.files.changing():
            found = next((each for each in self.files.all()[0] if each.id == channel), None)
            if found and await self._open_show(found):
                raise Conflict(
                    f"a show is on {channel}: end it first, with `sonna channels end {channel}`", code="show_is_on"
                )
            self.files.delete(channel)

    async def start_show(self, channel: str, wanted: NewShow) -> Created:
        async with self.files.changing():
            found = self.files.get(channel)
            source = _source_for(found, wanted)
            if (before := await self._open_show(found)) and not wanted.replace:
                raise Conflict(
                    f"a show is already on {channel}: end it first, or start this one with replace", code="show_is_on"
                )
            created = await self._sessions.start(_session_for(found.setup, wanted, source), channel=found)
            if before:
                await self._sessions.close(before)
            self.files.put(found.model_copy(update={"show": Airing(session=created.id, source=source)}))
        return created

    async def on_air(self, channel: Channel) -> str | None:
        """The session of the channel's show, while that is open."""
        if (session := await self._open_show(channel)) or channel.show is None or channel.show.ended:
            return session
        async with self.files.changing():
            if (found := self.files.get(channel.id)).show == channel.show:
                self.files.put(found.model_copy(update={"show": channel.show.model_copy(update={"ended": True})}))
        return None

    async def end_show(self, channel: str) -> str:
        if (session := await self.on_air(self.files.get(channel))) is None:
            raise Conflict(f"no show is on {channel}: start one with `sonna channels start {channel}`", code="no_show")
        await self._sessions.close(session)
        return session

    async def _open_show(self, channel: Channel) -> str | None:
        if channel.show is None or channel.show.ended:
            return None
        try:
            async with self._sessions.viewing(channel.show.session) as (_, view):
                return channel.show.session if view.open else None
        except NotFound:
            return None


def try_setup(channel: Channel, ports: Ports) -> None:
    """Raises the `Mistake` that starting a show would: an unknown work or character, or a broken script."""
    opening.opening("", "", _session_for(channel.setup, NewShow(), None), ports, channel)


def _source_for(channel: Channel, wanted: NewShow) -> Source | None:
    source = channel.setup.source
    if wanted.target and wanted.target.strip():
        if source is None:
            raise Mistake(
                f"{channel.id} has no comment source: save one in its set-up, or give no target",
                code="no_comment_source",
            )
        source = source_of(source.platform, wanted.target)
    if source and not source.complete:
        raise Mistake(
            f"{channel.id} does not say which {source.platform} stream to read: give this show a target",
            code="no_comment_target",
        )
    return source


def _session_for(setup: Setup, wanted: NewShow, source: Source | None) -> NewSession:
    show = Show(
        script=setup.script,
        planned_minutes=wanted.planned_minutes or setup.planned_minutes,
        platform_delay_s=setup.platform_delay_s,
        blocked_words=setup.blocked_words,
        comment_source=str(source) if source else None,
    )
    return NewSession(
        mode="live",
        work=setup.work,
        up_to=setup.up_to,
        voice=setup.voice,
        voice_engine=setup.voice_engine,
        cast=list(setup.cast) if setup.cast else None,
        seed=wanted.seed,
        show=show,
    )
