"""A session as a player uses it: the stream, the audio, and reports of what was played."""

from bisect import bisect_right
from collections.abc import AsyncGenerator

from sonna.errors import NotFound
from sonna.events.playback import PlaybackReported
from sonna.events.show import StageOpened
from sonna.gateway import feed, inputs
from sonna.gateway.audience import Closed, Shown
from sonna.gateway.replies import Recorded
from sonna.gateway.requests import Playback
from sonna.gateway.sessions import Sessions
from sonna.gateway.view import VIEW


async def listen(
    sessions: Sessions, session: str, after: int = 0, *, linger: bool = False
) -> AsyncGenerator[tuple[int, Shown]]:
    """The audience's events, each with its `seq`, until the session closes. A slow listener holds only an index.

    With `linger` they go on after that, with what is withdrawn or restored.
    """
    async with sessions.viewing(session) as (aggregate, view):
        if view.wants_player:
            await inputs.append(aggregate, lambda now: [StageOpened()] if now.wants_player else [])
        index = bisect_right(view.feed, after, key=lambda item: item.record.seq)
        while True:
            if view is not aggregate.state(VIEW):
                view = await inputs.refolded(aggregate)
                index = bisect_right(view.feed, after, key=lambda item: item.record.seq)
            elif index < len(view.feed):
                item, index = view.feed[index], index + 1
                if item.record.seq > after and (shown := feed.show(view.game, item)):
                    after = item.record.seq
                    yield item.record.seq, shown
                    if isinstance(shown, Closed) and not linger:
                        return
            elif aggregate.ended and not linger:
                return
            else:
                await aggregate.grown(aggregate.seq)


async def report(sessions: Sessions, session: str, playback: Playback) -> Recorded:
    position_ms = None if playback.position_ms is None else round(playback.position_ms)
    reported = PlaybackReported(**playback.model_dump() | {"position_ms": position_ms})
    async with sessions.viewing(session) as (aggregate, _):
        sessions.pacing.admit(f"{session}/playback")
        records = await inputs.report(aggregate, reported)
    return Recorded(seq=records[0].seq if records else None)


async def audio(sessions: Sessions, session: str, line: str) -> bytes:
    async with sessions.viewing(session, lenient=True) as (aggregate, view):
        if not ((known := view.game.talk.lines.get(line)) and known.released_at):
            # The player may have heard of it from another gateway.
            view = await inputs.refolded(aggregate)
        released = view.released(line)
        if view.show.withheld.known_to(released.turn):
            raise NotFound(
                f"the line {line} answers a message that was deleted, or a viewer who was banned", code="no_audio"
            )
        voiced = released.voiced
    if voiced is None or (wav := sessions.ports.audio.get(session, voiced.audio)) is None:
        raise NotFound(
            f"the line {line} has no audio, or it has been removed to keep within the size cap", code="no_audio"
        )
    return wav
