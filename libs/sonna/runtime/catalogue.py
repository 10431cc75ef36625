"""An index of the archive, in SQLite, so that a page of sessions costs the page.

The files are the truth. The index notices when something other than Sonna has added or removed one, and is made again
if it is lost or damaged. Every call needs the archive's lock.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from sonna.runtime.log import is_session_id
from sonna.runtime.summaries import Origin, first_in, origin_of, summary_of

T = TypeVar("T")

_SCHEMA = """
CREATE TABLE IF NOT EXISTS sessions (session PRIMARY KEY, forked_from, trace, work, digest, last_at, stamp);
CREATE INDEX IF NOT EXISTS by_last_use ON sessions (last_at);
CREATE TABLE IF NOT EXISTS folder (one PRIMARY KEY, stamp);
"""


class Catalogue:
    def __init__(self, path: Path, folder: Path) -> None:
        self._path, self._folder = path, folder

    def newest(self, page: int | None) -> Iterator[str]:
        """Every session, the most recently used first, looked up `page` at a time."""

        def next_page(db: sqlite3.Connection) -> list[str]:
            query = "SELECT session FROM sessions ORDER BY last_at DESC LIMIT ? OFFSET ?"
            return [session for [session] in db.execute(query, (page or -1, offset))]

        offset = 0
        while sessions := self._using(next_page):
            yield from sessions
            offset += len(sessions)

    def origins(self) -> list[Origin]:
        """Deletion relies on these, so each is checked against its file's size and time."""

        def every(db: sqlite3.Connection) -> list[Origin]:
            self._reconcile(db)
            return [
                Origin(*row) for row in db.execute("SELECT session, forked_from, trace, work, digest FROM sessions")
            ]

        return self._using(every)

    @contextmanager
    def changing(self, session: str) -> Iterator[None]:
        """Surrounds writing or removing a session's file. If the index cannot follow, the next reader catches it up."""
        before = _stamp(self._folder)
        yield
        with suppress(sqlite3.Error), _opened(self._path) as db:
            self._note(db, session)
            db.execute("UPDATE folder SET stamp = ? WHERE stamp = ?", (_stamp(self._folder), before))

    def _using(self, use: Callable[[sqlite3.Connection], T]) -> T:
        for _ in range(2):
            try:
                return self._up_to_date(self._path, use)
            except sqlite3.Error:
                self._path.unlink(missing_ok=True)
        # The disk is full, which is just when sessions must be listed and deleted.
        return self._up_to_date(":memory:", use)

    def _up_to_date(self, path: Path | str, use: Callable[[sqlite3.Connection], T]) -> T:
        with _opened(path) as db:
            if db.execute("SELECT stamp FROM folder").fetchone() != (_stamp(self._folder),):
                self._reconcile(db)
            return use(db)

    def _reconcile(self, db: sqlite3.Connection) -> None:
        db.execute("REPLACE INTO folder VALUES (1, ?)", (_stamp(self._folder),))
        known = dict(db.execute("SELECT session, stamp FROM sessions"))
        present = {path.stem: _stamp(path) for path in self._folder.glob("*.jsonl") if is_session_id(path.stem)}
        for session in known.keys() | present.keys():
            if known.get(session) != present.get(session):
                self._note(db, session)

    def _note(self, db: sqlite3.Connection, session: str) -> None:
        path = self._folder / f"{session}.jsonl"
        if (stamp := _stamp(path)) is None:
            db.execute("DELETE FROM sessions WHERE session = ?", (session,))
            return
        first = summary.first if (summary := summary_of(path)) else None
        with suppress(OSError), path.open("rb") as file:
            first = first or first_in(file)
        # Of a file whose beginning is damaged, what was known before still holds.
        if first or not db.execute("SELECT 1 FROM sessions WHERE session = ?", (session,)).fetchone():
            origin = origin_of(session, first) if first else Origin(session)
            last_at = summary.last.at.timestamp() if summary else 0
            db.execute("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?)", (*origin, last_at, stamp))


@contextmanager
def _opened(path: Path | str) -> Iterator[sqlite3.Connection]:
    """One transaction."""
    with closing(sqlite3.connect(path)) as db:
        db.executescript(_SCHEMA)
        with db:
            yield db


def _stamp(path: Path) -> str | None:
    """A folder's changes whenever a file in it is added, replaced or removed."""
    try:
        status = path.stat()
    except FileNotFoundError:
        return None
    return f"{status.st_ino} {status.st_size} {status.st_mtime_ns}"
