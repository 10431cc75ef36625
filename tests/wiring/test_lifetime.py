"""A session's life on a real Redis: in use, archived, resumed, and deleted when its retention has passed."""

import asyncio
import os

import pytest

from sonna.errors import NotFound
from sonna.gateway.requests import NewMessage, NewSession
from sonna.runtime.janitor import keep_tidy
from sonna.runtime.scrub import scrub
from sonna.runtime.tasks import in_background
from sonna.settings import Core
from sonna.wiring.attach import attached
from sonna.wiring.studio import open_studio
from tests.support.files import holding

SECRET = "合言葉はあおいペンギン"


async def until(holds):
    async with asyncio.timeout(120):
        while not await holds():  # noqa: ASYNC110 (the janitor announces nothing)
            await asyncio.sleep(0.05)


async def test_a_chat_goes_on_from_the_archive_and_past_its_retention_is_in_no_file(home):
    core = Core(home=home, idle_s=0.2)

    async def talk_until_archived(session, text):
        async with attached(core) as store, open_studio(store, serving=True) as studio:
            session = session or (await studio.sessions.start(NewSession(work="hashire-merosu", seed=1))).id
            await studio.sessions.ask(session, NewMessage(text=text), wait_s=None)

            async def archived():
                return not await store.log.sessions()

            async with in_background(keep_tidy(store, 30)):
                await until(archived)
            assert await studio.verify(session) is None
            return session, await studio.records(session)

    session, first = await talk_until_archived(None, f"川を泳いで渡るとこ、好き。{SECRET}")
    _, second = await talk_until_archived(session, "本当に？")
    assert second[: len(first)] == first
    assert [record.event.outcome for record in second if record.event.type == "message.settled"] == ["answered"] * 2
    assert holding(home, SECRET) == {"archive", "redis"}

    async def gone():
        return not holding(home, SECRET)

    os.utime(home / "archive" / f"{session}.jsonl", (0, 0))
    async with attached(core) as store, in_background(keep_tidy(store, 30)):
        await until(gone)
        with pytest.raises(NotFound):
            await store.resume(session)


async def test_deletions_at_the_same_moment_each_wait_for_a_rewrite(home):
    async with attached(Core(home=home)) as store:
        await asyncio.gather(*(scrub(store.ports.redis) for _ in range(3)))
        assert (await store.ports.redis.info("persistence"))["aof_rewrites"] == 3
