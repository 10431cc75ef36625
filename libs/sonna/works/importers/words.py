"""The word lists and patterns of `words.yaml`."""

import re
from pathlib import Path

import yaml

_DATA = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8"))


def _compiled(group: str) -> dict[str, re.Pattern[str]]:
    # YAML folds a long pattern's line breaks into spaces.
    return {name: re.compile(pattern.replace(" |", "|")) for name, pattern in _DATA[group].items()}


HEADINGS = _compiled("headings")
MEDIA = _compiled("media")
ROLES = _compiled("roles")
PATTERNS = _compiled("patterns")
LISTS: dict[str, frozenset[str]] = {name: frozenset(words.split()) for name, words in _DATA["lists"].items()}
SENSES: dict[str, list[str]] = {name: words.split() for name, words in _DATA["senses"].items()}
