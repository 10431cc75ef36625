"""What `sonna connect` does."""

import asyncio
import logging
import re
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import ValidationError

from sonna.cast.channels.sources import Source, source_of
from sonna.connectors.gateways import Gateway, LocalGateway, remote_gateway
from sonna.connectors.relay import Relay
from sonna.connectors.settings import ConnectorSettings, checked_url
from sonna.errors import Conflict, Mistake, Unavailable, explain
from sonna.gateway.settings import Access
from sonna.runtime import presence
from sonna.settings import Core, load

logger = logging.getLogger(__name__)

_NEXT_SHOW_S = 2.0


@dataclass(frozen=True)
class Order:
    platform: str
    target: str
    session: str | None
    channel: str | None
    url: str | None
    minutes: float | None
    gateway: str | None
    token: str | None = field(repr=False)


async def run(order: Order) -> None:
    source = source_of(order.platform, order.target)
    if not source.complete:
        raise Mistake(f"say what to read: put the stream's address after `{source.platform}`")
    if (order.session is None) == (order.channel is None):
        raise Mistake("say where the comments go: give either --session ID or --channel ID")
    settings, home = _settings(source, order.url), load(Core).home
    if sys.platform != "win32" and (task := asyncio.current_task()):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    with suppress(asyncio.CancelledError):
        async with _gateway(order) as gateway:
            if order.session is not None:
                await _feed(Relay(gateway, order.session, source, home, order.minutes), settings)
            else:
                await _follow(gateway, order, source, settings, home)


async def _follow(gateway: Gateway, order: Order, source: Source, settings: ConnectorSettings, home: Path) -> None:
    """From show to show, until the platform's stream is over."""
    channel = order.channel or ""
    if await gateway.on_air(channel) is None:
        logger.info("waiting for a show on %s", channel)
    while True:
        with suppress(Unavailable, Conflict):
            if session := await gateway.on_air(channel):
                relay = Relay(gateway, session, source, home, order.minutes)
                await _feed(relay, settings)
                if relay.outlet.status.state == "ended":
                    return
        await asyncio.sleep(_NEXT_SHOW_S)


async def _feed(relay: Relay, settings: ConnectorSettings) -> None:
    try:
        await relay.run(settings)
    except Mistake as mistake:
        await relay.report(str(mistake))
        raise
    finally:
        if taken := relay.outlet.status.taken:
            logger.info("%s: %d messages passed on", relay.outlet.source, taken)


def _settings(source: Source, url: str | None) -> ConnectorSettings:
    settings = load(ConnectorSettings)
    try:
        return ConnectorSettings.model_validate(dict(settings) | {f"{source.platform}_url": url}) if url else settings
    except ValidationError as error:
        raise Mistake(f"--url is not valid: {explain(error).partition(': ')[2]}") from None


@asynccontextmanager
async def _gateway(order: Order) -> AsyncIterator[Gateway]:
    if order.gateway is None:
        from sonna.wiring.studio import at_the_gateway

        async with at_the_gateway(load(Core)) as sessions:
            if await presence.absent(sessions.ports.redis, ["director"]):
                logger.info("Sonna is not running: comments are kept, and answered only once `sonna up` runs")
            yield LocalGateway(sessions)
        return
    configured = load(Access).token
    token = order.token or (configured.get_secret_value() if configured else None)
    if token and not re.fullmatch(r"[!-~]+", token):
        raise Mistake("the token holds a space or a letter that no token has: paste it alone")
    try:
        url = checked_url(order.gateway, "http")
    except ValueError as error:
        raise Mistake(f"--gateway is not valid: {error}") from None
    async with remote_gateway(url, token) as gateway:
        yield gateway
