"""A gateway's process: how it stops, and how it bears a Redis that is away and a listener that does not read."""

import http.client
import json
import os
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from itertools import islice
from urllib.parse import urlsplit

import httpx2
import pytest

from harness.commands import SONNA, Up
from harness.fleet.servers import redis_nodes, wait_until
from harness.gateway import running_gateway
from sonna.events.messages import MAX_MESSAGE_CHARS, MessagePosted
from sonna.gateway import inputs
from sonna.gateway.routes import sessions as routes
from sonna.gateway.settings import Limits


@pytest.fixture
def node(tmp_path, monkeypatch):
    with redis_nodes(tmp_path) as [node]:
        monkeypatch.setenv("SONNA_REDIS_URL", node.url)
        yield node


@contextmanager
def running(service, stdout=subprocess.PIPE):
    command = [SONNA, "run", service, "--port", "0"]
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def start(client, **wanted):
    return f"/v1/sessions/{client.post('/v1/sessions', json=wanted or {'work': 'hashire-merosu'}).json()['id']}"


def connection_to(url):
    return closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=120))


def test_a_process_whose_output_nobody_reads_still_serves_and_stops(node):
    reading, writing = os.pipe()
    os.close(reading)
    with running("delivery", stdout=writing) as process:
        os.close(writing)
        warning = json.loads(process.stderr.readline())["message"]
        assert httpx2.get(warning.split()[2].rstrip(",") + "/healthz").status_code == 200
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (0, "")


def test_a_stopping_gateway_answers_every_request_that_is_under_way(node):
    with (
        running("gateway") as process,
        httpx2.Client(base_url=(url := Up(process).url), timeout=120) as client,
        connection_to(url) as unfinished,
        ThreadPoolExecutor() as threads,
    ):
        path = start(client)
        unfinished.request("POST", f"{path}/messages", headers={"Content-Length": "20"})
        waiting = threads.submit(client.post, f"{path}/messages?wait=true", json={"text": "こんばんは"})
        with client.stream("GET", f"{path}/stream") as stream:
            lines = stream.iter_lines()
            assert "event: message" in lines
            process.terminate()
            assert [line for line in lines if line.startswith("event:")] == []
        assert (waiting.result().status_code, waiting.result().json()["seq"]) == (202, 2)
        refusal = unfinished.getresponse()
        assert (refusal.status, refusal.getheader("retry-after")) == (503, "2")
        assert process.wait() == 0


def test_while_redis_is_down_requests_get_a_503_and_afterwards_all_goes_on(node):
    with running("gateway") as process, httpx2.Client(base_url=Up(process).url, timeout=120) as client:
        path = start(client)
        message = {"url": f"{path}/messages", "json": {"text": "ただいま"}, "headers": {"Idempotency-Key": "1"}}
        with client.stream("GET", f"{path}/stream") as stream:
            lines = stream.iter_lines()
            assert "event: notice" in lines
            node.kill()
            refusals = [client.post(**message), client.post("/v1/sessions", json={"mode": "live"})]
            refusals += [client.get(route) for route in ("/healthz", path, f"{path}/stream", f"{path}/events")]
            node.start()
            assert client.post(**message).json()["seq"] == 2
            assert "event: message" in lines
    assert {(each.status_code, each.headers["retry-after"], each.json()["detail"][:22]) for each in refusals} == {
        (503, "2", "Redis is not available")
    }


@contextmanager
def stalled_listener(home, **options):
    """A session with more to show than the sockets' buffers hold, and a stream of it that nobody reads."""
    flood = [MessagePosted(message=f"m{number}", text="あ" * MAX_MESSAGE_CHARS) for number in range(1500)]

    async def post_all(sessions, session):
        async with sessions.viewing(session) as (aggregate, _):
            await inputs.append(aggregate, lambda view: flood)

    with (
        running_gateway(home, names=["gateway"], **options) as gateway,
        httpx2.Client(base_url=gateway.url, timeout=120) as client,
        connection_to(gateway.url) as slow,
    ):
        path = start(client, mode="live")
        slow.connect()
        slow.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        slow.request("GET", f"{path}/stream")
        unread = slow.getresponse()
        gateway.call(post_all(gateway.studio.sessions, path.rpartition("/")[2]))
        yield client, path, unread, [each.message for each in flood]


def first_ids(lines, count):
    return list(islice((json.loads(line[5:])["id"] for line in lines if line.startswith("data:")), count))


def test_a_listener_that_does_not_read_holds_nobody_up_and_misses_nothing(home, monkeypatch):
    monkeypatch.setattr(routes, "_SLOW_LISTENER_S", None)
    with stalled_listener(home) as (client, path, unread, sent):
        sent.append(client.post(f"{path}/messages", json={"text": "最後"}).json()["id"])
        with client.stream("GET", f"{path}/stream") as quick:
            assert first_ids(quick.iter_lines(), len(sent)) == sent
        assert first_ids((line.decode() for line in unread), len(sent)) == sent


def test_a_listener_that_never_reads_gives_its_place_up(home, monkeypatch, caplog):
    monkeypatch.setattr(routes, "_SLOW_LISTENER_S", 0.1)

    def has_room():
        with client.stream("GET", f"{path}/stream?after=9999") as another:
            return another.status_code == 200

    with stalled_listener(home, limits=Limits(max_listeners=1)) as (client, path, _, _):
        wait_until(has_room, "the listener to be dropped")
    assert "has stopped reading" in caplog.text
    assert "Traceback" not in caplog.text
