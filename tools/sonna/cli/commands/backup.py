"""`sonna backup` and `sonna restore`."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING, Annotated

import typer

from sonna.errors import Conflict, Mistake, NotFound

if TYPE_CHECKING:
    from sonna.runtime.backup import Manifest

_STANDARD = Path("-")


def register(app: typer.Typer) -> None:
    app.command()(backup)
    app.command()(restore)


def backup(
    file: Annotated[Path, typer.Argument(help="The ZIP file to write, or - for standard output.")],
    audio: Annotated[bool, typer.Option(help="Audio is most of the size, and only recordings need it.")] = True,
) -> None:
    """Save every session, work, character and channel in one file, also while Sonna runs. Keys are left out."""
    from sonna.cli.logs import with_store
    from sonna.runtime.backup import back_up

    with _explained("no backup was made"), _writing(file) as output:
        saved = with_store(lambda store: back_up(store, output, audio=audio))
    if file != _STANDARD:
        print(file)
    secrets = saved.manifest.secrets_left_out
    left_out = f" Keep these yourself: {', '.join(secrets)}." if secrets else ""
    print(f"Sessions saved: {saved.sessions}.{left_out}", file=sys.stderr)
    _tell("These are damaged here, and so in this backup too. Keep your earlier ones:", saved.damage)


def restore(
    file: Annotated[Path, typer.Argument(help="From `sonna backup`, or - for standard input.")],
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite what is different here.")] = False,
) -> None:
    """Add what a backup holds and this SONNA_HOME lacks. It removes nothing, and changes no setting."""
    from sonna.cli.logs import with_store
    from sonna.runtime import restore as restoring

    name = "standard input" if file == _STANDARD else str(file)
    with _explained("the restore is not complete"), _reading(file) as given:
        plan = with_store(lambda store: restoring.restore(store, given, name, replace=replace))
    sessions, files = len(plan.sessions + plan.differing_sessions), len(plan.files + plan.differing_files)
    print(f"Restored from {plan.manifest.made_at:%Y-%m-%dT%H:%M:%SZ}. Sessions: {sessions}. Files: {files}.")
    _tell("These were damaged when the backup was made, and have replaced nothing:", list(plan.damage.values()))
    _tell_settings(plan.manifest)


def _tell(heading: str, lines: list[str]) -> None:
    from sonna.cli.terminal import plain

    if lines:
        print(heading, *(f"  {plain(line)}" for line in lines), sep="\n", file=sys.stderr)


def _tell_settings(manifest: "Manifest") -> None:
    from sonna.settings import given

    here = given()
    lines = [f"{name}={value}" for name, value in manifest.settings.items() if str(here.get(name)) != str(value)]
    lines += [f"{name} (a secret, which is in no backup)" for name in manifest.secrets_left_out if name not in here]
    _tell("These settings were different when the backup was made, and have not been applied:", lines)


@contextmanager
def _explained(outcome: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
        raise Mistake(f"{outcome} ({cause}): mend that, and run the command again") from None


@contextmanager
def _writing(file: Path) -> Iterator[IO[bytes]]:
    """A file appears whole or not at all, and only its owner can read it."""
    from sonna.storage import writing_atomically

    if file == _STANDARD:
        if sys.stdout.isatty():
            raise Mistake("a backup is no text for a terminal: name a file, or redirect the output")
        yield sys.stdout.buffer
    elif file.exists():
        raise Conflict(f"{file} exists: give the backup a new file's name")
    else:
        with writing_atomically(file) as output:
            yield output


@contextmanager
def _reading(file: Path) -> Iterator[IO[bytes]]:
    from sonna.settings import Core, load

    if file == _STANDARD:
        # A ZIP file is read from its end. The copy goes beside the data, since a container's /tmp is in memory.
        (home := load(Core).home).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=home) as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            yield copy
    elif not file.is_file():
        raise NotFound(f"{file} is no file: name one from `sonna backup`")
    else:
        with file.open("rb") as given:
            yield given
