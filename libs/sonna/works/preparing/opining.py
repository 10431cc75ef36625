"""The model writes the host's opinions. Those of a moment come with its lies; people and the whole take one call."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Literal

from pydantic import OnErrorOmit

from sonna.models.provider import Prompt
from sonna.models.quoting import quoted
from sonna.works.preparing import sentences
from sonna.works.preparing.material import Material
from sonna.works.preparing.prompts import Shape, at_most, parsed, prompt, wording
from sonna.works.work import Fact, Opinion, Scene, Work

OPINIONS_A_TOPIC = 3
_OPINIONS_ON_THE_WHOLE = 6
_MAIN_CHARACTERS = 6
_PERSON_FACTS = 7
_WHOLE_FACTS = 12
_FEWEST_FACTS = 2
_ASKED = 5


class Given(Shape):
    topic: str
    fact: int
    text: str
    because: str = ""
    asked: tuple[OnErrorOmit[str], ...] = at_most(_ASKED)


class Reply(Shape):
    opinions: tuple[OnErrorOmit[Given], ...]


@dataclass(frozen=True, slots=True)
class Topic:
    """What some opinions are asked for. A prompt gives it a letter."""

    on: Literal["moment", "person", "whole"]
    scene: Scene
    """The latest moment that they may give away."""
    facts: tuple[Fact, ...]
    """Each opinion must rest on one of these."""
    about: str | None = None

    @property
    def count(self) -> int:
        return _OPINIONS_ON_THE_WHOLE if self.on == "whole" else OPINIONS_A_TOPIC


def topics(work: Work) -> list[Topic]:
    """The main characters and the whole, as far as they have no opinions yet.

    The model sees facts from all of the story, and may hint at any of them. So these belong to its last moment.
    """
    facts = [fact for fact in work.facts if fact.scene]
    if len(facts) < _FEWEST_FACTS:
        return []
    last = max(reversed(work.scenes), key=lambda scene: -math.inf if scene.position is None else scene.position)
    people = (entity.name for entity in work.entities if entity.kind in ("person", "animal"))
    known = ((name, [fact for fact in facts if fact.subject == name]) for name in people)
    main = [(name, own) for name, own in known if len(own) >= _FEWEST_FACTS][:_MAIN_CHARACTERS]
    events = [fact for fact in facts if fact.relation == "did"] or facts
    found = [Topic("person", last, _spread(own, _PERSON_FACTS), name) for name, own in main]
    found.append(Topic("whole", last, _spread(events, _WHOLE_FACTS)))
    served = {(opinion.on, opinion.about) for opinion in work.opinions}
    return [topic for topic in found if (topic.on, topic.about) not in served]


def _spread(facts: Sequence[Fact], count: int) -> tuple[Fact, ...]:
    """Evenly, from the first to the last."""
    return tuple(dict.fromkeys(facts[step * (len(facts) - 1) // (count - 1)] for step in range(count)))


def listed(asked_for: Sequence[Topic]) -> list[Fact]:
    """As the prompt numbers them."""
    return list(dict.fromkeys(fact for topic in asked_for for fact in topic.facts))


def prompt_for(work: Work, asked_for: Sequence[Topic]) -> Prompt:
    words = wording()
    numbers = {fact: number for number, fact in enumerate(listed(asked_for), 1)}
    rows = [words["title"].format(title=quoted(work.title))]
    for letter, topic in zip(ascii_uppercase, asked_for, strict=False):
        rows.append(words[topic.on].format(letter=letter, name=quoted(topic.about or ""), opinions=topic.count))
        rows += [f"{numbers[fact]}. {quoted(fact.text)}" for fact in topic.facts]
    return prompt("opining", rows, Reply, temperature=0.8)


def read(reply: str) -> Reply:
    return parsed(reply, Reply)


def material_of(
    reply: Sequence[Given], work: Work, asked_for: Sequence[Topic], facts: Sequence[Fact], motifs: Collection[str]
) -> Material:
    """The opinions that have the right form and rest on a fact. It blocks.

    `work` has only the facts that passed, `facts` are in the prompt's order, and `motifs` are the lies'.
    """
    by_letter = dict(zip(ascii_uppercase, asked_for, strict=False))
    passed = {fact.text for fact in work.facts}
    numbered = {number: fact for number, fact in enumerate(facts, 1) if fact.text in passed}
    passages = (passage.text for scene in work.scenes for passage in scene.passages)
    source = "\n".join([*passages, *passed, *work.entity_by_name])
    invented = [motif for motif in motifs if motif not in source]
    opinions: dict[str, Opinion] = {}
    refused = Counter[str]()
    for given in reply[: 2 * sum(topic.count for topic in asked_for)]:
        topic, fact = by_letter.get(sentences.letter(given.topic)), numbered.get(given.fact)
        if not (topic and fact and fact in topic.facts):
            refused["opinion: rests on no fact"] += 1
        elif any(motif in given.text for motif in invented):
            refused["opinion: speaks of a lie"] += 1
        elif isinstance(opinion := _opinion(given, work, topic, fact), str):
            refused[opinion] += 1
        else:
            opinions.setdefault(opinion.text, opinion)
    return Material(opinions=tuple(opinions.values()), refused=refused)


def _opinion(given: Given, work: Work, topic: Topic, fact: Fact) -> Opinion | str:
    """The opinion, or why it is refused. A ground that the source does not back gives way to the fact itself."""
    if sentences.names_a_real_person(work, [given.text, given.because]):
        return "opinion: about a real person"
    if not (text := sentences.sentence(given.text)):
        return "opinion: not one plain sentence"
    if sentences.names_someone_yet_to_come(work, topic.scene, text + given.because):
        return "opinion: gives away a later moment"
    passages = (passage.text for passage in work.scene_by_id[fact.scene or topic.scene.id].passages)
    source = "\n".join([*passages, *(each.text for each in topic.facts), *work.entity_by_name])
    because = sentences.sentence(given.because)
    asked = (sentences.phrase(each, sentences.MAX_SENTENCE_CHARS) for each in given.asked[:_ASKED])
    return Opinion(
        text=text,
        because=because if because and sentences.has_the_nouns_of(source, because) else fact.text,
        scene=topic.scene.id,
        on=topic.on,
        about=topic.about,
        asked=tuple(filter(None, asked)),
    )
