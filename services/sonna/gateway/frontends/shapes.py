"""OpenAI's shapes, as far as Sonna reads or writes them. Other keys, such as `temperature` and `tools`, are ignored."""

from typing import Annotated, Literal

from pydantic import Field

from sonna.works.work import Frozen

MAX_BODY_BYTES = 8 * 1024 * 1024
"""Of a request, which holds the whole history, and of a frame on `/ws`. Either may carry pictures."""


class ContentPart(Frozen):
    type: str = "text"
    text: str | None = None


class ChatMessage(Frozen):
    role: Literal["system", "developer", "user", "assistant", "tool", "function"]
    """Only `user` and `assistant` are read."""
    content: str | list[ContentPart] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text).strip()
        return (self.content or "").strip()


class StreamOptions(Frozen):
    include_usage: bool | None = None


class CompletionRequest(Frozen):
    model: str = Field(min_length=1, max_length=400)
    """A work's id, or `WORK@SCENE` with a spoiler limit."""
    messages: list[ChatMessage] = Field(min_length=1, max_length=10_000)
    stream: bool | None = None
    stream_options: StreamOptions | None = None
    seed: int | None = None
    """With the composer, one seed gives one conversation, and a regenerated turn the same words."""
    n: Literal[1] | None = None
    user: str | None = Field(default=None, max_length=1000)
    """Tells the frontend's users apart, so that one's history is never taken for another's."""
    safety_identifier: str | None = Field(default=None, max_length=1000)
    """As `user`."""


class Usage(Frozen):
    """In characters, of the last message and of its answer."""

    prompt_tokens: int
    completion_tokens: int
    total_tokens: int


class AssistantMessage(Frozen):
    role: Literal["assistant"] = "assistant"
    content: str


class Choice(Frozen):
    index: int = 0
    message: AssistantMessage
    finish_reason: Literal["stop"] = "stop"


class Heading(Frozen):
    id: str
    created: int
    model: str


class Completion(Heading):
    object: Literal["chat.completion"] = "chat.completion"
    choices: list[Choice]
    usage: Usage


class ChunkChoice(Frozen):
    index: int = 0
    delta: dict[Literal["role", "content"], str]
    finish_reason: Literal["stop"] | None = None


class Chunk(Heading):
    object: Literal["chat.completion.chunk"] = "chat.completion.chunk"
    choices: list[ChunkChoice]
    usage: Usage | None = None


class Model(Frozen):
    id: str
    object: Literal["model"] = "model"
    created: int
    """When the work's file was last written."""
    owned_by: str = "sonna"
    name: str
    """The work's title."""


class Models(Frozen):
    object: Literal["list"] = "list"
    data: list[Model]


AudioFormat = Literal["mp3", "opus", "flac", "wav", "pcm"]


class VoiceReference(Frozen):
    id: str = Field(max_length=200)


class SpeechRequest(Frozen):
    input: str = Field(min_length=1, max_length=4096, examples=["こんにちは。今日は何の話をする？"])
    """After `NAME: `, as a chat completion writes it, that character speaks."""
    voice: Annotated[str, Field(max_length=200)] | VoiceReference = Field(examples=["shiori"])
    """A character's id or name. OpenAI's voices, such as `alloy`, stand for the leading host."""
    model: str = Field(default="tts-1", max_length=400)
    """A work's id, to have its names read as the work gives them. Any other name is taken, and changes nothing."""
    response_format: AudioFormat = "mp3"
    """Mono at 24 kHz. `pcm` is 16-bit little-endian samples without a header."""
    speed: float = Field(default=1, ge=0.25, le=4)
    """Times the character's own."""
    stream_format: Literal["audio"] = "audio"

    @property
    def voice_id(self) -> str:
        return self.voice if isinstance(self.voice, str) else self.voice.id
