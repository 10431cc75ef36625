"""How long the audience waited for a turn to begin."""

from collections.abc import Iterator

from sonna.events.conversation import Turn
from sonna.reports.message import posting_time
from sonna.reports.timeline import Timeline, elapsed_ms


def waits(times: Timeline, turn: Turn) -> Iterator[tuple[str, str, float]]:
    """Each measure of `Latencies` that is known by now, with the id of its message or turn, and its milliseconds."""
    released_at = next((line.released_at for line in turn.lines if line.released_at), None)
    if (line := times.first_line(turn)) is None or released_at is None:
        return
    audio_at = times.lines[line.id].reached if line.voiced else None
    requested_at = next(filter(None, (times.lines[each.id].tts_requested for each in turn.said)), None)
    spans = [
        ("turn_start_to_first_audio", turn.id, turn.at, audio_at),
        ("tts_request_to_first_audio", turn.id, requested_at and max(requested_at, turn.at), audio_at),
        ("turn_start_to_first_line", turn.id, turn.at, released_at),
    ]
    for message in turn.messages:
        spans.append(("posting_to_first_line", message.posted.message, posting_time(message), released_at))
        spans.append(("posting_to_first_audio", message.posted.message, posting_time(message), audio_at))
    for measure, subject, start, end in spans:
        if (ms := elapsed_ms(start, end)) is not None:
            yield measure, subject, ms
