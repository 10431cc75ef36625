"""Prepares one installed work, from wherever its last preparation ended."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial
from typing import Any

from sonna.errors import Mistake
from sonna.models.client import Models
from sonna.models.local.readiness import is_ready
from sonna.models.provider import ModelFailure
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.runtime.clock import now, offload
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.works.importers.shelving import revise
from sonna.works.preparing.calls import Calls
from sonna.works.preparing.journal import Journal
from sonna.works.preparing.material import changed, with_material
from sonna.works.preparing.status import Stage, Status
from sonna.works.preparing.steps import Step, Steps
from sonna.works.work import Work

RETRY_S = 300
"""How long a preparation waits for a server that is down."""


class _TextChangedError(Exception):
    """The work was imported again, or its passages were edited."""


def status_of(ports: Ports, work_id: str) -> Status:
    """It blocks."""
    work = ports.library.get(work_id)
    status = Journal(ports.home, work_id).status()
    if status.state == "unprepared" and work.prepared_by:
        status = Status(state="prepared")
    elif status.state == "prepared" and not work.prepared_by and status.total and not status.unanswered:
        status = Status()
    counts = {"facts": len(work.facts), "lies": len(work.lies), "opinions": len(work.opinions)}
    return status.model_copy(update=counts)


def checker_for(model: str) -> str:
    """The model that checks what `model` prepares. It is a `Mistake` if either cannot be called."""
    if model == OFFLINE:
        raise Mistake(
            "preparing needs a model: set GEMINI_API_KEY, SONNA_MODEL or SONNA_PREPARE_MODEL", code="model_not_set_up"
        )
    settings = load(ModelSettings)
    checker = settings.checker_beside(model)
    if problem := settings.missing(model, "SONNA_PREPARE_MODEL") or settings.missing(checker, "SONNA_CHECKER_MODEL"):
        raise Mistake(problem, code="model_not_set_up")
    return checker


async def prepare(ports: Ports, work_id: str, model: str, progress: Callable[[Status], None] | None = None) -> Status:
    """Ends as `prepared`; as `waiting`, for a quota or a server; or as `stopped`, by a failure that will not pass.

    `model` need not be the one that writes turns. `progress` is called on a thread. A shipped work is left as it is.
    """
    await offload(ports.library.get, work_id)
    if not await offload(ports.library.is_added, work_id):
        return (await offload(status_of, ports, work_id)).model_copy(update={"state": "prepared"})
    checker = await offload(checker_for, model)
    journal, models = Journal(ports.home, work_id), Models(ports.redis)
    run = _Run(ports, work_id, model, journal, progress)
    await offload(journal.lock)
    try:
        await run.to_its_end(Steps(Calls(models, journal), model, checker, run.beginning))
    finally:
        journal.unlock()
        await models.close()
    return await offload(status_of, ports, work_id)


class _Run:
    def __init__(
        self, ports: Ports, work_id: str, model: str, journal: Journal, progress: Callable[[Status], None] | None
    ) -> None:
        self._ports, self._id, self._model = ports, work_id, model
        self._journal, self._progress = journal, progress
        self._status = Status(state="running")

    def beginning(self, stage: Stage, done: int, total: int) -> None:
        if (stage, done) != (self._status.stage, self._status.done):
            self._report(stage=stage, done=done, total=total)
            if self._progress:
                self._progress(self._status)

    async def to_its_end(self, steps: Steps) -> None:
        try:
            while self._status.state == "running":
                with suppress(_TextChangedError):
                    await self._through(steps)
        except ModelFailure as failure:
            # A local model may still be downloading.
            passing = failure.kind in ("quota", "down", "late") or not await offload(is_ready, self._model)
            resumes_at = now() + timedelta(seconds=max(failure.retry_after_s or 0, RETRY_S)) if passing else None
            state = "waiting" if passing else "stopped"
            await offload(self._report, state=state, cause=failure.kind, detail=str(failure), resumes_at=resumes_at)
        except Exception as error:
            # Left as `running`, it would be taken up again and again.
            detail = str(error) if isinstance(error, Mistake) else "Sonna failed: see its log"
            with suppress(Mistake):
                await offload(self._report, state="stopped", detail=detail)
            raise

    async def _through(self, steps: Steps) -> None:
        journal = self._journal
        before = await offload(lambda: journal.begin(self._ports.library.get(self._id)))
        await offload(self._report)
        refused = Counter[str]()
        async for step in steps.of(before, journal.notes.read_before):
            refused += step.material.refused
            self._status = self._status.model_copy(update={"refused": dict(sorted(refused.items()))})
            if step.key not in journal.notes.applied:
                await offload(revise, self._ports.home, self._id, partial(self._with, step, before))
                notes = journal.notes
                await offload(journal.note, applied=(*notes.applied, step.key), read=(*notes.read, *step.read))
        await offload(journal.note, finished=True)
        await offload(self._report, state="prepared", done=self._status.total)

    def _with(self, step: Step, before: Work, work: Work) -> Work:
        if not self._journal.fits(before, work):
            raise _TextChangedError
        credit = work.prepared_by or ""
        if self._model not in credit:
            credit = f"{credit}, {self._model}" if credit else f"A language model: {self._model}"
        return changed(with_material(work, step.material), prepared_by=credit)

    def _report(self, **changes: Any) -> None:
        self._status = self._status.model_copy(update=changes | {"unanswered": len(self._journal.notes.given_up)})
        self._journal.report(self._status)
