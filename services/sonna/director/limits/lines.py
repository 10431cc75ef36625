"""The fixed lines that acknowledge a limit or ask for one. No writer sees the work for them, so none can spoil it."""

from functools import cache
from typing import Any

import yaml

from sonna.cast.character import Character
from sonna.cast.manner import in_manner
from sonna.director.limits.words import DATA
from sonna.events.limits import LimitRead
from sonna.works.spoilers import Limit


@cache
def _table() -> dict[str, Any]:
    table: dict[str, Any] = yaml.safe_load((DATA / "lines.yaml").read_text(encoding="utf-8"))
    return table


def lines(read: LimitRead, limit: Limit | None, speaker: Character, turn: int) -> tuple[str, ...]:
    """`turn` varies the wording."""
    wordings = _table()["shared_without_limit" if read.outcome == "shared" and limit is None else read.outcome]
    label = limit.label if limit else ""
    if read.outcome == "shared" and label.startswith("「"):
        # A scene's title could be the very spoiler that the viewer fears.
        label = "物語の途中"
    slots = {"label": label, "how": _table()["how"][read.counted_in or "scene"]}
    return tuple(_worded(line, slots, speaker, turn + n) for n, line in enumerate(wordings[turn % len(wordings)]))


def _worded(line: str, slots: dict[str, str], speaker: Character, turn: int) -> str:
    casual, polite = (wording.format(**slots) for wording in line.split(" | "))
    if speaker.endings:
        return in_manner(casual, speaker, turn)
    return polite if speaker.speech == "polite" else casual
