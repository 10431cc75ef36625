"""The rules and the checker pass a step's material.

A fact must be supported, a lie neither true nor refuted, and an opinion must state nothing that the source lacks.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from sonna.claims import conflicts
from sonna.claims.checker.asking import Question, question
from sonna.claims.checker.evidence import Evidence
from sonna.claims.checker.prompt import prompt_for
from sonna.claims.checker.request import Check, Sentence
from sonna.claims.model import Claim
from sonna.claims.verifier import verifier_for
from sonna.events.checks import Finding
from sonna.events.scenes import Excerpt
from sonna.japanese.likeness import most_alike
from sonna.search.settings import Search
from sonna.works.preparing import inventing
from sonna.works.preparing.material import Material
from sonna.works.preparing.prompts import wording
from sonna.works.preparing.reading import Section
from sonna.works.work import Fact, Lie, Opinion, Work

_EARLIER_CHARS = 800
_HARMLESS = ("neither", "supported", "no_claim")
_CAUSES = {
    "supported": "lie: it may be true",
    "contradicts_source": "lie: contradicts the source",
    "contradicts_earlier": "lie: contradicts another lie",
    "spoiler": "lie: gives away a later moment",
}


def about_facts(work: Work, facts: Sequence[Fact], batch: Sequence[Section]) -> Question:
    """The evidence is what the model read."""
    lines = [Sentence(fact.text, fact.text) for fact in facts]
    lines += [Sentence(_with_reason(fact), _with_reason(fact)) for fact in facts if fact.because]
    read = (
        Excerpt(text=passage.text, heading=section.scene.title, scene=section.scene.id, source=passage.source)
        for section in batch
        for passage in section.passages
    )
    check, evidence = Check(tuple(lines)), Evidence(tuple(read), (), ())
    return Question(work, check, evidence, prompt_for(work.title, check, evidence))


def supported_facts(material: Material, findings: Sequence[Finding]) -> Material:
    supported = {finding.line for finding in findings if finding.verdict == "supported"}
    facts = tuple(
        fact if _with_reason(fact) in supported else fact.model_copy(update={"because": None})
        for fact in material.facts
        if fact.text in supported
    )
    refused = Counter({"fact: the checker found no support": len(material.facts) - len(facts)})
    return replace(material, facts=facts, refused=material.refused + refused)


def _with_reason(said: Fact | Lie) -> str:
    return wording()["reason"].format(text=said.text, because=said.because) if said.because else said.text


class Rules:
    """The exact rules, over one work's lies in the order that they were invented. Its calls block."""

    def __init__(self, work: Work) -> None:
        self._verifier = verifier_for(work)
        self._ledger: list[Claim] = [claim for lie in work.lies for claim in self._verifier.read(lie.text).claims]

    def passed(self, material: Material) -> Material:
        causes = [self._cause(lie) for lie in material.lies]
        lies = tuple(lie for lie, cause in zip(material.lies, causes, strict=True) if not cause)
        return replace(material, lies=lies, refused=material.refused + Counter(filter(None, causes)))

    def _cause(self, lie: Lie) -> str | None:
        claims, objection = self._verifier.read(lie.text)
        if objection or any(self._verifier.read(text, before=[lie.text]).objection for text in _details(lie)):
            return _CAUSES["contradicts_source"]
        if claims and all(claim.truth == "true" for claim in claims):
            return _CAUSES["supported"]
        if conflicts.first_contradiction(claims, self._ledger):
            return _CAUSES["contradicts_earlier"]
        self._ledger += claims
        return None


def about_moments(
    work: Work, material: Material, batch: inventing.Batch, earlier: Sequence[Lie], search: Search
) -> Question:
    """Each lie is three lines: itself, its details, and its theory. It blocks.

    The opinions come last, so that where one contradicts a lie, it is the opinion that fails.
    """
    lies, lines = material.lies, []
    for lie in lies:
        theory = (lie.theory.text + (lie.theory.support or "")) if lie.theory else ""
        details = _with_reason(lie).removeprefix(lie.text) + "".join(_details(lie))
        parts = {lie.id: lie.text, f"{lie.id} details": details, f"{lie.id} theory": theory}
        lines += [Sentence(line, text, lie.subject) for line, text in parts.items() if text]
    alike = most_alike([lie.text for lie in earlier], "".join(lie.text for lie in lies), _EARLIER_CHARS)
    cited = (
        Excerpt(text=passage.text, heading=moment.title, scene=moment.id, source=passage.source)
        for moment in map(work.scene_by_id.__getitem__, (each.id for each in batch.moments))
        for passage in inventing.shown(moment)
    )
    last = batch.moments[-1]
    check = Check(
        lines=(*lines, *map(_line, material.opinions)),
        earlier=tuple(Sentence(earlier[at].id, earlier[at].text) for at in alike),
        cited=tuple(cited),
        up_to=None if last.position is None else last.id,
    )
    return question(work, check, search)


def passed_lies(material: Material, findings: Sequence[Finding]) -> Material:
    """A theory that fails costs its lie only the theory."""
    by_line = {finding.line: finding for finding in findings}
    lies, refused = [], material.refused.copy()
    for lie in material.lies:
        if cause := _refusal(lie, by_line):
            refused[cause] += 1
        elif (theory := by_line.get(f"{lie.id} theory")) and theory.verdict not in _HARMLESS:
            lies.append(lie.model_copy(update={"theory": None}))
        else:
            lies.append(lie)
    return replace(material, lies=tuple(lies), refused=refused)


def _refusal(lie: Lie, by_line: Mapping[str, Finding]) -> str | None:
    own, details, other = by_line.get(lie.id), by_line.get(f"{lie.id} details"), "lie: the checker did not pass it"
    if own is None:
        return other
    if own.misquoted:
        return _CAUSES["supported"]
    if own.verdict != "neither":
        return _CAUSES.get(own.verdict, other)
    return _CAUSES.get(details.verdict, other) if details and details.verdict not in _HARMLESS else None


def _details(lie: Lie) -> list[str]:
    return [text for _, text in lie.details if text]


def unrefuted_opinions(work: Work, material: Material) -> Material:
    """By the exact rules. They cannot tell a view from an invented event, so that is left to the checker. It blocks."""
    read = verifier_for(work).read
    kept = [each for each in material.opinions if not (read(each.text).objection or read(each.because).objection)]
    return _with_only(kept, material, "opinion: contradicts the source")


def about_opinions(work: Work, opinions: Sequence[Opinion], facts: Sequence[Fact]) -> Question:
    """The evidence is those of `facts` that the work has."""
    passed = {fact.text for fact in work.facts}
    read = (
        Excerpt(text=fact.text, heading=work.scene_by_id[fact.scene].title, scene=fact.scene, source=fact.source)
        for fact in facts
        if fact.scene and fact.text in passed
    )
    check, evidence = Check(tuple(map(_line, opinions))), Evidence(tuple(read), (), ())
    return Question(work, check, evidence, prompt_for(work.title, check, evidence))


def passed_opinions(material: Material, findings: Sequence[Finding]) -> Material:
    passed = {finding.line for finding in findings if finding.verdict in ("supported", "no_claim")}
    kept = [opinion for opinion in material.opinions if opinion.text in passed]
    return _with_only(kept, material, "opinion: the checker did not pass it")


def _line(opinion: Opinion) -> Sentence:
    return Sentence(opinion.text, opinion.text + opinion.because, opinion.about or "")


def _with_only(kept: Sequence[Opinion], material: Material, cause: str) -> Material:
    refused = Counter({cause: len(material.opinions) - len(kept)})
    return replace(material, opinions=tuple(kept), refused=material.refused + refused)
