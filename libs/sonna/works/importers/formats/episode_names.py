"""What the name of an episode's file says: 「[組] 題名 S2 - 03 「副題」 (1080p).ja.srt」."""

import re
import unicodedata
from typing import NamedTuple

from sonna.japanese.numerals import NUMERAL, value_of

_ENDING = re.compile(r"(\.(ja|jp|jpn|ja-jp|sdh|cc|forced)(\[\w+\])?)*\.[a-z]{3}$", re.IGNORECASE)
_TAGS = re.compile(r"\[[^\]]*\]|\([^)]*\)|\b(\d{3,4}[pi]|[xh]\.?26[45]|web-?(dl|rip)|bd(rip)?|blu-?ray)\b.*", re.I)
_SEASON = re.compile(
    r"(?<![a-z])(?:s|season ?|シーズン ?)(\d{1,2})(?!\d)|第?(\d{1,2})期|(\d)(?:st|nd|rd|th) season", re.I
)
_EPISODES = (
    re.compile(f"第? ?({NUMERAL}) ?[話回]"),
    re.compile(r"(?:(?<![a-z])(?:e|ep|episode)[. ]?|#)(\d{1,4})(?!\d)", re.IGNORECASE),
    re.compile(r"(?:^|- ?)(\d{1,3})(?:v\d)?(?= |$)"),
    re.compile(r"(?:(?<= )|(?<=\D)(?=0))(\d{2,3})(?:v\d)?(?= |$)"),
    re.compile(r"(?<!\d)(\d{1,2}) *$"),
)
_EDGES = " -.「」『』"


class EpisodeName(NamedTuple):
    work: str
    season: int | None
    number: int | None
    title: str


def episode_name(file_name: str) -> EpisodeName:
    """Without a number, the whole name is the work's: a film."""
    name = _ENDING.sub("", unicodedata.normalize("NFKC", file_name)).replace("_", " ")
    name = re.sub(r"[\[(](\d{1,3})[\])]", r" - \1 ", name)
    name = _TAGS.sub(" ", name if " " in name else name.replace(".", " "))
    season = None
    if found := _SEASON.search(name):
        season, name = int(found[found.lastindex or 0]), f"{name[: found.start()]} {name[found.end() :]}"
    name = " ".join(name.split())
    for pattern in _EPISODES:
        if found := pattern.search(name):
            number = value_of(found[1])
            return EpisodeName(name[: found.start()].strip(_EDGES), season, number, name[found.end() :].strip(_EDGES))
    return EpisodeName(name.strip(_EDGES), season, None, "")
