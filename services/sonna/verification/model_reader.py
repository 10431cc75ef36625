"""Asks a model for a line's claims before the line is read.

They are then grounded and judged as a writer's are, and GiNZA reads the line whatever the model said or failed to say.
"""

import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from sonna.claims.extraction.client import as_declared, reader_models
from sonna.claims.extraction.prompt import prompt
from sonna.claims.extraction.settings import GINZA, ReaderSettings
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.drafts import COMPOSER
from sonna.events.event import Event
from sonna.models.client import within
from sonna.models.provider import ModelFailure
from sonna.runtime.breaker import CircuitBreaker
from sonna.runtime.clock import now, offload
from sonna.runtime.service import Effects, Ports
from sonna.verification.requests import READ, LineRequest

OPEN_FOR = timedelta(seconds=30)
"""How long no line waits for a reader that has failed."""
_OF_THE_SERVER = ("late", "down", "key", "no_model", "refused")

log = logging.getLogger(__name__)


class ModelReader:
    def __init__(self, ports: Ports, reading: Effects, settings: Callable[[], ReaderSettings]) -> None:
        self._reading, self._settings = reading, settings
        self._texts = ports.texts
        self._models = reader_models(ports.redis)
        self._breakers: defaultdict[str, CircuitBreaker] = defaultdict(lambda: CircuitBreaker(OPEN_FOR))

    async def open(self) -> None:
        await self._reading.open()
        if (reader := self._settings().reader) != GINZA:
            await self._models.warm(reader)

    async def close(self) -> None:
        await self._models.close()
        await self._reading.close()

    async def run(self, session: str, kind: str, request: LineRequest) -> AsyncIterator[Sequence[Event]]:
        model, turn = request.reader, request.turn
        asking = kind == READ and self._asks(request)
        while asking:
            asked, call = prompt(request.work.title, request.asked, request.text), None
            try:
                call = await self._models.admit(model)
                sent = await self._kept(session, asked.text)
                yield [
                    ModelCalled(turn=turn, model=model, role="reader", prompt_chars=len(asked.text), prompt_digest=sent)
                ]
                async with within(self._settings().reader_timeout_s):
                    reply = "".join([piece async for piece in call.stream(asked)])
                claims = as_declared(reply, request.asked, request.text, request.invention)
            except ModelFailure as failure:
                if call:
                    yield [ModelAnswered(turn=turn, model=model, role="reader", failure=f"{failure.kind}: {failure}")]
                self._failed(model, failure)
                # Each such failure takes one option out of the request, so this ends.
                asking = failure.kind == "unsupported"
                continue
            self._breakers[model].record_success()
            request, asking = replace(request, declared=(*request.declared, *claims)), False
            answered = ModelAnswered(
                turn=turn,
                model=model,
                role="reader",
                input_tokens=call.usage.input_tokens,
                output_tokens=call.usage.output_tokens,
                reply_digest=await self._kept(session, reply),
            )
            yield [answered]
        async for batch in self._reading.run(session, kind, request):
            yield batch

    def _asks(self, request: LineRequest) -> bool:
        """The composer makes each claim first and words it afterwards, so it leaves none undeclared."""
        if request.reader == GINZA or request.writer == COMPOSER:
            return False
        return not self._breakers[request.reader].is_open(now())

    async def _kept(self, session: str, text: str) -> str:
        return await offload(self._texts.put, session, text.encode(errors="replace"))

    def _failed(self, model: str, failure: ModelFailure) -> None:
        if failure.kind in _OF_THE_SERVER:
            if self._breakers[model].open_until is None:
                log.warning("GiNZA reads instead of %s: %s", model, failure)
            self._breakers[model].record_failure(now())
