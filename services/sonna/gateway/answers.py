"""Taking the answer to a message from the log, a line at a time."""

from collections.abc import AsyncGenerator

from sonna.errors import Unavailable
from sonna.events.playback import PlaybackReported
from sonna.gateway import inputs
from sonna.gateway.replies import Accepted, Answer, AnswerLine
from sonna.gateway.view import VIEW, View, ended
from sonna.runtime import tracing
from sonna.runtime.aggregate import Aggregate

_PLAYER = "gateway"


async def lines(aggregate: Aggregate, view: View, message: str, confirm: bool) -> AsyncGenerator[AnswerLine]:
    taken = set[str]()
    while True:
        if view is not aggregate.state(VIEW):
            view = await inputs.refolded(aggregate)
        talk, seen = view.game.talk, aggregate.seq
        if (asked := talk.messages.get(message)) is None:
            raise Unavailable("Redis has lost this message in a failover: send it again", code="message_lost")
        released = [line for turn in asked.turns for line in turn.said if line.released_at]
        for line in released:
            if line.id not in taken:
                taken.add(line.id)
                speaker, drafted = talk.character(line.turn.opened.speaker).name, line.drafted
                yield AnswerLine(
                    id=line.id, speaker=speaker, text=line.text, emotion=drafted.emotion, writer=drafted.writer
                )
                if confirm and not line.turn.aloud:
                    await inputs.report(aggregate, PlaybackReported(line=line.id, state="finished", player=_PLAYER))
        if aggregate.seq != seen:
            continue
        if asked.settled and (aggregate.ended or not confirm or all(line.settled for line in released)):
            return
        if aggregate.ended:
            raise ended(view)
        await aggregate.grown(seen)


def answer(view: View, accepted: Accepted, taken: list[AnswerLine]) -> Answer:
    settled = view.game.talk.messages[accepted.id].settled
    outcome, trace_id = settled.outcome if settled else None, tracing.trace_id(view.postings[accepted.id])
    return Answer(id=accepted.id, seq=accepted.seq, outcome=outcome, trace_id=trace_id, lines=taken)
