"""Services together in one process, on any log."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sonna.events.record import Record
from sonna.gateway.sessions import Sessions
from sonna.gateway.settings import Limits
from sonna.gateway.view import VIEW
from sonna.runtime.memory_log import MemoryLog
from sonna.runtime.replay import Divergence, verify
from sonna.runtime.runner import Runner
from sonna.runtime.service import Effects, Ports, Rules
from sonna.runtime.store import Store
from sonna.settings import Core, load
from sonna.wiring import services
from sonna.wiring.attach import attached


@dataclass(frozen=True)
class Studio:
    store: Store
    runner: Runner
    sessions: Sessions
    """The gateway, without HTTP."""
    rules: Sequence[Rules[Any]]

    async def records(self, session: str) -> list[Record]:
        return await self.store.read(session)

    async def verify(self, session: str) -> Divergence | None:
        return verify(await self.records(session), self.rules)


def memory_store(home: Path) -> Store:
    return Store(MemoryLog(), Ports.at(home), services.DECIDERS)


@asynccontextmanager
async def open_studio(
    store: Store,
    *,
    names: Sequence[str] = services.NAMES,
    effects: Mapping[str, Effects] | None = None,
    rules: Mapping[str, Rules[Any]] | None = None,
    warm: Sequence[str] = (),
    serving: bool = False,
    prefetching: bool = False,
    grace_s: float = 0.0,
    limits: Limits | None = None,
) -> AsyncIterator[Studio]:
    """Runs the services in `names`. `effects` and `rules` replace a service's own.

    The effects of those in `warm` are opened first; the others load what they need on their first job. With `serving`
    the process takes its share of every session's work, and without, only that of the sessions that it opens.
    """
    every = [(rules or {}).get(each.name, each) for each in services.all_rules()]
    hosted = [each for each in every if each.name in names]
    async with AsyncExitStack() as stack:
        ready = dict(effects or {})
        for name in (each.name for each in hosted if each.name in services.EFFECTS):
            if name not in ready:
                ready[name] = services.EFFECTS[name](store.ports)
            stack.push_async_callback(ready[name].close)
            if name in warm:
                await ready[name].open()
        views = [VIEW] if services.GATEWAY in names else []
        runner = Runner(store, [*hosted, *views], ready, every)
        await stack.enter_async_context(runner.running(serving=serving, prefetching=prefetching, grace_s=grace_s))
        yield Studio(store, runner, Sessions(runner, limits), every)


@asynccontextmanager
async def at_the_gateway(core: Core) -> AsyncIterator[Sessions]:
    """For a command that only records inputs, on which the services act wherever they run."""
    async with (
        attached(core) as store,
        open_studio(store, names=[services.GATEWAY], limits=load(Limits)) as studio,
    ):
        yield studio.sessions
