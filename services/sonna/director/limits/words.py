"""The word classes of `data/words.yaml`."""

import re
from functools import cache
from pathlib import Path

import yaml

DATA = Path(__file__).with_name("data")


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    table = yaml.safe_load((DATA / "words.yaml").read_text(encoding="utf-8"))
    return {name: re.compile(written) for name, written in table["patterns"].items()}


def pattern(name: str) -> re.Pattern[str]:
    return _patterns()[name]


def has(name: str, text: str) -> bool:
    return pattern(name).search(text) is not None


def without(text: str, *names: str) -> str:
    for name in names:
        text = pattern(name).sub("", text)
    return text
