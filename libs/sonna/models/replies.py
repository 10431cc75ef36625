"""Finds the JSON object in a model's reply, whole or as far as it has come. Whatever surrounds it is dropped."""

import json
import re
from bisect import bisect_left
from collections.abc import Collection
from typing import Any, NamedTuple

from pydantic_core import from_json

_OPENING = re.compile(r'\{(?=\s*")')
_DECODER = json.JSONDecoder(strict=False)


class Partial(NamedTuple):
    value: Any
    """With the string that is still being written, as far as it goes."""
    in_string: bool
    closed: bool
    end: int
    """How much of the text it takes."""


def partial(text: str) -> Partial:
    """The JSON value that `text` begins with, up to its end or to the first thing in it that is not JSON."""
    try:
        value, end = _DECODER.raw_decode(text)
        return Partial(from_json(text[:end], allow_partial=True), in_string=False, closed=True, end=end)
    except (ValueError, RecursionError):
        pass
    if _parsed(text) is None:
        text = text[: max(0, bisect_left(range(len(text)), True, key=lambda at: _parsed(text[: at + 1]) is None))]
    value = _parsed(text)
    in_string = value is not None and value != from_json(text, allow_partial=True)
    return Partial(value, in_string, closed=False, end=len(text))


def last_object(text: str, keys: Collection[str]) -> dict[str, Any] | None:
    """The last outermost object that has one of `keys`. A model that thinks aloud may try out others before it."""
    found, end = None, 0
    for opening in _OPENING.finditer(text):
        if opening.start() >= end:
            read = partial(text[opening.start() :])
            end = opening.start() + read.end
            found = read.value if isinstance(read.value, dict) and read.value.keys() & keys else found
    return found


def _parsed(text: str) -> Any:
    try:
        return from_json(text, allow_partial="trailing-strings")
    except ValueError:
        return None
