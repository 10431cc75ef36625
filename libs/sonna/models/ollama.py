"""Ollama, through its own API where its OpenAI-compatible one falls short.

That one cannot set the context, whose default of 4,096 tokens silently cuts a prompt, and it aborts a model's loading
when the request that began it hangs up.
"""

import asyncio
import json
import time
from collections.abc import AsyncGenerator, Set
from contextlib import aclosing
from typing import Any

import httpx2

from sonna.events.turns import Effort
from sonna.models.compatible import Compatible
from sonna.models.provider import REASONING_TOKENS, ModelFailure, Prompt, Usage, http_failure
from sonna.models.transport import http_client

CONTEXT_TOKENS = 8192
_GREETING = "Ollama is running"
_GREETING_TIMEOUT_S = 3
_STAYS_LOADED_S = 30
"""A model that was used this recently is taken to be in memory."""


class PossiblyOllama(Compatible):
    """Any compatible server at a known address. The first call finds out whether it is Ollama."""

    def __init__(self, key: str, base_url: str) -> None:
        super().__init__(key, base_url)
        self._root = base_url.rstrip("/").removesuffix("/v1")
        self._http = http_client()
        self._http.headers.update({"Authorization": f"Bearer {key}"} if key else {})
        self._is_ollama: bool | None = None
        self._loading: dict[str, asyncio.Task[ModelFailure | None]] = {}
        self._used_at: dict[str, float] = {}

    def effort(self, wanted: Effort, refused: Set[str]) -> str | None:
        """Ollama's models are told not to think: most cannot think a little, and would outlast any turn."""
        return None if self._is_ollama else super().effort(wanted, refused)

    async def stream(
        self, name: str, prompt: Prompt, effort: Effort, refused: Set[str], usage: Usage
    ) -> AsyncGenerator[str, None]:
        chat = self._chat if await self.is_ollama() else super().stream
        async with aclosing(chat(name, prompt, effort, refused, usage)) as pieces:
            async for piece in pieces:
                yield piece

    async def close(self) -> None:
        for task in self._loading.values():
            task.cancel()
        await asyncio.gather(*self._loading.values(), return_exceptions=True)
        await self._http.aclose()
        await super().close()

    async def is_ollama(self) -> bool:
        if self._is_ollama is None:
            try:
                async with self._http.stream("GET", f"{self._root}/", timeout=_GREETING_TIMEOUT_S) as response:
                    self._is_ollama = await anext(response.aiter_text(), "") == _GREETING
            except (httpx2.HTTPError, httpx2.InvalidURL):
                return False
        return self._is_ollama

    async def _chat(
        self, name: str, prompt: Prompt, effort: Effort, refused: Set[str], usage: Usage
    ) -> AsyncGenerator[str, None]:
        usage.loading = True
        await self._loaded(name)
        usage.loading = False
        body, last = _body(name, prompt, refused), dict[str, Any]()
        options = {"format": "format|schema|grammar"} if "format" in body else {}
        with self._failures({}):
            async with self._http.stream("POST", f"{self._root}/api/chat", json=body) as response:
                await self._require_success(response, options)
                async for line in response.aiter_lines():
                    last = json.loads(line)
                    if "error" in last:
                        raise http_failure(500, str(last["error"]), self._key)
                    self._used_at[name] = time.monotonic()
                    if text := last.get("message", {}).get("content"):
                        yield text
        usage.input_tokens, usage.output_tokens = last.get("prompt_eval_count"), last.get("eval_count")
        if not last.get("done"):
            raise ModelFailure("down", "the reply ended before the model had finished")
        if last.get("done_reason") == "length":
            raise ModelFailure("cut_off", "the reply was cut off at its token limit")

    async def _loaded(self, name: str) -> None:
        """The loading is a request of its own, which goes on when its caller gives up."""
        if name in self._used_at and time.monotonic() - self._used_at[name] < _STAYS_LOADED_S:
            return
        if name not in self._loading or self._loading[name].done():
            self._loading[name] = asyncio.create_task(self._load(name))
        if failure := await asyncio.shield(self._loading[name]):
            raise failure

    async def _load(self, name: str) -> ModelFailure | None:
        body = {"model": name, "messages": [], "options": {"num_ctx": CONTEXT_TOKENS}}
        try:
            with self._failures({}):
                await self._require_success(await self._http.post(f"{self._root}/api/chat", json=body), {})
        except ModelFailure as failure:
            return failure
        self._used_at[name] = time.monotonic()
        return None

    async def _require_success(self, response: httpx2.Response, options: dict[str, str]) -> None:
        if not response.is_success:
            await response.aread()
            raise self._refusal(response, response.text, options)


def _body(name: str, prompt: Prompt, refused: Set[str]) -> dict[str, Any]:
    said = (("system", prompt.system), ("user", prompt.user))
    options = {"num_ctx": CONTEXT_TOKENS, "num_predict": prompt.max_tokens + REASONING_TOKENS}
    return {
        "model": name,
        "messages": [{"role": role, "content": content} for role, content in said if content],
        "options": options | ({} if prompt.temperature is None else {"temperature": prompt.temperature}),
        "think": False,
    } | ({"format": prompt.schema} if prompt.schema and "format" not in refused else {})
