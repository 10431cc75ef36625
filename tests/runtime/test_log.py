"""One suite for every log."""

import asyncio
from datetime import timedelta

import pytest

from sonna.events.messages import MessagePosted
from sonna.events.record import Record
from sonna.runtime.clock import now
from sonna.runtime.log import Commit

pytestmark = pytest.mark.parametrize("log", ["memory", "local_url", "cluster_url", "container_url"], indirect=True)

SESSION = "s1-abc"
PAST, FUTURE = timedelta(seconds=-1), timedelta(hours=1)


def commit(*numbers, idle_in=FUTURE, **wakes):
    records = [Record(seq, now(), MessagePosted(message=f"m{seq}", text="こんにちは🎉\n"), key="k") for seq in numbers]
    return Commit(records, now() + idle_in, **wakes)


async def test_records_come_back_as_they_were_written(log):
    first = commit(1, 2, 3)
    assert await log.commit(SESSION, first)
    assert await log.read(SESSION) == first.records
    assert await log.read(SESSION, after=1, limit=1) == first.records[1:2]
    assert await log.read(SESSION, after=3) == await log.read("s0-other") == []


async def test_a_long_log_is_read_whole(log):
    await log.commit(SESSION, commit(*range(1, 4501)))
    assert [record.seq for record in await log.read(SESSION, after=7)] == list(range(8, 4501))


@pytest.mark.parametrize("seq", [1, 2, 4])
async def test_a_commit_on_another_length_writes_and_wakes_nothing(log, seq):
    await log.commit(SESSION, commit(1, 2))
    assert not await log.commit(SESSION, commit(seq, seq + 1, readers=["persona"]))
    assert await log.length(SESSION) == 2
    assert await log.drop(SESSION, ["persona"], seen=2)


async def test_a_log_is_replaced_whole_although_it_grows_meanwhile(log):
    await log.commit(SESSION, commit(*range(1, 301)))
    new = commit(*range(1, 303))

    async def revised():
        grew = await log.commit(SESSION, commit(301))
        return Commit(new.records[: 301 if grew else 302], new.idle_at)

    await log.replace(SESSION, revised)
    assert await log.read(SESSION) == new.records
    assert not await log.commit(SESSION, commit(302))


async def test_of_writers_who_race_exactly_one_wins(log):
    assert sum(await asyncio.gather(*(log.commit(SESSION, commit(1)) for _ in range(20)))) == 1


async def test_a_due_timer_is_handed_to_one_replica(log):
    await log.commit(SESSION, commit(1))
    assert await log.set_timers(SESSION, 1, {"persona": now() + PAST, "topic": now() + FUTURE})
    assert await log.due(["topic"]) == []
    assert await log.due(["persona", "topic"]) == [SESSION]
    assert await log.due(["persona"]) == []


async def test_a_service_cannot_rest_on_records_that_it_has_not_seen(log):
    await log.commit(SESSION, commit(1, 2, readers=["persona"]))
    assert not await log.set_timers(SESSION, 1, {"persona": None})
    assert not await log.drop(SESSION, ["persona"], seen=2)
    assert await log.set_timers(SESSION, 2, {"persona": None})
    assert await log.drop(SESSION, ["persona"], seen=2)


async def test_a_session_that_has_grown_is_not_dropped(log):
    await log.commit(SESSION, commit(1, 2, idle_in=PAST))
    await log.commit("s0-busy", commit(1))
    assert await log.idle() == [SESSION]
    assert not await log.drop(SESSION, [], seen=1)
    assert await log.drop(SESSION, [])
    assert (await log.sessions(), await log.count(), await log.length(SESSION)) == (["s0-busy"], 1, 0)


async def test_watchers_hear_of_growth_and_of_a_drop(log):
    heard = asyncio.Queue()
    async with log.watching(lambda *news: heard.put_nowait(news), lambda: heard.put_nowait("missed")):
        await log.commit(SESSION, commit(1, 2))
        await log.drop(SESSION, [])
        assert [await heard.get(), await heard.get()] == [(SESSION, 2), (SESSION, 0)]


async def test_a_wake_up_reaches_the_service_that_it_names(log):
    woken = asyncio.Queue()
    async with log.waking(["persona"], woken.put_nowait):
        await log.commit("s1-topic", commit(1, readers=["topic"], notify=["topic"]))
        await log.commit(SESSION, commit(1, readers=["persona"], notify=["persona"]))
        assert await woken.get() == SESSION


async def test_a_lease_is_known_by_its_last_renewal(log):
    assert await log.renewed_at(SESSION, "tts:voice:1") is None
    for at in (now(), now() + timedelta(seconds=1)):
        await log.renew(SESSION, "tts:voice:1", at, FUTURE)
        assert await log.renewed_at(SESSION, "tts:voice:1") == at
    assert await log.renewed_at(SESSION, "tts:voice:2") is None
