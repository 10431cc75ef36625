"""One model call for one draft."""

import asyncio
import logging
import re
from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from datetime import datetime, timedelta

from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.drafts import DraftEnded, LineDeclared
from sonna.events.event import Event
from sonna.events.turns import Effort
from sonna.models.client import Call, Models, within
from sonna.models.provider import ModelFailure
from sonna.persona.brief import Brief
from sonna.persona.model.draft import Draft
from sonna.persona.model.health import Health
from sonna.persona.model.prompt import Asked
from sonna.persona.plans import OPTIONAL_CAUSES
from sonna.runtime.clock import now
from sonna.runtime.service import HEAD_START_S
from sonna.storage import Blobs

TIME_TO_RECORD = timedelta(milliseconds=100)
"""The writer stops this long before the runner would stop it, so that the log gets the reply as far as it came."""
TIME_TO_WRITE_S = 2.0
"""A wait for quota must leave this much."""
TIME_TO_END_S = 1.0
"""How long the end of the stream, with its token counts, is waited for once the JSON is complete."""
_ENDS_A_LINE = re.compile(r'}|"open"\s*:\s*"[^"]+"')
_OPENER_CHARS = 100
_BURST_S = 0.003

log = logging.getLogger(__name__)

Batches = AsyncGenerator[Sequence[Event], None]


async def write(models: Models, health: Health, texts: Blobs, brief: Brief, asked: Asked, until: datetime) -> Batches:
    """The draft's events as they come. The last is `draft.ended`, whatever the model does."""
    session, model, until = brief.session.session, brief.session.writing.model, until - TIME_TO_RECORD
    about = {"turn": brief.opened.turn, "model": model, "role": "writer"}
    while True:
        draft = Draft(brief, asked)
        try:
            if _left(until) <= 0:
                raise ModelFailure("late", "the time for writing had passed")
            if brief.draft == 1:
                await health.require_responsive(model)
            call = await models.admit(model, effort=_effort(brief), wait_s=max(0, _left(until) - TIME_TO_WRITE_S))
        except ModelFailure as unsent:
            yield [_ended(brief, draft, unsent)]
            return
        prompt = asked.prompt.text
        sent = {"prompt_chars": len(prompt), "prompt_digest": texts.put(session, prompt.encode())}
        yield [ModelCalled.model_validate(about | sent | {"effort": call.effort, "quota_wait_ms": call.quota_wait_ms})]
        failure, began = None, now()
        try:
            async with aclosing(_read(call, asked, draft, until, voiced=brief.session.voice)) as batches:
                async for batch in batches:
                    yield batch
        except ModelFailure as error:
            failure = error
        except asyncio.CancelledError:
            # On a busy machine the runner's deadline can come first.
            if _left(until) <= 0:
                health.note(call.fingerprint, ModelFailure("late", "its time ran out"), began, wrote=bool(draft.raw))
            raise
        finally:
            # Also when a rejection or a cancellation ends the job, since that reply is the one an operator asks for.
            reply_digest = texts.put(session, draft.raw.encode()) if draft.raw else None
        last = draft.finish(whole=failure is None)
        failure = _judged(brief, draft, failure)
        health.note(call.fingerprint, failure, began, wrote=bool(draft.raw))
        answer = {"failure": failure and f"{failure.kind}: {failure}", "reply_digest": reply_digest}
        tokens = {"input_tokens": call.usage.input_tokens, "output_tokens": call.usage.output_tokens}
        answered = ModelAnswered.model_validate(about | answer | tokens)
        if failure is None or failure.kind != "unsupported" or draft.lines:
            yield [*last, answered, _ended(brief, draft, failure)]
            return
        yield [answered]


async def _read(call: Call, asked: Asked, draft: Draft, until: datetime, *, voiced: bool) -> Batches:
    """The stream is read by a task of its own, so that what arrives during one commit goes into the next together.

    With voice, the first line is recorded and gets a head start before the rest of a quick reply is parsed.
    """
    first_is_due = voiced
    pieces: asyncio.Queue[str | None] = asyncio.Queue()
    line_ended: asyncio.Future[None] = asyncio.Future()

    async def pump() -> None:
        unread = ""
        try:
            async for piece in call.stream(asked.prompt):
                pieces.put_nowait(piece)
                if first_is_due and _ENDS_A_LINE.search(unread := unread[-_OPENER_CHARS:] + piece):
                    unread = ""
                    if not line_ended.done():
                        line_ended.set_result(None)
                    await pieces.join()
        finally:
            pieces.put_nowait(None)

    reading = asyncio.create_task(pump())
    try:
        while draft.wants_more:
            async with within(min(_left(until), TIME_TO_END_S) if draft.closed else _left(until)):
                arrived = [await pieces.get()]
            if first_is_due and pieces.qsize():
                # More comes than is read, so the line's end is likely here already, and can share its commit.
                await asyncio.wait([line_ended, reading], timeout=_BURST_S, return_when=asyncio.FIRST_COMPLETED)
            arrived += [pieces.get_nowait() for _ in range(pieces.qsize())]
            if events := draft.feed("".join(piece for piece in arrived if piece)):
                yield events
            if first_is_due and any(isinstance(event, LineDeclared) for event in events):
                first_is_due = False
                await asyncio.sleep(0 if draft.closed else HEAD_START_S)
            for _ in arrived:
                pieces.task_done()
            if arrived[-1] is None:
                await reading
                return
    finally:
        reading.cancel()
        await asyncio.gather(reading, return_exceptions=True)


def _left(until: datetime) -> float:
    return (until - now()).total_seconds()


def _effort(brief: Brief) -> Effort:
    chosen = brief.session.writing.effort
    return brief.opened.effort if chosen == "auto" or brief.opened.cause == "greeting" else chosen


def _judged(brief: Brief, draft: Draft, failure: ModelFailure | None) -> ModelFailure | None:
    """The failure of the draft, which need not be the call's."""
    if draft.stop and draft.stop.spoilt:
        return ModelFailure("malformed", draft.stop.reason)
    if failure and failure.kind != "blocked" and (draft.closed or (failure.kind == "cut_off" and draft.lines)):
        failure = None
    may_be_silent = brief.approved or brief.opened.cause in OPTIONAL_CAUSES
    if failure or draft.lines or (may_be_silent and draft.closed):
        return failure
    if why := draft.stop or draft.skip:
        return ModelFailure("malformed", why.reason)
    return ModelFailure("empty", "the reply held no line")


def _ended(brief: Brief, draft: Draft, failure: ModelFailure | None) -> DraftEnded:
    turn = brief.opened.turn
    if failure is None:
        why = draft.stop or draft.skip
        return DraftEnded(turn=turn, draft=brief.draft, reason=why.reason if why else None, purpose=draft.purpose)
    log.info("%s %s: %s failed: %s", brief.session.session, turn, brief.session.writing.model, failure)
    passes = (failure.retry_after_s or 0) <= _left(brief.opened.deadline) - TIME_TO_WRITE_S
    return DraftEnded(
        turn=turn,
        draft=brief.draft,
        outcome="late" if failure.kind == "late" else "failed",
        reason=f"{failure.kind}: {failure}",
        purpose=draft.purpose,
        transient=failure.kind in ("late", "down", "quota") and passes,
    )
