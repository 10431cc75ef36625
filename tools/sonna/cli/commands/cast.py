"""`sonna cast`."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    cast = typer.Typer(help="The characters. The console has an editor for them.", no_args_is_help=True)
    cast.command("import")(import_card)
    cast.command("list")(list_characters)
    cast.command()(remove)
    app.add_typer(cast, name="cast")


def import_card(
    file: Annotated[Path, typer.Argument(help="A SillyTavern character card: PNG or JSON, V1 to V3.")],
    id: Annotated[str | None, typer.Option(help="Her id. Default: after her name, or a number.")] = None,
    lead: Annotated[bool, typer.Option(help="Whether she is the host who answers in new sessions.")] = True,
) -> None:
    """Add the character of a card, and say what of the card was left out."""
    from sonna.cast.cards import importing
    from sonna.cast.pictures import MAX_BYTES
    from sonna.cli.terminal import plain
    from sonna.errors import TooLarge
    from sonna.japanese.files import read_bytes
    from sonna.settings import Core, load

    try:
        data = read_bytes(file, MAX_BYTES)
    except TooLarge:
        raise TooLarge(f"{file} is larger than the limit of {MAX_BYTES:,} bytes: shrink the card's picture") from None
    home = load(Core).home
    imported = importing.import_card(home, data, str(file), id=id, leads=lead)
    she = imported.character
    endings = "、".join(she.endings) or "the usual ways"
    print(plain(f"{she.id}  {she.name}"))
    print(f"  file: {home / 'cast' / she.id}.yaml")
    print(plain(f"  speech: {she.speech}, as {she.first_person}, ending in {endings}"))
    print(plain(f"  profile: {' '.join(she.profile.split()) or 'none'}"))
    print(f"  example lines: {len(she.examples)}; picture: {'yes' if she.pictures else 'none'}")
    for part in imported.left_out:
        print(f"  left out: {importing.OMISSIONS[part]}")
    if lead:
        print("She answers in new sessions. Hear her voice, and edit her, in the console.")


def list_characters() -> None:
    """One character a line: id, role, name and file."""
    from sonna.cast.files import character_files, load_cast
    from sonna.cli.terminal import plain
    from sonna.settings import Core, load

    home = load(Core).home
    lead = load_cast(home)[0]
    for path, each in character_files(home).items():
        role = "disabled" if not each.enabled else "leading host" if each.id == lead.id else each.role
        print(plain(f"{each.id}  {role}  {each.name}  {path}"))


def remove(id: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Move a character's file to SONNA_HOME/cast/.removed. A shipped character is restored."""
    from sonna.cast import editing
    from sonna.settings import Core, load

    editing.remove(load(Core).home, id)
