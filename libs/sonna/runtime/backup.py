"""A backup: one ZIP file with every session, in Redis or archived, and all that was added to `SONNA_HOME`."""

import io
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from typing import IO, Literal
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from pydantic import BaseModel, ConfigDict, JsonValue

from sonna.errors import Mistake, NotFound
from sonna.runtime.logfile import started_in
from sonna.runtime.store import Store
from sonna.runtime.summaries import first_in
from sonna.settings import given_to_sonna, is_secret

MANIFEST = "backup.json"
SESSIONS = "sessions"
BLOBS = ("texts", "audio")
MADE = ("works", "cast", "channels", "dictionary.csv", "rating-keys")
"""What an operator made. A restore replaces none of it unasked."""
PINS = "pinned-works"
"""Only those that a session uses are saved."""
DERIVED = ("embeddings", "read-facts")
"""Named by their content, so a file that is there already is as good."""

_OF_THIS_PLACE = ("SONNA_HOME", "SONNA_IN_CONTAINER", "SONNA_REDIS_URL", "SONNA_QDRANT_URL")


class Manifest(BaseModel):
    model_config = ConfigDict(frozen=True)

    format: Literal[1] = 1
    sonna: str
    made_at: datetime
    in_use: tuple[str, ...] = ()
    """The sessions that were in Redis."""
    settings: dict[str, JsonValue] = {}
    """For the operator to read. A restore never applies them."""
    secrets_left_out: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Saved:
    manifest: Manifest
    sessions: int
    damage: list[str]
    """A line for each archive that was saved damaged, and each pinned work that could not be saved."""


async def back_up(store: Store, file: IO[bytes], *, audio: bool = True) -> Saved:
    """Sonna may be running: each session is whole as of the moment it was read."""
    home, in_use, count, damage, digests = store.ports.home, [], 0, [], set()
    with ZipFile(file, "w", ZIP_DEFLATED, strict_timestamps=False) as backup:
        # What a record names is on disk before the record, so the logs are read first.
        for session in await store.ids():
            with suppress(NotFound):
                dump = await store.dump(session)
                backup.writestr(f"{SESSIONS}/{session}.jsonl", dump.data)
                in_use += [session] if dump.in_use else []
                damage += [dump.damage] if dump.damage else []
                count += 1
                if (first := first_in(io.BytesIO(dump.data))) and (work := started_in([first]).work):
                    digests.add(work.digest)
                for kind in BLOBS if audio else ("texts",):
                    _add(backup, home, f"{kind}/{session}")
        for digest in sorted(digests):
            try:
                store.ports.library.mend_pin(digest)
                _add(backup, home, f"{PINS}/{digest}.json")
            except Mistake as mistake:
                damage.append(str(mistake))
        for name in (*MADE, *DERIVED):
            _add(backup, home, name)
        manifest = _manifest(in_use)
        backup.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    return Saved(manifest, count, damage)


def _manifest(in_use: list[str]) -> Manifest:
    given = dict(sorted(given_to_sonna().items()))
    secrets = tuple(name for name, value in given.items() if is_secret(name, value))
    settings = {name: value for name, value in given.items() if name not in (*secrets, *_OF_THIS_PLACE)}
    made_at = datetime.now(UTC)
    return Manifest(
        sonna=version("sonna"), made_at=made_at, in_use=tuple(in_use), settings=settings, secrets_left_out=secrets
    )


def _add(backup: ZipFile, home: Path, name: str) -> None:
    for path in _files(home / name):
        # The cap on audio, or a deletion, may have taken it since it was listed.
        with suppress(FileNotFoundError):
            backup.write(path, path.relative_to(home), ZIP_STORED if name.startswith("audio/") else ZIP_DEFLATED)


def _files(top: Path) -> Iterator[Path]:
    """Follows links, since a cast or a work is often kept elsewhere. A folder that cannot be read is an error."""
    if top.is_file():
        yield top
        return
    for folder, folders, names in os.walk(top, onerror=_unless_gone, followlinks=True):
        here = Path(folder)
        above = {each.resolve() for each in (here, *here.parents)} if folders else set()
        folders[:] = sorted(name for name in folders if name[0] != "." and (here / name).resolve() not in above)
        yield from (here / name for name in sorted(names) if name[0] != "." and not name.endswith(".lock"))


def _unless_gone(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
