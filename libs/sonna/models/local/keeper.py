"""The process that keeps one llama.cpp server: it restarts a server that dies, and stops it with its last user.

Each user holds a shared lock on `users.lock`, which the kernel releases however the user ends. The keeper is handed
`keeper.lock`, held. `address.json` exists only while the server answers. A model's loading belongs to no request, so
a client that gives up does not interrupt it.
"""

import http.client
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

from sonna.runtime.keeper import die_with_parent, stop_when_unused

_POLL_S = 0.05
_PAUSE_S = 0.5


def keep(folder: Path, command: list[str]) -> int:
    """It gives up on a server that dies before it has answered, since that one would again."""
    address, key = folder / "address.json", secrets.token_hex(24)
    # Settings that are meant for the user's own llama.cpp would change this one.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")}
    environment["LLAMA_API_KEY"] = key
    server: subprocess.Popen[bytes] | None = None
    unused = stop_when_unused(folder, lambda: server.kill() if server else None, _POLL_S)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    try:
        while not unused.is_set():
            port = _free_port()
            server = subprocess.Popen([*command, "--port", str(port)], env=environment, preexec_fn=_die_with_keeper)
            while not _is_healthy(port):
                if server.poll() is not None:
                    return 1
                time.sleep(_POLL_S)
            written = address.with_suffix(".new")
            written.write_text(json.dumps({"url": f"http://127.0.0.1:{port}", "key": key, "pid": server.pid}))
            written.replace(address)
            server.wait()
            address.unlink(missing_ok=True)
            unused.wait(_PAUSE_S)
        return 0
    finally:
        address.unlink(missing_ok=True)
        if server is not None:
            server.kill()
            server.wait()


def _die_with_keeper() -> None:
    """It holds nothing that needs saving, and would answer SIGTERM only after its present request."""
    die_with_parent(signal.SIGKILL)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as free:
        return int(free.getsockname()[1])


def _is_healthy(port: int) -> bool:
    with (
        suppress(OSError, http.client.HTTPException),
        closing(http.client.HTTPConnection("127.0.0.1", port, timeout=5)) as connection,
    ):
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False


if __name__ == "__main__":
    sys.exit(keep(Path(sys.argv[1]), sys.argv[2:]))
