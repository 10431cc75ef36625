"""What a session's first and last record say about it."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import IO, NamedTuple

from sonna.events.record import Record, from_json
from sonna.events.sessions import SessionStarted
from sonna.runtime import seal
from sonna.runtime.logfile import UNREADABLE, started_in


@dataclass(frozen=True, slots=True)
class Summary:
    started: SessionStarted
    first: Record
    last: Record
    archived: bool


class Origin(NamedTuple):
    """What a session was made from."""

    session: str
    forked_from: str | None = None
    trace: str | None = None
    """The first record's, which is random, and which every fork copies."""
    work: str | None = None
    digest: str | None = None


def origin_of(session: str, first: Record) -> Origin:
    started = started_in([first])
    work = (started.work.id, started.work.digest) if started.work else (None, None)
    return Origin(session, started.forked_from, first.traceparent, *work)


def first_in(file: IO[bytes]) -> Record | None:
    """None where an archive's beginning is damaged."""
    try:
        line = file.readline()
        first = from_json(json.loads(file.readline() if seal.is_sealed(line) else line))
    except UNREADABLE:
        return None
    return first if isinstance(first.event, SessionStarted) else None


def summary_of(path: Path) -> Summary | None:
    """From the two ends of an archive. None where either is damaged."""
    try:
        with path.open("rb") as file:
            if (first := first_in(file)) is None:
                return None
            return Summary(started_in([first]), first, from_json(json.loads(_last_line(file))), archived=True)
    except (OSError, *UNREADABLE):
        return None


def _last_line(file: IO[bytes]) -> bytes:
    size, window = file.seek(0, os.SEEK_END), 4096
    while True:
        file.seek(max(size - window, 0))
        _, newline, last = file.read().rstrip().rpartition(b"\n")
        if newline or window >= size:
            return last
        window *= 8
