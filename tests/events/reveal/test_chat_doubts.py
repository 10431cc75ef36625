import pytest

from harness.studio import chatting, virtually
from sonna.events.reveal.quiz import quiz
from sonna.events.reveal.view import fold


async def checklist(chat):
    return quiz(fold(await chat.records())).claims


async def guesses(chat):
    return {claim.number: claim.guess for claim in await checklist(chat) if claim.guess}


@pytest.mark.parametrize("doubt", ["そんなシーンあった？", "ダウト！", "え、それほんと？", "ダウト 1"])
@virtually
async def test_a_doubt_in_a_chat_is_a_guess_that_is_ticked_and_scored(home, doubt):
    async with chatting(home) as chat:
        await chat.say("川を泳いで渡るとこ、好き")
        heard = len(await checklist(chat))
        await chat.say(doubt)
        assert await guesses(chat) == {1 if doubt[-1] == "1" else heard: "lie"}
        assert (await chat.reveal()).score.guessed == 1


@pytest.mark.parametrize("question", ["王様は最後まで改心しなかったよね？", "メロスの妹って結婚したんだっけ？"])
@virtually
async def test_a_question_on_something_else_is_no_guess(home, question):
    async with chatting(home) as chat:
        await chat.say("川を泳いで渡るとこ、好き")
        await chat.say(question)
        assert await guesses(chat) == {}


@pytest.mark.slow
@virtually
async def test_a_claim_is_filed_under_its_own_moment(home):
    async with chatting(home, "gongitsune") as chat:
        await chat.say("お墓に咲いてた花は何？")
        await chat.say("兵十は何でごんを撃ったの？")
        claims = [claim for claim in (await chat.reveal()).claims if claim.citation]
    assert len({claim.scene for claim in claims}) > 1
    assert all(claim.scene == claim.citation.scene for claim in claims)
