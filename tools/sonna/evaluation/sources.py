"""The logs that sheets are made from, each with the condition and the case that its ratings will count for."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from sonna.errors import NotFound
from sonna.evaluation.comparison import RECORD, load_comparison
from sonna.events.record import Record
from sonna.events.sessions import SessionStarted
from sonna.models.settings import OFFLINE
from sonna.rehearsal.stand_ins import SCRIPTED
from sonna.runtime.logfile import read_log, started_in
from sonna.storage import Blobs


@dataclass(frozen=True, slots=True)
class Source:
    records: Sequence[Record]
    audio: Blobs
    condition: str
    case: str


def source_of(records: Sequence[Record], home: Path, file: Path | None = None, condition: str | None = None) -> Source:
    """A file's audio is looked for beside it, where a rehearsal keeps it, and then in `home`."""
    started = started_in(records)
    near = file is not None and (file.parent / "audio" / started.session).is_dir()
    audio = Blobs((file.parent if file and near else home) / "audio")
    return Source(records, audio, condition or described(started), file.stem if file else started.session)


def sources_in(folder: Path, home: Path) -> Iterator[Source]:
    """Of a comparison, or of a folder of logs."""
    logs: dict[Path, str | None]
    if (folder / RECORD).exists():
        logs = {folder / run.path: run.condition for run in load_comparison(folder).runs if run.done}
    else:
        logs = dict.fromkeys(sorted(folder.glob("*.jsonl")))
    if not logs:
        raise NotFound(f"{folder} holds no logs: name a folder from `sonna compare` or `sonna rehearse --keep`")
    return (source_of(read_log(path).records, home, path, condition) for path, condition in logs.items())


def described(started: SessionStarted) -> str:
    writing, voice = started.writing, [started.voice_engine] * started.voice
    if writing.model in (OFFLINE, SCRIPTED):
        return ", ".join([OFFLINE, *voice])
    prompt = [f"instructions {hashlib.sha256(writing.instructions.encode()).hexdigest()[:6]}"]
    sizing = "sizing-up" if writing.size_up else "no sizing-up"
    return ", ".join([writing.model, sizing, f"effort {writing.effort}", *prompt * bool(writing.instructions), *voice])
