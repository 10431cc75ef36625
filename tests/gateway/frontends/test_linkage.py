import asyncio
import json
from contextlib import ExitStack
from itertools import count
from queue import Queue
from types import SimpleNamespace
from unittest.mock import AsyncMock

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from harness.gateway import running_gateway
from sonna.gateway.frontends import link as links
from sonna.gateway.settings import Access

SCENE, NOTICE = "川を泳いで渡るとこ、好き", "嘘を混ぜます"


class Kit:
    """AITuberKit's side of the socket."""

    def __init__(self, socket):
        self.socket, self._ids = socket, count(1)

    def send(self, kind, request=None, **payload):
        name = f"msg_{next(self._ids)}"
        frame = {"version": "2", "id": name, "type": kind, "sessionId": "session_kit", "payload": payload}
        self.socket.send(json.dumps(frame | ({"requestId": request} if request else {})))
        return name

    def next(self):
        return json.loads(self.socket.recv(120))

    def until(self, *kinds):
        return next(frame for frame in iter(self.next, None) if frame["type"] in kinds)

    def lines(self):
        """The characters' lines, until the answer ends. A notice is spoken at once."""
        while (frame := self.until("chat.delta", "chat.done"))["type"] == "chat.delta":
            text = frame["payload"]["text"]
            if NOTICE in text:
                self.send("character.speech.done", frame["requestId"], text=text)
            elif frame["payload"]["role"] == "assistant":
                yield text

    def speak(self, request):
        spoken = []
        for text in self.lines():
            self.send("character.speech.done", request, text=text)
            spoken.append(text)
        return spoken


@pytest.fixture
def link(gateway):
    with ExitStack() as stack:
        yield lambda query="", url=gateway.url, **options: Kit(
            stack.enter_context(connect(f"ws{url[4:]}/ws{query}", proxy=None, **options))
        )


@pytest.fixture
def chat(start, link):
    """A connection to a seeded session, and a function that gives the lines that were heard in it."""
    session = start()
    kit = link(f"?session={session.id}")
    assert kit.next()["sessionId"] == session.id
    return kit, lambda: [line["text"] for line in session.post("/reveal", {}).json()["lines"]]


def test_version_2_greets_acknowledges_and_speaks_the_notice_before_any_line(link, http):
    kit = link("?work=gongitsune")
    ready = kit.next()
    assert (ready["type"], ready["version"]) == ("session.ready", "2")
    assert http.get(f"/v1/sessions/{ready['sessionId']}").json()["work"] == "gongitsune"
    hello, ping, request = kit.send("session.hello"), kit.send("ping"), kit.send("chat.message", text="こんにちは")
    frames = [kit.next() for _ in range(5)]
    expected = [("ack", hello), ("pong", ping), ("ack", request), ("chat.start", request), ("chat.delta", request)]
    assert [(frame["type"], frame["requestId"]) for frame in frames] == expected
    assert (frames[-1]["payload"]["role"], NOTICE in frames[-1]["payload"]["text"]) == ("assistant", True)
    kit.send("ping")
    assert kit.next()["type"] == "pong"


def test_a_connection_that_joins_a_conversation_gets_the_notice_once(start, link):
    session = start()
    session.ask(SCENE)
    kit = link(f"?session={session.id}")
    for due in (True, False):
        request = kit.send("chat.message", text="こんにちは")
        text = kit.until("chat.delta")["payload"]["text"]
        assert (NOTICE in text) == due
        kit.send("character.speech.done", request, text=text)
        kit.speak(request)


def test_the_reveal_is_spoken_with_every_lie(start, link):
    session = start()
    session.ask("王様って何が好きなんだろ")
    kit = link(f"?session={session.id}")
    spoken = "".join(kit.speak(kit.send("chat.message", text="答え合わせ")))
    lies = [claim["text"] for claim in session.get("/reveal").json()["claims"] if claim["truth"] == "lie"]
    assert lies
    assert all(f"「{lie}」は、嘘でした" in spoken for lie in lies)


def test_each_line_waits_for_its_receipt_and_is_then_heard(chat):
    kit, heard = chat
    request = kit.send("chat.message", text=SCENE)
    first = next(kit.lines())
    kit.send("character.speech.done", request, text="ほかの文")
    kit.send("character.speech.done", "msg_other", text=first)
    kit.send("ping")
    assert kit.next()["type"] == "pong"
    kit.send("character.speech.done", request, text=first)
    rest = kit.speak(request)
    assert rest
    assert heard() == [first, *rest]


def test_a_receipt_after_a_cancel_does_not_count_and_the_talk_goes_on(chat):
    kit, heard = chat
    request, lines = kit.send("chat.message", text=SCENE), kit.lines()
    first = next(lines)
    kit.send("character.speech.done", request, text=first)
    second = next(lines)
    kit.send("control.cancel", requestId=request)
    kit.send("character.speech.done", request, text=second)
    assert (kit.next()["type"], kit.next()["payload"]) == ("ack", {"requestId": request, "cancelled": True})
    later = kit.speak(kit.send("chat.message", text="こんにちは"))
    assert heard() == [first, *later]


def test_a_receipt_after_an_error_does_not_count_for_any_line(chat):
    kit, heard = chat
    request = kit.send("chat.message", text=SCENE)
    next(kit.lines())
    kit.send("character.speech.error", request, speechSegmentId="a")
    second = next(kit.lines())
    kit.send("character.speech.done", request, speechSegmentId="a")
    kit.send("ping")
    assert kit.next()["type"] == "pong"
    kit.send("character.speech.done", request, speechSegmentId="b")
    rest = kit.speak(request)
    assert heard() == [second, *rest]


@pytest.mark.parametrize("receipt", ["done", "error"])
def test_the_theorist_speaks_under_his_name_and_only_after_lines_that_were_heard(chat, receipt):
    kit, _ = chat
    kit.speak(kit.send("chat.message", text=SCENE))
    kit.speak(kit.send("chat.message", text="王様って何が好きなんだろ"))
    request, spoken = kit.send("chat.message", text="え、ほんとに？そんなシーンあった？"), []
    for text in kit.lines():
        kit.send(f"character.speech.{receipt}", request, text=text)
        spoken.append(text)
    assert any(text.startswith("としお: ") for text in spoken) == (receipt == "done")


def test_without_receipts_the_answer_is_sent_and_stays_unheard(monkeypatch, start, link):
    monkeypatch.setenv("SONNA_LINKAGE_RECEIPT_S", "0.01")
    session = start()
    kit = link(f"?session={session.id}")
    kit.send("chat.message", text=SCENE)
    assert len(list(kit.lines())) > 1
    assert session.post("/reveal", {}).json()["lines"] == []


def test_messages_wait_their_turn_and_a_waiting_one_can_be_cancelled(chat):
    kit, heard = chat
    first, second, third = (kit.send("chat.message", text=text) for text in (SCENE, "山賊のところ", "こんにちは"))
    line = next(kit.lines())
    kit.send("control.cancel", second)
    assert kit.until("chat.done")["requestId"] == second
    kit.send("character.speech.done", first, text=line)
    spoken = [line, *kit.speak(first)]
    assert kit.until("chat.start")["requestId"] == third
    spoken += kit.speak(third)
    assert heard() == spoken


def test_version_1_gets_an_answer_in_one_frame_and_begins_anew_after_the_reveal(monkeypatch, link):
    monkeypatch.setenv("SONNA_LINKAGE_WORK", "hashire-merosu")
    kit = link("?version=1")

    def ask(text):
        kit.socket.send(json.dumps({"type": "chat", "content": text}))
        frames = [kit.next()]
        while frames[-1]["type"] != "end":
            frames.append(kit.next())
        assert frames[0] == {"text": "", "role": "assistant", "emotion": "neutral", "type": "start"}
        return [(frame["role"], frame["text"]) for frame in frames[1:-1]]

    [(role, answer)] = ask(SCENE)
    notice, *lines = answer.splitlines()
    assert (role, NOTICE in notice) == ("assistant", True)
    (_, markdown), (role, spoken) = ask("答え合わせ")
    assert markdown.count("**シオリ**") == len(lines) > 1
    assert (role, spoken[:8]) == ("assistant", "答え合わせです。")
    assert ask("こんにちは")[0][1].startswith(notice)


def test_in_version_1_a_waiting_answer_leaves_time_to_speak_the_one_before(link, monkeypatch):
    pauses = Queue()
    monkeypatch.setattr(
        links, "asyncio", SimpleNamespace(**vars(asyncio) | {"sleep": AsyncMock(side_effect=pauses.put)})
    )
    kit = link("?version=1")
    for text in (SCENE, "こんにちは"):
        kit.socket.send(json.dumps({"type": "chat", "content": text}))
    first = kit.until("")["text"]
    assert pauses.get(timeout=60) > len(first) / 10


def test_an_answer_comes_in_the_version_that_it_was_asked_in(link):
    kit = link()
    assert kit.next()["type"] == "session.ready"
    kit.socket.send(json.dumps({"type": "chat", "content": "こんにちは"}))
    assert kit.next()["type"] == "start"


def test_a_bad_frame_gets_an_error_and_the_socket_lives_on(chat):
    kit, _ = chat
    message = {"version": "2", "id": "m", "type": "chat.message"}
    for frame, cause in [
        ("{", "send a JSON object"),
        (b"\xff", "send a JSON object"),
        ("[" * 100_000, "send a JSON object"),
        (json.dumps(message | {"payload": {"text": ["a"]}}), "payload.text"),
        (json.dumps(message | {"payload": {"image": "data:,"}}), "no text"),
        (json.dumps(message | {"payload": {"text": "あ" * 2001}}), "limit is 2,000"),
        (json.dumps(message | {"type": "file.upload"}), "no 'file.upload'"),
        (json.dumps(message | {"version": 3}), "no version '3'"),
    ]:
        kit.socket.send(frame)
        error = kit.next()
        assert (error["type"], cause in error["payload"]["message"]) == ("chat.error", True), error
    assert kit.speak(kit.send("chat.message", text="こんにちは"))


def test_a_named_session_takes_nothing_after_its_reveal(chat):
    kit, heard = chat
    heard()
    request = kit.send("chat.message", text=SCENE)
    error = kit.until("chat.error")
    assert (error["requestId"], "start another" in error["payload"]["message"]) == (request, True)


def test_an_address_that_cannot_be_served_is_told_why(link, start):
    for query, cause in (("?work=nothing", "no work"), (f"?session={start(mode='live').id}", "the stage plays")):
        kit = link(query)
        assert cause in kit.next()["payload"]["message"]
        with pytest.raises(ConnectionClosed):
            kit.next()


def test_another_sites_page_cannot_connect(link):
    with pytest.raises(InvalidStatus, match="403"):
        link(origin="https://other.example")


def test_a_token_opens_only_what_is_its_own(home, link, start):
    with (
        running_gateway(home, names=["gateway"], access=Access(token="the-token")) as running,
        httpx2.Client(base_url=running.url, params={"token": "the-token"}) as http,
    ):
        mine, other = start(http), start(http)
        show = start(http, mode="live")
        strangers = f"?session={other.id}&token={mine.token}", f"?session={show.id}&token={show.token}"
        for query in ("", f"?token={mine.token}", f"?session={mine.id}", *strangers):
            with pytest.raises(InvalidStatus, match="403"):
                link(query, running.url)
        for query in ("?token=the-token", f"?session={mine.id}&token={mine.token}"):
            assert link(query, running.url).next()["type"] == "session.ready"
