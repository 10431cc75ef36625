"""The operator's cues: what each one outdates, and whether it can be followed."""

from datetime import datetime, timedelta

from sonna.director.state import Director
from sonna.events.conversation import Turn
from sonna.events.event import Event
from sonna.events.live.view import MAX_EXTENSION_MINUTES, Cue, ShowView, character_named, extension
from sonna.events.show import CuePosted, CueSettled
from sonna.events.turns import Cause, TurnCancelled

SPOKEN = ("card", "guest", "game")
GAME_FRESH = timedelta(seconds=12)

_UNPROMPTED: tuple[Cause, ...] = ("script", "silence", "theory", "reaction")


def follow(state: Director, now: datetime) -> list[Event]:
    """Follows the first cue that asks for anything now."""
    view = state.view
    if not view.cues:
        return []
    for cue in view.cues.values():
        if reason := _refusal(view, cue.posted):
            return [CueSettled(cue=cue.posted.cue, outcome="refused", reason=reason)]
        events: list[Event] = [
            TurnCancelled(turn=turn.id, reason=cue.posted.kind)
            for turn in view.talk.active_turns()
            if _outdates(view, cue, turn)
        ]
        if cue.posted.kind == "stop":
            events += [_dropped(other, "stopped") for other in waiting(view, *SPOKEN) if _came_before(view, other, cue)]
        if cue.posted.kind not in SPOKEN:
            events.append(CueSettled(cue=cue.posted.cue))
        if events:
            return events
    games = waiting(view, "game")
    return [_dropped(cue, "stale") for cue in games if cue is not games[-1] or now >= cue.at + GAME_FRESH]


def wake_at(view: ShowView) -> datetime | None:
    games = waiting(view, "game")
    return games[0].at + GAME_FRESH if games else None


def waiting(view: ShowView, *kinds: str) -> list[Cue]:
    """Cues of these kinds that no turn is taking up, oldest first."""
    if not view.cues:
        return []
    taken = {cue for turn in view.talk.open_turns.values() for cue in turn.opened.cues}
    return [cue for cue in view.cues.values() if cue.posted.kind in kinds and cue.posted.cue not in taken]


def _came_before(view: ShowView, cue: Cue, other: Cue) -> bool:
    return next(each for each in view.cues.values() if each is cue or each is other) is cue


def _dropped(cue: Cue, reason: str) -> CueSettled:
    return CueSettled(cue=cue.posted.cue, outcome="dropped", reason=reason)


def _outdates(view: ShowView, cue: Cue, turn: Turn) -> bool:
    opened, target = turn.opened, cue.posted.text.strip()
    if cue.posted.kind in ("delete", "ban"):
        return bool(view.withheld.known_to(turn))
    if opened.private_to is not None or turn.number > cue.after_turns:
        return False
    match cue.posted.kind:
        case "stop" | "pause" | "mute" | "guest":
            return True
        case "card":
            return opened.cause != "card"
        case "character":
            return character_named(view, target) != view.host
        case "jump":
            return opened.cause in _UNPROMPTED
        case "skip":
            return opened.script_step == view.position
        case "game":
            return opened.cause == "silence" and not any(line.released_at for line in turn.lines)
    return False


def _refusal(view: ShowView, cue: CuePosted) -> str | None:
    if cue.kind in (*SPOKEN, "delete", "ban", "unban") and not cue.text.strip():
        return f"a {cue.kind} cue needs a text"
    if cue.kind == "jump" and view.script.find(cue.text) is None:
        headings = ", ".join(section.heading for section in view.script.sections[:20])
        return f"the script has no such heading: choose one of {headings}" if headings else "the show has no script"
    if cue.kind == "skip" and view.position >= len(view.script.steps):
        return "the script has no step left"
    if cue.kind == "character" and character_named(view, cue.text) is None:
        return f"there is no such character: choose one of {', '.join(each.id for each in view.talk.started.cast)}"
    if cue.kind == "extend" and view.ends_at is None:
        return "the show has no planned end"
    if cue.kind == "extend" and extension(cue.text) is None:
        return f"give the minutes to add, from 1 to {MAX_EXTENSION_MINUTES}"
    return None
