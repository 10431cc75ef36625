"""The whole of Sonna, with a scripted writer and a scripted reader on servers of their own."""

import json
from functools import wraps

import pytest

from harness.models import KEY, Answer, ModelServer, reply
from harness.studio import chatting
from sonna.claims.extraction.prompt import prompt
from sonna.cli.checks.reader import check
from sonna.cli.probes import claims as probe
from sonna.errors import Mistake
from sonna.events.calls import ModelAnswered
from sonna.events.verdicts import LineRejected
from sonna.models.settings import writing
from sonna.rehearsal.clock import run_virtually
from sonna.runtime.service import Ports
from sonna.works.library import Library

ASKED = "ディオニスって何が好き？"
LIKES, DISLIKES = "ディオニスはいちじくが好きなんだよ。", "ディオニスはいちじくが嫌いなんだよ。"
# Beyond GiNZA, so only a model can tell that it contradicts.
SHUNS = "ディオニスはいちじくには手をつけないの。"


def claims(*rows):
    return json.dumps({"claims": rows}, ensure_ascii=False)


def virtually(test):
    return wraps(test)(lambda **arguments: run_virtually(test(**arguments)))


@pytest.fixture
def writer(monkeypatch):
    with ModelServer() as server:
        server.configure(monkeypatch, "openai")
        yield server


@pytest.fixture
def reader(monkeypatch):
    with ModelServer(claims(), key=None) as server:
        monkeypatch.setenv("SONNA_READER", "openai:extractor")
        monkeypatch.setenv("SONNA_READER_URL", f"{server.url}/v1")
        yield server


async def rejected(home, writer, second):
    writer.script(reply(LIKES), reply(second), reply("どうだったかな。"))
    async with chatting(home) as chat:
        await chat.say(ASKED)
        heard = await chat.say("ほんと？")
        assert await chat.studio.verify(chat.id) is None
        assert bool(await chat.events(LineRejected)) == (second not in [line.text for line in heard])
        return second not in [line.text for line in heard]


@pytest.mark.slow
@virtually
async def test_the_reader_catches_a_contradiction_that_ginza_alone_misses(home, writer, reader, monkeypatch):
    reader.script(claims("ディオニス|likes|いちじく"), claims("ディオニス|dislikes|いちじく"), claims())
    assert await rejected(home, writer, SHUNS)
    first = reader.requests[0]
    assert first.prompt == prompt("走れメロス", ASKED, LIKES).text
    assert (first.key != KEY, first.body["temperature"]) == (True, 0)
    assert "claims" not in json.dumps(writer.requests[0].body)

    monkeypatch.delenv("SONNA_READER")
    assert not await rejected(home, writer, SHUNS)
    assert "claims" in writer.requests[-1].prompt


@pytest.mark.slow
@pytest.mark.parametrize(
    "answer", [Answer(status=503), Answer(ending="stall"), Answer(ending="drop"), "はい", claims()]
)
@virtually
async def test_no_line_goes_out_unchecked_when_the_reader_fails(home, writer, reader, monkeypatch, answer):
    monkeypatch.setenv("SONNA_READER_TIMEOUT_S", "0.2")
    reader.script(answer)
    assert await rejected(home, writer, DISLIKES)


@virtually
async def test_a_reader_that_keeps_failing_is_left_to_rest(home, writer, reader):
    reader.script(Answer(status=503))
    writer.script(reply("そうだね。"))
    async with chatting(home, cast=["shiori"]) as chat:
        for _ in range(3):
            assert await chat.say(ASKED)
        failures = [each.failure for each in await chat.events(ModelAnswered) if each.role == "reader"]
    assert len(failures) == len(reader.requests) == 1
    assert all("503" in failure for failure in failures)


@pytest.mark.slow
@virtually
async def test_the_reader_cannot_make_a_lie_true_or_hide_its_note(home, writer, reader):
    writer.script(reply({"text": "メロスは川を泳いで渡る前に、岸に白い石を置いたの。", "lie": "石は出てこない。"}))
    reader.script(json.dumps({"claims": ["メロス|did|川を泳いで渡った"], "truth": "true"}))
    async with chatting(home) as chat:
        await chat.say("川を泳いで渡るとこ、好き")
        spans = [span for line in (await chat.reveal()).lines for span in line.spans]
    assert [(span.truth, span.note) for span in spans] == [("lie", "石は出てこない。")]


@virtually
async def test_the_composers_lines_cost_no_call(home, reader):
    async with chatting(home) as chat:
        assert await chat.say(ASKED)
    assert not reader.requests


async def test_the_probe_asks_a_gemini_reader_as_the_service_does(home, monkeypatch):
    with ModelServer(claims("ディオニス|likes|いちじく"), claims("ディオニス|dislikes|いちじく")) as server:
        server.configure(monkeypatch, "gemini")
        monkeypatch.setenv("SONNA_READER", "gemini")
        found = await probe.answer(
            probe.Case(said=[LIKES], text=SHUNS), Library(home).get("hashire-merosu"), Ports.at(home)
        )
    assert found["contradiction"]
    assert all("flash-lite" in request.model for request in server.requests)


@pytest.mark.parametrize(
    ("answer", "ok"), [(claims("太郎|likes|りんご"), True), (claims(), False), (Answer(status=404), False)]
)
async def test_the_doctor_tries_the_reader_on_a_line(home, reader, monkeypatch, answer, ok):
    monkeypatch.setenv("SONNA_READER_TIMEOUT_S", "20")
    reader.script(answer)
    (finding,) = await check(Ports.at(home))
    assert (finding.ok, bool(finding.mend)) == (ok, not ok)


@pytest.mark.parametrize(
    ("name", "cause"), [("openai:x", "SONNA_READER_URL"), ("gemini", "GEMINI_API_KEY"), ("llama", "openai:NAME")]
)
def test_a_reader_that_cannot_be_called_names_what_is_missing(monkeypatch, name, cause):
    monkeypatch.setenv("SONNA_READER", name)
    with pytest.raises(Mistake, match=cause):
        writing()
