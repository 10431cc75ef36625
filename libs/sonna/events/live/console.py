"""The operator's view of a show, as the console shows it."""

from datetime import datetime
from itertools import islice

from sonna.cast.scripts.script import Section
from sonna.events.conversation import Message, Turn
from sonna.events.live.view import ShowView
from sonna.events.messages import Gift, Viewer
from sonna.events.show import CueKind
from sonna.events.turns import Cause
from sonna.works.work import Frozen

MAX_ROWS = 100


class Waiting(Frozen):
    id: str
    viewer: Viewer
    text: str
    """Empty for a private message."""
    private: bool
    gift: Gift | None
    age_s: float
    answering: bool
    """A turn is answering it now."""
    prepared: bool
    """Its answer is being prepared, or is ready, to follow the turn that is playing."""
    tries: int


class Speaking(Frozen):
    turn: str
    speaker: str
    cause: Cause
    line: str | None
    """The text of the line that is out with the player."""


class Upcoming(Frozen):
    """The prepared turn. Its words are not shown, since it may be discarded."""

    speaker: str
    cause: Cause
    ready: bool


class PendingCue(Frozen):
    cue: str
    kind: CueKind
    text: str


class SectionProgress(Frozen):
    heading: str
    steps: int
    covered: int
    skipped: int
    current: bool


class Refusal(Frozen):
    cue: str
    kind: CueKind
    reason: str


class Desk(Frozen):
    host: str
    """The id of the character who hosts now."""
    paused: bool
    muted: bool
    resting: bool
    """Several turns in a row went unheard, so the characters speak only when spoken to."""
    awaits_player: bool
    """A player has not said how a line ended, and nothing is said while it may still come back."""
    ended: bool
    left_s: float | None
    """Until the planned end."""
    speaking: Speaking | None
    upcoming: Upcoming | None
    queue: tuple[Waiting, ...]
    """The oldest comments that have no outcome yet."""
    queue_length: int
    owed_gifts: tuple[Waiting, ...]
    owed_count: int
    script: tuple[SectionProgress, ...]
    next_step: str | None
    open_question: str | None
    cues: tuple[PendingCue, ...]
    """The oldest cues that have no outcome yet."""
    refusals: tuple[Refusal, ...]
    """The latest cues that could not be followed."""


def desk(view: ShowView, now: datetime) -> Desk:
    turn = next((turn for turn in view.talk.active_turns() if turn.opened.private_to is None), None)
    step = view.script.steps[view.position] if view.position < len(view.script.steps) else None
    return Desk(
        host=view.host.id,
        paused=view.paused,
        muted=view.muted,
        resting=view.resting,
        awaits_player=view.lost is not None and now < view.lost.until,
        ended=view.ended,
        left_s=max(0.0, (view.ends_at - now).total_seconds()) if view.ends_at else None,
        speaking=_speaking(turn) if turn else None,
        upcoming=_upcoming(view.talk.prepared) if view.talk.prepared else None,
        queue=tuple(_waiting(view, message, now) for message in islice(view.comments.values(), MAX_ROWS)),
        queue_length=len(view.comments),
        owed_gifts=tuple(_waiting(view, message, now) for message in islice(view.gifts.values(), MAX_ROWS)),
        owed_count=len(view.gifts),
        script=tuple(_progress(view, section) for section in view.script.sections),
        next_step=step.point or "".join(step.fixed[view.lines_read :]) if step else None,
        open_question=view.question.text if view.question and view.question.is_open(now) else None,
        cues=tuple(
            PendingCue(cue=cue.posted.cue, kind=cue.posted.kind, text=cue.posted.text)
            for cue in islice(view.cues.values(), MAX_ROWS)
        ),
        refusals=tuple(Refusal(cue=cue.cue, kind=cue.kind, reason=reason) for cue, reason in view.refusals),
    )


def _speaking(turn: Turn) -> Speaking:
    line = next((line.text for line in turn.lines if line.released_at and not line.settled), None)
    return Speaking(turn=turn.id, speaker=turn.opened.speaker, cause=turn.opened.cause, line=line)


def _upcoming(turn: Turn) -> Upcoming:
    ready = turn.written is not None and all(line.voiced or line.held for line in turn.said)
    return Upcoming(speaker=turn.opened.speaker, cause=turn.opened.cause, ready=ready)


def _waiting(view: ShowView, message: Message, now: datetime) -> Waiting:
    posted, prepared = message.posted, view.talk.prepared
    return Waiting(
        id=posted.message,
        viewer=posted.viewer,
        text="" if posted.private else posted.text,
        private=posted.private,
        gift=posted.gift,
        age_s=round(max(0.0, (now - message.at).total_seconds()), 1),
        answering=bool(message.turns) and message.turns[-1].active,
        prepared=prepared is not None and posted.message in prepared.opened.reply_to,
        tries=len(message.turns),
    )


def _progress(view: ShowView, section: Section) -> SectionProgress:
    outcomes = [view.steps_done.get(step) for step in section.steps]
    return SectionProgress(
        heading=section.heading,
        steps=len(outcomes),
        covered=outcomes.count("covered"),
        skipped=outcomes.count("skipped"),
        current=view.position in section.steps,
    )
