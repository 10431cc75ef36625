import asyncio
import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import openai
import pytest

from harness.gateway import running_gateway
from harness.models import Answer, ModelServer, reply
from sonna.gateway.frontends.completing import Completing
from sonna.gateway.frontends.shapes import CompletionRequest
from sonna.gateway.frontends.transcript import GO_ON
from sonna.gateway.settings import Access
from sonna.runtime.removal import delete_with_forks

WORK, SCENE, QUESTION = "hashire-merosu", "川を泳いで渡るとこ、好き", "王様って何が好きなんだろ"


class Chat:
    """A stateless client: all that it has is its messages."""

    def __init__(self, client, **options):
        self.client, self.session = client, None
        self.options = {"model": WORK, "user": secrets.token_hex()} | options
        self.messages = [{"role": "system", "content": "Play your part."}, {"role": "assistant", "content": "やあ"}]

    def say(self, text, *after, **options):
        """`after` are messages that the client adds to this request alone."""
        messages = [*self.messages, {"role": "user", "content": text}]
        said = self._complete([*messages, *after], self.options | options)
        self.messages = [*messages, {"role": "assistant", "content": said}]
        return said

    def go_on(self, *after, **options):
        said = self._complete([*self.messages, *after], self.options | options)
        self.messages[-1]["content"] += said
        return said

    def _complete(self, messages, options):
        raw = self.client.chat.completions.with_raw_response.create(messages=messages, **options)
        if options.get("stream"):
            said = "".join(chunk.choices[0].delta.content or "" for chunk in raw.parse())
        else:
            said = raw.parse().choices[0].message.content
        self.session = raw.headers["Sonna-Session"]
        return said

    def redo(self, text=None, **options):
        asked, self.messages = self.messages[-2]["content"], self.messages[:-2]
        return self.say(text or asked, **options)


@pytest.fixture
def client(gateway):
    with openai.OpenAI(base_url=f"{gateway.url}/v1", api_key="unused", _strict_response_validation=True) as client:
        yield client


@pytest.fixture
def revealed(http):
    return lambda chat: http.post(f"/v1/sessions/{chat.session}/reveal", json={}).json()


def asked_in(reveal):
    return [message["text"] for message in reveal["messages"]]


@pytest.mark.parametrize(
    "nudge", [[{"role": "system", "content": "[Continue your last message.]"}], []], ids=["nudged", "as a prefill"]
)
def test_continuing_an_answer_adds_to_it_in_the_same_session(client, revealed, nudge):
    chat = Chat(client)
    chat.say(SCENE)
    session = chat.session
    added = [chat.go_on(*nudge, stream=True), chat.go_on(*nudge)]
    chat.say(QUESTION)
    assert chat.session == session
    reveal = revealed(chat)
    assert asked_in(reveal) == [SCENE, GO_ON, GO_ON, QUESTION]
    assert all(more.startswith("\n\n") and more.strip() for more in added)
    assert all(line["text"] in "".join(each["content"] for each in chat.messages) for line in reveal["lines"])


def test_after_the_theorist_the_host_is_named_and_a_client_may_drop_the_name(client, revealed):
    chat = Chat(client, seed=1)
    asked = [SCENE, "え、そんなシーンあった？", QUESTION] * 3
    asked = asked[: next(count for count, text in enumerate(asked, 1) if "としお: " in chat.say(text))]
    assert chat.go_on().startswith("\n\nシオリ: ")
    chat.messages[-1]["content"] = chat.messages[-1]["content"].replace("シオリ: ", "")
    chat.go_on()
    assert asked_in(revealed(chat)) == [*asked, GO_ON, GO_ON]


def test_a_continuation_that_the_client_throws_away_binds_nothing(client, revealed):
    chat = Chat(client)
    answer = chat.say(SCENE)
    chat.go_on({"role": "system", "content": "[Write the user's next message.]"})
    chat.messages[-1]["content"] = answer
    chat.say(QUESTION)
    assert asked_in(revealed(chat)) == [SCENE, QUESTION]


@pytest.mark.parametrize("role", ["system", "assistant"], ids=["a trailing system prompt", "a prefill"])
def test_what_a_client_puts_after_the_users_message_is_passed_over(client, revealed, role):
    chat = Chat(client)
    for text in (SCENE, QUESTION):
        chat.say(text, {"role": role, "content": "Stay in character."})
    assert asked_in(revealed(chat)) == [SCENE, QUESTION]


def test_the_works_are_the_models(client):
    assert {model.id: model.name for model in client.models.list()}[WORK] == "走れメロス"
    assert client.models.retrieve("gongitsune").id == "gongitsune"


@pytest.mark.parametrize("stream", [False, True])
def test_the_same_question_gets_the_same_answer_a_topic_later(client, revealed, stream):
    chat = Chat(client, seed=1, stream=stream)
    first, session = chat.say(QUESTION), chat.session
    later = chat.say(SCENE) + chat.say(QUESTION)
    assert chat.session == session
    assert (first[0], "嘘を混ぜます" in first, "嘘を混ぜます" in later) == ("（", True, False)
    reveal = revealed(chat)
    one, _, again = (
        {span["claim"] for line in reveal["lines"] if message["id"] in line["reply_to"] for span in line["spans"]}
        for message in reveal["messages"]
    )
    assert one & again
    assert all(line["text"] in first + later for line in reveal["lines"])


def test_the_second_speaker_is_named(client):
    chat = Chat(client, seed=1)
    said = "".join(chat.say(text) for text in (SCENE, QUESTION, "え、ほんとに？そんなシーンあった？"))
    assert "\n\nとしお: " in said
    assert "シオリ: " not in said


@pytest.mark.parametrize("named", [False, True])
def test_an_edited_last_turn_leaves_the_discarded_one_out_and_keeps_the_rest(client, gateway, revealed, named):
    chat = Chat(client)
    chat.say(SCENE)
    if named:
        chat.options["extra_headers"] = {"Sonna-Session": chat.session}
    chat.say(QUESTION)
    original = chat.session
    chat.redo("結婚式のところは？")
    fork = chat.session
    chat.say("そうなんだ")
    assert original != fork == chat.session
    assert asked_in(revealed(chat)) == [SCENE, "結婚式のところは？", "そうなんだ"]
    assert gateway.call(gateway.studio.verify(fork)) is None


def test_regenerating_gives_other_words_and_the_client_may_go_back_to_any_take(client, revealed):
    chat, takes = Chat(client), {}
    chat.say("こんにちは")
    chat.say(SCENE)
    for _ in range(4):
        said = chat.redo()
        takes[said] = chat.messages
    assert len(takes) > 1
    said, chat.messages = next(iter(takes.items()))
    chat.say("そうなんだ")
    reveal = revealed(chat)
    taken = [line["text"] for line in reveal["lines"] if reveal["messages"][1]["id"] in line["reply_to"]]
    assert asked_in(reveal) == ["こんにちは", SCENE, "そうなんだ"]
    assert all(text in said for text in taken)


def test_a_conversation_is_known_again_after_a_client_has_reworked_its_history(client, revealed):
    chat, texts = Chat(client), [SCENE, QUESTION, "妹の結婚式のところ", "山賊のところ", "最後の場面", "なるほど"]
    chat.say(texts[0])
    chat.messages[-2]["content"] = [{"type": "text", "text": texts[0]}, {"type": "image_url", "image_url": {"url": ""}}]
    chat.messages[-1]["content"] = "シオリ: [neutral]" + chat.messages[-1]["content"].replace("。", "。 \n")
    chat.say(texts[1])
    chat.messages[-1]["content"] = "書き換えた答え"
    chat.say(texts[2])
    chat.say(texts[3])
    chat.messages = chat.messages[-5:]
    chat.say(texts[4])
    chat.messages = chat.messages[-2:]
    chat.say(texts[5])
    assert asked_in(revealed(chat)) == texts


def alike(client, count):
    """The users of one frontend, which does not tell them apart, and whose seed gives them the same words."""
    frontend = secrets.token_hex()
    return [Chat(client, seed=7, user=frontend) for _ in range(count)]


@pytest.mark.parametrize("at_once", [False, True])
def test_a_dozen_users_who_open_alike_never_share_a_session(client, gateway, at_once):
    def talk(chat, text):
        said = chat.say(text)
        return said, chat.session

    chats, privately = alike(client, 12), [f"私の番号は{number}です" for number in range(12)]
    with ThreadPoolExecutor(12 if at_once else 1) as pool:
        rounds = [list(pool.map(talk, chats, texts)) for texts in (["こんにちは"] * 12, privately, ["答え合わせ"] * 12)]
    assert len({said for said, _ in rounds[0]}) == 1
    for secret, turns in zip(privately, zip(*rounds, strict=True), strict=True):
        assert [each for each in privately if each in turns[-1][0]] == [secret]
        for _, session in turns:
            assert set(texts_in(gateway, session)) <= {"こんにちは", secret}
    assert gateway.call(gateway.studio.verify(chats[0].session)) is None


def test_after_equal_reveals_neither_conversation_goes_on(client):
    chats = alike(client, 2)
    for text in (SCENE, "答え合わせ"):
        assert len({chat.say(text) for chat in chats}) == 1
    with pytest.raises(openai.ConflictError):
        chats[0].say("もう一回")


def texts_in(gateway, session):
    return [
        each.event.text for each in gateway.call(gateway.studio.records(session)) if each.event.type == "message.posted"
    ]


def test_a_history_that_is_a_strangers_last_exchange_brings_none_of_their_earlier_talk(client, gateway, monkeypatch):
    with ModelServer(reply("うん。")) as model:
        model.configure(monkeypatch, "openai")
        first, second = alike(client, 2)
        for chat, secret in ((first, "一人目の秘密です"), (second, "二人目の秘密です")):
            chat.say(secret)
            chat.say(SCENE)
        first.messages = first.messages[-2:]
        first.say(QUESTION)
        assert texts_in(gateway, first.session) == [QUESTION]
        second.say(QUESTION)
        assert texts_in(gateway, second.session) == ["二人目の秘密です", SCENE, QUESTION]


def test_names_that_a_frontend_puts_in_front_do_not_cross_over(client, gateway, monkeypatch):
    with ModelServer(reply("うん。")) as model:
        model.configure(monkeypatch, "openai")
        tanaka, suzuki = alike(client, 2)
        assert tanaka.say(f"田中: {SCENE}") == suzuki.say(f"鈴木: {SCENE}")
        tanaka.say(QUESTION)
    assert texts_in(gateway, tanaka.session) == [f"田中: {SCENE}", QUESTION]


def test_copies_of_one_history_that_go_on_at_the_same_moment_get_a_session_each(client, gateway):
    async def ask(text):
        request = CompletionRequest(**chat.options, messages=[*chat.messages, {"role": "user", "content": text}])
        session, pieces = await Completing(gateway.studio.sessions, request).begin(None)
        assert [piece async for piece in pieces]
        return session

    async def all_ask():
        return await asyncio.gather(*map(ask, texts))

    chat, texts = Chat(client), [f"私の番号は{number}です" for number in range(4)]
    chat.say(SCENE)
    assert [texts_in(gateway, session) for session in gateway.call(all_ask())] == [[SCENE, text] for text in texts]


def test_deleting_a_conversation_takes_its_regenerated_turns_and_spares_one_that_began_alike(client, gateway):
    chat, stranger = alike(client, 2)
    assert chat.say(SCENE) == stranger.say(SCENE)
    stranger.say("山賊のところ")
    chat.say(QUESTION)
    takes = {chat.session}
    for _ in range(3):
        chat.redo()
        takes.add(chat.session)
    assert (len(takes), set(gateway.call(delete_with_forks(gateway.studio.store, chat.session)))) == (4, takes)
    assert texts_in(gateway, stranger.session) == [SCENE, "山賊のところ"]


def test_users_whom_the_frontend_names_keep_their_sessions_however_alike(client):
    one, other = Chat(client, seed=7, user="one"), Chat(client, seed=7, user="other")
    assert one.say(SCENE) == other.say(SCENE)
    session = one.session
    one.say(QUESTION)
    assert one.session == session


def test_a_named_session_needs_no_history_and_keeps_what_came_by_other_routes(client, start, revealed):
    session = start()
    chat = Chat(client, extra_headers={"Sonna-Session": session.id})
    session.ask("こんにちは")
    assert "嘘を混ぜます" in chat.say(SCENE)
    session.ask("山賊のところ")
    chat.say(QUESTION)
    chat.messages = []
    chat.say(QUESTION)
    assert chat.session == session.id
    assert asked_in(revealed(chat)) == ["こんにちは", SCENE, "山賊のところ", QUESTION, QUESTION]


def test_a_first_turn_can_be_regenerated_under_its_name(client, revealed):
    chat = Chat(client)
    chat.say(SCENE)
    chat.redo(extra_headers={"Sonna-Session": chat.session})
    assert asked_in(revealed(chat)) == [SCENE]


def test_the_word_gives_the_reveal_and_ends_the_conversation(client):
    chat = Chat(client)
    chat.say(QUESTION)
    reveal = chat.say("「答え合わせ」！", stream=True)
    assert reveal.startswith("# 答え合わせ『走れメロス』")
    assert QUESTION in reveal
    assert chat.redo() == reveal
    with pytest.raises(openai.ConflictError, match="start another") as refusal:
        chat.say("もう一回")
    assert refusal.value.response.headers["x-should-retry"] == "false"


def test_a_deleted_session_is_not_continued(client, gateway):
    chat = Chat(client)
    chat.say(SCENE)
    gateway.call(gateway.studio.store.delete(chat.session))
    assert "嘘を混ぜます" in chat.say(QUESTION)


def test_a_spoiler_limit_follows_the_models_name(client, gateway, http):
    scene = gateway.studio.store.ports.library.get(WORK).scenes[1].id
    chat = Chat(client, model=f"{WORK}@{scene}")
    chat.say("こんにちは")
    assert http.get(f"/v1/sessions/{chat.session}").json()["up_to"] == scene


def test_a_stream_ends_with_its_reason_its_usage_and_done(http):
    messages = [{"role": "system", "content": "あ" * 300_000}, {"role": "user", "content": SCENE}]
    body = {"model": WORK, "messages": messages, "stream": True, "stream_options": {"include_usage": True}}
    events = [line[6:] for line in http.post("/v1/chat/completions", json=body).iter_lines() if line[:6] == "data: "]
    *_, last, usage = map(json.loads, events[:-1])
    assert (last["choices"][0]["finish_reason"], usage["usage"]["prompt_tokens"]) == ("stop", len(SCENE))
    assert events[-1] == "[DONE]"


def test_a_first_answer_that_is_broken_off_is_heard_as_sent_and_still_names_its_session(client, revealed, monkeypatch):
    written = reply("そこ、いいよね。", "私も好き。").split("私も")
    with ModelServer(Answer([written[0] + "私も"], ending="stall"), reply("うん。")) as model:
        model.configure(monkeypatch, "openai")
        chat, asked = Chat(client, user=openai.omit), {"role": "user", "content": SCENE}
        with client.chat.completions.create(model=WORK, messages=[asked], stream=True) as stream:
            said = next(filter(None, (chunk.choices[0].delta.content for chunk in stream)))
        chat.session, chat.messages = stream.response.headers["Sonna-Session"], [asked]
        chat.messages.append({"role": "assistant", "content": said})
        assert [line["text"] for line in revealed(chat)["lines"]] == ["そこ、いいよね。"]
        with pytest.raises(openai.ConflictError):
            chat.say("続き")


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ({"model": "gpt-4o"}, 404, "choose one of"),
        ({"model": f"{WORK}@nowhere"}, 400, "not a scene"),
        ({"messages": []}, 400, "messages"),
        ({"messages": [{"role": "system", "content": "a"}]}, 400, "no user message"),
        ({"messages": [{"role": "user", "content": " "}]}, 400, "no text"),
        ({"messages": [{"role": "user", "content": "あ" * 2001}], "stream": True}, 400, "limit is 2,000"),
        ({"messages": [{"role": "user", "content": "答え合わせ"}]}, 409, "nothing to reveal"),
        ({"messages": [{"role": "user", "content": "a" * 9_000_000}]}, 413, "larger than the limit"),
        ({"extra_headers": {"Sonna-Session": "s0-nobody"}}, 404, "no session"),
        ({"seed": 2**70}, 400, "seed"),
        ({"n": 2}, 400, "n: "),
    ],
)
def test_a_mistake_is_a_problem_that_the_official_client_can_read(client, options, status, cause):
    with pytest.raises(openai.APIStatusError) as refusal:
        client.chat.completions.create(**{"model": WORK, "messages": [{"role": "user", "content": "a"}]} | options)
    response = refusal.value.response
    assert (response.status_code, response.json()["status"]) == (status, status)
    assert response.headers["content-type"] == "application/problem+json"
    assert cause in refusal.value.body["message"]


def test_with_a_token_set_the_api_key_is_the_operators_token(home):
    with running_gateway(home, names=["gateway"], access=Access(token="the-token")) as running:
        assert openai.OpenAI(base_url=f"{running.url}/v1", api_key="the-token").models.list().data
        stranger = openai.OpenAI(base_url=f"{running.url}/v1", api_key="another")
        with pytest.raises(openai.PermissionDeniedError, match="SONNA_TOKEN"):
            Chat(stranger).say(SCENE)
