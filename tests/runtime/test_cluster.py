"""All that touches Redis besides the log's own suite, on a cluster of three nodes."""

import asyncio
from datetime import timedelta

import pytest

from harness.fleet.servers import wait_until
from sonna.errors import Mistake, Unavailable
from sonna.events.record import Record
from sonna.gateway.frontends import transcript
from sonna.gateway.frontends.bookmarks import Bookmarks, Place
from sonna.models.quota import Limits, SharedQuotas
from sonna.runtime import presence
from sonna.runtime.clock import now
from sonna.runtime.log import Commit, partition_of
from sonna.runtime.redis_log import RedisLog
from sonna.runtime.scrub import scrub
from sonna.runtime.server import connect
from sonna.settings import Core, load
from tests.support.given import started

PARTITIONS = 6
SESSIONS = [f"s{partition}-abc" for partition in range(PARTITIONS)]


@pytest.fixture
async def server(cluster_url):
    server = await connect(cluster_url)
    await server.client.flushall()
    yield server
    await server.client.aclose()


async def start_overdue(log, session):
    assert await log.commit(session, Commit([Record(1, now(), started(session=session))], now()))
    assert await log.set_timers(session, 1, {"persona": now() - timedelta(seconds=1)})


async def test_a_process_works_for_its_own_partitions_and_can_read_any(server):
    everywhere, some = RedisLog(server, PARTITIONS), RedisLog(server, PARTITIONS, range(2, 4))
    heard = asyncio.Queue()
    async with some.watching(lambda session, length: heard.put_nowait(session), lambda: None) as follow:
        await follow(SESSIONS[5])
        for session in SESSIONS:
            await start_overdue(everywhere, session)
        assert {await heard.get() for _ in range(3)} == {*SESSIONS[2:4], SESSIONS[5]}
    assert await some.due(["persona"]) == await some.idle() == SESSIONS[2:4]
    assert {partition_of(some.new_id()) for _ in range(100)} == {2, 3}
    assert await some.sessions() == SESSIONS


async def test_a_service_is_absent_while_any_partition_lacks_it(server):
    await presence.renew(server.client, ["persona", "topic"], range(3))
    await presence.renew(server.client, ["persona"], range(3, PARTITIONS))
    assert await presence.absent(server.client, ["persona", "topic", "tts"], range(PARTITIONS)) == ["topic", "tts"]
    assert await presence.absent(server.client, ["persona", "topic"], range(3)) == []


async def test_replicas_share_a_quota(server):
    asked = [SharedQuotas(server.client).take(f"m{n % 4}", Limits(per_minute=3), 1, now()) for n in range(20)]
    assert (await asyncio.gather(*asked)).count(0) == 12


async def test_scrubbing_reaches_every_node(server, cluster):
    def on_disk():
        return [any(b"-abc" in path.read_bytes() for path in node.folder.rglob("*.aof")) for node in cluster]

    log = RedisLog(server, PARTITIONS)
    for session in SESSIONS:
        await start_overdue(log, session)
    await server.client.flushall()
    assert on_disk() == [True] * 3
    await scrub(server.client)
    await asyncio.to_thread(wait_until, lambda: not any(on_disk()), "the old files to go")


async def test_a_node_that_is_down_holds_up_only_its_own_partitions(server, cluster):
    log = RedisLog(server, PARTITIONS)
    for session in SESSIONS:
        await start_overdue(log, session)
    on_it = {key.rpartition(":")[2] for key in cluster[0].client.keys("*:log:*")}
    cluster[0].kill()
    try:
        assert set(await log.due(["persona"])) == set(SESSIONS) - on_it
        with pytest.raises(Unavailable):
            await log.length(min(on_it))
    finally:
        cluster[0].start()
    wait_until(lambda: cluster[0].client.cluster("info")["cluster_state"] == "ok", "the node to rejoin")
    assert [await log.length(session) for session in SESSIONS] == [1] * PARTITIONS


@pytest.mark.parametrize(("text", "served"), [("", range(8)), ("3", range(3, 4)), ("４-７", range(4, 8))])
def test_served_partitions_are_one_or_a_range(monkeypatch, text, served):
    monkeypatch.setenv("SONNA_PARTITIONS", "8")
    monkeypatch.setenv("SONNA_SERVED_PARTITIONS", text)
    assert load(Core).served == served


@pytest.mark.parametrize("text", ["8", "5-2", "1,2", "all"])
def test_partitions_that_do_not_exist_are_refused(monkeypatch, text):
    monkeypatch.setenv("SONNA_PARTITIONS", "8")
    monkeypatch.setenv("SONNA_SERVED_PARTITIONS", text)
    with pytest.raises(Mistake, match="SONNA_SERVED_PARTITIONS"):
        load(Core)


async def test_a_bookmark_keeps_one_place_for_each_session(server):
    bookmarks, history = Bookmarks(server.client), [transcript.Exchange.of(text, "うん。") for text in "あいう"]
    for place in (Place("s0-a", "m1"), Place("s1-b", "m1"), Place("s0-a", "m2")):
        await bookmarks.put(transcript.left(history, "work"), place)
    assert (await bookmarks.find(history[1:], "work")).places == [Place("s0-a", "m2"), Place("s1-b", "m1")]
