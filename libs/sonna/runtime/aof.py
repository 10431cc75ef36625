"""Repairs the end of the embedded Redis's append-only file. The keeper imports this: standard library alone.

Redis answers a write only once it is on disk, so a write that a crash tore was never acknowledged, and cutting it off
loses nothing. Damage with commands after it is another matter, and is left as it is.
"""

import os
import re
import shutil
import time
from pathlib import Path

_COMMAND = re.compile(rb"\*(\d{1,9})\r\n\$\d{1,2}\r\n([A-Za-z]+)\r\n")
_ARGUMENT = re.compile(rb"\$(\d{1,12})\r\n")
_INCREMENT = re.compile(r"^file (\S+) .*\btype i\b", re.MULTILINE)


def copies(folder: Path) -> list[Path]:
    """The files as they were before each repair."""
    return sorted((folder / "torn").glob("*.aof"))


def repair(folder: Path) -> Path | None:
    """Cuts a torn last write off, and gives the copy that it kept. None if the file's end is not what is wrong."""
    files = folder / "appendonlydir"
    newest = _INCREMENT.findall((files / "appendonly.aof.manifest").read_text(errors="replace"))[-1:]
    if not newest or (length := torn_at((path := files / newest[0]).read_bytes())) is None:
        return None
    copy = folder / "torn" / f"{time.time_ns()}-{path.name}"
    copy.parent.mkdir(exist_ok=True)
    try:
        with path.open("rb") as original, copy.open("wb") as kept:
            shutil.copyfileobj(original, kept)
            kept.flush()
            os.fsync(kept.fileno())
    except OSError:
        copy.unlink(missing_ok=True)
        raise
    os.truncate(path, length)
    return copy


def torn_at(data: bytes) -> int | None:
    """Where the last whole transaction ends, if all that follows it is one that was never finished."""
    whole = at = 0
    in_transaction = False
    while (command := _COMMAND.match(data, at)) and (end := _end_of(command, data)):
        at = end
        in_transaction = {b"MULTI": True, b"EXEC": False}.get(command[2].upper(), in_transaction)
        whole = whole if in_transaction else at
    return None if whole == len(data) or _COMMAND.search(data, at + 1) else whole


def _end_of(command: re.Match[bytes], data: bytes) -> int | None:
    at = command.end()
    for _ in range(int(command[1]) - 1):
        if not (argument := _ARGUMENT.match(data, at)):
            return None
        at = argument.end() + int(argument[1]) + 2
        if data[at - 2 : at] != b"\r\n":
            return None
    return at
