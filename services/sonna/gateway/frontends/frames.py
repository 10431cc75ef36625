"""The frames of AITuberKit's external linkage. Version 1 has no envelope, and knows only the parts of an answer."""

import json
import secrets
from typing import Literal

from pydantic import ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from sonna.cast.character import Emotion
from sonna.errors import Mistake, explain
from sonna.runtime.clock import now
from sonna.works.work import Frozen

Version = Literal["1", "2"]
Kind = Literal["session.ready", "ack", "pong", "chat.start", "chat.delta", "chat.done", "chat.error"]

LOG_ONLY = "code"
"""AITuberKit has a text of this role in its log alone: the default view hides it, and it is not spoken."""
CAPABILITIES = (
    *("ack", "ping", "pong", "chat.message", "chat.start", "chat.delta", "chat.done", "chat.error"),
    *("control.cancel", "character.speech.done", "character.speech.error"),
)

_LEGACY_TYPES: dict[Kind, str] = {"chat.start": "start", "chat.delta": "", "chat.done": "end", "chat.error": "end"}


class _Wire(Frozen):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, coerce_numbers_to_str=True)


class Received(_Wire):
    text: str | None = None
    request_id: str | None = Field(default=None, max_length=200)
    speech_segment_id: str | None = None


class Frame(_Wire):
    """What the client sends, in either version."""

    version: str = "1"
    type: str = Field(max_length=200)
    id: str | None = Field(default=None, max_length=200)
    request_id: str | None = Field(default=None, max_length=200)
    payload: Received | None = None
    content: str = ""

    @property
    def about(self) -> str | None:
        """The id of the `chat.message` that it refers to."""
        return self.request_id or (self.payload.request_id if self.payload else None)

    @property
    def text(self) -> str:
        return (self.payload.text if self.payload else None) or self.content


class Payload(_Wire):
    """What Sonna sends."""

    request_id: str | None = None
    text: str | None = None
    role: str | None = None
    emotion: Emotion | None = None
    speaker: str | None = None
    message: str | None = None
    cancelled: bool | None = None
    protocol_version: Version | None = None
    capabilities: tuple[str, ...] | None = None


def parse(data: str | bytes) -> Frame:
    try:
        return Frame.model_validate_json(data)
    except ValidationError as error:
        raise Mistake(f"this is no frame of the external linkage ({explain(error, 1)}): send a JSON object") from None


def write(version: Version, kind: Kind, session: str, payload: Payload) -> str | None:
    """None for what the version has no frame for."""
    frame: dict[str, object]
    if version == "2":
        frame = {
            "version": version,
            "id": f"msg_{secrets.token_hex(8)}",
            "type": kind,
            "sessionId": session,
            "timestamp": now().isoformat(timespec="milliseconds").replace("+00:00", "Z"),
            "payload": payload.model_dump(by_alias=True, exclude_none=True),
            **({"requestId": payload.request_id} if payload.request_id else {}),
        }
    elif kind in _LEGACY_TYPES:
        frame = {
            "text": payload.text or payload.message or "",
            "role": payload.role or "assistant",
            "emotion": payload.emotion or "neutral",
            "type": _LEGACY_TYPES[kind],
        }
    else:
        return None
    return json.dumps(frame, ensure_ascii=False)
