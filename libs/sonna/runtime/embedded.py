"""The embedded Redis: a real server on a private socket, shared by every command on one `SONNA_HOME`."""

import hashlib
import logging
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from sonna.errors import Mistake, Unavailable
from sonna.runtime import aof, disk, programs
from sonna.storage import DiskFull

logger = logging.getLogger(__name__)

_START_S = 120
_MAX_SOCKET_PATH = 100


def folder_in(home: Path) -> Path:
    return home.absolute() / "redis"


@contextmanager
def embedded_redis(home: Path) -> Iterator[str]:
    """The URL of this folder's server, which is started if need be and stops with its last user."""
    if sys.platform == "win32":
        raise Mistake("the embedded Redis does not run on Windows: use Docker Desktop, or set SONNA_REDIS_URL")
    import fcntl

    folder = folder_in(home)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        users = (folder / "users.lock").open("a")
    except OSError as error:
        raise Mistake(f"{home} cannot be written to ({error.strerror}): set SONNA_HOME to a folder that can") from None
    with users:
        fcntl.flock(users, fcntl.LOCK_SH)
        address = _address(folder)
        with (folder / "start.lock").open("a") as starting:
            fcntl.flock(starting, fcntl.LOCK_EX)
            keeper = None if _answers(address) else _start(folder, address)
        try:
            yield f"unix://{quote(str(address))}"
        finally:
            # If this was the last user, the keeper holds the lock until the server has stopped.
            fcntl.flock(users, fcntl.LOCK_UN)
            time.sleep(0.02)
            fcntl.flock(users, fcntl.LOCK_SH)
            if keeper is not None:
                keeper.poll()


def _address(folder: Path) -> Path:
    """A socket in the data folder, or in a private one where that path would be too long for a socket."""
    folder = folder.resolve()
    if len(os.fsencode(folder / "redis.sock")) > _MAX_SOCKET_PATH:
        name = hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]
        folder = Path("/tmp") / f"sonna-{os.getuid()}"
        folder.mkdir(mode=0o700, exist_ok=True)
        if (status := folder.lstat()).st_uid != os.getuid() or status.st_mode & 0o077:
            raise Mistake(f"{folder} is not private to this user: remove it, or choose a shorter SONNA_HOME")
        return folder / f"{name}.sock"
    return folder / "redis.sock"


def _answers(address: Path) -> bool:
    with socket.socket(socket.AF_UNIX) as connection:
        connection.settimeout(30)
        try:
            connection.connect(str(address))
            connection.sendall(b"PING\r\n")
            return connection.recv(64).startswith(b"+PONG")
        except OSError:
            return False


def server_program() -> Path:
    try:
        program = programs.find("redis-server")
        version = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout
        major = re.search(r"v=(\d+)", version)
        return program if major and int(major[1]) >= 7 else programs.fetch("redis-server")
    except programs.NotInstallable as error:
        raise Unavailable(f"{error}: install Redis 7 or newer, or set SONNA_REDIS_URL") from None


def _start(folder: Path, address: Path) -> subprocess.Popen[bytes]:
    options = {"port": 0, "unixsocket": address, "unixsocketperm": 600, "dir": folder, "save": ""}
    options |= {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction", "loglevel": "warning"}
    # Redis would cut a torn file without keeping a copy.
    options |= {"aof-load-truncated": "no"}
    server = [str(server_program().absolute())]
    server += [part for name, value in options.items() for part in (f"--{name}", str(value))]
    output, known = folder / "redis.log", aof.copies(folder)
    with output.open("ab") as file:
        # A session of its own, so that Ctrl-C in one terminal leaves the server to its other users.
        keeper = subprocess.Popen(
            [sys.executable, "-E", "-S", "-m", "sonna.runtime.keeper", str(folder), *server],
            cwd=Path(__file__).parents[2],
            stdin=subprocess.PIPE,
            stdout=file,
            stderr=file,
            start_new_session=True,
        )
    assert keeper.stdin is not None
    deadline = time.monotonic() + _START_S
    with keeper.stdin:
        while not _answers(address):
            if keeper.poll() is not None or time.monotonic() > deadline:
                raise _not_started(folder, output)
            time.sleep(0.01)
    for copy in set(aof.copies(folder)) - set(known):
        logger.warning("Redis's last write was torn, and has been cut off. The file as it was is kept as %s", copy)
    return keeper


def _not_started(folder: Path, output: Path) -> Unavailable:
    if disk.is_full(folder):
        return DiskFull(folder)
    last = output.read_text(errors="replace").strip().rpartition("\n")[2].rpartition(" # ")[2]
    mend = f"see {output}, or move {folder} away, which leaves only the archived sessions, and restore a backup"
    return Unavailable(f"the embedded Redis did not start ({last[:300]}): {mend}")
