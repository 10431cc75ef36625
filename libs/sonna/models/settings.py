"""Which models Sonna uses, and their keys and quotas. Importing this loads no SDK."""

import hashlib
import re
from typing import Literal

from pydantic import Field, SecretStr, ValidationInfo, field_validator

from sonna.claims.extraction.settings import GINZA, ReaderSettings
from sonna.errors import Mistake
from sonna.events.sessions import Writing
from sonna.models.local import readiness
from sonna.models.local.catalogue import PREFIX, Kind, LocalModel, is_local, resolve
from sonna.settings import Section, load

OFFLINE = "offline"
GEMINI_WRITER = "gemini:gemini-3.5-flash-lite"
GEMINI_LIGHT = "gemini:gemini-3.1-flash-lite"
GEMINI_EMBEDDER = "gemini:gemini-embedding-001"
GEMINI_SUCCESSORS = {name.removeprefix("gemini:"): "gemini-flash-lite-latest" for name in (GEMINI_WRITER, GEMINI_LIGHT)}
"""What is asked once Google has retired a default, so that a Sonna which was not upgraded goes on working."""
FREE_TIER_PER_MINUTE = 15
FREE_TIER_PER_DAY = 500
"""Of a Flash-Lite model."""


class ModelSettings(Section):
    model: str | None = None
    """The writer: `offline`, `gemini:NAME`, `openai:NAME`, or `local:NAME` or `local:FILE`. Default: see below."""
    local_model: str | None = None
    """What `sonna models use` chose. With no `SONNA_MODEL`, Gemini writes if it has a key, else this model."""
    checker_model: str | None = None
    """Checks a model's lines. Default: a light Gemini model beside Gemini, else the writer. `offline`: rules alone."""
    prepare_model: str | None = None
    """Prepares added works in the background, however slow it is. Default: the writer. `offline`: none does."""
    judge_model: str | None = None
    """The topic judge. Default: `offline`, which means rules; a light Gemini model beside Gemini with no checker."""
    embedding_model: str | None = None
    """Embeds passages. Default: Gemini's beside a Gemini writer, else `offline`, which means GiNZA's vectors."""
    gemini_api_key: SecretStr | None = Field(default=None, alias="GEMINI_API_KEY")
    """The key to the Gemini API."""
    gemini_base_url: str | None = Field(default=None, alias="GOOGLE_GEMINI_BASE_URL")
    """Another server that speaks the Gemini API."""
    openai_api_key: SecretStr | None = Field(default=None, alias="OPENAI_API_KEY")
    """The key to the OpenAI-compatible server, if it asks for one."""
    openai_base_url: str | None = Field(default=None, alias="OPENAI_BASE_URL")
    """The OpenAI-compatible server, such as `http://127.0.0.1:8080/v1`."""
    requests_per_minute: int | None = Field(default=None, ge=0)
    """For each model. 0 is no limit. Default: the free tier's 15 on Google's own server, else no limit."""
    requests_per_day: int | None = Field(default=None, ge=0)
    """For each model, from midnight Pacific time. 0 is no limit. By default, shows are paced for Gemini's free tier."""
    embeddings_per_minute: int = Field(default=80, ge=1)
    """How many passages are embedded in a minute. A viewer's query has a quarter as much again to itself."""
    size_up: bool = True
    """Whether the writer sizes up the situation and names the turn's purpose."""
    effort: Literal["auto", "none", "low"] = "auto"
    """The writer's reasoning effort. `auto` leaves it to the director."""
    declare_claims: bool | None = None
    """Whether the writer also gives its claims as triples, for the rules. Default: only where there is no checker."""
    instructions: str = Field(default="", max_length=2000)
    """An addition to the writer's prompt."""

    @field_validator("model", "checker_model", "prepare_model", "judge_model", "embedding_model")
    @classmethod
    def _names_a_model(cls, model: str | None, info: ValidationInfo) -> str | None:
        if model == "gemini":
            return GEMINI_WRITER
        if model is not None and is_local(model):
            return _local(model, "embedding" if info.field_name == "embedding_model" else "chat").setting
        if model is not None and not re.fullmatch(r"offline|(gemini|openai):\S+", model):
            raise ValueError("write offline, gemini:NAME, openai:NAME or local:NAME")
        return model

    @field_validator("local_model")
    @classmethod
    def _names_a_local_model(cls, model: str | None) -> str | None:
        return model and _local(model, "chat").name

    @field_validator("gemini_base_url", "openai_base_url")
    @classmethod
    def _is_an_address(cls, url: str | None) -> str | None:
        if url is not None and not re.fullmatch(r"https?://[^\s/]+(/\S*)?", url):
            raise ValueError("write an address that begins with http:// or https://")
        return url

    @property
    def writer(self) -> str:
        """The configured one, which also prepares works."""
        keyless = f"{PREFIX}{self.local_model}" if self.local_model else OFFLINE
        return self.model or (GEMINI_WRITER if self.gemini_api_key else keyless)

    @property
    def turn_writer(self) -> str:
        """Of a session that starts now: the composer stands in for a local model that is not ready, or too slow."""
        return self.writer if readiness.takes_turns(self.writer) else OFFLINE

    @property
    def local_models(self) -> list[LocalModel]:
        """Those that are configured, for any part."""
        chatting = dict.fromkeys((self.writer, self.preparer, self.checker, self.judge))
        embedding = [resolve(self.embedder, "embedding")] if is_local(self.embedder) else []
        return [*(resolve(model) for model in chatting if is_local(model)), *embedding]

    @property
    def preparer(self) -> str:
        return self.prepare_model or self.writer

    @property
    def judge(self) -> str:
        return self.judge_beside(self.writer)

    @property
    def embedder(self) -> str:
        return self.embedding_model or (GEMINI_EMBEDDER if self.writer.startswith("gemini:") else OFFLINE)

    @property
    def checker(self) -> str:
        return self.checker_beside(self.writer)

    def checker_beside(self, writer: str) -> str:
        """Gemini's quotas are per model, so its checker is not the writer."""
        other = GEMINI_WRITER if writer == GEMINI_LIGHT else GEMINI_LIGHT
        return self.checker_model or (other if writer.startswith("gemini:") else writer)

    def judge_beside(self, writer: str) -> str:
        """A writer gets its material whatever the topic is, so the light model's quota goes to the checker first."""
        spare = writer.startswith("gemini:") and self.checker_beside(writer) == OFFLINE
        return self.judge_model or (GEMINI_LIGHT if spare else OFFLINE)

    def per_minute(self, model: str) -> int | None:
        if self.requests_per_minute is None and model.startswith("gemini:") and not self.gemini_base_url:
            return FREE_TIER_PER_MINUTE
        return self.requests_per_minute or None

    def daily_pace(self, model: str) -> int | None:
        """What a show spreads over its length. An assumed limit stops no call: only the server knows the real one."""
        free = model.startswith("gemini:") and "flash-lite" in model and not self.gemini_base_url
        return FREE_TIER_PER_DAY if free and self.requests_per_day is None else self.requests_per_day or None

    def server(self, model: str) -> tuple[str, str, str | None]:
        """The provider of `model`, its key and its address."""
        kind = model.partition(":")[0]
        secret, url = {
            "gemini": (self.gemini_api_key, self.gemini_base_url),
            "openai": (self.openai_api_key, self.openai_base_url),
        }.get(kind, (None, None))
        return kind, secret.get_secret_value() if secret else "", url

    def fingerprint(self, model: str) -> str:
        """Names one model on one server under one key, so that a new key starts with no pause and a fresh quota."""
        return f"{model}:{hashlib.sha256(repr(self.server(model)).encode()).hexdigest()[:12]}"

    def missing(self, model: str, variable: str = "SONNA_MODEL") -> str | None:
        """What must be set before `model` can be called, in a line."""
        if model.startswith("gemini:") and not self.gemini_api_key:
            return f"{model} needs a key: set GEMINI_API_KEY, or {variable}=offline"
        if model.startswith("openai:") and not (self.openai_base_url or self.openai_api_key):
            return f"{model} needs a server: set OPENAI_BASE_URL, or OPENAI_API_KEY for OpenAI's own"
        return None


def _local(model: str, kind: Kind) -> LocalModel:
    try:
        found = resolve(model, kind)
    except Mistake as unknown:
        raise ValueError(str(unknown)) from None
    if found.kind != kind:
        raise ValueError(f"{found.name} is for {found.kind}, not {kind}: see `sonna models list`")
    return found


def writing() -> Writing:
    """How a session that starts now is written. A model that cannot be called is a `Mistake`."""
    settings = load(ModelSettings)
    model = settings.turn_writer
    checker = OFFLINE if model == OFFLINE else settings.checker
    if problem := settings.missing(model) or settings.missing(checker, "SONNA_CHECKER_MODEL"):
        raise Mistake(problem, code="model_not_set_up")
    declares = checker == OFFLINE if settings.declare_claims is None else settings.declare_claims
    reading = load(ReaderSettings)
    if settings.missing(reading.reader) and not (reading.reader_url and reading.reader.startswith("openai:")):
        needed = "GEMINI_API_KEY" if reading.reader.startswith("gemini:") else "SONNA_READER_URL"
        raise Mistake(
            f"the reader {reading.reader} cannot be called: set {needed}, or unset SONNA_READER",
            code="model_not_set_up",
        )
    return Writing(
        model=model,
        checker=checker,
        size_up=settings.size_up,
        effort=settings.effort,
        declares_claims=declares and reading.reader == GINZA,
        reader=reading.reader,
        instructions=settings.instructions,
        extra_s=readiness.extra_s(model, checker),
        requests_per_minute=None if model == OFFLINE else settings.per_minute(model),
        requests_per_day=None if model == OFFLINE else settings.daily_pace(model),
    )
