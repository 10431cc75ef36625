"""Prometheus metrics. Each process counts what it writes itself, so sums over replicas are right."""

from collections.abc import Sequence
from functools import lru_cache

from prometheus_client import Counter, Gauge, Histogram, disable_created_metrics

from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.drafts import DraftEnded
from sonna.events.jobs import JobFailed
from sonna.events.messages import MessageSettled
from sonna.events.playback import LineReleased, LineSettled
from sonna.events.record import Record
from sonna.events.sessions import SessionFaulted
from sonna.events.turns import TurnClosed, TurnDiscarded, TurnOpened
from sonna.runtime.tracing import Lineage, failure_kind

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60)

disable_created_metrics()  # type: ignore[no-untyped-call]

RECORDS = Counter("sonna_records", "Records appended.", ["type"])
CONFLICTS = Counter("sonna_conflicts", "Commits that another writer overtook.", ["service"])
OUTCOMES = Counter("sonna_outcomes", "How messages, turns and lines ended.", ["of", "outcome"])
FAULTS = Counter("sonna_faults", "Sessions that a rule faulted.", ["service"])
JOB_FAILURES = Counter("sonna_job_failures", "Attempts that failed or came late.", ["service", "kind"])
MODEL_CALLS = Counter("sonna_model_calls", "Answers from models.", ["model", "role", "outcome"])
MODEL_TOKENS = Counter("sonna_model_tokens", "Tokens, as the provider counts them.", ["model", "direction"])
DRAFT_FAILURES = Counter("sonna_draft_failures", "Drafts that failed, also for want of quota.", ["cause"])
FALLBACKS = Counter("sonna_fallbacks", "Drafts that the composer wrote in a session that has a model.")
QUOTA_WAIT = Histogram("sonna_quota_wait_seconds", "Waits for a model's quota.", ["model"], buckets=_SECONDS)
QUEUE_WAIT = Histogram("sonna_queue_wait_seconds", "From a message to its turn's opening.", buckets=_SECONDS)
FIRST_LINE = Histogram("sonna_first_line_seconds", "From a turn's opening to its first release.", buckets=_SECONDS)
JOB_TIME = Histogram("sonna_job_seconds", "The length of an attempt.", ["service", "kind"], buckets=_SECONDS)
AGGREGATES = Gauge("sonna_sessions_folded", "Sessions that this process holds in memory.")
BACKLOG = Gauge("sonna_backlog_sessions", "Sessions that this process is looking at, or has yet to.")

# Finding a label's counter takes longer than counting, and these two count every record and every comment.
_records = lru_cache(maxsize=256)(RECORDS.labels)
_outcomes = lru_cache(maxsize=256)(OUTCOMES.labels)


def observe(records: Sequence[Record], lineage: Lineage) -> None:
    for record in records:
        _records(record.event.type).inc()
        match event := record.event:
            case MessageSettled():
                _outcomes("message", event.outcome).inc()
            case TurnClosed():
                _outcomes("turn", event.outcome).inc()
            case TurnDiscarded():
                _outcomes("turn", "discarded").inc()
            case LineSettled():
                _outcomes("line", event.state).inc()
            case TurnOpened(reply_to=[message, *_]) if event.cause != "theory" and (posted := lineage.began(message)):
                QUEUE_WAIT.observe((record.at - posted.at).total_seconds())
            case LineReleased() if opened := lineage.turn_begun_by(event.line):
                FIRST_LINE.observe((record.at - opened.at).total_seconds())
            case SessionFaulted():
                FAULTS.labels(event.service).inc()
            case JobFailed():
                JOB_FAILURES.labels(record.by, event.kind).inc()
            case DraftEnded() if event.outcome != "complete":
                DRAFT_FAILURES.labels(failure_kind(event.reason or "")).inc()
            case DraftEnded() if event.fallback:
                FALLBACKS.inc()
            case ModelCalled():
                QUOTA_WAIT.labels(event.model).observe(event.quota_wait_ms / 1000)
            case ModelAnswered():
                MODEL_CALLS.labels(
                    event.model, event.role, failure_kind(event.failure) if event.failure else "ok"
                ).inc()
                MODEL_TOKENS.labels(event.model, "input").inc(event.input_tokens or 0)
                MODEL_TOKENS.labels(event.model, "output").inc(event.output_tokens or 0)
