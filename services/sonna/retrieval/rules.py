"""Which turns need a look-up, and which keep the scene that their audience is in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import islice

from sonna.events.conversation import Conversation, Turn
from sonna.events.event import Event
from sonna.events.jobs import JobFailed
from sonna.events.limits import LimitChosen, LimitSet
from sonna.events.record import Record
from sonna.events.scenes import SceneRetrieved, TopicKept, TopicShifted
from sonna.events.sessions import PinnedWork
from sonna.events.show import CuePosted
from sonna.events.turns import TurnCancelled, TurnClosed, TurnDiscarded, TurnOpened, TurnPrepared
from sonna.retrieval.request import Lookup
from sonna.runtime.service import Job, Rules
from sonna.works.spoilers import Limit, is_within

TURNS_PER_SCENE = 2
"""How many silences a live show spends on one scene before it moves on."""

_TIMEOUT_S = 6.0
_LOOK_BACK_TURNS = 12
_CONTEXT_CHARS = 300


@dataclass(slots=True)
class Waiting:
    opened: TurnOpened
    number: int
    limit: Limit | None
    topic: TopicKept | TopicShifted | None = None
    failed: bool = False
    found: SceneRetrieved | None = None


@dataclass(slots=True)
class State:
    view: Conversation
    limit: Limit | None
    waiting: dict[str, Waiting] = field(default_factory=dict)
    current: dict[str | None, SceneRetrieved] = field(default_factory=dict)
    """By `private_to`."""
    turns: int = 0
    silences: int = 0
    """Silence turns in a row on the public scene."""
    prepared: Waiting | None = None
    """The audience moves to its scene only if it opens."""


def begin(view: Conversation) -> State:
    return State(view, view.limit)


def evolve(state: State, record: Record) -> None:
    match event := record.event:
        case LimitSet() | LimitChosen():
            if not is_within(state.limit, event.limit):
                # Even a scene within the new limit was found with facts from beyond it.
                state.current.clear()
            state.limit = event.limit
        case TurnPrepared():
            state.waiting[event.turn] = state.prepared = Waiting(event.opening, state.turns + 1, state.limit)
        case TurnDiscarded():
            state.waiting.pop(event.turn, None)
            state.prepared = None
        case TurnOpened() if prepared := state.prepared:
            state.turns, state.prepared = state.turns + 1, None
            _move(state, prepared)
        case TurnOpened():
            state.turns += 1
            state.waiting[event.turn] = Waiting(event, state.turns, state.limit)
        case TopicKept() | TopicShifted() if event.turn in state.waiting:
            state.waiting[event.turn].topic = event
        case JobFailed(final=True) if event.about in state.waiting:
            state.waiting[event.about].failed = True
        case TurnCancelled() | TurnClosed():
            state.waiting.pop(event.turn, None)
        case SceneRetrieved() if event.turn in state.waiting:
            waiting = state.waiting.pop(event.turn)
            waiting.found = event
            if waiting is not state.prepared:
                _move(state, waiting)
        case CuePosted(kind="delete" | "ban") if (public := state.current.get(None)) and public.described:
            # The description may be the very comment that is to be forgotten.
            del state.current[None]


def _move(state: State, waiting: Waiting) -> None:
    """Takes the turn's audience to its scene, once that is found."""
    opened, found = waiting.opened, waiting.found
    if found and is_within(waiting.limit, state.limit):
        state.current[opened.private_to] = found
    if found and opened.private_to is None:
        state.silences = (0 if found.fresh else state.silences) + 1 if opened.cause == "silence" else 0


def _has_model(state: State) -> bool:
    """Only a model is given material."""
    return state.view.started.writing.model != "offline"


def _due(state: State) -> Iterator[Waiting]:
    """Each audience's oldest turn, once its topic is decided: the next one starts from the scene that it finds."""
    seen: set[str | None] = set()
    for waiting in state.waiting.values():
        if waiting.opened.private_to not in seen and waiting.topic is not None:
            yield waiting
        seen.add(waiting.opened.private_to)


def _last(state: State, waiting: Waiting) -> SceneRetrieved | None:
    found = state.current.get(waiting.opened.private_to) or state.current.get(None)
    return found if found and (found.scene or found.described) else None


def _current(state: State, waiting: Waiting) -> SceneRetrieved | None:
    return None if isinstance(waiting.topic, TopicShifted) else _last(state, waiting)


def _kind(state: State, waiting: Waiting) -> str | None:
    """The job that the turn needs, if any."""
    opened, topic = waiting.opened, waiting.topic
    if state.view.started.work is None or topic is None or waiting.failed or opened.fixed:
        return None
    if waiting.limit and not waiting.limit.placed:
        return None
    nowhere = _current(state, waiting) is None
    if opened.cause == "silence" and state.view.started.mode == "live":
        return "advance" if nowhere or state.silences >= TURNS_PER_SCENE else None
    has_words = (topic.query and not topic.other_work) or _text(state, opened.turn)
    return "search" if nowhere or has_words else None


def _text(state: State, turn_id: str) -> str:
    """A theory starts from the claim that it builds on, and any other turn from its messages or its cue."""
    if not _has_model(state):
        return ""
    turn = state.view.turn(turn_id)
    if base := state.view.ledger.entries.get(turn.opened.builds_on or ""):
        return base.sentence
    return "\n".join([*(message.posted.text for message in turn.messages), turn.opened.text]).strip()


def _context(view: Conversation, turn: Turn) -> str:
    """The last answer that this audience heard, with its question."""
    for other in islice(reversed(view.turns.values()), _LOOK_BACK_TURNS):
        heard = other.heard_before(turn)
        if other is not turn and heard and other.opened.cause != "theory" and other.visible_to(turn.opened.private_to):
            return _exchange(other, heard)
    return ""


def _exchange(turn: Turn, heard: str) -> str:
    asked = "\n".join(message.posted.text for message in turn.messages)
    return f"{asked[:_CONTEXT_CHARS]}\n{heard[:_CONTEXT_CHARS]}"


def expects(state: State) -> tuple[PinnedWork, str] | None:
    """The work, and once a model's answer is over, the exchange on which the next message may lean."""
    if (work := state.view.work) is None:
        return None
    last = next((turn for turn in reversed(state.view.turns.values()) if turn.opened.cause != "theory"), None)
    return work, _exchange(last, last.heard_text) if last and last.closed and _has_model(state) else ""


def decide(state: State, now: datetime) -> Sequence[Event]:
    return [_carried(state, waiting) for waiting in _due(state) if _kind(state, waiting) is None]


def _carried(state: State, waiting: Waiting) -> SceneRetrieved:
    turn, current = waiting.opened.turn, _current(state, waiting)
    if current is None:
        return SceneRetrieved(turn=turn)
    return current.model_copy(update={"turn": turn, "fresh": False, "suggestions": ()})


def jobs(state: State) -> Sequence[Job]:
    return [_job(state, waiting, kind) for waiting in _due(state) if (kind := _kind(state, waiting))]


def _job(state: State, waiting: Waiting, kind: str) -> Job:
    turn = waiting.opened.turn
    request = partial(_lookup, state, waiting)
    # A chat's turn outlives its budget, after a restart say, and should still have its scene.
    until = waiting.opened.deadline if state.view.started.mode == "live" else None
    return Job(f"{kind}:{turn}", kind, turn, request, _TIMEOUT_S, until, attempts=2, leased=False)


def _lookup(state: State, waiting: Waiting) -> Lookup:
    opened, topic, work = waiting.opened, waiting.topic, state.view.started.work
    assert topic is not None
    assert work is not None
    return Lookup(
        opened.turn,
        work.model_copy(update={"up_to": waiting.limit.up_to if waiting.limit else None}),
        "" if topic.other_work else topic.query,
        _current(state, waiting),
        before=_last(state, waiting),
        may_move=opened.intent == "correction" or opened.cause in ("card", "script", "guest"),
        variety=state.view.started.seed + waiting.number,
        text=_text(state, opened.turn),
        context=_context(state.view, state.view.turn(opened.turn)) if _has_model(state) else "",
        wants_material=_has_model(state),
    )


_OWN = (TurnOpened, TurnCancelled, TurnClosed, TopicKept, TopicShifted, SceneRetrieved, CuePosted, JobFailed)
READS = frozenset(event.type for event in (*_OWN, TurnPrepared, TurnDiscarded, LimitSet, LimitChosen))
RULES = Rules("retrieval", READS, begin, evolve, decide, jobs=jobs, expects=expects)
