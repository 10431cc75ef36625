"""What is measured of a run, from its log and its ratings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Literal

from sonna.evaluation import intervals
from sonna.evaluation.intervals import Estimate
from sonna.evaluation.ratings import Rating
from sonna.evaluation.rubric import SCORES, rubric
from sonna.events.audio import LineVoiced
from sonna.events.conversation import Turn
from sonna.events.drafts import COMPOSER, FIXED
from sonna.events.record import Record
from sonna.models.settings import OFFLINE
from sonna.rehearsal.stand_ins import SCRIPTED
from sonna.reports.figures import Report, Share
from sonna.reports.session import report, waits_ms
from sonna.reports.stages import path_of
from sonna.reports.text import NOT_MEASURED
from sonna.reports.timeline import Call, Timeline, elapsed_ms, timeline

Unit = Literal["share", "ms", "score", "count"]

_BUILT_IN, _SILENT = "openjtalk", "timed"


@dataclass(frozen=True, slots=True)
class Measure:
    id: str
    name: str
    unit: Unit
    better: Literal[-1, 0, 1]
    """1 where more is better, and 0 for one that is shown and not judged."""
    margin: float = 0
    """A loss up to this does not count as worse."""

    def estimate(self, runs: Iterable[Sequence[float]]) -> Estimate | None:
        """A share is over all its events. Anything else is over the runs, since a run's turns depend on each other."""
        if self.unit == "share":
            return intervals.share([each for run in runs for each in run])
        means = [fmean(run) for run in runs if run]
        return intervals.mean(means, SCORES[0], SCORES[-1]) if self.unit == "score" else intervals.mean(means, 0)

    def show(self, value: float | None, *, signed: bool = False) -> str:
        if value is None:
            return NOT_MEASURED
        scaled, digits, unit = {
            "share": (value * 100, 0, " pt" if signed else "%"),
            "ms": (value, 0, " ms"),
            "score": (value, 1, ""),
            "count": (value, 0 if abs(value) >= 100 else 1, ""),
        }[self.unit]
        return f"{scaled:{'+' * signed}z,.{digits}f}{unit}".replace("-", "−")


PASSED = Measure("passed", "Runs with every expectation met", "share", 0)
STAND_INS = (
    Measure("composer_stood_in", "Turns by the composer in the model's place", "share", -1, 0.1),
    Measure("built_in_stood_in", "Lines in the built-in voice in the engine's place", "share", -1, 0.1),
)


def measures(tolerance_ms: float = 0) -> list[Measure]:
    return [
        *(Measure(axis.id, f"Rated: {axis.name}", "score", 1, 0.5) for axis in rubric().axes),
        Measure("posting_to_first_audio", "Posting → first audio", "ms", -1, tolerance_ms),
        Measure("turn_start_to_first_audio", "Turn start → first audio", "ms", -1, tolerance_ms),
        Measure("posting_to_first_text", "Posting → first line, in a text session", "ms", -1, tolerance_ms),
        Measure("call_to_first_line", "Model call → first line written", "ms", 0),
        Measure("answers_given", "Answers given", "share", 1),
        Measure("corrections_kept", "Corrections kept", "share", 1),
        Measure("script_talk_in_answers", "Script talk in answers", "share", -1),
        Measure("repetitions", "Repetitions", "share", -1, 0.1),
        Measure("questions_left_open", "Questions left open", "share", 0),
        Measure("lines_heard", "Lines heard in full", "share", 1, 0.1),
        *STAND_INS,
        Measure("calls", "Model calls", "count", 0),
        Measure("input_tokens", "Tokens in", "count", 0),
        Measure("output_tokens", "Tokens out", "count", 0),
    ]


@dataclass(frozen=True, slots=True)
class Observed:
    report: Report
    samples: dict[str, list[float]]
    """By measure, and by every field of `Latencies`. A share's are ones and zeros."""
    first_audio_by_path: dict[str, list[float]]
    efforts: list[str]
    """Of each call that the model took."""
    engines: list[str]
    """Of each line that got a sound."""

    def of(self, measure: Measure) -> list[float]:
        return self.samples.get(measure.id, [])


def observe(records: Sequence[Record], ratings: Iterable[Rating] = ()) -> Observed:
    whole, times = report(records), timeline(records)
    started, turns = times.talk.started, list(times.talk.turns.values())
    timed = [turn for turn in turns if started.clock == "real" or _took_real_time(times, turn)]
    by_path: defaultdict[str, list[Turn]] = defaultdict(list)
    for turn in timed:
        by_path[path_of(turn)].append(turn)
    waits = waits_ms(times, timed)
    if started.clock == "virtual":
        remote = waits_ms(times, filter(_has_remote_voice, turns))
        waits["tts_request_to_first_audio"] = remote["tts_request_to_first_audio"]
    calls = [call for turn in turns for call in _real_calls(times, turn)]
    shares = ("answers_given", "corrections_kept", "script_talk_in_answers", "repetitions", "questions_left_open")
    return Observed(
        whole,
        waits
        | {name: _outcomes(getattr(whole, name)) for name in shares}
        | {"posting_to_first_text": [] if started.voice else waits["posting_to_first_line"]}
        | {"call_to_first_line": [wait for turn in turns if (wait := _first_line_ms(times, turn)) is not None]}
        | {"lines_heard": _outcomes(Share(n=whole.lines.said - whole.lines.open, count=whole.lines.heard))}
        | _stand_ins(times)
        | _costs(calls)
        | rated(ratings),
        {path: waits_ms(times, own)["turn_start_to_first_audio"] for path, own in by_path.items()},
        [call.called.effort or "not supported" for call in calls if call.called.role == "writer" and _taken(call)],
        [voiced.engine for voiced in _sounded(times)],
    )


def rated(ratings: Iterable[Rating]) -> dict[str, list[float]]:
    """By axis, each item's mean over its raters."""
    scores: defaultdict[str, defaultdict[tuple[str, str], list[int]]] = defaultdict(lambda: defaultdict(list))
    for rating in ratings:
        scores[rating.axis][rating.entry.session, rating.entry.turn].append(rating.score)
    return {axis: [fmean(each) for each in by_item.values()] for axis, by_item in scores.items()}


def _outcomes(share: Share) -> list[float]:
    return [1.0] * (share.count or 0) + [0.0] * (share.n - (share.count or 0))


def _real_calls(times: Timeline, turn: Turn) -> list[Call]:
    return [call for call in times.turns[turn.id].calls if call.called.model != SCRIPTED]


def _taken(call: Call) -> bool:
    """A request that was refused for one of its options is sent again without it."""
    return not (call.answered and (call.answered.failure or "").startswith("unsupported"))


def _took_real_time(times: Timeline, turn: Turn) -> bool:
    """On a virtual clock only a server's time is real. A turn that waited for none would show a flattering 0 ms."""
    return _has_remote_voice(turn) or bool(_real_calls(times, turn))


def _has_remote_voice(turn: Turn) -> bool:
    return any(line.voiced and line.voiced.engine not in (_BUILT_IN, _SILENT) for line in turn.lines)


def _sounded(times: Timeline) -> list[LineVoiced]:
    return [line.voiced for line in times.talk.lines.values() if line.voiced and line.voiced.engine != _SILENT]


def _first_line_ms(times: Timeline, turn: Turn) -> float | None:
    calls = [call for call in _real_calls(times, turn) if call.called.role == "writer"]
    lines = [line for line in turn.lines if calls and line.drafted.writer == calls[0].called.model]
    if not lines:
        return None
    drafted_at = times.lines[lines[0].id].drafted
    return elapsed_ms(next((call.at for call in reversed(calls) if call.at <= drafted_at), None), drafted_at)


def _stand_ins(times: Timeline) -> dict[str, list[float]]:
    started = times.talk.started
    writers = [{line.drafted.writer for line in turn.said} - {FIXED, SCRIPTED} for turn in times.talk.turns.values()]
    has_model, has_engine = started.writing.model not in (OFFLINE, SCRIPTED), started.voice_engine != _BUILT_IN
    return {
        "composer_stood_in": [float(COMPOSER in own) for own in writers if own and has_model],
        "built_in_stood_in": [float(each.engine_failure is not None) for each in _sounded(times) if has_engine],
    }


def _costs(calls: list[Call]) -> dict[str, list[float]]:
    counted = [call.answered for call in calls if call.answered and call.answered.input_tokens is not None]
    return {
        "calls": [len(calls)],
        "input_tokens": [sum(each.input_tokens or 0 for each in counted)] if counted else [],
        "output_tokens": [sum(each.output_tokens or 0 for each in counted)] if counted else [],
    }
