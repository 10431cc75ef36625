"""Feeds each channel's show from its comment source, at one gateway however many there are."""

import asyncio
import logging
import secrets
from contextlib import suppress

from sonna.cast.channels.channel import Channel
from sonna.cast.channels.sources import Source
from sonna.cast.channels.status import statuses
from sonna.connectors.gateways import LocalGateway
from sonna.connectors.relay import Relay
from sonna.connectors.settings import ConnectorSettings
from sonna.errors import Mistake, Unavailable
from sonna.gateway.channels import Channels
from sonna.gateway.sessions import Sessions
from sonna.runtime import keys
from sonna.runtime.clock import offload
from sonna.runtime.server import reaching_redis
from sonna.runtime.tasks import cancel, in_background
from sonna.settings import load

logger = logging.getLogger(__name__)

ROUND_S = 1.0
LEASE_MS = 6000
LONGEST_MEND_WAIT_S = 120.0
"""After a mistake, such as a missing key, the settings are read and the source is tried again, ever more rarely."""

_TAKE = """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 0 end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
"""


async def keep_fed(sessions: Sessions, round_s: float = ROUND_S) -> None:
    """The channels' files say what is on air, so a restart, or a show started elsewhere, needs no notice."""
    channels, feeds = Channels(sessions), dict[str, asyncio.Task[None]]()
    try:
        while True:
            for channel in (await offload(channels.files.all))[0]:
                show = channel.show
                if show and show.source and not show.ended and show.session not in feeds:
                    feed = _Feed(sessions, channel, show.session, show.source)
                    feeds[show.session] = asyncio.create_task(feed.while_on_air(round_s))
            await asyncio.sleep(round_s)
            feeds = {session: task for session, task in feeds.items() if not task.done()}
    finally:
        await cancel(feeds.values())


class _Feed:
    def __init__(self, sessions: Sessions, channel: Channel, session: str, source: Source) -> None:
        self._sessions, self._channel, self._session, self._source = sessions, channel, session, source
        self._channels, self._holder = Channels(sessions), secrets.token_hex(8)

    async def while_on_air(self, round_s: float) -> None:
        with suppress(Mistake):
            if await self._channels.on_air(self._channel) and await self._lease(LEASE_MS):
                try:
                    async with in_background(self._relay()):
                        while await self._goes_on():  # noqa: ASYNC110 (a lease is renewed by the clock)
                            await asyncio.sleep(round_s)
                finally:
                    await self._lease(1)

    async def _goes_on(self) -> bool:
        """While Redis is away the source is read on. Should two gateways then both read it, the keys sort that out."""
        try:
            return await self._lease(LEASE_MS) and await self._channels.on_air(self._channel) is not None
        except Unavailable:
            return True

    async def _lease(self, for_ms: int) -> bool:
        with reaching_redis():
            return bool(
                await self._sessions.ports.redis.eval(_TAKE, 1, keys.feeder(self._session), self._holder, for_ms)
            )

    async def _relay(self) -> None:
        ports, source, wait_s = self._sessions.ports, self._source, 2.0
        while True:
            relay = Relay(LocalGateway(self._sessions), self._session, source, ports.home)
            try:
                known = await statuses(ports.redis, self._session)
                if (source.platform, source.target, "ended") not in ((s.platform, s.target, s.state) for s in known):
                    await relay.run(load(ConnectorSettings))
                return
            except Mistake as mistake:
                logger.warning("%s: %s", source, mistake)
                await relay.report(str(mistake))
            except Exception:
                logger.exception("%s failed", source)
                await relay.report("the connector met a defect in Sonna: the gateway's log has the details")
            await asyncio.sleep(wait_s)
            wait_s = min(wait_s * 2, LONGEST_MEND_WAIT_S)
