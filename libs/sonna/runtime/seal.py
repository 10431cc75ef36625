"""The first line of an archive, which gives the length and the digest of the records after it.

It comes first so that no cut can take it away. Version 1 had none, and is the same as an export.
"""

import hashlib
import json

from pydantic import BaseModel, ValidationError

from sonna.errors import Mistake

FORMAT = 2

_MARK = b'{"archive":'


class _Seal(BaseModel):
    archive: int
    length: int = 0
    """In bytes."""
    sha256: str = ""


def is_sealed(data: bytes) -> bool:
    return data.startswith(_MARK)


def sealed(records: bytes) -> bytes:
    seal = _Seal(archive=FORMAT, length=len(records), sha256=hashlib.sha256(records).hexdigest())
    return json.dumps(seal.model_dump()).encode() + b"\n" + records


def unsealed(data: bytes, name: str) -> bytes:
    """The records of a file of either version, or a `Mistake` that says what has happened to it."""
    if not is_sealed(data):
        return data
    first, _, records = data.partition(b"\n")
    try:
        seal = _Seal.model_validate_json(first)
    except ValidationError:
        raise _damaged(name, "its first line cannot be read") from None
    if seal.archive != FORMAT:
        raise Mistake(f"{name} has a format that this Sonna does not know: upgrade Sonna", code="newer_format")
    if len(records) < seal.length:
        raise _damaged(name, f"it is cut off after {len(records):,} of {seal.length:,} bytes")
    if hashlib.sha256(records).hexdigest() != seal.sha256:
        raise _damaged(name, "its records do not match their digest")
    return records


def _damaged(name: str, how: str) -> Mistake:
    return Mistake(f"{name} is damaged ({how}): restore it from a backup, with --replace", code="damaged_session")
