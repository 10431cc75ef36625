"""Where a show's comments come from, named as people paste it."""

import re
import unicodedata
from typing import Annotated, Literal
from urllib.parse import parse_qs, unquote, urlsplit

from pydantic import BeforeValidator, Field, ValidationError, ValidationInfo, field_validator

from sonna.errors import Invalid
from sonna.works.work import Strict

Platform = Literal["youtube", "twitch", "onecomme"]

VIDEO = re.compile(r"[\w-]{11}", re.ASCII)
_YOUTUBE_CHANNEL = re.compile(r"UC[A-Za-z0-9_-]{22}|@[\w.·・-]{1,60}")
_BEFORE_AN_ID = ("live", "embed", "shorts", "video", "v", "channel")
_TWITCH_LOGIN = re.compile(r"[a-z0-9_]{1,25}")
_BEFORE_A_LOGIN = ("popout", "moderator", "embed", "u")


def _folded(name: object) -> object:
    return unicodedata.normalize("NFKC", name).strip().lower() if isinstance(name, str) else name


class Source(Strict):
    platform: Annotated[Platform, BeforeValidator(_folded)]
    target: str = Field(default="", max_length=500)
    """YouTube: a video's address or id, or a channel's address or @handle. Twitch: a channel's address or name.
    OneComme: nothing, or the address of one on another machine. Left empty, it is given when a show starts."""

    @field_validator("target")
    @classmethod
    def _as_the_platform_names_it(cls, target: str, info: ValidationInfo) -> str:
        target = unicodedata.normalize("NFKC", target).strip().strip("<>\"'")
        platform = info.data.get("platform")
        return _READERS[platform](target) if target and platform else target

    @property
    def complete(self) -> bool:
        return bool(self.target) or self.platform == "onecomme"

    def __str__(self) -> str:
        return f"{self.platform} {self.target}".strip()


def source_of(platform: str, target: str) -> Source:
    try:
        return Source.model_validate({"platform": platform, "target": target})
    except ValidationError as error:
        raise Invalid(error) from None


def _address(text: str) -> tuple[str, list[str], dict[str, list[str]]]:
    """The host, the path's parts and the query of an address, which may lack its https://."""
    parts = urlsplit(text if "://" in text else f"//{text}")
    return f".{parts.hostname or ''}", [unquote(part) for part in parts.path.split("/") if part], parse_qs(parts.query)


def _youtube(text: str) -> str:
    found = text
    if "/" in text:
        host, path, query = _address(text)
        if host == ".youtu.be":
            named = path[:1]
        elif host.endswith((".youtube.com", ".youtube-nocookie.com")):
            handle = [part for part in path[:1] if part.startswith("@")]
            named = query.get("v") or handle or (path[1:2] if path and path[0] in _BEFORE_AN_ID else [])
        else:
            named = []
        found = named[0] if named else ""
    if not (VIDEO.fullmatch(found) or _YOUTUBE_CHANNEL.fullmatch(found)):
        raise ValueError("this names no YouTube video: paste the stream's address, or the channel's @handle")
    return found


def _twitch(text: str) -> str:
    found = text
    if "/" in text:
        host, path, query = _address(text)
        named = query.get("channel") or [part for part in path if part not in _BEFORE_A_LOGIN]
        found = named[0] if named and host.endswith(".twitch.tv") and named[0] != "videos" else ""
    if not _TWITCH_LOGIN.fullmatch(login := found.lstrip("#@").lower()):
        raise ValueError("this names no Twitch channel: paste its address, or the name that stands in that address")
    return login


def _onecomme(text: str) -> str:
    parts = urlsplit(text if "://" in text else f"ws://{text}")
    scheme = {"http": "ws", "https": "wss"}.get(parts.scheme, parts.scheme)
    if scheme not in ("ws", "wss") or not re.fullmatch(r"([A-Za-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", parts.netloc):
        raise ValueError("this is no address of OneComme: write one such as ws://localhost:11180")
    return f"{scheme}://{parts.netloc}{'' if parts.port else ':11180'}"


_READERS = {"youtube": _youtube, "twitch": _twitch, "onecomme": _onecomme}
