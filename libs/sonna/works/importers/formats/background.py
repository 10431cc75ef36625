"""What an article says of a work's making, its adaptations and its reception."""

import re
from collections.abc import Iterator, Sequence

from sonna.works.importers.document import Section
from sonna.works.importers.formats.blocks import BRACKETS, TERM, Part, heading_role
from sonna.works.importers.formats.releases import medium_of
from sonna.works.importers.passages import sentences, split
from sonna.works.importers.words import MEDIA, PATTERNS
from sonna.works.work import Background, Passage

_BARE_TITLE = re.compile("(?!.* - )[^：、『』]{1,50}")
_TITLES = re.compile("[『「]([^『』「」]{1,50})[』」]")
_BOOK_NUMBER = re.compile(r"[、,]?\s*ISBN[ :]?[0-9X-]{10,17}")


def _items(part: Part) -> Iterator[tuple[str | None, str, list[str]]]:
    """Its prose, and each book, film or game that it lists, with the kind that the list gives it."""
    title, kind, prose = None, "", list[str]()
    for written in part.lines:
        line = _BOOK_NUMBER.sub("", written.lstrip(TERM))
        if "。" in line:
            prose.append(line)
            continue
        yield title, kind, prose
        quoted, bare = _TITLES.match(line), BRACKETS.sub("", line).strip()
        if not quoted and (heading_role(bare) or any(each.fullmatch(bare) for each in MEDIA.values())):
            title, kind = None, bare if medium_of(bare) else ""
        else:
            title = quoted[1] if quoted else bare if _BARE_TITLE.fullmatch(bare) else None
        prose = []
    yield title, kind, prose


def background_of(parts: Sequence[Part], sections: Sequence[Section]) -> Iterator[Background]:
    """The prose of `parts`, less the sentences that the story's `sections` have. The lead is kept whole."""
    told = {sentence for section in sections for text in section.paragraphs for sentence in sentences(text)}
    for part in parts:
        if any(map(PATTERNS["apparatus"].search, part.path)):
            continue
        for title, kind, prose in _items(part):
            kept = (
                "".join(s for s in sentences(line) if not ((part.path and s in told) or PATTERNS["pointer"].search(s)))
                for line in prose
            )
            if not (paragraphs := list(filter(None, kept))):
                continue
            if title and title not in paragraphs[0]:
                paragraphs[0] = f"{kind}『{title}』は、{paragraphs[0]}"
            passages = tuple(Passage(text=text) for paragraph in paragraphs for text in split(paragraph))
            heading = " / ".join(filter(None, (*part.path, kind, title)))
            yield Background(title=heading or "概要", about=title or None, passages=passages)
