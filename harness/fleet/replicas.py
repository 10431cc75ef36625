"""Replicas of the services, each a process of its own that runs the real `sonna` command."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from harness.fleet.servers import Node, redis_nodes, wait_until
from sonna.runtime.store import Store
from sonna.settings import Core
from sonna.wiring.attach import attached
from sonna.wiring.services import GATEWAY, NAMES

_READY = re.compile(r"^\w+ is running(?: at (http://\S+))?$", re.MULTILINE)
FOREIGN = ("SONNA_", "OPENAI_", "GEMINI_", "GOOGLE_", "OTEL_")
_PARTITIONS_PER_NODE = 2


class Nursery:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self._process, self._lock = process, threading.Lock()

    def ask(self, **request: object) -> int | None:
        with self._lock:
            print(json.dumps(request), file=self._process.stdin, flush=True)
            if not (answer := self._process.stdout.readline()):
                raise RuntimeError("the nursery has stopped: its standard error says why")
            return json.loads(answer)


@contextmanager
def open_nursery(*, cold: bool = False) -> Iterator[Nursery]:
    """Its children get none of the caller's settings, so they reach no model, wiki or collector.

    Those of a `cold` one each load what they need, and so use the memory that they would when deployed.
    """
    environment = {name: value for name, value in os.environ.items() if not name.startswith(FOREIGN)}
    environment |= {"SONNA_WIKI_URL": "off", "OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(
        [sys.executable, "-m", "harness.fleet.nursery", *["--cold"] * cold],
        cwd=Path(__file__).parents[2],
        env=environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        yield Nursery(process)


class Replica:
    def __init__(self, nursery: Nursery, service: str, output: Path, settings: Mapping[str, str]) -> None:
        self.name, self.service, self.output = output.stem, service, output
        self.pid: int | None = None
        self.status: int | None = None
        self.url: str | None = None
        """A gateway's address, while it is running."""
        self._nursery, self._settings, self._read_from = nursery, dict(settings), 0
        output.touch()

    def launch(self) -> None:
        self._read_from = self.output.stat().st_size
        arguments = ["run", self.service, *(["--port", "0"] if self.service == GATEWAY else [])]
        order = {"arguments": arguments, "environment": self._settings, "output": str(self.output)}
        self.pid = self._nursery.ask(fork=order)

    def start(self) -> None:
        """Like any supervisor, it tries again when the command gives up because Redis is down."""
        if self.pid is None:
            self.launch()
        wait_until(self._is_ready, f"{self.name} to start (see {self.output})")

    def kill(self, number: int = signal.SIGKILL) -> int | None:
        """The exit status."""
        self.url = None
        if self.pid is not None:
            os.kill(self.pid, number)
            wait_until(self.has_ended, f"{self.name} to end")
        return self.status

    def has_ended(self) -> bool:
        if self.pid is not None and (status := self._nursery.ask(status=self.pid)) is not None:
            self.pid, self.status = None, status
        return self.pid is None

    def _is_ready(self) -> bool:
        ended = self.has_ended()
        said = self.output.read_bytes()[self._read_from :].decode(errors="replace")
        if ready := _READY.search(said):
            self.url = ready[1]
        elif ended:
            if "Redis is not available" not in said:
                raise RuntimeError(f"{self.name} did not start: {said[-2000:]}")
            self.launch()
        return ready is not None


@dataclass(frozen=True)
class Fleet:
    home: Path
    nodes: Sequence[Node]
    replicas: Sequence[Replica]
    partitions: int

    def of(self, service: str) -> list[Replica]:
        return [replica for replica in self.replicas if replica.service == service]

    def attached(self) -> AbstractAsyncContextManager[Store]:
        return attached(Core(home=self.home, redis_url=self.nodes[0].url, partitions=self.partitions))

    def resident_bytes(self) -> dict[str, int]:
        """Of each replica's process, and what each Redis node has allocated."""
        replicas = {replica.name: psutil.Process(replica.pid).memory_info().rss for replica in self.replicas}
        return replicas | {node.name: node.client.info("memory")["used_memory"] for node in self.nodes}

    def gateways(self) -> list[str]:
        return [replica.url for replica in self.of(GATEWAY) if replica.url]


@contextmanager
def open_fleet(
    nursery: Nursery,
    folder: Path,
    *,
    replicas: int = 2,
    nodes: int = 1,
    program: Path | None = None,
    settings: Mapping[str, str] | None = None,
) -> Iterator[Fleet]:
    """`replicas` of every service, on one Redis or on a cluster of `nodes`. All that they write goes to `folder`."""
    with ExitStack() as stack:
        servers = stack.enter_context(redis_nodes(folder, nodes, program))
        partitions = 1 if nodes == 1 else nodes * _PARTITIONS_PER_NODE
        home = folder / "home"
        shared = {"SONNA_HOME": str(home), "SONNA_REDIS_URL": servers[0].url, "SONNA_PARTITIONS": str(partitions)}
        started = [
            Replica(nursery, service, folder / f"{service}-{number}.log", shared | dict(settings or {}))
            for service in NAMES
            for number in range(replicas)
        ]
        for replica in started:
            replica.launch()
            stack.callback(replica.kill)
        for replica in started:
            replica.start()
        yield Fleet(home, servers, started, partitions)
