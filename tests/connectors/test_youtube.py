import json
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.shared import shared_data
from sonna.connectors import youtube as reader
from sonna.connectors import youtube_api, youtube_quota
from sonna.connectors.youtube_wire import Item, posting_of
from sonna.errors import Mistake
from tests.support.platforms import KEY, LONG_AGO, VIDEO, comment, item, super_chat


@pytest.fixture
def reading(connected, youtube):
    return lambda target=VIDEO, **settings: connected("youtube", target, youtube, **settings)


async def feed(reading, youtube, *pages):
    async with reading() as relay:
        for page in ([], *pages, [], [comment("last")]):
            youtube.chat += page
            await youtube.caught_up()
        await relay.outlet.queue.join()
        return relay.outlet.status


def combo(count, **fields):
    return item("rose", "giftEvent", giftDetails={"jewelsAmount": 10, "comboCount": count}, **fields)


async def test_d18_the_first_page_is_history_and_none_of_it_is_answered(reading, youtube, show):
    youtube.chat += [comment("old"), super_chat("old-gift", 500), combo(2)]
    await feed(reading, youtube, [comment("new")])
    assert await show.ids() == ["new", "last"]


async def test_d18_a_restart_goes_on_from_its_page_token_and_loses_nothing(reading, youtube, show):
    youtube.chat.append(comment("old"))
    await feed(reading, youtube)
    youtube.chat.append(comment("meanwhile", at=LONG_AGO))
    polls = len(youtube.polls)
    async with reading():
        assert await show.ids("meanwhile") == ["last", "meanwhile"]
    assert all("pageToken" in poll for poll in youtube.polls[polls:])


async def test_d18_after_a_long_absence_only_gifts_and_fresh_comments_are_taken(reading, youtube, show, monkeypatch):
    await feed(reading, youtube)
    monkeypatch.setattr(reader, "LONG_AWAY", timedelta())
    youtube.chat += [comment("stale", at=LONG_AGO), super_chat("gift", 100, at=LONG_AGO), comment("fresh")]
    async with reading():
        assert await show.ids("fresh") == ["last", "gift", "fresh"]


async def test_d19_a_forgotten_token_brings_a_missed_gift_once_and_no_old_comment(reading, youtube, show):
    youtube.chat.append(super_chat("before", 100, at=LONG_AGO))
    async with reading():
        await youtube.caught_up()
        youtube.chat.append(super_chat("taken", 200))
        await youtube.caught_up()
        youtube.failures.append((400, "invalidPageToken"))
        youtube.chat += [comment("in-the-gap"), super_chat("missed", 300)]
        await youtube.caught_up()
        youtube.chat.append(comment("last"))
        assert await show.ids("last") == ["taken", "missed", "last"]


async def test_d20_a_gift_without_a_comment_hides_none_of_its_neighbours(reading, youtube, show):
    sticker = item("sticker", "superStickerEvent", superStickerDetails={"amountMicros": "1990000", "currency": "USD"})
    await feed(reading, youtube, [comment("one"), sticker, comment("two")])
    assert await show.ids() == ["one", "sticker", "two", "last"]
    assert await show.gifts() == [(1.99, "USD")]


async def test_an_item_that_cannot_be_read_costs_no_other_and_the_operator_is_told(reading, youtube, show):
    odd = [None, {"id": "x"}, super_chat("bad", "many"), item("poll", "pollEvent"), comment("emoji", ":yt::_猫:")]
    status = await feed(reading, youtube, [*odd, comment("long", "\ud83d" + "あ" * 5000)])
    assert await show.ids() == ["long", "last"]
    assert "cannot be read" in status.error


async def test_memberships_are_gifts_but_their_receipts_are_not(reading, youtube, show):
    page = [
        item("new", "newSponsorEvent", displayMessage="NEW MEMBER!"),
        item("year", "memberMilestoneChatEvent", memberMilestoneChatDetails={"memberMonth": 12, "userComment": "一年"}),
        item("five", "membershipGiftingEvent", membershipGiftingDetails={"giftMembershipsCount": 5}),
        item("got", "giftMembershipReceivedEvent", giftMembershipReceivedDetails={"gifterChannelId": "UCA"}),
    ]
    await feed(reading, youtube, page)
    assert await show.gifts() == [(1, "membership"), (12, "membership_months"), (5, "gifted_memberships")]
    assert [each.text for each in await show.inputs()] == ["", "一年", "", "last"]


async def test_a_combo_is_one_gift_and_what_is_added_later_is_another(reading, youtube, show):
    await feed(reading, youtube, [combo(1), combo(3)], [], [combo(3)], [], [combo(5)])
    assert await show.gifts() == [(30, "jewels"), (20, "jewels")]


async def test_a_combo_that_is_still_growing_outlives_a_restart(reading, youtube, show):
    async with reading() as relay:
        await youtube.caught_up()
        youtube.chat.append(item("rose", "giftEvent", giftEventDetails={"giftMetadata": {"jewelsAmount": 7}}))
        youtube.interval_ms = 3_600_000
        while not relay.outlet.cursor.combos:
            await relay.outlet.queue.join()
            await show.inputs()
    youtube.interval_ms = 10
    assert await show.gifts() == []
    await feed(reading, youtube)
    assert await show.gifts() == [(7, "jewels")]


async def test_a_ban_is_of_its_target_and_a_time_out_takes_back_only_their_comments(reading, youtube, show):
    def ban(viewer, kind):
        details = {"bannedUserDetails": {"channelId": viewer}, "banType": kind}
        return item(f"ban-{viewer}", "userBannedEvent", by="Moderator", userBannedDetails=details)

    deleted = item("x", "messageDeletedEvent", messageDeletedDetails={"deletedMessageId": "b"})
    said = [comment("a"), comment("b", by="B"), comment("c", by="C")]
    await feed(
        reading, youtube, said, [item("a", "tombstone"), deleted, ban("UCB", "permanent"), ban("UCC", "temporary")]
    )
    assert (await show.ids())[3:-1] == [("delete", "a"), ("delete", "b"), ("ban", "UCB"), ("delete", "c")]


async def test_a_second_ban_of_a_viewer_is_another_cue_and_a_repeated_one_is_not(reading, youtube, show):
    details = {"bannedUserDetails": {"channelId": "UCB"}, "banType": "permanent"}
    await feed(reading, youtube, [item(name, "userBannedEvent", userBannedDetails=details) for name in "aab"])
    assert (await show.ids())[:-1] == [("ban", "UCB")] * 2


async def test_polls_keep_the_interval_that_youtube_asks_for(reading, youtube):
    youtube.interval_ms = 150
    await feed(reading, youtube)
    times = [at for path, _, at in youtube.requests if path == "liveChat/messages"]
    assert min(later - earlier for earlier, later in pairwise(times)) >= 0.149


async def test_polls_are_slower_than_that_when_the_quota_is_small(reading, youtube, monkeypatch):
    monkeypatch.setattr(youtube_quota, "LONGEST_GAP_S", 0.2)
    async with reading(youtube_daily_units=10):
        await youtube.caught_up()
    assert youtube.requests[2][2] - youtube.requests[1][2] >= 0.199


@pytest.mark.parametrize("hours", [1, 3, 12])
def test_the_quota_lasts_to_the_planned_end_and_most_of_it_is_used(hours):
    at, units = datetime(2030, 1, 1, 9, tzinfo=UTC), 10_000
    end = at + timedelta(hours=hours)
    while at < end:
        at, units = at + timedelta(seconds=youtube_quota.gap_s(units, at, end)), units - youtube_quota.CHAT_UNITS
    assert 0 < units < 3000


def test_units_are_counted_over_the_shows_of_one_pacific_day(home):
    evening = datetime(2030, 1, 1, 7, tzinfo=UTC)
    assert [youtube_quota.spend(home, 5, evening + timedelta(minutes=after)) for after in (0, 59, 61)] == [5, 10, 5]


async def test_passing_failures_are_waited_out_and_named_without_the_key(reading, youtube, show, monkeypatch, caplog):
    monkeypatch.setattr(youtube_api, "QUOTA_WAIT_S", 0.01)
    youtube.failures += [(503, "backendError"), (403, "rateLimitExceeded"), (403, "quotaExceeded")]
    status = await feed(reading, youtube)
    assert (status.state, await show.ids()) == ("connected", ["last"])
    assert "quota is used up" in status.error
    assert "slow down" in caplog.text
    assert KEY not in caplog.text


@pytest.mark.parametrize("by_error", [False, True])
async def test_the_connector_ends_with_the_stream_once_all_is_taken_in(reading, youtube, show, by_error):
    async with reading() as relay:
        await youtube.caught_up()
        youtube.chat += [comment("bye"), combo(2)]
        if by_error:
            await youtube.caught_up()
            youtube.failures.append((403, "liveChatEnded"))
        youtube.over = not by_error
        await relay.task
    assert (relay.outlet.status.state, await show.ids()) == ("ended", ["bye", "rose"])


async def test_a_handle_finds_the_stream_that_is_on_and_not_next_weeks(reading, youtube, show):
    youtube.videos = {"clip": {}, "next": {"liveStreamingDetails": {"activeLiveChatId": "later"}}} | youtube.videos
    await feed(lambda: reading("https://www.youtube.com/@sonna/live"), youtube)
    assert await show.ids() == ["last"]


@pytest.mark.parametrize(
    ("target", "settings", "cause"),
    [
        (VIDEO, {"youtube_api_key": None}, "set YOUTUBE_API_KEY"),
        (VIDEO, {"youtube_api_key": "wrong"}, "HTTP 400.*check YOUTUBE_API_KEY"),
        ("nonexistent", {}, "no public video"),
        ("plain-video", {}, "not a live stream"),
        ("ended-video", {}, "has ended"),
        ("@nobody", {}, "no channel @nobody"),
    ],
)
async def test_what_only_the_user_can_mend_stops_it_with_the_cause(reading, youtube, target, settings, cause):
    youtube.videos |= {"plain-video": {}, "ended-video": {"liveStreamingDetails": {"actualEndTime": LONG_AGO}}}
    async with reading(target, **settings) as relay:
        with pytest.raises(Mistake, match=cause) as raised:
            await relay.task
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    ("sample", "text", "gift"), [("TextMessage", "888", None), ("SuperChat", "888", 200), ("NewSponsor", "", 1)]
)
def test_replies_that_youtube_really_sent_are_read(sample, text, gift):
    [raw] = json.loads(shared_data(f"api/youtube_liveChatMessages_{sample}.json").read_bytes())["items"]
    message = posting_of(Item.model_validate(raw)).message
    assert (message.text, message.gift and message.gift.amount, message.viewer.name) == (text, gift, "A")
    assert message.posted_at.year == 2018


@given(st.text(), st.text(), st.text())
def test_no_words_name_or_time_can_cost_a_gift(words, name, at):
    raw = super_chat("gift", 500, by=name, at=at)
    raw["snippet"]["superChatDetails"]["userComment"] = words
    assert posting_of(Item.model_validate(raw)).message.gift.amount == 500
