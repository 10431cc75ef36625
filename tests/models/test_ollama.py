"""A real Ollama, with a model that is made for tests."""

import asyncio
import json

import httpx2
import pytest

from harness.gateway import running_gateway
from sonna.models import trial
from sonna.models.client import Models
from sonna.models.ollama import CONTEXT_TOKENS
from sonna.models.provider import ModelFailure, Prompt
from tests.support.ollama import MODEL, running_ollama
from tests.support.tiny_model import LINE, write_tiny_model

WRITER = f"openai:{MODEL}"
RIVER = "川を泳いで渡るとこ、好き"


@pytest.fixture
def ollama(tmp_path):
    with running_ollama(tmp_path, write_tiny_model(tmp_path / "tiny.gguf")) as running:
        yield running


@pytest.fixture
async def models(ollama, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", f"{ollama.url}/v1")
    models = Models()
    yield models
    await models.close()


async def test_a_call_that_gives_up_does_not_abort_the_loading(ollama, models):
    with ollama.loading_slowly() as loaders:
        while not loaders:
            with pytest.raises(ModelFailure, match="in time"):
                await models.complete(WRITER, Prompt("", "はい"), timeout_s=1)
        with pytest.raises(ModelFailure, match="in time"):
            await models.complete(WRITER, Prompt("", "はい"), timeout_s=1)
    await trial.warm_up(models, WRITER)
    assert (len(loaders), loaders[0].is_running()) == (1, True)


async def test_a_command_waits_for_the_loading_and_says_so(ollama, models, monkeypatch):
    monkeypatch.setattr(trial, "TIMEOUT_S", 3)
    await models.warm(WRITER)
    told = asyncio.get_running_loop().create_future()
    with ollama.loading_slowly():
        trying = asyncio.create_task(trial.try_model(WRITER, on_loading=told.set_result))
        await asyncio.wait([told, trying], return_when=asyncio.FIRST_COMPLETED)
    assert "loading the model" in told.result()
    assert (await trying).verdict == "ok"
    assert (await trial.try_model("openai:absent")).verdict == "no_model"


async def test_a_prompt_longer_than_ollamas_default_context_is_read_whole(ollama, models):
    schema = {"type": "object", "properties": {"open": {"const": ""}}, "required": ["open"]}
    reply = await models.complete(WRITER, Prompt("", "あ" * 5000, schema), effort="low", timeout_s=200)
    assert 5000 <= reply.input_tokens < CONTEXT_TOKENS
    assert json.loads(reply.text)["open"] == ""


def test_a_slowly_loading_ollama_is_found_and_chosen_and_then_writes_and_checks_a_chat(ollama, home, monkeypatch):
    monkeypatch.setenv("SONNA_MODEL_SERVERS", f"{ollama.url}/v1")
    with running_gateway(home) as gateway, httpx2.Client(base_url=f"{gateway.url}/v1", timeout=120) as http:
        [found] = http.get("/setup/servers").json()["servers"]
        assert (found["name"], found["models"]) == ("Ollama", [MODEL])

        def answer_to(text):
            session = http.post("/sessions", json={"work": "hashire-merosu", "seed": 1}).json()["id"]
            lines = http.post(f"/sessions/{session}/messages?wait=true", json={"text": text}).json()["lines"]
            events = http.get(f"/sessions/{session}/events").json()["events"]
            return [line["text"] for line in lines], {event["type"] for event in events}

        with ollama.loading_slowly() as loaders:
            [outage] = http.put("/setup/server", json={"url": found["url"], "model": MODEL}).json()["outages"]
            assert "読み込み中" in outage["text"]
            assert LINE not in answer_to(RIVER)[0]
            lines, logged = answer_to(RIVER)
            assert lines
            assert "model.called" not in logged
        while http.post("/setup/trial").json()["outages"]:
            pass
        lines, logged = answer_to(RIVER)
        assert (lines[0], "draft.checked" in logged) == (LINE, True)
        assert (len(loaders), loaders[0].is_running()) == (1, True)
