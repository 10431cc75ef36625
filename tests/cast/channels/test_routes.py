import asyncio
from contextlib import asynccontextmanager

import httpx2
import pytest

from harness.gateway import running_gateway
from sonna.connectors.feeding import keep_fed
from sonna.gateway.settings import Access
from sonna.runtime.tasks import in_background
from sonna.settings import Core
from sonna.wiring.studio import at_the_gateway
from tests.support.platforms import KEY, VIDEO, comment, irc, socket_server, youtube_server
from tests.support.watching import Watched

TOKEN = "the-operators"


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    options = {"access": Access(token=TOKEN), "names": ["gateway"], "warm": ()}
    with running_gateway(tmp_path_factory.mktemp("channels"), **options) as running:
        yield running


@pytest.fixture
def http(gateway):
    with httpx2.Client(base_url=f"{gateway.url}/v1", headers={"Authorization": f"Bearer {TOKEN}"}) as client:
        yield client
        for channel in client.get("/channels").json()["channels"]:
            if channel["show"]:
                gateway.call(gateway.studio.sessions.close(channel["show"]["session"]))
            assert client.delete(f"/channels/{channel['id']}").status_code == 204


def start(http, setup=None, **wanted):
    if setup is not None:
        assert http.put("/channels/night", json=setup).status_code == 200
    created = http.post("/channels/night/shows", json=wanted)
    assert created.status_code == 201, created.text
    return created.json()["id"]


@asynccontextmanager
async def replica(gateway):
    """What a gateway's process runs beside its routes."""
    async with (
        at_the_gateway(Core(home=gateway.studio.store.ports.home)) as sessions,
        in_background(keep_fed(sessions, round_s=0.05)),
    ):
        yield


async def connector(http, session, state):
    while True:
        found = (await asyncio.to_thread(http.get, f"/sessions/{session}/connectors")).json()["connectors"]
        if found and found[0]["state"] == state:
            return found[0]


def test_a_show_has_its_channels_set_up_and_a_voice_changes_only_as_far_as_it_is_given(http, gateway):
    setup = {
        "work": "gongitsune",
        "cast": ["shiori"],
        "script": "> やあ。",
        "platform_delay_s": 4,
        "blocked_words": ["竹"],
    }
    saved = http.put("/channels/night", json=setup | {"voices": {"shiori": {"speed": 1.3}}}).json()
    started = gateway.call(gateway.studio.records(start(http, saved["setup"], planned_minutes=45)))[0].event
    [host], show = started.cast, started.show
    assert (started.mode, started.voice, started.channel, started.work.id) == ("live", True, "night", "gongitsune")
    assert (show.script, show.platform_delay_s, show.blocked_words, show.planned_minutes) == (
        "> やあ。",
        4,
        ("竹",),
        45,
    )
    assert (host.voice.speed, host.voice.half_tone) == (1.3, -1.5)
    assert saved["token"] not in started.model_dump_json()


def test_one_address_and_token_follow_the_channel_from_show_to_show(http, gateway):
    token = http.put("/channels/night", json={}).json()["stage"].removeprefix("/stage/night?token=")
    with httpx2.Client(base_url=http.base_url, params={"token": token}) as stage:
        assert stage.get("/channels/night/show").json()["session"] is None
        first = start(http, {"name": "夜"})
        assert http.post("/channels/night/shows").status_code == http.delete("/channels/night").status_code == 409
        second = start(http, replace=True)
        on_air = {"channel": "night", "name": "夜", "session": second, "open": True}
        assert stage.get("/channels/night/show").json() == on_air
        assert [stage.get(f"/sessions/{each}").json()["open"] for each in (first, second)] == [False, True]
        gateway.call(gateway.studio.sessions.close(second))
        assert stage.get("/channels/night/show").json() == on_air | {"open": False}


def test_a_stranger_cannot_tell_which_channels_exist(http):
    http.put("/channels/day", json={})
    with httpx2.Client(base_url=http.base_url, params={"token": "a-strangers"}) as stranger:
        assert stranger.get("/channels/day/show").json() == stranger.get("/channels/none/show").json()


async def test_of_two_shows_started_at_once_one_is_refused(http):
    http.put("/channels/night", json={})
    answers = await asyncio.gather(*(asyncio.to_thread(http.post, "/channels/night/shows") for _ in range(2)))
    assert sorted(answer.status_code for answer in answers) == [201, 409]


@pytest.mark.parametrize(
    ("channel", "setup", "cause"),
    [
        ("s0-abc", {}, "cannot be a channel's id"),
        ("夜", {}, "cannot be a channel's id"),
        ("night", {"work": "none"}, "none"),
        ("night", {"voices": {"nobody": {}}}, "no character 'nobody'"),
        ("night", {"script": "# 題"}, "nothing to say"),
        ("night", {"source": {"platform": "youtube", "key": KEY}}, "source.key"),
    ],
)
def test_a_set_up_that_could_start_no_show_is_not_saved(http, channel, setup, cause):
    refused = http.put(f"/channels/{channel}", json=setup)
    assert refused.is_client_error
    assert cause in refused.json()["detail"]
    assert KEY not in refused.text
    assert http.get("/channels").json() == {"channels": [], "problems": []}


async def test_one_of_two_replicas_feeds_a_show_another_takes_over_and_the_reveal_ends_it(http, gateway, monkeypatch):
    async with socket_server() as twitch:
        monkeypatch.setenv("SONNA_TWITCH_URL", twitch.url)
        show = Watched(gateway, start(http, {"source": {"platform": "twitch", "target": "sonna"}}))
        async with replica(gateway), replica(gateway):
            await (await twitch.joined()).send(irc("one"))
            await show.inputs("one")
            await connector(http, show.id, "connected")
            assert twitch.connections.empty()
        async with replica(gateway):
            socket = await twitch.joined()
            await socket.send(irc("two"))
            assert await show.ids("two") == ["one", "two"]
            await show.on_sonna(gateway.studio.sessions.close(show.id))
            await socket.wait_closed()


async def test_the_console_sees_a_missing_key_and_the_show_is_fed_once_it_is_set(http, gateway, monkeypatch):
    async with youtube_server() as youtube, replica(gateway):
        monkeypatch.setenv("SONNA_YOUTUBE_URL", youtube.url)
        monkeypatch.setenv("SONNA_YOUTUBE_DAILY_UNITS", "1000000000")
        http.put("/channels/night", json={"source": {"platform": "youtube"}})
        assert "give this show a target" in http.post("/channels/night/shows").json()["detail"]
        show = Watched(gateway, start(http, target=f"https://youtu.be/{VIDEO}"))
        while not (error := (await connector(http, show.id, "stopped"))["error"]):
            pass
        assert "set YOUTUBE_API_KEY" in error
        monkeypatch.setenv("YOUTUBE_API_KEY", KEY)
        await youtube.caught_up()
        youtube.chat.append(comment("hello"))
        youtube.over = True
        assert (await connector(http, show.id, "ended"))["taken"] == 1
    assert KEY not in http.get(f"/sessions/{show.id}/events").text + http.get("/channels").text
