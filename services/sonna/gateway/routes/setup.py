"""Who writes, as a newcomer chooses it in the page. A key goes in, and never comes out."""

import re
import unicodedata
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from fastapi import APIRouter
from pydantic import AfterValidator, AnyHttpUrl, Field, SecretStr, field_validator

from sonna import settings
from sonna.errors import Conflict, Mistake, NotFound, Unavailable
from sonna.gateway.hub import Hub, TheHub
from sonna.gateway.origins import is_loopback
from sonna.gateway.tokens import OPERATOR
from sonna.models import servers
from sonna.models.client import Models
from sonna.models.explanations import Explanation, explain_outages
from sonna.models.provider import ModelFailure
from sonna.models.settings import GEMINI_WRITER, OFFLINE, ModelSettings
from sonna.models.trial import try_model
from sonna.runtime.clock import offload
from sonna.works.wiki.settings import WikiSettings
from sonna.works.work import Frozen

router = APIRouter(prefix="/v1/setup", tags=["setup"], dependencies=[OPERATOR])

_MODEL = settings.variable(ModelSettings, "model")
_KEY = settings.variable(ModelSettings, "gemini_api_key")
_SERVER_URL = settings.variable(ModelSettings, "openai_base_url")
_SERVER_KEY = settings.variable(ModelSettings, "openai_api_key")
_UNQUOTED = r"[A-Za-z0-9._:/@+=~%\[\]-]+"
"""What can be saved in a `.env` as it is."""


class Installation(Frozen):
    writer: str
    """Of a session that starts now."""
    chosen: Literal["local", "gemini", "openai", "offline"] | None
    """The kind of writer that is configured. Null until somebody has chosen."""
    can_choose: bool
    """False where the environment or the working folder names the writer."""
    server_url: str | None
    """Of the OpenAI-compatible server."""
    outages: list[Explanation]
    has_gemini_key: bool
    takes_gemini_key: bool
    """No other writer is configured where a saved key cannot replace it."""
    has_wiki: bool
    """A work can be added by its title."""


class GeminiKey(Frozen):
    key: SecretStr

    @field_validator("key")
    @classmethod
    def _is_one_word(cls, key: SecretStr) -> SecretStr:
        if not re.fullmatch(r"[A-Za-z0-9._-]{8,500}", word := _as_pasted(key, _KEY)):
            raise ValueError("this is not the shape of a key: copy it again from Google AI Studio")
        return SecretStr(word)


def _as_pasted(key: SecretStr, variable: str) -> str:
    return unicodedata.normalize("NFKC", key.get_secret_value()).strip().removeprefix(f"{variable}=").strip("\"'")


def _base_url(typed: str) -> str:
    """`localhost:1234` and a chat route's whole address both give the address that ends in `/v1`."""
    typed = unicodedata.normalize("NFKC", typed).strip()
    url = AnyHttpUrl(typed if "://" in typed else f"http://{typed}")
    if url.username or url.password or not re.fullmatch(_UNQUOTED, str(url)):
        raise ValueError("write the server's address alone, such as http://127.0.0.1:8080/v1")
    plain = str(url).rstrip("/").removesuffix("/chat/completions")
    return plain if urlsplit(plain).path else f"{plain}/v1"


class ServerAddress(Frozen):
    url: Annotated[str, Field(max_length=2000), AfterValidator(_base_url)]
    key: SecretStr | None = None

    @field_validator("key")
    @classmethod
    def _is_one_word(cls, key: SecretStr | None) -> SecretStr | None:
        word = _as_pasted(key, _SERVER_KEY) if key else ""
        if word and (len(word) > 4000 or not re.fullmatch(_UNQUOTED, word)):
            raise ValueError("this is not the shape of a key: copy it again")
        return SecretStr(word) if word else None


class ServedModel(ServerAddress):
    model: str = Field(pattern=f"^{_UNQUOTED}$", max_length=500)


class Servers(Frozen):
    servers: list[servers.Server]


class WantedWriter(Frozen):
    writer: Literal["offline", "gemini"]


@router.get("")
async def get_setup(hub: TheHub) -> Installation:
    """It calls no model."""
    models, can_choose = await offload(settings.load, ModelSettings), await offload(_can_save, _MODEL)
    unasked = models.model is None and models.writer == OFFLINE
    outages = await explain_outages(Models(_redis(hub), lambda: models), models.turn_writer, models.checker)
    return Installation.model_validate(
        {
            "writer": models.turn_writer,
            "chosen": None if unasked else models.writer.partition(":")[0],
            "can_choose": can_choose,
            "server_url": None if settings.is_secret(_SERVER_URL, models.openai_base_url) else models.openai_base_url,
            "outages": outages,
            "has_gemini_key": models.gemini_api_key is not None,
            "takes_gemini_key": can_choose or models.writer.startswith("gemini:"),
            "has_wiki": (await offload(settings.load, WikiSettings)).wiki_url != "off",
        }
    )


@router.put("/writer")
async def put_writer(hub: TheHub, choice: WantedWriter) -> Installation:
    """Chooses no model, or Gemini with the key that Sonna has. Saved keys are kept."""
    if choice.writer == "gemini" and (await offload(settings.load, ModelSettings)).gemini_api_key is None:
        raise Conflict("Gemini needs a key: save one first", code="needs_key")
    await offload(settings.save, _MODEL, OFFLINE if choice.writer == OFFLINE else None)
    return await get_setup(hub)


@router.post("/trial")
async def try_again(hub: TheHub) -> Installation:
    """Calls the writer and the checker once. One that answers is no longer paused, in any session."""
    models = await offload(settings.load, ModelSettings)
    for model in dict.fromkeys((models.writer, models.checker)):
        if (await try_model(model, redis=_redis(hub))).verdict != "ok":
            break
    return await get_setup(hub)


@router.put("/gemini-key")
async def put_gemini_key(hub: TheHub, given: GeminiKey) -> Installation:
    """Tests the key with one call, and saves it in `SONNA_HOME/.env` unless that fails.

    A key that is merely out of quota is saved. Gemini writes from then on, unless `can_choose` is false.
    """
    await offload(settings.require_savable, _KEY)
    models = await offload(settings.load, ModelSettings)
    model = models.writer if models.writer.startswith("gemini:") else GEMINI_WRITER
    await _require_answer(hub, model, models.model_copy(update={"gemini_api_key": given.key}))
    await offload(settings.save, _KEY, given.key.get_secret_value())
    if models.model not in (None, model) and await offload(_can_save, _MODEL):
        await offload(settings.save, _MODEL, None)
    return await get_setup(hub)


@router.delete("/gemini-key")
async def delete_gemini_key(hub: TheHub) -> Installation:
    """Removes the key from `SONNA_HOME/.env`."""
    await offload(settings.save, _KEY, None)
    return await get_setup(hub)


@router.get("/servers")
async def find_servers() -> Servers:
    """The servers of `SONNA_MODEL_SERVERS` that are running, with their models."""
    return Servers(servers=await servers.running((await offload(settings.load, servers.ServerSettings)).model_servers))


@router.post("/server/models")
async def list_served_models(address: ServerAddress) -> servers.Server:
    """Asks an OpenAI-compatible server for its models. 400: it refuses the key. 404: it has no such list."""
    key = await offload(_key_for, address)
    try:
        return await servers.described(address.url, key.get_secret_value() if key else "")
    except ModelFailure as failure:
        detail = f"{failure}: check the address and the key"
        if failure.kind == "key":
            raise Mistake(detail, code="key_refused") from None
        if failure.kind in ("down", "late"):
            raise Unavailable(detail, code="model_down") from None
        raise NotFound(detail, code="no_model_list") from None


@router.put("/server")
async def put_server(hub: TheHub, given: ServedModel) -> Installation:
    """Tests an OpenAI-compatible server's model with one call, and makes it the writer unless that fails.

    A model that is still loading is saved, and goes on loading.
    """
    model, models = f"openai:{given.model}", await offload(settings.load, ModelSettings)
    await offload(settings.require_savable, _MODEL)
    if given.url != models.openai_base_url:
        await offload(settings.require_savable, _SERVER_URL)
    key = await offload(_key_for, given)
    await _require_answer(hub, model, models.model_copy(update={"openai_base_url": given.url, "openai_api_key": key}))
    await offload(_save_server, given.url, key, model)
    return await get_setup(hub)


async def _require_answer(hub: Hub, model: str, unsaved: ModelSettings) -> None:
    trial = await try_model(model, settings=unsaved, redis=_redis(hub))
    if trial.verdict == "wrong_key":
        raise Mistake(str(trial), code="key_refused")
    if trial.verdict == "no_model":
        raise NotFound(str(trial), code="no_model")
    if trial.verdict == "down":
        raise Unavailable(str(trial), code="model_down")


def _key_for(address: ServerAddress) -> SecretStr | None:
    """The key that calls will carry. One that Sonna already has goes to no other machine than it went to before."""
    models = settings.load(ModelSettings)
    same = address.url == models.openai_base_url
    if _can_save(_SERVER_KEY):
        return address.key or (models.openai_api_key if same else None)
    if address.key or not (same or is_loopback(urlsplit(address.url).hostname or "")):
        settings.require_savable(_SERVER_KEY)
    return models.openai_api_key


def _save_server(url: str, key: SecretStr | None, model: str) -> None:
    """The old key goes before the address changes, and the new one is saved for the new address."""
    if saves_key := _can_save(_SERVER_KEY):
        settings.save(_SERVER_KEY, None)
    if _can_save(_SERVER_URL):
        settings.save(_SERVER_URL, url)
    if saves_key and key:
        settings.save(_SERVER_KEY, key.get_secret_value())
    settings.save(_MODEL, model)


def _can_save(variable: str) -> bool:
    try:
        settings.require_savable(variable)
    except Conflict:
        return False
    return True


def _redis(hub: Hub) -> Any:
    return hub.sessions.ports.redis
