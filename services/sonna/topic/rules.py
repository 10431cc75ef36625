"""Which turns have a topic to weigh, and what is assumed when the weighing fails."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import islice

from sonna.events import conversation
from sonna.events.conversation import Conversation, Turn
from sonna.events.event import Event
from sonna.events.jobs import JobFailed
from sonna.events.live.withheld import Withheld
from sonna.events.record import Record
from sonna.events.scenes import TopicKept, TopicShifted
from sonna.events.sessions import PinnedWork
from sonna.events.show import CuePosted
from sonna.runtime.service import Job, Rules
from sonna.search import cues
from sonna.topic.request import Question, Utterance

HISTORY_TURNS = 3
_LOOK_BACK_TURNS = 40
_TIMEOUT_S = 5.0


@dataclass(slots=True)
class State:
    view: Conversation
    withheld: Withheld
    failed: set[str] = field(default_factory=set)


def begin(view: Conversation) -> State:
    return State(view, Withheld(view))


def evolve(state: State, record: Record) -> None:
    if not isinstance(record.event, JobFailed):
        state.withheld.evolve(record)
    elif record.event.final:
        state.failed.add(record.event.about)


def _due(state: State) -> Iterator[Turn]:
    """Each audience's oldest turn without a scene, if it has no topic yet: a shift is a shift from the last scene."""
    seen: set[str | None] = set()
    for turn in state.view.turns_under_way():
        if turn.found is None:
            if turn.topic is None and turn.opened.private_to not in seen:
                yield turn
            seen.add(turn.opened.private_to)


def _said(state: State, turn: Turn) -> str:
    """The viewer's words, where they may have a subject."""
    if turn.opened.cause not in ("message", "gift") or turn.opened.intent == "greeting":
        return ""
    return "\n".join(state.withheld.shown(message.posted).text for message in turn.messages).strip()


def _needs_weighing(state: State, turn: Turn) -> bool:
    return state.view.started.work is not None and bool(_said(state, turn)) and turn.id not in state.failed


def decide(state: State, now: datetime) -> Sequence[Event]:
    return [_by_wording(state, turn) for turn in _due(state) if not _needs_weighing(state, turn)]


def _by_wording(state: State, turn: Turn) -> TopicKept | TopicShifted:
    """Without a work to compare with, only a viewer who says so changes the subject."""
    said = _said(state, turn)
    if turn.number > 1 and _may_shift(turn) and cues.has("turn", said):
        return TopicShifted(turn=turn.id, query=said)
    return TopicKept(turn=turn.id, query=said or turn.opened.text)


def _may_shift(turn: Turn) -> bool:
    """A correction and an answer to the audience's question mean nothing without what came before."""
    return turn.opened.intent != "correction" and not turn.opened.situation.answers_question


def jobs(state: State) -> Sequence[Job]:
    return [
        Job(f"weigh:{turn.id}", "weigh", turn.id, partial(_question, state, turn), _TIMEOUT_S, attempts=2, leased=False)
        for turn in _due(state)
        if _needs_weighing(state, turn)
    ]


def _question(state: State, turn: Turn) -> Question:
    view, audience = state.view, turn.opened.private_to
    work = view.work_for(turn)
    assert work is not None
    recent = islice(reversed(view.turns.values()), _LOOK_BACK_TURNS)
    earlier = [other for other in recent if other.number < turn.number and other.visible_to(audience)]
    earlier = [other for other in earlier if other.is_within(turn.limit)]
    history: list[Utterance] = []
    for other in earlier[:HISTORY_TURNS]:
        if heard := other.heard_before(turn):
            asked = [Utterance(None, said)] if (said := _said(state, other)) else []
            history[:0] = [*asked, Utterance(view.character(other.opened.speaker).name, heard)]
        if isinstance(other.topic, TopicShifted):
            break
    own_first = sorted(earlier, key=lambda other: other.opened.private_to != audience)
    return Question(
        turn.id,
        work,
        _said(state, turn),
        tuple(history),
        next((other.found for other in own_first if other.found), None),
        may_shift=_may_shift(turn),
        private=audience is not None,
        people=(*(one.name for one in view.started.cast), *(message.posted.viewer.name for message in turn.messages)),
        may_call=turn.opened.use_model,
        model=view.started.writing.model,
    )


def expects(state: State) -> tuple[PinnedWork, str, str] | None:
    """The next message is weighed against the last exchange."""
    last = next(reversed(state.view.turns.values()), None)
    return (work, _said(state, last), last.heard_text) if last and last.closed and (work := state.view.work) else None


_READS = conversation.READS | {JobFailed.type, CuePosted.type}
RULES = Rules("topic", _READS, begin, evolve, decide, jobs=jobs, notes=conversation.MESSAGES, expects=expects)
