"""Which sessions each viewer has been in, and a summary of each visit, in SQLite. Every call blocks.

The logs are the truth, and the index is made again from them if it is lost or damaged. It knows viewers by a digest of
their id. Summaries hold their words, so a deleted row is overwritten.
"""

import hashlib
import json
import sqlite3
from collections.abc import Collection, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from sonna.errors import Unavailable

_SCHEMA = """
CREATE TABLE IF NOT EXISTS visits (viewer, session, stamp, summary, PRIMARY KEY (viewer, session));
CREATE INDEX IF NOT EXISTS by_session ON visits (session);
CREATE TABLE IF NOT EXISTS unscanned (session PRIMARY KEY);
"""
_BUILT = 1
"""The file's `user_version` once every session has been listed in it."""


class Row(NamedTuple):
    session: str
    stamp: str | None
    """Of the session as it was when the summary was made."""
    summary: str | None


def viewers_in(lines: bytes) -> set[str]:
    """The ids in a log's JSON Lines. Of a damaged one, those that can still be read."""
    found = set()
    for line in (line for line in lines.split(b"\n") if b'"viewer":' in line):
        with suppress(ValueError, LookupError, TypeError):
            viewer = json.loads(line)["data"]["viewer"]
            found.add(str(viewer if isinstance(viewer, str) else viewer["id"]))
    return found


class ViewerIndex:
    def __init__(self, home: Path) -> None:
        self._path = home / ".viewers.sqlite"

    def rows(self, viewers: Collection[str]) -> dict[str, list[Row]]:
        with self._opened() as db:
            query = "SELECT session, stamp, summary FROM visits WHERE viewer = ?"
            return {viewer: [Row(*row) for row in db.execute(query, (_key(viewer),))] for viewer in viewers}

    def unscanned(self) -> list[str] | None:
        """The sessions whose viewers it may not know. None while it does not know the sessions either."""
        with suppress(Unavailable), self._opened() as db:
            if db.execute("PRAGMA user_version").fetchone() == (_BUILT,):
                return [session for [session] in db.execute("SELECT session FROM unscanned")]
        return None

    def list_sessions(self, sessions: Collection[str]) -> None:
        """Takes every session that there is, to be scanned."""
        with self._opened() as db:
            db.executemany("INSERT OR IGNORE INTO unscanned VALUES (?)", ((session,) for session in sessions))
            db.execute(f"PRAGMA user_version = {_BUILT}")

    def scanned(self, viewers: Mapping[str, Collection[str]]) -> None:
        """`viewers` is by session."""
        with self._opened() as db:
            for session, ids in viewers.items():
                _add(db, session, ids)
                db.execute("DELETE FROM unscanned WHERE session = ?", (session,))

    def add(self, session: str, viewers: Collection[str]) -> None:
        with self._opened() as db:
            _add(db, session, viewers)

    def summarise(self, session: str, stamp: str, summaries: Mapping[str, str]) -> None:
        """`summaries` is by viewer. It adds no row, so it cannot bring back what was deleted while they were made."""
        with self._opened() as db:
            db.execute("UPDATE visits SET stamp = ?, summary = NULL WHERE session = ?", (stamp, session))
            rows = ((summary, _key(viewer), session) for viewer, summary in summaries.items())
            db.executemany("UPDATE visits SET summary = ? WHERE viewer = ? AND session = ?", rows)

    def changed(self, session: str) -> None:
        """For a session that was written or removed as a whole: all that is known of it goes."""
        self._remove(session, "DELETE FROM visits WHERE session = ?", "INSERT OR IGNORE INTO unscanned VALUES (?)")

    def forget(self, viewer: str) -> None:
        """Call it once the viewer has been taken out of the logs, or it learns of them again."""
        self._remove(_key(viewer), "DELETE FROM visits WHERE viewer = ?")

    def _remove(self, key: str, *statements: str) -> None:
        """Where rows cannot be removed, as on a full disk, the whole file is."""
        try:
            if self._path.exists():
                with self._opened() as db:
                    for statement in statements:
                        db.execute(statement, (key,))
        except Unavailable:
            self._discard()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        """One transaction."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self._path)) as db:
                db.executescript(f"PRAGMA secure_delete = ON; PRAGMA synchronous = OFF; {_SCHEMA}")
                with db:
                    yield db
        except sqlite3.Error as error:
            if not isinstance(error, sqlite3.OperationalError):
                self._discard()
            raise Unavailable(f"{self._path} cannot be used ({error}): try again", code="cannot_write") from None

    def _discard(self) -> None:
        for path in self._path.parent.glob(f"{self._path.name}*"):
            path.unlink(missing_ok=True)


def _add(db: sqlite3.Connection, session: str, viewers: Collection[str]) -> None:
    rows = ((_key(viewer), session) for viewer in viewers)
    db.executemany("INSERT OR IGNORE INTO visits (viewer, session) VALUES (?, ?)", rows)


def _key(viewer: str) -> str:
    return hashlib.sha256(viewer.encode(errors="replace")).hexdigest()[:32]
