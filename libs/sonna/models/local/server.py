"""One llama.cpp server for each model, on loopback and with a key of its own, shared by all of a user's processes."""

import hashlib
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from pydantic import Field

from sonna.models.local import weights
from sonna.models.local.catalogue import LocalModel
from sonna.models.local.problems import Problem
from sonna.models.local.program import llama_server
from sonna.models.local.settings import LocalSettings
from sonna.settings import cache_folder, load
from sonna.works.work import Frozen

CONTEXT_TOKENS = 8192
"""For a prompt and its reply."""
EMBEDDING_TOKENS = 2048
IDLE_S = 1800
"""After this long without a request the server frees the model's memory. The next request loads it again."""
POLL_S = 0.05

_EVERY_SERVER = "--host 127.0.0.1 --no-slots --offline"
_BY_KIND = {
    # The writer's fixed prompt stays cached in one slot, and the checker's in the other. Without --swa-full, a model
    # with a sliding window could not go back to the end of that part.
    "chat": f"--parallel 2 --ctx-size {2 * CONTEXT_TOKENS} --swa-full --cache-ram 512 --jinja --reasoning off",
    "embedding": f"--embedding --parallel 1 --cache-ram 0 --ctx-size {EMBEDDING_TOKENS} -ub {EMBEDDING_TOKENS}",
}


class Address(Frozen):
    url: str
    key: str = Field(repr=False)
    pid: int


def options(model: LocalModel) -> list[str]:
    settings = load(LocalSettings)
    chosen = {"--threads": settings.local_threads, "--gpu-layers": settings.local_gpu_layers}
    chosen |= {"--sleep-idle-seconds": IDLE_S}
    given = [str(word) for option in chosen.items() if option[1] is not None for word in option]
    return ["--model", str(model.path), *_EVERY_SERVER.split(), *_BY_KIND[model.kind].split(), *given]


def fingerprint(model: LocalModel) -> str:
    """Changes with the file and the options."""
    return hashlib.sha256(repr((model.path.stat().st_mtime_ns, options(model))).encode()).hexdigest()[:16]


class Server:
    """A share in the model's server, which runs from the first `poll` until every process has closed its share."""

    def __init__(self, model: LocalModel) -> None:
        if sys.platform == "win32":
            raise Problem("program", "a local model does not run on Windows itself: use WSL or Docker Desktop")
        weights.require_whole(model)
        self.model = model
        # Containers can share a cache, but not a loopback.
        self.folder = cache_folder() / "servers" / socket.gethostname() / fingerprint(model)
        self._guard = threading.Lock()
        self._share: IO[str] | None = None
        self._keeper: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def poll(self) -> Address | None:
        """None while the model loads. It starts the server if none is running, which may fetch llama.cpp first."""
        import fcntl

        with self._guard:
            try:
                self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                if self._share is None:
                    self._share = (self.folder / "users.lock").open("a")
                    fcntl.flock(self._share, fcntl.LOCK_SH)
                with (self.folder / "keeper.lock").open("a") as keeping, suppress(BlockingIOError):
                    fcntl.flock(keeping, fcntl.LOCK_EX | fcntl.LOCK_NB)
                    self._start(keeping)
                with suppress(FileNotFoundError):
                    return Address.model_validate_json((self.folder / "address.json").read_bytes())
            except OSError as error:
                raise Problem("server", f"llama.cpp could not be started ({error}): check {self.folder}") from None
            return None

    def wait(self) -> Address:
        while (address := self.poll()) is None:
            time.sleep(POLL_S)
        return address

    def close(self) -> None:
        if self._share is not None:
            self._share.close()
        if self._keeper is not None:
            threading.Thread(target=self._keeper.wait, daemon=True).start()
        self._share = self._keeper = None

    def _start(self, keeping: IO[str]) -> None:
        log = self.folder / "server.log"
        (self.folder / "address.json").unlink(missing_ok=True)
        ended, self._keeper = self._keeper, None
        if ended is not None and ended.wait() > 0:
            raise Problem("server", f"llama.cpp could not load {self.model.title} ({_cause(log)}): see {log}")
        weights.require_whole(self.model)
        command = [str(llama_server()), *options(self.model)]
        with log.open("wb") as output:
            # A session of its own, so that Ctrl-C in one terminal leaves the server to its other users.
            self._keeper = subprocess.Popen(
                [sys.executable, "-E", "-S", "-m", "sonna.models.local.keeper", str(self.folder), *command],
                cwd=Path(__file__).parents[3],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[keeping.fileno()],
                start_new_session=True,
            )


def _cause(log: Path) -> str:
    lines = log.read_text(errors="replace").splitlines()
    named = (line for line in lines if re.search(r"\b(error|failed)\b", line, re.IGNORECASE))
    return next(named, "it was stopped, as happens when memory runs out").strip()[:200]
