"""Reports as plain text."""

from collections.abc import Mapping, Sequence

from sonna.reports.figures import Calls, Figures, Latency, Prepared, Report, Share
from sonna.reports.message import MessageReport
from sonna.reports.stages import Stage

NOT_MEASURED = "not measured"


def session_text(report: Report) -> str:
    run = report.run
    head = [
        ("Session", f"{report.session}: {run.mode}, {run.work or 'no work'}, seed {run.seed}"),
        ("Length", f"{report.seconds:,.1f} s on the {report.clock} clock, {report.records:,} records"),
        ("Cast", ", ".join(run.cast)),
        ("Model", f"{run.model}{_counts(run.writers, 'lines by ')}"),
        ("Effective effort", listed(run.effective_effort) or NOT_MEASURED),
        ("Voice", "; ".join([run.voice or "none: a text session", *run.voice_credits])),
        ("Comment source", run.comment_source or "not recorded"),
        ("Code version", run.code_version or "not recorded"),
        ("Messages", f"{sum(report.messages.values())}{_counts(report.messages)}"),
        ("Viewers' questions unanswered", _share(report.viewers_questions_unanswered)),
        ("Failed job attempts", f"{sum(report.failed_jobs.values())}{_counts(report.failed_jobs)}"),
    ]
    used = {path for path, own in report.paths.items() if own.turns or own.prepared.n}
    blocks = [_table(head), f"Whole session\n{_table(_rows(report), '  ')}"]
    blocks += [f"Path: {path}\n{_table(_rows(own), '  ')}" for path, own in report.paths.items() if path in used]
    if unused := [path for path in report.paths if path not in used]:
        blocks.append(f"Paths without a turn, {NOT_MEASURED}: {', '.join(unused)}")
    return "\n\n".join(blocks)


def message_text(report: MessageReport) -> str:
    outcome = f"{report.outcome or 'open'}{f' ({report.reason})' if report.reason else ''}"
    spent = [(name.removesuffix("_ms").replace("tts", "TTS"), _ms(value)) for name, value in report.spent]
    blocks = [
        f"Message {report.message} in {report.session}: {outcome}, on the {report.clock} clock\n"
        + _table([*spent, ("total", _ms(report.total_ms))], "  ")
    ]
    origin_s = min((stage.start.timestamp() for turn in report.turns for stage in turn.stages), default=0)
    for turn in report.turns:
        rows = [(f"{stage.name} {stage.line or ''}", _span(stage, origin_s)) for stage in turn.stages]
        name = f"Turn {turn.turn}, {turn.speaker}, {turn.path}{', prepared ahead' * turn.prepared}"
        blocks.append(f"{name}: {turn.outcome or 'open'}\n{_table(rows, '  ')}")
    return "\n\n".join(blocks)


def _span(stage: Stage, origin_s: float) -> str:
    end = f"{stage.end.timestamp() - origin_s:7.3f} s" if stage.end else "no end"
    return f"{stage.start.timestamp() - origin_s:7.3f} → {end}"


def _rows(figures: Figures) -> list[tuple[str, str]]:
    lines, audio, latency = figures.lines, figures.audio, figures.latency
    voiced = (
        f"{audio.resyntheses} resyntheses, {audio.holds} holds{_counts(audio.holds_by_reason)}, "
        f"{audio.failures} failures, {audio.fallbacks} fallbacks (n={audio.n})"
    )
    return [
        ("Turns", str(figures.turns)),
        *_prepared(figures.prepared),
        ("Lines said", f"{lines.said}, of which {lines.open} open; {lines.rejected} more rejected"),
        ("  heard", str(lines.heard)),
        ("  partial", f"{lines.partial}{_counts(lines.partial_by_reason)}"),
        ("  unheard", f"{lines.unheard}{_counts(lines.unheard_by_reason)}"),
        ("Audio", voiced if audio.n else NOT_MEASURED),
        ("Posting → first audio", latency_text(latency.posting_to_first_audio)),
        ("Turn start → first audio", latency_text(latency.turn_start_to_first_audio)),
        ("TTS request → first audio", latency_text(latency.tts_request_to_first_audio)),
        ("Posting → first line", latency_text(latency.posting_to_first_line)),
        ("Turn start → first line", latency_text(latency.turn_start_to_first_line)),
        ("Answers given", _share(figures.answers_given)),
        ("Corrections kept", _share(figures.corrections_kept)),
        ("Script talk in answers", _share(figures.script_talk_in_answers)),
        ("Repetitions", _share(figures.repetitions)),
        ("Questions left open", _share(figures.questions_left_open)),
        *_calls(figures.model),
    ]


def _prepared(prepared: Prepared) -> list[tuple[str, str]]:
    ends = f"{prepared.opened} opened, {prepared.discarded} discarded{_counts(prepared.discarded_by_reason)}"
    return [("Prepared ahead", f"{prepared.n}: {ends}")] if prepared.n else []


def _calls(model: Calls) -> list[tuple[str, str]]:
    if not model.calls:
        return [("Model calls", "0"), ("Tokens", "0")]
    return [
        ("Model calls", f"{model.calls}{_counts(model.by_role)}; {model.failed} failed, {model.abandoned} abandoned"),
        (
            "Tokens",
            f"{model.input_tokens:,} in, {model.output_tokens:,} out (n={model.counted})"
            if model.counted
            else NOT_MEASURED,
        ),
    ]


def latency_text(latency: Latency) -> str:
    return f"p50 {_ms(latency.p50_ms)}, p95 {_ms(latency.p95_ms)} (n={latency.n})" if latency.n else NOT_MEASURED


def _share(share: Share) -> str:
    return f"{share.count} of {share.n}" if share.n else NOT_MEASURED


def _ms(value: float | None) -> str:
    return NOT_MEASURED if value is None else f"{value:,.0f} ms"


def listed(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items())


def _counts(counts: Mapping[str, int], lead: str = "") -> str:
    return f" ({lead}{listed(counts)})" if counts else ""


def _table(rows: Sequence[tuple[str, str]], indent: str = "") -> str:
    width = max(len(name) for name, _ in rows)
    return "\n".join(f"{indent}{name:{width}}  {value}" for name, value in rows)
