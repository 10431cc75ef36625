"""Text files as people really save them: UTF-8, UTF-16, Shift_JIS or EUC-JP, with any line ending."""

import logging
import re
from pathlib import Path

from sonna.errors import Mistake, NotFound, TooLarge

MAX_BYTES = 20 * 1024 * 1024

# EUC-JP comes before Shift_JIS because most EUC-JP text is also valid Shift_JIS, and hardly ever the reverse.
_ENCODINGS = ("utf-8", "euc_jp", "cp932", "shift_jis_2004")
# Control characters, and what cp932 makes of the bytes that it does not define.
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f\uf8f0-\uf8f3]")

# It warns of every file that is empty, or that is refused here.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decode(data: bytes, name: str) -> str:
    """The text of `data`, with `\\n` line endings. Binary data is refused, under `name`."""
    # Statistical detectors, such as chardet and charset-normalizer, misread Japanese of a line or two.
    from bs4 import UnicodeDammit

    read = UnicodeDammit(data, user_encodings=_ENCODINGS)
    text, marked = read.unicode_markup or "", read.detector.sniffed_encoding
    is_expected = read.original_encoding in ([marked] if marked else _ENCODINGS)
    if text and (not is_expected or read.contains_replacement_characters or _NOT_TEXT.search(text)):
        raise Mistake(
            f"{name} is not a text file in UTF-8, UTF-16, Shift_JIS or EUC-JP: save it as UTF-8 text",
            code="bad_encoding",
            about=name,
        )
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def read_text(path: Path, max_bytes: int = MAX_BYTES) -> str:
    """The text of a user's file."""
    return decode(read_bytes(path, max_bytes), str(path))


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """A file past `max_bytes` is refused without being read in full."""
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except FileNotFoundError:
        raise NotFound(f"{path} does not exist: check the path", code="unreadable_file", about=path.name) from None
    except OSError as error:
        raise Mistake(
            f"{path} cannot be read ({error.strerror}): name a readable file", code="unreadable_file", about=path.name
        ) from None
    if len(data) > max_bytes:
        raise TooLarge(
            f"{path} is larger than the limit of {max_bytes:,} bytes: split or shorten it",
            code="file_too_large",
            about=path.name,
        )
    return data
