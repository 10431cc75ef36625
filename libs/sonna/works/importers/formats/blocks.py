"""What stands under each heading of an article, and what the heading says that it is."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from sonna.works.importers.words import HEADINGS, PATTERNS
from sonna.works.work import EntityKind

TERM = "\x00"
"""Opens a line that the source marks as the head of an entry."""

KINDS: dict[str | None, EntityKind] = {"cast": "person", "places": "place", "groups": "group", "things": "thing"}
BRACKETS = re.compile(r"[（(][^（()）]*[)）]")

_MAX_TERM_CHARS = 24
_INLINE_ENTRY = re.compile(
    r"[・*-]?\s*((?:[^。、：:「（(]|[（(][^（()）]{0,80}[)）]){1,30}?)(?:\s?[：:]|\s[-–—―－]\s|……|…)\s*(.{2,})"
)


@dataclass(slots=True)
class Episode:
    series: str
    """What the list itself calls the run of episodes that this one is in."""
    number: str
    """As it is written."""
    title: str
    summary: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Infobox:
    name: str
    """The template's, in lower case."""
    fields: dict[str, str]


@dataclass(slots=True)
class Part:
    """What stands under one heading, before the next."""

    path: tuple[str, ...]
    lines: list[str] = field(default_factory=list)
    episodes: list[Episode] = field(default_factory=list)
    staff: list[str] = field(default_factory=list)
    """The cells and fields that credit people, as they are written."""
    boxes: list[Infobox] = field(default_factory=list)
    rows: list[Sequence[str]] = field(default_factory=list)
    """Those of its tables that list neither episodes nor entries, each table's header first."""
    has_unread_table: bool = False
    has_unread_sentence: bool = False


def heading_role(heading: str) -> str | None:
    bare = BRACKETS.sub("", unicodedata.normalize("NFKC", heading[:200])).strip()
    if PATTERNS["cast_list"].search(bare):
        return "cast"
    return next((role for role, pattern in HEADINGS.items() if pattern.search(bare)), None)


def path_role(path: Sequence[str]) -> str | None:
    """The role that a part has from its headings. Inside a plot or a cast list, a heading is mostly just a name."""
    role = None
    for heading in path:
        own = heading_role(heading)
        if role is None:
            role = own
        elif role in ("adaptation", "commentary"):
            role = own if own in ("outside", "performers", "episodes", "plot", "cast") else role
        elif role == "outside":
            role = own if own in ("performers", "episodes") and not is_about_goods(path) else role
        elif (own in ("outside", "performers") and HEADINGS[own].fullmatch(heading)) or (
            role in ("places", "groups", "things") and own in KINDS
        ):
            role = own
    return role


def is_about_goods(path: Sequence[str]) -> bool:
    """Whether a part lies under songs, discs, books or the like. A list of broadcasts may be one of episodes."""
    return any(heading_role(heading) == "outside" and not PATTERNS["airing"].search(heading) for heading in path)


def inline_entry(line: str) -> tuple[str, str] | None:
    """The term and the text of a line such as 「太郎：村の漁師。」"""
    both = None if PATTERNS["credit"].match(line) else _INLINE_ENTRY.fullmatch(line)
    return (both[1].strip(), both[2]) if both else None


def entries(lines: Sequence[str], *, inline: bool) -> Iterator[tuple[str, list[str]]]:
    """Each term with its lines; the lines before the first term come under an empty one."""
    marked = any(line.startswith(TERM) for line in lines)
    term, body, one_line = "", list[str](), False
    for index, written in enumerate(lines):
        line = written.lstrip(TERM)
        head, rest = None, list[str]()
        bare = BRACKETS.sub("", line)
        both = inline_entry(line) if inline else None
        if PATTERNS["credit"].match(line):
            pass
        elif both and both[0] in PATTERNS["profile_field"].findall(both[0]) and term:
            line = f"{both[0]}は{both[1].rstrip('。')}。"
        elif line != written:
            head, rest = (both[0], [both[1]]) if both and not re.search("[（(][^)）]*$", both[0]) else (line, [])
        elif marked and term:
            pass
        elif both and (one_line or body or not term):
            head, rest = both[0], [both[1]]
        elif not marked and len(bare) <= _MAX_TERM_CHARS and not re.search("[。、]", bare):
            # A lone short line is a text; among others it is a name, with or without words on it.
            head = line.lstrip("・ ") if index + 1 < len(lines) or (term and not body) else None
        if head is None:
            body.append(line)
        else:
            yield term, body
            term, body, one_line = head.strip(), rest, bool(rest)
    yield term, body
