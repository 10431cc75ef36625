"""Files under `SONNA_HOME`, which every replica shares."""

import errno
import hashlib
import json
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from sonna.errors import NotFound, Unavailable

UNFINISHED = ".writing-"
"""How the name of a file begins while it is being written."""

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,127}")


class DiskFull(Unavailable, OSError):
    """A 503 or one line, wherever a write has no handler of its own."""

    def __init__(self, folder: Path) -> None:
        OSError.__init__(self, errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder))
        self.choices, self.code, self.about = (), "disk_full", ""

    def __str__(self) -> str:
        return f"the disk that holds {self.filename} is full: make room on it, and try again"


@contextmanager
def naming_a_full_disk(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise DiskFull(folder) from None
        raise


def write_atomically(path: Path, data: bytes, *, durable: bool = True) -> None:
    with writing_atomically(path, durable=durable) as file:
        file.write(data)


@contextmanager
def writing_atomically(path: Path, *, durable: bool = True) -> Iterator[IO[bytes]]:
    """A reader sees the old file or the new one, never a part. Only the owner can read it."""
    with naming_a_full_disk(path.parent):
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
        handle, temporary = tempfile.mkstemp(dir=path.parent, prefix=UNFINISHED)
        try:
            with os.fdopen(handle, "wb") as file:
                yield file
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            Path(temporary).replace(path)
        except BaseException:
            Path(temporary).unlink(missing_ok=True)
            raise
        if durable and sys.platform != "win32":
            _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """Until this is done, a power cut can undo a rename."""
    handle = os.open(folder, os.O_RDONLY)
    try:
        # Some shared file systems cannot do it for a folder.
        with suppress(OSError):
            os.fsync(handle)
    finally:
        os.close(handle)


def age_s(path: Path) -> float:
    """Since it was last written. 0 for a file that is gone."""
    try:
        return time.time() - path.stat().st_mtime
    except FileNotFoundError:
        return 0


class Tombstones:
    """The sessions that were just deleted. Whoever writes a session's file looks here afterwards, and takes it back."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "deleted"

    def __contains__(self, session: object) -> bool:
        return (self._folder / _checked(str(session))).exists()

    def add(self, session: str) -> None:
        write_atomically(self._folder / _checked(session), b"", durable=False)

    def discard(self, session: str) -> None:
        (self._folder / _checked(session)).unlink(missing_ok=True)

    def discard_older(self, than_s: float) -> None:
        for path in self._folder.glob("*"):
            if age_s(path) > than_s:
                path.unlink(missing_ok=True)


class Blobs:
    """What is too large for the log, by digest. Each session has a folder, so deleting one leaves nothing behind."""

    def __init__(self, folder: Path, deleted: Container[str] = ()) -> None:
        self.folder = folder
        self._deleted = deleted

    def put(self, session: str, data: bytes) -> str:
        digest = hashlib.sha256(data).hexdigest()
        write_atomically(self.path(session, digest), data, durable=False)
        if session in self._deleted:
            self.delete(session)
        return digest

    def get(self, session: str, digest: str) -> bytes | None:
        try:
            return self.path(session, digest).read_bytes()
        except FileNotFoundError:
            return None

    def digests(self, session: str) -> list[str]:
        return sorted(path.name for path in self._folder_of(session).glob("[0-9a-f]*"))

    def files(self, session: str) -> list[Path]:
        """The unfinished ones too."""
        return list(self._folder_of(session).glob("*"))

    def delete(self, session: str) -> None:
        shutil.rmtree(self._folder_of(session), ignore_errors=True)

    def path(self, session: str, digest: str) -> Path:
        return self.folder.joinpath(_checked(session), _checked(digest))

    def _folder_of(self, session: str) -> Path:
        return self.folder / _checked(session)


class Cursors:
    """Connectors' places in a platform's chat. One can hold a gift, so it is deleted with its session."""

    def __init__(self, home: Path) -> None:
        self._folder, self._deleted = home / "connectors", Tombstones(home)

    def put(self, session: str, key: str, data: bytes) -> None:
        write_atomically(self.path(session, key), data, durable=False)
        if session in self._deleted:
            self.delete(session)

    def delete(self, session: str) -> None:
        for path in self._folder.glob(f"{_checked(session)}.*.json"):
            path.unlink(missing_ok=True)

    def forget(self, viewer: str) -> None:
        """Takes out the viewer's gifts that are still growing, and leaves the place in the chat."""
        for path in self._folder.glob("*.json"):
            with suppress(FileNotFoundError, ValueError):
                cursor = json.loads(path.read_bytes())
                growing = [combo for combo in cursor.get("combos", {}).values() if combo.get("each")]
                if theirs := [combo for combo in growing if combo["each"]["message"]["viewer"]["id"] == viewer]:
                    for combo in theirs:
                        combo.update(each=None, taken=combo["count"])
                    write_atomically(path, json.dumps(cursor).encode())

    def path(self, session: str, key: str) -> Path:
        return self._folder / f"{_checked(session)}.{key}.json"


def _checked(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise NotFound(f"{name!r} names nothing that Sonna stores", code="not_found")
    return name
