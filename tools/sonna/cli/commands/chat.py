"""`sonna chat`."""

from typing import Annotated

import typer

from sonna.errors import Mistake


def register(app: typer.Typer) -> None:
    app.command()(chat)


def chat(
    work: Annotated[str | None, typer.Argument(help="A work's id, as `sonna works list` gives it.")] = None,
    seed: Annotated[
        int | None,
        typer.Option(
            min=-(2**63), max=2**63 - 1, metavar="N", help="With the composer, one seed gives one conversation."
        ),
    ] = None,
    resume: Annotated[str | None, typer.Option(metavar="ID", help="Go on with this session.")] = None,
    up_to: Annotated[str | None, typer.Option(metavar="SCENE", help="The spoiler limit: the last scene seen.")] = None,
    viewer: Annotated[
        str | None, typer.Option(metavar="ID", help="Be remembered from chat to chat by this id.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only the reveal's JSON.")] = False,
) -> None:
    """Chat in the terminal. Piped, it takes one message a line, and ends with the reveal."""
    import asyncio

    from sonna.cli import chatting
    from sonna.events.messages import Viewer
    from sonna.gateway.requests import NewSession
    from sonna.runtime import logs

    if work is None and resume is None:
        raise Mistake("name a work: `sonna works list` shows those that are installed")
    logs.configure()
    wanted = NewSession(work=work and work[:200], seed=seed, viewer=Viewer(id=viewer[:200]) if viewer else None)
    if up_to is not None:
        wanted = wanted.model_copy(update={"up_to": up_to[:200]})
    asyncio.run(chatting.chat(wanted, resume, as_json=as_json))
