"""How a message is put, whatever it is about. The patterns are in `data/cues.yaml`."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

import yaml

DATA = Path(__file__).parent / "data"

Cue = Literal[
    "scene",
    "opening",
    "ending",
    "first_time",
    "chatter",
    "formula",
    "meanwhile",
    "personal",
    "polite",
    "feeling",
    "shared",
    "reported",
    "question",
    "enquiry",
    "next",
    "previous",
    "another",
    "greeting",
    "turn",
    "aside",
    "addition",
    "anaphora",
    "doubt",
    "wondering",
    "likeness",
    "work",
    "medium",
]


def fold(text: str) -> str:
    """`text` in the one spelling that cues and indexes use: full-width letters and half-width kana are gone."""
    return unicodedata.normalize("NFKC", text).strip()


@cache
def _patterns() -> dict[str, list[re.Pattern[str]]]:
    table = yaml.safe_load((DATA / "cues.yaml").read_text(encoding="utf-8"))
    return {cue: [re.compile(pattern) for pattern in patterns] for cue, patterns in table.items() if cue != "format"}


@lru_cache(maxsize=256)
def count(cue: Cue, text: str) -> int:
    """How many of the cue's patterns occur in `text`."""
    text = fold(text)
    return sum(1 for pattern in _patterns()[cue] if pattern.search(text))


def has(cue: Cue, text: str) -> bool:
    return count(cue, text) > 0


def without(cue: Cue, text: str) -> str:
    text = fold(text)
    for pattern in _patterns()[cue]:
        text = pattern.sub(" ", text)
    return text.strip(" 、,")
