"""A check that is ready to be sent."""

from dataclasses import dataclass

from sonna.claims.checker.evidence import Evidence, gather
from sonna.claims.checker.findings import read_findings
from sonna.claims.checker.prompt import prompt_for
from sonna.claims.checker.request import Check
from sonna.events.checks import Finding
from sonna.models.provider import Prompt
from sonna.search.cache import index_of
from sonna.search.settings import Search
from sonna.works.work import Work


@dataclass(frozen=True, slots=True)
class Question:
    work: Work
    check: Check
    evidence: Evidence
    prompt: Prompt

    def findings(self, reply: str) -> tuple[Finding, ...]:
        return read_findings(reply, self.work, self.check, self.evidence)


def question(work: Work, check: Check, search: Search) -> Question:
    """`work` is whole, whatever the spoiler limit. It blocks."""
    evidence = gather(index_of(work, search), check)
    return Question(work, check, evidence, prompt_for(work.title, check, evidence))
