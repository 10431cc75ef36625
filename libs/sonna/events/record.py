"""A record: an event with its place in a session's log, and its JSON."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import pydantic_core

from sonna.events.catalogue import EVENTS
from sonna.events.event import Event


class Unknown(Event):
    """An event of a later Sonna. It is kept as it came, and no service reads it."""

    type = "unknown"
    owner = "unknown"

    wire_type: str
    wire_version: int
    data: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Record:
    seq: int
    """Counts from 1 without gaps."""
    at: datetime
    """For a decision, the `now` that it was made with. It never runs backwards."""
    event: Event
    by: str = "gateway"
    job: str | None = None
    """Set on a job's result. A record of the gateway's is an input, and every other one a decision."""
    key: str | None = None
    """The idempotency key of an input."""
    traceparent: str | None = None


def timestamp(at: datetime) -> str:
    return at.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def _fields(record: Record, data: object) -> dict[str, Any]:
    event = record.event
    if isinstance(event, Unknown):
        name, version, data = event.wire_type, event.wire_version, event.data
    else:
        name, version = event.type, event.version
    optional = {"job": record.job, "key": record.key, "traceparent": record.traceparent}
    head = {"seq": record.seq, "type": name, "v": version, "at": timestamp(record.at), "by": record.by}
    return head | {field: value for field, value in optional.items() if value is not None} | {"data": data}


def to_json(record: Record) -> dict[str, Any]:
    return _fields(record, record.event.model_dump(mode="json", exclude_none=True))


def to_line(record: Record) -> str:
    """The text of `to_json`, written without building it."""
    return pydantic_core.to_json(_fields(record, record.event), exclude_none=True, by_alias=False).decode()


def read_event(name: str, version: int, data: dict[str, Any]) -> Event:
    """The event in today's shape, upgraded a version at a time."""
    kind = EVENTS.get(name)
    if kind is None or version > kind.version:
        return Unknown(wire_type=name, wire_version=version, data=data)
    for older in range(version, kind.version):
        data = kind.upgrade(older, data)
    return kind.model_validate(data)


def from_json(row: dict[str, Any]) -> Record:
    at = datetime.fromisoformat(row["at"])
    if at.tzinfo is None:
        raise ValueError("at: a time needs its zone")
    event = read_event(row["type"], row["v"], row["data"])
    return Record(row["seq"], at, event, row["by"], row.get("job"), row.get("key"), row.get("traceparent"))
