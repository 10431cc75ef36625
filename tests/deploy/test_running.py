"""One deployment of eleven processes serves every test here: eight services, Redis, the proxy and Jaeger."""

import json
from types import SimpleNamespace

import httpx2
import pytest
from prometheus_client.parser import text_string_to_metric_families

from harness.models import KEY, Answer, ModelServer, reply
from sonna.wiring.jaeger import local_jaeger
from sonna.wiring.services import NAMES
from tests.support.compose import deployed, eventually

pytestmark = pytest.mark.timeout(600)

PUBLIC = "sonna.example"
SAID = "川を泳いで渡るとこ、好き"


@pytest.fixture(scope="module")
def model():
    with ModelServer(reply("濁流のところだね。", "メロスは泳いで渡ったんだよ。")) as server:
        yield server


@pytest.fixture(scope="module")
def jaeger():
    with local_jaeger() as started:
        yield started


@pytest.fixture(scope="module")
def compose(tmp_path_factory, model, jaeger):
    dotenv = model.environment("openai") | {"SONNA_WIKI_URL": "off", "SONNA_LOG_LEVEL": "debug"}
    dotenv |= {
        "SONNA_PUBLIC": "true",
        "SONNA_PUBLIC_CHATS_PER_ADDRESS": "1",
        "OTEL_BSP_SCHEDULE_DELAY": "200",
        "SONNA_IDLE_S": "2",
    }
    with deployed(tmp_path_factory.mktemp("compose"), dotenv, jaeger.settings) as deployment:
        yield deployment


@pytest.fixture(scope="module")
def token(compose):
    return compose.exec("gateway", "sonna", "token", text=True).stdout.strip()


@pytest.fixture(scope="module")
def http(compose, token):
    headers = {"Host": PUBLIC, "Authorization": f"Bearer {token}"}
    with httpx2.Client(base_url=compose.url, headers=headers, timeout=120) as client:
        yield client


def hear(http, text):
    """Starts a voiced chat, and plays the answer to one message as a viewer's browser would."""
    created = http.post("/v1/sessions", json={"work": "hashire-merosu", "voice": True}).json()
    path, audio, kind = f"/v1/sessions/{created['id']}", [], None
    viewer = {"params": {"token": created["token"]}, "headers": {"Authorization": ""}}
    assert http.post(f"{path}/messages", json={"text": text}, **viewer).status_code == 202
    with http.stream("GET", f"{path}/stream", **viewer) as stream:
        for row in stream.iter_lines():
            field, _, value = row.partition(": ")
            kind = value if field == "event" else kind
            if kind == "message_end":
                break
            if (field, kind) == ("data", "line"):
                line = json.loads(value)
                audio.append(http.get(line["audio"]).content)
                for state in ("started", "finished"):
                    http.post(f"{path}/playback", json={"line": line["id"], "state": state}, **viewer)
    records = http.get(f"{path}/events").json()["events"]
    [trace] = [record["traceparent"][3:35] for record in records if record["type"] == "message.posted"]
    return SimpleNamespace(id=created["id"], token=created["token"], audio=audio, records=records, trace=trace)


@pytest.fixture(scope="module")
def heard(http):
    return hear(http, SAID)


@pytest.fixture(scope="module")
def trace(jaeger, heard):
    written = {record["traceparent"][36:52] for record in heard.records if heard.trace in record.get("traceparent", "")}

    def whole():
        [found] = httpx2.get(f"{jaeger.url}/api/traces/{heard.trace}").json()["data"] or [{"spans": []}]
        names = {span["operationName"] for span in found["spans"]}
        last = {"message answered", "line heard", "chat test-writer"}
        return found if written <= {span["spanID"] for span in found["spans"]} and last <= names else None

    return eventually(whole, 60)


def tags(of):
    return {tag["key"]: tag["value"] for tag in of["tags"]}


def ancestries(trace):
    """For each span, the `service: name` of all from the root down to it."""
    by_id = {span["spanID"]: span for span in trace["spans"]}

    def ancestry(span):
        above = ancestry(by_id[span["references"][0]["spanID"]]) if span["references"] else ()
        return *above, f"{trace['processes'][span['processID']]['serviceName']}: {span['operationName']}"

    return {ancestry(span) for span in trace["spans"]}


def scraped(compose, token):
    """Each metric summed over all processes, by its name and its labels' values."""
    sums = {}
    for name in NAMES:
        page = httpx2.get(
            f"http://127.0.0.1:{compose.ports[name]}/metrics", headers={"Authorization": f"Bearer {token}"}
        ).text
        assert token not in page
        assert KEY not in page
        for sample in (each for family in text_string_to_metric_families(page) for each in family.samples):
            key = sample.name, *sample.labels.values()
            sums[key] = sums.get(key, 0) + sample.value
    return sums


def test_a_voiced_answer_comes_through_the_proxy_from_separate_processes(heard):
    assert {wav[:4] for wav in heard.audio} == {b"RIFF"}
    assert {record["by"] for record in heard.records} == set(NAMES)


def test_the_operators_routes_need_the_token_that_the_gateway_made(http):
    assert http.get("/v1/sessions").status_code == 200
    assert http.get("/v1/sessions", headers={"Authorization": ""}).status_code == 401


def test_a_visitor_cannot_choose_the_address_that_the_proxy_passes_on(http):
    claims = [{"Authorization": "", "X-Forwarded-For": address} for address in ("192.0.2.1", "192.0.2.2")]
    starts = [http.post("/v1/sessions", json={"work": "gongitsune"}, headers=headers) for headers in claims]
    assert [each.status_code for each in starts] == [201, 429]


def test_one_trace_holds_a_turn_rightly_parented_across_every_process(trace):
    found = ancestries(trace)
    message = ("gateway: message.posted",)
    turn = (*message, "director: turn.opened")
    line = (*turn, "persona: write")
    assert {each[:1] for each in found} == {message}
    assert found >= {
        (*message, "director: wait for the queue"),
        (*turn, "topic: weigh"),
        (*turn, "retrieval: search"),
        (*line, "persona: chat test-writer"),
        (*line, "verification: line.approved"),
        (*line, "tts: voice"),
        (*line, "delivery: line.released", "delivery: wait for the player"),
        (*line, "gateway: playback.reported", "delivery: play"),
        (*line, "delivery: line heard"),
    }, sorted(found)
    assert [span["warnings"] for span in trace["spans"] if span["warnings"]] == []
    assert len({tags(span)["service.instance.id"] for span in trace["spans"]}) == len(NAMES)


def test_jaeger_is_told_of_the_model_call_and_not_what_was_said(trace, heard):
    call = next(tags(span) for span in trace["spans"] if span["operationName"] == "chat test-writer")
    assert (call["gen_ai.request.model"], call["span.kind"], call["session.id"]) == ("test-writer", "client", heard.id)
    whole = json.dumps(trace, ensure_ascii=False)
    assert whole.isascii()
    assert KEY not in whole


def test_metrics_summed_over_the_processes_count_the_turn(compose, token, heard):
    sums = scraped(compose, token)
    assert sums["sonna_outcomes_total", "message", "answered"] >= 1
    assert sums["sonna_outcomes_total", "line", "heard"] >= 1
    assert sums["sonna_first_line_seconds_count",] >= 1
    assert sums["sonna_queue_wait_seconds_count",] >= 1
    assert sums["sonna_quota_wait_seconds_count", "openai:test-writer"] >= 1
    assert ("sonna_backlog_sessions",) in sums


def test_a_chat_that_every_process_has_let_go_is_resumed_from_the_archive(http):
    session = http.post("/v1/sessions", json={"work": "hashire-merosu"}).json()["id"]

    def ask(text):
        return http.post(f"/v1/sessions/{session}/messages?wait=true", json={"text": text}).json()

    first = ask(SAID)
    eventually(
        lambda: any(each["id"] == session and each["archived"] for each in http.get("/v1/sessions").json()["sessions"])
    )
    second = ask("本当に？")
    assert (first["outcome"], second["outcome"], second["seq"] > first["seq"]) == ("answered", "answered", True)


def test_a_failure_is_logged_as_json_with_its_trace_and_without_the_key(compose, http, model, token):
    model.script(Answer(status=401, message=f"Incorrect API key provided: {KEY}"))
    failed = hear(http, "王様のとこ")
    logs = compose.logs()
    rows = [json.loads(row) for row in logs["persona"].splitlines() if not row.startswith("persona is running")]
    assert any((row.get("trace_id"), row.get("session")) == (failed.trace, failed.id) for row in rows)
    everything = json.dumps([logs, failed.records])
    assert [secret for secret in (KEY, token, failed.token) if secret in everything] == []
    assert scraped(compose, token)["sonna_fallbacks_total",] >= 1


def test_a_session_that_is_deleted_is_in_no_volume_and_comes_back_from_a_backup(compose, http):
    session = hear(http, "合言葉はあおいペンギン")

    def holding_it():
        files = [
            path for name in ("gateway", "redis") for path in compose.volume(name).rglob("[!.]*") if path.is_file()
        ]
        marks = ("あおいペンギン".encode(), *session.audio)
        return {
            path.relative_to(compose.folder).parts[:2] for path in files if any(m in path.read_bytes() for m in marks)
        }

    eventually(lambda: ("home", "archive") in holding_it())
    assert holding_it() >= {("redis", "appendonlydir"), ("home", "texts"), ("home", "audio")}
    backup = compose.exec("gateway", "sonna", "backup", "-").stdout
    assert compose.exec("gateway", "sonna", "sessions", "delete", session.id).returncode == 0
    assert http.get(f"/v1/sessions/{session.id}").status_code == 404
    assert not list(compose.volume("gateway").glob(f"*/{session.id}/*"))
    session.audio = []
    assert holding_it() == set()

    assert compose.exec("gateway", "sonna", "restore", "-", input=backup).returncode == 0
    events = http.get(f"/v1/sessions/{session.id}/events").json()["events"]
    assert events[: len(session.records)] == session.records


def test_a_request_waits_at_the_proxy_while_the_gateway_restarts(compose, http, heard):
    assert compose.stop("gateway") == 0
    assert not compose.is_healthy("gateway")
    compose.start("gateway")

    def answer():
        # On a loaded machine the start may outlast the proxy's patience.
        got = http.get(f"/v1/sessions/{heard.id}", params={"token": heard.token})
        assert got.status_code in (200, 503)
        return got.status_code == 200

    assert eventually(answer)
    assert heard.token not in compose.logs()["proxy"]
