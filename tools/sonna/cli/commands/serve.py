"""`sonna up` and `sonna run`."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated

import typer

from sonna.errors import Conflict, Mistake

DEFAULT_PORT = 8000
_PORTS_TO_TRY = 20
_BLAS_THREADS = "OPENBLAS_NUM_THREADS"

Host = Annotated[str, typer.Option(help="Beyond loopback, the gateway needs SONNA_TOKEN.")]


def register(app: typer.Typer) -> None:
    app.command()(up)
    app.command()(run)


def up(
    host: Host = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            min=0, max=65535, help=f"Default: {DEFAULT_PORT}, or the next that is free. 0 takes any free port."
        ),
    ] = None,
    browser: Annotated[
        bool, typer.Option("--open", help="Open the chat in a browser, if run from a terminal.")
    ] = False,
) -> None:
    """Run every service in one process, on the embedded servers."""
    from filelock import FileLock, Timeout

    from sonna.runtime import logs
    from sonna.settings import Core, load
    from sonna.wiring.services import NAMES

    def announce(address: str | None) -> None:
        print(f"Sonna is running at {address}", flush=True)

    logs.configure()
    home = load(Core).home
    try:
        lock = FileLock(home / "up.lock").acquire(timeout=0)
    except Timeout:
        raise Conflict(f"`sonna up` is already running on {home}: use that one, or set another SONNA_HOME") from None
    except OSError as error:
        raise Mistake(f"{home} cannot be written to ({error.strerror}): set SONNA_HOME to a folder that can") from None
    with lock:
        _serve(
            NAMES, host, _free_port(host) if port is None else port, announce, browser=browser and sys.stdout.isatty()
        )


def run(
    service: Annotated[
        str, typer.Argument(help="gateway, director, topic, retrieval, persona, verification, tts or delivery.")
    ],
    host: Host = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help=f"The gateway's is {DEFAULT_PORT}. Any other service serves /healthz and /metrics on it.",
        ),
    ] = None,
) -> None:
    """Run one service, for Compose and for scaling out."""
    from sonna.runtime import logs
    from sonna.wiring.services import GATEWAY, NAMES

    def announce(address: str | None) -> None:
        print(f"{service} is running" + (f" at {address}" if address else ""), flush=True)

    if service not in NAMES:
        raise Mistake(f"there is no service {service!r}: choose one of {', '.join(NAMES)}")
    logs.configure("json")
    _serve([service], host, DEFAULT_PORT if port is None and service == GATEWAY else port, announce)


def _free_port(host: str) -> int:
    """Other programs, such as SillyTavern, have the same default."""
    from sonna.wiring.serving import listen_on

    for port in range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY):
        with suppress(Conflict), listen_on(host, port):
            if port != DEFAULT_PORT:
                print(f"sonna: port {DEFAULT_PORT} is in use, so Sonna takes {port}", file=sys.stderr)
            return port
    return DEFAULT_PORT


def _load_blas_with_one_thread() -> None:
    """Its threads spin between Sonna's small matrix products. A child, such as llama.cpp, must not inherit this."""
    if _BLAS_THREADS not in os.environ:
        os.environ[_BLAS_THREADS] = "1"
        import_module("numpy")
        del os.environ[_BLAS_THREADS]


def _serve(
    names: Sequence[str], host: str, port: int | None, announce: Callable[[str | None], None], *, browser: bool = False
) -> None:
    if sys.platform == "win32":
        raise Mistake("Sonna's services do not run on Windows itself: use Docker Desktop, or WSL")
    _load_blas_with_one_thread()
    import uvloop

    from sonna.gateway.login import Login
    from sonna.gateway.settings import Access
    from sonna.settings import load
    from sonna.wiring.serving import serve

    login = Login()

    def on_ready(address: str | None) -> None:
        announce(address)
        if browser and address:
            typer.launch(f"{address}/#code={login.issue()}" if load(Access).token else address)

    uvloop.run(serve(names, host, port, on_ready, login))
