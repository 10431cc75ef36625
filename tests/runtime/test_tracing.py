"""Spans as a collector gets them, through the real exporters."""

import gzip
import json
import logging
import os
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.trace import use_span

from sonna.errors import Mistake
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.drafts import LineDrafted
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.playback import LineReleased, LineSettled, PlaybackReported
from sonna.events.record import Record
from sonna.events.turns import TurnCancelled, TurnOpened
from sonna.rehearsal.clock import VIRTUAL_START as T0
from sonna.runtime import exporting, logs, tracing
from sonna.wiring.jaeger import free_ports

POSTED = MessagePosted(message="m1", text="ないしょの話")
OPENED = TurnOpened(turn="t1", speaker="shiori", cause="message", reply_to=("m1",), budget_s=15, deadline=T0)
CALL = {"turn": "t1", "model": "gemini:flash", "role": "writer"}


class Collector(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.posts.append((self.path, gzip.decompress(body) if self.headers["Content-Encoding"] else body))
        self.send_response(200)
        self.send_header("Content-Length", "0")
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def collector(monkeypatch):
    """The exporter is chosen afresh, and forgotten afterwards."""
    monkeypatch.setattr(os, "environ", os.environ.copy())
    exporting.processor.cache_clear()
    exporting.tracer.cache_clear()
    with ThreadingHTTPServer(("127.0.0.1", 0), Collector) as server:
        server.posts, server.url = [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        if exporting.processor.cache_info().currsize and exporting.processor():
            exporting.processor().shutdown()
        server.shutdown()
    exporting.processor.cache_clear()
    exporting.tracer.cache_clear()


@pytest.fixture
def spans_of(collector, tmp_path):
    """Writes `(second, event)` or `(second, event, job)` as the runner does, and gives the spans that OTLP brought."""
    (tmp_path / ".env").write_text(f"OTEL_EXPORTER_OTLP_ENDPOINT={collector.url}")

    def spans_of(*timed):
        lineage = tracing.Lineage("s0-test")
        for seq, (second, event, *job) in enumerate(timed, 2):
            span = tracing.start(event.owner, event.type, lineage.parent(tracing.subject(event)), "s0-test")
            at, parent = T0 + timedelta(seconds=second), tracing.traceparent(span)
            record = Record(seq, at, event, event.owner, *job, traceparent=parent)
            lineage.evolve(record)
            lineage.trace_waits([record])
        exporting.processor().force_flush()
        assert {path for path, _ in collector.posts} == {"/v1/traces"}
        sent = [
            each for _, body in collector.posts for each in ExportTraceServiceRequest.FromString(body).resource_spans
        ]
        return [plain(span) for each in sent for span in each.scope_spans[0].spans]

    return spans_of


def plain(span):
    times = tuple(round(ns / 1e9 - T0.timestamp(), 3) for ns in (span.start_time_unix_nano, span.end_time_unix_nano))
    values = {each.key: getattr(each.value, each.value.WhichOneof("value")) for each in span.attributes}
    return SimpleNamespace(
        name=span.name, times=times, values=values, failed=span.status.code == 2, trace=span.trace_id
    )


def test_the_waits_for_the_queue_the_quota_and_the_player_are_spans_of_one_trace(spans_of):
    spans = spans_of(
        (0, POSTED),
        (2, OPENED),
        (5, ModelCalled(**CALL, quota_wait_ms=2500)),
        (6, LineDrafted(line="l1", turn="t1", draft=1, text="はい。", writer="gemini:flash")),
        (7, LineReleased(line="l1")),
        (8, PlaybackReported(line="l1", state="started", muted=True)),
        (9, PlaybackReported(line="l1", state="started")),
        (12, LineSettled(line="l1", state="heard", heard_chars=3)),
    )
    assert {span.name: span.times for span in spans} == {
        "wait for the queue": (0, 2),
        "wait for the quota": (2.5, 5),
        "wait for the player": (7, 9),
        "play": (9, 12),
        "line heard": (6, 12),
    }
    assert len({span.trace for span in spans}) == 1


def test_a_model_call_follows_the_genai_conventions(spans_of):
    [call] = spans_of((0, ModelCalled(**CALL)), (1, ModelAnswered(**CALL, input_tokens=700, output_tokens=40)))
    assert (call.name, call.failed) == ("generate_content flash", False)
    assert {key: value for key, value in call.values.items() if key.startswith("gen_ai.")} == {
        "gen_ai.operation.name": "generate_content",
        "gen_ai.provider.name": "gcp.gemini",
        "gen_ai.request.model": "flash",
        "gen_ai.conversation.id": "s0-test",
        "gen_ai.usage.input_tokens": 700,
        "gen_ai.usage.output_tokens": 40,
    }


def test_calls_that_overlap_keep_their_own_times_and_one_that_is_cut_off_has_a_span_too(spans_of):
    refused, cut_off = spans_of(
        (0, ModelCalled(**CALL), "first"),
        (1, ModelCalled(**CALL), "second"),
        (2, ModelAnswered(**CALL, failure="quota: 「ないしょ」 was refused"), "first"),
        (9, TurnCancelled(turn="t1", reason="stop")),
    )
    assert (refused.times, refused.failed, refused.values["error.type"]) == ((0, 2), True, "quota")
    assert (cut_off.times, cut_off.values["sonna.cut_off_by"]) == ((1, 9), "turn.cancelled")


@pytest.mark.parametrize(
    ("asked", "private", "shown"), [("", False, False), ("true", False, True), ("true", True, False)]
)
def test_a_viewers_text_is_in_a_span_only_on_request_and_never_a_private_one(spans_of, asked, private, shown):
    os.environ["OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"] = asked
    posted = POSTED.model_copy(update={"private": private})
    spans = spans_of((0, posted), (1, OPENED), (2, MessageSettled(message="m1", outcome="answered")))
    assert (POSTED.text in repr(spans)) == shown


def test_services_that_share_a_process_keep_their_names_in_zipkins_format(collector):
    os.environ["OTEL_EXPORTER_ZIPKIN_ENDPOINT"] = f"{collector.url}/api/v2/spans"
    for service in ("topic", "tts", "topic"):
        tracing.start(service, service, None, "s0-test").end()
    exporting.processor().force_flush()
    sent = [span for _, body in collector.posts for span in json.loads(body)]
    assert [span["localEndpoint"]["serviceName"] for span in sent] == [span["name"] for span in sent] != []


def test_a_collector_that_is_down_costs_one_warning(collector, caplog):
    os.environ["OTEL_EXPORTER_ZIPKIN_ENDPOINT"] = f"http://127.0.0.1:{free_ports(1)[0]}/api/v2/spans"
    for _ in range(3):
        tracing.start("tts", "voice", None, "s0-test").end()
        exporting.processor().force_flush()
    assert [record.levelname for record in caplog.records] == ["WARNING"]


@pytest.mark.parametrize("settings", [{"OTEL_TRACES_EXPORTER": "jaeger"}, {"OTEL_EXPORTER_OTLP_PROTOCOL": "grpc"}])
def test_an_exporter_that_sonna_lacks_is_refused_by_its_variable(collector, settings):
    os.environ.update(settings | {"OTEL_EXPORTER_OTLP_ENDPOINT": collector.url})
    with pytest.raises(Mistake, match=next(iter(settings))):
        exporting.processor()


@pytest.fixture
def logged(monkeypatch, capsys):
    def logged(style, message, **options):
        monkeypatch.setattr(logging.root, "handlers", [])
        logs.configure(style)
        logging.getLogger("some.library").error("%s", message, **options)
        return capsys.readouterr().err

    yield logged
    logging.captureWarnings(False)
    logging.getLogger("sonna").setLevel(logging.NOTSET)


def test_a_log_line_inside_a_job_names_its_session_and_trace(logged):
    with use_span(span := tracing.start("tts", "voice", None, "s0-test")):
        row = json.loads(logged("json", "one\ntwo"))
    assert (row["message"], row["session"], row["trace_id"]) == ("one\ntwo", "s0-test", tracing.traceparent(span)[3:35])


@pytest.mark.parametrize("style", ["text", "json"])
@pytest.mark.parametrize(
    "text",
    ["refused: hunter2-key", "GET /s?a=1&token=hunter2", "Authorization: Bearer hunter2", "redis://:hunter2@host:6379"],
)
def test_no_secret_reaches_a_log_even_from_a_librarys_exception(logged, monkeypatch, style, text):
    monkeypatch.setenv("GEMINI_API_KEY", "hunter2-key")
    written = logged(style, text, exc_info=ValueError(text))
    assert ("hunter2" in written, written.count("[hidden]")) == (False, 2)
