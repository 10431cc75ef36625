"""Where one message's time went, from its posting to the first line of its answer."""

from collections.abc import Sequence
from datetime import datetime

from sonna.errors import NotFound
from sonna.events.conversation import Line, Message, Turn
from sonna.events.record import Record
from sonna.reports.stages import TurnStages, stages_of
from sonna.reports.timeline import Timeline, elapsed_ms, timeline
from sonna.works.work import Frozen


class Spent(Frozen):
    """The parts follow one another, and add up to the total. Null is not measured, or not reached."""

    platform_ms: float | None = None
    """From the platform's time of posting until Sonna had it."""
    queue_ms: float | None = None
    """Until its turn was begun, and again while its line, ready, waited for another voice to end."""
    lookup_ms: float | None = None
    """Topic and scene."""
    quota_ms: float | None = None
    model_ms: float | None = None
    """The writer, until the line was drafted or a draft rejected. Failed attempts count here."""
    rewrite_ms: float | None = None
    tts_ms: float | None = None
    verification_ms: float | None = None
    """What the verdict took beyond TTS, beside which it runs."""
    player_ms: float | None = None


class MessageReport(Frozen):
    format: int = 1
    session: str
    message: str
    clock: str
    outcome: str | None
    reason: str | None
    line: str | None
    """The line whose arrival is measured."""
    total_ms: float | None
    """Null unless the line reached the audience."""
    spent: Spent
    turns: list[TurnStages]


def message_report(records: Sequence[Record], message_id: str) -> MessageReport:
    times = timeline(records)
    if (message := times.talk.messages.get(message_id)) is None:
        raise NotFound(
            f"this session has no message {message_id!r}: take an id from `sonna sessions export`",
            code="no_such_record",
        )
    answers = [turn for turn in message.turns if turn.opened.cause != "theory"]
    turn = next((turn for turn in answers if turn.heard_text), answers[-1] if answers else None)
    line = times.first_line(turn) if turn else None
    return MessageReport(
        session=times.talk.started.session,
        message=message_id,
        clock=times.talk.started.clock,
        outcome=message.settled.outcome if message.settled else None,
        reason=message.settled.reason if message.settled else None,
        line=line.id if line else None,
        total_ms=elapsed_ms(posting_time(message), times.lines[line.id].reached if line else None),
        spent=_spent(times, message, turn, line),
        turns=[stages_of(times, turn) for turn in message.turns],
    )


def posting_time(message: Message) -> datetime:
    """The platform's time where there is one. A platform whose clock runs ahead cannot make a delay negative."""
    return min(message.posted.posted_at or message.at, message.at)


def _spent(times: Timeline, message: Message, turn: Turn | None, line: Line | None) -> Spent:
    platform_ms = elapsed_ms(posting_time(message), message.at) if message.posted.posted_at else None
    if turn is None:
        return Spent(
            platform_ms=platform_ms, queue_ms=elapsed_ms(message.at, times.settled_at.get(message.posted.message))
        )
    queue_ms, lookup_ms = elapsed_ms(message.at, turn.begun_at) or 0, elapsed_ms(turn.begun_at, turn.found_at)
    if line is None:
        return Spent(platform_ms=platform_ms, queue_ms=queue_ms, lookup_ms=lookup_ms)
    own, of_turn = times.lines[line.id], times.turns[turn.id]
    rejected_at = min([own.drafted, *(at for draft, at in of_turn.rejected.items() if draft < line.drafted.draft)])
    calls = [call for call in of_turn.calls if call.called.role == "writer" and call.at <= own.drafted]
    first_wait_ms = sum(call.called.quota_wait_ms for call in calls if call.at <= rejected_at)
    quota_ms = sum(call.called.quota_wait_ms for call in calls)
    voiced_at = own.tts_done or own.drafted
    ready_at = max(voiced_at, own.verdict or voiced_at)
    return Spent(
        platform_ms=platform_ms,
        queue_ms=round(queue_ms + (elapsed_ms(ready_at, line.released_at) or 0), 1),
        lookup_ms=lookup_ms,
        quota_ms=quota_ms,
        model_ms=_less(elapsed_ms(turn.found_at or turn.begun_at, rejected_at), first_wait_ms),
        rewrite_ms=_less(elapsed_ms(rejected_at, own.drafted), quota_ms - first_wait_ms),
        tts_ms=elapsed_ms(own.drafted, own.tts_done),
        verification_ms=elapsed_ms(voiced_at, ready_at),
        player_ms=elapsed_ms(line.released_at, own.reached),
    )


def _less(span_ms: float | None, wait_ms: int) -> float:
    return max(0, round((span_ms or 0) - wait_ms, 1))
