"""One call to the checker, for one draft."""

import logging
from collections.abc import AsyncIterator, Sequence

from sonna.claims.checker.asking import question
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.checks import DraftChecked
from sonna.events.event import Event
from sonna.models.client import Models
from sonna.models.provider import ModelFailure
from sonna.runtime.clock import now, offload
from sonna.runtime.service import Ports
from sonna.search.settings import Search
from sonna.verification import checks
from sonna.verification.requests import CheckRequest

QUOTA_WAIT_S = 2.0
_MAX_REPLY_CHARS = 30_000
_UNUSABLE = ("blocked", "cut_off", "empty", "malformed")

log = logging.getLogger(__name__)


class Checking:
    def __init__(self, ports: Ports, models: Models, search: Search) -> None:
        self._ports, self._models, self._search = ports, models, search

    async def open(self) -> None:
        await self._models.warm(self._models.settings().checker)

    async def close(self) -> None:
        await self._models.close()

    async def run(self, session: str, request: CheckRequest) -> AsyncIterator[Sequence[Event]]:
        """The last event is `draft.checked` or `check.deferred`. A later attempt takes only spare quota."""
        texts, model, later = self._ports.texts, request.model, request.attempt > 1
        about = {"turn": request.turn, "model": model, "role": "checker"}
        work = await offload(self._ports.library.pinned, request.work.digest)
        asked = await offload(question, work, request.check, self._search)
        prompt = asked.prompt.text
        while True:
            try:
                call = await self._models.admit(model, background=later, wait_s=QUOTA_WAIT_S)
            except ModelFailure as unsent:
                yield [_deferred(session, request, unsent)]
                return
            sent = {"prompt_chars": len(prompt), "prompt_digest": await offload(texts.put, session, prompt.encode())}
            yield [
                ModelCalled.model_validate(about | sent | {"effort": call.effort, "quota_wait_ms": call.quota_wait_ms})
            ]
            reply, failure, findings = "", None, None
            try:
                reply = "".join([piece async for piece in call.stream(asked.prompt)])[:_MAX_REPLY_CHARS]
                findings = asked.findings(reply)
            except ModelFailure as error:
                failure = error
            kept = await offload(texts.put, session, reply.encode(errors="replace")) if reply else None
            answer = {"failure": failure and f"{failure.kind}: {failure}", "reply_digest": kept}
            tokens = {"input_tokens": call.usage.input_tokens, "output_tokens": call.usage.output_tokens}
            answered = ModelAnswered.model_validate(about | answer | tokens)
            if failure is None:
                yield [answered, DraftChecked(turn=request.turn, draft=request.draft, findings=findings or ())]
                return
            # Each such failure takes one option out of the request, so this ends.
            if failure.kind != "unsupported":
                yield [answered, _deferred(session, request, failure)]
                return
            yield [answered]


def _deferred(session: str, request: CheckRequest, failure: ModelFailure) -> Event:
    """A model that twice makes nothing of a draft will do no better later."""
    if request.attempt == 1:
        log.warning("%s %s: the rules decide, because %s failed: %s", session, request.turn, request.model, failure)
    attempt = checks.MAX_ATTEMPTS if failure.kind in _UNUSABLE and request.attempt > 1 else request.attempt
    reason = f"{failure.kind}: {failure}"
    return checks.failure(request.turn, request.draft, attempt, reason, now(), failure.retry_after_s or 0)
