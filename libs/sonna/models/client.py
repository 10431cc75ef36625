"""The one client for every model. A model is named as in the settings: `gemini:NAME`, `openai:NAME`, `local:NAME`.

Whatever goes wrong with a call is a `ModelFailure`. Keys and limits are read anew for each call, so a key that is saved
while Sonna runs is used at once.
"""

import asyncio
import math
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sonna.events.turns import Effort
from sonna.models.local import readiness
from sonna.models.local.catalogue import is_local
from sonna.models.outages import Outage, Outages
from sonna.models.provider import ModelFailure, Prompt, Provider, Speech, Usage
from sonna.models.quota import Limits, LocalQuotas, Quotas, SharedQuotas, end_of_day
from sonna.models.settings import FREE_TIER_PER_MINUTE, OFFLINE, ModelSettings
from sonna.runtime.clock import network_io, now, offload
from sonna.settings import load

BACKGROUND_SHARE = 0.5
"""Background work is admitted only while less than this share of a limit is used. The rest is the chat's."""
QUERY_SHARE = 0.25
DEFAULT_PAUSE_S = 10.0
"""After a 429 that names no wait."""
DAILY_PAUSE_S = 300.0
"""After a daily quota's 429 the server is asked again this soon, since turning billing on brings the quota back."""
_CLEARING_EVERY = timedelta(seconds=10)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    input_tokens: int | None
    output_tokens: int | None
    effort: str | None
    """The effort that was really asked for."""
    quota_wait_ms: int


@dataclass(slots=True)
class _Endpoint:
    """One model on one server under one key."""

    name: str
    provider: Provider
    quotas: Quotas
    outages: Outages
    fingerprint: str
    refused: set[str] = field(default_factory=set)
    cleared_at: datetime | None = None
    """When a success last took back the outage, which another process may have noted since."""

    async def admit(self, limits: Limits, count: int, wait_s: float | None) -> int:
        began, waited = now(), timedelta()
        while wait := await self.quotas.take(self.fingerprint, limits, count, now()):
            if wait_s is not None and waited.total_seconds() + wait > wait_s:
                raise ModelFailure("quota", f"the quota is used up for the next {wait:,.0f} s", retry_after_s=wait)
            await asyncio.sleep(wait + 0.001)
            waited = now() - began
        return round(waited.total_seconds() * 1000)

    @asynccontextmanager
    async def learning(self) -> AsyncIterator[None]:
        """Wraps a request, and heeds what a failure says about the next one."""
        try:
            with network_io():
                yield
        except ModelFailure as failure:
            if failure.option:
                self.refused.add(failure.option)
            if failure.daily:
                failure.retry_after_s = (end_of_day(now()) - now()).total_seconds()
            elif failure.kind == "quota" and failure.retry_after_s is None:
                failure.retry_after_s = DEFAULT_PAUSE_S
            if pause_s := failure.retry_after_s:
                pause = timedelta(seconds=min(pause_s, DAILY_PAUSE_S) if failure.daily else pause_s)
                await self.quotas.pause(self.fingerprint, now() + pause, now())
            self.cleared_at = None
            await self.outages.note(self.fingerprint, failure)
            raise
        if self.cleared_at is None or now() - self.cleared_at > _CLEARING_EVERY:
            self.cleared_at = now()
            await self.outages.clear(self.fingerprint, "server")


class Call:
    """One request that the quota has admitted."""

    def __init__(self, endpoint: _Endpoint, effort: Effort, quota_wait_ms: int) -> None:
        self._endpoint = endpoint
        self._wanted = effort
        self._refused = frozenset(endpoint.refused)
        self.effort = endpoint.provider.effort(effort, self._refused)
        """The effort that is really asked for: None where the model takes none."""
        self.quota_wait_ms = quota_wait_ms
        self.usage = Usage()
        self.fingerprint = endpoint.fingerprint

    async def stream(self, prompt: Prompt) -> AsyncGenerator[str, None]:
        """The reply as it comes, with no time limit. After an `unsupported` failure, a new call may succeed."""
        endpoint = self._endpoint
        pieces = endpoint.provider.stream(endpoint.name, prompt, self._wanted, self._refused, self.usage)
        async with endpoint.learning(), aclosing(pieces):
            async for piece in pieces:
                yield piece


class Models:
    """`redis` is `Ports.redis`. `wait_s` is how long a call may wait for its quota; with None, as long as it takes."""

    def __init__(self, redis: Any = None, settings: Callable[[], ModelSettings] = lambda: load(ModelSettings)) -> None:
        self._quotas: Quotas = LocalQuotas() if redis is None else SharedQuotas(redis)
        self.outages = Outages(redis)
        self.settings = settings
        self._providers: dict[tuple[str, str, str | None], asyncio.Task[Provider]] = {}
        self._endpoints: dict[str, _Endpoint] = {}

    async def warm(self, model: str) -> None:
        """Loads the model's SDK, which takes seconds. It makes no call."""
        settings = self.settings()
        if model != OFFLINE and not settings.missing(model):
            await self._endpoint(model, settings)

    def fingerprint(self, model: str) -> str:
        return self.settings().fingerprint(model)

    async def outage(self, model: str) -> Outage | None:
        """What is wrong with `model`, as far as any process knows. It makes no call."""
        settings = self.settings()
        if problem := settings.missing(model):
            return Outage(kind="key", detail=problem)
        fingerprint = settings.fingerprint(model)
        return await self.outages.get(fingerprint, "server") or await self.outages.get(fingerprint, "turns")

    async def resume(self, model: str) -> None:
        """Ends every pause of a model that has been seen to answer."""
        fingerprint = self.fingerprint(model)
        await self._quotas.resume(fingerprint, now())
        await self.outages.clear(fingerprint, "server")
        await self.outages.clear(fingerprint, "turns")

    async def admit(
        self, model: str, *, effort: Effort = "none", background: bool = False, wait_s: float | None = 0
    ) -> Call:
        settings = self.settings()
        endpoint = await self._endpoint(model, settings)
        limits = Limits(settings.per_minute(model), settings.requests_per_day or None)
        if background:
            assumed = FREE_TIER_PER_MINUTE if model.startswith("gemini:") and not settings.gemini_base_url else None
            limits = Limits(_share(limits.per_minute or assumed), _share(limits.per_day))
        try:
            return Call(endpoint, effort, await endpoint.admit(limits, 1, wait_s))
        except ModelFailure as used_up:
            if not background and await self.outages.get(endpoint.fingerprint, "server") is None:
                await self.outages.note(endpoint.fingerprint, used_up)
            raise

    async def complete(
        self,
        model: str,
        prompt: Prompt,
        *,
        effort: Effort = "none",
        background: bool = False,
        wait_s: float | None = 0,
        timeout_s: float = 60,
    ) -> Reply:
        """A whole reply that is not empty. A local model is given the time that it needs on this machine besides."""
        timeout_s += readiness.call_s(model, len(prompt.text), prompt.max_tokens)
        while True:
            call = await self.admit(model, effort=effort, background=background, wait_s=wait_s)
            try:
                async with within(timeout_s):
                    text = "".join([piece async for piece in call.stream(prompt)])
            except ModelFailure as failure:
                # Each such failure takes one option out of the request, so this ends.
                if failure.kind == "unsupported":
                    continue
                raise
            if not text.strip():
                raise ModelFailure("empty", "the reply was empty")
            return Reply(text, call.usage.input_tokens, call.usage.output_tokens, call.effort, call.quota_wait_ms)

    async def embed(
        self, model: str, texts: Sequence[str], *, query: bool = False, timeout_s: float = 60
    ) -> list[list[float]]:
        """A vector for each text. Passages wait for their quota; a query has a share of its own, and never waits."""
        settings = self.settings()
        endpoint = await self._endpoint(model, settings)
        rate = settings.embeddings_per_minute
        limits = Limits(rate + math.ceil(rate * QUERY_SHARE) if query else rate)
        vectors: list[list[float]] = []
        for start in range(0, len(texts), rate):
            batch = texts[start : start + rate]
            if not is_local(model):
                await endpoint.admit(limits, len(batch), 0 if query else None)
            async with within(timeout_s), endpoint.learning():
                vectors += await endpoint.provider.embed(endpoint.name, batch, query=query)
        if len(vectors) != len(texts) or not all(vectors) or len({len(vector) for vector in vectors}) > 1:
            raise ModelFailure("malformed", "the server did not give one vector for each text")
        return vectors

    async def speak(self, model: str, text: str, voice: str, *, wait_s: float = 0, timeout_s: float = 60) -> Speech:
        """`text` in one of Gemini's prebuilt voices."""
        settings = self.settings()
        endpoint = await self._endpoint(model, settings)
        await endpoint.admit(Limits(settings.per_minute(model), settings.requests_per_day or None), 1, wait_s)
        async with within(timeout_s), endpoint.learning():
            return await endpoint.provider.speak(endpoint.name, text, voice)

    async def close(self) -> None:
        for provider in await asyncio.gather(*self._providers.values(), return_exceptions=True):
            if not isinstance(provider, BaseException):
                await provider.close()
        self._providers.clear()
        self._endpoints.clear()

    async def _endpoint(self, model: str, settings: ModelSettings) -> _Endpoint:
        kind, _, name = model.partition(":")
        if kind not in ("gemini", "openai", "local") or not name:
            raise ModelFailure("no_model", f"{model!r} names no model that can be called")
        if problem := settings.missing(model):
            raise ModelFailure("key", problem)
        server, fingerprint = settings.server(model), settings.fingerprint(model)
        if not (server[1].isascii() and server[1].isprintable()):
            raise ModelFailure("key", "the key holds characters that no key has")
        if fingerprint not in self._endpoints:
            if server not in self._providers:
                self._providers[server] = asyncio.create_task(offload(_open, *server))
            # Shielded, so that a turn which gives up on a slow start does not waste it for the next.
            provider = await asyncio.shield(self._providers[server])
            self._endpoints.setdefault(fingerprint, _Endpoint(name, provider, self._quotas, self.outages, fingerprint))
        return self._endpoints[fingerprint]


@asynccontextmanager
async def within(seconds: float) -> AsyncIterator[None]:
    """A limit on the whole of a wait. The SDKs' own timeouts begin again with every byte."""
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise ModelFailure("late", "the model did not finish in time") from None


def _share(limit: int | None) -> int | None:
    return None if limit is None else max(1, int(limit * BACKGROUND_SHARE))


def _open(kind: str, key: str, base_url: str | None) -> Provider:
    if kind == "gemini":
        from sonna.models.gemini import Gemini

        return Gemini(key, base_url)
    if kind == "local":
        from sonna.models.managed import Local

        return Local()
    from sonna.models.compatible import Compatible
    from sonna.models.ollama import PossiblyOllama

    return PossiblyOllama(key, base_url) if base_url else Compatible(key, None)
