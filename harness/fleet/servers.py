"""Real Redis servers, alone or as a cluster, which can be killed and started again on their files."""

import random
import secrets
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from sonna.runtime import programs
from sonna.runtime.embedded import server_program

_SLOTS = 16384
_PATIENCE_S = 120


def newest_program() -> Path:
    return programs.fetch("redis-server")


def wait_until(holds: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_S
    while not holds():
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {_PATIENCE_S} s for {what}")
        time.sleep(0.02)


def _free_port() -> int:
    """Below the range from which the kernel hands ports out, so that it stays free while its server is down."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", random.SystemRandom().randrange(12000, 32000))) as s:
            return s.getsockname()[1]


class Node:
    def __init__(self, folder: Path, program: Path, password: str, *, clustered: bool) -> None:
        self.name, self.folder, self.port, self.bus_port = folder.name, folder, _free_port(), _free_port()
        self.url = f"redis://:{password}@127.0.0.1:{self.port}"
        self.client = Redis.from_url(self.url, decode_responses=True, protocol=2, retry=Retry(NoBackoff(), 0))
        options = {"bind": "127.0.0.1", "port": self.port, "requirepass": password, "dir": folder, "save": ""}
        options |= {"appendonly": "yes", "appendfsync": "always", "logfile": "redis.log"}
        if clustered:
            options |= {"cluster-enabled": "yes", "cluster-port": self.bus_port}
        self._command = [program, *(part for name, value in options.items() for part in (f"--{name}", str(value)))]
        folder.mkdir(parents=True)

    @property
    def pid(self) -> int:
        return self._process.pid

    def start(self) -> None:
        self._process = subprocess.Popen(self._command)
        wait_until(self._answers, f"{self.name} to answer")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        self.client.connection_pool.disconnect()

    def _answers(self) -> bool:
        if self._process.poll() is not None:
            raise RuntimeError(f"{self.name} did not start: {(self.folder / 'redis.log').read_text()[-500:]}")
        try:
            return bool(self.client.ping())
        except RedisError:
            return False


@contextmanager
def redis_nodes(folder: Path, count: int = 1, program: Path | None = None) -> Iterator[list[Node]]:
    """One server, or a cluster of `count` primaries. Each writes every commit to disk before it answers."""
    password = secrets.token_hex(8)
    with ExitStack() as stack:
        nodes = []
        for number in range(count):
            node = Node(folder / f"redis-{number}", program or server_program(), password, clustered=count > 1)
            node.start()
            stack.callback(node.kill)
            nodes.append(node)
        if count > 1:
            _join(nodes)
        yield nodes


def _join(nodes: list[Node]) -> None:
    for number, node in enumerate(nodes):
        first, past = (_SLOTS * edge // len(nodes) for edge in (number, number + 1))
        node.client.execute_command("CLUSTER", "ADDSLOTSRANGE", first, past - 1)
        node.client.execute_command("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
    for number, node in enumerate(nodes):
        for other in nodes[:number]:
            node.client.execute_command("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus_port)
    wait_until(lambda: all(node.client.cluster("info")["cluster_state"] == "ok" for node in nodes), "the cluster")
