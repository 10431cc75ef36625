"""The model reads some passages for sheets, moments' names and facts. Nothing is kept that the passages lack."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from pydantic import OnErrorOmit

from sonna.japanese.morphemes import morphemes
from sonna.models.provider import Prompt
from sonna.models.quoting import quoted
from sonna.works.importers.kana import KANA, katakana
from sonna.works.preparing import sentences
from sonna.works.preparing.material import Material, Naming, with_material
from sonna.works.preparing.prompts import Shape, at_most, parsed, prompt, wording
from sonna.works.preparing.sentences import letters
from sonna.works.work import Entity, EntityKind, Fact, Passage, Relation, Scene, Work

CALL_CHARS = 1500
PASSAGE_CHARS = 700
_CALL_SECTIONS = 10
_MIN_LETTERS = 12
"""Besides its title. An episode of which the source has only the title gives a model nothing to read."""
_SENTENCE = re.compile(r"[^。]+[。」』）]*")
_CENTRAL = 3
_KNOWN_NAMES = 30
_NAME_CHARS = 24
_ALIASES = 5
_KEYWORDS = 5
_REAL_PEOPLE = 20
_FACTS = 40
_QUESTIONS = 3


class _Name(Shape):
    name: str
    kind: EntityKind
    aliases: tuple[OnErrorOmit[str], ...] = at_most(_ALIASES)
    reading: str = ""


class _Fact(Shape):
    quote: str
    subject: str
    text: str
    because: str = ""
    asked: tuple[OnErrorOmit[str], ...] = at_most(_QUESTIONS)
    relation: Relation
    object: str
    negated: bool = False


class _Section(Shape):
    n: int
    moment: str = ""
    keywords: tuple[OnErrorOmit[str], ...] = at_most(_KEYWORDS)
    facts: tuple[OnErrorOmit[_Fact], ...] = ()


class Reply(Shape):
    real_people: tuple[OnErrorOmit[str], ...] = at_most(_REAL_PEOPLE)
    names: tuple[OnErrorOmit[_Name], ...] = ()
    sections: tuple[OnErrorOmit[_Section], ...]


@dataclass(frozen=True, slots=True)
class Section:
    """A scene, or as much of a long one as fits in a call."""

    scene: Scene
    passages: tuple[Passage, ...]
    is_first: bool
    is_last: bool

    @property
    def text(self) -> str:
        return "\n".join([self.scene.title, *(passage.text for passage in self.passages)])


def has_text(scene: Scene) -> bool:
    title = letters(scene.title)
    told = (letters(passage.text) for passage in scene.passages)
    return sum(len(text.replace(title, "", 1)) for text in told if text not in title) >= _MIN_LETTERS


def batches(scenes: Sequence[Scene], read_already: Collection[str] = ()) -> list[list[Section]]:
    """Each is one call. The story comes before profiles and glossaries."""
    found: list[list[Section]] = []
    room, seen = 0, set[str]()
    for scene in sorted(filter(has_text, scenes), key=lambda scene: (scene.position is None, bool(scene.about))):
        passages = list(_unseen(scene.passages, seen) if scene.about else scene.passages)
        seen.update(letters(each) for passage in passages for each in _SENTENCE.findall(passage.text))
        for section in () if scene.id in read_already else _sections(scene, passages):
            if len(section.text) > room or len(found[-1]) == _CALL_SECTIONS:
                found.append([])
                room = CALL_CHARS
            found[-1].append(section)
            room -= len(section.text)
    return found


def _unseen(passages: Sequence[Passage], seen: set[str]) -> Iterator[Passage]:
    """A profile may be made of sentences that stand elsewhere too."""
    for passage in passages:
        if text := "".join(each for each in _SENTENCE.findall(passage.text) if letters(each) not in seen).strip():
            yield Passage(text=text, source=passage.source)


def _sections(scene: Scene, passages: Sequence[Passage]) -> list[Section]:
    groups: list[list[Passage]] = []
    for passage in passages:
        if not groups or sum(len(each.text) for each in (*groups[-1], passage)) > CALL_CHARS:
            groups.append([])
        groups[-1].append(passage)
    return [Section(scene, tuple(group), group is groups[0], group is groups[-1]) for group in groups]


def prompt_for(work: Work, batch: Sequence[Section]) -> Prompt:
    words = wording()
    named = [mention.name for section in batch for mention in work.names.find(section.text)]
    known = list(dict.fromkeys([*(entity.name for entity in work.entities[:_CENTRAL]), *named]))[:_KNOWN_NAMES]
    rows = [words["title"].format(title=quoted(work.title)), words["known"], " ".join(map(quoted, known))]
    rows.append(words["sections"])
    for number, section in enumerate(batch, 1):
        note = "" if section.scene.position is None else words["in_story"]
        rows.append(f"{number}. {quoted(section.scene.title)}{note}")
        rows += [quoted(passage.text, PASSAGE_CHARS) for passage in section.passages]
    return prompt("reading", rows, Reply, temperature=0)


def read(reply: str) -> Reply:
    return parsed(reply, Reply)


def material_of(reply: Reply, work: Work, batch: Sequence[Section]) -> Material:
    """`work` holds what was read before. It blocks."""
    text = "\n".join(section.text for section in batch)
    real = _real_people(reply, work, text)
    sheets = (_sheet(name, work, batch, text) for name in reply.names if name.name not in real)
    material = Material(real_people=real, entities=tuple(filter(None, sheets)))
    work = with_material(work, material)
    namings: dict[str, Naming] = {}
    facts: dict[str, Fact] = {}
    refused = Counter[str]()
    for given in reply.sections:
        own = batch[given.n - 1 : given.n] if given.n > 0 else ()
        if own and (naming := _naming(given, own[0], work)):
            namings[own[0].scene.id] = naming
        for item in given.facts[: _FACTS - len(facts)]:
            if isinstance(fact := _fact(item, work, [*own, *batch]), Fact):
                facts.setdefault(fact.text, fact)
            else:
                refused[fact] += 1
    return replace(material, namings=namings, facts=tuple(facts.values()), refused=refused)


def _real_people(reply: Reply, work: Work, text: str) -> tuple[str, ...]:
    """A model that calls a hero real has misunderstood, and must not cost the work its hero."""
    central = {entity.name for entity in work.entities[:_CENTRAL]}
    fictional = central | {each for name in reply.names for each in (name.name, *name.aliases)}
    named = (name for name in reply.real_people if len(letters(name)) > 1 and name in text)
    return tuple(name for name in named if name not in fictional and work.names.resolve(name) not in fictional)


def _sheet(given: _Name, work: Work, batch: Sequence[Section], text: str) -> Entity | None:
    def is_name(name: str) -> bool:
        known = name in text or work.names.resolve(name) is not None
        if not (known and sentences.phrase(name, _NAME_CHARS)) or sentences.names_a_real_person(work, [name]):
            return False
        return any(word.pos[0] not in ("代名詞", "助詞", "接尾辞") for word in morphemes(name))

    if not is_name(given.name):
        return None
    return Entity(
        name=given.name,
        kind=given.kind,
        aliases=tuple(filter(is_name, given.aliases)),
        reading=katakana(given.reading) if KANA.fullmatch(given.reading) else None,
        source=batch[0].passages[0].source,
    )


def _naming(given: _Section, section: Section, work: Work) -> Naming | None:
    scene = section.scene
    name = sentences.phrase(given.moment.removesuffix("のところ"), _NAME_CHARS)
    if not name or scene.about or not section.is_first:
        return None
    keywords = filter(None, (sentences.phrase(word, _NAME_CHARS) for word in given.keywords[:_KEYWORDS]))
    return None if sentences.names_a_real_person(work, [name]) else Naming(scene.title, name, tuple(keywords))


def _fact(given: _Fact, work: Work, sections: Sequence[Section]) -> Fact | str:
    """The fact, or why it is refused."""
    places = ((section, passage) for section in sections for passage in section.passages)
    found = ((*place, sentences.quoted_from(place[1].text, given.quote)) for place in places)
    if not (hit := next((each for each in found if each[2]), None)):
        return "fact: the quote is not in the source"
    section, passage, quote = hit
    if not (said := sentences.with_subject(work, given.subject, given.text)) or not given.object:
        return "fact: not one plain sentence"
    subject, text = said
    if sentences.names_a_real_person(work, [text, given.because]):
        return "fact: about a real person"
    source = "\n".join([*(each.text for each in sections), work.title, *(entity.name for entity in work.entities)])
    if not sentences.has_the_nouns_of(source, text):
        return "fact: has a noun that the source lacks"
    because = sentences.reason(given.because)
    asked = (sentences.phrase(question, sentences.MAX_SENTENCE_CHARS) for question in given.asked[:_QUESTIONS])
    return Fact(
        subject=subject,
        relation=given.relation,
        object=given.object,
        negated=given.negated,
        text=text,
        because=because if because and sentences.has_the_nouns_of(source, because) else None,
        scene=section.scene.id,
        source=passage.source,
        quote=quote,
        asked=tuple(filter(None, asked)),
    )
