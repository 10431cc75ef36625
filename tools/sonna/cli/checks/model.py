"""The writer, the checker, the topic judge and the embedding model, each by one real call."""

from sonna.cli.checks import Finding
from sonna.llm.models import Models
from sonna.llm.provider import ModelFailure
from sonna.llm.settings import OFFLINE, ModelSettings
from sonna.llm.trial import TIMEOUT_S, try_model
from sonna.runtime.service import Ports
from sonna.settings import load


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
    trial = await try_model(model)
    mend = trial.mend.replace("SONNA_MODEL", variable)
    return Finding(part, trial.verdict in ("ok", "offline"), f"{model}: {trial.detail}", mend)


async def _embeds(model: str) -> Finding:
    models = Models()
    try:
        (vector,) = await models.embed(model, ["はい"], query=True, timeout_s=TIMEOUT_S)
    except ModelFailure as failure:
        return Finding("embeddings", False, f"{model}: {failure}", "correct the key, or set SONNA_EMBEDDING_MODEL")
    finally:
        await models.close()
    return Finding("embeddings", True, f"{model}: answers, in {len(vector)} dimensions")
