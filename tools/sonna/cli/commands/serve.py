"""`sonna up` and `sonna run`."""

import sys
from collections.abc import Callable, Sequence
from typing import Annotated
from urllib.parse import urlencode

import typer

from sonna.errors import Conflict, Mistake

DEFAULT_PORT = 8000

Host = Annotated[str, typer.Option(help="Beyond loopback, the gateway needs SONNA_TOKEN.")]


def register(app: typer.Typer) -> None:
    app.command()(up)
    app.command()(run)


def up(
    host: Host = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = DEFAULT_PORT,
    browser: Annotated[
        bool, typer.Option("--open", help="Open the chat in a browser, if run from a terminal.")
    ] = False,
) -> None:
    """Run every service in one process, on the embedded servers."""
    from filelock import FileLock, Timeout

    from sonna.gateway.settings import Access
    from sonna.runtime import logs
    from sonna.settings import Core, load
    from sonna.wiring.services import NAMES

    def announce(address: str | None) -> None:
        print(f"Sonna is running at {address}", flush=True)
        if browser and address and sys.stdout.isatty():
            # A fragment is sent to no server, and the page takes it out of the address bar.
            token = load(Access).token
            typer.launch(f"{address}/#{urlencode({'token': token.get_secret_value()})}" if token else address)

    logs.configure()
    home = load(Core).home
    try:
        lock = FileLock(home / "up.lock").acquire(timeout=0)
    except Timeout:
        raise Conflict(f"`sonna up` is already running on {home}: use that one, or set another SONNA_HOME") from None
    except OSError as error:
        raise Mistake(f"{home} cannot be written to ({error.strerror}): set SONNA_HOME to a folder that can") from None
    with lock:
        _serve(NAMES, host, port, announce)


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


def _serve(names: Sequence[str], host: str, port: int | None, on_ready: Callable[[str | None], None]) -> None:
    if sys.platform == "win32":
        raise Mistake("Sonna's services do not run on Windows itself: use Docker Desktop, or WSL")
    import uvloop

    from sonna.wiring.serving import serve

    uvloop.run(serve(names, host, port, on_ready))
