"""One small call that tells a wrong key from an outage, before a fallback can hide either.

It is also the model's warm-up, so a server that may be loading the model is never hung up on.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass
from typing import Any, Literal

from sonna.events.turns import Effort
from sonna.models.client import Call, Models, within
from sonna.models.local import weights
from sonna.models.local.catalogue import is_local, resolve
from sonna.models.local.installing import install
from sonna.models.local.problems import Problem
from sonna.models.outages import Outage
from sonna.models.provider import ModelFailure, Prompt
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.runtime.clock import now, offload
from sonna.settings import load

TIMEOUT_S = 8.0
DEAD_AFTER_S = 1800.0
"""No model loads for this long, so the connection is dead."""

Verdict = Literal["ok", "offline", "wrong_key", "no_model", "quota", "loading", "down"]

_SHORT_REPLY_PIECES = 8
_PROMPT = Prompt("", "「はい」とだけ答えてください。", max_tokens=16)
_under_way: set[asyncio.Task["Trial"]] = set()

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Trial:
    model: str
    verdict: Verdict
    detail: str
    mend: str = ""
    first_word_s: float | None = None

    @property
    def mistaken(self) -> bool:
        """The settings are wrong, and waiting will not help."""
        return self.verdict in ("wrong_key", "no_model")

    def __str__(self) -> str:
        return f"{self.model}: {self.detail}: {self.mend}" if self.mend else f"{self.model}: {self.detail}"


async def try_model(
    model: str | None = None,
    *,
    settings: ModelSettings | None = None,
    redis: Any = None,
    on_loading: Callable[[str], None] | None = None,
) -> Trial:
    """Tries `model`, by default the writer, under `settings` that may not have been saved yet.

    With `redis`, a model that answers is no longer paused anywhere, and the outage of one that fails is noted.
    After `TIMEOUT_S` the call goes on by itself. A command that would end it by exiting gives `on_loading`: where the
    server is known to be loading the model, that is told so in a line, and the trial waits.
    """
    given = settings or load(ModelSettings)
    model = model or given.writer
    if model == OFFLINE:
        return Trial(model, "offline", "no model is configured, so the composer writes")
    shared, calls = Models(redis, lambda: given), list[Call]()
    if is_local(model):
        return await _try_local(model, given, shared)
    trying = asyncio.create_task(_try(model, given, shared, calls))
    _under_way.add(trying)
    trying.add_done_callback(_under_way.discard)
    await asyncio.wait([trying], timeout=TIMEOUT_S if _may_load(model) else None)
    loading = bool(calls) and calls[-1].usage.loading
    if on_loading and loading and not trying.done():
        on_loading(f"{model}: the server is loading the model, which stopping now would abort")
        await asyncio.wait([trying])
    if trying.done():
        return trying.result()
    trying.add_done_callback(_log_outcome)
    detail = "the server is loading the model" if loading else f"no answer in {TIMEOUT_S:g} s, as if it were loading"
    await shared.outages.put(given.fingerprint(model), "turns", Outage(kind="late", detail=detail))
    return Trial(model, "loading", detail, "the composer answers until it is ready")


async def warm_up(models: Models, model: str) -> None:
    """Returns once `model` has begun to answer, or raises `ModelFailure`."""
    await _ask(models, model, "none", 1, [])


async def takes_effort(model: str) -> bool:
    """Whether asking `model` for reasoning effort changes anything. It costs a call, and may raise `ModelFailure`."""
    if model == OFFLINE or is_local(model):
        return False
    async with _unlimited(load(ModelSettings)) as models:
        call = await _ask(models, model, "low", _SHORT_REPLY_PIECES, [])
    return call.effort is not None and call.usage.reasoned


async def _try_local(model: str, settings: ModelSettings, shared: Models) -> Trial:
    """It downloads no weights, and waits for the model to load however long that takes."""
    try:
        weights.require_whole(local := resolve(model))
        with await offload(install, local, lambda _: None):
            return await _try(model, settings, shared, [])
    except Problem as problem:
        cause, _, mend = str(problem).rpartition(": ")
        return Trial(model, "no_model" if problem.code in ("missing", "damaged") else "down", cause, mend)


def _log_outcome(trying: asyncio.Task[Trial]) -> None:
    if not trying.cancelled():
        log.info("%s", trying.result())


def _may_load(model: str) -> bool:
    return not model.startswith("gemini:")


async def _try(model: str, settings: ModelSettings, shared: Models, calls: list[Call]) -> Trial:
    fingerprint = settings.fingerprint(model)
    try:
        async with _unlimited(settings) as models:
            await models.warm(model)
            began = now()
            await _ask(models, model, "none", 1, calls)
            took = now() - began
    except ModelFailure as failure:
        await shared.outages.put(fingerprint, "server", Outage.of(failure))
        return _judged(model, failure)
    await shared.resume(model)
    return Trial(model, "ok", "answers", first_word_s=took.total_seconds())


async def _ask(models: Models, model: str, effort: Effort, pieces: int, calls: list[Call]) -> Call:
    """Adds each call to `calls`. Hangs up after `pieces`, since a small model may go on for minutes."""
    while True:
        calls.append(call := await models.admit(model, effort=effort))
        try:
            async with within(DEAD_AFTER_S if _may_load(model) else TIMEOUT_S), aclosing(call.stream(_PROMPT)) as reply:
                for _ in range(pieces):
                    await anext(reply, None)
            return call
        except ModelFailure as failure:
            if failure.kind in ("cut_off", "blocked"):
                return call
            if failure.kind != "unsupported":
                raise


@asynccontextmanager
async def _unlimited(settings: ModelSettings) -> AsyncIterator[Models]:
    """A client that no quota or pause holds back."""
    models = Models(settings=lambda: settings.model_copy(update={"requests_per_minute": 0, "requests_per_day": 0}))
    try:
        yield models
    finally:
        await models.close()


def _judged(model: str, failure: ModelFailure) -> Trial:
    if is_local(model):
        return Trial(model, "down", str(failure), "free some memory, or choose a smaller model")
    gemini = model.startswith("gemini:")
    key, url = ("GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL") if gemini else ("OPENAI_API_KEY", "OPENAI_BASE_URL")
    match failure.kind:
        case "key":
            return Trial(model, "wrong_key", str(failure), f"correct {key}")
        case "no_model":
            return Trial(model, "no_model", str(failure), f"correct SONNA_MODEL or {url}")
        case "quota":
            back = Outage.of(failure).ends_at
            until = f"{back:%Y-%m-%d %H:%M} UTC" if back else "the quota is back"
            billing = ", or until billing is turned on" if failure.daily else ""
            return Trial(model, "quota", str(failure), f"the composer answers until {until}{billing}")
        case _:
            return Trial(model, "down", str(failure), f"check the network and {url}; the composer answers meanwhile")
