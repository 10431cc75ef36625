"""Both providers, each through its real SDK, against a loopback server that speaks its wire format."""

import asyncio
import logging
import threading

import pytest

from harness.models import KEY, Answer, ModelServer, embedding
from sonna.cli.checks.model import check
from sonna.errors import Mistake
from sonna.models import trial
from sonna.models.client import Models
from sonna.models.provider import ModelFailure, Prompt, retry_after
from sonna.models.settings import GEMINI_LIGHT, GEMINI_WRITER, ModelSettings, writing
from sonna.models.trial import takes_effort, try_model
from sonna.rehearsal.clock import run_virtually
from sonna.runtime.clock import now
from sonna.runtime.service import Ports

PROMPT = Prompt("短く答える。", "こんにちは", {"type": "object"})


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(params=["gemini", "openai"])
def model(request, server, monkeypatch):
    return server.configure(monkeypatch, request.param)


@pytest.fixture
async def models():
    models = Models()
    yield models
    await models.close()


async def failure_of(call):
    with pytest.raises(ModelFailure) as raised:
        await call
    return raised.value


async def test_a_reply_streams_piece_by_piece_with_its_usage(server, model, models):
    server.script(["こん", "にちは。"])
    call = await models.admit(model)
    assert [piece async for piece in call.stream(PROMPT)] == ["こん", "にちは。"]
    assert (call.usage.output_tokens, call.effort) == (2, "none")
    assert (server.requests[0].system, server.requests[0].user) == (PROMPT.system, PROMPT.user)


async def test_calls_share_one_connection(server, model, models):
    for _ in range(3):
        await models.complete(model, PROMPT)
    assert len({request.connection for request in server.requests}) == 1


@pytest.mark.parametrize(
    ("answer", "kind"),
    [
        (Answer("途中", ending="length"), "cut_off"),
        (Answer("途中", ending="early"), "down"),
        (Answer("途中", ending="drop"), "down"),
        (Answer("途中", ending="blocked"), "blocked"),
        (Answer(ending="blocked"), "blocked"),
        (Answer(" "), "empty"),
        (Answer(status=503), "down"),
        (Answer(status=502, raw=b"<html>Bad gateway</html>"), "down"),
        (Answer(status=404), "no_model"),
        (Answer(status=403), "key"),
        (Answer(status=400, message=f"bad request from {KEY}"), "refused"),
        (Answer(raw=b"data: {broken\n\n"), "malformed"),
    ],
)
async def test_every_bad_answer_is_a_named_failure_without_the_key(server, model, models, answer, kind):
    server.script(answer)
    failure = await failure_of(models.complete(model, PROMPT))
    assert failure.kind == kind
    assert KEY not in str(failure)


async def test_the_time_limit_covers_the_whole_reply(server, model, models):
    server.script(Answer(["あ"] * 1000, each_s=0.02))
    assert (await failure_of(models.complete(model, PROMPT, timeout_s=0.2))).kind == "late"


async def test_nothing_is_sent_during_the_wait_that_the_server_asked_for(server, model, models):
    server.script(Answer(status=429, retry_after_s=120), "はい。")
    assert (await failure_of(models.complete(model, PROMPT))).retry_after_s == 120
    assert (await failure_of(models.complete(model, PROMPT, wait_s=5))).kind == "quota"
    assert len(server.requests) == 1


def test_a_daily_quota_is_said_to_last_until_pacific_midnight_but_is_asked_again_within_minutes(server, monkeypatch):
    model = server.configure(monkeypatch, "gemini")
    server.script(Answer(status=429, retry_after_s=5, daily=True), "はい。")

    async def main():
        models, began = Models(), now()
        await failure_of(models.complete(model, PROMPT))
        await failure_of(models.complete(model, PROMPT))
        outage = await models.outage(model)
        assert (len(server.requests), outage.daily, f"{outage.ends_at:%d %H}") == (1, True, "02 08")
        await models.complete(model, PROMPT, wait_s=None)
        assert await models.outage(model) is None
        await models.close()
        return (now() - began).total_seconds()

    assert 300 <= run_virtually(main()) < 400


@pytest.mark.parametrize(
    ("settings", "pace"),
    [({}, 500), ({"SONNA_REQUESTS_PER_DAY": "0"}, None), ({"SONNA_REQUESTS_PER_DAY": "90"}, 90)],
)
def test_a_show_is_paced_for_geminis_free_tier_unless_told_otherwise(monkeypatch, settings, pace):
    for name, value in (settings | {"GEMINI_API_KEY": KEY}).items():
        monkeypatch.setenv(name, value)
    assert writing().requests_per_day == pace


@pytest.mark.parametrize(
    ("name", "effort"), [("gemini-3.5-flash-lite", "none"), ("gemini-3.8-flash", "low"), ("gemini-2.5-flash", "none")]
)
async def test_each_gemini_model_thinks_as_little_as_it_can_and_answers(server, models, monkeypatch, name, effort):
    reply = await models.complete(server.configure(monkeypatch, "gemini", name), PROMPT)
    assert (reply.text, reply.effort) == ("はい。", effort)


async def test_gemini_may_retell_a_shooting(server, models, monkeypatch):
    server.script(Answer("猟師が撃ったの。", violent=True))
    assert (await models.complete(server.configure(monkeypatch), PROMPT)).text == "猟師が撃ったの。"


@pytest.mark.parametrize("default", [GEMINI_WRITER, GEMINI_LIGHT])
async def test_a_retired_default_gives_way_to_its_successor(server, models, monkeypatch, default):
    server.configure(monkeypatch)
    server.retired = {default.removeprefix("gemini:"), "my-own-choice"}
    for _ in range(2):
        await models.complete(default, PROMPT)
    assert [request.model for request in server.requests[1:]] == ["gemini-flash-lite-latest"] * 2
    assert (await failure_of(models.complete("gemini:my-own-choice", PROMPT))).kind == "no_model"


async def test_effort_is_left_out_once_the_model_has_refused_it(server, model, models):
    server.takes_effort = False
    assert (await models.complete(model, PROMPT, effort="low")).effort is None
    server.requests.clear()
    await models.complete(model, PROMPT, effort="low")
    assert [request.effort for request in server.requests] == [None]


@pytest.mark.parametrize("takes", [True, False])
async def test_a_trial_tells_whether_the_model_takes_effort(server, model, takes):
    server.takes_effort = takes
    assert await takes_effort(model) is takes


async def test_a_server_that_refuses_the_schema_is_asked_without_it(server, model, models):
    server.script(Answer(status=400, message="json_schema is not supported"), "はい。")
    assert (await models.complete(model, PROMPT)).text == "はい。"
    assert ["chema" in str(request.body) for request in server.requests] == [True, False]


async def test_background_work_leaves_half_of_the_quota_to_the_chat(model, models, monkeypatch):
    monkeypatch.setenv("SONNA_REQUESTS_PER_MINUTE", "4")
    for _ in range(2):
        await models.admit(model, background=True)
    assert (await failure_of(models.admit(model, background=True))).kind == "quota"
    for _ in range(2):
        await models.admit(model)
    assert (await failure_of(models.admit(model))).kind == "quota"


def test_passages_are_embedded_within_the_quota_and_a_query_still_passes(server, model, monkeypatch):
    monkeypatch.setenv("SONNA_EMBEDDINGS_PER_MINUTE", "4")
    texts = [f"文{number}" for number in range(8)]

    async def main():
        models, began = Models(), now()
        vectors = await models.embed(model, texts)
        await models.embed(model, ["質問"], query=True)
        await models.close()
        return vectors, (now() - began).total_seconds()

    vectors, seconds = run_virtually(main())
    assert vectors == [embedding(text) for text in texts]
    assert 60 <= seconds < 120


@pytest.mark.parametrize(("name", "version"), [("gemini-flash", "/v1/"), ("gemini-flash-latest", "/v1beta/")])
async def test_a_gemini_alias_is_asked_for_in_the_version_that_has_it(server, models, monkeypatch, name, version):
    await models.complete(server.configure(monkeypatch, "gemini", name), PROMPT)
    assert server.requests[0].path.startswith(version)


async def test_gemini_speaks(server, models, monkeypatch):
    server.script(Answer(audio=b"\x01\x02"))
    speech = await models.speak(server.configure(monkeypatch), "はい", "Kore")
    assert (speech.data, speech.mime_type) == (b"\x01\x02", "audio/L16;codec=pcm;rate=24000")


async def test_a_key_saved_while_sonna_runs_is_used_at_once(server, models, monkeypatch, home):
    monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.url)
    home.mkdir()
    assert writing().model == "offline"
    (home / ".env").write_text("GEMINI_API_KEY=stale\n")
    assert (await failure_of(models.complete(writing().model, PROMPT))).kind == "key"
    (home / ".env").write_text(f"GEMINI_API_KEY={KEY}\n")
    assert (await models.complete(writing().model, PROMPT)).text == "はい。"


async def test_a_trial_tells_a_wrong_key_from_an_outage(server, model):
    assert (await try_model()).verdict == "ok"
    server.script(Answer(status=503))
    assert not (await try_model()).mistaken
    server.key = "another"
    tried = await try_model()
    assert (tried.verdict, tried.mistaken) == ("wrong_key", True)
    assert "API_KEY" in str(tried)
    assert KEY not in str(tried)


@pytest.mark.parametrize(("key", "verdict"), [(KEY, "ok"), ("wrong", "wrong_key"), ("キー", "wrong_key")])
async def test_a_key_is_tried_before_it_is_saved(server, key, verdict):
    unsaved = ModelSettings(gemini_api_key=key, gemini_base_url=server.url)
    assert (await try_model(settings=unsaved)).verdict == verdict


async def test_a_trial_that_stops_waiting_does_not_hang_up(server, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(trial, "TIMEOUT_S", 0.05)
    loaded = threading.Event()
    server.script(lambda _: loaded.wait(60) and "はい。")
    model = server.configure(monkeypatch, "openai")
    assert (await try_model()).verdict == "loading"
    loaded.set()
    await asyncio.gather(*trial._under_way)
    assert f"{model}: answers" in caplog.text


async def test_a_server_that_has_stopped_is_an_outage(monkeypatch):
    with ModelServer() as server:
        server.configure(monkeypatch, "openai")
    assert (await try_model()).verdict == "down"


@pytest.mark.slow
async def test_the_doctor_calls_each_configured_model(server, monkeypatch, home):
    server.configure(monkeypatch)
    server.script("はい。", Answer(status=404))
    found = {finding.part: finding for finding in await check(Ports.at(home))}
    assert list(found) == ["writer", "checker", "topic judge", "speed", "pause", "embeddings"]
    assert [part for part, finding in found.items() if not finding.ok] == ["topic judge"]
    assert "SONNA_JUDGE_MODEL" in found["topic judge"].mend
    assert "first word" in found["speed"].detail


@pytest.mark.parametrize(
    ("value", "cause"), [("gpt", "SONNA_MODEL"), ("gemini:x", "GEMINI_API_KEY"), ("openai:x", "OPENAI_BASE_URL")]
)
def test_a_model_that_cannot_be_called_is_a_mistake_that_names_its_setting(monkeypatch, value, cause):
    monkeypatch.setenv("SONNA_MODEL", value)
    with pytest.raises(Mistake, match=cause):
        writing()


@pytest.mark.parametrize(
    ("value", "seconds"), [("7", 7), ("1.5s", 1.5), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", None), ("nan", None)]
)
def test_a_wait_is_read_in_any_of_its_forms(value, seconds):
    assert retry_after(value) == seconds
