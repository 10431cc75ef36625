"""What a check is about. Nothing in it says which lines are lies."""

from dataclasses import dataclass

from sonna.events.scenes import Excerpt


@dataclass(frozen=True, slots=True)
class Sentence:
    line: str
    text: str
    subject: str = ""
    """What it is about, where that is known, since its words may leave it out."""


@dataclass(frozen=True, slots=True)
class Check:
    lines: tuple[Sentence, ...]
    earlier: tuple[Sentence, ...] = ()
    """Every line that binds, oldest first."""
    context: tuple[str, ...] = ()
    """What was said just before the viewer's message, oldest first."""
    asked: str = ""
    """The viewer's message."""
    opening: str = ""
    """What the turn has said so far."""
    cited: tuple[Excerpt, ...] = ()
    """What the writer takes the lines to rest on."""
    up_to: str | None = None
