"""The troubles that a healthy wiki cannot be made to show, from a scripted server on loopback."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest

from sonna.errors import Mistake, Unavailable
from sonna.works.wiki.client import ATTEMPTS, Wiki
from sonna.works.wiki.settings import WikiSettings

LAGGING = (200, {"error": {"code": "maxlag"}})
BUSY = (429, {})


def page(category, **more):
    found = {"title": "題", "revisions": [{"revid": 7, "slots": {"main": {"content": "本文"}}}]}
    return 200, {"query": {"pages": [found | {"categories": [{"title": f"Category:{category}"}]}]}} | more


@asynccontextmanager
async def scripted(*answers, timeout_s=60, retry_after=0):
    """The last answer is repeated. None is never sent."""
    requests = []

    async def serve(reader, writer):
        requests.append((await reader.readuntil(b"\r\n\r\n")).decode())
        if answer := answers[min(len(requests), len(answers)) - 1]:
            head = f"HTTP/1.1 {answer[0]} X\r\nRetry-After: {retry_after}\r\nConnection: close\r\n\r\n"
            writer.write((head + json.dumps(answer[1])).encode())
        else:
            await reader.read()
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        api = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/api.php"
        async with Wiki(api, WikiSettings(wiki_timeout_s=timeout_s, wiki_contact="me@example.org")) as wiki:
            yield wiki, requests


async def test_a_lagging_or_busy_wiki_is_asked_again_and_told_who_asks():
    async with scripted(LAGGING, BUSY, page("甲")) as (wiki, requests):
        assert (await wiki.page("題")).revision == "7"
    assert all(word in requests[0] for word in ("maxlag=5", "Sonna/", "me@example.org"))


async def test_a_continued_answer_is_followed_to_its_end():
    async with scripted(page("甲", **{"continue": {"clcontinue": "next"}}), page("乙")) as (wiki, requests):
        assert (await wiki.page("題")).categories == ("甲", "乙")
    assert "clcontinue=next" in requests[1]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (LAGGING, "lagging"),
        ((503, "down"), "HTTP 503"),
        ((200, ["other"]), "api.php"),
        ((200, {"error": {"code": "readapidenied"}}), "readapidenied"),
    ],
)
async def test_lasting_trouble_is_named(answer, cause):
    async with scripted(answer) as (wiki, requests):
        with pytest.raises(Mistake, match=cause):
            await wiki.page("題")
    assert len(requests) <= ATTEMPTS


@pytest.mark.parametrize(
    ("named", "expected"), [(39, [39, 39]), ("Wed, 21 Oct 2015 07:28:00 GMT", [0, 0]), ("soon", [5, 10])]
)
async def test_a_busy_wiki_is_left_alone_for_as_long_as_it_asks(waits, named, expected):
    async with scripted(BUSY, BUSY, page("甲"), retry_after=named) as (wiki, _):
        assert await wiki.page("題")
    assert waits == expected


@pytest.mark.parametrize(("title", "asked"), [("a", 3), ("長い題名" * 10, 8)])
async def test_titles_are_asked_for_in_batches_that_a_server_takes(title, asked):
    async with scripted(page("甲")) as (wiki, requests):
        await wiki.pages([f"{title}{number}" for number in range(120)])
    assert len(requests) == asked
    assert max(map(len, requests)) < 8000


async def test_a_long_retry_after_is_neither_waited_for_nor_ignored():
    async with scripted(BUSY, page("甲"), retry_after=3600) as (wiki, requests):
        with pytest.raises(Unavailable, match="wait of 3600 s"):
            await wiki.page("題")
    assert len(requests) == 1


async def test_a_silent_wiki_is_given_up_on():
    async with scripted(None, timeout_s=0.1) as (wiki, _):
        with pytest.raises(Unavailable, match="did not answer within"):
            await wiki.page("題")


async def test_a_wiki_that_is_down_is_named_without_its_password():
    async with scripted(None) as (gone, _):
        api = gone.api.replace("//", "//user:secret@")
    async with Wiki(api) as wiki:
        with pytest.raises(Unavailable, match="cannot be reached") as raised:
            await wiki.page("題")
    assert "secret" not in str(raised.value)
