"""What a platform's chat amounts to: messages to post, and messages to take back."""

import hashlib
from datetime import UTC, datetime
from typing import Literal

from sonna.events.messages import MAX_MESSAGE_CHARS, Gift, Viewer
from sonna.gateway.requests import NewCue, NewMessage
from sonna.works.work import Frozen

_MAX_ID_CHARS = 200


class Posting(Frozen):
    key: str
    """The idempotency key. The same item gives the same one on any connection, so it is taken in once."""
    message: NewMessage


class Removal(Frozen):
    key: str
    cue: NewCue


class Interrupted(Exception):
    """The platform is out of reach, or refuses for now. The message holds no key."""

    def __init__(self, message: str, wait_s: float = 0) -> None:
        super().__init__(message)
        self.wait_s = wait_s


def posting(
    platform: str, source_id: str, viewer_id: str, name: str, text: str, at: datetime | None, gift: Gift | None = None
) -> Posting | None:
    """None for a comment that says nothing. What is too long is cut, since a gift must not be lost for its words."""
    text = _fitted(text, MAX_MESSAGE_CHARS)
    if not text and gift is None:
        return None
    viewer = Viewer(id=_fitted(viewer_id or source_id, _MAX_ID_CHARS), name=_fitted(name, _MAX_ID_CHARS))
    source = _fitted(source_id, 2 * _MAX_ID_CHARS)
    message = NewMessage(text=text, viewer=viewer, posted_at=at, gift=gift, source_id=source)
    return Posting(key=key_of(platform, source_id), message=message)


def removal(kind: Literal["delete", "ban"], target: str, *occasion: str) -> Removal:
    """A ban can be lifted and given again, so its `occasion` tells it from a repeat of the first."""
    text = _fitted(target, _MAX_ID_CHARS * (2 if kind == "delete" else 1))
    return Removal(key=key_of(kind, text, *occasion), cue=NewCue(kind=kind, text=text))


def key_of(*parts: object) -> str:
    return hashlib.sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:32]


def moment(stamp: str | float | None) -> datetime | None:
    """A platform's time, in ISO 8601 or in milliseconds since 1970. One that cannot be read is no time."""
    try:
        if str(stamp).replace(".", "", 1).isdecimal():
            at = datetime.fromtimestamp(float(str(stamp)) / 1000, UTC)
        else:
            at = datetime.fromisoformat(str(stamp))
    except (ValueError, OverflowError, OSError):
        return None
    return (at if at.tzinfo else at.replace(tzinfo=UTC)) if 1971 < at.year < 9000 else None


def _fitted(text: str, limit: int) -> str:
    return text.encode(errors="replace").decode().strip()[:limit].strip()
