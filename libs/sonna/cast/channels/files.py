"""Channels as files under `SONNA_HOME/channels`, which every replica and command shares."""

import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from filelock import AsyncFileLock
from pydantic import ValidationError

from sonna.cast.channels.channel import FORMAT, Channel
from sonna.errors import Mistake, NotFound, explain
from sonna.runtime.log import is_session_id
from sonna.storage import write_atomically
from sonna.works.work import ID_PATTERN


def is_channel_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None and not is_session_id(text)


class ChannelFiles:
    def __init__(self, home: Path) -> None:
        self._folder = home / "channels"

    def get(self, channel: str) -> Channel:
        path = self._path(channel)
        try:
            data = json.loads(path.read_bytes())
            if data["format"] != FORMAT:
                raise Mistake(f"{path} has a format that this Sonna does not know: upgrade Sonna", code="newer_format")
            return Channel.model_validate(data | {"id": channel})
        except FileNotFoundError:
            raise _no_such_channel(channel) from None
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            cause = f" ({explain(error)})" if isinstance(error, ValidationError) else ""
            raise Mistake(
                f"{path} is damaged{cause}: delete the channel, and save it again", code="damaged_channel"
            ) from None

    def all(self) -> tuple[list[Channel], list[str]]:
        """Every channel, and a line for each file that cannot be read, which hides no other."""
        channels, problems = [], []
        for path in sorted(self._folder.glob("*.json")):
            try:
                channels.append(self.get(path.stem))
            except NotFound:
                continue
            except Mistake as mistake:
                problems.append(str(mistake))
        return channels, problems

    def put(self, channel: Channel) -> None:
        # Only what was given is written, since a voice's other fields are those of its character.
        data = {"format": FORMAT} | channel.model_dump(mode="json", exclude_unset=True)
        write_atomically(self._path(channel.id), json.dumps(data, ensure_ascii=False, indent=2).encode())

    def delete(self, channel: str) -> None:
        try:
            self._path(channel).unlink()
        except FileNotFoundError:
            raise _no_such_channel(channel) from None

    @asynccontextmanager
    async def changing(self) -> AsyncIterator[None]:
        """Held from reading a channel to writing it, against other tasks and processes."""
        self._folder.mkdir(parents=True, exist_ok=True)
        async with AsyncFileLock(self._folder / ".lock", run_in_executor=False):
            yield

    def _path(self, channel: str) -> Path:
        if not is_channel_id(channel):
            raise _no_such_channel(channel)
        return self._folder / f"{channel}.json"


def _no_such_channel(channel: str) -> NotFound:
    return NotFound(
        f"there is no channel {channel[:80]!r}: `sonna channels list` shows those that exist", code="no_channel"
    )
