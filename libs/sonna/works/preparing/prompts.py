"""What the kinds of call share: their words, and a reply's shape, in which a broken item costs only itself."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from sonna.models.provider import ModelFailure, Prompt
from sonna.models.replies import last_object

REPLY_TOKENS = 4800
"""With the longest prompt, it fits a context of 8,192."""


class Shape(BaseModel):
    """The schema asks for every key. A reply may leave out, or give null for, one that has a default."""

    model_config = ConfigDict(
        frozen=True, extra="ignore", str_strip_whitespace=True, json_schema_serialization_defaults_required=True
    )

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given


S = TypeVar("S", bound=Shape)


def at_most(count: int) -> Any:
    """A list that may be left out. The schema bounds it, since a small model would repeat an item without end."""
    return Field(default=(), json_schema_extra={"maxItems": count})


@cache
def wording() -> dict[str, str]:
    words: dict[str, str] = yaml.safe_load(Path(__file__).with_name("prompts.yaml").read_text(encoding="utf-8"))
    return words


def prompt(kind: str, rows: list[str], shape: type[Shape], temperature: float) -> Prompt:
    schema = shape.model_json_schema(mode="serialization")
    system = wording()[kind].replace("{on_opinions}", wording()["on_opinions"])
    return Prompt(system, "\n".join(rows), schema, REPLY_TOKENS, temperature)


def parsed(reply: str, shape: type[S]) -> S:
    """As much of it as arrived, or a `ModelFailure`."""
    try:
        return shape.model_validate(last_object(reply, shape.model_fields))
    except ValidationError:
        raise ModelFailure("malformed", "the reply was not the JSON that was asked for") from None
