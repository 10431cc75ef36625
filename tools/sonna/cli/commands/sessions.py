"""`sonna sessions`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from sonna.runtime.store import Store

Id = Annotated[str, typer.Argument(metavar="ID", help="A session's id.")]


def register(app: typer.Typer) -> None:
    sessions = typer.Typer(help="List, export, import and delete sessions.", no_args_is_help=True)
    sessions.command("list")(list_sessions)
    sessions.command()(export)
    sessions.command("import")(import_session)
    sessions.command()(delete)
    app.add_typer(sessions, name="sessions")


def list_sessions(limit: Annotated[int | None, typer.Option(min=1, help="By default, all.")] = None) -> None:
    """One session a line, the most recently used first: id, last use, mode, records, where it is, and work."""
    from sonna.cli.logs import with_store
    from sonna.cli.terminal import plain

    for each in with_store(lambda store: store.summaries(limit)):
        started, place = each.started, "archived" if each.archived else "in Redis"
        work = plain(f"{started.work.id} {started.work.title}") if started.work else ""
        print(
            f"{started.session}  {each.last.at:%Y-%m-%dT%H:%M:%SZ}  {started.mode}  {each.last.seq:>6}  {place}  {work}"
        )


def export(session: Id) -> None:
    """Print a session as JSON Lines, one record a line, with its work, prompts and raw replies."""
    from sonna.cli.logs import with_store
    from sonna.runtime.logfile import export_lines

    async def read(store: "Store") -> list[str]:
        return list(export_lines(await store.read(session), store.ports))

    for line in with_store(read):
        print(line)


def import_session(file: Annotated[Path, typer.Argument(help="From `sonna sessions export`.")]) -> None:
    """Take an exported session in, under its own id, and print that id."""
    from sonna.cli.logs import with_store
    from sonna.runtime.logfile import read_log

    exported = read_log(file)
    print(with_store(lambda store: store.add(exported)))


def delete(session: Id) -> None:
    """Delete a session and every fork of its conversation, with their prompts and audio, from Redis's files too."""
    from sonna.cli.logs import with_store
    from sonna.runtime.removal import delete_with_forks, erase_from_redis

    async def remove(store: "Store") -> None:
        deleted = await delete_with_forks(store, session)
        print(*(f"deleted {each}" for each in deleted), sep="\n")
        await erase_from_redis(store, deleted)

    with_store(remove)
