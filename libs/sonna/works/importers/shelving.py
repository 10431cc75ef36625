"""Installs a work under an id, and never over what its owner would miss."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from filelock import FileLock

from sonna.errors import Conflict, Mistake, NotFound
from sonna.storage import write_atomically
from sonna.works.library import Library, read_work
from sonna.works.work import Work

_RECEIPT = "imported.sha256"
"""Beside a work: the hash of `work.json` as it was imported, by which an edit is noticed."""


@dataclass(frozen=True, slots=True)
class Added:
    work: Work
    path: Path
    backup: Path | None = None
    """Where the file that it replaced was kept."""
    is_extended: bool = False
    """Whether a source has joined a work that was there."""


def _hash(path: Path) -> bytes:
    return hashlib.sha256(path.read_bytes()).hexdigest().encode()


def obstacle(home: Path, work_id: str, title: str) -> str | None:
    """Why a work of this title may not simply take this id. A new import of an unedited one may."""
    path = home / "works" / work_id / "work.json"
    if not path.exists():
        return None
    receipt = path.with_name(_RECEIPT)
    if not receipt.exists() or receipt.read_bytes() != _hash(path):
        return f"{path} has been edited"
    there = read_work(path).title
    return None if there == title else f"the id {work_id!r} belongs to {there}"


def refuse_to_overwrite(home: Path, work_id: str, title: str) -> None:
    if reason := obstacle(home, work_id, title):
        raise Conflict(
            f"{reason}: choose another --id, or add --replace, which keeps a copy of the old file", code="work_exists"
        )


def free_id(home: Path, wished: str, title: str) -> str:
    """`wished`, or else `wished-2` and so on: the first that hides no other work."""
    taken = Library(home).paths()
    candidates = (f"{wished[:58]}-{number}" if number > 1 else wished for number in count(1))
    return next(
        c for c in candidates if c not in taken or (taken[c].is_relative_to(home) and not obstacle(home, c, title))
    )


def shelve(home: Path, work: Work, *, replace: bool) -> Added:
    path = home / "works" / work.id / "work.json"
    backup = None
    try:
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "works.lock"):
            if not replace:
                refuse_to_overwrite(home, work.id, work.title)
            elif path.exists():
                backup = next(p for number in count(1) if not (p := path.with_name(f"work.{number}.bak")).exists())
                write_atomically(backup, path.read_bytes())
            Library(home).save(work)
            write_atomically(path.with_name(_RECEIPT), _hash(path))
    except OSError as error:
        raise Mistake(
            f"{path} cannot be written ({error.strerror}): check SONNA_HOME and its free space", code="cannot_write"
        ) from None
    return Added(work, path, backup)


def revise(home: Path, work_id: str, change: Callable[[Work], Work]) -> Work:
    """Changes an added work as it is now. This does not count as its owner's edit."""
    library, path = Library(home), home / "works" / work_id / "work.json"
    try:
        with FileLock(home / "works.lock"):
            if not library.is_added(work_id):
                raise NotFound(f"{work_id} has been removed: add it again", code="no_work")
            work = library.get(work_id)
            edited = obstacle(home, work_id, work.title)
            library.save(work := change(work))
            if not edited:
                write_atomically(path.with_name(_RECEIPT), _hash(path))
    except OSError as error:
        raise Mistake(
            f"{path} cannot be written ({error.strerror}): check SONNA_HOME and its free space", code="cannot_write"
        ) from None
    return work
