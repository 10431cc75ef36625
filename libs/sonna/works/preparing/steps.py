"""The calls of a preparation, in order. The same work and the same replies always give the same calls."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from dataclasses import dataclass

from sonna.claims.checker.asking import Question
from sonna.events.checks import Finding
from sonna.models.settings import OFFLINE
from sonna.runtime.clock import offload
from sonna.search.settings import Search
from sonna.settings import load
from sonna.works.preparing import checking, inventing, opining, reading
from sonna.works.preparing.calls import Calls, digest
from sonna.works.preparing.journal import scene_digest
from sonna.works.preparing.material import Material, with_material
from sonna.works.preparing.status import Stage
from sonna.works.work import Work


@dataclass(frozen=True, slots=True)
class Step:
    key: str
    material: Material
    read: tuple[str, ...] = ()
    """The digests of the scenes that it has read to their end."""


@dataclass(frozen=True, slots=True)
class Steps:
    calls: Calls
    model: str
    checker: str
    beginning: Callable[[Stage, int, int], object]
    """Told, on a thread, each step's stage, how many of that stage are done, and how many there are."""

    async def of(self, before: Work, read_already: Collection[str]) -> AsyncIterator[Step]:
        served = {lie.scene for lie in before.lies}
        read = served | {each.id for each in before.scenes if scene_digest(each) in read_already}
        batches = await offload(reading.batches, before.scenes, read)
        # The later prompts list the facts as they were read, so that no call waits for a check.
        unchecked, checked, named = before, before, set[str]()
        for done, batch in enumerate(batches):
            await offload(self.beginning, "reading", done, len(batches))
            prompt = await offload(reading.prompt_for, before, batch)
            if not (reply := await self.calls.ask(self.model, prompt, reading.read)):
                continue
            material = await offload(reading.material_of, reply, unchecked, batch)
            unchecked = await offload(with_material, unchecked, material)
            findings: Sequence[Finding] | None = ()
            if material.facts and self.checker != OFFLINE:
                findings = await self._findings(checking.about_facts(unchecked, material.facts, batch))
                material = checking.supported_facts(material, findings or ())
            checked = await offload(with_material, checked, material)
            named.update(material.namings)
            ended = [each.scene for each in batch if each.is_last]
            yield Step(digest(prompt), material, () if findings is None else tuple(map(scene_digest, ended)))
        async for step in self._moments(unchecked, checked, named):
            yield step
        if last := await self._people_and_whole(unchecked, checked):
            yield last

    async def _moments(self, unchecked: Work, work: Work, named: Collection[str]) -> AsyncIterator[Step]:
        if not (batches := await offload(inventing.batches, unchecked, named)):
            return
        await offload(self.beginning, "inventing", 0, len(batches))
        rules, earlier = await offload(checking.Rules, work), list(work.lies)
        for done, batch in enumerate(batches):
            await offload(self.beginning, "inventing", done, len(batches))
            prompt = inventing.prompt_for(unchecked, batch)
            if not (reply := await self.calls.ask(self.model, prompt, inventing.read)):
                continue
            material = await offload(inventing.material_of, reply, work, batch, earlier)
            material = await offload(rules.passed, material)
            material = await offload(checking.unrefuted_opinions, work, material)
            invented = material.lies
            if (invented or material.opinions) and self.checker != OFFLINE:
                question = await offload(checking.about_moments, work, material, batch, earlier, load(Search))
                findings = await self._findings(question) or ()
                material = checking.passed_opinions(checking.passed_lies(material, findings), findings)
            earlier += invented
            yield Step(digest(prompt), material)

    async def _people_and_whole(self, unchecked: Work, work: Work) -> Step | None:
        if not (topics := await offload(opining.topics, unchecked)):
            return None
        await offload(self.beginning, "opining", 0, 1)
        prompt, facts = opining.prompt_for(unchecked, topics), opining.listed(topics)
        if not (reply := await self.calls.ask(self.model, prompt, opining.read)):
            return None
        material = await offload(opining.material_of, reply.opinions, work, topics, facts, ())
        material = await offload(checking.unrefuted_opinions, work, material)
        if material.opinions and self.checker != OFFLINE:
            findings = await self._findings(checking.about_opinions(work, material.opinions, facts))
            material = checking.passed_opinions(material, findings or ())
        return Step(digest(prompt), material)

    async def _findings(self, question: Question) -> Sequence[Finding] | None:
        return await self.calls.ask(self.checker, question.prompt, question.findings)
