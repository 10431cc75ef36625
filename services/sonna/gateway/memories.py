"""Looks up what is remembered of a viewer, and copies it into a session that they come to."""

import asyncio
import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from weakref import WeakKeyDictionary

from sonna.claims.conflicts import contradicts, repeats
from sonna.errors import NotFound, Unavailable
from sonna.events.conversation import Conversation
from sonna.events.event import Event
from sonna.events.ledger import Ledger
from sonna.events.limits import LimitChosen
from sonna.events.messages import ANONYMOUS, MessagePosted
from sonna.events.reveal.visits import Visit, remembered, visits
from sonna.events.viewers import HeardLie, Remembered, ViewerRecalled, Watched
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
_MAX_TOGETHER = 200
_LONG_RECORDS = 10_000
"""A longer session that is still going on is read again only once it has grown by a tenth."""


@dataclass(slots=True)
class _Arrivals:
    """The viewers who wait to be recalled in one session. Those of a flood share one lookup and one commit."""

    viewers: dict[str, None] = field(default_factory=dict)
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Memories:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._arrivals = WeakKeyDictionary[Aggregate, _Arrivals]()

    async def of(self, viewer: str) -> Remembered:
        return (await self._look_up([viewer])).get(viewer, Remembered())

    async def meet(self, aggregate: Aggregate, posted: MessagePosted) -> None:
        """Before a message: recalls its viewer, if it is their first and they are who they say."""
        view, viewer = aggregate.state(VIEW), posted.viewer.id
        if posted.unproven or viewer in view.met or viewer in (view.started.viewer, ANONYMOUS.id):
            return
        arrivals = self._arrivals.setdefault(aggregate, _Arrivals())
        arrivals.viewers[viewer] = None
        async with arrivals.lock:
            while viewer in arrivals.viewers:
                batch = list(islice(arrivals.viewers, _MAX_TOGETHER))
                await self.recall(aggregate, batch, with_limit=view.started.viewer is None)
                for each in batch:
                    del arrivals.viewers[each]

    async def recall(self, aggregate: Aggregate, viewers: Sequence[str], *, with_limit: bool) -> None:
        """`with_limit` lets a chat that has not begun, and has no limit, take over the first viewer's."""
        started = aggregate.state(VIEW).started
        try:
            known = await self._look_up(viewers, but=started.session)
            await offload(self._store.viewers.add, started.session, viewers)
        except Unavailable as failure:
            logger.warning("%s goes on without what is remembered of a viewer: %s", started.session, failure)
            return
        if not known:
            return
        work, limit = started.work, None
        watched = next((e for e in next(iter(known.values())).watched if work and e.work == work.id), None)
        if with_limit and started.mode == "chat" and work and watched and watched.limit:
            pinned = await offload(self._store.ports.library.pinned, work.digest)
            limit = watched.model_copy(update={"limit": _placed_in(pinned, watched.limit)})
        await inputs.append(aggregate, lambda view: list(_recalling(view, known, limit)))

    async def _look_up(self, viewers: Sequence[str], but: str | None = None) -> dict[str, Remembered]:
        """Those of whom anything is known. A session is read only if it has changed since it was last read."""
        rows = await self._store.visits(*viewers)
        others = [row for own in rows.values() for row in own if row.session != but]
        stamps = {session: await self._stamp(session) for session in dict.fromkeys(row.session for row in others)}
        if stale := dict.fromkeys(row.session for row in others if not _is_current(row, stamps[row.session])):
            for session in stale:
                await self._summarise(session, stamps[session])
            rows = await offload(self._store.viewers.rows, viewers)
        return await offload(_merged, rows, but) if others else {}

    async def _stamp(self, session: str) -> str:
        if length := await self._store.log.length(session):
            return str(length)
        return f"archived {self._store.archive.size(session)}"

    async def _summarise(self, session: str, stamp: str) -> None:
        """A session that is gone, damaged or cannot be folded tells nothing, and hides no other."""
        found = {}
        try:
            found = await offload(visits, await self._store.read(session))
        except Unavailable:
            raise
        except Exception as error:
            level = logging.DEBUG if isinstance(error, NotFound) else logging.WARNING
            logger.log(level, "nothing is remembered from %s: %r", session, error)
        summaries = {viewer: visit.model_dump_json(exclude_defaults=True) for viewer, visit in found.items()}
        await offload(self._store.viewers.summarise, session, stamp, summaries)


def _is_current(row: Row, stamp: str) -> bool:
    if row.stamp and row.summary and row.stamp.isdecimal() and stamp.isdecimal() and int(stamp) > _LONG_RECORDS:
        return int(stamp) < 1.1 * int(row.stamp)
    return row.stamp == stamp


def _merged(rows: Mapping[str, list[Row]], but: str | None) -> dict[str, Remembered]:
    found = {
        viewer: [Visit.model_validate_json(row.summary) for row in own if row.summary and row.session != but]
        for viewer, own in rows.items()
    }
    return {viewer: remembered(own) for viewer, own in found.items() if own}


def _placed_in(work: Work, limit: Limit) -> Limit | None:
    """Where the work has been edited and has lost the scene, the viewer is asked again."""
    scenes = story(work)
    if scene := next((each for each in scenes if each.id == limit.up_to), None):
        return limit.model_copy(update={"position": scene.position})
    return Limit(up_to=scenes[0].id, position=scenes[0].position or 0, placed=False) if scenes else None


def _recalling(view: View, known: Mapping[str, Remembered], watched: Watched | None) -> Iterator[Event]:
    """`watched` has the limit that is to be taken over."""
    talk, taken = view.game.talk, Ledger()
    limit = watched.limit if watched and not talk.messages and talk.limit is None else None
    for viewer, memory in known.items():
        if view.open and viewer not in talk.recalled:
            memory = memory.model_copy(update={"lies": tuple(_binding(talk, taken, viewer, memory.lies))})
            aloud = limit if limit and limit.placed and watched and not watched.private else None
            yield ViewerRecalled(viewer=viewer, remembered=memory, limit=aloud)
            if limit:
                yield LimitChosen(limit=limit)
            limit = None


def _binding(talk: Conversation, taken: Ledger, viewer: str, lies: Sequence[HeardLie]) -> Iterator[HeardLie]:
    """Those about this work that add to what binds here, and do not contradict it. They are added to `taken`."""
    work = talk.started.work
    for lie in [each for each in lies if work and each.work == work.id][:MAX_LIES]:
        bearing = [*talk.ledger.bearing_on(lie.claim), *taken.bearing_on(lie.claim)]
        known = any(each.private_to is None and repeats(lie.claim, each.claim) for each in bearing)
        if not known and not any(contradicts(lie.claim, each.claim) for each in bearing):
            name = f"earlier{len(talk.ledger.earlier) + len(taken.earlier) + 1}"
            claim = lie.claim.model_copy(update={"id": name, "based_on": (), "repeats": None})
            taken.take_over(lie := lie.model_copy(update={"claim": claim}), viewer)
            yield lie
