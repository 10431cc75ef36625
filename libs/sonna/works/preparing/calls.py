"""Calls that are made once. A reply is kept before it is used, and a slow one is waited for."""

import asyncio
import hashlib
from collections.abc import Callable
from contextlib import aclosing
from typing import TypeVar

from sonna.models.client import Models, within
from sonna.models.provider import ModelFailure, Prompt
from sonna.runtime.clock import offload
from sonna.works.preparing.journal import Journal

T = TypeVar("T")

LONGEST_WAIT_S = 120
"""For the quota. A run that would have to wait longer ends, and says when it can go on."""
SILENCE_S = 1800
"""A reply may take any time, as long as a piece of it comes this often."""
PAUSES_S = (1, 4, 15)
"""Before each further attempt at a server that is down or busy."""
_ATTEMPTS = 2
_GIVEN_UP_AT_THE_START = 3
_UNUSABLE = ("blocked", "cut_off", "empty", "malformed", "refused")


def digest(prompt: Prompt) -> str:
    """Without the model's name, so that another model goes on where one has stopped."""
    return hashlib.sha256(prompt.text.encode()).hexdigest()[:32]


class Calls:
    def __init__(self, models: Models, journal: Journal) -> None:
        self._models, self._journal = models, journal

    async def ask(self, model: str, prompt: Prompt, read: Callable[[str], T]) -> T | None:
        """What `read` makes of the reply. None if it raised `ModelFailure` each time, or the model would not answer.

        A `ModelFailure` from here means that no call can be made now.
        """
        journal, key = self._journal, digest(prompt)
        kept = await offload(journal.reply, key)
        if kept is None and key in journal.notes.given_up:
            return None
        for attempt in range(1, _ATTEMPTS + 1):
            try:
                reply = kept or await self._patiently(model, prompt)
                result = await offload(read, reply)
            except ModelFailure as failure:
                kept = None
                if failure.kind not in _UNUSABLE:
                    raise
                if attempt == _ATTEMPTS:
                    await self._give_up(key, failure)
            else:
                if not kept:
                    await offload(journal.keep_reply, key, reply)
                return result
        return None

    async def _give_up(self, key: str, failure: ModelFailure) -> None:
        """A passage that a model balks at must not hold up the rest, but a model that answers nothing ends the run."""
        given_up = (*self._journal.notes.given_up, key)
        useless = len(given_up) >= _GIVEN_UP_AT_THE_START and not await offload(self._journal.has_replies)
        await offload(self._journal.note, given_up=() if useless else given_up)
        if useless:
            raise failure

    async def _patiently(self, model: str, prompt: Prompt) -> str:
        pauses = list(PAUSES_S)
        while True:
            try:
                return await self._once(model, prompt)
            except ModelFailure as failure:
                # Each such failure takes one option out of the request, so this ends.
                if failure.kind == "unsupported":
                    continue
                passing = failure.kind in ("quota", "down") and (failure.retry_after_s or 0) <= LONGEST_WAIT_S
                if not (passing and pauses):
                    raise
                await asyncio.sleep(pauses.pop(0))

    async def _once(self, model: str, prompt: Prompt) -> str:
        call = await self._models.admit(model, background=True, wait_s=LONGEST_WAIT_S)
        reply: list[str] = []
        try:
            async with aclosing(call.stream(prompt)) as pieces:
                while True:
                    async with within(SILENCE_S):
                        piece = await anext(pieces, None)
                    if piece is None:
                        break
                    reply.append(piece)
        except ModelFailure as failure:
            # The items before the token limit are whole.
            if failure.kind != "cut_off":
                raise
        return "".join(reply)
