"""The shape of a session's report. Null is not measured."""

import math
from collections.abc import Iterable
from datetime import datetime
from typing import Self

from sonna.works.work import Frozen


class Latency(Frozen):
    n: int
    p50_ms: float | None
    p95_ms: float | None

    @classmethod
    def of(cls, samples_ms: Iterable[float | None]) -> Self:
        """Percentiles by nearest rank, so that each is a time that really occurred."""
        ranked = sorted(sample for sample in samples_ms if sample is not None)
        p50, p95 = (ranked[math.ceil(share * len(ranked)) - 1] if ranked else None for share in (0.5, 0.95))
        return cls(n=len(ranked), p50_ms=p50, p95_ms=p95)


class Share(Frozen):
    n: int
    count: int | None

    @classmethod
    def of(cls, cases: Iterable[bool | None]) -> Self:
        judged = [case for case in cases if case is not None]
        return cls(n=len(judged), count=sum(judged) if judged else None)


class Lines(Frozen):
    said: int
    heard: int
    partial: int
    unheard: int
    open: int
    partial_by_reason: dict[str, int]
    unheard_by_reason: dict[str, int]
    rejected: int
    """Drafted lines that the verifier refused. They were never said."""


class Audio(Frozen):
    n: int
    """Lines on which TTS finished, whatever became of them."""
    resyntheses: int
    holds: int
    holds_by_reason: dict[str, int]
    failures: int
    fallbacks: int
    """Lines that the built-in voice spoke because the session's engine was down."""


class Prepared(Frozen):
    """Turns that were written while another played. A discarded one counts only here, and in the model's calls."""

    n: int
    opened: int
    discarded: int
    discarded_by_reason: dict[str, int]


class Latencies(Frozen):
    """First audio is a player's report that it started a turn's first line unmuted.

    A prepared turn starts when it opens, and what was done for it before that is no part of its wait.
    """

    posting_to_first_audio: Latency
    turn_start_to_first_audio: Latency
    tts_request_to_first_audio: Latency
    posting_to_first_line: Latency
    turn_start_to_first_line: Latency
    """Until the release of the first line, in text sessions too."""


class Calls(Frozen):
    calls: int
    by_role: dict[str, int]
    failed: int
    abandoned: int
    """Cancelled or lost before they ended."""
    counted: int
    """The calls whose tokens the provider counted."""
    input_tokens: int | None
    output_tokens: int | None


class Figures(Frozen):
    turns: int
    prepared: Prepared
    lines: Lines
    audio: Audio
    latency: Latencies
    answers_given: Share
    """Of the messages that got a turn, those of whose answer something was heard."""
    corrections_kept: Share
    script_talk_in_answers: Share
    repetitions: Share
    questions_left_open: Share
    """Of the questions put to the audience, those that nobody took up."""
    model: Calls


class Run(Frozen):
    """The conditions, as the log records them."""

    mode: str
    work: str | None
    cast: list[str]
    model: str
    writers: dict[str, int]
    """Said lines by who really wrote them."""
    effective_effort: dict[str, int]
    """The writer's calls by the effort that was really asked for."""
    voice: str | None
    voice_credits: list[str]
    code_version: str
    seed: int
    comment_source: str | None


class Report(Figures):
    """Its own figures are the whole session's."""

    format: int = 1
    session: str
    clock: str
    """`real`, or `virtual`, on which computing takes no time."""
    started_at: datetime
    seconds: float
    records: int
    run: Run
    messages: dict[str, int]
    """By outcome, with `open` for those that have none yet."""
    viewers_questions_unanswered: Share
    failed_jobs: dict[str, int]
    """Attempts, by service."""
    paths: dict[str, Figures]
