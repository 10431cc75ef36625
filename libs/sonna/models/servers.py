"""OpenAI-compatible servers: which are running on this machine, and which models they have."""

import asyncio
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from sonna.models.client import within
from sonna.models.provider import ModelFailure
from sonna.runtime.clock import offload
from sonna.settings import Section
from sonna.works.work import Frozen

if TYPE_CHECKING:
    from sonna.models.ollama import PossiblyOllama

_OLLAMA_PORT, _LM_STUDIO_PORT = 11434, 1234
_FINDING_S = 2.0
_LISTING_S = 8.0


class ServerSettings(Section):
    model_servers: tuple[str, ...] = tuple(f"http://127.0.0.1:{port}/v1" for port in (_OLLAMA_PORT, _LM_STUDIO_PORT))
    """Where the first page looks, when asked to, for a server that is running: Ollama and LM Studio. `off`: nowhere."""


class Server(Frozen):
    name: str
    url: str
    models: list[str]


async def running(urls: tuple[str, ...]) -> list[Server]:
    """Those of `urls` that answer. They are sent no key."""

    async def found(url: str) -> Server | None:
        try:
            return await described(url, "", _FINDING_S)
        except ModelFailure:
            return None

    return [server for server in await asyncio.gather(*(found(url) for url in urls if url != "off")) if server]


async def described(url: str, key: str, timeout_s: float = _LISTING_S) -> Server:
    """Raises `ModelFailure`. Models that are named as embedding models come last."""
    server = await offload(_open, key, url)
    try:
        async with within(timeout_s):
            models = await server.model_names()
            name = "Ollama" if await server.is_ollama() else None
    finally:
        await server.close()
    address = urlsplit(url)
    name = name or ("LM Studio" if address.port == _LM_STUDIO_PORT else address.netloc)
    return Server(name=name, url=url, models=sorted(models, key=lambda model: "embed" in model.lower()))


def _open(key: str, url: str) -> "PossiblyOllama":
    from sonna.models.ollama import PossiblyOllama

    return PossiblyOllama(key, url)
