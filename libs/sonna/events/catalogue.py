"""Every event type, by its wire name."""

from sonna.events import (
    audio,
    calls,
    checks,
    drafts,
    jobs,
    limits,
    messages,
    playback,
    scenes,
    sessions,
    show,
    turns,
    verdicts,
    viewers,
)
from sonna.events.event import Event

_OF_SESSIONS = (sessions, messages, limits, show, viewers)
_OF_TURNS = (turns, scenes, drafts, calls, checks, verdicts, audio, playback, jobs)

EVENTS: dict[str, type[Event]] = {
    value.type: value
    for module in (*_OF_SESSIONS, *_OF_TURNS)
    for value in vars(module).values()
    if isinstance(value, type) and issubclass(value, Event) and value is not Event
}
