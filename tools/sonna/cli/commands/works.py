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
    works.command()(remove)
    app.add_typer(works, name="works")


def _tell(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def add(
    sources: Annotated[list[str], typer.Argument(help="A file, a wiki page's URL or a title. Several make one work.")],
    work_id: Annotated[str | None, typer.Option("--id", help="By default, from the file's name or the title.")] = None,
    replace: Annotated[bool, typer.Option(help="Replace an edited or different work, and keep a copy.")] = False,
    prepare: Annotated[bool, typer.Option(help="If there is a model, have it prepare the work.")] = True,
) -> None:
    """Add a work, and print its id. A running Sonna picks it up at once."""
    import asyncio

    from sonna.cli.preparing import prepare_added
    from sonna.importers.adding import add_sources
    from sonna.runtime.service import Ports
    from sonna.settings import Core, load

    ports = Ports.at(load(Core).home)
    adding = add_sources(sources, ports, work_id=work_id, replace=replace, progress=lambda step: _tell(step.text))
    added = asyncio.run(adding)
    work = added.work
    if added.backup:
        _tell(f"The old file is kept as {added.backup}")
    _tell(f"Added {work.title}: {len(work.entities)} entities, {len(work.scenes)} scenes, {len(work.facts)} facts")
    if not work.facts:
        _tell("With no facts the characters have little to say: add a source with a plot or a cast list")
    _tell(f"Edit it in {added.path}, or try `sonna chat {work.id}`")
    print(work.id, flush=True)
    if prepare and not work.prepared_by:
        prepare_added(work.id)


def prepare(work_id: Annotated[str, typer.Argument(metavar="ID", help="A work that you added.")]) -> None:
    """Have a model write a work's sheets, moments' names, facts and lies. It goes on from where it last ended."""
    from sonna.cli.preparing import prepare_now

    print(prepare_now(work_id))


def list_works(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """List the installed works: id, title and size."""
    from sonna.canon.library import Library
    from sonna.settings import Core, load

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
    from sonna.canon.library import Library
    from sonna.importers.checking import problems
    from sonna.settings import Core, load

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


def remove(work_id: Annotated[str, typer.Argument(metavar="ID", help="A work that you added.")]) -> None:
    """Remove a work, with your edits. The copies that sessions pin go once no session uses them."""
    from sonna.channels.shelf import Shelf
    from sonna.cli.logs import with_store
    from sonna.runtime.removal import remove_work
    from sonna.settings import Core, load

    sessions = with_store(lambda store: remove_work(store, work_id))
    print(f"removed {work_id}")
    if sessions:
        _tell(f"A copy stays until these sessions are deleted: {' '.join(sessions)}")
    if channels := [each.id for each in Shelf(load(Core).home).all()[0] if each.setup.work == work_id]:
        _tell(f"These channels name it: {' '.join(channels)}")
