"""Where a show stands: what waits, what is owed, the script's place, and what the operator has set.

Folding changes the view in place, and costs the same at any length of show.
"""

import unicodedata
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from sonna.cast.character import Character
from sonna.cast.scripts.script import Script, Section, parse_script
from sonna.events import conversation
from sonna.events.conversation import Conversation, Line, Message, Turn
from sonna.events.live.withheld import Withheld
from sonna.events.messages import MessagePosted, MessageSettled
from sonna.events.playback import LineCorrected, LineSettled, PlayerLost, PlayerReturned
from sonna.events.record import Record
from sonna.events.show import CuePosted, CueSettled, ScriptAdvanced, ShowEnded, StageOpened, StepOutcome
from sonna.events.turns import TurnOpened

QUESTION_OPEN = timedelta(seconds=60)
"""How long a question to the audience stays open after it has reached them, unless it is answered."""
PATIENCE = 6
"""After this many turns in a row of which nothing was heard, the characters speak only when spoken to."""
MAX_EXTENSION_MINUTES = 24 * 60

READS = conversation.READS | {
    event.type for event in (CuePosted, CueSettled, ScriptAdvanced, ShowEnded, StageOpened, PlayerLost, PlayerReturned)
}


@dataclass(slots=True)
class Cue:
    posted: CuePosted
    at: datetime
    after_turns: int
    """How many turns had been opened when it came. It can outdate only those."""
    tries: int = 0


@dataclass(slots=True)
class Question:
    """A question to the audience, from when it was heard."""

    text: str
    heard_at: datetime
    open_until: datetime
    answered: bool = False

    def is_open(self, now: datetime) -> bool:
        return not self.answered and now < self.open_until


@dataclass(slots=True)
class ShowView:
    talk: Conversation
    withheld: Withheld
    script: Script
    host: Character
    ends_at: datetime | None
    comments: dict[str, Message] = field(default_factory=dict)
    """Unsettled, oldest first."""
    gifts: dict[str, Message] = field(default_factory=dict)
    """Public gifts whose thanks nobody has heard yet, oldest first."""
    cues: dict[str, Cue] = field(default_factory=dict)
    """Unsettled, oldest first."""
    refusals: deque[tuple[CuePosted, str]] = field(default_factory=lambda: deque(maxlen=5))
    position: int = 0
    """The script's next step."""
    lines_read: int = 0
    """How many of that step's fixed lines were heard before it was interrupted."""
    steps_done: dict[int, StepOutcome] = field(default_factory=dict)
    question: Question | None = None
    paused: bool = False
    muted: bool = False
    ended: bool = False
    lost: PlayerLost | None = None
    """Until the player returns."""
    misses: int = 0
    """Public turns in a row that said something, of which nothing was heard."""

    @property
    def live(self) -> bool:
        return self.talk.started.mode == "live"

    @property
    def resting(self) -> bool:
        """Nobody seems to be playing the show."""
        return self.live and self.misses >= PATIENCE

    @property
    def delay(self) -> timedelta:
        return timedelta(seconds=self.talk.started.show.platform_delay_s)


def begin(talk: Conversation) -> ShowView:
    cast, show = talk.started.cast, talk.started.show
    scripted = talk.started.mode == "live" and show.script and show.script.strip()
    script = parse_script(show.script or "", [character.name for character in cast]) if scripted else Script()
    host = next((character for character in cast if character.role == "host"), cast[0])
    planned = show.planned_minutes if talk.started.mode == "live" else None
    ends_at = talk.started_at + timedelta(minutes=planned) if planned else None
    return ShowView(talk, Withheld(talk), script, host, ends_at)


def fold(records: Sequence[Record]) -> ShowView:
    view = begin(conversation.begin(records[0]))
    for record in records[1:]:
        conversation.evolve(view.talk, record)
        evolve(view, record)
    return view


def evolve(view: ShowView, record: Record) -> None:
    """`view.talk` has the record folded in."""
    view.withheld.evolve(record)
    match event := record.event:
        case MessagePosted():
            waiting = view.gifts if event.gift and view.live and not event.private else view.comments
            waiting[event.message] = view.talk.messages[event.message]
            view.misses = min(view.misses, PATIENCE - 1)
        case MessageSettled():
            view.comments.pop(event.message, None)
            view.gifts.pop(event.message, None)
        case LineSettled() | LineCorrected() if view.talk.lines[event.line].turn.opened.private_to is None:
            _line_settled(view, view.talk.lines[event.line], record.at)
        case TurnOpened():
            for cue in event.cues:
                view.cues[cue].tries += 1
            if view.question and event.situation.answers_question:
                view.question.answered = True
        case CuePosted():
            view.cues[event.cue] = Cue(event, record.at, len(view.talk.turns))
            view.misses = 0
        case CueSettled():
            posted = view.cues.pop(event.cue).posted
            if event.outcome == "done":
                _steer(view, posted, record.at)
            elif event.outcome == "refused":
                view.refusals.append((posted, event.reason or ""))
        case ScriptAdvanced():
            _advance(view, event)
        case ShowEnded():
            view.ended = True
            if len(view.script.sections) > 1 and view.position < view.script.sections[-1].steps.start:
                _move_to(view, view.script.sections[-1].steps.start)
        case StageOpened():
            view.misses = 0
        case PlayerLost():
            view.lost = event
        case PlayerReturned():
            view.lost, view.misses = None, 0


def character_named(view: ShowView, text: str) -> Character | None:
    wanted = unicodedata.normalize("NFKC", text).strip()
    return next((each for each in view.talk.started.cast if wanted in (each.id, each.name)), None)


def extension(text: str) -> timedelta | None:
    """The time that an `extend` cue adds."""
    minutes = unicodedata.normalize("NFKC", text).strip().removesuffix("分")
    valid = minutes.isdecimal() and len(minutes) < 6 and 0 < int(minutes) <= MAX_EXTENSION_MINUTES
    return timedelta(minutes=int(minutes)) if valid else None


def is_over(turn: Turn) -> bool:
    """Whether it is known for good what was heard of it."""
    return turn.closed is not None and all(line.settled for line in turn.said)


def after_hearing(view: ShowView, turn: Turn, at: datetime) -> ShowView:
    """The show as it will stand if the rest of `turn` has been heard by `at`. `view` is left as it is."""
    later = replace(view)
    for line in turn.said:
        if line.settled is None and view.live and _asks_audience(line):
            later.question = _question(view, line, at)
    if (step := turn.opened.script_step) is not None:
        later.steps_done = dict(view.steps_done)
        _advance(later, ScriptAdvanced(step=step, outcome="covered"))
    return later


def _line_settled(view: ShowView, line: Line, at: datetime) -> None:
    turn = line.turn
    if line.heard_text:
        view.misses = 0
    elif line is turn.said[0] and turn.cancelled_at is None:
        view.misses += 1
    if view.live and line.heard_text == line.text and _asks_audience(line):
        view.question = _question(view, line, at)


def _question(view: ShowView, line: Line, heard_at: datetime) -> Question:
    return Question(line.text, heard_at, heard_at + view.delay + QUESTION_OPEN)


def _asks_audience(line: Line) -> bool:
    unprompted = line.turn.opened.cause in ("script", "silence", "card", "game")
    return bool(line.declared and line.declared.asks_audience) or (unprompted and line.text.endswith(("?", "？")))


def _steer(view: ShowView, cue: CuePosted, at: datetime) -> None:
    match cue.kind:
        case "pause" | "resume":
            view.paused = cue.kind == "pause"
        case "mute" | "unmute":
            view.muted = cue.kind == "mute"
        case "character":
            view.host = character_named(view, cue.text) or view.host
        case "jump" if section := view.script.find(cue.text):
            _jump(view, section)
        case "extend" if view.ends_at and (more := extension(cue.text)):
            view.ends_at, view.ended = max(view.ends_at, at) + more, False
        case "skip":
            _advance(view, ScriptAdvanced(step=view.position, outcome="skipped"))


def _jump(view: ShowView, section: Section) -> None:
    """A section that was left half-way goes on where it stopped, and one that was finished begins again."""
    if all(step in view.steps_done for step in section.steps):
        for step in section.steps:
            del view.steps_done[step]
    _move_to(view, section.steps.start)


def _advance(view: ShowView, event: ScriptAdvanced) -> None:
    if event.outcome != "interrupted":
        view.steps_done[event.step] = event.outcome
    if view.position == event.step:
        view.lines_read = event.lines_read
        _move_to(view, event.step)


def _move_to(view: ShowView, step: int) -> None:
    while step in view.steps_done:
        step += 1
    if step != view.position:
        view.position, view.lines_read = step, 0
