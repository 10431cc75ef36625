"""`sonna compare`: the same scenarios under several conditions, case by case."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from sonna.errors import Mistake

REPEATS, SEED = 3, 1


def register(app: typer.Typer) -> None:
    app.command()(compare)


def compare(
    scenarios: Annotated[
        list[str] | None, typer.Argument(help="Scenario files, or shipped ids such as S01. By default all that ship.")
    ] = None,
    conditions: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The conditions, baseline first. By default the shipped three.")
    ] = None,
    repeats: Annotated[int | None, typer.Option(min=1, max=100, help=f"Runs of each. Default: {REPEATS}.")] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**62, help=f"Of order and runs. Default: {SEED}.")] = None,
    silent: Annotated[bool, typer.Option("--silent", help="Synthesise no sound: faster, and no WAVs.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="A new folder. Default: comparison-TIME.")] = None,
    folder: Annotated[
        Path | None, typer.Option("--from", metavar="DIR", help="Finish this comparison, and write its report again.")
    ] = None,
    ratings: Annotated[
        list[Path] | None, typer.Option(metavar="SHEET", help="With --from: a filled sheet, or a folder of them.")
    ] = None,
    tolerance_ms: Annotated[int, typer.Option(min=0, help="How much later a case's first audio may come.")] = 500,
) -> None:
    """Run scenarios under several conditions, and write one HTML report. Exits with 1 if any case fails."""
    if folder and (scenarios or conditions or repeats or seed is not None or silent or out):
        raise Mistake("--from keeps to the comparison's own plan: give it only --ratings and --tolerance-ms")
    if ratings and not folder:
        raise Mistake("--ratings are of runs that were done: name their comparison with --from")
    resumed = folder is not None
    folder = folder or _begin(scenarios, conditions, repeats or REPEATS, SEED if seed is None else seed, silent, out)
    _finish(folder, resumed=resumed)
    raise typer.Exit(0 if _report(folder, ratings or [], tolerance_ms) else 1)


def _begin(names: list[str] | None, file: Path | None, repeats: int, seed: int, silent: bool, out: Path | None) -> Path:
    from sonna.cast.voices import Voices
    from sonna.cli.folders import new_folder
    from sonna.evaluation.comparison import plan, save
    from sonna.evaluation.conditions import SHIPPED, load_conditions, sort_out
    from sonna.models.settings import writing
    from sonna.rehearsal.files import find_scenario, shipped_scenarios
    from sonna.settings import load

    scenarios = [find_scenario(name) for name in names] if names else shipped_scenarios()
    setups, left_out = sort_out(load_conditions(file or SHIPPED), writing(), load(Voices).voice_engine)
    if not setups:
        name, why = next(iter(left_out.items()))
        raise Mistake(f"no condition can be run. {name} is left out: {why}: set SONNA_MODEL, or change it")
    comparison = plan(scenarios, setups, left_out, repeats=repeats, seed=seed, silent=silent)
    save(comparison, folder := new_folder(out, "comparison"))
    _tell(f"{len(comparison.runs)} runs. If they are interrupted, go on with: sonna compare --from {folder}")
    return folder


def _finish(folder: Path, *, resumed: bool) -> None:
    from sonna.evaluation.comparison import carry_out, load_comparison
    from sonna.evaluation.conditions import require_models
    from sonna.settings import Core, load

    comparison = load_comparison(folder)
    if resumed and not all(run.done for run in comparison.runs):
        require_models(comparison.conditions)
    for run in carry_out(comparison, folder, load(Core).home):
        outcome = "passed" if run.passed else "broke: " + "; ".join([*run.violated, *run.broken])
        _tell(f"{run.number}/{len(comparison.runs)} {run.case}, {run.condition}, seed {run.seed}: {outcome}")


def _report(folder: Path, sheets: list[Path], tolerance_ms: int) -> bool:
    from sonna.cli.terminal import plain
    from sonna.evaluation import page, verdict
    from sonna.evaluation.comparison import load_comparison
    from sonna.evaluation.measures import measures
    from sonna.evaluation.ratings import read_ratings
    from sonna.settings import Core, load
    from sonna.storage import write_atomically

    comparison, given = load_comparison(folder), read_ratings(sheets, load(Core).home) if sheets else []
    played, measured = verdict.played_in(comparison, folder, given), measures(tolerance_ms)
    sessions = {each.observed.report.session for each in played}
    if (ratings := [rating for rating in given if rating.entry.session in sessions]) != given:
        if not ratings:
            raise Mistake(f"these sheets rate no run of {folder}: make sheets with `sonna rate sheets {folder}`")
        _tell(f"{len(given) - len(ratings)} ratings are of other sessions, and are left out")
    failures = verdict.failures(comparison, played, measured)
    write_atomically(folder / "report.html", page.render(comparison, played, measured, failures, ratings).encode())
    headline = verdict.headline(comparison, failures)
    for line in (*verdict.caveats(comparison, played), *failures, headline, folder / "report.html"):
        print(plain(str(line)))
    return not failures


def _tell(progress: str) -> None:
    print(progress, file=sys.stderr, flush=True)
