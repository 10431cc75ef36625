from contextlib import contextmanager

import httpx2
import pytest
from redis import Redis

from harness.gateway import running_gateway
from sonna.gateway.settings import Access, Limits
from sonna.runtime.embedded import embedded_redis
from tests.support.nginx import nginx

OPERATOR = {"Authorization": "Bearer the-operators-token"}


@contextmanager
def client_of(home, **options):
    with (
        running_gateway(home, names=["gateway"], **options) as running,
        httpx2.Client(base_url=running.url, timeout=60) as http,
    ):
        yield http


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:1", "Origin": "http://[::1]:3000"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "127.0.0.1.rebound.example"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://localhost.other.example"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_on_loopback_only_loopback_hosts_and_origins_pass(http, headers, status):
    assert http.get("/v1/works", headers=headers).status_code == status


@pytest.mark.parametrize("header", ["Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-IP", "Via"])
def test_with_no_token_set_a_forwarded_request_is_refused(http, header):
    refusal = http.get("/v1/sessions", headers={header: "127.0.0.1"})
    assert (refusal.status_code, "set SONNA_TOKEN" in refusal.json()["detail"]) == (403, True)


def test_with_no_token_set_nothing_passes_nginx_although_it_adds_no_header(gateway, tmp_path):
    with nginx(tmp_path, gateway.url, "proxy_http_version 1.0;") as url:
        for refusal in (httpx2.get(f"{url}/v1/sessions"), httpx2.delete(f"{url}/v1/setup/gemini-key")):
            assert (refusal.status_code, "set SONNA_TOKEN" in refusal.json()["detail"]) == (403, True)


def test_with_a_token_only_the_gateways_own_origin_and_configured_ones_pass(home):
    with client_of(home, access=Access(origins=("https://front.example",), token="the-operators-token")) as http:
        asking = {"Origin": "https://front.example", "Access-Control-Request-Method": "POST"}
        assert http.options("/v1/sessions", headers=asking).headers["access-control-allow-origin"] == asking["Origin"]
        assert http.options("/v1/sessions", headers=asking | {"Origin": "https://other.example"}).status_code == 403
        own = {"Host": "sonna.example", "Origin": "https://sonna.example"}
        assert [http.get("/v1/sessions", headers=own | token).status_code for token in ({}, OPERATOR)] == [401, 200]


def test_a_pictures_address_opens_that_picture_alone_and_holds_no_token(home):
    (home / "cast").mkdir(parents=True)
    (home / "cast/a.png").write_bytes(b"a picture")
    (home / "cast/new.yaml").write_text("{id: new, name: 新人, role: theorist, manner: 元気, pictures: {happy: a.png}}")
    with client_of(home, access=Access(token="the-operators-token")) as http:
        address = http.get("/v1/cast", headers=OPERATOR).json()["cast"][-1]["pictures"]["happy"]
        assert (http.get(address).content, "the-operators-token" in address) == (b"a picture", False)
        assert http.get(f"/v1/cast?{address.partition('?')[2]}").status_code == 401


def test_limits_refuse_with_a_time_to_wait(home, start):
    limits = Limits(max_sessions=2, max_listeners=1, max_messages_per_s=0.01, max_waiting_messages=2)
    gift = {"gift": {"amount": 500, "currency": "JPY"}}
    with client_of(home, limits=limits) as http:
        live, chat = start(http, mode="live"), start(http)
        listener = live.stream()
        next(listener)
        assert [live.post("/messages", body).status_code for body in ({"text": "一"}, gift)] == [202, 202]
        assert [chat.post("/messages", gift).status_code for _ in range(2)] == [202, 202]
        refusals = [
            http.post("/v1/sessions", json={"mode": "live"}),
            live.get("/stream"),
            live.post("/messages", {"text": "二"}),
            chat.post("/messages", gift),
        ]
        listener.close()
    assert [refusal.status_code for refusal in refusals] == [429] * 4
    assert all(int(refusal.headers["retry-after"]) > 0 for refusal in refusals)


def test_a_body_without_a_length_is_cut_off_at_the_limit(http):
    assert http.post("/v1/sessions", content=(b" " * 100_000 for _ in range(6))).status_code == 413


def test_a_full_redis_is_a_503_and_the_message_can_be_sent_again(home, start):
    with client_of(home) as http, embedded_redis(home) as url, Redis.from_url(url) as redis:
        session = start(http)
        redis.config_set("maxmemory", 1)
        for refusal in (session.post("/messages", {"text": "一"}), http.get("/healthz")):
            assert (refusal.status_code, refusal.headers["retry-after"]) == (503, "2")
            assert "full" in refusal.json()["detail"]
        redis.config_set("maxmemory", 0)
        assert session.post("/messages", {"text": "一"}).json()["seq"] == 2
