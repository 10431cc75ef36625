"""Judges a comparison case by case, so that no mean can hide a case that got worse."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import fmean
from typing import Literal

from sonna.evaluation.comparison import Comparison, Run
from sonna.evaluation.intervals import mean
from sonna.evaluation.measures import PASSED, STAND_INS, Measure, Observed, observe
from sonna.evaluation.ratings import Rating
from sonna.evaluation.rubric import rubric
from sonna.models.settings import OFFLINE
from sonna.rehearsal.transcript import transcript
from sonna.runtime.logfile import read_log, started_in


@dataclass(frozen=True, slots=True)
class Played:
    run: Run
    observed: Observed
    transcript: Sequence[str] = ()

    def of(self, measure: Measure) -> list[float]:
        return [float(self.run.passed)] if measure == PASSED else self.observed.of(measure)


@dataclass(frozen=True, slots=True)
class Failure:
    case: str
    condition: str
    kind: Literal["violated", "worse"]
    what: str
    how: str

    def __str__(self) -> str:
        verb = "breaks an invariant" if self.kind == "violated" else "got worse"
        return f"{self.case} {verb} under {self.condition}: {self.what}: {self.how}"


def played_in(comparison: Comparison, folder: Path, ratings: Sequence[Rating]) -> list[Played]:
    """By seed, so that the shuffled order shows in no table."""
    played = []
    for run in sorted(comparison.runs, key=lambda run: run.seed):
        records = read_log(folder / run.path).records
        own = [rating for rating in ratings if rating.entry.session == started_in(records).session]
        played.append(Played(run, observe(records, own), list(transcript(records))))
    return played


def select(played: Sequence[Played], condition: str, case: str | None = None) -> list[Played]:
    return [each for each in played if each.run.condition == condition and case in (None, each.run.case)]


def differences(measure: Measure, baseline: Sequence[Played], other: Sequence[Played]) -> list[float]:
    """For each case and seed that has the measure under both conditions, how far it is above the baseline's."""
    before, after = (
        {(each.run.case, each.run.seed): fmean(samples) for each in runs if (samples := each.of(measure))}
        for runs in (baseline, other)
    )
    return [value - before[pair] for pair, value in after.items() if pair in before]


def failures(comparison: Comparison, played: Sequence[Played], measures: Sequence[Measure]) -> list[Failure]:
    """A broken invariant fails under any condition, the baseline too."""
    found: list[Failure] = []
    for case in (scenario.id for scenario in comparison.scenarios):
        baseline = select(played, comparison.conditions[0].name, case)
        for name in (setup.name for setup in comparison.conditions):
            runs = select(played, name, case)
            violated = {what: how for each in reversed(runs) for what, how in each.run.violated.items()}
            found += (Failure(case, name, "violated", what, how) for what, how in violated.items())
            losses = [*_broken_more_often(baseline, runs), *_lower(baseline, runs, measures)]
            found += (Failure(case, name, "worse", what, how) for what, how in losses)
    return found


def _broken_more_often(baseline: Sequence[Played], runs: Sequence[Played]) -> Iterator[tuple[str, str]]:
    before, after = (Counter(what for each in own for what in each.run.broken) for own in (baseline, runs))
    for what in after - before:
        yield what, f"broke in {after[what]} of {len(runs)} runs, against {before[what]} under the baseline"


def _lower(
    baseline: Sequence[Played], runs: Sequence[Played], measures: Sequence[Measure]
) -> Iterator[tuple[str, str]]:
    for measure in measures:
        changes = differences(measure, baseline, runs)
        losses = [round(-measure.better * change, 6) for change in changes]
        if is_a_loss(losses, measure.margin):
            change, lost = measure.show(fmean(changes), signed=True), sum(loss > 0 for loss in losses)
            yield measure.name, f"{change} against the baseline, and worse in {lost} of {len(losses)} paired runs"


def is_a_loss(losses: Sequence[float], margin: float) -> bool:
    """Past the margin on average, and steady. A few runs can only agree; many can outweigh an exception."""
    if (estimate := mean(losses)) is None or round(estimate.value, 6) <= margin:
        return False
    agreed = min(losses) >= 0 and sum(loss > 0 for loss in losses) > len(losses) / 2
    return agreed or (estimate.interval is not None and estimate.interval[0] > 0)


def caveats(comparison: Comparison, played: Sequence[Played]) -> Iterator[str]:
    """What the verdict does not cover. A stand-in under every condition alike makes no case worse."""
    yield from (f"{name} is left out: {why}" for name, why in comparison.left_out.items())
    if all(setup.writing.model == OFFLINE for setup in comparison.conditions):
        yield "No model was used: the composer wrote, so this says nothing about any model"
    for setup, measure in product(comparison.conditions, STAND_INS):
        samples = [sample for each in select(played, setup.name) for sample in each.of(measure)]
        if sum(samples) > measure.margin * len(samples):
            yield f"{measure.name}, under {setup.name}: {sum(samples):.0f} of {len(samples)}"
    baseline = select(played, comparison.conditions[0].name)
    if cases := sorted({each.run.case for each in baseline if each.run.broken}):
        yield f"Expectations broke under the baseline, which alone fails no case: {', '.join(cases)}"
    if not any(each.observed.samples.get(axis.id) for each in played for axis in rubric().axes):
        yield "No ratings were given, so how good the lines are is not measured"


def headline(comparison: Comparison, failed: Sequence[Failure]) -> str:
    if cases := list(dict.fromkeys(failure.case for failure in failed)):
        return f"Failed in {len(cases)} of {len(comparison.scenarios)} cases: {', '.join(cases)}"
    if len(comparison.conditions) == 1:
        return f"Nothing was compared: only {comparison.conditions[0].name} was run, and it broke no invariant"
    return f"Passed: no case got worse than under {comparison.conditions[0].name}"
