"""Sonna behind real HTTP on loopback, in this process, so that the language models are loaded only once."""

import asyncio
import threading
from concurrent.futures import Future
from contextlib import AsyncExitStack, aclosing, contextmanager

import uvicorn

from sonna.gateway.app import create_app
from sonna.gateway.hub import Hub
from sonna.gateway.settings import Access
from sonna.runtime import presence
from sonna.settings import Core
from sonna.wiring.attach import attached
from sonna.wiring.services import NAMES, narrator
from sonna.wiring.serving import listen_on
from sonna.wiring.studio import open_studio


class Running:
    def __init__(self, url, studio, loop):
        self.url, self.studio, self._loop = url, studio, loop

    def call(self, coroutine):
        """Runs a coroutine, such as `studio.records(id)`, on Sonna's own loop."""
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(60)


@contextmanager
def running_gateway(home, *, access=None, port=0, redis_url=None, **studio_options):
    """Every service on the embedded Redis, in a thread."""
    ready, servers = Future(), []

    async def main():
        async with AsyncExitStack() as stack:
            listener = stack.enter_context(listen_on("127.0.0.1", port))
            store = await stack.enter_async_context(attached(Core(home=home, redis_url=redis_url)))
            studio = await stack.enter_async_context(
                open_studio(store, **{"serving": True, "warm": NAMES} | studio_options)
            )
            voices = await stack.enter_async_context(aclosing(narrator(store.ports)))
            hub = Hub(studio.sessions, access or Access(), lambda: presence.absent(store.ports.redis, ()), voices)
            config = uvicorn.Config(
                create_app(hub), log_config=None, access_log=False, proxy_headers=False, timeout_graceful_shutdown=1
            )
            servers.append(uvicorn.Server(config))
            ready.set_result(
                Running(f"http://127.0.0.1:{listener.getsockname()[1]}", studio, asyncio.get_running_loop())
            )
            await servers[0].serve([listener])

    def run():
        try:
            asyncio.run(main())
        except BaseException as error:
            if ready.done():
                raise
            ready.set_exception(error)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    running = ready.result(120)
    try:
        yield running
    finally:
        servers[0].should_exit = True
        thread.join(30)
