"""Changes to the characters under `SONNA_HOME/cast`. A file keeps its comments, and all that was not changed."""

import hashlib
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import yaml
from filelock import FileLock
from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap
from ruamel.yaml.error import YAMLError
from ruamel.yaml.scalarstring import DoubleQuotedScalarString, LiteralScalarString

from sonna.cast.character import FORMAT, Character
from sonna.cast.files import MAX_CHARACTER_BYTES, SHIPPED, as_yaml, character_files, parse_character, shipped_characters
from sonna.errors import Conflict, Invalid, Mistake, NotFound, TooLarge
from sonna.japanese.files import read_text
from sonna.storage import write_atomically

_NEWER_KEYS = {"profile", "description", "examples"}


def create(home: Path, fields: Mapping[str, Any]) -> Character:
    """Never replaces a character. Without an `id`, she gets one after her name, or else a number."""
    with _locked(home) as files:
        taken = {character.id for character in files.values()} | {path.stem for path in (home / "cast").iterdir()}
        if (id := fields.get("id") or _free_id(str(fields.get("name", "")), taken)) in taken:
            raise Conflict(f"the id {id!r} is taken: choose another", code="id_taken")
        character = _valid({**fields, "id": id})
        written = character.model_dump(mode="json", exclude_defaults=True)
        _write(home, files, home / "cast" / f"{id}.yaml", CommentedMap(format=FORMAT), written, character)
        return character


def update(home: Path, id: str, changes: Mapping[str, Any]) -> Character:
    """Changes the given keys alone; of `voice` too. A shipped character gets a file that overrides hers."""
    with _locked(home) as files:
        return _update(home, files, id, changes)


def remove(home: Path, id: str) -> None:
    """Moves her file to `cast/.removed`. A shipped character is then as she was shipped."""
    with _locked(home) as files:
        path, _ = _find(files, id)
        if path.parent == SHIPPED:
            raise Conflict(f"{id} is as shipped, and cannot be removed: set enabled to false", code="shipped")
        others = [character for character in files.values() if character.id != id]
        _require_a_host([*others, *(character for character in shipped_characters() if character.id == id)])
        data = path.read_bytes()
        write_atomically(home / "cast" / ".removed" / f"{hashlib.sha256(data).hexdigest()[:8]}-{path.name}", data)
        path.unlink()


@contextmanager
def _locked(home: Path) -> Iterator[dict[Path, Character]]:
    """Gives the files that load, so that one broken file does not stop the others from being edited."""
    (home / "cast").mkdir(parents=True, exist_ok=True)
    with FileLock(home / "cast.lock"):
        yield character_files(home, broken={})


def _find(files: dict[Path, Character], id: str) -> tuple[Path, Character]:
    for path, character in files.items():
        if character.id == id:
            return path, character
    raise NotFound(
        f"there is no character {id[:80]!r}: choose from {', '.join(each.id for each in files.values())}",
        code="no_character",
    )


def _update(home: Path, files: dict[Path, Character], id: str, changes: Mapping[str, Any]) -> Character:
    path, before = _find(files, id)
    old = before.model_dump(mode="json")
    character = _valid(old | {**changes, "id": id, "voice": old["voice"] | dict(changes.get("voice") or {})})
    changed = {key: value for key, value in character.model_dump(mode="json").items() if value != old[key]}
    if not changed:
        return character
    if "voice" in changed:
        changed["voice"] = {key: value for key, value in changed["voice"].items() if value != old["voice"][key]}
    try:
        document = _yaml().load(as_yaml(read_text(path, MAX_CHARACTER_BYTES)))
    except YAMLError:
        raise Mistake(f"{path} has a key twice, or unusual YAML: edit it by hand", code="not_editable") from None
    if "format" in document and changed.keys() & _NEWER_KEYS:
        changed["format"] = FORMAT
    if path.parent == SHIPPED and (path := home / "cast" / path.name).exists():
        raise Conflict(f"{path} is in the way of {id}'s own file: mend or rename it", code="not_editable")
    _write(home, files, path, document, changed, character)
    return character


def _write(
    home: Path,
    files: dict[Path, Character],
    path: Path,
    document: CommentedMap,
    changed: Mapping[str, Any],
    character: Character,
) -> None:
    others = [each for each in files.values() if each.id != character.id]
    _require_a_host([*others, character])
    for key, value in changed.items():
        if isinstance(value, dict) and isinstance(document.get(key), dict):
            for gone in document[key].keys() - value.keys() if key != "voice" else ():
                del document[key][gone]
            document[key].update(
                {name: _styled(each) for name, each in value.items() if document[key].get(name) != each}
            )
        else:
            document[key] = _styled(value)
    _yaml().dump(document, text := io.StringIO())
    if len(data := text.getvalue().encode()) > MAX_CHARACTER_BYTES:
        raise TooLarge(f"{path} would be larger than {MAX_CHARACTER_BYTES:,} bytes: shorten it", code="too_long")
    if parse_character(text.getvalue(), path) != character:
        raise Mistake(f"{path} would not read back as it was meant: edit it by hand", code="not_editable")
    # A file that is a link stays one.
    write_atomically(path.resolve(), data)
    if changed.get("leads"):
        for other in (each for each in others if each.leads):
            _update(home, character_files(home, broken={}), other.id, {"leads": False})


def _yaml() -> YAML:
    editor = YAML()
    editor.preserve_quotes, editor.width = True, 10_000
    editor.indent(mapping=2, sequence=4, offset=2)
    return editor


def _styled(value: Any) -> Any:
    """Quotes a text that the loader would take for something else, such as `no`, or would tidy."""
    if isinstance(value, dict):
        return {key: _styled(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_styled(each) for each in value]
    if not isinstance(value, str):
        return value
    lines = value.split("\n")
    if not all(line.isprintable() for line in lines) or re.search(r"^(\s|[a-z_.]+：)", value, re.MULTILINE):
        return DoubleQuotedScalarString(value)
    if len(lines) > 1:
        return LiteralScalarString(value)
    return value if yaml.safe_dump(value, allow_unicode=True).startswith(value) else DoubleQuotedScalarString(value)


def _valid(fields: Mapping[str, Any]) -> Character:
    try:
        return Character.model_validate({**fields, "format": FORMAT})
    except ValidationError as error:
        raise Invalid(error) from None


def _require_a_host(cast: list[Character]) -> None:
    if not any(character.enabled and character.role == "host" for character in cast):
        raise Conflict("the cast would have no host: add or enable another one first", code="no_host")


def _free_id(name: str, taken: set[str]) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", unicodedata.normalize("NFKD", name).lower()))[:40]
    ids = (f"{stem or 'character'}-{number}" if number > 1 or not stem else stem for number in count(1))
    return next(id for id in ids if id not in taken)
