"""Examples from the composer, which knows the claims of each line that it writes.

It is called directly, with the scene already chosen, so that no model, wiki or server is asked, whatever is configured.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, islice
from pathlib import Path

import yaml

from sonna.cast.character import Character
from sonna.claims.model import Claim
from sonna.events.ledger import Entry
from sonna.events.messages import MessagePosted
from sonna.events.scenes import SceneRef, SceneRetrieved
from sonna.events.sessions import SessionStarted
from sonna.events.turns import Cause, TurnOpened
from sonna.extractor.examples import Example
from sonna.extractor.labels import LieKinds, labelled
from sonna.japanese.morphemes import morphemes
from sonna.persona.brief import Brief, Exchange, Written
from sonna.persona.composer import compose
from sonna.persona.composer.drafter import Drafter, Statement
from sonna.persona.composer.truths import of_fact
from sonna.rehearsal.clock import VIRTUAL_START
from sonna.works.work import Fact, Scene, Work

_PEOPLE = 8
_QUESTIONS = 5
_DENIED_SHARE = 0.3
_DATA = Path(__file__).parent / "data"
_VIEWER: dict[str, list[str]] = yaml.safe_load((_DATA / "viewer.yaml").read_text(encoding="utf-8"))
_DENIALS: dict[str, str] = yaml.safe_load((_DATA / "denials.yaml").read_text(encoding="utf-8"))


def composed(work: Work, cast: Sequence[Character], turns: int, seed: int) -> list[Example]:
    """The lines of short conversations, one about each scene in turn, and as many facts. One seed gives one result."""
    chance = random.Random(f"{seed}/{work.id}")
    scenes = cycle(chance.sample(work.scenes, len(work.scenes)))
    answers = chain.from_iterable(_Talk(work, scene, cast, chance).held() for scene in scenes)
    examples = [example for answer in islice(answers, turns) for example in answer]
    told = {(claim.subject, claim.object) for example in examples for claim in example.claims}
    untold = [fact for fact in work.facts if (fact.subject, fact.object) not in told]
    for fact in chance.sample(untold, min(turns, len(untold))):
        scene = work.scene_by_id.get(fact.scene or "") or chance.choice(work.scenes)
        examples += _Talk(work, scene, cast, chance).telling(fact)
    return examples


class _Talk:
    def __init__(self, work: Work, scene: Scene, cast: Sequence[Character], chance: random.Random) -> None:
        self._work, self._scene, self._cast, self._chance = work, scene, cast, chance
        self._session = SessionStarted(session="dataset", seed=chance.randrange(2**31), cast=tuple(cast))
        self._ref = SceneRef(id=scene.id, title=scene.title, position=scene.position)
        self._history: list[Exchange] = []
        self._ledger: list[Entry] = []
        self._kinds = LieKinds()
        self._host = chance.choice([each for each in cast if each.role == "host"] or cast)
        self._people = [each.name for each in work.entities if each.kind in ("person", "animal")][:_PEOPLE]

    def held(self) -> Iterator[list[Example]]:
        """Each turn's examples."""
        yield self._turn(self._host, self._message("opens"))
        yield self._turn(self._host, follows := self._message("follows"))
        yield from (self._turn(each, follows) for each in self._cast if each.role == "theorist")
        for occasion in ["asks"] * _QUESTIONS + ["chats"]:
            yield self._turn(self._host, self._message(occasion))

    def telling(self, fact: Fact) -> list[Example]:
        if (statement := of_fact(self._work, fact)) is None:
            return []
        brief = self._brief(self._chance.choice(self._cast), self._message(self._chance.choice(["opens", "follows"])))
        return self._examples(brief, [Drafter(brief, self._work).line(statement)])

    def _message(self, occasion: str) -> str:
        who = self._chance.choice(self._people or ["主人公"])
        return self._chance.choice(_VIEWER[occasion]).format(scene=self._scene.label or self._scene.title, who=who)

    def _turn(self, speaker: Character, message: str) -> list[Example]:
        brief = self._brief(speaker, message)
        lines, turn = compose(brief, self._work), brief.opened.turn
        entries = []
        for number, line in enumerate(lines, 1):
            for claim in line.claims:
                truth = "lie" if claim.invented else "true"
                place = {"id": f"{turn}-1-{number}-c1", "start": 0, "end": len(line.text), "truth": truth}
                heard = Claim.model_validate(claim.model_dump() | place)
                line_id = f"{turn}-1-{number}"
                entries.append(Entry(heard, line_id, turn, speaker.id, line.scene, None, line.text, heard=True))
        texts, patterns = tuple(line.text for line in lines), tuple(line.pattern for line in lines if line.pattern)
        self._history.append(Exchange(brief.opened, brief.messages, speaker, texts, patterns, tuple(entries), True))
        self._ledger += entries
        return self._examples(brief, lines)

    def _examples(self, brief: Brief, lines: Sequence[Written]) -> list[Example]:
        examples = []
        for line in lines:
            kind = self._kinds.of(line.pattern, [claim for claim in line.claims if claim.invented])
            for each in (line, *self._denials(brief, line)):
                examples.append(labelled(self._work, brief.query, each.text, each.claims, "composer", kind))
        return list(filter(None, examples))

    def _denials(self, brief: Brief, line: Written) -> Iterator[Written]:
        for claim in line.claims:
            wording = _DENIALS.get(claim.relation)
            is_noun = morphemes(claim.object)[-1].pos[0] in ("名詞", "接尾辞")
            if wording and is_noun and not claim.negated and self._chance.random() < _DENIED_SHARE:
                statement = wording.format(subject=claim.subject, object=claim.object)
                yield Drafter(brief, self._work).line(Statement(statement, claim.model_copy(update={"negated": True})))

    def _brief(self, speaker: Character, message: str) -> Brief:
        number = len(self._history) + 1
        turn = f"t{number}"
        cause: Cause = "message" if speaker.role == "host" else "theory"
        facts = [fact for fact in self._work.facts if fact.scene == self._scene.id]
        found = SceneRetrieved(
            turn=turn,
            scene=self._ref,
            fresh=number == 1,
            passages=tuple(passage.text for passage in self._scene.passages[:3]),
            facts=tuple(self._chance.sample(facts, min(len(facts), 12))),
        )
        return Brief(
            session=self._session,
            opened=TurnOpened(turn=turn, speaker=speaker.id, cause=cause, budget_s=15, deadline=VIRTUAL_START),
            number=number,
            draft=1,
            speaker=speaker,
            messages=(MessagePosted(message=f"m{number}", text=message),),
            query=message,
            shifted=False,
            other_work=None,
            found=found,
            history=tuple(self._history),
            viewer_history=tuple(self._history[-3:]),
            ledger=tuple(self._ledger),
        )
