"""From files to documents, within the limits of one import."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sonna.errors import Mistake, TooLarge
from sonna.japanese.files import decode, read_bytes
from sonna.works.importers.document import Document
from sonna.works.importers.formats import subtitles
from sonna.works.importers.formats.detection import read_file
from sonna.works.importers.screening import refuse_no_story, refuse_other_formats
from sonna.works.library import parse_work
from sonna.works.work import Work

MAX_SOURCE_BYTES = 8 * 1024 * 1024
MAX_IMPORT_BYTES = 32 * 1024 * 1024
MAX_FILES = 500

_FOR_NOTES = (".md", ".markdown")
_IN_A_FOLDER = (*subtitles.SUFFIXES, *_FOR_NOTES, ".txt", ".html", ".xhtml", ".wikitext")


class File(NamedTuple):
    name: str
    data: bytes


def _refuse_too_many(files: int, size: int) -> None:
    if files > MAX_FILES or size > MAX_IMPORT_BYTES:
        limit = f"{MAX_FILES} files" if files > MAX_FILES else f"{MAX_IMPORT_BYTES:,} bytes"
        raise TooLarge(
            f"one import takes at most {limit}: add some now, and the others to that work afterwards",
            code="import_too_large",
        )


def _in_counting_order(path: Path) -> list[str]:
    return [piece.zfill(12) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", path.name)]


def files_at(paths: Sequence[Path]) -> list[File]:
    """A folder stands for the texts and subtitles in it."""
    found: list[Path] = []
    for path in paths:
        if not path.is_dir():
            found.append(path)
        elif inside := [p for p in path.glob("[!.]*") if p.suffix.lower() in _IN_A_FOLDER and p.is_file()]:
            found += sorted((p.absolute() for p in inside), key=_in_counting_order)
        else:
            raise Mistake(
                f"{path} is a folder with no {', '.join(_IN_A_FOLDER)} file: name the work's files", code="no_file"
            )
    files, size = [], 0
    for path in dict.fromkeys(found):
        _refuse_too_many(len(found), size)
        files.append(File(str(path), read_bytes(path, MAX_SOURCE_BYTES)))
        size += len(files[-1].data)
    return files


def _read(file: File) -> Document | Work:
    name = file.name
    refuse_other_formats(file.data, name)
    text = decode(file.data, name)
    if not text.strip():
        raise Mistake(f"{name} is empty: give a file that holds the work's text", code="empty", about=name)
    if name.lower().endswith(".json") or re.match(r'\s*\{\s*"', text):
        work = parse_work(text, name)
        if re.search(r"[\x00-\x1f\x7f]", work.title):
            raise Mistake(
                f"{name}: title: it holds a line break or another control character: take that out",
                code="broken_work",
                about=name,
            )
        return work
    document = read_file(text, name)
    refuse_no_story(document, text, name, as_notes=name.lower().endswith(_FOR_NOTES) or text.lstrip()[:2] == "# ")
    return document


def read_files(files: Sequence[File]) -> list[Document | Work]:
    _refuse_too_many(len(files), sum(len(file.data) for file in files))
    for file in files:
        if len(file.data) > MAX_SOURCE_BYTES:
            raise TooLarge(
                f"{file.name} is larger than the limit of {MAX_SOURCE_BYTES:,} bytes: split or shorten it",
                code="file_too_large",
                about=file.name,
            )
    return [_read(file) for file in files]
