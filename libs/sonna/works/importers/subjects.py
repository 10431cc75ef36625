"""Whom each sentence of a passage is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sonna.japanese.modern import without_honorifics
from sonna.japanese.morphemes import morphemes
from sonna.works.importers.clauses import has_other_subject
from sonna.works.importers.discovery import is_proper
from sonna.works.importers.entities import Pronoun, entry_name
from sonna.works.importers.narration import SPEECH, awake
from sonna.works.importers.passages import sentences
from sonna.works.importers.scenes import Stretch
from sonna.works.importers.words import LISTS, PATTERNS
from sonna.works.work import Entity, Work

MAX_SENTENCE_CHARS = 220


@dataclass(frozen=True, slots=True)
class Predication:
    entity: Entity
    said_as: str
    """The subject as a fact gives it: 太郎, or 太郎と花子."""
    particle: str
    rest: str
    """The sentence after the particle."""
    sentence: str
    narrated: bool = False
    """Whether a first-person narrator is telling this of somebody else."""


def _stands_free(lead: str, entity: Entity, particle: str) -> bool:
    """Whether a name that follows `lead` is a main subject, and means the entity and nobody else."""
    if not lead:
        return True
    last = morphemes(lead[-12:])[-1]
    modified = last.surface == "の" or last.pos[0] == "連体詞" or last.pos[5].startswith(("連体形", "終止形"))
    joined = last.pos[0] in ("名詞", "接頭辞", "接尾辞") and last.pos[2] != "副詞可能"
    paired = re.search(f"[^ぁ-ん{SPEECH}、][とや]、?$", lead)
    embedded = "は" in lead and (particle == "が" or not PATTERNS["clause_end"].search(lead))
    return not (
        joined or paired or embedded or PATTERNS["double"].search(lead) or (modified and not is_proper(entity.name))
    )


def _named(sentence: str, work: Work) -> Iterator[Predication]:
    mentions = work.names.find(sentence)
    for before, mention in zip([None, *mentions], mentions, strict=False):
        particle = sentence[mention.end : mention.end + 1]
        first, said_as = mention, mention.name
        if before and sentence[before.end : mention.start] == "と":
            first, said_as = before, f"{before.name}と{mention.name}"
        entity = work.entity_by_name[first.name]
        acts = particle in ("は", "が") and entity.kind in ("person", "animal", "group")
        if acts and _stands_free(sentence[: first.start], entity, particle):
            yield Predication(entity, said_as, particle, sentence[mention.end + 1 :].lstrip("、"), sentence)


def owner_of(stretch: Stretch, work: Work) -> Entity | None:
    """The entity that a cast list's or a glossary's entry describes."""
    name = work.names.resolve(entry_name(stretch.section.title)) if stretch.section.role == "entry" else None
    return work.entity_by_name[name] if name else None


def _in_profile(paragraph: str, owner: Entity, work: Work) -> Iterator[Predication]:
    """A profile leaves its subject out, until it turns to something else: 「父は漁師。厳しい人。」"""
    on_owner = True
    for sentence in sentences(paragraph):
        named = [found for found in _named(sentence[:MAX_SENTENCE_CHARS], work) if found.particle == "は"]
        yield from (found for found in named if len(sentence) <= MAX_SENTENCE_CHARS)
        if on_owner and not named:
            yield Predication(owner, owner.name, "は", PATTERNS["of_this_work"].sub("物語の", sentence), sentence)
        if PATTERNS["other_name"].match(sentence):
            continue
        opening = morphemes(sentence.partition("、")[0][:40])
        turned = any(word.surface == "は" for word in opening) and has_other_subject(opening)
        on_owner = named[-1].entity is owner if named else on_owner and owner.kind == "person" and not turned


def _in_narrative(paragraph: str, pronoun: Pronoun | None, work: Work, *, first_person: bool) -> Iterator[Predication]:
    """「そして」 carries a subject on to the next sentence, if nobody else has acted meanwhile."""
    carried: Predication | None = None
    teller = pronoun.name if pronoun else None
    for written in sentences(paragraph):
        sentence = (
            re.sub(f"(?<![一-龥]){pronoun.word}(?=[はがをにのとへ])", pronoun.name, written) if pronoun else written
        )
        sentence = without_honorifics(sentence)
        named = list(_named(sentence, work)) if len(sentence) <= MAX_SENTENCE_CHARS else []
        if carried and not named and (going_on := PATTERNS["going_on"].match(sentence)):
            named = [replace(carried, rest=sentence[going_on.end() :])]
        named = [replace(one, sentence=written, narrated=first_person and one.entity.name != teller) for one in named]
        yield from named
        alone = len(named) == 1 and named[0].particle == "は" and not has_other_subject(morphemes(named[0].rest))
        carried = named[0] if alone and not named[0].narrated else None


def predications(told: str, stretch: Stretch, work: Work, pronoun: Pronoun | None) -> Iterator[Predication]:
    """The subjects of the sentences that say outright what is so: no supposition, dream or remark on the book."""
    in_story = stretch.section.role == "story"
    owner = owner_of(stretch, work)
    narrator = pronoun if in_story and not stretch.in_letter else None
    first_person = stretch.in_letter or bool(narrator and narrator.word in LISTS["first_persons"])
    for paragraph in awake(told).split("\n") if owner is None else told.split("\n"):
        for found in (
            _in_profile(paragraph, owner, work)
            if owner
            else _in_narrative(paragraph, narrator, work, first_person=first_person)
        ):
            sentence = found.sentence
            outright = (
                sentence.endswith("。")
                and len(sentence) <= MAX_SENTENCE_CHARS
                and not PATTERNS["unreal"].search(sentence)
            )
            if outright and (in_story or not PATTERNS["meta"].search(sentence)):
                yield found
