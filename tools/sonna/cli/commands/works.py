"""`sonna works`: add, list, check, prepare and remove works."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from sonna.errors import NotFound


def register(app: typer.Typer) -> None:
    works = typer.Typer(help="Add, list, check, prepare and remove works.", no_args_is_help=True)
    works.command()(add)
    works.command("list")(list_works)
    works.command()(check)
    works.command()(prepare)
    works.command()(show)
    works.command()(rename)
    works.command()(remove)
    app.add_typer(works, name="works")


def _tell(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def add(
    sources: Annotated[list[str], typer.Argument(help="A file, a folder, a wiki's URL or a title. Several make one.")],
    work_id: Annotated[str | None, typer.Option("--id", help="By default, from the file's name or the title.")] = None,
    replace: Annotated[bool, typer.Option(help="Replace an edited or different work, and keep a copy.")] = False,
    prepare: Annotated[bool, typer.Option(help="If there is a model, have it prepare the work.")] = True,
    to: Annotated[str | None, typer.Option(metavar="ID", help="Add to this work, and keep all that it holds.")] = None,
) -> None:
    """Add a work, and print its id. A running Sonna picks it up at once."""
    import asyncio

    from sonna.cli.import_report import lines
    from sonna.cli.preparing import prepare_added
    from sonna.runtime.service import Ports
    from sonna.settings import Core, load
    from sonna.works.importers.adding import add_sources
    from sonna.works.importers.report import report_on

    ports = Ports.at(load(Core).home)
    adding = add_sources(
        sources, ports, work_id=work_id, replace=replace, to=to, progress=lambda step: _tell(step.text)
    )
    added = asyncio.run(adding)
    work = added.work
    if added.backup:
        _tell(f"The old file is kept as {added.backup}")
    _tell("\n".join((f"Added {'to ' * bool(to)}{work.title}", *lines(report_on(work), work.id))))
    _tell(f"Edit it in {added.path}, or try `sonna chat {work.id}`")
    print(work.id, flush=True)
    if prepare and (added.is_extended or not work.prepared_by):
        prepare_added(work.id)


def prepare(work_id: Annotated[str, typer.Argument(metavar="ID", help="A work that you added.")]) -> None:
    """Have a model write a work's sheets, moments' names, facts and lies. It goes on from where it last ended."""
    from sonna.cli.preparing import prepare_now

    print(prepare_now(work_id))


def list_works(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """List the installed works: id, title and size."""
    from sonna.settings import Core, load
    from sonna.works.library import Library

    library = Library(load(Core).home)
    works, paths = library.works(), library.paths()
    if as_json:
        rows = [{"id": work.id, "title": work.title, "path": str(paths[work.id])} for work in works]
        print(json.dumps({"works": rows}, ensure_ascii=False))
        return
    width = max((len(work.id) for work in works), default=0)
    for work in works:
        print(f"{work.id:<{width}}  {work.title}  ({len(work.scenes)} scenes, {len(work.facts)} facts)")


def check(
    works: Annotated[list[str] | None, typer.Argument(help="Ids or work.json files. By default, every work.")] = None,
) -> None:
    """Find errors, duplicate aliases and facts that contradict each other. Exit status 1 if there are any."""
    from sonna.settings import Core, load
    from sonna.works.importers.checking import problems
    from sonna.works.library import Library

    installed = Library(load(Core).home).paths()
    for name in works or ():
        if name not in installed and not Path(name).is_file():
            raise NotFound(f"{name!r} is neither a work nor a file: choose one of {', '.join(installed)}")
    failed = False
    for name in works or installed:
        found = problems(installed.get(name, Path(name)), installed=name in installed)
        print("\n".join(found) or f"{name}: ok")
        failed |= bool(found)
    raise typer.Exit(int(failed))


def show(
    work_id: Annotated[str, typer.Argument(metavar="ID")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with everything that was left unread.")] = False,
) -> None:
    """Say what a work holds, what its sources held besides, and what would make it better."""
    from sonna.cli.import_report import lines
    from sonna.settings import Core, load
    from sonna.works.importers.report import report_on
    from sonna.works.library import Library

    work = Library(load(Core).home).get(work_id)
    report = report_on(work)
    print(report.model_dump_json() if as_json else "\n".join((work.title, *lines(report, work.id))))


def rename(
    work_id: Annotated[str, typer.Argument(metavar="ID", help="A work that you added.")],
    title: Annotated[str, typer.Argument(help="Its new title.")],
) -> None:
    """Give a work another title. Its id stays."""
    from sonna.settings import Core, load
    from sonna.works.importers import amending

    print(f"{work_id} is now {amending.rename(load(Core).home, work_id, title).title}")


def remove(work_id: Annotated[str, typer.Argument(metavar="ID", help="A work that you added.")]) -> None:
    """Remove a work, with your edits. The copies that sessions pin go once no session uses them."""
    from sonna.cast.channels.files import ChannelFiles
    from sonna.cli.logs import with_store
    from sonna.runtime.removal import remove_work
    from sonna.settings import Core, load

    sessions = with_store(lambda store: remove_work(store, work_id))
    print(f"removed {work_id}")
    if sessions:
        _tell(f"A copy stays until these sessions are deleted: {' '.join(sessions)}")
    if channels := [each.id for each in ChannelFiles(load(Core).home).all()[0] if each.setup.work == work_id]:
        _tell(f"These channels name it: {' '.join(channels)}")
