"""Every route, with every kind of token."""

import re
from pathlib import Path
from types import SimpleNamespace

import httpx2
import pytest
from fastapi import APIRouter
from websockets.sync.client import connect

from harness.gateway import running_gateway
from sonna.gateway import app
from sonna.gateway.settings import Access
from tests.support.nginx import nginx

TOKEN = "the-operators-token"

ANYONE = {"nobody", "another session", "another stage", "viewer", "stage", "operator"}
ANY_TOKEN = ANYONE - {"nobody"}
SESSION = {"viewer", "stage", "operator"}
VIEWER = {"viewer", "operator"}
STAGE = {"stage", "operator"}
OPERATOR = {"operator"}

ADMITTED = {
    "GET /healthz": ANYONE,
    "GET /metrics": OPERATOR,
    "POST /v1/audio/speech": OPERATOR,
    "GET /v1/cast": ANY_TOKEN,
    "GET /v1/cast/{id}/pictures/{key}": ANY_TOKEN,
    "GET /v1/channels": OPERATOR,
    "GET /v1/channels/{id}": OPERATOR,
    "PUT /v1/channels/{id}": OPERATOR,
    "DELETE /v1/channels/{id}": OPERATOR,
    "GET /v1/channels/{id}/show": STAGE,
    "POST /v1/channels/{id}/shows": OPERATOR,
    "GET /v1/characters": OPERATOR,
    "POST /v1/characters": OPERATOR,
    "PUT /v1/characters/{id}": OPERATOR,
    "DELETE /v1/characters/{id}": OPERATOR,
    "POST /v1/characters/cards": OPERATOR,
    "POST /v1/characters/pictures": OPERATOR,
    "POST /v1/characters/preview": OPERATOR,
    "POST /v1/characters/voice": OPERATOR,
    "POST /v1/chat/completions": OPERATOR,
    "GET /v1/console": OPERATOR,
    "POST /v1/imports/file": OPERATOR,
    "POST /v1/imports/files": OPERATOR,
    "POST /v1/imports/title": OPERATOR,
    "GET /v1/models": OPERATOR,
    "GET /v1/models/{id}": OPERATOR,
    "GET /v1/scripts": OPERATOR,
    "GET /v1/sessions": OPERATOR,
    "POST /v1/sessions": OPERATOR,
    "GET /v1/sessions/{id}": SESSION,
    "GET /v1/sessions/{id}/audio/{line}.wav": SESSION,
    "GET /v1/sessions/{id}/connectors": OPERATOR,
    "PUT /v1/sessions/{id}/connectors": SESSION,
    "POST /v1/sessions/{id}/cues": OPERATOR,
    "GET /v1/sessions/{id}/desk": OPERATOR,
    "PUT /v1/sessions/{id}/disputes/{claim}": VIEWER,
    "GET /v1/sessions/{id}/events": OPERATOR,
    "PUT /v1/sessions/{id}/guesses": VIEWER,
    "GET /v1/sessions/{id}/history": OPERATOR,
    "GET /v1/sessions/{id}/history/calls": OPERATOR,
    "GET /v1/sessions/{id}/history/comments": OPERATOR,
    "GET /v1/sessions/{id}/history/latencies": OPERATOR,
    "GET /v1/sessions/{id}/history/ledger": OPERATOR,
    "GET /v1/sessions/{id}/history/record": OPERATOR,
    "GET /v1/sessions/{id}/history/turns": OPERATOR,
    "GET /v1/sessions/{id}/limit": VIEWER,
    "PUT /v1/sessions/{id}/limit": VIEWER,
    "POST /v1/sessions/{id}/messages": SESSION,
    "GET /v1/sessions/{id}/outages": SESSION,
    "POST /v1/sessions/{id}/playback": SESSION,
    "GET /v1/sessions/{id}/quiz": VIEWER,
    "GET /v1/sessions/{id}/report": OPERATOR,
    "GET /v1/sessions/{id}/reveal": SESSION,
    "POST /v1/sessions/{id}/reveal": VIEWER,
    "GET /v1/sessions/{id}/reveal.md": SESSION,
    "GET /v1/sessions/{id}/stream": SESSION,
    "POST /v1/sessions/{id}/turns/{turn}/stop": VIEWER,
    "PUT /v1/sessions/{id}/voice": VIEWER,
    "DELETE /v1/sessions/{id}": VIEWER,
    "GET /v1/setup": OPERATOR,
    "GET /v1/setup/local": OPERATOR,
    "PUT /v1/setup/local": OPERATOR,
    "DELETE /v1/setup/local": OPERATOR,
    "PUT /v1/setup/local/wait": OPERATOR,
    "PUT /v1/setup/gemini-key": OPERATOR,
    "DELETE /v1/setup/gemini-key": OPERATOR,
    "PUT /v1/setup/server": OPERATOR,
    "POST /v1/setup/server/models": OPERATOR,
    "GET /v1/setup/servers": OPERATOR,
    "POST /v1/setup/trial": OPERATOR,
    "PUT /v1/setup/writer": OPERATOR,
    "GET /v1/viewers/{id}": OPERATOR,
    "GET /v1/works": OPERATOR,
    "DELETE /v1/viewers/{id}": OPERATOR,
    "GET /v1/works/{id}": OPERATOR,
    "GET /v1/works/{id}/report": OPERATOR,
    "PUT /v1/works/{id}/title": OPERATOR,
    "DELETE /v1/works/{id}": OPERATOR,
    "GET /v1/works/{id}/preparation": OPERATOR,
    "POST /v1/works/{id}/preparation": OPERATOR,
    "DELETE /v1/works/{id}/preparation": OPERATOR,
}
FOR_VISITORS = {"GET /v1/cast", "GET /v1/cast/{id}/pictures/{key}", "GET /v1/works", "GET /v1/works/{id}"}
FOR_VISITORS |= {"POST /v1/sessions"}


def bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def site_with(home, access):
    with (
        running_gateway(home, names=["gateway", "director", "delivery"], warm=(), access=access) as running,
        httpx2.Client(base_url=running.url, headers=bearing(TOKEN), timeout=60) as operator,
    ):
        yield SimpleNamespace(url=running.url, operator=operator)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    yield from site_with(tmp_path_factory.mktemp("private"), Access(token=TOKEN))


@pytest.fixture(scope="module")
def public_site(tmp_path_factory):
    yield from site_with(tmp_path_factory.mktemp("public"), Access(token=TOKEN, public=True))


def chat_on(site):
    return site.operator.post("/v1/sessions", json={"work": "hashire-merosu"}).raise_for_status().json()


def show_on(site, channel):
    site.operator.put(f"/v1/channels/{channel}", json={"voice": False}).raise_for_status()
    return site.operator.post(f"/v1/channels/{channel}/shows", json={"replace": True}).raise_for_status().json()


def admitted_at(site, url):
    """Who gets past the token check of each route. A body is `{}`, and a name that is no session's is unknown."""
    chat, show = chat_on(site), show_on(site, "night")
    callers = {
        "nobody": (None, chat),
        "another session": (chat_on(site)["token"], chat),
        "another stage": (show_on(site, "day")["token"], show),
        "viewer": (chat["token"], chat),
        "stage": (show["token"], show),
        "operator": (TOKEN, show),
    }
    paths = site.operator.get("/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path}" for path, methods in paths.items() for method in methods]
    admitted = {route: set() for route in sorted(routes, key=lambda route: route.startswith("DELETE"))}
    with httpx2.Client(base_url=url, timeout=60) as http:
        for route, callers_admitted in admitted.items():
            for caller, (token, session) in callers.items():
                own = route.replace("sessions/{id}", f"sessions/{session['id']}").replace(
                    "channels/{id}", "channels/night"
                )
                method, path = re.sub(r"\{\w+\}", "unknown", own).split()
                with http.stream(method, path, json=None if method == "GET" else {}, headers=bearing(token)) as answer:
                    assert answer.status_code < 500, (route, caller)
                    if answer.status_code not in (401, 403):
                        callers_admitted.add(caller)
    return admitted


def test_each_route_admits_only_the_tokens_that_fit_it_on_loopback_too(site):
    assert admitted_at(site, site.url) == ADMITTED


@pytest.mark.parametrize("directives", ["", "proxy_set_header Host localhost;"], ids=["bare", "as localhost"])
def test_behind_nginx_the_same_tokens_are_needed(site, tmp_path, directives):
    with nginx(tmp_path, site.url, directives) as url:
        assert admitted_at(site, url) == ADMITTED


def test_being_public_opens_only_the_shelf_and_starting_a_chat(public_site):
    assert admitted_at(public_site, public_site.url) == ADMITTED | dict.fromkeys(FOR_VISITORS, ANYONE)


def test_a_route_that_declares_no_right_stops_the_gateway_from_being_built(monkeypatch):
    router = APIRouter()
    router.add_api_route("/v1/forgotten", lambda: None)
    monkeypatch.setattr(app, "ROUTERS", (router,))
    with pytest.raises(TypeError, match=r"/v1/forgotten.* declares no right"):
        app.create_app(None)


@pytest.mark.parametrize("on_a_channel", [True, False])
def test_the_stages_token_neither_ends_the_show_nor_reaches_a_viewers_private_talk(site, on_a_channel):
    show = show_on(site, "night") if on_a_channel else site.operator.post("/v1/sessions", json={"mode": "live"}).json()
    path, public = f"/v1/sessions/{show['id']}", {"text": "さっきの話の続き", "viewer": {"id": "u1", "name": "たぬき"}}
    private, key = public | {"private": True}, {"Idempotency-Key": "1"}
    assert site.operator.post(f"{path}/messages", json=private, headers=key).status_code == 202
    with httpx2.Client(base_url=site.url + path, params={"token": show["token"]}) as stage:
        assert stage.post("/reveal", json={}).status_code == 403
        assert stage.post("/messages", json=private).status_code == 403
        assert stage.post("/messages", params={"wait": True}, json=public, headers=key).status_code == 409
        assert stage.post("/messages", json=public).status_code == 202
        assert stage.get("/reveal").status_code == 409
    assert site.operator.get(path).json()["open"]


def test_the_log_holds_no_sessions_token(site):
    chat = chat_on(site)
    assert chat["token"].partition(".")[2] not in site.operator.get(f"/v1/sessions/{chat['id']}/events").text


def test_the_manuals_nginx_block_passes_a_page_on_its_public_origin_and_a_socket(site, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/operations.md").read_text(encoding="utf-8")
    directives = re.search(r"proxy_pass http\S+;(.*?)\}", manual, re.DOTALL)[1]
    public = {"Host": "sonna.example", "Origin": "https://sonna.example"} | bearing(TOKEN)
    with nginx(tmp_path, site.url, directives) as url, connect(f"ws{url[4:]}/ws?token={TOKEN}", proxy=None) as socket:
        assert "session.ready" in socket.recv(60)
        assert httpx2.post(f"{url}/v1/sessions", json={"mode": "live"}, headers=public).status_code == 201
