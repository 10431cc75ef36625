"""What a preparation keeps in `preparing/` beside its `work.json`, so that it can go on after any interruption."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import ValidationError

from sonna.errors import Conflict, Mistake, NotFound
from sonna.storage import write_atomically
from sonna.works.library import read_work
from sonna.works.preparing.status import Status
from sonna.works.work import Frozen, Scene, Work

# A backup leaves out a name with a leading dot, so a restore starts no calls.
_STATUS = ".status.json"
_LOCK_WAIT_S = 0.5
"""Whoever only asks for the status holds the lock for a moment."""


class Notes(Frozen):
    applied: tuple[str, ...] = ()
    """The steps whose material is in `work.json`, or was until its owner deleted it."""
    given_up: tuple[str, ...] = ()
    read: tuple[str, ...] = ()
    """The scenes that have been read."""
    read_before: tuple[str, ...] = ()
    """Those that an earlier preparation read."""
    finished: bool = False


def scene_digest(scene: Scene) -> str:
    return hashlib.sha256("\n".join(passage.text for passage in scene.passages).encode()).hexdigest()[:16]


def waiting_works(home: Path) -> list[tuple[str, Status]]:
    ids = [path.parents[1].name for path in sorted(home.glob(f"works/*/preparing/{_STATUS}"))]
    return [(each, status) for each in ids if (status := Journal(home, each).status()).state == "waiting"]


class Journal:
    """Its calls block. Only the holder of its lock writes more than the status."""

    def __init__(self, home: Path, work_id: str) -> None:
        self._folder = home / "works" / work_id / "preparing"
        self._lock = FileLock(self._folder / "run.lock", thread_local=False)
        self._id = work_id
        self.notes = Notes()

    def lock(self) -> None:
        """The system frees the lock when its process ends, however it does."""
        try:
            with self._writing():
                self._lock.acquire(timeout=_LOCK_WAIT_S, blocking=True)
        except Timeout:
            raise Conflict(
                f"{self._id} is being prepared already: wait for that to end", code="being_prepared"
            ) from None

    def unlock(self) -> None:
        self._lock.release()

    def begin(self, work: Work) -> Work:
        """The work as it was when its preparation began. A new one begins unless the last still fits `work`."""
        with suppress(OSError, Mistake, ValidationError):
            self.notes = Notes.model_validate_json((self._folder / "notes.json").read_bytes())
            before = read_work(self._folder / "before.json")
            if self.fits(before, work) and not (self.notes.finished and self.notes.given_up):
                return before
        read = self.notes.read if work.prepared_by else ()
        self.notes = Notes()
        self.note(read=read, read_before=read)
        self._write("before.json", work.model_dump_json(exclude_defaults=True, indent=1))
        return work

    def fits(self, before: Work, work: Work) -> bool:
        """Whether `work` has the same text, and has not been imported again since material was added to it."""
        texts = [[(scene.id, scene.passages) for scene in each.scenes] for each in (before, work)]
        return texts[0] == texts[1] and not (self.notes.applied and work.prepared_by is None)

    def note(self, **changes: object) -> None:
        self.notes = self.notes.model_copy(update=changes)
        self._write("notes.json", self.notes.model_dump_json())

    def reply(self, key: str) -> str | None:
        with suppress(OSError, ValueError):
            return (self._folder / "replies" / f"{key}.txt").read_text(encoding="utf-8")
        return None

    def has_replies(self) -> bool:
        return any(self._folder.glob("replies/*.txt"))

    def keep_reply(self, key: str, reply: str) -> None:
        self._write(f"replies/{key}.txt", reply)

    def status(self) -> Status:
        """A run whose process has gone is `waiting`."""
        status = self._status()
        if status.state == "running":
            with suppress(OSError), FileLock(self._lock.lock_file, blocking=False):
                # It may have ended in good order since the first look.
                status = self._status()
                return status.model_copy(update={"state": "waiting"}) if status.state == "running" else status
        return status

    def _status(self) -> Status:
        with suppress(OSError, ValidationError):
            return Status.model_validate_json((self._folder / _STATUS).read_bytes())
        return Status()

    def report(self, status: Status) -> None:
        self._write(_STATUS, status.model_dump_json())

    def _write(self, name: str, text: str) -> None:
        with self._writing():
            write_atomically(self._folder / name, text.encode(errors="replace"))

    @contextmanager
    def _writing(self) -> Iterator[None]:
        if not self._folder.with_name("work.json").exists():
            raise NotFound(f"{self._id} has been removed: add it again to prepare it", code="no_work")
        try:
            yield
        except Timeout:
            raise
        except OSError as error:
            raise Mistake(
                f"{self._folder} cannot be written ({error.strerror}): check its free space", code="cannot_write"
            ) from None
