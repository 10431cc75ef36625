"""Cuts sections into scenes and passages, places them in the story, and names them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sonna.japanese.names import Names
from sonna.works.importers.breaks import cut_story
from sonna.works.importers.document import Document, Section
from sonna.works.importers.narration import is_letter, narrate
from sonna.works.importers.passages import pack, split
from sonna.works.importers.timeline import in_story_order
from sonna.works.work import Passage, Scene

_PASSAGES_IN_A_SCENE = 2
_MAX_ENTITIES_IN_A_SCENE = 8


@dataclass(frozen=True, slots=True)
class Stretch:
    """A scene before it has a name."""

    section: Section
    source: str
    passages: tuple[str, ...]
    told: tuple[str, ...]
    """Each passage without its dialogue."""
    in_letter: bool = False
    positioned: bool = False


def _cut(section: Section, document: Document) -> Iterator[Stretch]:
    if section.role in ("episode", "entry"):
        # The name is often in the heading alone, and a search reads passages.
        passages = pack([section.title if section.role == "entry" else section.label or "", *section.paragraphs])
    elif document.keeps_paragraphs:
        passages = [part for paragraph in section.paragraphs for part in split(paragraph)]
    else:
        passages = (cut_story if section.role == "story" and not section.script else pack)(section.paragraphs)
    if section.role == "story":
        size = len(passages) if document.keeps_paragraphs and section.title else _PASSAGES_IN_A_SCENE
        told = narrate(passages)
    else:
        size = len(passages)
        told = [narrate([re.sub(r"[（(][^（()）\n]*[)）]", "", passage)])[0] for passage in passages]
    letter = section.role == "story" and is_letter(passages)
    starts = list(range(0, len(passages), max(size, 1)))
    if size > 1 and len(starts) > 1 and sum(map(len, passages[starts[-1] :])) < 300:
        starts.pop()
    for start, end in zip(starts, [*starts[1:], len(passages)], strict=False):
        own = slice(start, end)
        yield Stretch(section, document.source.id, tuple(passages[own]), tuple(told[own]), letter)


def stretches(documents: Sequence[Document]) -> list[Stretch]:
    return [
        replace(stretch, positioned=positioned)
        for document, section, positioned in in_story_order(documents)
        for stretch in _cut(section, document)
    ]


def name_scenes(found: Sequence[Stretch], names: Names) -> list[Scene]:
    """Each scene with who is in it, and with the title and the label that its source gives."""
    scenes: list[Scene] = []
    for index, stretch in enumerate(found, 1):
        section = stretch.section
        counts = Counter(mention.name for mention in names.find("\n".join(stretch.passages)))
        present = [name for name, _ in counts.most_common()]
        if section.role == "entry":
            present.sort(key=lambda name: name not in {mention.name for mention in names.find(section.title)})
        scenes.append(
            Scene(
                id=f"s{index}",
                title=section.title or f"場面{index}",
                position=index if stretch.positioned else None,
                label=section.label,
                entities=tuple(present[:_MAX_ENTITIES_IN_A_SCENE]),
                passages=tuple(Passage(text=text, source=stretch.source) for text in stretch.passages),
            )
        )
    return scenes
