"""A session as JSON Lines, one record a line: the format of exports, and of an archive after its first line.

An export also carries what its records name by digest. The first record has the work under `attachments`, and a
record of a model call has the prompt or the raw reply.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from sonna.errors import Mistake, explain
from sonna.events import conversation
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.record import Record, from_json, to_json, to_line
from sonna.events.sessions import SessionStarted, ViewerErased
from sonna.japanese.files import decode, read_bytes
from sonna.runtime import seal
from sonna.runtime.log import is_session_id
from sonna.runtime.service import Ports
from sonna.works.library import parse_work
from sonna.works.work import Work

MAX_BYTES = 1024**3
UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)
"""What parsing or folding a damaged line raises."""

# JSON allows these in a string, but many readers would end the line at them.
LINE_BREAKS = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}


@dataclass
class LogFile:
    records: list[Record] = field(default_factory=list)
    work: Work | None = None
    texts: list[str] = field(default_factory=list)


def started_in(records: Sequence[Record]) -> SessionStarted:
    if not isinstance(event := records[0].event, SessionStarted):
        raise ValueError("a log begins with session.started")
    return event


def has_erasure(records: Iterable[Record]) -> bool:
    """If so, what was read of the log before these records may be out of date."""
    return any(isinstance(record.event, ViewerErased) for record in records)


def archive_bytes(records: Sequence[Record]) -> bytes:
    return "".join(f"{to_line(record)}\n" for record in records).translate(LINE_BREAKS).encode()


def export_lines(records: Sequence[Record], ports: Ports) -> Iterator[str]:
    session = started_in(records).session
    for record in records:
        row = to_json(record)
        match record.event:
            case SessionStarted(work=work) if work is not None and ports.library.has_pinned(work.digest):
                pinned = ports.library.pinned(work.digest)
                row["attachments"] = {"work": pinned.model_dump(mode="json", exclude_defaults=True)}
            case ModelCalled(prompt_digest=str(digest)) | ModelAnswered(reply_digest=str(digest)):
                if (text := ports.texts.get(session, digest)) is not None:
                    row["attachments"] = {"text": text.decode(errors="replace")}
        yield json.dumps(row, ensure_ascii=False).translate(LINE_BREAKS)


def read_log(path: Path) -> LogFile:
    """An export or an archive, whole, or a `Mistake` that names the damage."""
    data, name = read_bytes(path, MAX_BYTES), str(path)
    found = LogFile()
    lines = decode(seal.unsealed(data, name), name).split("\n")
    for number, record, row in _folded(lines, name):
        found.records.append(record)
        with _naming_damage(name, number):
            attached = row.get("attachments") or {}
            if "work" in attached:
                found.work = parse_work(json.dumps(attached["work"]), f"the work in {name}")
            if "text" in attached:
                found.texts.append(str(attached["text"]))
    return found


def check_log(lines: Iterable[bytes], name: str) -> None:
    """Raises a `Mistake` that names the first damaged line."""
    for _ in _folded(lines, name):
        pass


def record_at(seq: int, line: bytes, name: str) -> Record:
    with _naming_damage(name, seq):
        return _record(seq, json.loads(line))


def _folded(lines: Iterable[str | bytes], name: str) -> Iterator[tuple[int, Record, dict[str, Any]]]:
    """Each line's number, record and JSON, once it is known to follow from those before it."""
    view: conversation.Conversation | None = None
    filled = ((number, line) for number, line in enumerate(lines, 1) if line.strip())
    for seq, (number, line) in enumerate(filled, 1):
        with _naming_damage(name, number):
            record = _record(seq, row := json.loads(line))
            if view is None:
                view = conversation.begin(record)
                if not is_session_id(view.started.session):
                    raise ValueError("its session id is not one of Sonna's")
            else:
                conversation.evolve(view, record)
        yield number, record, row
    if view is None:
        raise Mistake(
            f"{name} holds no records: restore it from a copy, or name a file from `sonna sessions export`",
            code="damaged_session",
        )


def _record(seq: int, row: Any) -> Record:
    if not isinstance(row, dict):
        raise ValueError("it is not a JSON object")
    if (record := from_json(row)).seq != seq:
        raise ValueError(f"record {seq} should be here, not record {record.seq}")
    return record


@contextmanager
def _naming_damage(name: str, number: int) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        raise Mistake(
            f"{name}, line {number} is damaged ({_why(error)}): restore it from a copy", code="damaged_session"
        ) from None


def _why(error: Exception) -> str:
    match error:
        case json.JSONDecodeError():
            return f"broken JSON: {error.msg}"
        case ValidationError():
            return explain(error)
        case KeyError():
            return f"{error} is missing, or was never recorded"
    return str(error)
