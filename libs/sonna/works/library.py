"""The installed works: those that ship, and those under `SONNA_HOME/works`, which win. Edits show at once."""

import json
import logging
import os
import re
import shutil
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError
from pydantic_core import from_json

from sonna.errors import Conflict, Mistake, NotFound, explain
from sonna.japanese.files import decode, read_bytes, read_text
from sonna.storage import age_s, write_atomically
from sonna.works.spoilers import cut
from sonna.works.work import ID_PATTERN, Work

MAX_WORK_BYTES = 100 * 1024 * 1024

_MEND_PIN = "restore it from a backup, or add that version of the work again"
_PLACE = re.compile(r" at line (\d+) column (\d+)$")
_HERE = Path(__file__).parent
# A wheel carries the works inside this package; a checkout keeps them at its root.
SHIPPED = _HERE / "shipped" if (_HERE / "shipped").is_dir() else _HERE.parents[2] / "works"

log = logging.getLogger(__name__)


def parse_work(text: str, name: str) -> Work:
    try:
        # Unlike `json`, this parser has one error, with its place, also for deep nesting and endless numbers.
        data = from_json(text)
    except ValueError as error:
        cause, place = _PLACE.sub("", str(error)), _PLACE.search(str(error))
        where = f", line {place[1]}, column {place[2]}" if place else ""
        raise Mistake(f"{name}{where}: broken JSON ({cause})", code="broken_work", about=name) from None
    try:
        return Work.model_validate(data)
    except ValidationError as error:
        raise Mistake(f"{name}: {explain(error)}", code="broken_work", about=name) from None


def parse_pinned(data: bytes, name: str) -> Work:
    """`name` ends in the digest that the work must have."""
    with suppress(Mistake):
        if (work := parse_work(decode(data, name), name)).digest == Path(name).stem:
            return work
    raise Mistake(f"{name} is damaged: {_MEND_PIN}", code="lost_work")


def read_work(path: Path) -> Work:
    return parse_work(read_text(path, MAX_WORK_BYTES), str(path))


@lru_cache(maxsize=128)
def _read_version(path: Path, version: tuple[int, int]) -> Work:
    return read_work(path)


@lru_cache(maxsize=32)
def _read_pinned(path: Path, up_to: str | None) -> Work:
    if up_to is not None:
        return cut(_read_pinned(path, None), up_to)
    return parse_pinned(read_bytes(path, MAX_WORK_BYTES), str(path))


@lru_cache(maxsize=128)
def _path_of(pinned: Path, digest: str) -> Path:
    if not re.fullmatch(ID_PATTERN, digest):
        raise Mistake(f"{digest!r} is not the digest of a work", code="lost_work")
    return pinned / f"{digest}.json"


def _works_in(folder: Path) -> dict[str, Path]:
    return {path.parent.name: path for path in sorted(folder.glob("*/work.json"))}


@lru_cache(maxsize=8)
def _shipped_in(folder: Path) -> dict[str, Path]:
    """Which works ship does not change while Sonna runs, and every turn asks."""
    paths, order = _works_in(folder), folder / "order.txt"
    listed = order.read_text(encoding="utf-8").split() if order.exists() else []
    return {work_id: paths[work_id] for work_id in listed if work_id in paths} | paths


class Library:
    def __init__(self, home: Path, shipped: Path = SHIPPED) -> None:
        self._added = home / "works"
        self._pinned = home / "pinned-works"
        self._shipped = shipped

    def paths(self) -> dict[str, Path]:
        """Each installed work's file, by id: first those that the shipped `order.txt` lists, in its order."""
        return _shipped_in(self._shipped) | _works_in(self._added)

    def works(self) -> list[Work]:
        """Every work that loads. A broken one is logged, and hides no other."""
        works = []
        for work_id, path in self.paths().items():
            try:
                works.append(self._read(work_id, path))
            except Mistake as error:
                log.warning("%s", error)
        return works

    def get(self, work_id: str) -> Work:
        paths = self.paths()
        if (path := paths.get(work_id)) is None:
            raise NotFound(
                f"there is no work {work_id!r}: choose one of {', '.join(paths)}, or run `sonna works add`",
                code="no_work",
            )
        return self._read(work_id, path)

    def _read(self, work_id: str, path: Path) -> Work:
        try:
            status = path.stat()
        except OSError as error:
            raise Mistake(
                f"{path} cannot be read ({error.strerror}): mend it, or remove the work",
                code="broken_work",
                about=work_id,
            ) from None
        work = _read_version(path, (status.st_mtime_ns, status.st_size))
        if work.id != work_id:
            raise Mistake(
                f"{path}: its id is {work.id!r}, but its folder is {work_id!r}: make them the same",
                code="broken_work",
                about=work_id,
            )
        return work

    def save(self, work: Work) -> Path:
        """Installs `work` whole or not at all."""
        path = self._added / work.id / "work.json"
        data = {"format": work.format} | work.model_dump(mode="json", exclude_defaults=True)
        write_atomically(path, (json.dumps(data, ensure_ascii=False, indent=1) + "\n").encode())
        return path

    def is_added(self, work_id: str) -> bool:
        return (path := self.paths().get(work_id)) is not None and path.parent.parent == self._added

    def remove(self, work_id: str) -> Work | None:
        """Deletes an added work's folder, and gives the work if it could be read. Of a link, only the link goes."""
        if work_id not in self.paths():
            raise NotFound(
                f"there is no work {work_id[:80]!r}: `sonna works list` shows those that exist", code="no_work"
            )
        if not self.is_added(work_id):
            raise Conflict(
                f"{work_id} ships with Sonna: only a work that you added can be removed", code="shipped_work"
            )
        work, folder = None, self._added / work_id
        with suppress(Mistake):
            work = self.get(work_id)
        try:
            folder.unlink() if folder.is_symlink() else shutil.rmtree(folder)
        except OSError as error:
            raise Mistake(
                f"{folder} cannot be removed ({error.strerror}): check its permissions", code="cannot_write"
            ) from None
        return work

    def pin(self, work: Work) -> str:
        """Keeps this version of `work` under its digest, so that editing the work breaks no session."""
        path, data = self._pinned_path(work.digest), work.model_dump_json().encode()
        with suppress(OSError):
            if path.read_bytes() == data:
                os.utime(path)
                return work.digest
        write_atomically(path, data)
        return work.digest

    def has_pinned(self, digest: str) -> bool:
        with suppress(Mistake):
            return self.pinned(digest) is not None
        return False

    def pinned(self, digest: str, up_to: str | None = None) -> Work:
        """The pinned version, cut at the spoiler limit."""
        try:
            return _read_pinned(self._pinned_path(digest), up_to)
        except Mistake:
            self.mend_pin(digest)
            return _read_pinned(self._pinned_path(digest), up_to)

    def mend_pin(self, digest: str) -> bool:
        """Whether its file was damaged or missing, and has been made again. It raises if that version is gone."""
        path = self._pinned_path(digest)
        try:
            parse_pinned(read_bytes(path, MAX_WORK_BYTES), str(path))
            return False
        except Mistake as damage:
            for file in (*self._added.glob("*/work.json"), *self._shipped.glob("*/work.json")):
                with suppress(Mistake):
                    work = self._read(file.parent.name, file)
                    if work.digest == digest:
                        break
            else:
                if isinstance(damage, NotFound):
                    raise Mistake(f"{path} is missing: {_MEND_PIN}", code="lost_work") from None
                raise
        self.pin(work)
        log.warning("%s was damaged or missing, and has been made again from %s", path, file)
        return True

    def pin_ages_s(self) -> dict[str, float]:
        """By digest: how long ago each version was last pinned."""
        return {path.stem: age_s(path) for path in self._pinned.glob("*.json") if re.fullmatch(ID_PATTERN, path.stem)}

    def pins_of(self, work_id: str) -> dict[str, Work]:
        found = {}
        for digest in self.pin_ages_s():
            with suppress(Mistake):
                found[digest] = self.pinned(digest)
        return {digest: work for digest, work in found.items() if work.id == work_id}

    def unpin(self, digest: str) -> None:
        self._pinned_path(digest).unlink(missing_ok=True)

    def _pinned_path(self, digest: str) -> Path:
        return _path_of(self._pinned, digest)
