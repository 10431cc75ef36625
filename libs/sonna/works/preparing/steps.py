"""The calls of a preparation, in order. The same work and the same replies always give the same calls."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from dataclasses import dataclass

from sonna.claims.checker.asking import Question
from sonna.events.checks import Finding
from sonna.models.settings import OFFLINE
from sonna.runtime.clock import offload
from sonna.search.settings import Search
from sonna.settings import load
from sonna.works.preparing import checking, inventing, reading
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
        # The prompts for lies list the facts as they were read, so that no call waits for a check.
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
        async for step in self._lies(unchecked, checked, named):
            yield step

    async def _lies(self, unchecked: Work, work: Work, named: Collection[str]) -> AsyncIterator[Step]:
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
            invented = material.lies
            if invented and self.checker != OFFLINE:
                question = await offload(checking.about_lies, work, invented, batch, earlier, load(Search))
                material = checking.passed_lies(material, await self._findings(question) or ())
            earlier += invented
            yield Step(digest(prompt), material)

    async def _findings(self, question: Question) -> Sequence[Finding] | None:
        return await self.calls.ask(self.checker, question.prompt, question.findings)
