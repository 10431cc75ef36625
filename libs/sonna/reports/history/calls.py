"""Model calls, beside the quota that the session was started with."""

from bisect import bisect_right
from collections import Counter
from datetime import datetime, timedelta

from sonna.events.calls import ModelAnswered
from sonna.reports.history.index import SEQ, Called, History
from sonna.reports.timeline import elapsed_ms
from sonna.works.work import Frozen

RECENT_CALLS = 30


class CallRow(Frozen):
    seq: int
    at: datetime
    model: str
    role: str
    quota_wait_ms: int
    took_ms: float | None
    """Null while it is under way, and for one that was abandoned."""
    input_tokens: int | None
    output_tokens: int | None
    failure: str | None


class Quota(Frozen):
    """The writer's calls in this session alone. Other sessions on the same key use the same quota."""

    last_minute: int
    per_minute: int | None
    session: int
    per_day: int | None


class ModelUse(Frozen):
    calls: int
    by_role: dict[str, int]
    failed: int
    input_tokens: int
    output_tokens: int
    quota: Quota
    recent: list[CallRow]
    """Newest first."""


def model_use(history: History, seq: int, at: datetime) -> ModelUse:
    """At record `seq`, with the last minute counted back from `at`."""
    calls = history.calls[: bisect_right(history.calls, seq, key=SEQ)]
    answers = [answer for each in calls if (answer := _answer(each, seq))]
    written = [each.call.at for each in calls if each.call.called.role == "writer"]
    writing = history.times.talk.started.writing
    return ModelUse(
        calls=len(calls),
        by_role=Counter(each.call.called.role for each in calls),
        failed=sum(answer.failure is not None for answer in answers),
        input_tokens=sum(answer.input_tokens or 0 for answer in answers),
        output_tokens=sum(answer.output_tokens or 0 for answer in answers),
        quota=Quota(
            last_minute=len(written) - bisect_right(written, at - timedelta(minutes=1)),
            per_minute=writing.requests_per_minute,
            session=len(written),
            per_day=writing.requests_per_day,
        ),
        recent=[_row(each, seq) for each in reversed(calls[-RECENT_CALLS:])],
    )


def _answer(called: Called, seq: int) -> ModelAnswered | None:
    return called.call.answered if called.call.answered_seq <= seq else None


def _row(called: Called, seq: int) -> CallRow:
    call, answer = called.call, _answer(called, seq)
    return CallRow(
        seq=called.seq,
        at=call.at,
        model=call.called.model,
        role=call.called.role,
        quota_wait_ms=call.called.quota_wait_ms,
        took_ms=elapsed_ms(call.at, call.answered_at) if answer else None,
        input_tokens=answer.input_tokens if answer else None,
        output_tokens=answer.output_tokens if answer else None,
        failure=answer.failure if answer else None,
    )
