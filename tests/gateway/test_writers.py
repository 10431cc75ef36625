"""Choosing who writes, and what is said when that one fails."""

import re

import pytest

from harness.commands import sonna
from harness.gateway import running_gateway
from harness.models import KEY, Answer, ModelServer, reply

RIVER = "川を泳いで渡るとこ、好き"


@pytest.fixture
def gateway(home):
    with running_gateway(home, warm=()) as running:
        yield running


@pytest.fixture
def server():
    with ModelServer(reply("濁流のところだね。")) as server:
        yield server


def choose(http, server, **given):
    return http.put("/v1/setup/server", json={"url": server.url, "key": KEY, "model": "test-writer"} | given)


def say(http, session):
    http.post(f"/v1/sessions/{session}/messages?wait=true", json={"text": RIVER}).raise_for_status()
    return http.get(f"/v1/sessions/{session}/outages").json()["outages"]


def begin(http):
    return http.post("/v1/sessions", json={"work": "hashire-merosu", "seed": 1}).json()["id"]


def test_each_choice_replaces_the_one_before_and_keeps_the_keys(http, server, monkeypatch):
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
    assert http.get("/v1/setup").json()["chosen"] is None
    assert http.put("/v1/setup/writer", json={"writer": "gemini"}).status_code == 409
    assert choose(http, server).json()["writer"] == "openai:test-writer"
    assert http.put("/v1/setup/gemini-key", json={"key": KEY}).json()["chosen"] == "gemini"
    assert http.put("/v1/setup/writer", json={"writer": "offline"}).json()["chosen"] == "offline"
    assert http.put("/v1/setup/writer", json={"writer": "gemini"}).json()["chosen"] == "gemini"
    again = choose(http, server, key=None)
    assert (again.json()["chosen"], KEY in again.text) == ("openai", False)


def test_an_address_is_taken_as_people_type_it(http, server):
    bare = server.url.removeprefix("http://")
    for typed in (bare, f" {server.url}/v1/ ", f"{server.url}/v1/chat/completions", bare.replace(":", "：")):
        listed = http.post("/v1/setup/server/models", json={"url": typed, "key": KEY}).json()
        assert (listed["url"], listed["models"]) == (f"{server.url}/v1", ["test-writer", "text-embedding"])


def test_nothing_is_saved_unless_the_model_has_answered(http, server, home):
    assert choose(http, server, key="wrong").status_code == 400
    assert choose(http, server, model="a\nSONNA_TOKEN=mine").status_code == 422
    assert choose(http, server, url=server.url.replace("//", "//me:secret@")).status_code == 422
    for status in (404, 503):
        server.script(Answer(status=status))
        assert choose(http, server).status_code == status
    assert not (home / ".env").exists()


def test_a_saved_key_is_not_sent_to_the_next_server(http, server, home):
    choose(http, server).raise_for_status()
    with ModelServer(key=None) as other:
        choose(http, other, key=None).raise_for_status()
        say(http, begin(http))
    assert KEY not in {request.key for request in other.requests}
    assert KEY not in (home / ".env").read_text()


def test_a_writer_that_the_environment_names_cannot_be_replaced(http, server, monkeypatch):
    monkeypatch.setenv("SONNA_MODEL", "offline")
    assert not http.get("/v1/setup").json()["can_choose"]
    assert (choose(http, server).status_code, server.requests) == (409, [])


def test_only_the_servers_that_are_running_are_offered(http, monkeypatch):
    with ModelServer(key=None) as up, ModelServer() as asks_for_a_key:
        monkeypatch.setenv("SONNA_MODEL_SERVERS", f"{asks_for_a_key.url}/v1,{up.url}/v1")
        assert [each["url"] for each in http.get("/v1/setup/servers").json()["servers"]] == [f"{up.url}/v1"]


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (Answer(status=403), "API キーが使えません.*入れ直して"),
        (Answer(status=429, retry_after_s=600), "利用枠を使い切りました。約 10 分後に戻ります"),
        (Answer(status=429, daily=True), "今日の利用枠.*(日本時間の .* 1[67]:00.*|[分秒]後)に戻ります.*課金"),
        (Answer(status=503), "つながらないか.*ネットワーク"),
    ],
    ids=["key", "minute", "day", "down"],
)
def test_a_failure_is_explained_in_the_chat_and_on_the_shelf_until_it_is_mended(
    http, server, monkeypatch, answer, words
):
    server.configure(monkeypatch, "gemini")
    monkeypatch.setenv("SONNA_EMBEDDING_MODEL", "offline")
    monkeypatch.setenv("SONNA_JUDGE_MODEL", "offline")
    server.script(answer)
    [outage] = say(http, session := begin(http))
    assert re.search(words, outage["text"] + outage["mend"])
    assert [each["kind"] for each in http.get("/v1/setup").json()["outages"]] == [outage["kind"]]

    server.script(reply("濁流のところだね。"))
    assert http.post("/v1/setup/trial").json()["outages"] == []
    server.requests.clear()
    assert (say(http, session), bool(server.calls())) == ([], True)


def test_the_doctor_shows_a_pause_and_ends_it_once_the_model_answers(http, server, monkeypatch):
    server.configure(monkeypatch, "openai")
    server.script(Answer(status=429, retry_after_s=7200))
    assert say(http, session := begin(http))
    said = sonna("doctor").stdout
    assert re.search(r"FAIL +writer .*quota.*until 20\d\d-", said)
    assert re.search(r"FAIL +pause .*is paused until 20\d\d-", said)
    server.script(reply("濁流のところだね。"))
    assert re.search("ok +pause .*no longer paused", sonna("doctor").stdout)
    assert say(http, session) == []
