"""`sonna viewers`."""

from typing import Annotated

import typer

from sonna.errors import Mistake


def register(app: typer.Typer) -> None:
    viewers = typer.Typer(help="Erase a viewer.", no_args_is_help=True)
    viewers.command()(forget)
    app.add_typer(viewers, name="viewers")


def forget(viewer: Annotated[str, typer.Argument(metavar="ID", help="The `viewer.id` of their messages.")]) -> None:
    """Erase one viewer's words and name everywhere, for good. Running it again finishes one that was cut short."""
    from sonna.cli.logs import with_store
    from sonna.erasure import forgetting

    done = with_store(lambda store: forgetting.forget(store, viewer))
    lines = [*(f"deleted {each}" for each in done.deleted), *(f"erased from {each}" for each in done.rewritten)]
    if lines or not done.unfinished:
        print("\n".join(lines) or f"no session holds the viewer {viewer[:200]!r}")
    if done.unfinished:
        raise Mistake(f"their words are not all gone. {'; '.join(done.unfinished)}")
