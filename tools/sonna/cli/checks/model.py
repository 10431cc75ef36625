"""The writer, the checker, the topic judge and the embedding model, each by one real call."""

import sys
from contextlib import AsyncExitStack, suppress
from functools import partial

from sonna.cli.checks import Finding
from sonna.errors import Mistake
from sonna.llm.models import Models
from sonna.llm.provider import ModelFailure
from sonna.llm.settings import OFFLINE, ModelSettings
from sonna.llm.trial import TIMEOUT_S, try_model
from sonna.runtime.service import Ports
from sonna.settings import Core, load
from sonna.wiring.attach import attached


async def check(ports: Ports) -> list[Finding]:
    settings = load(ModelSettings)
    findings = [await _writes("model", settings.writer)]
    if settings.checker not in (OFFLINE, settings.writer):
        findings.append(await _writes("checker", settings.checker, "SONNA_CHECKER_MODEL"))
    if settings.judge not in (OFFLINE, settings.writer, settings.checker):
        findings.append(await _writes("topic judge", settings.judge, "SONNA_JUDGE_MODEL"))
    if settings.embedder != OFFLINE:
        findings.append(await _embeds(settings.embedder))
    return findings


async def _writes(part: str, model: str, variable: str = "SONNA_MODEL") -> Finding:
    """A pause that a running Sonna keeps is shown, and ended if the model answers."""
    async with AsyncExitStack() as stack:
        redis = None
        # The check of Redis reports one that is down.
        with suppress(Mistake):
            redis = None if model == OFFLINE else (await stack.enter_async_context(attached(load(Core)))).ports.redis
        outage = await Models(redis).outage(model)
        trial = await try_model(model, redis=redis, on_loading=partial(print, file=sys.stderr))
    ended = f", and is no longer paused ({outage.detail})" if outage and trial.verdict == "ok" else ""
    mend = trial.mend.replace("SONNA_MODEL", variable)
    return Finding(part, trial.verdict in ("ok", "offline"), f"{model}: {trial.detail}{ended}", mend)


async def _embeds(model: str) -> Finding:
    models = Models()
    try:
        (vector,) = await models.embed(model, ["はい"], query=True, timeout_s=TIMEOUT_S)
    except ModelFailure as failure:
        return Finding("embeddings", False, f"{model}: {failure}", "correct the key, or set SONNA_EMBEDDING_MODEL")
    finally:
        await models.close()
    return Finding("embeddings", True, f"{model}: answers, in {len(vector)} dimensions")
