"""The word classes of `words.yaml`."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml

_DIGITS = "〇一二三四五六七八九"


@cache
def _table() -> dict[str, Any]:
    table: dict[str, Any] = yaml.safe_load(Path(__file__).with_name("words.yaml").read_text(encoding="utf-8"))
    return table


@cache
def pattern(name: str) -> re.Pattern[str]:
    return re.compile(_table()["patterns"][name])


def has(name: str, text: str) -> bool:
    return pattern(name).search(text) is not None


def without(text: str, *names: str) -> str:
    for name in names:
        text = pattern(name).sub("", text)
    return text


@cache
def classes(group: str) -> dict[str, str]:
    """The class of each word among the `verbs` or the `auxiliaries`."""
    return {word: name for name, words in _table()[group].items() for word in words}


def number(written: str) -> int:
    """12, 十二 or 一二."""
    if written.isdecimal():
        return int(written)
    total = digits = 0
    for letter in written:
        if letter in _DIGITS:
            digits = digits * 10 + _DIGITS.index(letter)
        else:
            total, digits = total + (digits or 1) * (10 if letter == "十" else 100), 0
    return total + digits
