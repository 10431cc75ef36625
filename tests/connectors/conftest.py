import asyncio
from contextlib import asynccontextmanager

import pytest

from harness.gateway import running_gateway
from sonna.cast.channels.sources import Source
from sonna.connectors import relay
from sonna.connectors.gateways import remote_gateway
from sonna.connectors.settings import ConnectorSettings
from sonna.gateway.requests import NewSession
from sonna.runtime.tasks import cancel
from tests.support.platforms import KEY, socket_server, youtube_server
from tests.support.watching import Watched


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("connectors"), names=["gateway"], warm=()) as running:
        yield running


@pytest.fixture(autouse=True)
def _brief_waits(monkeypatch):
    monkeypatch.setattr(relay, "FIRST_WAIT_S", 0.01)


@pytest.fixture
def show(gateway):
    return Watched(gateway, gateway.call(gateway.studio.sessions.start(NewSession(mode="live"))).id)


@pytest.fixture
async def youtube():
    async with youtube_server() as server:
        yield server


@pytest.fixture
async def sockets():
    async with socket_server() as server:
        yield server


@pytest.fixture
def connected(show, home):
    """Runs a connector, through HTTP, for as long as the block lasts. Its task is `relay.task`."""

    @asynccontextmanager
    async def running(platform, target, server, *, through=None, token=None, **settings):
        given = {f"{platform}_url": server.url, "youtube_api_key": KEY, "youtube_daily_units": 10**9} | settings
        async with remote_gateway(through or show.gateway.url, token) as remote:
            feeding = relay.Relay(remote, show.id, Source(platform=platform, target=target), home)
            feeding.task = asyncio.create_task(feeding.run(ConnectorSettings(**given)))
            try:
                yield feeding
            finally:
                await cancel([feeding.task])

    return running
