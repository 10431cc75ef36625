"""Where the platforms are, and the key to YouTube."""

import re

from pydantic import Field, SecretStr, field_validator

from sonna.cast.channels.sources import Source
from sonna.settings import Section


class ConnectorSettings(Section):
    youtube_api_key: SecretStr | None = Field(default=None, alias="YOUTUBE_API_KEY")
    """A key for the YouTube Data API v3, to read a public live chat."""
    youtube_daily_units: int = Field(default=10_000, gt=0)
    """That key's quota for a day. Polling is paced so that it lasts to the show's planned end."""
    youtube_url: str = "https://www.googleapis.com"
    """Where the YouTube Data API answers."""
    twitch_url: str = "wss://irc-ws.chat.twitch.tv:443"
    """Twitch's chat server."""
    onecomme_url: str = "ws://localhost:11180"
    """OneComme (わんコメ)."""

    @field_validator("youtube_api_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch(r"[!-~]+", key.get_secret_value()):
            raise ValueError("paste the key alone, without spaces")
        return key

    @field_validator("youtube_url")
    @classmethod
    def _is_http(cls, url: str) -> str:
        return checked_url(url, "http").removesuffix("/youtube/v3")

    @field_validator("twitch_url")
    @classmethod
    def _is_a_websocket(cls, url: str) -> str:
        return checked_url(url, "ws")

    @field_validator("onecomme_url")
    @classmethod
    def _is_onecomme(cls, url: str) -> str:
        return Source(platform="onecomme", target=url).target


def checked_url(url: str, scheme: str) -> str:
    match = re.fullmatch(rf"{scheme}s?://(?:[A-Za-z0-9._-]+|\[[0-9a-fA-F:]+\])(?::(\d{{1,5}}))?(?:/[\w./~-]*)?", url)
    if match is None or int(match[1] or 0) > 65535:
        raise ValueError(f"write an address that begins with {scheme}:// or {scheme}s://, without a query or password")
    return url.rstrip("/")
