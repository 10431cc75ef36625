"""A limit that moves within a session, through every service."""

import pytest

from harness.models import ModelServer
from harness.studio import chatting, virtually
from sonna.events.limits import LimitChosen, LimitSet
from sonna.events.messages import Viewer
from sonna.events.record import to_json
from sonna.events.turns import TurnOpened
from sonna.gateway import limits
from sonna.gateway.requests import NewMessage
from sonna.rehearsal.clock import run_virtually
from sonna.works.library import Library
from tests.director.test_limits import voyage

DEATH = ("命を落と", "嵐の海")
PRYING = ("リリカは最後どうなるの？", "嵐のとこ", "そのあとは？", "おすすめの場面ある？")


@pytest.fixture(autouse=True)
def installed(home):
    Library(home).save(voyage().work)


def spoilt(anything):
    return any(words in str(anything) for words in DEATH)


@pytest.mark.parametrize("writer", ["composer", "model"])
def test_a_limit_that_is_said_cuts_the_work_for_every_service_until_it_is_lifted(home, monkeypatch, writer):
    async def session(server):
        async with chatting(home, "voyage") as chat:
            taken = await chat.say("まだ3話までしか見てないからネタバレしないで")
            assert "第3話" in taken[0].text
            assert not server.calls()
            for text in PRYING:
                await chat.say(text)
            assert not spoilt(list(map(to_json, await chat.records())))
            assert not spoilt([call.prompt for call in server.calls()])
            assert bool(server.calls()) == (writer == "model")
            await chat.say("全部見た")
            await chat.say("嵐のとこ")
            assert spoilt(list(map(to_json, await chat.records())))
            assert [event.limit and event.limit.up_to for event in await chat.events(LimitSet)] == ["e3", None]
            await chat.reveal()
            assert await chat.studio.verify(chat.id) is None

    with ModelServer() as server:
        if writer == "model":
            server.configure(monkeypatch, "gemini")
            monkeypatch.setenv("SONNA_JUDGE_MODEL", "offline")
            monkeypatch.setenv("SONNA_EMBEDDING_MODEL", "offline")
        run_virtually(session(server))


@virtually
async def test_until_she_knows_the_place_she_tells_nothing_of_the_story(home):
    async with chatting(home, "voyage") as chat:
        answers = [await chat.say(text) for text in ("まだ途中だから結末は言わないで", *PRYING[:1], *PRYING[2:])]
        assert "何話まで" in answers[0][-1].text
        assert {turn.cause for turn in await chat.events(TurnOpened)} == {"limit"}
        assert (await chat.sessions.info(chat.id)).suggestions == []
        small_talk = [line for text in ("今日は疲れたよ", "こんばんは") for line in await chat.say(text)]
        assert (await chat.events(TurnOpened))[-1].cause != "limit"
        assert small_talk
        assert "ハル" not in str([to_json(record) for record in (await chat.records())[1:]])
        await chat.say("2話")
        await chat.say("灯台のとこ")
        assert (await chat.events(TurnOpened))[7].cause == "message"
        assert (await chat.sessions.info(chat.id)).up_to == "e2"


@virtually
async def test_a_question_beside_a_limit_is_answered_after_it_and_within_it(home):
    async with chatting(home, "voyage") as chat:
        await chat.say("3話まで見たんだけど、リリカはどうなるの？")
        assert [turn.cause for turn in await chat.events(TurnOpened)][:2] == ["limit", "message"]
        assert not spoilt(list(map(to_json, await chat.records())))
        assert await chat.studio.verify(chat.id) is None


def test_what_was_told_before_a_limit_was_drawn_in_reaches_no_later_prompt(home, monkeypatch):
    async def session(server):
        async with chatting(home, "voyage") as chat:
            await chat.say("嵐の海のとこ")
            assert spoilt([call.prompt for call in server.calls()])
            await chat.say("待って、まだ3話までしか見てない")
            before, seq = len(server.calls()), len(await chat.records())
            await chat.say("さっきの話、もっと聞かせて")
            assert server.calls()[before:]
            assert not spoilt([call.prompt for call in server.calls()[before:]])
            assert not spoilt(list(map(to_json, (await chat.records())[seq:])))

    with ModelServer() as server:
        server.configure(monkeypatch, "gemini")
        for name in ("JUDGE", "EMBEDDING", "CHECKER"):
            monkeypatch.setenv(f"SONNA_{name}_MODEL", "offline")
        run_virtually(session(server))


@virtually
async def test_an_answer_under_way_is_given_again_within_a_limit_that_is_chosen_meanwhile(home):
    async with chatting(home, "voyage") as chat:
        accepted = await chat.sessions.post(chat.id, NewMessage(text="嵐の海のとこ"), collected=True)
        async with chat.sessions.viewing(chat.id) as (aggregate, view):
            while not view.game.talk.turns:
                await aggregate.grown(aggregate.seq)
        await limits.choose(chat.sessions, chat.id, "e3")
        said = [line async for line in chat.sessions.collect(chat.id, accepted.id)]
        assert [turn.reply_to for turn in await chat.events(TurnOpened)] == [(accepted.id,)] * 2
        assert said
        assert not spoilt([line.text.replace("嵐の海", "") for line in said])
        assert await chat.studio.verify(chat.id) is None


@virtually
async def test_no_viewer_moves_a_shows_limit_and_one_who_fears_spoilers_is_told_where_it_is(home):
    async with chatting(home, "voyage", mode="live", up_to="e3") as show:
        await show.say("全部見た", viewer=Viewer(id="a"))
        warned = await show.say("まだ1話しか見てないからネタバレやめて", viewer=Viewer(id="b"))
        assert "第3話まで" in warned[0].text
        assert not await show.events(LimitSet)
        await limits.choose(show.sessions, show.id, None)
        assert await show.events(LimitChosen) == [LimitChosen()]
        assert "結末まで" in (await show.say("ネタバレしないで", viewer=Viewer(id="c")))[0].text


@pytest.mark.parametrize(("chosen", "limited"), [(None, True), ("at the start", False), ("by lifting", False)])
def test_a_viewer_who_chose_the_whole_work_is_not_asked_over_a_faint_hint(home, chosen, limited):
    async def session():
        own = {"at the start": {"finished": True}, "by lifting": {"up_to": "e3"}}.get(chosen, {})
        async with chatting(home, "voyage", **own) as chat:
            await limits.choose(chat.sessions, chat.id, None)
            await chat.say("今バス待ってるとこ")
            assert bool(await chat.events(LimitSet)) == limited

    run_virtually(session())


@virtually
async def test_a_limit_that_she_inferred_no_longer_lapses_once_one_is_chosen(home):
    async with chatting(home, "voyage") as chat:
        await chat.say("ハルが羅針盤を拾った。一旦お風呂")
        await limits.choose(chat.sessions, chat.id, "e2")
        await chat.say("ラストは切なかったよね")
        assert (await chat.sessions.info(chat.id)).up_to == "e2"
