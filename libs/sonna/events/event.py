"""What every event has."""

from typing import Any, ClassVar

from sonna.works.work import Frozen


class Event(Frozen):
    """An immutable fact about one session.

    A new field needs a default. Any other change needs a higher `version`, and an `upgrade` from the one before.
    """

    type: ClassVar[str]
    """The wire name, which never changes."""
    owner: ClassVar[str]
    """The one service that records it."""
    version: ClassVar[int] = 1

    @classmethod
    def upgrade(cls, version: int, data: dict[str, Any]) -> dict[str, Any]:
        """Turns the data of `version` into that of `version + 1`."""
        return data
