"""The runner: hosts any number of services in one process, and sees that each session is looked at when it should be.

A look is harmless however often it happens, so there are no locks between replicas, and recovery is just another look.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sonna.errors import Mistake, NotFound, Unavailable
from sonna.runtime import metrics
from sonna.runtime.clock import is_virtual, now
from sonna.runtime.desk import Desk
from sonna.runtime.log import SAFETY_S, Follow, partition_of
from sonna.runtime.looking import Looker
from sonna.runtime.service import Effects, Rules
from sonna.runtime.store import Store
from sonna.runtime.tasks import cancel, in_background, spawn

logger = logging.getLogger(__name__)

_POLL_S = 1.0
_REST_AFTER_S = 0.25
_RETRY_S = 0.25
_KEEP_OPEN = timedelta(minutes=2)
_KEEP_ENDED = timedelta(seconds=5)


@dataclass(eq=False)
class _Post:
    """A desk, with whatever is scheduled for it."""

    looker: Looker
    look: asyncio.Task[None] | None = None
    again: bool = False
    alarm: asyncio.TimerHandle | None = None
    rest: asyncio.TimerHandle | None = None
    timers: dict[str, datetime | None] = field(default_factory=dict)
    seen: int = 0
    """The length of the log for which `timers` hold."""


class Runner:
    def __init__(
        self,
        store: Store,
        hosted: Sequence[Rules[Any]],
        effects: Mapping[str, Effects],
        services: Sequence[Rules[Any]],
    ) -> None:
        """`services` are all of Sonna's, whether they are hosted here or not.

        A hosted `Rules` that is not among them is a view: it is folded, and has no inbox and no timer.
        """
        self.store = store
        self._hosted, self._effects, self._every = hosted, effects, services
        self._services = [rules.name for rules in hosted if rules in services]
        self._follow: Follow | None = None
        self._posts: dict[str, _Post] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopping = False
        self._outage = False

    @asynccontextmanager
    async def running(self, *, serving: bool = True, grace_s: float = 0.0) -> AsyncIterator[None]:
        """With `serving`, it takes its share of every session's work. Without, only of those opened through it.

        On the way out, running jobs get `grace_s` to finish. The rest are recorded as failed, for another replica.
        """
        async with AsyncExitStack() as stack:
            self._follow = await stack.enter_async_context(self.store.log.watching(self._on_grown, self._on_missed))
            stack.push_async_callback(self._stop, grace_s)
            serving = serving and bool(self._services)
            if serving:
                await stack.enter_async_context(self.store.log.waking(self._services, self.wake))
            await stack.enter_async_context(in_background(self._poll(serving)))
            yield

    @asynccontextmanager
    async def desk(self, session: str, *, new: bool = False) -> AsyncIterator[Desk]:
        """The session's desk, up to date, and kept so for as long as the block lasts."""
        if self._follow:
            await self._follow(session)
        desk = self._post(session).looker.desk
        desk.users += 1
        try:
            if not new:
                await desk.refresh()
            yield desk
        finally:
            desk.users -= 1
            desk.used_at = now()
            if not desk.seq and not desk.users and not desk.deleted:
                self._forget(session)

    def wake(self, session: str) -> None:
        desk = self._post(session).looker.desk
        desk.stale = desk.due = True
        self._schedule(desk)

    def _post(self, session: str) -> _Post:
        if (post := self._posts.get(session)) is None:
            partition_of(session)
            desk = Desk(session, self.store, self._hosted, self._every, self._schedule)
            post = self._posts[session] = _Post(Looker(desk, self._effects, self._schedule))
            post.looker.starts_jobs = not self._stopping
        return post

    def _on_grown(self, session: str, length: int) -> None:
        if (post := self._posts.get(session)) is None:
            return
        desk = post.looker.desk
        if length == 0:
            if session not in self.store.archive:
                desk.abandon()
            if desk.deleted or not desk.users:
                self._forget(session)
        elif length > desk.offered and (desk.users or post.looker.attempts):
            desk.stale = True
            self._schedule(desk)

    def _on_missed(self) -> None:
        for post in self._posts.values():
            desk = post.looker.desk
            desk.stale = True
            if desk.users or post.looker.attempts:
                self._schedule(desk)

    def _schedule(self, desk: Desk) -> None:
        post = self._posts.get(desk.session)
        if post is None or post.looker.desk is not desk or (post.look and post.look is asyncio.current_task()):
            return
        post.again = True
        if post.look is None:
            post.look = self._spawn(self._look(post))

    async def _look(self, post: _Post) -> None:
        desk = post.looker.desk
        metrics.BACKLOG.inc()
        try:
            while post.again:
                async with desk.lock:
                    post.again = False
                    await post.looker.look()
                    post.timers, post.seen = post.looker.timers(), desk.seq
            self._arm(post)
            self._note_outage(None)
        except Unavailable as error:
            self._note_outage(error)
            self._set_alarm(post, _RETRY_S)
        except Mistake as error:
            if isinstance(error, NotFound):
                desk.abandon()
            else:
                logger.error("%s", error)
            self._forget(desk.session)
        finally:
            post.look = None
            metrics.BACKLOG.dec()

    def _arm(self, post: _Post) -> None:
        """This process keeps the exact time. The log's timers, set a little later, are for when it is gone."""
        if soonest := min(filter(None, post.timers.values()), default=None):
            delay = (soonest - now()).total_seconds()
            self._set_alarm(post, delay + (2e-6 if is_virtual() else 1e-3) if delay > 0 else 0.01)
        elif post.alarm:
            post.alarm.cancel()
        if post.rest is None and self._services:
            post.rest = asyncio.get_running_loop().call_later(_REST_AFTER_S, lambda: self._spawn(self._rest(post)))

    def _set_alarm(self, post: _Post, delay_s: float) -> None:
        if post.alarm:
            post.alarm.cancel()
        post.alarm = asyncio.get_running_loop().call_later(delay_s, self.wake, post.looker.desk.session)

    async def _rest(self, post: _Post, slack_s: float = SAFETY_S / 2) -> None:
        post.rest = None
        desk = post.looker.desk
        if post.look is not None or not post.timers:
            return
        timers = {name: (at := post.timers[name]) and at + timedelta(seconds=slack_s) for name in self._services}
        # If this is refused or lost, the timers that the last commit set still stand, and bring another look.
        with suppress(Unavailable):
            await self.store.log.rest(desk.session, post.seen, timers)

    async def _poll(self, serving: bool) -> None:
        while True:
            try:
                for session in await self.store.log.due(self._services) if serving else ():
                    self.wake(session)
            except Unavailable as error:
                self._note_outage(error)
            moment = now()
            for session, post in list(self._posts.items()):
                desk = post.looker.desk
                unused = not (desk.users or post.look or post.rest or post.looker.tasks or any(post.timers.values()))
                if unused and moment - desk.used_at > (_KEEP_ENDED if desk.ended else _KEEP_OPEN):
                    self._forget(session)
            metrics.DESKS.set(len(self._posts))
            await asyncio.sleep(_POLL_S)

    def _forget(self, session: str) -> None:
        if post := self._posts.pop(session, None):
            for scheduled in (post.alarm, post.rest, *post.looker.tasks):
                if scheduled is not None:
                    scheduled.cancel()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = spawn(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _note_outage(self, error: Unavailable | None) -> None:
        if error is not None and not self._outage:
            logger.warning("%s", error)
        self._outage = error is not None

    async def _stop(self, grace_s: float) -> None:
        self._stopping = True
        for post in self._posts.values():
            post.looker.starts_jobs = False
        jobs = {task for post in self._posts.values() for task in post.looker.tasks}
        if jobs and grace_s:
            await asyncio.wait(jobs, timeout=grace_s)
        await cancel(jobs)
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=2)
        posts = list(self._posts.values())
        for session in list(self._posts):
            self._forget(session)
        await cancel(self._tasks)
        for post in posts:
            if post.rest is not None:
                await self._rest(post, slack_s=0)
