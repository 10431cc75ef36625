"""What a newcomer sets up from the page: a Gemini key, which goes in and never comes out."""

import re
import unicodedata

from fastapi import APIRouter
from pydantic import SecretStr, field_validator

from sonna import settings
from sonna.canon.work import Frozen
from sonna.errors import Mistake, Unavailable
from sonna.gateway.tokens import OPERATOR
from sonna.llm.settings import ModelSettings
from sonna.llm.trial import try_model
from sonna.runtime.clock import offload
from sonna.wiki.settings import WikiSettings

router = APIRouter(prefix="/v1/setup", tags=["setup"], dependencies=[OPERATOR])

_KEY = settings.variable(ModelSettings, "gemini_api_key")


class Installation(Frozen):
    writer: str
    """Of a session that starts now."""
    has_gemini_key: bool
    takes_gemini_key: bool
    """No other writer is configured."""
    has_wiki: bool
    """A work can be added by its title."""


class GeminiKey(Frozen):
    key: SecretStr

    @field_validator("key")
    @classmethod
    def _is_one_word(cls, key: SecretStr) -> SecretStr:
        word = unicodedata.normalize("NFKC", key.get_secret_value()).strip().removeprefix(f"{_KEY}=").strip("\"'")
        if not re.fullmatch(r"[A-Za-z0-9._-]{8,500}", word):
            raise ValueError("this is not the shape of a key: copy it again from Google AI Studio")
        return SecretStr(word)


@router.get("")
async def get_setup() -> Installation:
    models = await offload(settings.load, ModelSettings)
    return Installation(
        writer=models.turn_writer,
        has_gemini_key=models.gemini_api_key is not None,
        takes_gemini_key=models.model is None or models.model.startswith("gemini:"),
        has_wiki=(await offload(settings.load, WikiSettings)).wiki_url != "off",
    )


@router.put("/gemini-key")
async def put_gemini_key(given: GeminiKey) -> Installation:
    """Tests the key with one call, and saves it in `SONNA_HOME/.env` unless that fails.

    A key that is merely out of quota is saved. New sessions use it at once.
    """
    await offload(settings.require_savable, _KEY)
    trial = await try_model(gemini_key=given.key.get_secret_value())
    if trial.mistaken:
        raise Mistake(str(trial))
    if trial.verdict == "down":
        raise Unavailable(str(trial))
    await offload(settings.save, _KEY, given.key.get_secret_value())
    return await get_setup()


@router.delete("/gemini-key")
async def delete_gemini_key() -> Installation:
    """Removes the key from `SONNA_HOME/.env`."""
    await offload(settings.save, _KEY, None)
    return await get_setup()
