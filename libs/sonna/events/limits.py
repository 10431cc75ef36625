"""The spoiler limit, and how it moves within a session."""

from typing import Literal

from sonna.events.event import Event
from sonna.works.spoilers import Limit
from sonna.works.work import Frozen

LimitOutcome = Literal[
    "placed",
    "rough",
    "kept",
    "ahead",
    "lifted",
    "unplaced",
    "unstarted",
    "checking",
    "waiting",
    "holding",
    "shared",
    "recalled",
]
Firmness = Literal["faint", "inferred", "firm"]


class LimitRead(Frozen):
    """What a message meant for the limit. Fixed lines answer it."""

    outcome: LimitOutcome
    """The limit was `placed`; placed `rough`ly, on the early side; `kept` or `lifted`; or the message asks what
    lies `ahead`. The viewer's place is `unplaced`, the work as good as `unstarted`, or the character is `checking`
    whether they have finished. Talk of the story then finds her `waiting` to be told, and after that `holding` back.
    A show's limit is `shared`, so that no one viewer moves it. One that is `recalled` comes from an earlier chat."""
    counted_in: Literal["episode", "chapter", "arc"] | None = None
    """The parts by which the viewer may be asked."""
    asks_more: bool = False
    """The message also asks something, which a second turn answers under the new limit."""
    firmness: Firmness = "firm"
    """Of the limit after it. A `faint` one lapses with the next message that does not bear it out, an `inferred` one
    when the viewer recalls the story's end, and a `firm` one only at their word."""


class LimitSet(Event):
    """A viewer said how far they have come. Turns that open from here on are under this limit."""

    type = "limit.set"
    owner = "director"

    message: str
    limit: Limit | None = None
    """Null lifts it."""


class LimitChosen(Event):
    """The limit was changed in the page or through the API. An open turn that may go beyond it is taken again."""

    type = "limit.chosen"
    owner = "gateway"

    limit: Limit | None = None
    """Null lifts it."""
