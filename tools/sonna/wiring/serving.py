"""A long-running process: `sonna up` with every service, or `sonna run` with one."""

import asyncio
import ctypes
import errno
import gc
import logging
import os
import signal
import socket
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AsyncExitStack, aclosing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn
from sse_starlette.sse import AppStatus

from sonna.errors import Conflict, Mistake
from sonna.gateway.frontends.shapes import MAX_BODY_BYTES
from sonna.gateway.hub import Hub
from sonna.gateway.login import Login
from sonna.gateway.origins import is_loopback
from sonna.gateway.pacing import Pacing
from sonna.gateway.settings import Access, Limits
from sonna.models.local import readiness
from sonna.models.local.catalogue import is_local
from sonna.models.local.installing import Installer
from sonna.models.settings import ModelSettings
from sonna.models.trial import try_model
from sonna.runtime import presence, tracing
from sonna.runtime.janitor import keep_tidy
from sonna.runtime.tasks import in_background
from sonna.settings import Core, load
from sonna.settings.watching import watch
from sonna.wiring import services
from sonna.wiring.attach import attached
from sonna.wiring.local_models import start_local_models
from sonna.wiring.monitoring import monitoring_app
from sonna.wiring.studio import open_studio

logger = logging.getLogger(__name__)

GRACE_S = 4


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """The process handles signals itself, since the services must stop after the server."""
        yield


def listen_on(host: str, port: int) -> socket.socket:
    """Takes the port before anything slow is loaded, so that one in use is reported at once."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Conflict(f"port {port} is in use: stop what listens on it, or choose another with --port") from None
        raise Mistake(f"cannot listen on {host}:{port} ({error.strerror}): choose another --host or --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


async def serve(
    names: Sequence[str], host: str, port: int | None, on_ready: Callable[[str | None], None], login: Login
) -> None:
    """Runs until SIGINT or SIGTERM. Without the gateway, `port` serves only health and metrics."""
    core, access, limits = load(Core), load(Access), load(Limits)
    gateway = services.GATEWAY in names
    if gateway and not is_loopback(host) and access.token is None:
        raise Mistake(f"listening on {host}, beyond loopback, needs a token: set SONNA_TOKEN")
    tracing.processor()
    # A thread that parses or synthesises must hand the interpreter back to the event loop quickly. Any sooner,
    # and the two spend their time on taking it from each other.
    sys.setswitchinterval(0.001)
    stopping = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)
    async with AsyncExitStack() as stack:
        listener = None if port is None else stack.enter_context(listen_on(host, port))
        stack.callback(tracing.flush)
        store = await stack.enter_async_context(attached(core))
        installer = Installer()
        stack.callback(installer.stop)
        if gateway or "persona" in names:
            await start_local_models(installer)
        if "persona" in names:
            await _report_on_model(store.ports.redis)
        opened = open_studio(
            store, names=names, warm=names, serving=True, prefetching=True, grace_s=GRACE_S, limits=limits
        )
        studio = await stack.enter_async_context(opened)
        others = [name for name in services.DECIDERS if name not in names]
        await presence.renew(store.ports.redis, names, core.served)
        chores = [presence.announce(store.ports.redis, names, core.served), watch(core.home)]
        app: Any
        if gateway:
            from sonna.connectors.feeding import keep_fed
            from sonna.gateway.app import create_app

            absent = partial(presence.absent, store.ports.redis, others, core.served)
            narrator = await stack.enter_async_context(aclosing(services.narrator(store.ports)))
            hub = Hub(studio.sessions, access, absent, narrator, login, installer=installer)
            app = create_app(hub)
            chores += [keep_tidy(store, core.retention_days), keep_fed(studio.sessions)]
            chores.append(hub.preparations.keep_going(store.ports))
        else:
            app = monitoring_app(store.ports.redis)
        await stack.enter_async_context(in_background(*chores))
        # What was loaded stays for good, and a full collection over it would pause a turn for 200 ms.
        gc.collect()
        gc.freeze()
        gc.set_threshold(10_000)
        _return_freed_memory()
        if listener is None:
            _announce(on_ready, None)
            await stopping.wait()
        else:
            await _serve_http(app, listener, studio.sessions.pacing, limits, stopping, on_ready)


def _return_freed_memory() -> None:
    """glibc keeps what loading the parser and the dictionaries has freed, unless it is asked. Others lack the call."""
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)


def _announce(on_ready: Callable[[str | None], None], address: str | None) -> None:
    """Serving does not depend on anybody's reading the announcement."""
    try:
        on_ready(address)
    except OSError as error:
        logger.warning("running at %s, but standard output cannot say so (%s)", address or "no port", error.strerror)
        # What is left in the buffer would fail again at exit, and turn a clean stop into status 120.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())


async def _report_on_model(redis: Any) -> None:
    if is_local(writer := load(ModelSettings).writer):
        logger.info("%s: %s", writer, readiness.describe(writer))
        return
    trial = await try_model(redis=redis)
    logger.log(logging.ERROR if trial.mistaken else logging.WARNING if trial.mend else logging.INFO, "%s", trial)


async def _serve_http(
    app: Any,
    listener: socket.socket,
    pacing: Pacing,
    limits: Limits,
    stopping: asyncio.Event,
    on_ready: Callable[[str | None], None],
) -> None:
    # No access log: a URL can hold a session's token.
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=GRACE_S,
        ws_max_size=max(limits.max_body_bytes, MAX_BODY_BYTES),
    )
    server = _Server(config)

    async def announce() -> None:
        while not server.started:  # noqa: ASYNC110 (uvicorn has no event for it)
            await asyncio.sleep(0.01)
        host, port = listener.getsockname()[:2]
        _announce(on_ready, f"http://{f'[{host}]' if ':' in host else host}:{port}")

    async def stop_when_told() -> None:
        await stopping.wait()
        server.should_exit = AppStatus.should_exit = True
        pacing.end_waits(within_s=GRACE_S - 1)

    async with in_background(announce(), stop_when_told()):
        await server.serve([listener])
