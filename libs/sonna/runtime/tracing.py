"""Traces: one for each message, from its posting to the heard line, across every service.

Each record carries the `traceparent` of the span that wrote it. A service finds a new span's parent in the log, so
nothing else has to travel between processes. No viewer's text enters a span unless the operator asks for it.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from opentelemetry.trace import NonRecordingSpan, Span, SpanContext, SpanKind, StatusCode, TraceFlags

from sonna.events.audio import LineHeld
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.drafts import DraftEnded, LineDrafted
from sonna.events.event import Event
from sonna.events.jobs import JobFailed
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.playback import LineReleased, LineSettled, PlaybackReported
from sonna.events.record import Record
from sonna.events.turns import TurnCancelled, TurnClosed, TurnDiscarded, TurnOpened, TurnPrepared
from sonna.events.verdicts import LineRejected
from sonna.runtime.exporting import captures_text, flush, processor, tracer

__all__ = ["Lineage", "failure_kind", "flush", "processor", "start", "subject", "trace_id", "traceparent"]

_IDS, _SAMPLED = RandomIdGenerator(), TraceFlags(TraceFlags.SAMPLED)
_PROVIDER_NAMES = {"gemini": "gcp.gemini", "openai": "openai"}

Attributes = dict[str, str | int | Sequence[str] | None]


class _Unexported(NonRecordingSpan):
    """Logs read the session from the current span, also when none is recorded."""

    def __init__(self, ids: SpanContext, session: str) -> None:
        super().__init__(ids)
        self.attributes = {"session.id": session}


def traceparent(span: Span) -> str | None:
    ids = span.get_span_context()
    return f"00-{ids.trace_id:032x}-{ids.span_id:016x}-{ids.trace_flags:02x}" if ids.is_valid else None


def trace_id(record: Record) -> str | None:
    return record.traceparent[3:35] if record.traceparent else None


def start(service: str, name: str, parent: str | None, session: str) -> Span:
    if processor() is None:
        # Nothing is exported, so ids are all that is needed, and a recorded span is costly in a flood.
        above = _ids(parent)
        trace_number, flags = (above.trace_id, above.trace_flags) if above else (_IDS.generate_trace_id(), _SAMPLED)
        return _Unexported(SpanContext(trace_number, _IDS.generate_span_id(), False, flags), session)
    return tracer(service).start_span(name, _context(parent), attributes={"session.id": session})


def failure_kind(reason: str) -> str:
    """The word before the colon of a model's failure, such as `quota`. The rest can quote what was written."""
    kind = reason.partition(": ")[0]
    return kind if kind.isascii() and kind.isidentifier() and kind.islower() else "other"


def _context(parent: str | None) -> Context:
    return trace.set_span_in_context(NonRecordingSpan(ids), Context()) if (ids := _ids(parent)) else Context()


def _ids(parent: str | None) -> SpanContext | None:
    try:
        _, trace_hex, span_hex, flags = (parent or "").split("-")
        return SpanContext(int(trace_hex, 16), int(span_hex, 16), True, TraceFlags(int(flags, 16)))
    except ValueError:
        return None


def _ns(at: datetime) -> int:
    return round(at.timestamp() * 1e6) * 1000


def subject(event: Event) -> str | None:
    """The id of the line, turn or message that an event is about, or for a new one, of that which it comes from."""
    match event:
        case LineDrafted():
            return event.turn
        case TurnOpened():
            # One that answers no message stays in the trace of its preparation, if it had one.
            return event.reply_to[0] if event.reply_to else event.turn
        case TurnPrepared():
            return subject(event.opening)
        case MessagePosted():
            return None
    fields = event.__dict__
    return fields.get("line") or fields.get("turn") or fields.get("message") or fields.get("about")


class Lineage:
    """One session's messages, turns and lines, each with the record that began it."""

    def __init__(self, session: str) -> None:
        self._session = session
        self._began: dict[str, Record] = {}
        self._released: dict[str, Record] = {}
        self._playing: dict[str, Record] = {}
        self._first_lines: dict[str, str] = {}
        self._speaking: str | None = None
        self._open_calls: list[tuple[Record, ModelCalled]] = []
        self._calls_ended_by: dict[int, list[tuple[Record, ModelCalled]]] = {}

    def began(self, about: str) -> Record | None:
        return self._began.get(about)

    def turn_begun_by(self, line: str) -> Record | None:
        """The opening of the turn whose first released line this is."""
        return self._began.get(self._first_lines.get(line, ""))

    def parent(self, about: str | None) -> str | None:
        return record.traceparent if (record := self._began.get(about or "")) else None

    def log_fields(self, about: str | None) -> dict[str, str | None]:
        """The `extra` of a log line about a message, a turn or a line, written outside any job."""
        record = self._began.get(about or "")
        return {"session": self._session, "trace_id": trace_id(record) if record else None}

    def evolve(self, record: Record) -> None:
        if ended := [call for call in self._open_calls if self._ends(record, *call)]:
            self._open_calls = [call for call in self._open_calls if call not in ended]
            self._calls_ended_by[record.seq] = ended
        match event := record.event:
            case MessagePosted():
                self._began[event.message] = record
            case TurnPrepared() | TurnOpened():
                self._began[event.turn] = record
            case LineDrafted():
                self._began[event.line] = record
            case LineReleased():
                self._released[event.line] = record
                turn = self._turn_of(event.line)
                if turn is not None and turn != self._speaking:
                    self._first_lines[event.line] = self._speaking = turn
            case PlaybackReported(state="started", muted=False):
                self._playing.setdefault(event.line, record)
            case ModelCalled() if processor() is not None:
                self._open_calls.append((record, event))

    def trace_waits(self, records: Sequence[Record]) -> None:
        """Gives a span to each stretch of time that these newly written records end."""
        if processor() is None:
            return
        for record in records:
            self._trace_stretch(record)
            for called, call in self._calls_ended_by.pop(record.seq, ()):
                self._trace_call(called, call, record)

    def _turn_of(self, line: str) -> str | None:
        return subject(drafted.event) if (drafted := self._began.get(line)) else None

    def _ends(self, record: Record, called: Record, call: ModelCalled) -> bool:
        """A call that is cut off records no answer, and is just the one that an operator looks for."""
        match event := record.event:
            case ModelAnswered():
                return (record.by, record.job) == (called.by, called.job)
            case JobFailed():
                return (record.by, event.job) == (called.by, called.job)
            case LineRejected():
                return call.role == "writer" and self._turn_of(event.line) == call.turn
            case TurnCancelled() | TurnClosed() | TurnDiscarded():
                return event.turn == call.turn
        return False

    def _trace_stretch(self, record: Record) -> None:
        match event := record.event:
            case TurnOpened() if event.cause != "theory":
                # Each message of a group has its own trace, and the turn is in the first one's.
                for message in event.reply_to:
                    self._since(self._began.get(message), record, "wait for the queue", turn_trace=trace_id(record))
            case ModelCalled() if event.quota_wait_ms:
                began = record.at - timedelta(milliseconds=event.quota_wait_ms)
                self._span(record.by, "wait for the quota", record, began, record.at, {"sonna.model": event.model})
            case DraftEnded() if event.outcome != "complete":
                kind = failure_kind(event.reason or "")
                self._span(record.by, f"draft {event.outcome}", record, record.at, record.at, {"error.type": kind})
            case LineRejected():
                self._since(self._began.get(event.line), record, "line rejected")
            case LineHeld():
                self._since(self._began.get(event.line), record, f"line {event.kind}")
            case LineSettled():
                released, playing = self._released.get(event.line), self._playing.get(event.line)
                self._since(released, record, "wait for the player", until=playing)
                self._since(playing, record, "play")
                self._since(self._began.get(event.line), record, f"line {event.state}", reason=event.reason)
            case TurnClosed():
                self._since(self._began.get(event.turn), record, f"turn {event.outcome}")
            case TurnDiscarded():
                self._since(self._began.get(event.turn), record, "turn discarded", reason=event.reason)
            case MessageSettled():
                self._since(self._began.get(event.message), record, f"message {event.outcome}")

    def _since(
        self, first: Record | None, last: Record, name: str, until: Record | None = None, **more: str | None
    ) -> None:
        if first is not None:
            attributes = {f"sonna.{key}": value for key, value in (_describe(first.event) | more).items()}
            self._span(last.by, name, first, first.at, (until or last).at, attributes)

    def _trace_call(self, called: Record, call: ModelCalled, end: Record) -> None:
        provider, _, model = call.model.partition(":")
        operation = "generate_content" if provider == "gemini" else "chat"
        attributes: Attributes = {
            "gen_ai.operation.name": operation,
            "gen_ai.provider.name": _PROVIDER_NAMES.get(provider, provider),
            "gen_ai.request.model": model,
            "gen_ai.conversation.id": self._session,
            "sonna.role": call.role,
            "sonna.effort": call.effort,
        }
        match event := end.event:
            case ModelAnswered():
                attributes["gen_ai.usage.input_tokens"] = event.input_tokens
                attributes["gen_ai.usage.output_tokens"] = event.output_tokens
                attributes["error.type"] = failure_kind(event.failure) if event.failure else None
            case JobFailed():
                attributes["error.type"] = "late" if event.late else "other"
            case _:
                attributes["sonna.cut_off_by"] = event.type
        self._span(called.by, f"{operation} {model}", called, called.at, end.at, attributes, SpanKind.CLIENT)

    def _span(
        self,
        service: str,
        name: str,
        parent: Record,
        began: datetime,
        ended: datetime,
        attributes: Attributes,
        kind: SpanKind = SpanKind.INTERNAL,
    ) -> None:
        known = {key: value for key, value in attributes.items() if value is not None} | {"session.id": self._session}
        span = tracer(service).start_span(name, _context(parent.traceparent), kind, known, start_time=_ns(began))
        if "error.type" in known:
            span.set_status(StatusCode.ERROR)
        span.end(_ns(ended))


def _describe(event: Event) -> Attributes:
    """What a span may say of the message, turn or line that `event` began."""
    match event:
        case MessagePosted():
            return {"message": event.message, "text": event.text if captures_text() and not event.private else None}
        case TurnOpened():
            return {"turn": event.turn, "speaker": event.speaker, "cause": event.cause, "intent": event.intent}
        case TurnPrepared():
            return _describe(event.opening)
        case LineDrafted():
            return {"line": event.line, "writer": event.writer}
    return {"line": subject(event)}
