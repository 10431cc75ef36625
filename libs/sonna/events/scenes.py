"""What a turn is about. Every turn gets one topic decision, and then one `scene.retrieved`."""

from collections.abc import Iterable

from sonna.events.event import Event
from sonna.works.work import Fact, Frozen


class TopicKept(Event):
    type = "topic.kept"
    owner = "topic"

    turn: str
    query: str = ""
    """The message with its pronouns resolved. Empty when the turn has nothing to look up."""
    other_work: str | None = None
    """The title of another story that the message is about."""


class TopicShifted(Event):
    """The old topic's history leaves the prompt. The ledger stays."""

    type = "topic.shifted"
    owner = "topic"

    turn: str
    query: str
    """The message with its pronouns resolved."""
    other_work: str | None = None


class SceneRef(Frozen):
    id: str
    title: str
    position: int | None = None


class Excerpt(Frozen):
    """A passage or a fact, as a model is shown it."""

    text: str
    heading: str = ""
    """A passage has its scene's title, and a fact none."""
    scene: str | None = None
    source: str | None = None
    """The ids of its scene and its source in the work."""
    place: int | None = None
    """A passage's number in the work."""


def in_reading_order(excerpts: Iterable[Excerpt]) -> tuple[Excerpt, ...]:
    """Passages as the work has them, and then facts."""
    return tuple(sorted(excerpts, key=lambda each: (each.place is None, each.place or 0)))


class SceneRetrieved(Event):
    type = "scene.retrieved"
    owner = "retrieval"

    turn: str
    scene: SceneRef | None = None
    """The current scene: just found, or kept from earlier turns."""
    fresh: bool = False
    """This turn came to the scene: its message found it, or a silence moved on to it."""
    described: str | None = None
    """The viewer's own description, which is the scene where no passage holds it. Nothing in it counts as true."""
    passages: tuple[str, ...] = ()
    """Best first."""
    facts: tuple[Fact, ...] = ()
    """The canon that bears on the message and the scene, best first, and of bounded size."""
    suggestions: tuple[SceneRef, ...] = ()
    """Scenes to offer when none was found."""
    material: tuple[Excerpt, ...] = ()
    """For a model that writes: what was found for this turn's words, whichever scene the talk is in. Best first."""
    seen_up_to: str | None = None
    """The title of the scene at the spoiler limit."""
