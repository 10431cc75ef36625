"""A retake: a turn that says again what an earlier one seemed to have lost."""

from sonna.events.conversation import Conversation, Turn
from sonna.events.playback import PlaybackReported


def needless(talk: Conversation, report: PlaybackReported) -> list[Turn]:
    """The unfinished retakes of a settled line, if `report` says that more of it was played than the record has.

    The gateway stops them and delivery drops them as the report is recorded, so neither waits for the other.
    """
    line = talk.lines.get(report.line)
    if line is None or line.settled is None or line.settled.state == "heard" or report.muted:
        return []
    if report.state != "finished" and (report.position_ms or 0) <= (line.settled.heard_ms or 0):
        return []
    unfinished = dict.fromkeys([*talk.active_turns(), *(each.turn for each in talk.open_lines.values())])
    return [turn for turn in unfinished if turn.number > line.turn.number and _same_task(turn, line.turn)]


def _same_task(turn: Turn, earlier: Turn) -> bool:
    ours, theirs = turn.opened, earlier.opened
    if ours.cause != theirs.cause:
        return False
    if ours.cause == "script":
        return ours.script_step == theirs.script_step
    return not {*ours.reply_to, *ours.cues}.isdisjoint({*theirs.reply_to, *theirs.cues})
