"""A local Jaeger: conda-forge's build, which is too old for OTLP and takes spans in Zipkin's format."""

import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import httpx2

from sonna.errors import Unavailable
from sonna.runtime import programs

_LOOPBACK = "127.0.0.1"
_START_S = 120
_MAX_TRACES = 20_000
# Each would otherwise take a well-known port on every interface.
_UNUSED_LISTENERS = (
    "admin.http.host-port",
    "collector.http-server.host-port",
    "http-server.host-port",
    "processor.jaeger-binary.server-host-port",
    "processor.jaeger-compact.server-host-port",
    "processor.zipkin-compact.server-host-port",
    "query.grpc-server.host-port",
)
# Standard input closes when Sonna ends, even by `kill -9`, and Jaeger ends with it.
_WHILE_INPUT_IS_OPEN = 'exec 3<&0; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec "$@" 3<&-'


@dataclass(frozen=True, slots=True)
class Jaeger:
    url: str
    """Of its pages and its API."""
    settings: dict[str, str]
    """The variables that send a process's spans to it."""


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        return [stack.enter_context(socket.create_server((_LOOPBACK, 0))).getsockname()[1] for _ in range(count)]


@contextmanager
def local_jaeger(port: int = 0) -> Iterator[Jaeger]:
    """It listens on loopback only, and keeps its traces in memory."""
    try:
        program = programs.fetch("jaeger-all-in-one")
    except programs.NotInstallable as error:
        raise Unavailable(f"{error}: run a Jaeger yourself, and set OTEL_EXPORTER_OTLP_ENDPOINT") from None
    zipkin, collector, any_port = free_ports(3)
    ports = dict.fromkeys(_UNUSED_LISTENERS, 0) | {
        "collector.zipkin.host-port": zipkin,
        "collector.grpc-server.host-port": collector,
        "query.http-server.host-port": port or any_port,
    }
    options = [f"--{name}={_LOOPBACK}:{number}" for name, number in ports.items()]
    command = ["sh", "-c", _WHILE_INPUT_IS_OPEN, "sh", str(program), *options, f"--memory.max-traces={_MAX_TRACES}"]
    url, endpoint = f"http://{_LOOPBACK}:{port or any_port}", f"http://{_LOOPBACK}:{zipkin}/api/v2/spans"
    # A session of its own, so that after Ctrl-C it still takes Sonna's last spans.
    with (
        tempfile.TemporaryFile() as output,
        subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=output, stderr=output, start_new_session=True
        ) as server,
    ):
        deadline = time.monotonic() + _START_S
        while not (_answers(f"{url}/api/services") and _answers(endpoint)):
            if server.poll() is not None or time.monotonic() > deadline:
                output.seek(0)
                last = output.read().decode(errors="replace").strip().rpartition("\n")[2]
                raise Unavailable(f"Jaeger did not start ({last[:300]}): choose another --jaeger-port")
            time.sleep(0.05)
        yield Jaeger(url, {"OTEL_TRACES_EXPORTER": "zipkin", "OTEL_EXPORTER_ZIPKIN_ENDPOINT": endpoint})


def _answers(url: str) -> bool:
    try:
        return not httpx2.get(url, trust_env=False).is_server_error
    except httpx2.TransportError:
        return False
