import asyncio
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlsplit

import httpx2
import pytest

from harness.commands import SONNA, sonna
from sonna.connectors import outlet, relay
from sonna.errors import Conflict
from sonna.gateway.requests import NewMessage
from tests.support.platforms import KEY, VIDEO, comment, frame, irc, relayed


class Wire:
    """A cable to the gateway that can be pulled out."""

    def __init__(self, port):
        self.port, self.plugged, self.refused, self._ends = port, True, asyncio.Event(), []

    def pull(self):
        self.plugged = False
        for end in self._ends:
            end.transport.abort()

    async def handle(self, reader, writer):
        if not self.plugged:
            self.refused.set()
            return writer.close()
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        self._ends += [writer, far_writer]
        return await asyncio.gather(_pipe(reader, far_writer), _pipe(far_reader, writer))


async def _pipe(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


@asynccontextmanager
async def wire_to(gateway):
    wire = Wire(urlsplit(gateway.url).port)
    async with await asyncio.start_server(wire.handle, "127.0.0.1", 0) as server:
        wire.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        yield wire
        wire.pull()


async def test_nothing_is_lost_or_reordered_while_sonna_is_away(connected, sockets, show, gateway):
    async with wire_to(gateway) as wire, connected("twitch", "sonna", sockets, through=wire.url) as feeding:
        socket, names = await sockets.joined(), [f"m{number}" for number in range(20)]
        wire.pull()
        await socket.send("".join(map(irc, names)) + "PING :still-there\r\n")
        assert "still-there" in await socket.recv()
        while "holding comments" not in (feeding.outlet.status.error or ""):
            wire.refused.clear()
            await wire.refused.wait()
        wire.plugged = True
        assert await show.ids(names[-1]) == names


async def test_a_full_backlog_drops_comments_and_never_a_gift(connected, sockets, show, monkeypatch):
    monkeypatch.setattr(outlet, "MAX_BACKLOG", 2)
    async with connected("twitch", "sonna", sockets):
        await (await sockets.joined()).send("".join([*map(irc, "abcd"), irc("gift", bits="1")]))
        assert await show.ids("gift") == ["a", "b", "gift"]


async def test_a_page_token_is_kept_only_once_its_page_has_reached_sonna(
    connected, youtube, show, gateway, monkeypatch
):
    monkeypatch.setattr(relay, "_FLUSH_S", 0.01)
    async with wire_to(gateway) as wire, connected("youtube", VIDEO, youtube, through=wire.url):
        await youtube.caught_up()
        wire.pull()
        youtube.chat.append(comment("held"))
        await youtube.caught_up()
    async with connected("youtube", VIDEO, youtube):
        assert await show.ids("held") == ["held"]


async def test_the_reveal_ends_a_connector_and_no_other_starts(connected, sockets, show, gateway):
    async with connected("twitch", "sonna", sockets) as feeding:
        socket = await sockets.joined()
        await show.on_sonna(gateway.studio.sessions.close(show.id))
        await socket.send(irc("late"))
        await feeding.task
    async with connected("twitch", "sonna", sockets) as feeding:
        with pytest.raises(Conflict, match="reveal"):
            await feeding.task


def test_the_wait_doubles_up_to_a_limit():
    waits = [relay.backoff_s(failures) for failures in (0, 1, 2, 5000)]
    assert waits == sorted(waits)
    assert relay.LONGEST_WAIT_S / 2 < waits[-1] <= relay.LONGEST_WAIT_S


@pytest.mark.parametrize("remote", [False, True], ids=["on the same home", "through a gateway"])
async def test_the_command_feeds_a_session_and_the_console_sees_it(sockets, show, gateway, monkeypatch, remote):
    if not remote:
        monkeypatch.setenv("SONNA_HOME", str(gateway.studio.store.ports.home))
    options = ["--session", show.id, "--url", sockets.url, *(["--gateway", gateway.url] if remote else [])]
    process = await asyncio.create_subprocess_exec(SONNA, "connect", "onecomme", *options)
    try:
        await (await sockets.connections.get()).send(frame(relayed("hello")))
        assert await show.ids("hello") == ["hello"]
    finally:
        process.terminate()
    assert await process.wait() == 0
    async with httpx2.AsyncClient() as http:
        [status] = (await http.get(f"{gateway.url}/v1/sessions/{show.id}/connectors")).json()["connectors"]
    assert (status["platform"], status["state"], status["taken"]) == ("onecomme", "stopped", 1)


def test_the_command_names_a_mistake_in_one_line(monkeypatch):
    monkeypatch.setenv("YOUTUBE_API_KEY", KEY)
    result = sonna("connect", "youtube", VIDEO, "--session", "s0-none", "--url", "http://127.0.0.1:1")
    assert (result.returncode, result.stderr.splitlines()[-1][:26]) == (2, "sonna: there is no session")


async def test_d19_messages_that_come_at_once_share_a_commit_and_a_key_still_counts_once(show, gateway):
    async def at_once():
        post, keys = gateway.studio.sessions.post, ["a", "b", "a", None, None, "b"] * 5
        return await asyncio.gather(*(post(show.id, NewMessage(text="草", source_id=key), key=key) for key in keys))

    accepted = await show.on_sonna(at_once())
    records = (await show.on_sonna(gateway.studio.records(show.id)))[1:]
    assert await show.ids() == ["a", "b", *[None] * 10]
    assert {(each.id, each.seq) for each in accepted} == {(each.event.message, each.seq) for each in records}
    assert len({record.at for record in records}) < len(records)
