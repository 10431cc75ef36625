"""The model invents lies for some moments. It only points at facts for what is true, so it cannot get that wrong.

The same call asks for the opinions on those moments, which `opining` reads.
"""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

from pydantic import Field, OnErrorOmit

from sonna.models.provider import Prompt
from sonna.models.quoting import quoted
from sonna.works.preparing import opining, sentences
from sonna.works.preparing.material import Material
from sonna.works.preparing.prompts import Shape, at_most, parsed, prompt, wording
from sonna.works.preparing.reading import PASSAGE_CHARS, has_text
from sonna.works.work import Details, Fact, Lie, Passage, Relation, Scene, Theory, Work

LIES_A_MOMENT = 4
_LIES_A_CALL = 8
_LIES_A_WORK = 24
"""A work with few moments gets more for each, so that one chat does not use them up."""
_MOMENT_CHARS = 900
_MOMENT_FACTS = 10
_EARLIER_FACTS = 6
_REALLY_FACTS = 2
_TAKEN_MOTIFS = 60
_PHRASE_CHARS = 40
_COMMON = 3
"""A motif that the source has this often would be taken for the source's."""


class _Details(Shape):
    place: str = ""
    outcome: str = ""
    colour: str = ""
    count: str = ""
    looks: str = ""


class _Theory(Shape):
    event: int = 0
    text: str = ""
    support: str = ""


class _Lie(Shape):
    moment: str = Field(json_schema_extra={"enum": list(ascii_uppercase[: _LIES_A_CALL // LIES_A_MOMENT])})
    motif: str
    subject: str
    text: str
    relation: Relation
    object: str
    because: str = ""
    details: _Details = _Details()
    where: str
    really: tuple[OnErrorOmit[int], ...] = at_most(_REALLY_FACTS)
    theory: _Theory = _Theory()


class Reply(Shape):
    lies: tuple[OnErrorOmit[_Lie], ...]
    opinions: tuple[OnErrorOmit[opining.Given], ...] = ()


@dataclass(frozen=True, slots=True)
class Batch:
    moments: tuple[Scene, ...]
    count: int
    """Lies for each."""
    facts: tuple[Fact, ...]
    """As the prompt numbers them: some of earlier moments, then each moment's own."""

    @property
    def topics(self) -> list[opining.Topic]:
        own = ((moment, tuple(fact for fact in self.facts if fact.scene == moment.id)) for moment in self.moments)
        return [opining.Topic("moment", moment, facts) for moment, facts in own]


def shown(scene: Scene) -> Iterator[Passage]:
    """The passages that a moment's lies are made from."""
    room = _MOMENT_CHARS
    for passage in scene.passages:
        if (room := room - len(passage.text)) < 0:
            return
        yield passage


def batches(work: Work, named: Collection[str]) -> list[Batch]:
    """Each is one call. `named` are the scenes in which the model found an event, even if they have no position."""
    facts = defaultdict[str | None, list[Fact]](list)
    for fact in work.facts:
        facts[fact.scene].append(fact)
    told = (scene for scene in work.scenes if facts[scene.id] and has_text(scene) and not scene.about)
    moments = [scene for scene in told if scene.position is not None or scene.id in named]
    moments.sort(key=lambda scene: math.inf if scene.position is None else scene.position)
    count = _LIES_A_CALL if len(moments) * LIES_A_MOMENT < _LIES_A_WORK else LIES_A_MOMENT
    served = {lie.scene for lie in work.lies}
    wanting = [at for at, scene in enumerate(moments) if scene.id not in served]
    found = []
    for start in range(0, len(wanting), size := _LIES_A_CALL // count):
        own = [moments[at] for at in wanting[start : start + size]]
        before = moments[max(0, wanting[start] - _EARLIER_FACTS) : wanting[start]]
        earlier = [min(facts[scene.id], key=lambda fact: fact.relation != "did") for scene in before]
        listed = [fact for scene in own for fact in facts[scene.id][:_MOMENT_FACTS]]
        found.append(Batch(tuple(own), count, (*earlier, *listed)))
    return found


def prompt_for(work: Work, batch: Batch) -> Prompt:
    words = wording()
    numbered = [(fact.scene, f"{number}. {quoted(fact.text)}") for number, fact in enumerate(batch.facts, 1)]
    rows = [words["title"].format(title=quoted(work.title))]
    if work.lies:
        rows += [words["taken"], " ".join(quoted(lie.motif) for lie in work.lies[-_TAKEN_MOTIFS:])]
    if earlier := [row for scene, row in numbered if all(scene != each.id for each in batch.moments)]:
        rows += [words["earlier"], *earlier]
    for letter, moment in zip(ascii_uppercase, batch.moments, strict=False):
        name = quoted(moment.label or moment.title)
        rows.append(
            words["moment"].format(letter=letter, name=name, lies=batch.count, opinions=opining.OPINIONS_A_TOPIC)
        )
        rows += [words["passages"], *(quoted(passage.text, PASSAGE_CHARS) for passage in shown(moment))]
        rows += [words["facts"], *(row for scene, row in numbered if scene == moment.id)]
    return prompt("inventing", rows, Reply, temperature=0.8)


def read(reply: str) -> Reply:
    return parsed(reply, Reply)


def material_of(reply: Reply, work: Work, batch: Batch, earlier: Sequence[Lie]) -> Material:
    """The lies and opinions that have the right form. `work` has only the facts that passed. It blocks."""
    moments = dict(zip(ascii_uppercase, batch.moments, strict=False))
    passed = {fact.text for fact in work.facts}
    facts = {number: fact for number, fact in enumerate(batch.facts, 1) if fact.text in passed}
    source = "\n".join(passage.text for scene in work.scenes for passage in scene.passages)
    motifs = {lie.motif for lie in earlier}
    lies: list[Lie] = []
    refused = Counter[str]()
    for given in reply.lies[: 2 * _LIES_A_CALL]:
        moment = moments.get(sentences.letter(given.moment))
        lie = _lie(given, work, moment, facts) if moment else "lie: belongs to no moment"
        if isinstance(lie, str):
            refused[lie] += 1
        elif lie.motif in motifs or work.names.resolve(lie.motif) or source.count(lie.motif) >= _COMMON:
            refused["lie: its motif is not its own"] += 1
        else:
            motifs.add(lie.motif)
            lies.append(lie)
    # A lie that was refused is as untrue as one that was kept.
    motifs |= {given.motif for given in reply.lies}
    opined = opining.material_of(reply.opinions, work, batch.topics, batch.facts, motifs)
    return Material(lies=tuple(lies), opinions=opined.opinions, refused=refused + opined.refused)


def _lie(given: _Lie, work: Work, moment: Scene, facts: dict[int, Fact]) -> Lie | str:
    """The lie, or why it is refused. A detail or a theory in the wrong form is only left out."""
    if sentences.names_a_real_person(work, [given.model_dump_json()]):
        return "lie: about a real person"
    said = sentences.with_subject(work, given.subject, given.text)
    where = sentences.phrase(given.where.rstrip("。").removesuffix("だよ"), _PHRASE_CHARS)
    if not (said and where and given.object and given.motif and given.motif in said[1]):
        return "lie: not one plain sentence with its motif"
    if sentences.names_someone_yet_to_come(work, moment, given.model_dump_json(exclude={"theory"})):
        return "lie: gives away a later moment"
    own = {number: fact.text for number, fact in facts.items() if fact.scene == moment.id}
    really = list(dict.fromkeys(own[number] for number in given.really if number in own)) or list(own.values())[:1]
    if not really:
        return "lie: nothing is known of its moment"

    def on_the_motif(text: str) -> str | None:
        return sentences.sentence(text) if given.motif in text else None

    event, theory = facts.get(given.theory.event), None
    if event and event.scene and (text := on_the_motif(given.theory.text)):
        because = f"{event.text.rstrip('。')}から"
        theory = Theory(text=text, because=because, scene=event.scene, support=sentences.sentence(given.theory.support))
    return Lie(
        id=f"{moment.id}-{hashlib.sha256(said[1].encode()).hexdigest()[:6]}",
        scene=moment.id,
        subject=said[0],
        relation=given.relation,
        object=given.object,
        text=said[1],
        motif=given.motif,
        because=sentences.reason(given.because),
        details=Details(**{name: on_the_motif(text) for name, text in given.details}),
        where=where,
        really="".join(really[:_REALLY_FACTS]),
        theory=theory,
    )
