"""Restoring a backup into a `SONNA_HOME` that may be in use. All is checked before anything is written."""

import json
import re
import shutil
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from pydantic import ValidationError

from sonna.errors import Conflict, Mistake, NotFound, TooLarge, explain
from sonna.runtime.archive import Records
from sonna.runtime.backup import BLOBS, DERIVED, MADE, MANIFEST, PINS, SESSIONS, Manifest
from sonna.runtime.log import is_session_id
from sonna.runtime.logfile import MAX_BYTES
from sonna.runtime.store import Dump, Store
from sonna.storage import write_atomically
from sonna.works.library import parse_pinned

_DIGEST = re.compile(r"[0-9a-f]{64}")
_NAMED_CONFLICTS = 5


@dataclass
class Plan:
    manifest: Manifest
    sessions: list[str] = field(default_factory=list)
    """Those that are missing here, or have fewer records."""
    files: list[str] = field(default_factory=list)
    differing_sessions: list[str] = field(default_factory=list)
    differing_files: list[str] = field(default_factory=list)
    damage: dict[str, str] = field(default_factory=dict)
    """What is wrong with each session that was damaged already when it was saved."""


async def restore(store: Store, file: IO[bytes], name: str, *, replace: bool = False) -> Plan:
    """Adds what is missing, and removes nothing. What differs refuses the whole restore, unless `replace`."""
    try:
        backup = ZipFile(file)
        manifest = _check(backup, name)
        plan = await _plan(store, backup, manifest)
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError) as error:
        raise Mistake(f"{name} is damaged, or is no backup ({error}): name a file from `sonna backup`") from None
    if not replace and (differing := [*plan.differing_files, *plan.differing_sessions]):
        more = f" and {len(differing) - _NAMED_CONFLICTS} more" if len(differing) > _NAMED_CONFLICTS else ""
        listed = ", ".join(differing[:_NAMED_CONFLICTS]) + more
        raise Conflict(
            f"nothing was restored, since these are different here: {listed}. Add --replace to overwrite them"
        )
    await _apply(store, backup, plan)
    return plan


def _check(backup: ZipFile, name: str) -> Manifest:
    if MANIFEST not in backup.namelist():
        raise BadZipFile(f"it has no {MANIFEST}")
    if any(member.file_size > MAX_BYTES for member in backup.infolist()):
        raise TooLarge(f"{name} holds a file over the limit of {MAX_BYTES:,} bytes: take that file out")
    described = json.loads(backup.read(MANIFEST))
    if isinstance(described, dict) and described.get("format") != 1:
        raise Mistake(f"{name} has a format that this Sonna does not know: upgrade Sonna")
    if astray := next((member.filename for member in _members(backup) if not _belongs(member.filename)), None):
        raise BadZipFile(f"{astray[:80]!r} does not belong in one")
    try:
        return Manifest.model_validate(described)
    except ValidationError as error:
        raise BadZipFile(f"{MANIFEST}: {explain(error)}") from None


def _members(backup: ZipFile) -> list[ZipInfo]:
    return [member for member in backup.infolist() if member.filename != MANIFEST and not member.filename.endswith("/")]


def _belongs(member: str) -> bool:
    top, *rest = parts = member.split("/")
    if any(not part or part.startswith(".") or "\\" in part for part in parts):
        return False
    if top == SESSIONS:
        return len(rest) == 1 and rest[0].endswith(".jsonl") and is_session_id(rest[0].removesuffix(".jsonl"))
    if top in BLOBS:
        return len(rest) == 2 and is_session_id(rest[0]) and _DIGEST.fullmatch(rest[1]) is not None
    return top in (*MADE, PINS, *DERIVED) and bool(rest) != ("." in top)


async def _plan(store: Store, backup: ZipFile, manifest: Manifest) -> Plan:
    plan, home = Plan(manifest), store.ports.home
    home.mkdir(parents=True, exist_ok=True)
    needed = sum(member.file_size for member in _members(backup) if not (home / member.filename).exists())
    if needed > (free := shutil.disk_usage(home).free):
        raise TooLarge(f"the backup needs {needed:,} bytes, and {home} has {free:,} free: make room")
    for member in _members(backup):
        # Reading it checks its checksum.
        name, data = member.filename, backup.read(member)
        if name.startswith(f"{SESSIONS}/"):
            await _plan_session(store, plan, Path(name).stem, data)
        elif not (home / name).exists() or (name.startswith(f"{PINS}/") and _is_damaged_pin(home / name)):
            plan.files.append(name)
        elif name.partition("/")[0] in MADE and (home / name).read_bytes() != data:
            plan.differing_files.append(name)
    return plan


def _is_damaged_pin(path: Path) -> bool:
    try:
        parse_pinned(path.read_bytes(), path.name)
    except Mistake:
        return True
    return False


async def _plan_session(store: Store, plan: Plan, session: str, data: bytes) -> None:
    try:
        present = await store.dump(session)
    except NotFound:
        present = None
    try:
        saved = Records(data, f"the backup's session {session}")
    except Mistake as damage:
        # What is left of it is better than nothing, and replaces nothing.
        plan.damage[session] = str(damage)
        plan.sessions += [] if present else [session]
        return
    if present is None:
        plan.sessions.append(session)
    elif present.damage:
        plan.differing_sessions.append(session)
    elif present.data != saved.data:
        here = Records(present.data, session)
        if any(one != other for one, other in zip(saved, here, strict=False)):
            plan.differing_sessions.append(session)
        elif len(saved) > len(here):
            plan.sessions.append(session)


async def _apply(store: Store, backup: ZipFile, plan: Plan) -> None:
    home, in_use, files = store.ports.home, set(plan.manifest.in_use), {*plan.files, *plan.differing_files}
    for session in plan.differing_sessions:
        await store.delete(session)
        folders = tuple(f"{kind}/{session}/" for kind in BLOBS)
        files.update(member.filename for member in _members(backup) if member.filename.startswith(folders))
    # Files come first, so that a running Sonna never meets a session without its work.
    for name in sorted(files):
        write_atomically(home / name, backup.read(name), durable=not name.startswith(BLOBS))
    for session in (*plan.sessions, *plan.differing_sessions):
        data = backup.read(f"{SESSIONS}/{session}.jsonl")
        await store.put_back(session, Dump(data, session in in_use, plan.damage.get(session)))
