"""A session's spoiler limit as a client sees and changes it."""

from typing import Literal

from sonna.errors import Mistake
from sonna.events.event import Event
from sonna.events.limits import LimitChosen
from sonna.gateway import inputs
from sonna.gateway.sessions import Sessions
from sonna.gateway.view import View, require_open
from sonna.runtime.clock import offload
from sonna.works.spoilers import Limit, limit_at, part_ends, part_label, story
from sonna.works.work import Frozen, Work


class ListedScene(Frozen):
    id: str
    title: str
    position: int


class ListedPart(Frozen):
    title: str
    """An episode or a chapter goes by its number."""
    up_to: str
    """The id of its last scene."""


class Stops(Frozen):
    """What can be a spoiler limit, in story order. The titles are spoilers: uncover them a few at a time."""

    medium: Literal["text", "screen"]
    scenes: list[ListedScene]
    parts: list[ListedPart]


class SessionLimit(Stops):
    limit: Limit | None


def stops(work: Work) -> Stops:
    parts = {last.id: ListedPart(title=part_label(work, part), up_to=last.id) for part, last in part_ends(work)}
    scenes = [ListedScene(id=scene.id, title=scene.title, position=scene.position or 0) for scene in story(work)]
    return Stops(medium=work.medium, scenes=scenes, parts=list(parts.values()))


async def current(sessions: Sessions, session: str) -> SessionLimit:
    async with sessions.viewing(session) as (_, view):
        return SessionLimit(**dict(stops(await _work(sessions, view))), limit=view.game.talk.limit)


async def choose(sessions: Sessions, session: str, up_to: str | None) -> SessionLimit:
    """The same limit again records nothing."""

    def choosing(view: View) -> list[Event]:
        require_open(view)
        return [] if view.game.talk.limit == limit else [LimitChosen(limit=limit)]

    async with sessions.viewing(session) as (aggregate, view):
        work = await _work(sessions, view)
        limit = None if up_to is None else limit_at(work, up_to)
        await inputs.append(aggregate, choosing)
    return SessionLimit(**dict(stops(work)), limit=limit)


async def _work(sessions: Sessions, view: View) -> Work:
    if view.started.work is None:
        raise Mistake("this session has no work, and so no spoiler limit: start one with a work", code="needs_work")
    return await offload(sessions.ports.library.pinned, view.started.work.digest)
