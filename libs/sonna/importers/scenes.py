"""Cuts sections into scenes and passages, places them in the story, and names them."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from sonna.canon.work import Passage, Scene
from sonna.importers.breaks import cut_story
from sonna.importers.document import Document, Section
from sonna.importers.narration import is_letter, narrate
from sonna.importers.passages import pack, split
from sonna.importers.senses import sense_of
from sonna.importers.timeline import in_story_order
from sonna.importers.words import LISTS, PATTERNS
from sonna.japanese.morphemes import morphemes
from sonna.japanese.names import Names

_PASSAGES_IN_A_SCENE = 2
_MAX_ENTITIES_IN_A_SCENE = 8
_VIVIDNESS: dict[str | None, float] = {"abstract": 0.15, "body": 0.2, None: 0.5, "event": 1.2}


@dataclass(frozen=True, slots=True)
class Stretch:
    """A scene before it has a name."""

    section: Section
    source: str
    passages: tuple[str, ...]
    told: tuple[str, ...]
    """Each passage without its dialogue."""
    number: int = 0
    """Its place among its section's scenes, from 1; 0 when it is the only one."""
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
    for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(passages)], strict=False), 1):
        own = slice(start, end)
        yield Stretch(
            section, document.source.id, tuple(passages[own]), tuple(told[own]), number * (len(starts) > 1), letter
        )


def stretches(documents: Sequence[Document]) -> list[Stretch]:
    return [
        replace(stretch, positioned=positioned)
        for document, section, positioned in in_story_order(documents)
        for stretch in _cut(section, document)
    ]


def _nouns(text: str, names: Names, *, names_only: bool) -> Counter[str]:
    """The names, and the nouns that could name a scene."""
    mentions = names.find(text)
    counts = Counter(mention.name for mention in mentions)
    named = {at for mention in mentions for at in range(mention.start, mention.end)}
    words = [] if names_only else morphemes(text)
    for before, word, after in zip([None, *words], words, [*words[1:], None], strict=False):
        plain = word.pos[1] == "固有名詞" or word.pos[1:3] in (("普通名詞", "一般"), ("普通名詞", "サ変可能"))
        alone = not (before and before.pos[0] in ("名詞", "接頭辞")) and after and after.pos[0] == "助詞"
        spelt = not re.fullmatch("[ぁ-ん]{1,2}", word.surface) and not PATTERNS["not_a_name"].search(word.surface)
        if plain and alone and spelt and word.start not in named and not {word.normal, word.surface} & LISTS["vague"]:
            counts[word.surface] += 1
    return counts


def _vividness(noun: str) -> float:
    """How well a noun calls a scene to mind."""
    sense = sense_of(morphemes(noun)[-1].normal)
    return _VIVIDNESS.get(sense, 1.0) * (0.4 if len(noun) == 1 else 1)


def name_scenes(found: Sequence[Stretch], names: Names) -> list[Scene]:
    """A summary's scene that its source does not name is called after the nouns that set it apart from the others."""
    nouns = [_nouns("\n".join(s.passages), names, names_only=s.section.role == "story") for s in found]
    spread = Counter(noun for counts in nouns for noun in counts)
    scenes: list[Scene] = []
    used: set[str] = set()
    for index, (stretch, counts) in enumerate(zip(found, nouns, strict=True), 1):
        section = stretch.section
        weights = {
            noun: (count - 0.5)
            * math.log((len(found) + 1) / spread[noun])
            * _vividness(noun)
            / (1 + 2 * (noun in used))
            for noun, count in counts.items()
        }
        telling = sorted(weights, key=weights.__getitem__, reverse=True)[:2]
        title, label = section.title, section.label
        numbered = not re.sub(r"[\s第章話0-9０-９一二三四五六七八九十百]", "", title.rpartition(" ")[2])
        if section.role == "plot" and (stretch.number or numbered) and telling:
            title, label = f"{title} {'と'.join(telling)}".strip(), telling[0]
            used.add(label)
        present = [noun for noun, _ in counts.most_common() if names.resolve(noun) == noun]
        if section.role == "entry":
            present.sort(key=lambda name: name not in {mention.name for mention in names.find(section.title)})
        scenes.append(
            Scene(
                id=f"s{index}",
                title=title or f"場面{index}",
                position=index if stretch.positioned else None,
                label=label,
                entities=tuple(present[:_MAX_ENTITIES_IN_A_SCENE]),
                passages=tuple(Passage(text=text, source=stretch.source) for text in stretch.passages),
            )
        )
    return scenes
