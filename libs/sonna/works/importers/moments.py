"""Cuts the summary of an arc or an episode into moments, each of whole sentences that tell one event."""

import re
from dataclasses import replace

from sonna.works.importers.document import Section
from sonna.works.importers.passages import sentences
from sonna.works.importers.words import PATTERNS

_LEAST_CHARS = 45
"""A shorter sentence seldom tells an event by itself."""
_MOST_CHARS = 150


def _goes_on(moment: str, sentence: str) -> bool:
    if PATTERNS["time_passes"].match(sentence):
        return False
    if len(moment) < _LEAST_CHARS or len(sentence) < _LEAST_CHARS * 2 / 3:
        return len(moment + sentence) <= 2 * _MOST_CHARS
    follows = PATTERNS["refers_back"].match(sentence) or len(sentence) < _LEAST_CHARS
    return bool(follows) and len(moment + sentence) <= _MOST_CHARS


def moments(section: Section) -> list[Section]:
    """No text is lost, and a paragraph's end is a moment's. Where there are several, none has a label yet."""
    found: list[str] = []
    for paragraph in section.paragraphs:
        for index, sentence in enumerate(sentences(paragraph)):
            if index and _goes_on(found[-1], sentence):
                found[-1] += sentence
            elif (
                not index
                and found
                and not re.search("[。！？!?」』）)…―]$", found[-1])
                and len(found[-1]) < _LEAST_CHARS
            ):
                found[-1] += "\n" + sentence
            else:
                found.append(sentence)
    if len(found) < 2:
        return [replace(section, paragraphs=tuple(found))]
    return [replace(section, paragraphs=(text,), label=None) for text in found]
