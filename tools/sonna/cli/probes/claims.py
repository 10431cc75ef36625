"""`sonna probe claims`: what a line claims, how true each claim is, and whether it contradicts what was said."""

import logging
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Annotated

from pydantic import BaseModel, Field

from sonna.claims import conflicts
from sonna.claims.checker import grading
from sonna.claims.checker.asking import question
from sonna.claims.checker.request import Check, Sentence
from sonna.claims.extraction.client import read_lines
from sonna.claims.model import Claim, Declared
from sonna.claims.verifier import MAX_LINE_CHARS, verifier_for
from sonna.models.client import Models
from sonna.models.provider import ModelFailure
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.runtime.service import Ports
from sonna.search.settings import Search
from sonna.settings import load
from sonna.verification.rules import CHECK_TIMEOUT_S
from sonna.works.work import Work

NEEDS_WORK = True
MAX_SAID = 2000
_QUOTA_WAIT_S = 70

Text = Annotated[str, Field(max_length=MAX_LINE_CHARS)]
Judged = tuple[tuple[Claim, ...], str | None]
"""A line's claims, and the reason to reject it."""

log = logging.getLogger(__name__)
_models = cache(Models)


class Case(BaseModel):
    said: list[Text] = Field(default=[], max_length=MAX_SAID)
    text: Text
    declared: list[Declared] = []
    """What a writer would declare for `text`."""
    invented: bool = False
    """The writer would mark `text` as invented."""

    @property
    def invention(self) -> str | None:
        return "" if self.invented or any(each.invented for each in self.declared) else None


def judge(case: Case, work: Work, read: Mapping[str, Sequence[Declared]] | None = None) -> Judged:
    """By the rules. Every line of `said` was heard, so its claims bind."""
    verifier, read = verifier_for(work), read or {}
    heard = [verifier.read(line, read.get(line, ()), case.said[:at]) for at, line in enumerate(case.said)]
    ledger = [claim for reading in heard for claim in reading.claims]
    declared = [*case.declared, *read.get(case.text, ())]
    claims, objection = verifier.read(case.text, declared, case.said, invention="" if case.invented else None)
    pair = conflicts.first_contradiction(claims, ledger)
    return claims, objection or (conflicts.reason(*pair) if pair else None)


async def by_checker(case: Case, work: Work, read: Sequence[Claim], model: str) -> Judged:
    """For a line that the rules have `read` and let pass."""
    earlier = tuple(Sentence(f"said-{number}", text) for number, text in enumerate(case.said, 1))
    subject = case.declared[0].subject if case.declared else ""
    check = Check((Sentence("line", case.text, subject),), earlier, context=tuple(case.said[-1:]))
    asked = question(work, check, load(Search))
    reply = await _models().complete(model, asked.prompt, wait_s=_QUOTA_WAIT_S, timeout_s=CHECK_TIMEOUT_S)
    (finding,) = asked.findings(reply.text)
    reason = grading.objection(finding, next((each.text for each in earlier if each.line == finding.earlier), None))
    return grading.claims_of(finding, case.text, read, case.invention), reason


async def answer(case: Case, work: Work, ports: Ports) -> dict[str, object]:
    claims, reason = judge(case, work, await read_lines(work.title, [*case.said, case.text]))
    checker = load(ModelSettings).checker
    if checker != OFFLINE and reason is None and case.text.strip():
        try:
            claims, reason = await by_checker(case, work, claims, checker)
        except ModelFailure as failure:
            log.warning("the rules decide, because %s failed: %s", checker, failure)
        finally:
            await _models().close()
    shown = {"subject", "relation", "object", "negated", "quote", "truth", "source"}
    return {"contradiction": reason, "claims": [claim.model_dump(mode="json", include=shown) for claim in claims]}
