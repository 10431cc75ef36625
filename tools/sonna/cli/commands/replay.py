"""`sonna replay`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from sonna.errors import Mistake


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    source: Annotated[str, typer.Argument(metavar="ID|FILE", help="A session's id, or an exported log.")],
    until: Annotated[int | None, typer.Option(min=1, metavar="SEQ", help="Stop after this record.")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Decide everything again. Exit 1 at a difference.")] = False,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print the reveal as Markdown.")] = False,
    audio: Annotated[Path | None, typer.Option(metavar="WAV", help="Write the heard audio, with subtitles.")] = None,
    conditions: Annotated[
        list[str] | None,
        typer.Option(
            "--with",
            metavar="CONDITION",
            help="Run its inputs again, beside it: under a shipped condition, a conditions file, or KEY=VALUE.",
        ),
    ] = None,
    silent: Annotated[bool, typer.Option("--silent", help="With --with: synthesise no sound.")] = False,
    keep: Annotated[Path | None, typer.Option(metavar="DIR", help="With --with: a new folder for the logs.")] = None,
) -> None:
    """Show what was said, heard and claimed in a session."""
    from sonna.cli.logs import load_with_attachments

    if verify + markdown + (audio is not None) + bool(conditions) > 1:
        raise Mistake("--verify, --markdown, --audio and --with each give a result of their own: choose one")
    if (silent or keep) and not conditions:
        raise Mistake("--silent and --keep are for a session that is run again: add --with")
    log = load_with_attachments(source)
    records = log.records[:until]
    if conditions:
        from sonna.cli.beside import replay_with

        raise typer.Exit(0 if replay_with(replace(log, records=records), conditions, silent=silent, keep=keep) else 1)
    if verify:
        from sonna.runtime.replay import unverifiable
        from sonna.runtime.replay import verify as find_divergence
        from sonna.wiring.services import all_rules

        divergence = find_divergence(records, all_rules())
        checked = len(records) - len(erased := unverifiable(records))
        print(divergence or f"verified: every decision in {checked} records comes out the same")
        if erased:
            print(f"not verified: records {erased[0]} to {erased[-1]}, which were decided before a viewer was erased")
        raise typer.Exit(1 if divergence else 0)
    if markdown:
        from sonna.events.reveal import markdown as writer
        from sonna.events.reveal import reveal, view

        print(writer.as_markdown(reveal.reveal(view.fold(records))), end="")
    elif audio is not None:
        from sonna.evaluation.recording import write_recording
        from sonna.runtime.service import Ports
        from sonna.settings import Core, load

        write_recording(records, Ports.at(load(Core).home).audio, audio)
        print(audio)
    else:
        from sonna.cli.terminal import console
        from sonna.cli.transcript import transcript

        out = console()
        for row in transcript(records):
            out.print(row) if out.is_terminal else print(row.plain)
