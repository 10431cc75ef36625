"""A llama.cpp server on loopback, for as long as a block lasts."""

import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx2

from sonna.errors import Unavailable
from sonna.models.local.program import llama_server

_STARTING_S = 300.0


@contextmanager
def served(model: Path, *, threads: int | None = None, context: int = 2048) -> Iterator[str]:
    """Gives the address of its OpenAI-compatible API, once it answers."""
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = {"--model": model, "--host": "127.0.0.1", "--port": port, "--ctx-size": context, "--parallel": 1}
    options |= {"--threads": threads} if threads else {}
    command = [str(llama_server()), "--jinja", *(str(word) for option in options.items() for word in option)]
    # Settings that are meant for the user's own server, such as its key, would shut this one's client out.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LLAMA_")}
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=environment) as server,
    ):
        try:
            if not _comes_up(server, f"http://127.0.0.1:{port}/health"):
                log.seek(0)
                said = log.read().decode(errors="replace").splitlines() or ["no output"]
                cause = next((line for line in said if "error" in line), said[-1])
                raise Unavailable(f"llama-server did not start on {model} ({cause.strip()}): upgrade llama.cpp")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def _comes_up(server: subprocess.Popen[bytes], health: str) -> bool:
    deadline = time.monotonic() + _STARTING_S
    with httpx2.Client(trust_env=False) as client:
        while server.poll() is None and time.monotonic() < deadline:
            with suppress(httpx2.TransportError):
                if client.get(health).is_success:
                    return True
            time.sleep(0.05)
    return False
