"""The OpenAI-compatible writer against a real llama.cpp server. The model knows next to no Japanese."""

import re
from contextlib import suppress
from datetime import UTC, datetime

import pytest

from harness.llama import llama
from sonna.claims.checker.evidence import Evidence
from sonna.claims.checker.prompt import prompt_for
from sonna.claims.checker.request import Check
from sonna.events.drafts import LineDeclared, LineDrafted
from sonna.models import trial
from sonna.models.client import Models
from sonna.models.provider import ModelFailure, Prompt
from sonna.runtime.service import Ports
from sonna.wiring import services
from tests.persona.stage import Stage

MODEL = "openai:small"
PATIENCE_S = 600

pytestmark = pytest.mark.timeout(1200)


@pytest.fixture(scope="module")
def url():
    with llama(context=2048) as url:
        yield url


@pytest.fixture(autouse=True)
def configured(url, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", url)
    monkeypatch.setenv("SONNA_MODEL", MODEL)
    monkeypatch.setattr(trial, "TIMEOUT_S", PATIENCE_S)


async def test_a_local_server_needs_no_key_and_this_model_takes_no_effort():
    assert (await trial.try_model()).verdict == "ok"
    assert not await trial.takes_effort(MODEL)


async def test_a_prompt_beyond_the_servers_context_is_a_failure_that_says_so():
    models = Models()
    with pytest.raises(ModelFailure, match="context"):
        await models.complete(MODEL, Prompt("", "峠" * 3000), timeout_s=PATIENCE_S)
    await models.close()


async def test_the_server_keeps_to_the_schema_and_only_japanese_passes_the_guards(home, monkeypatch):
    # This model may ramble on for minutes.
    monkeypatch.setattr("sonna.persona.model.prompt.MAX_TOKENS", 128)
    stage, ports = Stage(MODEL, work=None, mode="live"), Ports.at(home)
    stage.now = datetime.now(UTC)
    order, effects = stage.open("こんばんは", cause="greeting", budget_s=PATIENCE_S).order, services.persona(ports)
    _, *lines, answered, ended = [event async for batch in effects.run("s0-test", "write", order) for event in batch]
    await effects.close()
    assert re.match(rb'\s*\{\s*"open"', ports.texts.get("s0-test", answered.reply_digest))
    drafted = [line for line in lines if isinstance(line, LineDrafted)]
    assert [line.line for line in lines if isinstance(line, LineDeclared)] == [line.line for line in drafted]
    assert not [line.text for line in drafted if re.search(r'[{}"\\\ufffd]|^[ -~]*[A-Za-z]{3}[ -~]*$', line.text)]
    assert drafted if ended.outcome == "complete" else ended.reason


async def test_the_server_takes_the_checkers_schema():
    schema = prompt_for("峠の話", Check(()), Evidence((), (), ())).schema
    models, reply = Models(), ""
    call = await models.admit(MODEL)
    with suppress(ModelFailure):
        async for piece in call.stream(Prompt("", "Check line 1.", schema, max_tokens=48)):
            reply += piece
    await models.close()
    assert re.match(r'\s*\{\s*"lines"', reply)
