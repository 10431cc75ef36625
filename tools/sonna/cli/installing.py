"""Installs a local model, with its progress on standard error."""

from collections.abc import Iterator

from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from sonna.cli import terminal
from sonna.models.local import readiness
from sonna.models.local.catalogue import LocalModel
from sonna.models.local.installing import Stage, Step, install
from sonna.models.local.problems import Problem
from sonna.models.local.server import Server
from sonna.models.settings import ModelSettings
from sonna.settings import load

_WORDS: dict[Stage, str] = {
    "downloading": "Downloading",
    "verifying": "Verifying",
    "starting": "Starting",
    "measuring": "Measuring the speed of",
}


def installed_for_a_chat() -> Iterator[Server]:
    """The configured local models. A chat goes on without one that cannot be had, unless it is the user's own file."""
    for model in load(ModelSettings).local_models:
        try:
            if not readiness.only_prepares(model.setting):
                yield installed(model)
        except Problem as problem:
            if model.repository is None:
                raise
            terminal.console(stderr=True).print(f"sonna: {problem}")


def installed(model: LocalModel, *, afresh: bool = False) -> Server:
    console, shown = terminal.console(stderr=True), ""
    columns = (BarColumn(), TextColumn("{task.percentage:3.0f}%"), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("", visible=False)

        def report(step: Step) -> None:
            nonlocal shown
            done, total = step.done_bytes or 0, step.total_bytes
            share = f" {10 * (10 * done // total)}%" if total and not console.is_terminal else ""
            if step.stage in _WORDS and (line := f"{_WORDS[step.stage]} {model.title}…{share}") != shown:
                console.print(shown := line, markup=False)
                progress.reset(bar, completed=done, visible=False)
            progress.update(bar, completed=done, total=total, visible=bool(total))

        return install(model, report, afresh=afresh)
