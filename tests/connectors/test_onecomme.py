import json

import pytest

from sonna.cast.channels.channel import Channel, Setup
from sonna.cast.channels.files import ChannelFiles
from sonna.cli.checks import channels
from sonna.runtime.service import Ports
from tests.support.platforms import LONG_AGO, frame, relayed


@pytest.fixture
def reading(connected, sockets):
    return lambda: connected("onecomme", "", sockets)


def gift(id, **data):
    return relayed(id, "", hasGift=True, **data)


async def taken(reading, sockets, show, *frames, last="last"):
    async with reading():
        socket = await sockets.connections.get()
        assert socket.request.path == "/sub?p=comments,deleted,clear"
        for each in (*frames, frame(relayed(last))):
            await socket.send(each)
        return (await show.inputs(last))[:-1]


async def test_d18_history_is_not_answered_nor_when_it_comes_again_as_an_update(reading, sockets, show):
    history = frame(relayed("old"), gift("old-gift"), type="connected"), frame(relayed("loaded"), init=True)
    await taken(reading, sockets, show, *history, frame(relayed("old"), relayed("loaded"), relayed("new")))
    assert await show.ids() == ["new", "last"]


async def test_d19_a_restart_takes_a_missed_gift_from_the_history_and_nothing_twice(reading, sockets, show):
    before = gift("before", timestamp=LONG_AGO)
    await taken(reading, sockets, show, frame(before, type="connected"), frame(gift("taken"), relayed("said")))
    history = frame(before, gift("taken"), relayed("said"), relayed("meanwhile"), gift("missed"), type="connected")
    await taken(reading, sockets, show, history, frame(relayed("said", "edited")), last="end")
    assert await show.ids() == ["taken", "said", "last", "missed", "end"]


async def test_d20_a_frame_may_hold_a_comment_a_gift_without_one_and_a_comment(reading, sockets, show):
    gifts = gift("yen", price=1000, unit="¥"), gift("points", price="1,500", unit="pt"), gift("tea", giftType="item")
    await taken(
        reading, sockets, show, frame(relayed("one"), *gifts, gift("got", giftType="giftreceived"), relayed("two"))
    )
    assert await show.ids() == ["one", "yen", "points", "tea", "two", "last"]
    assert await show.gifts() == [(1000, "JPY"), (1500, "pt"), (1, "item")]


async def test_notices_held_comments_and_free_gifts_are_left_out(reading, sockets, show):
    left_out = [
        relayed("system", service="system"),
        relayed("held", service="youtube", autoModerated=True),
        relayed("free", service="twicas", hasGift=True, isFreeGift=True),
        gift("star", service="showroom", gift={"free": True}),
        gift("like", service="tiktok", giftType="like"),
        relayed("follow", service="tiktok", giftType="social"),
    ]
    paid = gift("rose", service="tiktok", giftType="gift"), gift("tea", isFreeGift=False), gift("tip", gift="any")
    approved = relayed("held", service="youtube", autoModerated=False)
    await taken(reading, sockets, show, frame(*left_out, *paid), frame(approved))
    assert await show.ids() == ["rose", "tea", "tip", "held", "last"]


async def test_html_becomes_the_text_that_the_audience_sees(reading, sockets, show):
    said = '1<2 &amp; <b>草</b><br><img src="a.png" alt="😀"><img alt="Kappa" src="b.png">&lt;i&gt;'
    [posted] = await taken(reading, sockets, show, frame(relayed("html", said, timestamp="1700000000000")))
    assert (posted.text, posted.posted_at.year) == ("1<2 & 草 😀<i>", 2023)


async def test_viewers_of_two_platforms_are_told_apart(reading, sockets, show):
    first, second = await taken(reading, sockets, show, frame(relayed("1"), relayed("1", service="twicas")))
    assert first.viewer.id != second.viewer.id


async def test_deleted_and_cleared_comments_are_taken_back(reading, sockets, show):
    removals = json.dumps({"type": "deleted", "data": [{"id": "a"}]}), json.dumps({"type": "clear", "data": None})
    await taken(reading, sockets, show, frame(relayed("a"), relayed("b"), gift("c")), *removals)
    assert await show.ids() == ["a", "b", "c", ("delete", "a"), ("delete", "b"), "last"]


async def test_frames_that_cannot_be_read_cost_no_others(reading, sockets, show):
    odd = "{", b"\xff", "[" * 100_000, '{"type": "comments", "data": null}', '{"type": "meta"}'
    await taken(reading, sockets, show, *odd, frame(None, {"data": {}}, relayed("fine")))
    assert await show.ids() == ["fine", "last"]


async def test_the_doctor_asks_the_onecomme_that_a_channel_reads(sockets, home):
    for name, address in (("down", "ws://127.0.0.1:1"), ("up", sockets.url)):
        ChannelFiles(home).put(
            Channel(id=name, token="t", setup=Setup(source={"platform": "onecomme", "target": address}))
        )
    findings = await channels.check(Ports.at(home))
    assert [(each.part, each.ok) for each in findings] == [("channels", True), ("onecomme", False), ("onecomme", True)]
