"""The model that reads claims, by one real call."""

from sonna.claims.extraction.client import reader_models
from sonna.claims.extraction.prompt import prompt, reading
from sonna.claims.extraction.settings import GINZA, ReaderSettings
from sonna.cli.checks import Finding
from sonna.models.provider import ModelFailure
from sonna.runtime.service import Ports
from sonna.settings import load

_PART = "claim reader"
_LINE = "太郎はりんごが好きなんだよ。"


async def check(ports: Ports) -> list[Finding]:
    settings = load(ReaderSettings)
    reader = settings.reader
    if reader == GINZA:
        return [Finding(_PART, True, "GiNZA")]
    models = reader_models()
    try:
        reply = await models.complete(reader, prompt("昔話", "", _LINE), timeout_s=settings.reader_timeout_s)
    except ModelFailure as failure:
        late = failure.kind == "late"
        mend = "raise SONNA_READER_TIMEOUT_S" if late else "start its server, or correct its name, address and key"
        return [Finding(_PART, False, f"{reader}: {failure}; GiNZA reads instead", f"{mend}, or unset SONNA_READER")]
    finally:
        await models.close()
    if not reading(reply.text, "", _LINE):
        mend = "serve a model from `sonna extractor export`, or a larger one, or unset SONNA_READER"
        return [Finding(_PART, False, f"{reader}: answers, but finds no claim in 「{_LINE}」", mend)]
    return [Finding(_PART, True, f"{reader}: reads the lines that a model writes")]
