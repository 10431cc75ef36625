"""Schemathesis over every operation of the OpenAPI document, with real ids among the generated ones.

With `SONNA_TEST_EXAMPLES=100`, it tries that many cases of each, and every boundary value as well.
"""

import os
import random
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import httpx2
import pytest
import schemathesis
from hypothesis import Phase, settings
from schemathesis.specs.openapi import checks

from harness.gateway import running_gateway
from harness.models import ModelServer
from sonna.gateway import playing
from sonna.gateway.app import create_app

WORK, CHANNEL = "hashire-merosu", "tea-time"
EXAMPLES = int(os.environ.get("SONNA_TEST_EXAMPLES", "0"))
CHECKS = [
    schemathesis.checks.not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
OUTSIDE = (
    "GOOGLE_GEMINI_BASE_URL",
    "OPENAI_BASE_URL",
    "SONNA_READER_URL",
    "SONNA_VOICEVOX_URL",
    "SONNA_AIVISSPEECH_URL",
)

# Few generated bodies are accepted, so half of the cases keep only one of their fields, on top of one of these.
ACCEPTED = {
    "/v1/setup/gemini-key": {"key": "a-key-for-the-local-server"},
    "/v1/sessions": {"work": WORK},
    "/v1/sessions/{id}/messages": {"text": "本当に？"},
    "/v1/sessions/{id}/cues": {"kind": "card", "text": "水を飲んで"},
    "/v1/channels/{id}": {"voice": False},
    "/v1/chat/completions": {"model": WORK, "messages": [{"role": "user", "content": "こんばんは"}]},
}

# The gateway's thread draws span ids from `random` while cases are being generated.
pytestmark = pytest.mark.filterwarnings("ignore::hypothesis.errors.HypothesisDeprecationWarning")
config = schemathesis.Config.from_dict(
    {"seed": 1, "generation": {"mode": "all"}, "phases": {"coverage": {"enabled": EXAMPLES > 0}}}
)
schema = schemathesis.openapi.from_dict(create_app(None).openapi(), config=config)


def confine(patch, *urls):
    """Refuses every look-up and connection but to `urls`, and gives the list of those that were tried."""
    own, tried = {("127.0.0.1", urlsplit(url).port) for url in urls}, []
    connect, look_up = socket.socket.connect, socket.getaddrinfo

    def require_own(address):
        if address not in own:
            tried.append(address)
            raise ConnectionRefusedError(f"{address} is no server of this test's")

    def connect_if_own(sock, address):
        if sock.family != socket.AF_UNIX:
            require_own(address[:2])
        return connect(sock, address)

    def look_up_if_own(host, port, *options, **named):
        require_own((host.decode() if isinstance(host, bytes) else host, port))
        return look_up(host, port, *options, **named)

    patch.setattr(socket.socket, "connect", connect_if_own)
    patch.setattr(socket, "getaddrinfo", look_up_if_own)
    return tried


class Site:
    """A gateway with a chat that has heard claims, a show, and a voiced chat that has had its reveal."""

    def __init__(self, gateway, http, tried, models_url):
        self.gateway, self.http, self.tried, self.models_url = gateway, http, tried, models_url
        self.chat, self.show = self._start(work=WORK), self._start(mode="live")
        for text in ("川を泳いで渡るとこ、好き", "王様に捕まるとこは？"):
            self._post(self.chat, "messages?wait=true", text=text)
        self.revealed = self._start(work=WORK, voice=True)
        self._post(self.revealed, "messages", text="山賊のとこは？")
        gateway.call(self._hear_a_line(self.revealed))
        self._post(self.revealed, "reveal")
        self._post(self.show, "messages", text="こんばんは")
        self.lengths = {each: http.get(f"/v1/sessions/{each}").json()["seq"] for each in (self.chat, self.show)}
        self._post(self.show, "reveal")
        self.claims = [claim["id"] for claim in http.get(f"/v1/sessions/{self.chat}/quiz").json()["claims"]]
        self._post(self.chat, "reveal")
        assert self.claims

    def reopened(self):
        """Copies of the chat and the show, as they were before their reveals. Deleting one leaves its original."""
        fork = self.gateway.studio.sessions.fork
        return [self.gateway.call(fork(*each, related=False)).id for each in self.lengths.items()]

    def _start(self, **wanted):
        return self.http.post("/v1/sessions", json=wanted | {"seed": 1}).raise_for_status().json()["id"]

    def _post(self, session, route, **body):
        self.http.post(f"/v1/sessions/{session}/{route}", json=body).raise_for_status()

    async def _hear_a_line(self, session):
        async for _, shown in playing.listen(self.gateway.studio.sessions, session):
            if shown.event == "line":
                self.line = shown.id
                return


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Every outside address points at one local server, no wiki is asked, and no connector runs."""
    with ExitStack() as stack:
        patch, models = stack.enter_context(pytest.MonkeyPatch.context()), stack.enter_context(ModelServer(key=None))
        home = tmp_path_factory.mktemp("contract")
        for name, value in (
            dict.fromkeys(OUTSIDE, models.url) | {"SONNA_MODEL": "offline", "SONNA_HOME": home}
        ).items():
            patch.setenv(name, str(value))
        gateway = stack.enter_context(running_gateway(home))
        http = stack.enter_context(httpx2.Client(base_url=gateway.url, timeout=120))
        yield Site(gateway, http, confine(patch, gateway.url, models.url), models.url)


@pytest.fixture
def with_real_ids(site, request):
    """Puts real ids into most cases, so that they get past the 404."""
    chance, (chat, show) = random.Random(request.node.name), site.reopened()
    site.http.put(f"/v1/channels/{CHANNEL}", json={"voice": False}).raise_for_status()
    real = {"work": [WORK], "model": [WORK], "line": [site.line], "claim": site.claims, "key": ["neutral"]}
    ids = {"works": [WORK], "models": [WORK], "channels": [CHANNEL], "cast": ["shiori"]}

    def substitute(case):
        # An open session's stream has no end, and a show may keep a waiting caller for a minute.
        sessions = [] if case.method == "DELETE" else [site.chat, site.revealed]
        if not case.path.endswith("/stream"):
            sessions += [chat, chat] if (case.query or {}).get("wait") else [chat, show, show]
        if case.path in ACCEPTED and isinstance(case.body, dict) and chance.random() < 0.5:
            kept = chance.choice([{}, *({name: value} for name, value in case.body.items())])
            case.body = ACCEPTED[case.path] | kept
        if case.path.startswith("/v1/setup/server") and isinstance(case.body, dict):
            case.body["url"] = site.models_url
        choices = real | {"id": ids.get(case.path.removeprefix("/v1/").partition("/")[0], sessions)}
        for place in (case.path_parameters, case.body):
            for name in sorted(choices.keys() & place) if isinstance(place, dict) else ():
                if chance.random() < 0.85:
                    place[name] = chance.choice(choices[name])
        if case.path.endswith("/guesses") and isinstance(case.body, dict) and chance.random() < 0.5:
            case.body = dict(zip(site.claims, case.body.values(), strict=False))
        return case

    yield substitute
    for each in site.http.get("/v1/sessions", params={"limit": 10_000}).json()["sessions"]:
        if each["mode"] == "live" or each["voice"]:
            site.gateway.call(site.gateway.studio.sessions.close(each["id"]))


@schema.parametrize()
@settings(max_examples=EXAMPLES or 12, phases=[Phase.explicit, Phase.generate])
def test_no_request_gets_a_server_error_or_a_reply_outside_the_contract(case, site, with_real_ids):
    with_real_ids(case).call_and_validate(base_url=site.gateway.url, checks=CHECKS, timeout=120)
    assert site.tried == []


def test_no_generated_request_has_faulted_a_session(site):
    sessions = site.http.get("/v1/sessions", params={"limit": 10_000}).json()["sessions"]
    faults = {each["id"]: site.http.get(f"/v1/sessions/{each['id']}").json()["fault"] for each in sessions}
    assert {session: service for session, service in faults.items() if service} == {}
