"""Calls to the YouTube Data API. The key travels in a header, so no URL or error can hold it."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import httpx2

from sonna.cast.channels.sources import VIDEO
from sonna.connectors import youtube_quota as quota
from sonna.connectors.gateways import is_proxied
from sonna.connectors.items import Interrupted
from sonna.connectors.settings import ConnectorSettings
from sonna.connectors.youtube_wire import Page, Resource, Resources, Streaming, Wire
from sonna.errors import Mistake, NotFound
from sonna.runtime.clock import now

W = TypeVar("W", bound=Wire)

QUOTA_WAIT_S = 600
_NOT_LIVE_WAIT_S = 30
_LATEST_UPLOADS = 15


class StaleToken(Exception):
    """YouTube no longer knows the page token."""


class ChatOver(Exception):
    """The chat has ended, or is gone."""


class Api:
    def __init__(self, settings: ConnectorSettings, home: Path) -> None:
        if settings.youtube_api_key is None:
            raise Mistake("reading YouTube's chat needs a key for its Data API v3: set YOUTUBE_API_KEY")
        self._key, self._settings, self._home = settings.youtube_api_key, settings, home
        self.units_left = settings.youtube_daily_units

    def client(self) -> httpx2.AsyncClient:
        url, headers = self._settings.youtube_url, {"X-Goog-Api-Key": self._key.get_secret_value()}
        return httpx2.AsyncClient(base_url=f"{url}/youtube/v3", headers=headers, timeout=20, trust_env=is_proxied(url))

    async def chat_of(self, http: httpx2.AsyncClient, target: str) -> str:
        """The id of a video's live chat, or of that of the stream which a channel has on now."""
        if not VIDEO.fullmatch(target):
            return await self._chat_of_channel(http, target)
        if not (found := await self._look_up(http, "videos", part="liveStreamingDetails", id=target)):
            raise NotFound(f"YouTube has no public video {target}: check the address, and that it is not private")
        if (streaming := found[0].live_streaming_details) is None or streaming.actual_end_time:
            what = "has ended" if streaming else "is not a live stream"
            raise Mistake(f"the video {target} {what}: name the stream that is on now")
        if streaming.active_live_chat_id is None:
            raise Interrupted(f"the video {target} has no live chat yet: switch its chat on", _NOT_LIVE_WAIT_S)
        return streaming.active_live_chat_id

    async def page(self, http: httpx2.AsyncClient, chat: str, token: str | None) -> Page:
        asked = {"liveChatId": chat, "part": "id,snippet,authorDetails", "maxResults": "2000"}
        return await self._get(
            http, "liveChat/messages", asked | ({"pageToken": token} if token else {}), Page, quota.CHAT_UNITS
        )

    async def _chat_of_channel(self, http: httpx2.AsyncClient, target: str) -> str:
        """Through its uploads, for three units, where a search would cost a hundred."""
        named = {"forHandle" if target.startswith("@") else "id": target}
        if not (found := await self._look_up(http, "channels", part="contentDetails", **named)):
            raise NotFound(f"YouTube has no channel {target}: check the handle")
        playlist = found[0].content_details.related_playlists.uploads
        latest = await self._look_up(
            http, "playlistItems", part="contentDetails", playlistId=playlist, maxResults=str(_LATEST_UPLOADS)
        )
        ids = ",".join(item.content_details.video_id for item in latest)
        videos = await self._look_up(http, "videos", part="liveStreamingDetails", id=ids) if ids else []
        for streaming in (video.live_streaming_details or Streaming() for video in videos):
            # A stream that is only scheduled has a chat too, and may be next week's.
            if streaming.active_live_chat_id and streaming.actual_start_time and not streaming.actual_end_time:
                return streaming.active_live_chat_id
        raise Interrupted(f"{target} has no public stream on yet: go live, or name the video", _NOT_LIVE_WAIT_S)

    async def _look_up(self, http: httpx2.AsyncClient, path: str, **asked: str) -> list[Resource]:
        return (await self._get(http, path, asked, Resources, quota.LOOKUP_UNITS)).items

    async def _get(self, http: httpx2.AsyncClient, path: str, asked: dict[str, str], shape: type[W], units: int) -> W:
        try:
            response = await http.get(path, params=asked)
        except httpx2.HTTPError as error:
            raise Interrupted(f"no connection to YouTube ({type(error).__name__}): check the network") from None
        self.units_left = self._settings.youtube_daily_units - quota.spend(self._home, units, now())
        if not response.is_success:
            raise _failure(response)
        try:
            return shape.model_validate(response.json())
        except ValueError:
            raise Interrupted("YouTube's reply cannot be read: check SONNA_YOUTUBE_URL and any proxy") from None


def _failure(response: httpx2.Response) -> Exception:
    status, reason, retry_after = response.status_code, "", response.headers.get("retry-after", "")
    with suppress(ValueError, LookupError, TypeError):
        reason = str(response.json()["error"]["errors"][0]["reason"])
    if reason in ("quotaExceeded", "dailyLimitExceeded"):
        mend = "it is reset at midnight Pacific time; until then, relay the chat through OneComme"
        return Interrupted(f"the YouTube key's quota is used up: {mend}", QUOTA_WAIT_S)
    if reason in ("invalidPageToken", "pageTokenInvalid"):
        return StaleToken()
    if reason in ("liveChatEnded", "liveChatNotFound"):
        return ChatOver()
    if reason == "liveChatDisabled":
        return Interrupted("this stream's chat is switched off: switch it on in YouTube Studio", _NOT_LIVE_WAIT_S)
    if reason in ("rateLimitExceeded", "userRateLimitExceeded") or status == 429:
        wait_s = min(int(retry_after), QUOTA_WAIT_S) if retry_after.isdecimal() else 0
        return Interrupted("YouTube asks Sonna to slow down", wait_s)
    named = f"HTTP {status}" + (f", {reason}" if reason.isalpha() else "")
    if status in (400, 401, 403):
        mend = "check YOUTUBE_API_KEY, that the Data API v3 is enabled for it, and that the stream is public"
        return Mistake(f"YouTube refused ({named}): {mend}")
    return Interrupted(f"YouTube failed ({named})")
