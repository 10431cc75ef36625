"""The key to a batch of rating sheets. It stays in `SONNA_HOME`, and the sheets hold only its code."""

import re
import secrets
from pathlib import Path

from pydantic import ValidationError

from sonna.errors import Mistake, NotFound, explain
from sonna.evaluation.rubric import Medium
from sonna.japanese.files import read_text
from sonna.storage import write_atomically
from sonna.works.work import Frozen

FORMAT = 1
# No spreadsheet takes consonants alone for a date or a number.
_LETTERS, _LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 6
ITEM_ID = re.compile(rf"([{_LETTERS}]{{{_LENGTH}}})-[TS]\d+")


class Entry(Frozen):
    medium: Medium
    session: str
    turn: str
    condition: str
    case: str


class Key(Frozen):
    format: int = FORMAT
    batch: str
    items: dict[str, Entry]


def new_batch() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))


def item_id(batch: str, medium: Medium, number: int) -> str:
    return f"{batch}-{medium[0].upper()}{number:03}"


def key_path(home: Path, batch: str) -> Path:
    return home / "rating-keys" / f"{batch}.json"


def save_key(key: Key, home: Path) -> Path:
    write_atomically(path := key_path(home, key.batch), key.model_dump_json(indent=1).encode())
    return path


def load_key(home: Path, batch: str) -> Key:
    if not (path := key_path(home, batch)).is_file():
        raise NotFound(f"its key {path} does not exist: use the SONNA_HOME in which the sheet was made")
    try:
        key = Key.model_validate_json(read_text(path, 256 * 1024 * 1024))
    except ValidationError as error:
        raise Mistake(f"{path} is damaged ({explain(error, 1)}): restore it from a copy") from None
    if key.format != FORMAT:
        raise Mistake(f"{path} has a format that this Sonna does not know: upgrade Sonna")
    return key
