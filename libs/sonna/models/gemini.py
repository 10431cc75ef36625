"""The Gemini API, through google-genai."""

import json
import logging
import re
from collections.abc import AsyncGenerator, Iterator, Sequence, Set
from contextlib import contextmanager
from typing import Any

import httpx2
from google import genai
from google.genai import errors, types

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
from sonna.models.settings import GEMINI_SUCCESSORS
from sonna.models.transport import http_client, tls

_THINKING: dict[str, tuple[Effort, types.ThinkingConfig]] = {
    "level:minimal": ("none", types.ThinkingConfig(thinking_level=types.ThinkingLevel.MINIMAL)),
    "level:low": ("low", types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW)),
    "level:medium": ("medium", types.ThinkingConfig(thinking_level=types.ThinkingLevel.MEDIUM)),
    "budget:0": ("none", types.ThinkingConfig(thinking_budget=0)),
    "budget:512": ("low", types.ThinkingConfig(thinking_budget=512)),
}
# Models differ in which way of asking they accept. One that cannot stop thinking is asked to think little: it would
# take a zero budget too, and then think as much as it likes.
_WAYS_TO_ASK: dict[Effort, tuple[str, ...]] = {
    "none": ("level:minimal", "level:low", "budget:0"),
    "low": ("level:low", "budget:512"),
    "medium": ("level:medium", "level:low", "budget:512"),
}
# Stories hold shootings and insults, and the filter would block a sentence that retells one.
_SAFETY = [
    types.SafetySetting(category=category, threshold=threshold)
    for category, threshold in (
        (types.HarmCategory.HARM_CATEGORY_DANGEROUS_CONTENT, types.HarmBlockThreshold.BLOCK_NONE),
        (types.HarmCategory.HARM_CATEGORY_HARASSMENT, types.HarmBlockThreshold.BLOCK_ONLY_HIGH),
        (types.HarmCategory.HARM_CATEGORY_HATE_SPEECH, types.HarmBlockThreshold.BLOCK_ONLY_HIGH),
        (types.HarmCategory.HARM_CATEGORY_SEXUALLY_EXPLICIT, types.HarmBlockThreshold.BLOCK_ONLY_HIGH),
    )
]
_BETA = types.HttpOptions(api_version="v1beta")
_NO_FUNCTIONS = types.AutomaticFunctionCallingConfig(disable=True)
_MAX_BATCH = 100
_TYPES_OF_A_TURN = (
    *(types.GenerateContentConfig, types._GenerateContentParameters, types.UserContent, types.Content, types.Part),
    *(types.GenerateContentResponse, types.Candidate, types.HttpResponse),
)

log = logging.getLogger(__name__)


class Gemini:
    def __init__(self, key: str, base_url: str | None) -> None:
        self._key = key
        self._http = http_client()
        options = types.HttpOptions(
            base_url=base_url,
            httpx_async_client=self._http,
            client_args={"verify": tls()},
            async_client_args={"ssl": tls()},
        )
        self._client = genai.Client(vertexai=False, api_key=key, http_options=options)
        self._models = self._client.aio.models
        # The SDK builds its types on first use, which would stall the first turn for half a second.
        for kind in _TYPES_OF_A_TURN:
            kind.model_rebuild()

    def effort(self, wanted: Effort, refused: Set[str]) -> str | None:
        way = _way_to_ask(wanted, refused)
        return _THINKING[way][0] if way else None

    async def stream(
        self, name: str, prompt: Prompt, effort: Effort, refused: Set[str], usage: Usage
    ) -> AsyncGenerator[str, None]:
        name = GEMINI_SUCCESSORS[name] if "name" in refused else name
        way = _way_to_ask(effort, refused)
        schema = None if "schema" in refused else prompt.schema
        usage.reasoned = way is not None
        config = types.GenerateContentConfig(
            system_instruction=prompt.system or None,
            max_output_tokens=prompt.max_tokens + REASONING_TOKENS,
            safety_settings=None if "safety" in refused else _SAFETY,
            thinking_config=_THINKING[way][1] if way else None,
            response_mime_type="application/json" if schema else None,
            response_json_schema=schema,
            automatic_function_calling=_NO_FUNCTIONS,
            http_options=_version_for(name),
        )
        options = {way: "thinking", "schema" if schema else None: "schema|json mode|mime"}
        options["safety" if config.safety_settings else None] = "safety"
        finish = None
        with self._failures({option: sign for option, sign in options.items() if option}, name):
            chunks = await self._models.generate_content_stream(model=name, contents=prompt.user, config=config)
            async for chunk in chunks:
                if counted := chunk.usage_metadata:
                    usage.input_tokens = counted.prompt_token_count
                    usage.output_tokens = (counted.candidates_token_count or 0) + (counted.thoughts_token_count or 0)
                for part in _parts(chunk):
                    if part.text and not part.thought:
                        yield part.text
                finish = (chunk.candidates[0].finish_reason if chunk.candidates else None) or finish
        # The SDK raises nothing when a stream ends early.
        if finish is None:
            raise ModelFailure("down", "the reply ended before the model had finished")
        if finish == types.FinishReason.MAX_TOKENS:
            raise ModelFailure("cut_off", "the reply was cut off at its token limit")
        if finish != types.FinishReason.STOP:
            raise ModelFailure("blocked", f"the reply was blocked ({finish.value})")

    async def embed(self, name: str, texts: Sequence[str], *, query: bool) -> list[list[float]]:
        task = "RETRIEVAL_QUERY" if query else "RETRIEVAL_DOCUMENT"
        config = types.EmbedContentConfig(task_type=task, http_options=_version_for(name))
        vectors: list[list[float]] = []
        for start in range(0, len(texts), _MAX_BATCH):
            # As bare strings, some models would join them into one embedding.
            contents: Any = [types.Content(parts=[types.Part(text=text)]) for text in texts[start : start + _MAX_BATCH]]
            with self._failures({}):
                answer = await self._models.embed_content(model=name, contents=contents, config=config)
            vectors += [embedding.values or [] for embedding in answer.embeddings or ()]
        return vectors

    async def speak(self, name: str, text: str, voice: str) -> Speech:
        chosen = types.VoiceConfig(prebuilt_voice_config=types.PrebuiltVoiceConfig(voice_name=voice))
        config = types.GenerateContentConfig(
            response_modalities=["AUDIO"],
            speech_config=types.SpeechConfig(voice_config=chosen),
            automatic_function_calling=_NO_FUNCTIONS,
            http_options=_BETA,
        )
        with self._failures({}):
            answer = await self._models.generate_content(model=name, contents=text, config=config)
        for part in _parts(answer):
            if part.inline_data and part.inline_data.data:
                return Speech(part.inline_data.data, part.inline_data.mime_type or "")
        raise ModelFailure("empty", "the reply held no audio")

    async def close(self) -> None:
        await self._http.aclose()
        self._client.close()

    @contextmanager
    def _failures(self, options: dict[str, str], name: str = "") -> Iterator[None]:
        """`options` has, for each option in the request, the words by which a refusal would name it."""
        try:
            yield
        except errors.APIError as error:
            if error.code == 404 and (successor := GEMINI_SUCCESSORS.get(name)):
                log.warning("Gemini no longer has %s: %s is asked instead", name, successor)
                raise ModelFailure("unsupported", f"{name} has been retired", option="name") from None
            raise self._failure(error, options) from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
            raise unreachable(error) from None
        except (ValueError, TypeError, AttributeError):
            raise ModelFailure("malformed", "the server's answer is not in Gemini's format") from None

    def _failure(self, error: errors.APIError, options: dict[str, str]) -> ModelFailure:
        details, message = json.dumps(error.details, default=str), str(error.message or "")
        if error.code == 400 and re.search(r"API_KEY_|API key", details):
            return ModelFailure("key", "the server refused the key (HTTP 400)")
        for option, sign in options.items():
            if error.code == 400 and re.search(sign, message, re.IGNORECASE):
                return ModelFailure("unsupported", f"the model does not take {option}", option=option)
        delay = re.search(r'"retryDelay": "([^"]+)"', details)
        wait = retry_after(delay[1] if delay else getattr(error.response, "headers", {}).get("retry-after"))
        failure = http_failure(error.code or 500, message, self._key, retry_after_s=wait)
        failure.daily = failure.kind == "quota" and "PerDay" in details
        return failure


def _version_for(name: str) -> types.HttpOptions | None:
    """The stable API version lacks the `-latest` aliases and the preview models, as it lacks speech."""
    return _BETA if re.search("-(latest|preview|exp)", name) else None


def _way_to_ask(effort: Effort, refused: Set[str]) -> str | None:
    return next((way for way in _WAYS_TO_ASK[effort] if way not in refused), None)


def _parts(answer: types.GenerateContentResponse) -> list[types.Part]:
    if answer.prompt_feedback and (reason := answer.prompt_feedback.block_reason):
        raise ModelFailure("blocked", f"the prompt was blocked ({reason.value})")
    content = answer.candidates[0].content if answer.candidates else None
    return content.parts or [] if content else []
