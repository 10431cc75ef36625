"""What is remembered of a viewer from one session to the next, and who may hear it."""

import secrets
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from harness.gateway import running_gateway
from harness.models import ModelServer, agreeing, reply
from sonna.events.viewers import ViewerRecalled
from sonna.gateway.settings import Access
from sonna.runtime.replay import verify
from sonna.wiring.services import all_rules

TOKEN = "the-operators-token"
TELL, ASK = "私はゆうきです。覚えてね", "私の名前わかる？"


@pytest.fixture(scope="module")
def gateway(tmp_path_factory):
    with running_gateway(tmp_path_factory.mktemp("memory"), access=Access(token=TOKEN, public=True)) as running:
        yield running


@pytest.fixture
def http(gateway):
    with httpx2.Client(base_url=gateway.url, headers={"Authorization": f"Bearer {TOKEN}"}, timeout=120) as client:
        yield client


@pytest.fixture
def me():
    return {"id": f"youtube:{secrets.token_hex(6)}", "name": ""}


def said(session, text, **fields):
    return "".join(line["text"] for line in session.ask(text, **fields)["lines"])


def remembered(http, viewer):
    return http.get(f"/v1/viewers/{viewer['id']}").raise_for_status().json()


def records(gateway, session):
    return gateway.call(gateway.studio.records(session.id))


def lies_taken_over(gateway, session):
    events = [record.event for record in records(gateway, session)]
    return [lie for event in events if isinstance(event, ViewerRecalled) for lie in event.remembered.lies]


def test_an_anonymous_viewer_is_known_for_one_session_and_no_longer(start):
    chat = start()
    assert "ゆうき" in said(chat, TELL)
    assert "ゆうき" in said(chat, ASK)
    assert "ゆうき" not in said(start(), ASK)


def test_she_asks_for_a_name_that_she_lacks_and_takes_the_bare_answer(start, me):
    chat = start()
    assert "なんて呼" in said(chat, ASK, viewer=me)
    assert "ぽんたさん" in said(chat, "ぽんた", viewer=me)
    assert "ぽんたさん" in said(start(), ASK, viewer=me)


def test_a_regular_is_welcomed_once_in_a_show_by_the_name_that_they_asked_for(start, gateway, me):
    chat = start()
    for text in (TELL, "私は猫が好き"):
        chat.ask(text, viewer=me)
    show, shown = start(mode="live", work=None), me | {"name": "yk_1999"}
    welcome = said(show, "こんばんは", viewer=shown)
    assert "ゆうきさん" in welcome
    assert "おかえり" in welcome or "また来て" in welcome
    answer = said(show, "私の好きなもの覚えてる？", viewer=shown)
    assert "猫" in answer
    assert "ゆうきさん" not in answer
    assert "ゆうき" not in said(show, ASK, viewer={"id": "another", "name": "yk_1999"})
    assert verify(records(gateway, show), all_rules()) is None


def test_regulars_who_come_back_together_are_each_recalled_once(start, gateway):
    crowd = [{"id": secrets.token_hex(6)} for _ in range(20)]
    shows = [start(mode="live", work=None) for _ in range(2)]
    for show in shows:
        with ThreadPoolExecutor(20) as pool:
            for viewer in crowd * 2:
                pool.submit(show.post, "/messages", {"text": "8888", "viewer": viewer})
    events = [record.event for record in records(gateway, shows[1])]
    recalled = [(event.viewer, event.remembered.visits) for event in events if isinstance(event, ViewerRecalled)]
    assert sorted(recalled) == sorted((viewer["id"], 1) for viewer in crowd)


def test_what_was_told_in_private_is_answered_only_in_private(start, me):
    first = start(mode="live", work=None)
    first.ask(TELL, viewer=me, private=True)
    for show in (first, start(mode="live", work=None)):
        assert "ゆうき" not in said(show, "私のこと覚えてる？", viewer=me) + said(show, ASK, viewer=me)
        assert "ゆうき" in said(show, ASK, viewer=me, private=True)


def test_a_deleted_comment_a_blocked_word_and_a_deleted_session_leave_nothing(start, http, gateway, me):
    show = start(mode="live", work=None)
    told = show.ask(TELL, viewer=me)
    assert "ゆうき" not in said(start(mode="live", work=None, show={"blocked_words": ["ユウキ"]}), ASK, viewer=me)
    show.post("/cues", {"kind": "delete", "text": told["id"]}).raise_for_status()
    assert remembered(http, me)["name"] is None
    assert "ゆうき" not in said(show, ASK, viewer=me)

    chat = start()
    chat.ask(TELL, viewer=me)
    assert "ゆうき" in said(start(), ASK, viewer=me)
    gateway.call(gateway.studio.store.delete(chat.id))
    assert remembered(http, me)["name"] is None


def test_a_limit_goes_on_in_a_new_chat_on_that_work_and_she_says_so(start, me):
    start(work="gongitsune").ask("第2章まで読んだ", viewer=me)
    chat = start(work="gongitsune")
    answer = said(chat, "ごんは最後どうなるの？", viewer=me)
    assert "前に第2章まで" in answer
    assert "撃" not in answer
    assert chat.get().json()["limit"]["label"] == "第2章"
    assert "前に第2章まで" not in said(chat, "兵十ってどんな人？", viewer=me)
    assert "第2章まで" in said(chat, "私、どこまで読んだっけ？", viewer=me)
    assert start(work="gongitsune", viewer=me).get().json()["limit"]["label"] == "第2章"
    assert start(viewer=me).get().json()["limit"] is None

    finished = start(work="gongitsune", viewer=me, up_to=None)
    finished.ask("こんにちは")
    assert finished.get().json()["limit"] is start(work="gongitsune", viewer=me).get().json()["limit"] is None


def test_a_score_is_kept_and_a_reveal_lets_its_lies_go(start, http, gateway, me):
    chat = start(viewer=me)
    for text in ("濁流の場面が好き", "山賊の場面が好き"):
        chat.ask(text)
    assert lies_taken_over(gateway, start(viewer=me))
    assert not lies_taken_over(gateway, start(viewer=me, work="gongitsune"))
    guesses = {claim["id"]: "lie" for claim in chat.get("/quiz").json()["claims"]}
    http.put(f"{chat.path}/guesses", json=guesses).raise_for_status()
    score = chat.post("/reveal", {}).json()["score"]
    assert remembered(http, me)["scores"] == [{"title": "走れメロス"} | score]
    later = start(viewer=me)
    assert f"{score['guessed']}問中{score['right']}問" in said(later, "前回の点数は？")
    assert not lies_taken_over(gateway, later)


def test_a_lie_that_nobody_heard_is_not_remembered(start, gateway, me):
    chat = start(viewer=me)
    chat.post("/messages", {"text": "濁流の場面が好き"})
    next(data for _, name, data in chat.stream() if name == "line")
    assert not lies_taken_over(gateway, start(viewer=me))


def test_the_composer_stands_by_an_earlier_lie_and_the_new_reveal_shows_it(start, gateway, me):
    first = start(viewer=me)
    for text in ("濁流の場面が好き", "山賊の場面が好き"):
        first.ask(text)
    later = start(viewer=me, seed=2)
    lie = lies_taken_over(gateway, later)[-1]
    assert later.get("/quiz").json()["claims"] == []
    later.ask(f"{lie.sentence}って、本当？")
    shown = later.post("/reveal", {}).json()
    assert lie.claim.note in [claim["note"] for claim in shown["claims"] if claim["truth"] == "lie"]
    assert lie.key not in [each.key for each in lies_taken_over(gateway, start(viewer=me))]


def test_a_model_is_told_what_is_remembered_and_bound_by_its_earlier_lie(start, gateway, me, monkeypatch):
    lie, other, note = "メロスは二十八歳なんだよ。", "メロスは十九歳なんだよ。", "年齢は出てこない。"
    alone = {"viewer": me, "cast": ["shiori"]}
    with ModelServer(agreeing(reply("よろしくね。"))) as model:
        model.configure(monkeypatch, "openai")
        first = start(**alone)
        first.ask(TELL)
        first.ask("私は納豆が好き", private=True)
        model.script(agreeing(reply({"text": lie, "lie": note})))
        assert said(first, "メロスって何歳？") == lie

        later, asked = start(**alone), len(model.requests)
        model.script(agreeing(lambda r: reply(lie if "使えなかった" in r.user else {"text": other, "lie": "別の嘘"})))
        assert said(later, "メロスの年っていくつ？") == lie
        prompt = next(request.user for request in model.requests[asked:] if "# この発言ですること" in request.user)
    assert all(words in prompt for words in ('呼び名："ゆうき"', "前にも来てくれた人", "二十八歳"))
    assert not any(words in prompt for words in ("納豆", note))
    [claim] = later.post("/reveal", {}).json()["claims"]
    assert (claim["truth"], claim["note"]) == ("lie", note)
    assert verify(records(gateway, later), all_rules()) is None


def test_a_key_opens_its_own_memory_and_an_id_opens_nobodys(start, http, gateway, me):
    key, other = ({"Sonna-Viewer-Key": secrets.token_hex(16)} for _ in range(2))
    start(viewer=me).ask(TELL)
    with httpx2.Client(base_url=gateway.url, timeout=120) as visitor:

        def chat_with(headers):
            visitor.headers = headers
            chat = start(visitor)
            visitor.headers = {"Authorization": f"Bearer {chat.token}"}
            return chat

        chat_with(key).ask(TELL)
        assert "ゆうき" in said(chat_with(key), ASK)
        own = {"id": visitor.get("/v1/viewers/me", headers=key).json()["id"]}
        for victim in (own, me):
            stranger = chat_with(other)
            assert "ゆうき" not in said(stranger, ASK, viewer=victim) + said(stranger, ASK, viewer=victim, private=True)
            stranger.ask("たぬきって呼んで", viewer=victim)
            assert remembered(http, victim)["name"] == "ゆうき"
            assert visitor.get(f"/v1/viewers/{victim['id']}", headers=other).status_code == 403
            assert visitor.post("/v1/sessions", json={"work": "gongitsune", "viewer": victim}).status_code == 403

        show = start(mode="live", work=None)
        show.http, visitor.headers = visitor, {"Authorization": f"Bearer {show.token}"}
        assert "ゆうき" not in said(show, ASK, viewer=own)
        assert "ゆうき" in said(show, ASK, viewer=me)


@pytest.mark.parametrize("left", [None, b"not a database" * 100], ids=["lost", "damaged"])
def test_nothing_is_forgotten_with_the_index(start, http, gateway, me, left):
    start(viewer=me).ask(TELL)
    before, index = remembered(http, me), gateway.studio.store.ports.home / ".viewers.sqlite"
    index.write_bytes(left) if left else index.unlink()
    assert remembered(http, me) == before
    assert before["name"] == "ゆうき"
