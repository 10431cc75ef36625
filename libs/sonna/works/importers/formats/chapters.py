"""A story's chapters, from the headings that its text stands under."""

import re
import unicodedata
from collections.abc import Container, Iterable, Sequence

from sonna.japanese.numerals import NUMERAL, value_of
from sonna.works.importers.document import Division, Section

_NUMBERED = re.compile(rf"(?:第|その|其の?)?({NUMERAL})(?:[章話幕場回部節夜巻編]|(?=[、.\s])|$)[、.:\s]*(.*)")


def split_heading(heading: str) -> tuple[int | None, str]:
    """A heading's number and its name, either of which may be missing: 第三章 嵐の夜 gives 3 and 嵐の夜."""
    found = _NUMBERED.fullmatch(unicodedata.normalize("NFKC", heading))
    return (value_of(found[1]), found[2]) if found else (None, heading)


def _division(heading: str, *, holds_others: bool) -> Division:
    number, name = split_heading(heading)
    title = heading if name or number is None or heading.startswith("第") else f"第{number}章"
    aliases = (name,) if name and number is not None else ()
    is_episode = number is not None and re.match(r"第?\w{1,5}話", heading)
    return Division("arc" if holds_others else "episode" if is_episode else "chapter", title, number, aliases)


def outer_headings(paths: Iterable[Sequence[str]]) -> set[tuple[str, ...]]:
    """The paths of the headings that have others under them."""
    return {tuple(path[:depth]) for path in paths for depth in range(1, len(path))}


def story_section(path: Sequence[str], paragraphs: Sequence[str], outer: Container[tuple[str, ...]]) -> Section:
    """`path` is the chapter's headings, the outermost first."""
    within = (_division(name, holds_others=tuple(path[:depth]) in outer) for depth, name in enumerate(path, 1) if name)
    return Section("story", " ".join(path), tuple(paragraphs), within=tuple(within))
