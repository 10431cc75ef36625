"""What the rules ask of the effects."""

from dataclasses import dataclass

from sonna.events.scenes import SceneRetrieved
from sonna.events.sessions import PinnedWork


@dataclass(frozen=True, slots=True)
class Lookup:
    turn: str
    work: PinnedWork
    query: str
    current: SceneRetrieved | None = None
    """Where this audience is. None at first, and after a shift."""
    before: SceneRetrieved | None = None
    """Where it was, shift or no shift. "What came next?" counts from there."""
    may_move: bool = False
    """A scene that the query finds replaces the current one although the topic was kept, as after a correction."""
    variety: int = 0
    """Varies the suggestions from turn to turn."""
    text: str = ""
    """What a model's material is sought for: the turn's own words, as they were put."""
    context: str = ""
    """The exchange before them, on which they may lean."""
    wants_material: bool = False
