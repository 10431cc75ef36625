"""Adds a work, whole or not at all. Nothing here blocks the event loop, and every refusal is a `Mistake`."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import urlsplit

from sonna.errors import Mistake, NotFound
from sonna.runtime.clock import offload
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.works.importers.amending import extend
from sonna.works.importers.assembly import assemble, in_order, title_of
from sonna.works.importers.document import Document, Progress, Step
from sonna.works.importers.fetching import fetch
from sonna.works.importers.kana import slug
from sonna.works.importers.reading import File, files_at, read_files
from sonna.works.importers.shelving import Added, free_id, refuse_to_overwrite, shelve
from sonna.works.wiki.client import Wiki, configured
from sonna.works.wiki.settings import WikiSettings
from sonna.works.work import ID_PATTERN, Work

_URL = re.compile(r"https?://", re.IGNORECASE)
_FILE_NAME = re.compile(
    r"^[./~]\S*/|^/|\.(txt|text|md|markdown|json|wikitext|wiki|mediawiki|x?html?|srt|vtt|ass|ssa|zip|pdf|epub)$",
    re.IGNORECASE,
)


def _quietly(step: Step) -> None:
    """Progress that nobody watches."""


def _checked_id(work_id: str | None) -> str | None:
    if work_id is None:
        return None
    if not re.fullmatch(ID_PATTERN, typed := unicodedata.normalize("NFKC", work_id).strip()):
        raise Mistake(
            f"{work_id[:80]!r} cannot be an id: use up to 64 lower-case letters, digits, - and _", code="bad_id"
        )
    return typed


async def _refuse_unknown(work_id: str | None, ports: Ports) -> None:
    if work_id is not None:
        await offload(ports.library.get, work_id)


def _is_file(source: str) -> bool:
    if not source or _URL.match(source):
        return False
    try:
        return Path(source).expanduser().exists() or _FILE_NAME.search(source) is not None
    except (OSError, RuntimeError):
        return False


async def _from_url(url: str, progress: Progress) -> list[Document]:
    try:
        urlsplit(url)
    except ValueError:
        raise Mistake("the URL is malformed: copy the address of the work's article", code="not_an_article") from None
    async with Wiki(url) as wiki:
        return await fetch(wiki, await wiki.locate(url), progress)


async def _from_title(title: str, progress: Progress) -> list[Document]:
    if not 0 < len(title.strip()) <= 255:
        raise Mistake(
            "a title has 1 to 255 characters: give the title of the work's article", code="bad_title", about=255
        )
    async with configured() as wiki:
        return await fetch(wiki, title.strip(), progress)


async def _add(
    read: Sequence[Document | Work],
    stem: str,
    ports: Ports,
    work_id: str | None,
    replace: bool,
    progress: Progress,
    to: str | None,
) -> Added:
    documents = in_order([one for one in read if isinstance(one, Document)])
    if (to or len(read) > 1) and len(documents) < len(read):
        raise Mistake("a work.json is a whole work: add it alone", code="work_json_alone")
    if to:
        return await offload(extend, ports.home, to, documents, progress)
    first = documents[0] if documents else read[0]
    title = first.title if isinstance(first, Work) else title_of(first)
    if isinstance(first, Document) and (first is not read[0] or first.source.kind == "subtitles"):
        stem = ""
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
    to: str | None = None,
    progress: Progress = _quietly,
) -> Added:
    """Each source is a path, a wiki page's URL or a title. For the command line only: it reads any file and host.

    `to` names an installed work that the sources join, here and below.
    """
    work_id = _checked_id(work_id)
    if to is not None and (work_id or replace):
        raise Mistake("--to adds to a work that exists: leave out --id and --replace", code="outdated_page")
    await _refuse_unknown(to, ports)
    read: list[Document | Work] = []
    stem = ""
    for are_files, group in groupby(dict.fromkeys(sources), _is_file):
        if are_files:
            paths = [Path(source).expanduser() for source in group]
            stem = stem if read else paths[0].name.partition(".")[0]
            read += await offload(read_files, await offload(files_at, paths))
            continue
        for source in group:
            if not _URL.match(source) and load(WikiSettings).wiki_url == "off":
                mend = "check the path, or set a wiki"
                raise NotFound(f"{source[:100]!r} is not a file, and SONNA_WIKI_URL is off: {mend}", code="wiki_off")
            read += await (_from_url if _URL.match(source) else _from_title)(source, progress)
    return await _add(read, stem, ports, work_id, replace, progress, to)


async def add_title(title: str, ports: Ports, *, to: str | None = None, progress: Progress = _quietly) -> Added:
    """From the configured wiki alone: `title` is never read as a path or a URL."""
    await _refuse_unknown(to, ports)
    return await _add(await _from_title(title, progress), "", ports, None, False, progress, to)


async def add_uploads(
    files: Sequence[File], ports: Ports, *, to: str | None = None, progress: Progress = _quietly
) -> Added:
    """From files' bytes. A name only hints at the format, the title, the episode and the id."""
    if not files:
        raise Mistake("no file was given: send each as a part named `files`", code="no_file")
    await _refuse_unknown(to, ports)
    files = [File(re.split(r"[/\\]", name)[-1][-200:] or "upload", data) for name, data in files]
    read = await offload(read_files, files)
    return await _add(read, files[0].name.partition(".")[0], ports, None, False, progress, to)


async def add_upload(
    data: bytes, name: str, ports: Ports, *, to: str | None = None, progress: Progress = _quietly
) -> Added:
    return await add_uploads([File(name, data)], ports, to=to, progress=progress)
