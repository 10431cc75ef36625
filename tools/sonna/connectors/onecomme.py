"""OneComme (わんコメ), which relays the chats of many platforms over one WebSocket."""

import html
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel
from websockets.asyncio.client import ClientConnection

from sonna.connectors.items import Posting, moment, posting, removal
from sonna.connectors.outlet import Outlet
from sonna.connectors.settings import ConnectorSettings
from sonna.connectors.sockets import open_socket, reaching, text_of
from sonna.events.messages import Gift

_TAG = re.compile(r"</?[A-Za-z][^<>]{0,4000}>")
_EMOJI = re.compile(r"""<img\b[^<>]*\balt=["']([^\w"'<>]+)["']""")
_YEN = ("¥", "￥", "円")
_NOTICES = ("giftreceived", "like", "social")
"""Gift types in which the viewer gave nothing: a membership from another, and TikTok's likes, shares and follows."""
_UNITS = {"sponsorgift": "gifted_memberships", "milestonechat": "membership_months", "subscribe": "membership"}


class _Wire(BaseModel):
    model_config = ConfigDict(frozen=True, alias_generator=to_camel, coerce_numbers_to_str=True)


class _Data(_Wire):
    id: str = Field(min_length=1)
    user_id: str | None = None
    name: str | None = None
    display_name: str | None = None
    comment: str | None = None
    timestamp: str | None = None
    has_gift: bool | None = None
    price: str | None = None
    unit: str | None = None
    currency: str | None = None
    gift_type: str | None = None
    gift: Any = None
    """Each platform's own. SHOWROOM's says whether it is `free`."""
    is_free_gift: bool | None = None
    auto_moderated: bool | None = None
    """YouTube holds it for review, and shows it to the streamer alone."""


class _Comment(_Wire):
    service: str = "onecomme"
    data: _Data
    """Its `id` is the message's. The outer one names the frame in OneComme's window."""


class _Options(_Wire):
    init: bool = False


class _Comments(_Wire):
    comments: list[Any] = Field(default_factory=list)
    options: _Options | None = None


class _Deleted(_Wire):
    id: str


@asynccontextmanager
async def subscribed(url: str) -> AsyncIterator[ClientConnection]:
    with reaching(f"OneComme at {url}", "start OneComme, or set SONNA_ONECOMME_URL"):
        async with await open_socket(f"{url}/sub?p=comments,deleted,clear") as socket:
            yield socket


class OneComme:
    def __init__(self, outlet: Outlet, settings: ConnectorSettings) -> None:
        self._outlet, self._url = outlet, outlet.source.target or settings.onecomme_url
        self._history: set[str] = set()
        """The keys of what came as history, which may come again as an update."""

    async def read(self) -> None:
        async with subscribed(self._url) as socket:
            self._outlet.enter("connected")
            while True:
                frame = text_of(await socket.recv())
                with self._outlet.reading():
                    self._take(json.loads(frame))

    def _take(self, frame: Any) -> None:
        outlet = self._outlet
        match frame:
            case {"type": "connected" | "comments" as kind, "data": data}:
                batch = _Comments.model_validate({"comments": data} if isinstance(data, list) else data)
                postings = self._postings(batch.comments)
                if kind == "connected" or (batch.options and batch.options.init):
                    outlet.put_history(postings)
                    self._history.update(each.key for each in postings)
                else:
                    for each in postings:
                        outlet.put(None if each.key in self._history else each)
                if outlet.cursor.since is None:
                    outlet.advance()
            case {"type": "deleted", "data": list(deleted)}:
                for entry in deleted:
                    with outlet.reading():
                        outlet.put(removal("delete", _Deleted.model_validate(entry).id))
            case {"type": "clear"}:
                outlet.clear()

    def _postings(self, comments: list[Any]) -> list[Posting]:
        found = []
        for comment in comments:
            with self._outlet.reading():
                found.append(_posting(_Comment.model_validate(comment)))
        return [each for each in found if each]


def _posting(comment: _Comment) -> Posting | None:
    """None for what is neither a comment that the audience sees nor a gift that cost anything."""
    data = comment.data
    free = data.is_free_gift or (isinstance(data.gift, dict) and data.gift.get("free") is True)
    if comment.service == "system" or data.auto_moderated or free or data.gift_type in _NOTICES:
        return None
    viewer, name = f"{comment.service}:{data.user_id or data.id}", html.unescape(data.display_name or data.name or "")
    text = html.unescape(_TAG.sub(_shown_as, data.comment or ""))
    gift = _gift(data) if data.has_gift else None
    return posting(comment.service, data.id, viewer, name, text, moment(data.timestamp), gift)


def _shown_as(tag: re.Match[str]) -> str:
    emoji = _EMOJI.match(tag[0])
    return emoji[1] if emoji else " " if tag[0].lower().startswith("<br") else ""


def _gift(data: _Data) -> Gift:
    """A gift of unknown worth is still a gift."""
    price = re.search(r"\d{1,11}(\.\d+)?", (data.price or "").replace(",", ""))
    kind = data.gift_type or "gift"
    unit = (data.currency or data.unit or "").strip() or _UNITS.get(kind, kind)
    return Gift(amount=float(price[0]) if price else 1, currency="JPY" if unit in _YEN else unit[:40])
