"""What players' reports prove. Delivery records it, and the director folds it too, so as not to run ahead of that."""

from dataclasses import dataclass, field
from datetime import datetime

from sonna.events.conversation import Conversation, Line
from sonna.events.playback import LineCorrected, LineReleased, LineSettled, PlaybackReported
from sonna.events.playing import Playing
from sonna.events.record import Record
from sonna.events.sessions import RevealRequested
from sonna.events.show import CuePosted
from sonna.events.turns import TurnCancelled

READS = frozenset(
    event.type
    for event in (LineReleased, PlaybackReported, LineSettled, LineCorrected, RevealRequested, TurnCancelled, CuePosted)
)


@dataclass(slots=True)
class Hearing:
    playing: Playing | None = None
    correctable: dict[str, Playing] = field(default_factory=dict)
    """Settled voice lines that were not heard in full."""
    corrections: dict[str, LineCorrected] = field(default_factory=dict)
    """Proved, and not yet recorded."""


def evolve(state: Hearing, talk: Conversation, record: Record) -> None:
    playing, at = state.playing, record.at
    match event := record.event:
        case LineReleased() if (line := talk.lines[event.line]).voiced and line.turn.aloud:
            state.playing = Playing(line.voiced, at)
        case PlaybackReported() if playing and playing.voiced.line == event.line:
            playing.report(event, at)
        case PlaybackReported() if (late := talk.lines.get(event.line)) and late.settled and late.released_at:
            _reported_late(state, late, event, at)
        case LineSettled() if playing and playing.voiced.line == event.line:
            state.playing = None
            if event.state != "heard":
                state.correctable[event.line] = playing
        case LineCorrected():
            state.corrections.pop(event.line, None)
            if event.state == "heard":
                state.correctable.pop(event.line, None)
        case RevealRequested() if playing:
            playing.stopped_at = playing.stopped_at or at
        case TurnCancelled() if playing and talk.lines[playing.voiced.line].turn.id == event.turn:
            playing.stopped_at = playing.stopped_at or at
        case CuePosted(kind="mute") if playing:
            playing.muted_at = playing.muted_at or at


def _reported_late(state: Hearing, line: Line, report: PlaybackReported, at: datetime) -> None:
    if playing := state.correctable.get(line.id):
        playing.report_late(report, at)
        proved = playing.settlement(line.text)
    elif report.state == "finished" and not report.muted and not line.turn.aloud:
        proved = LineSettled(line=line.id, state="heard", heard_chars=len(line.text))
    else:
        return
    if proved.heard_chars > len(line.heard_text):
        state.corrections[line.id] = LineCorrected(**dict(proved))
