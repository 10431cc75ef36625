"""Removing a session or a work, with every copy of its text that Sonna holds."""

import json
import re
import shutil
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from sonna.errors import NotFound
from sonna.runtime import aof, embedded
from sonna.runtime.clock import offload
from sonna.runtime.scrub import scrub
from sonna.runtime.store import Store
from sonna.runtime.summaries import Origin
from sonna.works.work import Work

_GRACE_S = 3600
"""A work is pinned before the session that uses it is written, which in a restore can be long before."""
_QUOTE = re.compile(r'"quote"\s*:\s*("(?:[^"\\]|\\.)+")')


async def delete_with_forks(store: Store, session: str) -> list[str]:
    """Deletes a session, the sessions that it was forked from, and all their forks, which hold the same messages."""
    deleted: list[Origin] = []
    doomed = _family(session, await store.origins())
    if session not in (each.session for each in doomed):
        await store.delete(session)
    # Another look finds a fork that was made meanwhile.
    while doomed:
        # The one that was named goes last, so that the same command finishes a deletion which was cut short.
        for each in sorted(doomed, key=lambda each: each.session == session):
            with suppress(NotFound):
                await store.delete(each.session)
        deleted += doomed
        doomed = [each for each in _family(session, [*deleted, *await store.origins()]) if each not in deleted]
    await release_pins(store, at_once={each.digest for each in deleted if each.digest})
    return sorted({session, *(each.session for each in deleted)})


def _family(session: str, origins: Sequence[Origin]) -> list[Origin]:
    """The trace links those between which a session has expired, and with it the name of its origin."""
    by_link = defaultdict[str | None, list[Origin]](list)
    for each in origins:
        for link in (each.session, each.forked_from, each.trace):
            by_link[link].append(each)
    family: dict[Origin, None] = {}
    links = [session]
    while links:
        for each in by_link.pop(links.pop(), ()):
            family[each] = None
            links += filter(None, (each.session, each.forked_from, each.trace))
    return list(family)


async def erase_from_redis(store: Store, deleted: Collection[str]) -> None:
    """Takes what these sessions no longer hold out of Redis's files, and removes the torn files that name them."""

    def remove_copies() -> None:
        for copy in aof.copies(embedded.folder_in(store.ports.home)):
            with suppress(FileNotFoundError):
                data = copy.read_bytes()
                if any(session.encode() in data for session in deleted):
                    copy.unlink()

    await offload(remove_copies)
    # Redis leaves these when it is killed during a rewrite. One that is in use now is gone by the end of the next.
    abandoned = list(embedded.folder_in(store.ports.home).glob("**/temp-*"))
    await scrub(store.ports.redis)
    for path in abandoned:
        path.unlink(missing_ok=True)


async def remove_work(store: Store, work_id: str) -> list[str]:
    """Gives the sessions that use it. They go on with their pinned copy, which is removed with the last of them."""
    library = store.ports.library
    pins = await offload(library.pins_of, work_id)
    removed = await offload(library.remove, work_id)
    await offload(_remove_read_facts, store.ports.home, [*pins.values(), *([removed] if removed else [])])
    await release_pins(store, at_once=pins)
    return sorted(each.session for each in await store.origins() if each.work == work_id)


async def release_pins(store: Store, at_once: Collection[str] = ()) -> None:
    """Removes what is left of works that are no longer installed, once no session uses it: pins and embeddings."""
    library = store.ports.library

    def left_over() -> tuple[set[str], list[Path]]:
        pins = {digest for digest, age_s in library.pin_ages_s().items() if digest in at_once or age_s > _GRACE_S}
        installed = library.paths()
        embeddings = [folder for folder in store.ports.home.glob("embeddings/*/*/*") if folder.name not in installed]
        return pins and pins - {work.digest for work in library.works()}, embeddings

    pins, embeddings = await offload(left_over)
    if not pins and not embeddings:
        return
    origins = await store.origins()
    for digest in pins - {each.digest for each in origins}:
        library.unpin(digest)
    for folder in embeddings:
        if all(each.work != folder.name for each in origins):
            await offload(shutil.rmtree, folder, ignore_errors=True)


def _remove_read_facts(home: Path, versions: Sequence[Work]) -> None:
    """Version 0.1.0 named a model's replies by their prompt alone, so a work's are known by their quoting it."""
    text = "\n".join(passage.text for work in versions for scene in work.scenes for passage in scene.passages)
    for path in home.glob("read-facts/*.txt"):
        with suppress(OSError, ValueError):
            quotes = _QUOTE.findall(path.read_text(encoding="utf-8"))
            if any(json.loads(quote, strict=False) in text for quote in quotes):
                path.unlink()
