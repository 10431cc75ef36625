"""Any server that speaks OpenAI's chat completions (llama.cpp, Ollama, LM Studio, vLLM), through its SDK."""

import re
from collections.abc import AsyncGenerator, Iterator, Sequence, Set
from contextlib import contextmanager
from typing import Any, cast

import httpx2
import openai
from pydantic_core import to_json

from sonna.events.turns import Effort
from sonna.models.provider import (
    REASONING_TOKENS,
    ModelFailure,
    Prompt,
    Speech,
    Usage,
    http_failure,
    retry_after,
    unreachable,
)
from sonna.models.transport import http_client

_WAYS_TO_ASK: dict[Effort, tuple[str, ...]] = {
    "none": ("none", "minimal"),
    "low": ("low",),
    "medium": ("medium", "low"),
}
_SIGNS = {
    "response_format": "response_format|schema|grammar",
    "stream_options": "stream_options|include_usage",
    "max_tokens": "max_tokens",
    "temperature": "temperature",
}


class Compatible:
    def __init__(self, key: str, base_url: str | None) -> None:
        self._key = key
        # A local server asks for no key, but the SDK insists on one.
        self._client = openai.AsyncOpenAI(
            api_key=key or "unused", base_url=base_url, max_retries=0, http_client=http_client()
        )

    def effort(self, wanted: Effort, refused: Set[str]) -> str | None:
        return next((way for way in _WAYS_TO_ASK[wanted] if f"effort:{way}" not in refused), None)

    async def stream(
        self, name: str, prompt: Prompt, effort: Effort, refused: Set[str], usage: Usage
    ) -> AsyncGenerator[str, None]:
        asked = self.effort(effort, refused)
        body = _body(prompt, asked, refused)
        options = {option: sign for option, sign in _SIGNS.items() if option in body}
        if asked:
            options[f"effort:{asked}"] = "reasoning|thinking"
        finish = None
        with self._failures(options):
            # The SDK's typed method walks over every parameter and builds a model of every chunk, which takes longer
            # than all else that Sonna does with a reply.
            chunks = await self._client.post(
                "/chat/completions",
                content=to_json({"model": name, "stream": True, **body}),
                options={"security": {"bearer_auth": True}},
                cast_to=object,
                stream=True,
                stream_cls=openai.AsyncStream[object],
            )
            async with chunks:
                async for data in chunks:
                    chunk = cast("dict[str, Any]", data)
                    if counted := chunk.get("usage"):
                        usage.input_tokens = counted.get("prompt_tokens")
                        usage.output_tokens = counted.get("completion_tokens")
                        usage.reasoned |= bool((counted.get("completion_tokens_details") or {}).get("reasoning_tokens"))
                    for choice in (chunk.get("choices") or [])[:1]:
                        finish, delta = choice.get("finish_reason") or finish, choice.get("delta") or {}
                        if delta.get("refusal"):
                            raise ModelFailure("blocked", "the model refused to answer")
                        usage.reasoned |= bool(delta.get("reasoning") or delta.get("reasoning_content"))
                        if isinstance(content := delta.get("content"), str) and content:
                            yield content
        if finish is None:
            raise ModelFailure("down", "the reply ended before the model had finished")
        if finish == "length":
            raise ModelFailure("cut_off", "the reply was cut off at its token limit")
        if finish == "content_filter":
            raise ModelFailure("blocked", "the reply was blocked (content_filter)")

    async def embed(self, name: str, texts: Sequence[str], *, query: bool) -> list[list[float]]:
        with self._failures({}):
            answer = await self._client.embeddings.create(model=name, input=list(texts), encoding_format="float")
            return [row.embedding for row in sorted(answer.data, key=lambda row: row.index)]

    async def speak(self, name: str, text: str, voice: str) -> Speech:
        raise ModelFailure("refused", "only a Gemini model can be a voice")

    async def model_names(self) -> list[str]:
        with self._failures({}):
            return [model.id for model in (await self._client.models.list()).data or ()]

    async def close(self) -> None:
        await self._client.close()

    @contextmanager
    def _failures(self, options: dict[str, str]) -> Iterator[None]:
        """`options` has, for each option in the request, the words by which a refusal would name it."""
        try:
            yield
        except openai.APIStatusError as error:
            message = error.body.get("message") if isinstance(error.body, dict) else error.body
            raise self._refusal(error.response, str(message or ""), options) from None
        except (openai.APIConnectionError, httpx2.HTTPError, OSError) as error:
            raise unreachable(error.__cause__ or error) from None
        except openai.APIError as error:
            raise http_failure(500, error.message, self._key) from None
        except (ValueError, TypeError, AttributeError):
            raise ModelFailure("malformed", "the server's answer is not in OpenAI's format") from None

    def _refusal(self, response: httpx2.Response, message: str, options: dict[str, str]) -> ModelFailure:
        for option, sign in options.items():
            if response.status_code in (400, 422) and re.search(sign, response.text, re.IGNORECASE):
                return ModelFailure("unsupported", f"the model does not take {option}", option=option)
        wait = retry_after(response.headers.get("retry-after"))
        return http_failure(response.status_code, message, self._key, retry_after_s=wait)


def _body(prompt: Prompt, effort: str | None, refused: Set[str]) -> dict[str, Any]:
    said = (("system", prompt.system), ("user", prompt.user))
    # Local servers know only the old name of the limit, and OpenAI's reasoning models only the new one.
    limit = "max_completion_tokens" if "max_tokens" in refused else "max_tokens"
    body: dict[str, Any] = {
        "messages": [{"role": role, "content": content} for role, content in said if content],
        limit: prompt.max_tokens + (0 if effort == "none" else REASONING_TOKENS),
        "stream_options": {"include_usage": True},
    }
    if prompt.schema:
        body["response_format"] = {"type": "json_schema", "json_schema": {"name": "reply", "schema": prompt.schema}}
    if prompt.temperature is not None:
        body["temperature"] = prompt.temperature
    if effort:
        body["reasoning_effort"] = effort
    return {option: value for option, value in body.items() if option not in refused}
