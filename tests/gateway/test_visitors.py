import sys
from contextlib import contextmanager
from datetime import timedelta

import httpx2
import pytest
from websockets.sync.client import connect

from harness.gateway import running_gateway
from sonna.gateway import visitors
from sonna.gateway.settings import Access
from sonna.runtime.clock import now
from tests.support.nginx import nginx

OPERATOR = {"Authorization": "Bearer the-operators-token"}
CHAT = {"work": "hashire-merosu"}


@contextmanager
def public(home, **access):
    access = Access(token="the-operators-token", public=True, **access)
    with (
        running_gateway(home, names=["gateway"], warm=(), access=access) as running,
        httpx2.Client(base_url=running.url, timeout=60) as http,
    ):
        yield http


def start_from(http, address, url=""):
    return http.post(f"{url}/v1/sessions", json=CHAT, headers={"X-Forwarded-For": address}).status_code


def test_visitors_start_chats_within_a_limit_for_each_address_and_for_the_day(home, monkeypatch):
    limits = {"public_chats_per_address": 1, "public_chats_per_day": 3, "proxies": ("127.0.0.1",)}
    with public(home, **limits) as http:
        addresses = ["192.0.2.1", "::ffff:192.0.2.1", "2001:db8::1", "2001:db8::2", "192.0.2.2", "192.0.2.3"]
        assert [start_from(http, address) for address in addresses] == [201, 429, 201, 429, 201, 429]
        assert http.post("/v1/sessions", json=CHAT, headers=OPERATOR).status_code == 201
    with public(home, **limits) as http:
        refusal = http.post("/v1/sessions", json=CHAT)
        assert "3 chats for today" in refusal.json()["detail"]
        monkeypatch.setattr(visitors, "now", lambda: now() + timedelta(seconds=int(refusal.headers["retry-after"])))
        assert start_from(http, "192.0.2.1") == 201


@pytest.mark.parametrize(
    ("proxies", "directives"),
    [((), ""), (("127.0.0.2",), "proxy_bind 127.0.0.2; proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;")],
)
def test_a_visitor_cannot_choose_the_address_that_is_counted(home, tmp_path, proxies, directives):
    if proxies and not sys.platform.startswith("linux"):
        pytest.skip("only Linux has all of 127.0.0.0/8")
    with (
        public(home, public_chats_per_address=1, proxies=proxies) as http,
        nginx(tmp_path, http.base_url, directives) as url,
    ):
        assert [start_from(http, address, url) for address in ("192.0.2.1", "192.0.2.2")] == [201, 429]


def test_a_visitor_starts_only_plain_chats_and_a_refusal_is_not_counted(home):
    with public(home, public_chats_per_address=1) as http:
        bodies = [{"mode": "live"}, CHAT | {"writing": {"model": "openai:dear"}}, {"work": "unknown"}, CHAT]
        assert [http.post("/v1/sessions", json=body).status_code for body in bodies] == [401, 401, 404, 201]


def test_a_visitors_messages_are_limited_on_every_way_in(home):
    with public(home, public_messages_per_address=1) as http:
        chat = http.post("/v1/sessions", json=CHAT).json()
        path, body = f"/v1/sessions/{chat['id']}/messages", {"text": "こんにちは"}
        assert [http.post(path, json=body, params={"token": chat["token"]}).status_code for _ in "12"] == [202, 429]
        assert http.post(path, json=body, headers=OPERATOR).status_code == 202
        address = f"ws://{http.base_url.netloc.decode()}/ws?version=1&session={chat['id']}&token={chat['token']}"
        with connect(address, proxy=None) as socket:
            socket.send('{"type": "chat", "content": "こんにちは"}')
            assert "1 messages for today" in next(frame for frame in socket if '"end"' in frame)
