"""The rubric, and the words that raters read."""

from functools import cache
from pathlib import Path
from typing import Literal

import yaml

from sonna.works.work import Strict

Medium = Literal["text", "sound"]
SCORES = (1, 3, 5)


class Axis(Strict):
    id: str
    name: str
    heading: str
    """Its column's heading on a sheet."""
    medium: Medium
    anchors: tuple[str, str, str]
    """What earns each of `SCORES`."""


class Rubric(Strict):
    axes: tuple[Axis, ...]
    guide: dict[Medium, tuple[str, ...]]
    words: dict[str, str]
    occasions: dict[str, str]
    """What a rater is told of a turn that answers no viewer, by its cause."""

    def of(self, medium: Medium) -> list[Axis]:
        return [axis for axis in self.axes if axis.medium == medium]


@cache
def rubric() -> Rubric:
    return Rubric.model_validate(yaml.safe_load(Path(__file__).with_name("rubric.yaml").read_text(encoding="utf-8")))
