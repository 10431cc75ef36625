"""Which lines to read and to check, and which to judge next."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

from sonna.claims import guard
from sonna.events import conversation
from sonna.events.audio import LineHeld, LineVoiced
from sonna.events.checks import CheckDeferred, CheckResumed, DraftChecked, Finding
from sonna.events.conversation import Conversation, Line
from sonna.events.drafts import DraftEnded, LineDeclared, LineDrafted
from sonna.events.event import Event
from sonna.events.jobs import JobFailed
from sonna.events.limits import LimitChosen, LimitSet
from sonna.events.live.withheld import Withheld
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineCorrected, LineSettled
from sonna.events.record import Record
from sonna.events.sessions import RevealRequested, SessionStarted
from sonna.events.show import CuePosted
from sonna.events.turns import TurnCancelled, TurnClosed, TurnDiscarded, TurnOpened, TurnPrepared
from sonna.events.verdicts import LineApproved, LineParsed, LineRead, LineRejected, LineRevised
from sonna.events.viewers import ViewerRecalled
from sonna.runtime.service import HEAD_START_S, Job, Rules
from sonna.search import cues
from sonna.verification import checks
from sonna.verification.approval import is_fishing, revision, verdict, veto
from sonna.verification.checks import CHECK, Checks, DraftCheck
from sonna.verification.requests import PARSE, READ, check_request, expected, line_request

# Long enough for a cold process to load the parser on a busy machine.
_TIMEOUT_S = 30.0
_VOICE_FIRST_S = 0.003
"""The voice gets its line first, since synthesis takes longest, and leaves the interpreter free for the reading."""
CHECK_TIMEOUT_S = 120.0
UNREAD = "この文は確かめられなかった。作品について何も断定しない文にすること。"

READS = frozenset(
    event.type
    for event in (
        *(SessionStarted, MessagePosted, TurnOpened, TurnCancelled, TurnClosed, LineDrafted, LineDeclared, DraftEnded),
        *(LineParsed, LineRead, LineApproved, LineRejected, LineSettled, LineCorrected, JobFailed),
        *(DraftChecked, CheckDeferred, CheckResumed, LineRevised, RevealRequested, CuePosted, LimitSet, LimitChosen),
        *(TurnPrepared, TurnDiscarded, LineVoiced, LineHeld, ViewerRecalled),
    )
)


@dataclass(slots=True)
class State:
    view: Conversation
    withheld: Withheld
    waiting: dict[str, Line] = field(default_factory=dict)
    """The lines without a verdict, in the order of their drafting."""
    parsed: set[str] = field(default_factory=set)
    readings: dict[str, LineRead] = field(default_factory=dict)
    checks: Checks = field(default_factory=Checks)
    findings: dict[str, Finding | None] = field(default_factory=dict)
    """For the waiting lines that wait for the checker no longer. None leaves a line to the rules."""
    revisions: dict[str, LineRevised] = field(default_factory=dict)


def begin(view: Conversation) -> State:
    patience = checks.PATIENCE + timedelta(seconds=view.started.writing.extra_s)
    return State(view, Withheld(view), checks=Checks(patience=patience))


def evolve(state: State, record: Record) -> None:
    state.withheld.evolve(record)
    match event := record.event:
        case LineDrafted():
            state.waiting[event.line] = state.view.lines[event.line]
        case LineParsed(line=line) | JobFailed(kind="parse", about=line) if line in state.waiting:
            state.parsed.add(line)
        case LineRead() if event.line in state.waiting:
            state.readings[event.line] = event
        case JobFailed(kind="read", final=True) if event.about in state.waiting:
            state.readings[event.about] = _unread(state.waiting[event.about])
        case DraftChecked():
            _take_findings(state, event)
        case CheckDeferred() if check := state.checks.open.get((event.turn, event.draft)):
            state.findings |= {line.id: None for line in check.lines if line.id in state.waiting}
        case LineRevised():
            state.revisions.pop(event.line, None)
        case TurnDiscarded():
            for drafted in state.view.turn(event.turn).lines:
                state.revisions.pop(drafted.id, None)
        case RevealRequested():
            state.revisions.clear()
    checks.evolve(state.checks, record)
    for line_id in [line.id for line in state.waiting.values() if _done_with(line)]:
        del state.waiting[line_id]
        state.parsed.discard(line_id)
        state.readings.pop(line_id, None)
        state.findings.pop(line_id, None)
    _tend_checks(state, record.at)


def _take_findings(state: State, checked: DraftChecked) -> None:
    for finding in checked.findings:
        line = state.view.lines[finding.line]
        if line.id in state.waiting:
            state.findings[line.id] = finding
        elif _may_be_heard(line) and (revised := revision(line, finding, state.view)):
            state.revisions[line.id] = revised


def _may_be_heard(line: Line) -> bool:
    return line.approved and (line.settled is None or bool(line.heard_text))


def _tend_checks(state: State, now: datetime) -> None:
    """A draft is checked once it is whole and read, if any of it needs that. The reveal waits for no check."""
    under_way = state.checks.open
    for key, check in list(under_way.items()):
        if not any(line.id in state.waiting or _may_be_heard(line) for line in check.lines):
            del under_way[key]
    for line in state.waiting.values():
        key = turn, draft = line.turn.id, line.drafted.draft
        if key not in under_way and draft in line.turn.drafts_ended and _awaits_check(state, line):
            rest = line.turn.lines[line.turn.lines.index(line) :]
            lines = tuple(each for each in rest if each.id in state.waiting and each.drafted.draft == draft)
            if all(each.id in state.readings for each in line.turn.lines if each.id in state.waiting):
                under_way[turn, draft] = DraftCheck(lines, now)
    if state.view.reveal_requested_at:
        under_way.clear()


def _awaits_check(state: State, line: Line) -> bool:
    """A line that is surely harmless does not, unless a word of assent could give a lie away."""
    read, declared = _reading(state, line), line.declared
    checked = state.view.started.work and state.view.started.writing.checker != "offline" and line.by_model
    if not checked or line.id in state.findings or read is None or declared is None:
        return False
    pressed = bool(state.view.ledger.entries) and (line.turn.opened.situation.doubted or is_fishing(line.turn))
    return pressed or read.gist != "plain" or line.invention is not None or bool(declared.cites or read.claims)


def _done_with(line: Line) -> bool:
    """A line that was drafted after its draft's rejection is as void as those before it."""
    draft = line.drafted.draft
    ended = line.turn.drafts_ended.get(draft)
    given_up = ended is not None and ended.outcome != "complete"
    rejected = any(other.rejection is not None and other.drafted.draft == draft for other in line.turn.lines)
    return line.approved or line.void or given_up or rejected or not line.turn.active


def _unread(line: Line) -> LineRead:
    """Without a reading, only a line that Sonna itself made to claim nothing may pass, so that a hedge still can."""
    harmless = not line.by_model and not (line.declared and line.declared.claims)
    return LineRead(line=line.id, objection=None if harmless else UNREAD)


def decide(state: State, now: datetime) -> list[Event]:
    """One verdict at a time, so that the next is made against a ledger that holds this one's claims."""
    if state.revisions:
        return list(state.revisions.values())
    blocked: set[str] = set()
    for line in state.waiting.values():
        if line.turn.id not in blocked and (read := _reading(state, line)):
            if rejection := veto(line, read, state.view.ledger):
                return [rejection]
            if not _awaits_check(state, line):
                return [verdict(line, read, state.findings.get(line.id), state.view)]
        blocked.add(line.turn.id)
    due = next((check for at, check in checks.plan(state.checks) if at <= now), None)
    return [checks.decision(due, now)] if due else []


def wake_at(state: State) -> datetime | None:
    return min((due for due, _ in checks.plan(state.checks)), default=None)


def _reading(state: State, line: Line) -> LineRead | None:
    if state.view.started.work is None and line.declared is not None:
        return LineRead(line=line.id, objection=guard.objection(line.text))
    if line.turn.opened.cause == "limit":
        # It may quote the viewer's words for a scene, and claims nothing by that.
        return LineRead(line=line.id) if line.declared else None
    read = state.readings.get(line.id)
    # Talk of the viewer's own life is no narrative, as long as nothing of the work is named in it.
    if read and read.gist == "narrative" and not read.names_the_work and _is_personal(state, line):
        return read.model_copy(update={"gist": "plain"})
    return read


def _is_personal(state: State, line: Line) -> bool:
    """Whether its turn greets or thanks; or is in no scene, and its writer has said that it listens."""
    turn = line.turn
    if turn.opened.cause == "greeting":
        return True
    if turn.limit and any(message.posted.text for message in turn.messages):
        return False
    ended, found = turn.drafts_ended.get(line.drafted.draft), turn.found
    listens = ended is not None and ended.purpose in ("greet", "thank", "listen")
    points = any(cues.has(cue, each.posted.text) for each in turn.messages for cue in ("scene", "opening", "ending"))
    return turn.opened.cause == "gift" or (listens and not points and not (found and (found.scene or found.described)))


def _gives_way_to(state: State, line: Line) -> Line | None:
    """Its turn's first line, if that is to be voiced before this one is parsed, since both need the processor.

    That holds neither for a voice that is made elsewhere, nor where a checker waits for the whole draft's reading.
    """
    started, turn = state.view.started, line.turn
    if not started.voice or started.voice_engine == "gemini" or turn.opened.private_to is not None:
        return None
    first = next(each for each in turn.lines if not each.void)
    unchecked = started.writing.checker == "offline" or not line.by_model
    return first if unchecked and first is not line else None


def jobs(state: State) -> list[Job]:
    wanted = []
    for line in state.waiting.values():
        if (work := state.view.work_for(line.turn)) is None or line.turn.opened.cause == "limit":
            continue
        if (first := _gives_way_to(state, line)) and not (first.voiced or first.held or first.settled):
            continue
        delay_s = HEAD_START_S if first else _VOICE_FIRST_S if state.view.started.voice else 0
        request = partial(line_request, state.view, work, line)
        job = partial(Job, about=line.id, request=request, timeout_s=_TIMEOUT_S, leased=False, delay_s=delay_s)
        if line.declared is not None and line.id not in state.readings:
            wanted.append(job(f"{READ}:{line.id}", READ, attempts=3))
        elif line.declared is None and line.id not in state.parsed:
            wanted.append(job(f"{PARSE}:{line.id}", PARSE, attempts=1))
    for check in state.checks.open.values():
        if check.running and (work := state.view.work_for(check.lines[0].turn)):
            asked = partial(check_request, state.view, state.withheld, work, check)
            timeout_s = CHECK_TIMEOUT_S + state.view.started.writing.extra_s
            wanted.append(Job(check.job, CHECK, check.turn, asked, timeout_s, attempts=1))
    return wanted


RULES = Rules(
    "verification",
    READS,
    begin,
    evolve,
    decide,
    wake_at,
    jobs,
    notes=READS & conversation.MESSAGES,
    expects=lambda state: expected(state.view),
)
