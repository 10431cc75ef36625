"""Restarts, cut networks and reloads among the real services, on the virtual clock."""

import asyncio

import pytest

from sonna.events.show import Show
from sonna.persona import memory, rules
from sonna.rehearsal.clock import VIRTUAL_START, run_virtually
from sonna.reports.history import index
from sonna.reports.history.claims import ledger
from sonna.reports.history.moment import moment
from sonna.verification.rules import RULES as VERIFICATION
from sonna.wiring.studio import memory_store
from tests.support.airing import RIVER, YEN, airing, on_air
from tests.support.given import folded

pytestmark = pytest.mark.slow

WORK = {"work": "hashire-merosu", "voice": True}


async def until_a_lie_plays(show):
    """Plays on up to the first line that holds a lie, and starts that."""
    for text in (RIVER, "王様って何が好きなんだろ", "妹の結婚式のとこ、好き"):
        await show.post(text)
        while line := await show.next("line", 10):
            [approved] = [each for each in await show.events("line.approved") if each.line == line.id]
            if any(claim.truth == "lie" for claim in approved.claims):
                await show.report(line, "started", 0)
                return line
            await show.play(line)
    raise AssertionError("no lie was told")


@pytest.mark.parametrize("cut_s", [8, 30, 63, 600])
def test_a_gift_whose_thanks_played_through_a_cut_is_thanked_once(home, cut_s):
    async def cut():
        async with on_air(home, voice=True) as show:
            gift = await show.post("", gift=YEN)
            thanks = await show.next("line")
            await show.report(thanks, "started", 0)
            await show.disconnect()
            await asyncio.sleep(thanks.duration_ms / 1000 + cut_s)
            await show.report(thanks, "finished")
            assert {line.turn for line in await show.play_on() if gift in line.reply_to} <= {thanks.turn}
            assert [each.outcome for each in await show.events("message.settled")] == ["answered"]

    run_virtually(cut())


def test_a_lie_that_played_through_a_restart_is_in_every_record(home):
    async def restart():
        store = memory_store(home)
        async with airing(store, **WORK) as show:
            lie = await until_a_lie_plays(show)
        await asyncio.sleep(30)
        async with airing(store, show.id) as show:
            async with show.sessions.viewing(show.id):
                await asyncio.sleep(5)
            assert (await show.events("line.settled"))[-1].state == "unheard"
            assert (await show.events("line.released"))[-1].line == lie.id
            await show.report(lie, "finished")
            await show.play_on()
            reveal = await show.sessions.reveal(show.id)
            return lie, reveal, show.shown, await show.studio.records(show.id)

    lie, reveal, shown, records = run_virtually(restart())
    [revealed] = [line for line in reveal.lines if line.id == lie.id]
    claim = next(span.claim for span in revealed.spans if span.truth == "lie")
    assert revealed.text == lie.text
    assert [each.claims != [] for each in shown if each.event == "settled" and each.text == lie.text] == [True]
    assert folded(VERIFICATION, records).view.ledger.entries[claim].heard
    remembered = folded(rules.RULES, records).memory
    brief = memory.brief_for(remembered, next(iter(remembered.view.turns.values())), 1)
    assert claim in [entry.claim.id for entry in brief.ledger]
    assert lie.text in remembered.exchanges[remembered.view.turns[lie.turn]].lines

    history = index.begin(records[0])
    for record in records[1:]:
        index.evolve(history, record)
    seq = next(record.seq for record in records if record.event.type == "line.corrected")
    before, after = (moment(history, each, VIRTUAL_START).totals for each in (seq - 1, seq))
    assert (after.heard - before.heard, after.unheard - before.unheard) == (1, -1)
    listed = [claim in [row.id for row in ledger(history, each, limit=50).claims] for each in (seq - 1, seq)]
    assert listed == [False, True]


def test_the_reveal_waits_a_moment_for_a_player_that_is_cut_off(home):
    async def end():
        async with on_air(home, **WORK) as show:
            lie = await until_a_lie_plays(show)
            revealing = asyncio.create_task(show.sessions.reveal(show.id))
            await asyncio.sleep(8)
            await show.report(lie, "finished")
            assert (await revealing).lines[-1].text == lie.text

    run_virtually(end())


@pytest.mark.parametrize("cut_s", [8, 30, 600])
def test_a_scripts_line_that_played_through_a_cut_is_not_read_again(home, cut_s):
    async def cut():
        async with on_air(home, voice=True, show=Show(script="> 一つめです。二つめです。\n\n> 三つめです。")) as show:
            first = await show.next("line")
            await show.report(first, "started", 0)
            await show.disconnect()
            await asyncio.sleep(cut_s)
            await show.report(first, "finished")
            assert [line.text for line in await show.play_on()] == ["二つめです。", "三つめです。"]

    run_virtually(cut())


@pytest.mark.parametrize("reports_its_stop", [True, False])
@pytest.mark.parametrize(("mode", "away_s"), [("live", 0.5), ("live", 30), ("chat", 0.5), ("chat", 86_400)])
def test_an_answer_that_was_lost_to_a_reload_is_taken_up_again(home, mode, away_s, reports_its_stop):
    async def reload():
        async with on_air(home, mode=mode, **WORK) as show:
            message = await show.post(RIVER)
            lost = await show.next("line")
            await show.report(lost, "started", 0)
            await asyncio.sleep(0.5)
            if reports_its_stop:
                await show.report(lost, "stopped", 500)
            await show.disconnect()
            await asyncio.sleep(away_s)
            again = [line for line in await show.play_on() if line.reply_to == [message] and line.character == "shiori"]
            assert len({line.turn for line in again} - {lost.turn}) == 1
            assert len(await show.events("message.settled")) == 1

    run_virtually(reload())


def test_a_voiced_chat_that_was_left_just_after_sending_is_answered_on_return_and_only_once(home):
    async def leave():
        async with on_air(home, mode="chat", **WORK) as show:
            message = await show.post(RIVER)
            await asyncio.sleep(600)
            assert (await show.play_on())[0].reply_to == [message]
            await show.disconnect()
            assert await show.play_on() == []

    run_virtually(leave())


def test_an_answer_that_its_player_only_stopped_is_not_taken_up_again(home):
    async def stop():
        async with on_air(home, mode="chat", **WORK) as show:
            await show.post(RIVER)
            await show.report(await show.next("line"), "stopped", 500)
            assert await show.play_on(60) == []

    run_virtually(stop())
