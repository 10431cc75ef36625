import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.connectors import twitch
from sonna.connectors.irc import parse_frame
from sonna.errors import Mistake
from tests.support.platforms import irc


@pytest.fixture
def reading(connected, sockets):
    return connected("twitch", "twitch.tv/Sonna", sockets)


async def taken(reading, sockets, show, *lines):
    async with reading:
        await (await sockets.joined()).send("".join([*lines, irc("last")]))
        return (await show.inputs("last"))[:-1]


async def test_d20_one_frame_may_hold_a_comment_a_gift_without_one_and_a_comment(reading, sockets, show):
    one, cheer, two = await taken(
        reading,
        sockets,
        show,
        irc("one", "それ :) な", display_name=r"山\s田\:\\", user_id="42"),
        irc("cheer", "Cheer100 cheer50", bits="150"),
        irc("two", "\x01ACTION 😀 Kappa 踊る\x01", emotes="25:2-6"),
        irc("only-an-emote", "Kappa", emotes="25:0-4"),
    )
    assert (one.text, one.viewer.id, one.viewer.name) == ("それ :) な", "42", "山 田;\\")
    assert one.posted_at.timestamp() == 1700000000.123
    assert (cheer.text, cheer.gift.amount, cheer.gift.currency, two.text) == ("", 150, "bits", "😀 踊る")


async def test_subscriptions_and_raids_are_gifts_and_a_bundle_is_thanked_once(reading, sockets, show):
    notices = [
        {"msg_id": "sub"},
        {"msg_id": "resub", "msg_param_cumulative_months": "7"},
        {"msg_id": "submysterygift", "msg_param_mass_gift_count": "2", "msg_param_community_gift_id": "9"},
        *[{"msg_id": "subgift", "msg_param_community_gift_id": "9"}] * 2,
        {"msg_id": "raid", "msg_param_viewerCount": "30"},
        {"msg_id": "announcement"},
    ]
    await taken(reading, sockets, show, *(irc(f"n{n}", "", "USERNOTICE", **tags) for n, tags in enumerate(notices)))
    assert await show.gifts() == [(1, "membership"), (7, "membership_months"), (2, "gifted_memberships"), (30, "raid")]


async def test_deletions_bans_time_outs_and_a_cleared_chat_become_cues(reading, sockets, show):
    await taken(
        reading,
        sockets,
        show,
        *(irc(name, user_id=name.upper()) for name in "abc"),
        irc("", "a", "CLEARMSG", target_msg_id="a"),
        irc("", "b", "CLEARCHAT", target_user_id="B", ban_duration="600"),
        irc("", "d", "CLEARCHAT", target_user_id="D"),
        ":tmi.twitch.tv CLEARCHAT #sonna\r\n",
    )
    assert (await show.ids())[3:-1] == [("delete", "a"), ("delete", "b"), ("ban", "D"), ("delete", "c")]


async def test_a_second_ban_of_a_viewer_is_another_cue_and_a_repeated_one_is_not(reading, sockets, show):
    bans = [irc("", "d", "CLEARCHAT", target_user_id="D", tmi_sent_ts=at) for at in ("1000", "1000", "9000")]
    await taken(reading, sockets, show, *bans)
    assert (await show.ids())[:-1] == [("ban", "D")] * 2


async def test_a_ping_is_answered(reading, sockets):
    async with reading:
        socket = await sockets.joined()
        await socket.send("PING :tmi.twitch.tv\r\n")
        assert await socket.recv() == "PONG :tmi.twitch.tv\r\n"


async def test_d19_what_arrives_on_both_the_old_and_the_new_connection_is_taken_once(reading, sockets, show):
    async with reading:
        old = await sockets.joined()
        await old.send(":tmi.twitch.tv RECONNECT\r\n")
        new, both = await sockets.joined(), irc("both") + irc("gift", bits="1")
        await old.send(both + irc("only-on-the-old"))
        await show.inputs("only-on-the-old")
        await new.send(both + irc("last"))
        assert await show.ids("last") == ["both", "gift", "only-on-the-old", "last"]


async def test_a_connection_that_drops_is_opened_again(reading, sockets, show):
    async with reading as relay:
        (await sockets.joined()).transport.abort()
        await (await sockets.joined()).send(irc("back"))
        assert await show.ids("back") == ["back"]
        assert "no connection to Twitch" in relay.outlet.status.error


async def test_a_connection_that_falls_silent_is_pinged_and_then_replaced(reading, sockets, monkeypatch):
    monkeypatch.setattr(twitch, "QUIET_S", 0.05)
    async with reading:
        silent = await sockets.connections.get()
        assert (await sockets.connections.get()) is not silent
        assert [line async for line in silent][-1].startswith("PING")


async def test_a_channel_that_does_not_exist_is_a_mistake(reading, sockets):
    async with reading as relay:
        await (await sockets.joined()).send("@msg-id=msg_channel_suspended :tmi.twitch.tv NOTICE #sonna :No.\r\n")
        with pytest.raises(Mistake, match="no channel sonna"):
            await relay.task


@given(st.text(min_size=1).filter(lambda text: not {"\r", "\n"} & set(text)))
def test_a_viewers_words_stay_words_whatever_they_hold(text):
    [line] = parse_frame(irc("id", text))
    assert (line.command, line.text, line.tags["id"]) == ("PRIVMSG", text, "id")
