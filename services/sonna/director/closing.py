"""Closes turns, and gives each message, cue and script step the outcome that what was heard has earned."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sonna.director import theorist
from sonna.director.audience import MAX_TAKES, lost_answer, thanks_heard, was_lost
from sonna.director.opening import COMMENT_LIFE, take
from sonna.director.state import Director
from sonna.events.conversation import Line, Message, Turn
from sonna.events.event import Event
from sonna.events.live.view import is_over
from sonna.events.messages import MessageOutcome, MessageSettled
from sonna.events.sessions import SessionClosed
from sonna.events.show import CueSettled, ScriptAdvanced
from sonna.events.turns import TurnCancelled, TurnClosed, TurnOutcome

MAX_TRIES = 2
"""How many turns a comment, a cue or a script step gets when its audio fails."""
REVEAL_WAIT = timedelta(seconds=10)
"""How long the reveal waits for a lost player, whose reports can correct nothing once the session has closed."""


def awaited_until(state: Director) -> datetime | None:
    """Until when nothing is concluded or begun aloud, since a lost player may yet report what it played."""
    lost, talk = state.view.lost, state.view.talk
    if lost is None or (reveal_at := talk.reveal_requested_at) is None:
        return lost.until if lost else None
    return min(lost.until, max(reveal_at, talk.lines[lost.line].settled_at or reveal_at) + REVEAL_WAIT)


def is_awaiting(state: Director, now: datetime) -> bool:
    until = awaited_until(state)
    return until is not None and now < until


def wake_at(state: Director) -> datetime | None:
    talk = state.view.talk
    closes = talk.reveal_requested_at and not (talk.closed or talk.open_turns or talk.open_lines)
    return awaited_until(state) if closes or any(_is_finished(t) for t in talk.open_turns.values()) else None


def close_turns(state: Director, now: datetime) -> list[Event]:
    for turn in state.view.talk.open_turns.values():
        if _is_finished(turn) and not (turn.aloud and is_awaiting(state, now)):
            outcome = _outcome(turn)
            events: list[Event] = [TurnClosed(turn=turn.id, outcome=outcome), *_cue_outcomes(state, turn)]
            whole = outcome == "spoken" and not (_was_cut(turn) or was_lost(turn))
            if whole and not state.view.talk.reveal_requested_at and (theory := theorist.join(state, turn, now)):
                return [*events, *take(state, theory, now)]
            if whole and _only_acknowledged(state, turn):
                return events
            return [*events, *_message_outcomes(state, turn, now)]
    return []


def _only_acknowledged(state: Director, turn: Turn) -> bool:
    """Whether the turn took a limit from a message that also asks something, and so gets another turn."""
    item = state.queue.get(turn.opened.reply_to[0]) if turn.opened.cause == "limit" else None
    return bool(item and item.limit and item.limit.asks_more)


def settle_heard(state: Director) -> list[Event]:
    """Gifts and script steps wait for what was heard, which in a text session is known only after their turn."""
    events: list[Event] = [
        MessageSettled(message=gift, outcome="answered")
        for gift, turn in state.thanking.items()
        if turn.closed and thanks_heard(turn)
    ]
    if state.stepping and is_over(state.stepping):
        events.append(_step_outcome(state, state.stepping))
    elif (
        state.corrected_step
        and not state.stepping
        and _gains(state, late := _step_outcome(state, state.corrected_step))
    ):
        events.append(late)
    return events


def close_session(state: Director, now: datetime) -> list[Event]:
    """After `reveal.requested`: every turn is cancelled, and once the last line is settled, all else."""
    talk = state.view.talk
    if talk.open_turns or talk.open_lines:
        return [TurnCancelled(turn=turn.id, reason="reveal") for turn in talk.active_turns()]
    if is_awaiting(state, now):
        return []
    waiting = (*state.view.comments, *state.view.gifts)
    return [
        *(MessageSettled(message=message, outcome="expired", reason="reveal") for message in waiting),
        *(CueSettled(cue=cue, outcome="dropped", reason="reveal") for cue in state.view.cues),
        SessionClosed(),
    ]


def _is_finished(turn: Turn) -> bool:
    return bool(turn.written or turn.cancelled_at) and all(_is_done(line) for line in turn.said)


def _is_done(line: Line) -> bool:
    return line.settled is not None or (line.released_at is not None and not line.turn.aloud)


def _reached(turn: Turn) -> bool:
    """Whether any of it was heard, or in text, shown."""
    return bool(turn.heard_text) if turn.aloud else any(line.released_at for line in turn.said)


def _was_cut(turn: Turn) -> bool:
    return any(line.settled and (line.settled.state == "partial" or _reason(line) == "cancelled") for line in turn.said)


def _reason(line: Line) -> str | None:
    return line.settled.reason if line.settled else None


def _outcome(turn: Turn) -> TurnOutcome:
    if turn.cancelled_at:
        return "cancelled"
    return "spoken" if _reached(turn) else "unheard" if turn.said else "skipped"


def _why_unheard(state: Director, turn: Turn) -> str:
    if turn.cancelled_at:
        return state.cancelled_for[turn.id]
    return next(filter(None, map(_reason, turn.said)), "unwritten")


def player_came_since(state: Director, turn: Turn) -> bool:
    """A player that only stops a line wants no more of it. One that connects afterwards has missed it."""
    began = next((line.released_at for line in turn.said if line.released_at), turn.at)
    return state.player_came_at is not None and state.player_came_at > began


def _deserves_another(state: Director, turn: Turn, tries: int) -> bool:
    """A turn that a cue pushed aside is taken again, and so, once, is one whose audio failed."""
    reason = _why_unheard(state, turn)
    return reason not in ("stop", "reveal") if turn.cancelled_at else reason in ("held", "failed") and tries < MAX_TRIES


def _message_outcomes(state: Director, turn: Turn, now: datetime) -> Iterator[MessageSettled]:
    for message in turn.messages:
        if message.settled is not None or message.posted.message in state.view.gifts:
            continue
        fresh = not state.view.live or now < message.at + COMMENT_LIFE
        if not (fresh and lost_answer(message) and player_came_since(state, turn)):
            yield from _message_outcome(state, turn, message)


def _message_outcome(state: Director, turn: Turn, message: Message) -> Iterator[MessageSettled]:
    name = message.posted.message
    if turn.opened.cause == "theory":
        yield MessageSettled(message=name, outcome="answered")
    elif reached := [each for each in message.turns if _reached(each)]:
        outcome: MessageOutcome = "grouped" if len(reached[-1].messages) > 1 else "answered"
        yield MessageSettled(message=name, outcome=outcome, reason="partial" if all(map(_was_cut, reached)) else None)
    elif not _deserves_another(state, turn, len(message.turns)):
        reason = _why_unheard(state, turn)
        # A chat's message never expires: it had its answer, and the reason says that nobody heard it.
        outcome = "expired" if state.view.live or reason == "reveal" else "answered"
        yield MessageSettled(message=name, outcome=outcome, reason=reason)


def _cue_outcomes(state: Director, turn: Turn) -> Iterator[CueSettled]:
    for cue in turn.opened.cues:
        if was_lost(turn) and player_came_since(state, turn) and state.view.cues[cue].tries < MAX_TAKES:
            continue
        if _reached(turn):
            yield CueSettled(cue=cue)
        elif not _deserves_another(state, turn, state.view.cues[cue].tries):
            yield CueSettled(cue=cue, outcome="dropped", reason=_why_unheard(state, turn))


def _step_outcome(state: Director, turn: Turn) -> ScriptAdvanced:
    """A step that nobody heard keeps its place.

    A line that was more than half heard is not read again, and neither is one that the operator stopped.
    """
    step, fixed = turn.opened.script_step or 0, turn.opened.fixed
    read = max((n for n, line in enumerate(turn.said, 1) if len(line.heard_text) * 2 > len(line.text)), default=0)
    finished = turn.written is not None and read == len(turn.said)
    if read and (finished or not fixed or read >= len(fixed)):
        return ScriptAdvanced(step=step, outcome="covered")
    if state.cancelled_for.get(turn.id) == "stop":
        read = max((n for n, line in enumerate(turn.said, 1) if line.released_at), default=0)
    tries = sum(each.opened.script_step == step and not each.cancelled_at for each in state.recent)
    broken = not read and _why_unheard(state, turn) in ("held", "failed") and tries >= MAX_TRIES
    if broken or (read and read >= len(fixed)) or (not turn.said and not turn.cancelled_at):
        return ScriptAdvanced(step=step, outcome="skipped")
    read_before = len(state.view.script.steps[step].fixed) - len(fixed)
    return ScriptAdvanced(step=step, outcome="interrupted", lines_read=read_before + read)


def _gains(state: Director, late: ScriptAdvanced) -> bool:
    view = state.view
    if late.outcome == "covered":
        return late.step not in view.steps_done
    return late.step == view.position and late.lines_read > view.lines_read
