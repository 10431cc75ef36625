"""Where a connector has got to, kept under `SONNA_HOME/connectors` so that a restart goes on from there."""

from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from pydantic import Field

from sonna.cast.channels.sources import Source
from sonna.connectors.items import Posting, key_of
from sonna.runtime.clock import now
from sonna.storage import Cursors
from sonna.works.work import Frozen

_KEEP = timedelta(days=8)


class Combo(Frozen):
    """A gift that is sent again under one id."""

    taken: int = 0
    count: int
    each: Posting | None = None
    """One of it, while `count` is more than has been taken in."""


class Cursor(Frozen):
    format: Literal[1] = 1
    since: datetime | None = None
    """When the source was first read into this session. A gift from after that is owed its thanks."""
    read_at: datetime | None = None
    chat: str | None = None
    """YouTube's id of the live chat."""
    page_token: str | None = None
    combos: dict[str, Combo] = Field(default_factory=dict)


class CursorFile:
    def __init__(self, home: Path, session: str, source: Source) -> None:
        self._session, self._cursors, self._key = session, Cursors(home), key_of(session, source)
        self._path = self._cursors.path(session, self._key)

    def load(self) -> Cursor:
        """One that cannot be read counts as a first start, which answers no history either."""
        with suppress(OSError):
            # Sonna 0.1.0 left the session out of the name.
            self._path.with_name(f"{self._key}.json").replace(self._path)
        try:
            return Cursor.model_validate_json(self._path.read_bytes())
        except (OSError, ValueError):
            return Cursor()

    def save(self, cursor: Cursor) -> None:
        self._cursors.put(self._session, self._key, cursor.model_dump_json().encode())

    def discard(self) -> None:
        """Also clears away those that shows which were never ended have left."""
        self._path.unlink(missing_ok=True)
        for path in self._path.parent.glob("*.json"):
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < (now() - _KEEP).timestamp():
                    path.unlink()
