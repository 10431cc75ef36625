"""Each configured model, by one real call: whether it answers, how fast, and whether Sonna had paused it."""

import sys
from contextlib import AsyncExitStack, suppress
from functools import partial

from sonna.cli.checks import Finding
from sonna.errors import Mistake
from sonna.models.client import Models
from sonna.models.local import readiness
from sonna.models.local.catalogue import is_local
from sonna.models.outages import Outage
from sonna.models.provider import ModelFailure
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.models.trial import DEAD_AFTER_S, TIMEOUT_S, Trial, try_model
from sonna.runtime.service import Ports
from sonna.settings import Core, load
from sonna.wiring.attach import attached


async def check(ports: Ports) -> list[Finding]:
    settings = load(ModelSettings)
    parts = {"writer": (settings.writer, "SONNA_MODEL")}
    if settings.writer != OFFLINE:
        parts["checker"] = (settings.checker, "SONNA_CHECKER_MODEL")
    others = {
        "preparer": (settings.preparer, "SONNA_PREPARE_MODEL"),
        "topic judge": (settings.judge, "SONNA_JUDGE_MODEL"),
    }
    parts |= {part: other for part, other in others.items() if other[0] not in (OFFLINE, settings.writer)}
    tried = {model: await _tried(model) for model in dict.fromkeys(model for model, _ in parts.values())}
    findings = [_answers(part, tried[model][0], variable) for part, (model, variable) in parts.items()]
    findings += [
        _speed(trial, writes=model == settings.writer) for model, (trial, _) in tried.items() if trial.verdict == "ok"
    ]
    pauses = [_pause(trial, outage) for trial, outage in tried.values() if outage]
    findings += pauses or ([] if settings.writer == OFFLINE else [Finding("pause", True, "no model was paused")])
    if settings.embedder != OFFLINE:
        findings.append(await _embeds(settings.embedder))
    return findings


async def _tried(model: str) -> tuple[Trial, Outage | None]:
    """With the outage that a running Sonna knew of before the trial, which ends it if the model answers."""
    async with AsyncExitStack() as stack:
        redis = None
        # The check of Redis reports one that is down.
        with suppress(Mistake):
            redis = None if model == OFFLINE else (await stack.enter_async_context(attached(load(Core)))).ports.redis
        outage = None if load(ModelSettings).missing(model) else await Models(redis).outage(model)
        return await try_model(model, redis=redis, on_loading=partial(print, file=sys.stderr)), outage


def _answers(part: str, trial: Trial, variable: str) -> Finding:
    detail = "the rules alone check" if (part, trial.verdict) == ("checker", "offline") else trial.detail
    mend = trial.mend.replace("SONNA_MODEL", variable)
    return Finding(part, trial.verdict in ("ok", "offline"), f"{trial.model}: {detail}", mend)


def _speed(trial: Trial, *, writes: bool) -> Finding:
    if measured := readiness.speed_of(trial.model):
        detail = readiness.describe(trial.model) if writes else f"it {measured}"
        return Finding("speed", True, f"{trial.model}: {detail}")
    return Finding("speed", True, f"{trial.model}: its first word to a short prompt took {trial.first_word_s:.1f} s")


def _pause(trial: Trial, outage: Outage) -> Finding:
    if trial.verdict == "ok":
        return Finding("pause", True, f"{trial.model}: is no longer paused ({outage.detail})")
    until = f"until {outage.ends_at:%Y-%m-%d %H:%M} UTC" if outage.ends_at else "until it answers"
    return Finding("pause", False, f"{trial.model}: is paused {until} ({outage.detail})")


async def _embeds(model: str) -> Finding:
    models = Models()
    try:
        timeout_s = DEAD_AFTER_S if is_local(model) else TIMEOUT_S
        (vector,) = await models.embed(model, ["はい"], query=True, timeout_s=timeout_s)
    except ModelFailure as failure:
        mend = "" if is_local(model) else "correct the key, or set SONNA_EMBEDDING_MODEL"
        return Finding("embeddings", False, f"{model}: {failure}", mend)
    finally:
        await models.close()
    return Finding("embeddings", True, f"{model}: answers, in {len(vector)} dimensions")
