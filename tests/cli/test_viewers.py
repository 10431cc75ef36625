"""`sonna viewers forget`, beside running processes and on real servers."""

import httpx2
import pytest

from harness.commands import sonna
from harness.fleet.servers import newest_program, redis_nodes
from harness.gateway import running_gateway
from sonna.runtime.scrub import scrub
from tests.support.files import holding

THEM, OTHER = {"id": "UC-x9f3k", "name": "月見だんご"}, {"id": "UC-other", "name": "みかん"}
TRACES = (*THEM.values(), "ヌートリア")


@pytest.fixture
def redis_url(home, monkeypatch):
    """An outside cluster, which keeps its files under `home`, so that the search covers them."""
    (home / "redis").mkdir(parents=True)
    with redis_nodes(home / "redis", 3, newest_program()) as nodes:
        monkeypatch.setenv("SONNA_REDIS_URL", nodes[0].url)
        yield nodes[0].url


def test_a_viewer_is_erased_from_a_running_show_and_from_redis_files(home, redis_url):
    program = newest_program()
    with running_gateway(home, warm=(), redis_url=redis_url) as gateway, httpx2.Client(timeout=120) as http:
        show = http.post(f"{gateway.url}/v1/sessions", json={"mode": "live", "work": "gongitsune"}).json()["id"]
        url = f"{gateway.url}/v1/sessions/{show}"

        def ask(viewer, text):
            return http.post(f"{url}/messages?wait=true", json={"text": text, "viewer": viewer}).json()

        ask(THEM, "こんばんは")
        ask(THEM, "うちのヌートリアがかわいい")
        # Now their words are in a compressed snapshot.
        gateway.call(scrub(gateway.studio.store.ports.redis))
        assert holding(home, "ヌートリア", redis_program=program) == {"redis"}
        assert "ヌートリア" in http.get(f"{url}/history/comments").text

        erased = sonna("viewers", "forget", THEM["id"])

        assert (erased.returncode, erased.stdout) == (0, f"erased from {show}\n"), erased.stderr
        assert holding(home, *TRACES, redis_program=program) == set()
        assert ask(OTHER, "ごんはどうして栗を持っていったの？")["outcome"] == "answered"
        assert http.post(f"{url}/reveal", json={}).json()["lines"]
        for route in ("stream", "history/comments", "history/turns", "events", "report", "quiz"):
            answer = http.get(f"{url}/{route}")
            assert answer.is_success, route
            assert not any(trace in answer.text for trace in TRACES), route
    replayed = sonna("replay", show, "--verify")
    assert (replayed.returncode, replayed.stdout.splitlines()[1][:24]) == (0, "not verified: records 2 ")


def test_with_nobody_to_erase_it_says_so_and_still_clears_what_a_killed_redis_left(home):
    (home / "redis").mkdir(parents=True)
    (left := home / "redis/temp-rewriteaof-1.aof").write_text("ヌートリア")
    assert sonna("viewers", "forget", "nobody").stdout == "no session holds the viewer 'nobody'\n"
    assert not left.exists()
