"""Loads the cast: the shipped characters, and those under `SONNA_HOME/cast`, which replace them by id."""

import re
from pathlib import Path

import yaml
from pydantic import ValidationError

from sonna.cast.character import FORMAT, Character
from sonna.errors import Mistake, explain
from sonna.japanese.files import read_text

SHIPPED = Path(__file__).parent / "shipped"
MAX_CHARACTER_BYTES = 64 * 1024

# A Japanese keyboard gives full-width spaces and colons, which YAML would take for a part of the key.
_INDENT = re.compile(r"^[ \u3000]+", re.MULTILINE)
_WIDE_COLON = re.compile(r"^( *[a-z_.]+)(?:：[ \u3000]*|:\u3000+)", re.MULTILINE)


class _Loader(yaml.SafeLoader):
    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        # Aliases can make a small file expand without bound.
        if self.check_event(yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem="aliases (*name) are not supported", problem_mark=self.get_mark())
        return super().compose_node(parent, index)


def read_character(path: Path) -> Character:
    return parse_character(read_text(path, MAX_CHARACTER_BYTES), path)


def as_yaml(text: str) -> str:
    return _WIDE_COLON.sub(r"\1: ", _INDENT.sub(lambda indent: indent[0].replace("\u3000", "  "), text))


def parse_character(text: str, path: Path) -> Character:
    try:
        data = yaml.load(as_yaml(text), _Loader)
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Mistake(
            f"{path}{line}: broken YAML ({error.problem}): mend it, quoting text that starts with {{",
            code="broken_character",
            about=path.name,
        ) from None
    except (yaml.YAMLError, ValueError, RecursionError):
        raise Mistake(
            f"{path} is not YAML that can be read: compare it with docs/cast.md",
            code="broken_character",
            about=path.name,
        ) from None
    if not isinstance(data, dict):
        raise Mistake(
            f"{path} holds no character: give it at least id, name, role and manner",
            code="broken_character",
            about=path.name,
        )
    try:
        return Character.model_validate(_upgraded(data))
    except ValidationError as error:
        raise Mistake(f"{path}: {explain(error)}", code="broken_character", about=path.name) from None


def _upgraded(data: dict[str, object]) -> dict[str, object]:
    """Version 2 added `profile`, `description` and `examples`, which may all be left out."""
    return data | {"format": FORMAT} if data.get("format") == 1 else data


def shipped_characters() -> list[Character]:
    return [read_character(path) for path in sorted(SHIPPED.glob("*.yaml"))]


def character_files(home: Path, broken: dict[Path, Mistake] | None = None) -> dict[Path, Character]:
    """The file that stands for each id, enabled or not. With `broken`, a file that is refused is put there instead."""
    by_id: dict[str, tuple[Path, Character]] = {}
    for folder in (SHIPPED, home / "cast"):
        for path in sorted(folder.glob("[!.]*")):
            if path.suffix.lower() not in (".yaml", ".yml"):
                continue
            try:
                character = read_character(path)
                if (other := by_id.get(character.id)) and other[0].parent == folder:
                    raise Mistake(
                        f"{other[0]} and {path} both have the id {character.id!r}: change one",
                        code="same_character_id",
                        about=character.id,
                    )
                by_id[character.id] = path, character
            except Mistake as mistake:
                if broken is None:
                    raise
                broken[path] = mistake
    return dict(by_id.values())


def load_cast(home: Path) -> tuple[Character, ...]:
    """Hosts come first, and the first of them answers."""
    cast = [character for character in character_files(home).values() if character.enabled]
    if not any(character.role == "host" for character in cast):
        raise Mistake(f"the cast has no host: give one character in {home / 'cast'} the role host", code="no_host")
    return tuple(sorted(cast, key=lambda character: (character.role != "host", not character.leads)))


def picture_path(home: Path, character_id: str, key: str) -> Path | None:
    """The installed character's picture for `happy` or `happy_open`, say, if it has that one."""
    for path, character in character_files(home, broken={}).items():
        if character.id == character_id and key in character.pictures:
            picture = path.parent / character.pictures[key]
            return picture if picture.is_file() else None
    return None
