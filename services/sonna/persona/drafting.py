"""The work order for one draft, and the events that record its lines."""

from collections.abc import Sequence
from dataclasses import dataclass

from sonna.events.drafts import LineDeclared, LineDrafted
from sonna.events.event import Event
from sonna.persona.brief import Brief, Written
from sonna.persona.model.prompt import Asked
from sonna.persona.plans import Plan


@dataclass(frozen=True, slots=True)
class Order:
    """The request of every persona job."""

    brief: Brief
    plan: Plan
    asked: Asked | None = None
    """The prompt, when a model writes."""


def line_id(turn: str, draft: int, number: int) -> str:
    return f"{turn}-{draft}-{number}"


def line_events(turn: str, draft: int, writer: str, lines: Sequence[Written]) -> list[Event]:
    events: list[Event] = []
    for number, written in enumerate(lines, 1):
        line = line_id(turn, draft, number)
        events += [
            LineDrafted(line=line, turn=turn, draft=draft, text=written.text, emotion=written.emotion, writer=writer),
            LineDeclared(
                line=line,
                claims=written.claims,
                pattern=written.pattern,
                scene=written.scene,
                asks_audience=written.asks_audience,
            ),
        ]
    return events
