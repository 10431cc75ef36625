"""A session's report: delivery, latency, the talk and model calls, for the whole of it and for every path."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import get_args

from sonna.events.audio import LineHeld, LineVoiced
from sonna.events.conversation import Line, Turn
from sonna.events.record import Record
from sonna.events.turns import Cause
from sonna.reports import talk
from sonna.reports.figures import Audio, Calls, Figures, Latencies, Latency, Lines, Prepared, Report, Run, Share
from sonna.reports.stages import path_of
from sonna.reports.timeline import Call, Timeline, timeline
from sonna.reports.waits import waits

PATHS = ("question", "consultation", "correction", "remark", *(c for c in get_args(Cause) if c != "message"))


@dataclass(frozen=True, slots=True)
class _Judged:
    repeats: dict[str, bool]
    script_talk: dict[str, bool]
    corrections: dict[str, bool]


def report(records: Sequence[Record]) -> Report:
    times = timeline(records)
    view = times.talk
    judged = _Judged(talk.repeats(view), talk.script_talk(view), talk.corrections(times))
    turns = [*view.turns.values(), *view.discarded.values(), *filter(None, [view.prepared])]
    by_path: dict[str, list[Turn]] = {path: [] for path in PATHS}
    for turn in turns:
        by_path.setdefault(path_of(turn), []).append(turn)
    questions = (view.messages[id_] for id_, features in times.features.items() if "asks" in features.marks)
    return Report(
        **dict(_figures(times, turns, judged)),
        session=view.started.session,
        clock=view.started.clock,
        started_at=view.started_at,
        seconds=round((times.ended_at - view.started_at).total_seconds(), 3),
        records=len(records),
        run=_run(times),
        messages=_tally(each.settled.outcome if each.settled else "open" for each in view.messages.values()),
        viewers_questions_unanswered=Share.of(not any(turn.heard_text for turn in each.turns) for each in questions),
        failed_jobs=_tally(times.failed_jobs),
        paths={path: _figures(times, own, judged) for path, own in by_path.items()},
    )


def _tally(values: Iterable[str | None]) -> dict[str, int]:
    return dict(Counter(value for value in values if value).most_common())


def _run(times: Timeline) -> Run:
    started, lines = times.talk.started, times.talk.lines.values()
    calls = [call.called for turn in times.turns.values() for call in turn.calls if call.called.role == "writer"]
    return Run(
        mode=started.mode,
        work=started.work.id if started.work else None,
        cast=[character.name for character in started.cast],
        model=started.writing.model,
        writers=_tally(line.drafted.writer for turn in times.talk.turns.values() for line in turn.said),
        effective_effort=_tally(call.effort or "not supported" for call in calls),
        voice=started.voice_engine if started.voice or any(line.voiced for line in lines) else None,
        voice_credits=list(_tally(line.voiced.credit for line in lines if line.voiced)),
        code_version=started.code_version,
        seed=started.seed,
        comment_source=started.show.comment_source,
    )


def _figures(times: Timeline, begun: list[Turn], judged: _Judged) -> Figures:
    turns = [turn for turn in begun if turn.id in times.talk.turns]
    lines = [line for turn in turns for line in turn.lines]
    answered: dict[str, bool] = {}
    for turn in (turn for turn in turns if turn.opened.cause in talk.ANSWERS):
        answered |= {id_: answered.get(id_, False) or bool(turn.heard_text) for id_ in turn.opened.reply_to}
    questions = (times.turns[turn.id].question for turn in turns)
    return Figures(
        turns=len(turns),
        prepared=_prepared(begun, turns),
        lines=_lines(lines),
        audio=_audio([result for line in lines if (result := line.voiced or line.held)]),
        latency=_latencies(times, turns),
        answers_given=Share.of(answered.values()),
        corrections_kept=Share.of(judged.corrections.get(turn.id) for turn in turns),
        script_talk_in_answers=Share.of(judged.script_talk.get(turn.id) for turn in turns),
        repetitions=Share.of(judged.repeats.get(line.id) for line in lines),
        questions_left_open=Share.of(not question.answered for question in questions if question),
        model=_calls([call for turn in begun for call in times.turns[turn.id].calls]),
    )


def _prepared(begun: list[Turn], opened: list[Turn]) -> Prepared:
    reasons = [turn.discarded.reason for turn in begun if turn.discarded]
    return Prepared(
        n=sum(turn.after is not None for turn in begun),
        opened=sum(turn.after is not None for turn in opened),
        discarded=len(reasons),
        discarded_by_reason=_tally(reasons),
    )


def _lines(lines: list[Line]) -> Lines:
    settled = [line.settled for line in lines if line.settled]
    said, states = sum(line.approved for line in lines), Counter(each.state for each in settled)
    return Lines(
        said=said,
        heard=states["heard"],
        partial=states["partial"],
        unheard=states["unheard"],
        open=said - len(settled),
        partial_by_reason=_tally(each.reason for each in settled if each.state == "partial"),
        unheard_by_reason=_tally(each.reason for each in settled if each.state == "unheard"),
        rejected=sum(line.rejection is not None for line in lines),
    )


def _audio(results: list[LineVoiced | LineHeld]) -> Audio:
    holds = [each for each in results if isinstance(each, LineHeld) and each.kind == "held"]
    return Audio(
        n=len(results),
        resyntheses=sum(each.resynthesised for each in results),
        holds=len(holds),
        holds_by_reason=_tally(each.reason.partition(":")[0] for each in holds),
        failures=sum(isinstance(each, LineHeld) for each in results) - len(holds),
        fallbacks=sum(isinstance(each, LineVoiced) and each.engine_failure is not None for each in results),
    )


def _latencies(times: Timeline, turns: list[Turn]) -> Latencies:
    return Latencies(**{measure: Latency.of(samples) for measure, samples in waits_ms(times, turns).items()})


def waits_ms(times: Timeline, turns: Iterable[Turn]) -> dict[str, list[float]]:
    """The samples behind each field of `Latencies`. A message counts once, with its first turn to get through."""
    samples: dict[str, dict[str, float]] = {measure: {} for measure in Latencies.model_fields}
    for turn in turns:
        for measure, subject, ms in waits(times, turn):
            samples[measure].setdefault(subject, ms)
    return {measure: list(own.values()) for measure, own in samples.items()}


def _calls(calls: list[Call]) -> Calls:
    answers = [call.answered for call in calls if call.answered]
    counted = [answer for answer in answers if answer.input_tokens is not None]
    known = bool(counted) or not calls
    return Calls(
        calls=len(calls),
        by_role=_tally(call.called.role for call in calls),
        failed=sum(answer.failure is not None for answer in answers),
        abandoned=len(calls) - len(answers),
        counted=len(counted),
        input_tokens=sum(answer.input_tokens or 0 for answer in counted) if known else None,
        output_tokens=sum(answer.output_tokens or 0 for answer in counted) if known else None,
    )
