"""The server that Sonna keeps: a real llama.cpp."""

import asyncio
import json
import re
import subprocess
import sys

import httpx2
import numpy as np
import pytest

from harness.fleet.servers import wait_until
from harness.llama import small_model
from harness.minilm import minilm
from sonna.models.client import Models
from sonna.models.local.catalogue import resolve
from sonna.models.local.server import Server
from sonna.models.provider import ModelFailure, Prompt
from tests.support.local import llama_processes

SCHEMA = {"type": "object", "properties": {"colour": {"enum": ["red", "blue"]}}, "required": ["colour"]}
ASKED = Prompt("", "What colour is the sea?", SCHEMA | {"additionalProperties": False}, max_tokens=200)


@pytest.fixture
async def models():
    opened = Models()
    yield opened
    await opened.close()


@pytest.fixture(scope="module")
def real():
    """Fetched before any test moves the cache."""
    return {"chat": small_model(), "embedding": minilm()}


def test_it_listens_on_loopback_alone_and_answers_only_its_own_key(tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("LLAMA_API_KEY", "the-users-own")
    with Server(resolve(tiny)) as server:
        address = server.wait()

        def status(key):
            headers = {"Authorization": f"Bearer {key}"}
            return httpx2.post(f"{address.url}/tokenize", json={"content": "猫"}, headers=headers).status_code

        assert (status(address.key), status("the-users-own")) == (200, 401)
        keeper, llama = llama_processes(tmp_path)
        assert {each.laddr.ip for each in llama.net_connections()} == {"127.0.0.1"}
        shown = [*keeper.cmdline(), *llama.cmdline(), repr(address), (server.folder / "server.log").read_text()]
        assert not [text for text in shown if address.key in text]
        assert server.folder.stat().st_mode & 0o077 == 0


def test_processes_share_one_server_which_ends_with_the_last_even_by_kill_9(tiny, tmp_path):
    holding = (
        "import sys; from sonna.models.local import catalogue, server\n"
        "with server.Server(catalogue.resolve(sys.argv[1])) as it: print(it.wait().pid, flush=True); sys.stdin.read()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holding, tiny], **pipes) as other:
        pid = int(other.stdout.readline())
        for _ in range(2):
            with Server(resolve(tiny)) as server:
                assert server.wait().pid == pid
        other.kill()
    wait_until(lambda: not llama_processes(tmp_path), "the server to stop")


@pytest.mark.parametrize("victim", [1, 0], ids=["the server", "its keeper"])
async def test_a_call_after_a_kill_is_answered_by_a_new_server(tiny, tmp_path, models, victim):
    await models.complete(tiny, ASKED)
    before = llama_processes(tmp_path)
    before[victim].kill()
    assert "colour" in json.loads((await models.complete(tiny, ASKED)).text)
    wait_until(lambda: before[1] not in llama_processes(tmp_path), "the old server to be gone")
    assert len(llama_processes(tmp_path)) == 2


async def test_a_call_that_gives_up_does_not_interrupt_the_loading(tiny, tmp_path, models):
    call = asyncio.create_task(models.complete(tiny, ASKED))
    await asyncio.to_thread(wait_until, lambda: llama_processes(tmp_path), "the keeper")
    call.cancel()
    keeper = llama_processes(tmp_path)[0]
    await models.complete(tiny, ASKED)
    assert llama_processes(tmp_path)[0] == keeper


async def test_a_proxy_for_the_internet_is_not_asked(hub, tiny, models, monkeypatch):
    monkeypatch.setenv("http_proxy", hub.url)
    monkeypatch.setenv("no_proxy", "example.invalid")
    assert (await models.complete(tiny, ASKED)).text


async def test_a_model_that_is_not_downloaded_fails_at_once_and_downloads_nothing(hub, models):
    with pytest.raises(ModelFailure, match="sonna models pull gemma-4-e4b"):
        await models.complete("local:gemma-4-e4b", ASKED)
    assert not hub.starts


async def test_a_trained_model_is_held_to_the_schema_and_two_fixed_prompts_stay_cached(real, hub, models):
    name, fixed = f"local:{real['chat']}", ["You write about the sea. " * 16, "Check each line with care. " * 16]
    for user in ("Night?", "Noon?"):
        for system in fixed:
            reply = await models.complete(name, Prompt(system, user, ASKED.schema, 200, 0), timeout_s=240)
            assert json.loads(reply.text)["colour"] in ("red", "blue")
    log = (Server(resolve(name)).folder / "server.log").read_text()
    read = [int(count) for count in re.findall(r"prompt eval time = .*?/ +(\d+) tokens", log)]
    assert min(read[:2]) > 4 * max(read[2:])


async def test_embeddings_are_near_by_meaning_and_take_a_text_of_any_length(real, hub, models):
    name, passages = (
        f"local:{real['embedding']}",
        ["濁流を泳ぎ切った。", "妹の結婚式を挙げた。", "王は人を疑う。" * 400],
    )
    vectors = np.array(await models.embed(name, passages, timeout_s=240))
    queries = np.array(await models.embed(name, ["川を渡るところ", "妹が嫁に行くところ"], query=True))
    assert (queries @ vectors.T).argmax(axis=1).tolist() == [0, 1]
