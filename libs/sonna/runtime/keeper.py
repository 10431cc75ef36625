"""The process that keeps the embedded Redis: it restarts a server that dies, and stops it with its last user.

Each user holds a shared lock on `users.lock`, which the kernel releases however the user ends. The keeper waits for
the exclusive lock, and holds it while the server stops, so a newcomer waits for a clean start.

Redis exits when it cannot write. While the disk is full the keeper runs it read-only, so that sessions can still be
listed and backed up.
"""

import ctypes
import fcntl
import os
import select
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sonna.runtime import aof, disk

_PR_SET_PDEATHSIG = 1
_PAUSE_S = 0.5
_READ_ONLY = ["--min-replicas-to-write", "1"]
"""It has no replica, so it refuses every write."""


def die_with_parent(by: int = signal.SIGTERM) -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, by)


def stop_when_unused(folder: Path, stop: Callable[[], None], every_s: float) -> threading.Event:
    """The event is set once the last user has gone. `stop` is then called repeatedly, as a server may be starting."""
    unused = threading.Event()

    def watch() -> None:
        fcntl.flock(os.open(folder / "users.lock", os.O_RDWR), fcntl.LOCK_EX)
        unused.set()
        while True:
            stop()
            time.sleep(every_s)

    threading.Thread(target=watch, daemon=True).start()
    return unused


def _is_awaited() -> bool:
    """Whoever started the keeper closes its standard input once a server has answered."""
    return not select.select([sys.stdin], [], [], 0)[0]


def _repaired(folder: Path) -> bool:
    with suppress(OSError):
        return aof.repair(folder) is not None
    return False


def keep(folder: Path, command: list[str]) -> int:
    """It gives up only on a first start, where a user is waiting to be told why."""
    data_lock = os.open(folder / "server.lock", os.O_CREAT | os.O_RDWR, 0o600)
    # The server inherits this lock, so no second one can open the folder even if the keeper is killed.
    fcntl.flock(data_lock, fcntl.LOCK_EX)
    server: subprocess.Popen[bytes] | None = None
    unused = stop_when_unused(folder, lambda: server.terminate() if server else None, every_s=1)
    while not unused.is_set():
        options = _READ_ONLY if disk.is_full(folder) else []
        server = subprocess.Popen([*command, *options], pass_fds=[data_lock], preexec_fn=die_with_parent)
        while options and server.poll() is None:
            time.sleep(_PAUSE_S)
            if not disk.is_full(folder):
                server.terminate()
        if server.wait() > 0 and not _repaired(folder):
            if _is_awaited():
                return server.returncode
            unused.wait(_PAUSE_S)
    return 0


if __name__ == "__main__":
    sys.exit(keep(Path(sys.argv[1]), sys.argv[2:]))
