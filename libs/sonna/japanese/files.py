"""Text files as people really save them: UTF-8, UTF-16, Shift_JIS or EUC-JP, with any line ending."""

import codecs
import re
from pathlib import Path

from sonna.errors import Mistake, NotFound, TooLarge

MAX_BYTES = 20 * 1024 * 1024

_MARKS = ((codecs.BOM_UTF8, "utf-8-sig"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def decode(data: bytes, name: str) -> str:
    """The text of `data`, with `\\n` line endings. Binary data is refused, under `name`."""
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    # EUC-JP comes before Shift_JIS because most EUC-JP text is also valid Shift_JIS, and hardly ever the reverse.
    for encoding in marked or ("utf-8", "euc_jp", "cp932", "shift_jis_2004"):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _CONTROL.search(text):
            return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    raise Mistake(f"{name} is not a text file in UTF-8, UTF-16, Shift_JIS or EUC-JP: save it as UTF-8 text")


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """The text of a user's file."""
    return decode(read_bytes(path, max_bytes), str(path))


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """A file past `max_bytes` is refused without being read in full."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise NotFound(f"{path} does not exist: check the path") from None
    except OSError as error:
        raise Mistake(f"{path} cannot be read ({error.strerror}): name a readable file") from None
    if len(data) > max_bytes:
        raise TooLarge(f"{path} is larger than the limit of {max_bytes:,} bytes: split or shorten it")
    return data
