"""The whole of Sonna with a model that hangs."""

import asyncio
import threading

import pytest

from harness.models import Answer, ModelServer, reply
from harness.studio import Chat, chatting, virtually
from sonna.events.calls import ModelCalled
from sonna.events.drafts import LineDrafted
from sonna.gateway.requests import NewSession
from sonna.persona.model import health

pytestmark = pytest.mark.slow

RIVER = "川を泳いで渡るとこ、好き"


@pytest.fixture
def server(monkeypatch):
    with ModelServer() as server:
        server.configure(monkeypatch, "openai")
        yield server


async def writer_of(chat, text):
    [first, *_] = await chat.say(text)
    return next(line.writer for line in await chat.events(LineDrafted) if line.line == first.id)


@virtually
async def test_after_one_time_out_no_turn_of_any_session_waits_until_a_warm_up_is_answered(server, home):
    back = threading.Event()
    server.script(lambda _: back.wait(120) and reply("濁流のところだね。"))
    async with chatting(home) as chat:
        other = Chat(chat.studio, (await chat.sessions.start(NewSession(work="gongitsune"))).id)
        assert await writer_of(chat, "こんにちは") == "composer"
        assert [await writer_of(chat, RIVER), await writer_of(other, "栗を届けるとこ")] == ["composer"] * 2
        assert (len(await chat.events(ModelCalled)), await other.events(ModelCalled)) == (1, [])

        back.set()
        await asyncio.sleep(health.OPEN_FOR.total_seconds())
        assert await writer_of(chat, RIVER) == "openai:test-writer"
        assert await chat.studio.verify(chat.id) is None


@virtually
async def test_a_failure_that_cost_no_wait_keeps_no_turn_from_the_model(server, home):
    server.script(Answer(status=503))
    async with chatting(home) as chat:
        assert await writer_of(chat, RIVER) == "composer"
        server.script(reply("王様のところだね。"))
        assert await writer_of(chat, "王様に捕まるとこ") == "openai:test-writer"
