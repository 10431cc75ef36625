"""Sudachi's dictionary for readings. Its full edition knows titles, characters and slang, but has no wheel.

`python -m sonna.tts.dictionary` fetches that from conda-forge, as `./run setup` does. Until then the core one is read.
"""

import asyncio
import sys
import tempfile
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from filelock import FileLock

from sonna.runtime.programs import CHANNEL
from sonna.settings import cache_folder

_PACKAGE, _VERSION = "sudachidict-full", "20260116"
_MAX_TITLE_WORDS = 8
_MIN_TITLE_CHARS = 6
"""A shorter phrase that is also a title is mostly meant as the phrase."""
_lock = threading.Lock()


class Entry(NamedTuple):
    start: int
    end: int
    reading: str
    pos: tuple[str, ...]
    normal: str
    """The spelling that stands for all of the word's: 終わり for 終."""


def full_edition() -> Path:
    return cache_folder() / "dictionaries" / f"{_PACKAGE}-{_VERSION}.dic"


def words(text: str) -> Iterator[Entry]:
    """The known words of a short text. A title is one word, even where Sudachi would rather read it as a phrase."""
    with _lock:
        found = [(_entry(each), each.is_oov()) for each in _loaded()[1].tokenize(text)]
    at = 0
    for index, (word, unknown) in enumerate(found):
        if word.start < at:
            continue
        ends = [last.end for last, _ in found[index + 1 : index + _MAX_TITLE_WORDS]]
        if title := next(filter(None, (_title(text, word.start, end) for end in reversed(ends))), None):
            at = title.end
            yield title
        elif not unknown:
            yield word


def _title(text: str, start: int, end: int) -> Entry | None:
    found = entries(text[start:end]) if end - start >= _MIN_TITLE_CHARS else []
    return next((each._replace(start=start, end=end) for each in found if each.pos[1] == "固有名詞"), None)


def entries(word: str) -> list[Entry]:
    with _lock:
        return [_entry(each) for each in _loaded()[0].lookup(word.lower())]


def _entry(word: Any) -> Entry:
    return Entry(word.begin(), word.end(), word.reading_form(), word.part_of_speech(), word.normalized_form())


@cache
def _loaded() -> tuple[Any, Any]:
    from sudachipy import Dictionary

    dictionary = Dictionary(dict=str(full_edition()) if full_edition().exists() else "core")
    return dictionary, dictionary.create("C")


async def _fetch(path: Path) -> None:
    """The package alone: installing it would bring a Python with it."""
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    gateway = Gateway(cache_dir=cache_folder() / "programs" / "repodata")
    (records,) = await gateway.query([CHANNEL], ["noarch"], [f"{_PACKAGE} =={_VERSION}"], recursive=False)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        await download_and_extract(Client(), records[0].url, Path(folder), records[0].sha256)
        next(Path(folder).rglob("system.dic")).replace(path)


def main() -> None:
    path = full_edition()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        if not path.exists():
            print(f"Fetching {_PACKAGE} (99 MB) from {CHANNEL}…", file=sys.stderr)
            asyncio.run(_fetch(path))


if __name__ == "__main__":
    try:
        main()
    except Exception as error:
        reason = str(error).partition("\n")[0]
        sys.exit(f"{_PACKAGE} could not be fetched ({reason}): until it is, fewer titles and names are read right")
