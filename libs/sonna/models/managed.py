"""A model on the llama.cpp server that Sonna keeps. The server starts with the first call, and stays until `close`."""

import asyncio
from collections.abc import AsyncGenerator, Sequence, Set
from contextlib import aclosing

from sonna.errors import NotFound
from sonna.events.turns import Effort
from sonna.models.compatible import Compatible
from sonna.models.local.catalogue import Kind, resolve
from sonna.models.local.problems import Problem
from sonna.models.local.server import POLL_S, Address, Server
from sonna.models.provider import ModelFailure, Prompt, Speech, Usage
from sonna.runtime.clock import offload

_NO_EFFORT = frozenset({"effort:none", "effort:minimal"})
_EMBEDDED_CHARS = 500
"""llama.cpp refuses a text beyond the model's context, which is often 512 tokens."""
_NOTICING_S = 0.2
"""How long the keeper may take to notice that the server has died."""


class Local:
    def __init__(self) -> None:
        self._servers: dict[str, Server] = {}
        self._clients: dict[Address, Compatible] = {}

    def effort(self, wanted: Effort, refused: Set[str]) -> str | None:
        """Thinking is switched off: it would take minutes."""
        return None

    async def stream(
        self, name: str, prompt: Prompt, effort: Effort, refused: Set[str], usage: Usage
    ) -> AsyncGenerator[str, None]:
        """A call that loses its server before the first word is made once more, on the restarted one."""
        for last in (False, True):
            client, begun = await self._client(name, "chat"), False
            try:
                async with aclosing(client.stream(name, prompt, "none", {*refused, *_NO_EFFORT}, usage)) as pieces:
                    async for piece in pieces:
                        begun = True
                        yield piece
                return
            except ModelFailure as failure:
                if last or begun or failure.kind != "down":
                    raise
            await asyncio.sleep(_NOTICING_S)

    async def embed(self, name: str, texts: Sequence[str], *, query: bool) -> list[list[float]]:
        prefix = resolve(name, "embedding").query_prefix if query else ""
        client = await self._client(name, "embedding")
        return await client.embed(name, [(prefix + text)[:_EMBEDDED_CHARS] for text in texts], query=query)

    async def speak(self, name: str, text: str, voice: str) -> Speech:
        raise ModelFailure("refused", "only a Gemini model can be a voice")

    async def close(self) -> None:
        for client in self._clients.values():
            await client.close()
        for server in self._servers.values():
            server.close()

    async def _client(self, name: str, kind: Kind) -> Compatible:
        """Giving up on this wait does not interrupt the model's loading."""
        try:
            server = await offload(Server, resolve(name, kind))
            if (before := self._servers.get(name)) and before.folder != server.folder:
                self._servers.pop(name).close()
            server = self._servers.setdefault(name, server)
            while (address := await offload(server.poll)) is None:  # noqa: ASYNC110 (another process tells)
                await asyncio.sleep(POLL_S)
        except Problem as problem:
            raise ModelFailure("no_model" if problem.code in ("missing", "damaged") else "down", str(problem)) from None
        except NotFound as unknown:
            raise ModelFailure("no_model", str(unknown)) from None
        if address not in self._clients:
            self._clients[address] = Compatible(address.key, f"{address.url}/v1")
        return self._clients[address]
