"""The sessions that are closed or idle, a file for each under `SONNA_HOME/archive`. Every call blocks."""

import io
import logging
import os
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import overload

from filelock import FileLock

from sonna.errors import Mistake, NotFound
from sonna.events.record import Record
from sonna.runtime import seal
from sonna.runtime.catalogue import Catalogue
from sonna.runtime.log import is_session_id, no_such_session, partition_of
from sonna.runtime.logfile import check_log, record_at
from sonna.runtime.summaries import Origin, Summary, summary_of
from sonna.storage import UNFINISHED, Tombstones, age_s, naming_a_full_disk, write_atomically

logger = logging.getLogger(__name__)


class Records(Sequence[Record]):
    """Each is parsed when it is asked for, so that a long session can be handled a page at a time."""

    def __init__(self, data: bytes, name: str) -> None:
        """`data` is a whole file, and is refused if any part of it is damaged."""
        self._name = name
        self.data = seal.unsealed(data, name)
        if not seal.is_sealed(data):
            check_log(io.BytesIO(data), name)
        self._lines = [line for line in io.BytesIO(self.data) if line.strip()]

    def __len__(self) -> int:
        return len(self._lines)

    @overload
    def __getitem__(self, index: int) -> Record: ...
    @overload
    def __getitem__(self, index: slice) -> list[Record]: ...
    def __getitem__(self, index: int | slice) -> Record | list[Record]:
        places = range(len(self))[index]
        if isinstance(places, int):
            return record_at(places + 1, self._lines[places], self._name)
        return [self[place] for place in places]


class Archive:
    def __init__(self, home: Path) -> None:
        self._home, self._folder = home, home / "archive"
        self._deleted = Tombstones(home)
        self._catalogue = Catalogue(home / ".archive.sqlite", self._folder)

    def __contains__(self, session: str) -> bool:
        return self.path(session).exists()

    def path(self, session: str) -> Path:
        partition_of(session)
        return self._folder / f"{session}.jsonl"

    def size(self, session: str) -> int | None:
        """It changes whenever the archive does. None without one."""
        try:
            return self.path(session).stat().st_size
        except FileNotFoundError:
            return None

    def ids(self, older_than: timedelta | None = None) -> list[str]:
        paths = (path for path in self._folder.glob("*.jsonl") if is_session_id(path.stem))
        return [path.stem for path in paths if older_than is None or age_s(path) > older_than.total_seconds()]

    def file(self, session: str) -> bytes:
        """As it is, damaged or not."""
        try:
            return (path := self.path(session)).read_bytes()
        except FileNotFoundError:
            raise no_such_session(session) from None
        except OSError as error:
            raise Mistake(
                f"{path} cannot be read ({error.strerror}): mend that, or delete the session", code="damaged_session"
            ) from None

    def records(self, session: str) -> Records:
        return Records(self.file(session), str(self.path(session)))

    def newest(self, limit: int | None, but: Collection[str]) -> list[Summary]:
        """It opens no file but those that it lists. One that it cannot list is logged, and hides no other."""
        found: list[Summary] = []
        if not self._folder.is_dir():
            return found
        with self._locked():
            for session in self._catalogue.newest(limit and limit + len(but)):
                if len(found) == limit:
                    break
                if session not in but:
                    if summary := summary_of(self.path(session)):
                        found.append(summary)
                    else:
                        logger.warning("%s is damaged: `sonna doctor` says how", self.path(session))
        return found

    def origins(self) -> list[Origin]:
        if not self._folder.is_dir():
            return []
        with self._locked():
            return self._catalogue.origins()

    def write(self, session: str, records: bytes) -> None:
        """Returns once the file has been read back."""
        with self._locked():
            if session in self._deleted:
                return
            # A slow replica must not replace a later archive of the same session with its own.
            with suppress(Mistake):
                if len(present := self.records(session)) > records.count(b"\n"):
                    records = present.data
            self._replace(session, seal.sealed(records))

    def rewrite(self, session: str, seen: bytes, records: bytes) -> None:
        """Only if the file is still as it was `seen`. It keeps its time, from which retention counts."""
        with self._locked(), suppress(NotFound):
            if self.file(session) == seen:
                status = self.path(session).stat()
                self._replace(session, seal.sealed(records))
                os.utime(self.path(session), ns=(status.st_atime_ns, status.st_mtime_ns))

    def write_damaged(self, session: str, data: bytes) -> None:
        """Unchanged, since a new seal would make it pass for whole."""
        with self._locked():
            self._replace(session, data)

    def remove(self, session: str) -> None:
        with self._locked(), self._catalogue.changing(session):
            self.path(session).unlink(missing_ok=True)
            self._remove_unfinished()

    def remove_unfinished(self) -> None:
        with self._locked():
            self._remove_unfinished()

    def _remove_unfinished(self) -> None:
        """Under the lock, an unfinished file is one that a crash left, and it may be any session's."""
        for path in self._folder.glob(f"{UNFINISHED}*"):
            path.unlink(missing_ok=True)

    def _replace(self, session: str, data: bytes) -> None:
        with self._catalogue.changing(session):
            write_atomically(path := self.path(session), data)
        if path.read_bytes() != data:
            raise Mistake(f"{path} does not read back as it was written: check the disk", code="cannot_write")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with naming_a_full_disk(self._home):
            self._folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self._home / ".archive.lock"):
                yield
