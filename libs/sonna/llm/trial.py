"""One small call that tells a wrong key from an outage, before a fallback can hide either."""

from contextlib import aclosing
from dataclasses import dataclass
from typing import Literal

from pydantic import SecretStr

from sonna.events.turns import Effort
from sonna.llm.models import Call, Models, within
from sonna.llm.provider import ModelFailure, Prompt
from sonna.llm.settings import GEMINI_WRITER, OFFLINE, ModelSettings
from sonna.local import weights
from sonna.local.catalogue import is_local, resolve
from sonna.local.installing import install
from sonna.local.problems import Problem
from sonna.runtime.clock import offload
from sonna.settings import load

TIMEOUT_S = 8.0

Verdict = Literal["ok", "offline", "wrong_key", "no_model", "quota", "down"]

_SHORT_REPLY_PIECES = 8
_PROMPT = Prompt("", "「はい」とだけ答えてください。", max_tokens=16)


@dataclass(frozen=True, slots=True)
class Trial:
    model: str
    verdict: Verdict
    detail: str
    mend: str = ""

    @property
    def mistaken(self) -> bool:
        """The settings are wrong, and waiting will not help."""
        return self.verdict in ("wrong_key", "no_model")

    def __str__(self) -> str:
        return f"{self.model}: {self.detail}: {self.mend}" if self.mend else f"{self.model}: {self.detail}"


async def try_model(model: str | None = None, *, gemini_key: str | None = None) -> Trial:
    """Tries `model`, by default the configured writer; or a Gemini key that has not been saved yet."""
    settings = load(ModelSettings)
    model = model or settings.writer
    if gemini_key is not None:
        settings = settings.model_copy(update={"gemini_api_key": SecretStr(gemini_key.strip())})
        model = model if model.startswith("gemini:") else GEMINI_WRITER
    if model == OFFLINE:
        return Trial(model, "offline", "no model is configured, so the composer writes")
    if is_local(model):
        return await offload(_try_local, model)
    try:
        await _ask(model, settings, "none", 1)
    except ModelFailure as failure:
        return _judged(model, failure)
    return Trial(model, "ok", "answers")


async def takes_effort(model: str) -> bool:
    """Whether asking `model` for reasoning effort changes anything. It costs a call, and may raise `ModelFailure`."""
    if model == OFFLINE or is_local(model):
        return False
    call = await _ask(model, load(ModelSettings), "low", _SHORT_REPLY_PIECES)
    return call.effort is not None and call.usage.reasoned


def _try_local(model: str) -> Trial:
    """It downloads nothing, and waits for the model to load however long that takes."""
    try:
        weights.require_whole(local := resolve(model))
        install(local, lambda _: None).close()
    except Problem as problem:
        cause, _, mend = str(problem).rpartition(": ")
        return Trial(model, "no_model" if problem.code in ("missing", "damaged") else "down", cause, mend)
    return Trial(model, "ok", "answers")


async def _ask(model: str, settings: ModelSettings, effort: Effort, pieces: int) -> Call:
    """Hangs up after `pieces`, since a small model on a slow machine may go on for minutes."""
    models = Models(settings=lambda: settings.model_copy(update={"requests_per_minute": 0, "requests_per_day": 0}))
    try:
        while True:
            call = await models.admit(model, effort=effort)
            try:
                async with within(TIMEOUT_S), aclosing(call.stream(_PROMPT)) as reply:
                    for _ in range(pieces):
                        await anext(reply, None)
                return call
            except ModelFailure as failure:
                if failure.kind in ("cut_off", "blocked"):
                    return call
                if failure.kind != "unsupported":
                    raise
    finally:
        await models.close()


def _judged(model: str, failure: ModelFailure) -> Trial:
    gemini = model.startswith("gemini:")
    key, url = ("GEMINI_API_KEY", "GOOGLE_GEMINI_BASE_URL") if gemini else ("OPENAI_API_KEY", "OPENAI_BASE_URL")
    match failure.kind:
        case "key":
            return Trial(model, "wrong_key", str(failure), f"correct {key}")
        case "no_model":
            return Trial(model, "no_model", str(failure), f"correct SONNA_MODEL or {url}")
        case "quota":
            return Trial(model, "quota", str(failure), "the composer answers until the quota is back")
        case _:
            return Trial(model, "down", str(failure), f"check the network and {url}; the composer answers meanwhile")
