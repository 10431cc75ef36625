"""Each error in Japanese, for a page to show: its cause, and its mend."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from sonna.errors import Invalid, Mistake
from sonna.works.work import Frozen

_MAX_ABOUT_CHARS = 80
_MAX_PROBLEMS = 3
_OTHER = "other"


class Wording(Frozen):
    causes: dict[str, str]
    statuses: dict[int, str]
    rules: dict[str, str]
    mends: dict[str, str]
    fields: dict[str, str]


@cache
def wording() -> Wording:
    return Wording.model_validate(yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")))


def of_status(status: int) -> str:
    statuses = wording().statuses
    return statuses.get(status) or statuses[500 if status >= 500 else 400]


def of_mistake(mistake: Mistake, status: int) -> str:
    if isinstance(mistake, Invalid):
        return of_invalid(mistake.problems)
    sentence = wording().causes.get(mistake.code or "")
    return sentence.format(about=str(mistake.about)[:_MAX_ABOUT_CHARS]) if sentence else of_status(status)


def of_invalid(problems: Sequence[Mapping[str, Any]]) -> str:
    """`problems` are as pydantic lists them."""
    return "".join(dict.fromkeys(map(_of_problem, problems[:_MAX_PROBLEMS])))


def _of_problem(problem: Mapping[str, Any]) -> str:
    words = wording()
    field = next((name for name in reversed(problem["loc"]) if name in words.fields), _OTHER)
    blanks = {"field": words.fields[field], "mend": words.mends.get(field, words.mends[_OTHER])}
    return words.rules.get(problem["type"], words.rules[_OTHER]).format_map(problem.get("ctx", {}) | blanks)
