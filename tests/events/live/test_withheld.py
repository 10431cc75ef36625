"""What is deleted, banned or blocked reaches nothing that an audience has."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.errors import Conflict, NotFound
from sonna.events.live.masking import MASK, masked
from sonna.events.reveal.markdown import as_markdown
from sonna.events.show import Show
from sonna.gateway import guessing, playing
from sonna.persona.memory import brief_for
from sonna.persona.rules import RULES as PERSONA
from sonna.rehearsal.clock import run_virtually
from tests.support.airing import RIVER, YEN, on_air
from tests.support.given import folded
from tests.support.lines import approved

WORK = "hashire-merosu"


async def on_screen(show):
    """The reveal, and all that the audience can read once it is open."""
    reveal = await show.sessions.reveal(show.id)
    parts = [reveal, await guessing.checklist(show.sessions, show.id), *await show.replayed()]
    # A viewer's id is the platform's, and is shown nowhere. Here it is also their name.
    texts = [part.model_dump_json(exclude={"viewer": {"id"}}) for part in parts]
    return reveal, "\n".join([*texts, as_markdown(reveal)])


def test_the_reveal_and_the_stream_hold_nothing_that_was_deleted_banned_or_blocked(home):
    async def moderate():
        async with on_air(home, work=WORK, show=Show(blocked_words=("禁句",))) as show:
            deleted = await show.post(f"{RIVER} 消される言葉", "消される人")
            await show.post("こんばんは", "荒らし")
            await show.post("禁句です", "贈り主", gift=YEN)
            await show.post("王様って何が好きなんだろ", "残る人")
            lines = await show.play_on()
            assert any("荒らし" in line.text for line in lines)
            claims = (await guessing.checklist(show.sessions, show.id)).claims
            await show.cue("delete", deleted)
            await show.cue("ban", "荒らし")
            reveal, everything = await on_screen(show)
            assert [word for word in ("消される", "荒らし", "禁句", "贈り主") if word in everything] == []
            assert [message.viewer.name for message in reveal.messages] == ["残る人"]
            assert [line.id for line in reveal.lines] == [line.id for line in lines]
            assert {claim.id for claim in reveal.claims} == {claim.id for claim in claims} != set()

    run_virtually(moderate())


@pytest.mark.parametrize(("lifted", "counted"), [(False, ["b"]), (True, ["b", "c"])])
def test_a_deleted_doubt_and_a_banned_viewers_are_neither_counted_nor_ranked(home, lifted, counted):
    async def doubt():
        async with on_air(home, work=WORK) as show:
            await show.post(RIVER)
            await show.play_on()
            doubts = [await show.post("ダウト1", name) for name in "abc"]
            await show.play_on(1)
            await show.cue("delete", doubts[0])
            await show.cue("ban", "c")
            if lifted:
                await show.cue("unban", "c")
            await show.play_on(1)
            assert [each.claims[0].doubters for each in show.shown if getattr(each, "claims", None)][-1] == counted
            assert [rank.viewer.id for rank in (await show.sessions.reveal(show.id)).ranking] == counted
            assert [each.viewer.id for each in await show.replayed() if each.event == "doubt"] == counted

    run_virtually(doubt())


def test_after_the_reveal_a_viewer_can_still_be_taken_off_it_and_no_other_cue_is_taken(home):
    async def moderate():
        async with on_air(home, work=WORK) as show:
            asked = await show.post(RIVER, "消される人")
            await show.play_on()
            await show.post("ダウト1", "荒らし")
            await show.play_on(1)
            assert "荒らし" in (await on_screen(show))[1]
            await show.cue("delete", asked)
            await show.cue("ban", "荒らし")
            with pytest.raises(Conflict):
                await show.cue("card", "もう一言")
            _, everything = await on_screen(show)
            assert [word for word in ("消される", "荒らし") if word in everything] == []

    run_virtually(moderate())


def test_a_bare_doubt_counts_against_the_claim_that_was_playing(home):
    async def doubt():
        async with on_air(home, work=WORK, voice=True) as show:
            await show.post(RIVER)
            while line := await show.next("line"):
                if any(each.claims for each in await show.events("line.approved") if each.line == line.id):
                    break
                await show.play(line)
            await show.post("ダウト", "b")
            await show.next("message_end", 1)
            await show.play(line)
            assert [claim.doubters for claim in (await show.next("settled")).claims] == [["b"]]

    run_virtually(doubt())


def test_a_deleted_gift_is_thanked_without_its_name(home):
    async def delete():
        async with on_air(home) as show:
            await show.cue("pause")
            await show.cue("delete", await show.post("", "ひどい名前", gift=YEN))
            await show.cue("resume")
            [thanks] = await show.play_on()
            assert "ひどい名前" not in (await show.events("line.drafted"))[0].text == thanks.text

    run_virtually(delete())


def test_a_greeting_whose_viewer_is_banned_has_no_audio_and_no_name_from_then_on(home):
    async def ban():
        async with on_air(home, voice=True) as show:
            await show.post("こんばんは", "荒らし")
            greeting = await show.next("line")
            await show.cue("ban", "荒らし")
            assert (await show.next("withdrawn")).turns == [greeting.turn]
            with pytest.raises(NotFound):
                await playing.audio(show.sessions, show.id, greeting.id)
            await show.disconnect()
            show.seen = 0
            again = await show.next("line")
            assert (greeting.text[:5], again.text[:5], again.audio) == ("荒らしさん", f"{MASK * 3}さん", None)

    run_virtually(ban())


def test_a_viewer_whose_ban_is_lifted_is_answered_again(home):
    async def unban():
        async with on_air(home) as show:
            await show.cue("ban", "みかん")
            await show.post("こんにちは")
            assert await show.play_on(5) == []
            await show.cue("unban", "みかん")
            await show.post("こんばんは")
            assert "みかん" in (await show.play_on(5))[0].text

    run_virtually(unban())


@pytest.mark.parametrize(
    ("text", "name", "comment", "shown"),
    [
        ("バカ野郎さん、ありがとう。", "ﾊﾞｶ野郎@abc", "", "＊＊＊＊さん、ありがとう。"),
        ("ありがとう、ありすさん。", "ありす", "", "ありがとう、＊＊＊さん。"),
        ("悪口の話だね。", "", "ひどい悪口を書いた", "＊＊の話だね。"),
        ("しねばいいのにって言われても。", "", "おまえなんかしねばいいのに", "＊＊＊＊＊＊＊って言われても。"),
    ],
)
def test_a_name_or_words_that_a_line_repeats_are_masked(text, name, comment, shown):
    assert masked(text, (), [name], [comment]) == shown


def test_a_claim_keeps_its_words_though_the_viewer_used_them_too():
    text = "太郎は白い石を置いた。"
    assert masked(text, approved("l", text).claims, ["太郎"], [text]) == text


@given(st.text(max_size=30), st.text(max_size=10), st.text(max_size=30))
def test_masking_moves_no_offset(text, name, comment):
    line = f"{name}、{text}"
    assert all(new in (old, MASK) for old, new in zip(line, masked(line, (), [name], [comment]), strict=True))


def test_a_blocked_gifts_words_do_not_reach_the_writer_by_way_of_the_topic(home):
    async def thank():
        async with on_air(home, work=WORK, show=Show(blocked_words=("禁句",))) as show:
            await show.post(RIVER)
            await show.play_on()
            await show.post("ところで、王様は禁句が好きなの？", gift=YEN)
            await show.play_on()
            return await show.studio.records(show.id)

    remembered = folded(PERSONA, run_virtually(thank())).memory
    thanks = next(turn for turn in remembered.view.turns.values() if turn.opened.cause == "gift")
    brief = brief_for(remembered, thanks, 1)
    assert (thanks.topic.query, brief.query, brief.messages[0].text) == ("", "", "")
    assert "禁句" not in repr(brief.found)
