"""Settings for the path of a turn, where no file is looked at: a long-running process is told when one changes."""

import asyncio
import logging
from pathlib import Path
from typing import TypeVar

import watchfiles

from sonna import settings

S = TypeVar("S", bound=settings.Section)

UNNOTIFIED_S = 2.0
"""A shared volume tells of no change that another machine makes, so the files are also compared this often."""

_watching = False

logger = logging.getLogger(__name__)


def latest(section: type[S]) -> S:
    """As `load`, but while `watch` runs it gives what was last loaded, until a file changes."""
    return (_watching and settings.last_loaded(section)) or settings.load(section)


async def watch(home: Path) -> None:
    global _watching
    _watching = True
    try:
        await asyncio.gather(_when_notified(home), _now_and_then())
    finally:
        _watching = False


async def _when_notified(home: Path) -> None:
    try:
        async for _ in watchfiles.awatch(home, Path(), watch_filter=_is_a_settings_file, recursive=False):
            settings.forget_outdated()
    except (OSError, RuntimeError) as error:
        logger.debug("an edit of the settings takes effect within %g s (%s)", UNNOTIFIED_S, error)


def _is_a_settings_file(change: watchfiles.Change, path: str) -> bool:
    return Path(path).name in settings.FILES


async def _now_and_then() -> None:
    while True:
        await asyncio.sleep(UNNOTIFIED_S)
        settings.forget_outdated()
