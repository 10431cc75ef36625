"""Adds a work, whole or not at all. Nothing here blocks the event loop, and every refusal is a `Mistake`."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path, PurePath
from urllib.parse import urlsplit

from sonna.canon.library import parse_work
from sonna.canon.work import ID_PATTERN, Work
from sonna.errors import Mistake, NotFound, TooLarge
from sonna.importers.assembly import assemble, title_of
from sonna.importers.document import Document, Progress, Step
from sonna.importers.fetching import fetch
from sonna.importers.formats.detection import read_file
from sonna.importers.kana import slug
from sonna.importers.shelving import Added, free_id, refuse_to_overwrite, shelve
from sonna.japanese.files import decode, read_text
from sonna.runtime.clock import offload
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.wiki.client import Wiki, configured
from sonna.wiki.settings import WikiSettings

MAX_SOURCE_BYTES = 8 * 1024 * 1024

_URL = re.compile(r"https?://", re.IGNORECASE)
_FILE_NAME = re.compile(
    r"^[./~]\S*/|^/|\.(txt|text|md|markdown|json|wikitext|wiki|mediawiki|html?|zip|pdf|epub)$", re.IGNORECASE
)


def _quietly(step: Step) -> None:
    """Progress that nobody watches."""


def _checked_id(work_id: str | None) -> str | None:
    if work_id is None:
        return None
    if not re.fullmatch(ID_PATTERN, typed := unicodedata.normalize("NFKC", work_id).strip()):
        raise Mistake(f"{work_id[:80]!r} cannot be an id: use up to 64 lower-case letters, digits, - and _")
    return typed


def _read(text: str, name: str) -> Document | Work:
    if not text.strip():
        raise Mistake(f"{name} is empty: give a file that holds the work's text")
    if name.lower().endswith(".json") or re.match(r'\s*\{\s*"', text):
        return parse_work(text, name)
    return read_file(text, name)


def _is_file(source: str) -> bool:
    try:
        return Path(source).expanduser().exists() or _FILE_NAME.search(source) is not None
    except (OSError, RuntimeError):
        return False


async def _from_url(url: str, progress: Progress) -> list[Document]:
    try:
        urlsplit(url)
    except ValueError:
        raise Mistake("the URL is malformed: copy the address of the work's article") from None
    async with Wiki(url) as wiki:
        return await fetch(wiki, await wiki.locate(url), progress)


async def _from_title(title: str, progress: Progress) -> list[Document]:
    if not 0 < len(title.strip()) <= 255:
        raise Mistake("a title has 1 to 255 characters: give the title of the work's article")
    async with configured() as wiki:
        return await fetch(wiki, title.strip(), progress)


async def _add(
    read: Sequence[Document | Work], stem: str, ports: Ports, work_id: str | None, replace: bool, progress: Progress
) -> Added:
    documents = [one for one in read if isinstance(one, Document)]
    first = read[0]
    if len(read) > 1 and len(documents) < len(read):
        raise Mistake("a work.json is a whole work: add it alone")
    title = first.title if isinstance(first, Work) else title_of(first)
    if work_id is None:
        wished = first.id if isinstance(first, Work) else (stem.isascii() and slug(stem)) or await offload(slug, title)
        wished = wished or f"work-{hashlib.sha256(title.encode()).hexdigest()[:8]}"
        work_id = wished if replace else await offload(free_id, ports.home, wished, title)
    if not replace:
        await offload(refuse_to_overwrite, ports.home, work_id, title)
    if isinstance(first, Work):
        return await offload(shelve, ports.home, first.model_copy(update={"id": work_id}), replace=replace)
    work = await offload(assemble, documents, work_id, progress)
    return await offload(shelve, ports.home, work, replace=replace)


async def add_sources(
    sources: Sequence[str],
    ports: Ports,
    *,
    work_id: str | None = None,
    replace: bool = False,
    progress: Progress = _quietly,
) -> Added:
    """Each source is a path, a wiki page's URL or a title. For the command line only: it reads any file and host."""
    work_id = _checked_id(work_id)
    read: list[Document | Work] = []
    stem = ""
    for source in dict.fromkeys(sources):
        if _URL.match(source):
            read += await _from_url(source, progress)
        elif source and _is_file(source):
            stem = stem if read else PurePath(source).name.partition(".")[0]
            text = await offload(read_text, Path(source).expanduser(), MAX_SOURCE_BYTES)
            read.append(await offload(_read, text, source))
        elif load(WikiSettings).wiki_url == "off":
            raise NotFound(f"{source[:100]!r} is not a file, and SONNA_WIKI_URL is off: check the path, or set a wiki")
        else:
            read += await _from_title(source, progress)
    return await _add(read, stem, ports, work_id, replace, progress)


async def add_title(
    title: str, ports: Ports, *, work_id: str | None = None, replace: bool = False, progress: Progress = _quietly
) -> Added:
    """From the configured wiki alone: `title` is never read as a path or a URL."""
    work_id = _checked_id(work_id)
    return await _add(await _from_title(title, progress), "", ports, work_id, replace, progress)


async def add_upload(
    data: bytes,
    name: str,
    ports: Ports,
    *,
    work_id: str | None = None,
    replace: bool = False,
    progress: Progress = _quietly,
) -> Added:
    """From a file's bytes. `name` only hints at the format, the title and the id."""
    work_id = _checked_id(work_id)
    name = re.split(r"[/\\]", name)[-1][-200:] or "upload"
    if len(data) > MAX_SOURCE_BYTES:
        raise TooLarge(f"{name} is larger than the limit of {MAX_SOURCE_BYTES:,} bytes: split or shorten it")
    read = await offload(lambda: _read(decode(data, name), name))
    return await _add([read], name.partition(".")[0], ports, work_id, replace, progress)
