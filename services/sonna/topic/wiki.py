"""Asks MediaWiki about a message's strange names, for as long as a turn can wait."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import AsyncExitStack
from datetime import timedelta

from sonna.errors import Mistake
from sonna.runtime.breaker import CircuitBreaker
from sonna.runtime.clock import now
from sonna.topic.unknown_names import UnknownName
from sonna.works.wiki.client import Wiki
from sonna.works.wiki.fiction import look_up, work_of
from sonna.works.wiki.settings import WikiSettings

_CACHED = 10_000
_OPEN_FOR = timedelta(seconds=60)

log = logging.getLogger(__name__)


class OtherWorks:
    """One look-up runs at a time. One that is late goes on for the cache, and no turn waits while it does."""

    def __init__(self, settings: WikiSettings, timeout_s: float) -> None:
        self.enabled = settings.wiki_url != "off" and timeout_s > 0
        self._settings = settings
        self._timeout_s = timeout_s
        self._titles: OrderedDict[UnknownName, str | None] = OrderedDict()
        self._wiki: Wiki | None = None
        self._stack = AsyncExitStack()
        self._serial = asyncio.Lock()
        self._asking: set[asyncio.Task[None]] = set()
        self._late: set[asyncio.Task[None]] = set()
        self._breaker = CircuitBreaker(_OPEN_FOR)

    async def titles(self, names: Sequence[UnknownName]) -> list[str]:
        """The works that `names` are known to belong to by the deadline."""
        if self._unsettled(names) and not self._late and not self._breaker.is_open(now()):
            task = asyncio.create_task(self._ask(names))
            self._asking.add(task)
            task.add_done_callback(self._asking.discard)
            task.add_done_callback(self._late.discard)
            self._late |= (await asyncio.wait([task], timeout=self._timeout_s))[1]
        return [title for name in names if (title := self._titles.get(name))]

    async def close(self) -> None:
        """What is cached stays, and the next look-up connects again."""
        for task in self._asking:
            task.cancel()
        await asyncio.gather(*self._asking, return_exceptions=True)
        await self._stack.aclose()
        self._wiki = None

    def _unsettled(self, names: Sequence[UnknownName]) -> UnknownName | None:
        """The first name to ask about. None once one has turned out to be a work."""
        if any(self._titles.get(name) for name in names):
            return None
        return next((name for name in names if name not in self._titles), None)

    async def _ask(self, names: Sequence[UnknownName]) -> None:
        async with self._serial:
            while (name := self._unsettled(names)) and not self._breaker.is_open(now()):
                try:
                    self._titles[name] = await self._title_of(name)
                except Mistake as error:
                    log.info("Other works are not looked up for a minute: %s", error)
                    self._breaker.record_failure(now())
                if len(self._titles) > _CACHED:
                    self._titles.popitem(last=False)

    async def _title_of(self, unknown: UnknownName) -> str | None:
        if self._wiki is None:
            self._wiki = await self._stack.enter_async_context(Wiki(self._settings.wiki_url, self._settings, 1))
        if unknown.proper:
            return await look_up(unknown.name, self._wiki)
        page = await self._wiki.page(unknown.name)
        return work_of(page) if page else None
