"""A model's file: downloaded from the Hugging Face Hub, resumed after any interruption, and used only when whole.

`hf_hub_download` starts again from nothing in a new process, so the partial file is kept here, and the library's
`http_get` continues it.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from sonna.models.local.catalogue import LocalModel
from sonna.models.local.problems import Problem, size
from sonna.storage import DiskFull, naming_a_full_disk, write_atomically
from sonna.works.work import Frozen

SPARE_BYTES = 500_000_000
"""What a download leaves free, so that the sessions on the same disk can still be written."""
_MAGIC = b"GGUF"
_BLOCK_BYTES = 8 << 20

Report = Callable[[Literal["downloading", "verifying"], int, int], None]
"""Is told the bytes that are done, and the total. It may raise, to stop the work."""


class _Remote(Frozen):
    etag: str
    bytes: int


class _Receipt(_Remote):
    """Vouches for the file for as long as it is not written to."""

    modified_ns: int


def is_whole(model: LocalModel) -> bool:
    if model.repository is None:
        return _is_gguf(model.path)
    with suppress(OSError, ValueError):
        receipt, status = _Receipt.model_validate_json(_receipt(model).read_bytes()), model.path.stat()
        return (receipt.bytes, receipt.modified_ns) == (status.st_size, status.st_mtime_ns)
    return False


def require_whole(model: LocalModel) -> None:
    if is_whole(model):
        return
    if model.repository:
        raise Problem("missing", f"{model.name} is not downloaded yet: run `sonna models pull {model.name}`")
    if not model.path.is_file():
        raise Problem("missing", f"there is no file {model.path}: correct the path, or see `sonna models list`")
    raise Problem("damaged", f"{model.path} cannot be read as a GGUF file: download it again")


def partial_bytes(model: LocalModel) -> int:
    with suppress(OSError):
        return sum(part.stat().st_size for part in _parts(model))
    return 0


def fetch(model: LocalModel, report: Report, *, recheck: bool = False) -> bool:
    """Whether anything had to be downloaded. With `recheck`, a file that seems whole is read against its checksum."""
    if model.repository is None or (is_whole(model) and not recheck):
        require_whole(model)
        return False
    with _naming_the_disk(model.path.parent), _alone(model, report):
        if is_whole(model) and not recheck:
            return False
        with suppress(FileNotFoundError, ValueError):
            if _matches(model.path, known := _Receipt.model_validate_json(_receipt(model).read_bytes()), report):
                _vouch(model, known)
                return False
        _download(model, report)
        return True


def remove(model: LocalModel) -> None:
    if model.repository and model.path.parent.exists():
        with _naming_the_disk(model.path.parent):
            shutil.rmtree(model.path.parent)


def _download(model: LocalModel, report: Report) -> None:
    from huggingface_hub import get_hf_file_metadata, hf_hub_url

    url = hf_hub_url(model.repository, model.file)
    _receipt(model).unlink(missing_ok=True)
    model.path.unlink(missing_ok=True)
    with _naming_the_hub(model):
        found = get_hf_file_metadata(url)
    if not found.etag or not found.size:
        raise Problem("hub_refused", f"what answered for {model.name} is not the Hugging Face Hub: check the network")
    remote = _Remote(etag=found.etag, bytes=found.size)
    part = model.path.with_name(f"{hashlib.sha256(remote.etag.encode()).hexdigest()[:16]}.part")
    for other in _parts(model):
        if other != part or other.stat().st_size > remote.bytes:
            other.unlink()
    # A power cut can spoil the part that was kept, so a resumed download that fails its checksum gets a second try.
    for _ in range(2 if part.exists() else 1):
        _require_room(model, remote.bytes - partial_bytes(model))
        _continue(model, url, part, remote, report)
        if _matches(part, remote, report):
            part.replace(model.path)
            _vouch(model, remote)
            return
        part.unlink()
    raise Problem("damaged", f"the download of {model.name} was damaged, and has been deleted: try again")


def _continue(model: LocalModel, url: str, part: Path, remote: _Remote, report: Report) -> None:
    from huggingface_hub.file_download import http_get
    from huggingface_hub.utils import build_hf_headers, tqdm

    with part.open("ab") as file:

        class Progress(tqdm):  # type: ignore[misc]
            def __init__(self, **options: Any) -> None:
                super().__init__(disable=True)

            def update(self, count: int) -> None:
                report("downloading", file.tell() + count, remote.bytes)

        report("downloading", file.tell(), remote.bytes)
        with _naming_the_hub(model):
            options = {"headers": build_hf_headers(), "expected_size": remote.bytes, "tqdm_class": Progress}
            http_get(url, file, resume_size=file.tell(), **options)
        file.flush()
        os.fsync(file.fileno())


def _matches(path: Path, remote: _Remote, report: Report) -> bool:
    """The hub's tag of a large file is its SHA-256. A mirror's may be anything."""
    if path.stat().st_size != remote.bytes or not _is_gguf(path):
        return False
    if not re.fullmatch(r"[0-9a-f]{64}", remote.etag):
        return True
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(_BLOCK_BYTES):
            digest.update(block)
            report("verifying", file.tell(), remote.bytes)
    return digest.hexdigest() == remote.etag


def _is_gguf(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(_MAGIC)) == _MAGIC
    return False


def _vouch(model: LocalModel, remote: _Remote) -> None:
    receipt = _Receipt(etag=remote.etag, bytes=remote.bytes, modified_ns=model.path.stat().st_mtime_ns)
    write_atomically(_receipt(model), receipt.model_dump_json().encode())


def _receipt(model: LocalModel) -> Path:
    return model.path.with_name("receipt.json")


def _parts(model: LocalModel) -> list[Path]:
    return list(model.path.parent.glob("*.part")) if model.repository else []


def _require_room(model: LocalModel, count: int) -> None:
    folder = model.path.parent
    if count and (free := shutil.disk_usage(folder).free) < count + SPARE_BYTES:
        room = f"{size(count + SPARE_BYTES)} free on the disk that holds {folder}, which has {size(free)}"
        raise Problem("disk_full", f"{model.name} needs {room}: make room on it, and try again")


@contextmanager
def _alone(model: LocalModel, report: Report) -> Iterator[None]:
    """While another process downloads the model, its progress is reported."""
    lock = FileLock(model.path.with_name("download.lock"))
    while True:
        with suppress(Timeout):
            lock.acquire(timeout=0.5)
            break
        done = partial_bytes(model)
        report("downloading", done, max(done, model.bytes))
    try:
        yield
    finally:
        lock.release()


@contextmanager
def _naming_the_disk(folder: Path) -> Iterator[None]:
    try:
        with naming_a_full_disk(folder):
            yield
    except DiskFull as full:
        raise Problem("disk_full", str(full)) from None
    except OSError as error:
        raise Problem("disk_full", f"{folder} cannot be written to ({error.strerror}): mend its rights") from None


@contextmanager
def _naming_the_hub(model: LocalModel) -> Iterator[None]:
    """No message of the library's is quoted, since a download's address holds a signature."""
    import httpx2
    from huggingface_hub.errors import HfHubHTTPError, OfflineModeIsEnabled

    try:
        yield
    except HfHubHTTPError as error:
        what = f"{model.repository} (HTTP {error.response.status_code})"
        raise Problem("hub_refused", f"the Hugging Face Hub did not give {what}: try later, or another model") from None
    except (httpx2.HTTPError, OfflineModeIsEnabled) as error:
        mend = "check the network, and try again; what was downloaded is kept"
        cause = f"the Hugging Face Hub could not be reached ({type(error).__name__})"
        raise Problem("hub_unreachable", f"{cause}: {mend}") from None
    except OSError as error:
        # The library's complaint of a wrong length has no number, and the disk's errors have one.
        if error.errno is None:
            raise Problem("hub_unreachable", f"the download of {model.name} broke off: try again") from None
        raise
