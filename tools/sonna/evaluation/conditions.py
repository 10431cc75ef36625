"""Conditions as users write them, and whether a model can do what one asks."""

import asyncio
import sys
import unicodedata
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError, field_validator

from sonna.cast.voices import EngineName
from sonna.errors import Mistake, NotFound, Unavailable, explain
from sonna.events.sessions import Writing
from sonna.japanese.forms import Typed, form
from sonna.models.provider import ModelFailure
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.models.trial import takes_effort, try_model
from sonna.rehearsal.scenario import Flag
from sonna.settings import load
from sonna.works.work import Frozen, Strict

FORMAT = 1
SHIPPED = Path(__file__).with_name("conditions.yaml")
MAX_CONDITIONS = 8


class Change(Strict):
    """A condition as it is written. What it leaves out stays as it is."""

    name: Annotated[str, Field(min_length=1, max_length=60), Typed]
    model: Annotated[str, Typed] | None = None
    size_up: Flag | None = None
    effort: Annotated[Literal["auto", "none", "low"], Typed] | None = None
    declare_claims: Flag | None = None
    instructions: Annotated[str, Field(max_length=2000)] | None = None
    """An addition to the writer's prompt."""
    voice: Annotated[EngineName, Typed] | None = None

    @field_validator("model")
    @classmethod
    def _names_a_model(cls, model: str) -> str | None:
        try:
            return ModelSettings(model=model).model
        except ValidationError as error:
            raise ValueError(explain(error).removeprefix("model: ")) from None


class _File(Strict):
    conditions: tuple[Change, ...] = Field(min_length=1, max_length=MAX_CONDITIONS)

    @field_validator("conditions")
    @classmethod
    def _differ_in_name(cls, conditions: tuple[Change, ...]) -> tuple[Change, ...]:
        names = [each.name for each in conditions]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"two are named {twice!r}: give each a name of its own")
        return conditions


class Setup(Frozen):
    """A condition with nothing left to the settings."""

    name: str
    writing: Writing
    voice: EngineName


def load_conditions(path: Path = SHIPPED) -> tuple[Change, ...]:
    with form(path, "list of conditions", FORMAT) as data:
        return _File.model_validate(data).conditions


def named_conditions(words: Sequence[str]) -> list[Change]:
    """Each word is a shipped condition, a conditions file, or KEY=VALUE, which applies to all the others."""
    shipped, changes, pairs = {each.name: each for each in load_conditions()}, [], {}
    for word in words:
        key, equals, value = word.replace("＝", "=", 1).partition("=")
        key, name = (unicodedata.normalize("NFKC", text).strip() for text in (key, word))
        if equals and key in Change.model_fields:
            pairs[key] = value
        elif name in shipped:
            changes.append(shipped[name])
        elif not equals and (Path(word).suffix or "/" in word):
            changes += load_conditions(Path(word))
        else:
            choices = f"{', '.join(shipped)}, a file, or KEY=VALUE with one of {', '.join(Change.model_fields)}"
            raise NotFound(f"there is no condition {word[:80]!r}: give {choices}")
    bases = [each.model_dump(exclude_none=True) for each in changes] or [{"name": " ".join(words)[:60]}]
    try:
        return [Change.model_validate(base | pairs) for base in bases]
    except ValidationError as error:
        raise Mistake(f"--with is not valid: {explain(error)}") from None


def set_up(change: Change, writing: Writing, voice: EngineName) -> Setup:
    settings, model = load(ModelSettings), change.model or writing.model
    given = {
        "size_up": change.size_up,
        "effort": change.effort,
        "declares_claims": change.declare_claims,
        "instructions": change.instructions,
    }
    limits = {
        "requests_per_minute": None if model == OFFLINE else settings.per_minute(model),
        "requests_per_day": None if model == OFFLINE else settings.daily_pace(model),
    }
    checker = writing.checker if model == writing.model else settings.checker_beside(model)
    update = {"model": model, "checker": checker, **limits}
    update |= {key: value for key, value in given.items() if value is not None}
    return Setup(name=change.name, writing=writing.model_copy(update=update), voice=change.voice or voice)


def sort_out(changes: Sequence[Change], writing: Writing, voice: EngineName) -> tuple[list[Setup], dict[str, str]]:
    """The conditions that can be run, and for each other one why not. A model that cannot be called is a `Mistake`."""
    setups = [set_up(change, writing, voice) for change in changes]
    require_models(setups)
    asked_to_reason = dict.fromkeys(setup.writing.model for setup in setups if setup.writing.effort == "low")
    reasoning = {model for model in asked_to_reason if _reasons(model)}
    reasons = (_unsupported(change, setup, reasoning) for change, setup in zip(changes, setups, strict=True))
    left_out = {setup.name: why for setup, why in zip(setups, reasons, strict=True) if why}
    return [setup for setup in setups if setup.name not in left_out], left_out


def require_models(setups: Sequence[Setup]) -> None:
    """Else the composer would write in a model's place, under the condition's name."""
    for model in dict.fromkeys(setup.writing.model for setup in setups):
        _require(model)


def _require(model: str) -> None:
    if problem := load(ModelSettings).missing(model):
        raise Mistake(problem)
    trial = asyncio.run(try_model(model, on_loading=partial(print, file=sys.stderr)))
    if trial.mistaken:
        raise Mistake(str(trial))
    if trial.verdict not in ("ok", "offline"):
        raise Unavailable(f"{model}: {trial.detail}: try again when it answers")


def _reasons(model: str) -> bool:
    try:
        return asyncio.run(takes_effort(model))
    except ModelFailure as failure:
        raise Unavailable(f"{model}: {failure}: try again when it answers") from None


def _unsupported(change: Change, setup: Setup, reasoning: set[str]) -> str | None:
    model = setup.writing.model
    if model != OFFLINE:
        is_ignored = setup.writing.effort == "low" and model not in reasoning
        return f"{model} takes no reasoning effort" if is_ignored else None
    wanted = {
        "sizing-up": change.size_up,
        "reasoning effort": change.effort == "low",
        "instructions": change.instructions,
    }
    lacks = " or ".join(what for what, is_wanted in wanted.items() if is_wanted)
    return f"it needs a model, since the composer takes no {lacks}" if lacks else None
