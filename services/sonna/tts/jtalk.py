"""The pyopenjtalk module, imported without the notice that it prints on standard output."""

import sys
import threading
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any, TextIO, cast

from sonna.japanese.morphemes import dictionary

_lock = threading.Lock()


class _DeafToThisThread:
    """Standard output is the whole process's, and another thread may be printing a result during the import."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._thread = threading.get_ident()

    def write(self, text: str) -> int:
        return len(text) if threading.get_ident() == self._thread else self._stream.write(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@cache
def library() -> Any:
    with _lock, redirect_stdout(cast(TextIO, _DeafToThisThread(sys.stdout))):
        import pyopenjtalk
    # It has no public way to be handed the dictionary that it would otherwise open a second time.
    pyopenjtalk.utils._SUDACHI_DICTIONARY = dictionary()
    return pyopenjtalk


def voice_file() -> Path:
    return Path(library().DEFAULT_HTS_VOICE.decode())


def on_reading(kanji: str) -> str | None:
    """Its first Chinese sound, in the copy of Unihan that pyopenjtalk keeps for kanji that it does not know."""
    readings: dict[str, str] = library()._unihan_readings_map.UNIHAN_READINGS
    return readings.get(kanji)
