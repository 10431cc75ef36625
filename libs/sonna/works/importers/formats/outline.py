"""A user's own text under headings: notes that are laid out as an article, or a story in chapters."""

from collections.abc import Sequence

from sonna.works.importers.document import Document
from sonna.works.importers.formats.article import glossary, read_article
from sonna.works.importers.formats.blocks import TERM, Part, path_role
from sonna.works.importers.formats.chapters import outer_headings, story_section
from sonna.works.importers.formats.episodes import episode_sections
from sonna.works.work import Source


def read_outline(parts: Sequence[Part], source: Source, *, packs: bool = False) -> Document:
    """A user's own text. It is read as an article only if it is laid out as one; otherwise all of it is kept."""
    roles = [path_role(part.path) for part in parts if part.lines or part.episodes]
    lines = [line for part in parts for line in part.lines]
    is_tale = sum(line.startswith("「") and line.endswith("」") for line in lines) > len(lines) / 20
    if ("plot" in roles or "episodes" in roles) and not is_tale:
        return read_article(parts, source)
    sections = episode_sections(parts, source.title)
    outer = outer_headings(part.path for part in parts if part.lines)
    for part in parts:
        if path_role(part.path) == "cast" and len(part.path[0]) <= 8:
            sections += glossary(part, "cast")
        elif part.lines:
            sections.append(story_section(part.path, [line.lstrip(TERM) for line in part.lines], outer))
    return Document(source, tuple(sections), keeps_paragraphs=not (packs or is_tale))
