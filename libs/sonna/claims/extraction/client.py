"""The connection to the reader's model."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from sonna.claims.extraction.prompt import prompt, reading
from sonna.claims.extraction.settings import GINZA, ReaderSettings
from sonna.claims.model import Declared
from sonna.models.client import Models
from sonna.models.provider import ModelFailure
from sonna.models.settings import ModelSettings
from sonna.settings import load

log = logging.getLogger(__name__)


def reader_models(redis: Any = None, settings: ReaderSettings | None = None) -> Models:
    """A client whose `openai:` models are on the reader's own server, if it has one."""
    return Models(redis, lambda: connection(settings or load(ReaderSettings)))


def connection(reader: ReaderSettings) -> ModelSettings:
    """The writer's key and quotas do not apply to a server that is the reader's alone."""
    shared = load(ModelSettings)
    if reader.reader_url is None:
        return shared
    own: dict[str, object] = {"openai_base_url": reader.reader_url, "openai_api_key": reader.reader_key}
    if not reader.reader.startswith("gemini:"):
        own |= {"requests_per_minute": None, "requests_per_day": None}
    return shared.model_copy(update=own)


def as_declared(reply: str, message: str, line: str, invention: str | None = None) -> list[Declared]:
    """A reply's claims, for the verifier. Only the writer's `invention`, its note on the line, marks them as lies."""
    if (claims := reading(reply, message, line)) is None:
        raise ModelFailure("malformed", "the reply is not a list of claims")
    return [Declared(**claim.model_dump(), invented=invention is not None, note=invention or None) for claim in claims]


async def read_lines(title: str, lines: Sequence[str]) -> dict[str, list[Declared]]:
    """The configured reader's claims for each line, outside a session. Once it fails, the rest are left to GiNZA."""
    settings, found = load(ReaderSettings), dict[str, list[Declared]]()
    models = reader_models(settings=settings)
    try:
        for line in dict.fromkeys(lines) if settings.reader != GINZA else ():
            reply = await models.complete(settings.reader, prompt(title, "", line), timeout_s=settings.reader_timeout_s)
            with suppress(ModelFailure):
                found[line] = as_declared(reply.text, "", line)
    except ModelFailure as failure:
        log.warning("GiNZA reads instead of %s: %s", settings.reader, failure)
    finally:
        await models.close()
    return found
