"""What the page may ask of `/v1/setup/local`. tests/pages/test_local_model.py has the whole way."""

import httpx2
import pytest
from huggingface_hub import constants

from harness.fleet.servers import wait_until
from harness.gateway import running_gateway
from sonna.models.local import memory, speed
from tests.support.local import CHUNK, downloads, llama_processes

ROUTE, WANTED = "/v1/setup/local", {"name": "qwen3.5-4b"}


@pytest.fixture
def http(hub, home, monkeypatch):
    # The library reads HF_ENDPOINT once, as it is imported.
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, hub.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    with (
        running_gateway(home, names=["gateway"], warm=()) as gateway,
        httpx2.Client(base_url=gateway.url, timeout=60) as client,
    ):
        yield client
        client.delete(ROUTE)


def settled(http):
    wait_until(lambda: not http.get(ROUTE).json()["busy"], "the installation to end")
    return http.get(ROUTE).json()


def test_a_request_can_name_no_file_no_embedder_and_nothing_against_the_environment(http, hub, tmp_path, monkeypatch):
    refused = {str(tmp_path / "tiny.gguf"): 404, "qwen3-embedding-0.6b": 400, "": 404}
    assert {name: http.put(ROUTE, json={"name": name}).status_code for name in refused} == refused
    monkeypatch.setenv("SONNA_MODEL", "offline")
    assert http.put(ROUTE, json=WANTED).status_code == 409
    assert (http.get(ROUTE).json()["state"], hub.starts) == ("absent", [])


def test_a_small_machine_is_offered_nothing_and_downloads_nothing(http, hub, monkeypatch):
    monkeypatch.setattr(memory, "total_bytes", lambda: 4 * 2**30)
    assert http.get(ROUTE).json()["model"] is None
    http.put(ROUTE, json=WANTED)
    assert (settled(http)["problem"]["code"], hub.starts) == ("memory", [])


def test_a_stopped_download_is_resumed_and_a_slow_model_is_not_kept_in_memory(http, hub, tmp_path, monkeypatch):
    monkeypatch.setattr(speed, "LONGEST_TURN_S", 0)
    hub.hold_at = CHUNK + 1
    for _ in range(2):
        assert http.put(ROUTE, json=WANTED).json()["busy"]
    wait_until(lambda: [part.stat().st_size for part in downloads("*.part")] == [CHUNK], "the first chunk")
    assert not http.delete(ROUTE).json()["chosen"]
    hub.release()
    http.put(ROUTE, json=WANTED)
    status = settled(http)
    assert (status["state"], status["slow"], status["writes"], hub.starts) == ("ready", True, False, [0, CHUNK])
    wait_until(lambda: not llama_processes(tmp_path), "the server to stop")
    assert http.put(f"{ROUTE}/wait", json={"wait": True}).json()["writes"]
