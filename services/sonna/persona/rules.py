"""A turn is drafted until every line that stands is approved. A failure or a rejection starts the next draft."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cache

from sonna.events import conversation
from sonna.events.conversation import Conversation, Turn
from sonna.events.drafts import FIXED, DraftEnded, LineDeclared, LineDrafted, TurnWritten
from sonna.events.event import Event
from sonna.events.jobs import JobFailed
from sonna.events.limits import LimitChosen, LimitSet
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineCorrected, LineSettled
from sonna.events.record import Record
from sonna.events.scenes import SceneRetrieved, TopicKept, TopicShifted
from sonna.events.sessions import SessionStarted
from sonna.events.show import CuePosted
from sonna.events.turns import TurnCancelled, TurnClosed, TurnDiscarded, TurnOpened, TurnPrepared
from sonna.events.verdicts import LineApproved, LineRejected, LineRevised
from sonna.events.viewers import ViewerRecalled
from sonna.persona import memory
from sonna.persona.brief import Written
from sonna.persona.drafting import Order, line_events
from sonna.persona.model.prompt import ask
from sonna.persona.plans import Plan, next_plan
from sonna.runtime.service import Job, Rules

COMPOSER_TIMEOUT_S = 10.0

READS = frozenset(
    event.type
    for event in (
        *(SessionStarted, MessagePosted, CuePosted, JobFailed, TopicKept, TopicShifted, SceneRetrieved),
        *(TurnPrepared, TurnDiscarded, TurnOpened, TurnCancelled, TurnWritten, TurnClosed, LimitSet, LimitChosen),
        ViewerRecalled,
        *(LineDrafted, LineDeclared, DraftEnded, LineApproved, LineRejected, LineRevised, LineSettled, LineCorrected),
    )
)


@dataclass(slots=True)
class Progress:
    """A turn that is being written."""

    turn: Turn
    made: list[Plan] = field(default_factory=list)
    current: Plan | None = None
    """The last of `made`, or None when no plan is left."""
    lost: JobFailed | None = None
    """The current plan's job ended without ending its draft."""


@dataclass(slots=True)
class State:
    memory: memory.Memory
    writing: dict[str, Progress] = field(default_factory=dict)


def begin(view: Conversation) -> State:
    return State(memory.Memory(view))


def evolve(state: State, record: Record) -> None:
    memory.evolve(state.memory, record)
    view = state.memory.view
    match event := record.event:
        case SceneRetrieved() if view.turn(event.turn).active:
            state.writing[event.turn] = Progress(view.turn(event.turn))
            _move_on(state, state.writing[event.turn], record.at)
        case LineRejected():
            drafted = view.lines[event.line].drafted
            if progress := _drafting(state, drafted.turn, drafted.draft):
                _move_on(state, progress, record.at)
        case DraftEnded() if progress := _drafting(state, event.turn, event.draft):
            if event.outcome != "complete":
                _move_on(state, progress, record.at)
        case JobFailed(final=True):
            progress = state.writing.get(event.about)
            if progress and progress.current and event.job == _key(progress.turn, progress.current):
                progress.lost = event
        case TurnWritten() | TurnCancelled() | TurnClosed() | TurnDiscarded():
            state.writing.pop(event.turn, None)


def decide(state: State, now: datetime) -> list[Event]:
    return [event for progress in state.writing.values() for event in _decide_turn(progress)]


def jobs(state: State) -> list[Job]:
    return [
        _job(state, progress.turn, plan)
        for progress in state.writing.values()
        if (plan := progress.current)
        and plan.author != "script"
        and plan.draft not in progress.turn.drafts_ended
        and not progress.lost
    ]


def _drafting(state: State, turn: str, draft: int) -> Progress | None:
    progress = state.writing.get(turn)
    return progress if progress and progress.current and progress.current.draft == draft else None


def _move_on(state: State, progress: Progress, now: datetime) -> None:
    progress.lost = None
    progress.current = next_plan(progress.turn, state.memory.view.started.writing, progress.made, now)
    if progress.current:
        progress.made.append(progress.current)


def _decide_turn(progress: Progress) -> list[Event]:
    turn, plan = progress.turn, progress.current
    if plan is None:
        return [TurnWritten(turn=turn.id)]
    if plan.draft in turn.drafts_ended:
        judged = all(line.approved or line.void for line in turn.lines)
        return [TurnWritten(turn=turn.id, hedged=plan.author == "hedge")] if judged else []
    if lost := progress.lost:
        outcome = "late" if lost.late else "failed"
        return [DraftEnded(turn=turn.id, draft=plan.draft, outcome=outcome, reason=lost.reason, transient=lost.late)]
    if plan.author == "script":
        lines = [Written(text, asks_audience=text.rstrip().endswith(("?", "？"))) for text in turn.opened.fixed]
        return [*line_events(turn.id, plan.draft, FIXED, lines), DraftEnded(turn=turn.id, draft=plan.draft)]
    return []


def _key(turn: Turn, plan: Plan) -> str:
    return f"{turn.id}-{plan.draft}"


def _job(state: State, turn: Turn, plan: Plan) -> Job:
    @cache
    def order() -> Order:
        brief = memory.brief_for(state.memory, turn, plan.draft)
        return Order(brief, plan, ask(brief) if plan.author == "model" else None)

    def digest() -> str:
        asked = order().asked
        return asked.digest if asked else ""

    if plan.author != "model":
        # Its lines are recorded in one batch, so the runner may safely try it again.
        kind = "compose" if plan.author == "composer" else "hedge"
        return Job(_key(turn, plan), kind, turn.id, order, timeout_s=COMPOSER_TIMEOUT_S)
    return Job(
        _key(turn, plan),
        "write",
        turn.id,
        order,
        timeout_s=turn.opened.budget_s,
        until=plan.until,
        attempts=1,
        digest=digest,
    )


RULES = Rules("persona", READS, begin, evolve, decide, jobs=jobs, notes=READS & conversation.MESSAGES)
