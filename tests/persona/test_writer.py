"""One draft by a model, through the real SDKs and a loopback server."""

from contextlib import aclosing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from harness.models import Answer, ModelServer, reply
from sonna.events.drafts import LineDrafted
from sonna.persona.model.draft import Draft
from sonna.persona.model.writer import _read
from sonna.runtime.service import Ports
from sonna.wiring import services
from tests.persona.stage import Stage


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


@pytest.fixture(params=["gemini", "openai"])
async def write(request, server, monkeypatch, home):
    model = server.configure(monkeypatch, request.param)
    effects = services.persona(Ports.at(home))
    await effects.open()

    async def write(*answers, writing=None, until="draft.ended", **opened):
        server.script(*answers)
        stage = Stage(model, writing=writing)
        stage.now = datetime.now(UTC)
        stage.open(**{"budget_s": 60} | opened)
        events = []
        async with aclosing(effects.run("s0-test", "write", stage.order)) as batches:
            while not any(event.type == until for event in events):
                events += await anext(batches)
        return events

    yield write
    await effects.close()


def texts(events):
    return [event.text for event in events if isinstance(event, LineDrafted)]


async def test_one_call_gives_the_lines_and_the_purpose_and_both_texts_are_kept(write, server, home):
    written = reply("峠だね。", purpose="answer")
    called, drafted, declared, answered, ended = await write(written, effort="low")
    assert (drafted.text, drafted.writer, declared.line) == ("峠だね。", called.model, drafted.line)
    assert (called.effort, answered.failure, ended.outcome, ended.purpose) == ("low", None, "complete", "answer")
    kept, (request,) = Ports.at(home).texts, server.requests
    assert kept.get("s0-test", called.prompt_digest).decode() == request.prompt
    assert kept.get("s0-test", answered.reply_digest).decode() == written


async def test_the_setting_overrides_the_directors_effort(write):
    assert (await write("はい。", effort="low", writing={"effort": "none"}))[0].effort == "none"


async def test_d04_the_first_sentence_is_out_while_the_model_stalls(write):
    events = await write(Answer('{"lines":[{"text":"はい。次', ending="stall"), until="line.drafted")
    assert texts(events) == ["はい。"]


@pytest.mark.slow
async def test_a_stalled_model_is_cut_off(write):
    assert (await write(Answer(ending="stall"), budget_s=1))[-1].outcome == "late"


@pytest.mark.parametrize(
    ("answer", "transient", "reason"),
    [
        (Answer(status=503), True, "503"),
        (Answer(status=429, retry_after_s=3), True, "quota"),
        (Answer(status=429, retry_after_s=600), False, "quota"),
        (Answer(status=401), False, "key"),
        (Answer(ending="blocked"), False, "blocked"),
        (Answer('{"lines":[{"text":"峠', ending="length"), False, "cut off"),
        (Answer('{"lines":[]}'), False, "no line"),
        (Answer("Sure! Here is my answer."), False, "not in Japanese"),
    ],
)
async def test_a_failed_draft_says_why_and_whether_to_try_again(write, answer, transient, reason):
    ended = (await write(answer))[-1]
    assert (ended.outcome, ended.transient) == ("failed", transient)
    assert reason in ended.reason


async def test_the_whole_sentences_of_a_reply_that_was_cut_off_stand(write):
    events = await write(Answer('{"lines":[{"text":"峠だね。"},{"text":"雪', ending="length"))
    assert (texts(events), events[-1].outcome) == (["峠だね。"], "complete")


async def test_a_silence_may_stay_silent(write):
    events = await write('{"lines":[]}', text=None, cause="silence")
    assert (texts(events), events[-1].outcome) == ([], "complete")


async def test_the_call_is_ended_when_the_model_takes_anothers_part(write):
    events = await write(Answer('{"open":"峠だね。としお：伏線です。","lines":[', ending="stall"))
    assert (texts(events), events[-1].outcome) == (["峠だね。"], "complete")


async def test_a_refused_effort_is_dropped_within_the_draft_and_every_request_is_recorded(write, server):
    server.takes_effort = False
    events = await write("峠だね。", effort="low")
    efforts = [event.effort for event in events if event.type == "model.called"]
    assert (efforts[0], efforts[-1], len(efforts)) == ("low", None, len(server.requests))
    assert texts(events) == ["峠だね。"]


async def test_an_empty_quota_costs_no_call(write, server, monkeypatch):
    monkeypatch.setenv("SONNA_REQUESTS_PER_DAY", "1")
    await write("峠だね。")
    (ended,) = await write("峠だね。", budget_s=30)
    assert ("quota" in ended.reason, ended.transient, len(server.requests)) == (True, False, 1)


async def test_with_voice_the_first_line_of_a_quick_reply_is_recorded_before_the_rest_is_parsed():
    pieces = ['{"open":"', "峠だね。", '","lines":[{"text":"', "走ったね。", '"}', "]}"]

    async def stream(prompt):
        for piece in pieces:
            yield piece

    async def batches(voiced):
        order = Stage("openai:m").open().order
        until, draft = datetime.now(UTC) + timedelta(seconds=60), Draft(order.brief, order.asked)
        read = _read(SimpleNamespace(stream=stream), order.asked, draft, until, voiced=voiced)
        return [texts(batch) async for batch in read]

    assert await batches(voiced=True) == [["峠だね。"], ["走ったね。"]]
    assert await batches(voiced=False) == [["峠だね。", "走ったね。"]]
