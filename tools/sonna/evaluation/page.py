"""A comparison as one HTML page that needs no other file, no script and no network."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from sonna.evaluation import intervals, record
from sonna.evaluation.comparison import Comparison
from sonna.evaluation.conditions import Setup
from sonna.evaluation.measures import PASSED, Measure, Observed
from sonna.evaluation.plots import Plot, Strip, plot
from sonna.evaluation.ratings import Rating, count_raters
from sonna.evaluation.verdict import Failure, Played, caveats, differences, headline, select
from sonna.models.settings import OFFLINE
from sonna.rehearsal.scenario import Scenario

MAX_TRANSCRIPT_LINES = 80


@dataclass(frozen=True, slots=True)
class Panel:
    plots: list[Plot]
    alike: list[str]
    """The measures that had one value in every run, which a plot would add nothing to."""
    unmeasured: list[str]


@dataclass(frozen=True, slots=True)
class Case:
    scenario: Scenario
    runs: list[list[Played]]
    """By condition."""
    failures: list[Failure]
    panel: Panel

    @property
    def broken(self) -> list[str]:
        every = (each.run for runs in self.runs for each in runs)
        return list(dict.fromkeys(what for run in every for what in (*run.violated, *run.broken)))

    @staticmethod
    def hows(runs: Sequence[Played], what: str) -> list[str]:
        return [how for each in runs if (how := (each.run.broken | each.run.violated).get(what))]


def render(
    comparison: Comparison,
    played: Sequence[Played],
    measures: Sequence[Measure],
    failures: Sequence[Failure],
    ratings: Sequence[Rating],
) -> str:
    names = [setup.name for setup in comparison.conditions]
    by_condition = [select(played, name) for name in names]

    def case(scenario: Scenario) -> Case:
        runs = [select(played, name, scenario.id) for name in names]
        own = [failure for failure in failures if failure.case == scenario.id]
        return Case(scenario, runs, own, _panel(measures, names, runs, own))

    def table(rows: Callable[[Sequence[Observed]], dict[str, str]]) -> dict[str, list[str]]:
        return _columns([rows([each.observed for each in runs]) for runs in by_condition])

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html.j2").render(
        comparison=comparison,
        names=names,
        headline=headline(comparison, failures),
        failures=failures,
        cases=[case(scenario) for scenario in comparison.scenarios],
        overall=_panel([PASSED, *measures], names, by_condition, ()),
        changes=[each for measure in measures if (each := _change(measure, names, by_condition))],
        asked=_columns([_asked(setup) for setup in comparison.conditions]),
        recorded=table(record.provenance),
        totals=table(record.totals),
        paths=table(record.first_audio_by_path),
        margins=[measure for measure in measures if measure.better],
        ratings=len(ratings),
        raters=count_raters(ratings),
        caveats=caveats(comparison, played),
        max_lines=MAX_TRANSCRIPT_LINES,
    )


def _columns(conditions: Sequence[dict[str, str]]) -> dict[str, list[str]]:
    return {label: [rows[label] for rows in conditions] for label in conditions[0]}


def _asked(setup: Setup) -> dict[str, str]:
    writing = setup.writing
    prompt = {
        "Sizing-up": "on" if writing.size_up else "off",
        "Effort asked for": writing.effort,
        "Declares claims": "yes" if writing.declares_claims else "no",
        "Instructions": writing.instructions or "none",
    }
    if writing.model == OFFLINE:
        return {"Model": "none: the composer", **dict.fromkeys(prompt, "does not apply")}
    return {"Model": writing.model, **prompt}


def _panel(
    measures: Sequence[Measure], names: Sequence[str], runs: Sequence[Sequence[Played]], failures: Sequence[Failure]
) -> Panel:
    panel, worse = Panel([], [], []), {(failure.condition, failure.what) for failure in failures}
    for measure in measures:
        strips = []
        for series, (name, own) in enumerate(zip(names, runs, strict=True)):
            samples = [each.of(measure) for each in own]
            dots = [fmean(run) for run in samples if run]
            strips.append(Strip(series, name, measure.estimate(samples), dots, (name, measure.name) in worse))
        values = {dot for strip in strips for dot in strip.dots}
        sizes = [str(strip.estimate.n) for strip in strips if strip.estimate]
        if not values:
            panel.unmeasured.append(measure.name)
        elif len(values) == 1 and len(sizes) == len(strips) and measure.unit != "score":
            panel.alike.append(f"{measure.name}: {measure.show(*values)} (n={', '.join(sizes)})")
        else:
            panel.plots.append(plot(measure, strips))
    return panel


def _change(measure: Measure, names: Sequence[str], runs: Sequence[Sequence[Played]]) -> Plot | None:
    changes = {series: differences(measure, runs[0], runs[series]) for series in range(1, len(names))}
    strips = [Strip(series, names[series], intervals.mean(own), own) for series, own in changes.items()]
    return plot(measure, strips, signed=True) if any(map(any, changes.values())) else None
