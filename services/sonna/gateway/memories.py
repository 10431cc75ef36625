"""Looks up what is remembered of a viewer, and copies it into a session that they come to."""

import asyncio
import logging
from collections.abc import Iterator
from weakref import WeakValueDictionary

from sonna.claims.conflicts import contradicts, repeats
from sonna.errors import Unavailable
from sonna.events.event import Event
from sonna.events.limits import LimitChosen
from sonna.events.messages import ANONYMOUS, MessagePosted
from sonna.events.reveal.visits import Visit, remembered, visits
from sonna.events.viewers import HeardLie, Remembered, ViewerRecalled
from sonna.gateway import inputs
from sonna.gateway.view import VIEW, View
from sonna.runtime.aggregate import Aggregate
from sonna.runtime.clock import offload
from sonna.runtime.store import Store
from sonna.runtime.viewer_index import Row
from sonna.works.spoilers import Limit, story
from sonna.works.work import Work

logger = logging.getLogger(__name__)

MAX_LIES = 100
"""Of one viewer's, the newest that a session takes over."""
_LONG_RECORDS = 10_000
"""A longer session that is still going on is read again only once it has grown by a tenth."""


class Memories:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._reading = WeakValueDictionary[str, asyncio.Lock]()

    async def of(self, viewer: str, *, but: str | None = None) -> Remembered:
        """From every session other than `but`. A session is read only if it has changed since it was last read."""
        rows = await self._store.visits(viewer)
        stale = [row for row in rows if row.session != but and not await self._is_current(row)]
        for row in stale:
            # A show's regulars come back together, and one reading serves them all.
            async with self._reading.setdefault(row.session, asyncio.Lock()):
                again = await offload(self._store.viewers.rows, viewer)
                if row in again:
                    await self._summarise(row.session)
        if stale:
            rows = await offload(self._store.viewers.rows, viewer)
        return remembered([Visit.model_validate_json(r.summary) for r in rows if r.summary and r.session != but])

    async def meet(self, aggregate: Aggregate, posted: MessagePosted) -> None:
        """Before a message: recalls its viewer, if it is their first and they are who they say."""
        view, viewer = aggregate.state(VIEW), posted.viewer.id
        if not (posted.unproven or viewer in view.met or viewer == view.started.viewer):
            await self.recall(aggregate, viewer, with_limit=view.started.viewer is None)

    async def recall(self, aggregate: Aggregate, viewer: str, *, with_limit: bool) -> None:
        """`with_limit` lets a chat that has not begun, and has no limit, take over the remembered one."""

        def recalling(view: View) -> list[Event]:
            talk = view.game.talk
            if not view.open or viewer in talk.recalled:
                return []
            takes = limit is not None and not talk.messages and talk.limit is None
            known = memory.model_copy(update={"lies": tuple(_binding(view, memory))})
            said = limit if takes and limit and limit.placed and watched and not watched.private else None
            recalled = ViewerRecalled(viewer=viewer, remembered=known, limit=said)
            return [recalled, LimitChosen(limit=limit)] if takes else [recalled]

        if viewer == ANONYMOUS.id:
            return
        started = aggregate.state(VIEW).started
        try:
            memory = await self.of(viewer, but=started.session)
            await offload(self._store.viewers.add, started.session, viewer)
        except Unavailable as failure:
            logger.warning("%s goes on without what is remembered of a viewer: %s", started.session, failure)
            return
        if memory == Remembered():
            return
        work, limit = started.work, None
        watched = next((each for each in memory.watched if work and each.work == work.id), None)
        if with_limit and started.mode == "chat" and work and watched and watched.limit:
            limit = _placed_in(await offload(self._store.ports.library.pinned, work.digest), watched.limit)
        await inputs.append(aggregate, recalling)

    async def _stamp(self, session: str) -> str:
        if length := await self._store.log.length(session):
            return str(length)
        return f"archived {self._store.archive.size(session)}"

    async def _is_current(self, row: Row) -> bool:
        stamp = await self._stamp(row.session)
        if row.stamp and row.summary and row.stamp.isdecimal() and stamp.isdecimal() and int(stamp) > _LONG_RECORDS:
            return int(stamp) < 1.1 * int(row.stamp)
        return row.stamp == stamp

    async def _summarise(self, session: str) -> None:
        """A session that is gone, damaged or cannot be folded tells nothing, and hides no other."""
        stamp, found = await self._stamp(session), {}
        try:
            found = await offload(visits, await self._store.read(session))
        except Unavailable:
            raise
        except Exception as error:
            logger.warning("nothing is remembered from %s: %r", session, error)
        summaries = {viewer: visit.model_dump_json(exclude_defaults=True) for viewer, visit in found.items()}
        await offload(self._store.viewers.summarise, session, stamp, summaries)


def _placed_in(work: Work, limit: Limit) -> Limit | None:
    """Where the work has been edited and has lost the scene, the viewer is asked again."""
    scenes = story(work)
    if scene := next((each for each in scenes if each.id == limit.up_to), None):
        return limit.model_copy(update={"position": scene.position})
    return Limit(up_to=scenes[0].id, position=scenes[0].position or 0, placed=False) if scenes else None


def _binding(view: View, memory: Remembered) -> Iterator[HeardLie]:
    """The lies about this work, newest first, that add to what binds here and do not contradict it."""
    talk, work = view.game.talk, view.started.work
    taken: list[HeardLie] = []
    for lie in [each for each in memory.lies if work and each.work == work.id][:MAX_LIES]:
        known = [(entry.claim, entry.private_to is not None) for entry in talk.ledger.bearing_on(lie.claim)]
        known += [(each.claim, each.private) for each in taken]
        if not any(contradicts(lie.claim, each) or (not own and repeats(lie.claim, each)) for each, own in known):
            changes = {"id": f"earlier{len(talk.ledger.earlier) + len(taken) + 1}", "based_on": (), "repeats": None}
            taken.append(lie.model_copy(update={"claim": lie.claim.model_copy(update=changes)}))
            yield taken[-1]
