"""Makes a day's quota last to the end of the show, counting what earlier shows of that day have spent."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta, timezone
from pathlib import Path
from typing import Literal

from sonna.storage import write_atomically
from sonna.works.work import Frozen

CHAT_UNITS, LOOKUP_UNITS = 5, 1
UNPLANNED = timedelta(hours=3)
"""How much longer a show without a planned end is always taken to last."""
OVERRUN = timedelta(minutes=20)
LONGEST_GAP_S = 120.0
_PACIFIC = timezone(timedelta(hours=-8))
"""Quotas are reset at midnight there. In summer that comes an hour before Sonna counts on it."""


class Spent(Frozen):
    format: Literal[1] = 1
    day: date
    units: int = 0


def gap_s(units_left: int, at: datetime, ends_at: datetime | None) -> float:
    """The time between two polls at which the units last to the end, or to the next reset."""
    left = UNPLANNED if ends_at is None else max(ends_at - at, timedelta()) + OVERRUN
    reset = datetime.combine(_day(at) + timedelta(days=1), time(), _PACIFIC)
    return min(min(left, reset - at).total_seconds() * CHAT_UNITS / max(units_left, 1), LONGEST_GAP_S)


def spend(home: Path, units: int, at: datetime) -> int:
    """Counts a call, and gives the day's total."""
    path, spent = home / "connectors" / "youtube-quota.json", Spent(day=_day(at))
    with suppress(OSError, ValueError):
        stored = Spent.model_validate_json(path.read_bytes())
        spent = stored if stored.day == spent.day else spent
    spent = Spent(day=spent.day, units=spent.units + units)
    with suppress(OSError):
        write_atomically(path, spent.model_dump_json().encode(), durable=False)
    return spent.units


def _day(at: datetime) -> date:
    return at.astimezone(_PACIFIC).date()
