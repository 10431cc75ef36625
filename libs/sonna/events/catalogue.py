"""Every event type, by its wire name."""

from sonna.events import audio, calls, checks, drafts, jobs, messages, playback, scenes, sessions, show, turns, verdicts
from sonna.events.event import Event

EVENTS: dict[str, type[Event]] = {
    value.type: value
    for module in (sessions, messages, show, turns, scenes, drafts, calls, checks, verdicts, audio, playback, jobs)
    for value in vars(module).values()
    if isinstance(value, type) and issubclass(value, Event) and value is not Event
}
