"""Writes one draft."""

import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing

from sonna.events.drafts import COMPOSER, DraftEnded
from sonna.events.event import Event
from sonna.japanese.parsing import language
from sonna.models.client import Models
from sonna.models.settings import OFFLINE
from sonna.persona.composer import compose, hedge, herself
from sonna.persona.composer.acts import classifiers
from sonna.persona.drafting import Order, line_events
from sonna.persona.model.health import Health
from sonna.persona.model.instructions import wording
from sonna.persona.model.writer import write
from sonna.runtime.clock import offload
from sonna.runtime.service import Ports
from sonna.search.wordvectors import word_vectors

log = logging.getLogger(__name__)


class Writers:
    def __init__(self, ports: Ports, models: Models) -> None:
        self._ports = ports
        self._models = models
        self._health = Health(self._models)

    async def open(self) -> None:
        # The composer checks its lines with the parser, whose loading would outlast a job's deadline.
        await offload(language)
        await offload(word_vectors)
        await offload(classifiers)
        await offload(herself.classifier)
        if (model := self._models.settings().writer) != OFFLINE:
            wording()
            await self._models.warm(model)

    async def run(self, session: str, kind: str, request: Order) -> AsyncIterator[Sequence[Event]]:
        brief, plan = request.brief, request.plan
        if request.asked and plan.until:
            writing = write(self._models, self._health, self._ports.texts, brief, request.asked, plan.until)
            async with aclosing(writing) as batches:
                async for batch in batches:
                    yield batch
            return
        if plan.fallback:
            self._health.warm_up_if_due(brief.session.writing.model)
            level = logging.WARNING if brief.opened.use_model else logging.INFO
            log.log(level, "%s %s: the composer answers, because %s", session, brief.opened.turn, plan.fallback)
        yield await offload(self._compose, request)

    async def close(self) -> None:
        await self._health.close()
        await self._models.close()

    def _compose(self, order: Order) -> list[Event]:
        brief, pinned = order.brief, order.brief.session.work
        up_to = brief.limit.up_to if brief.limit else None
        pinned = None if brief.limit and not brief.limit.placed else pinned
        if order.plan.author == "hedge":
            lines = [hedge(brief)]
        else:
            lines = compose(brief, self._ports.library.pinned(pinned.digest, up_to) if pinned else None)
        ended = DraftEnded(turn=brief.opened.turn, draft=brief.draft, fallback=order.plan.fallback)
        return [*line_events(ended.turn, ended.draft, COMPOSER, lines), ended]
