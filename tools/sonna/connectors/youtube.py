"""YouTube's live chat, polled no faster than YouTube asks and the quota allows."""

import asyncio
from datetime import timedelta
from pathlib import Path

import httpx2

from sonna.connectors.cursor import Combo
from sonna.connectors.items import Interrupted, Posting, key_of, removal
from sonna.connectors.outlet import Outlet
from sonna.connectors.settings import ConnectorSettings
from sonna.connectors.youtube_api import Api, ChatOver, StaleToken
from sonna.connectors.youtube_quota import LONGEST_GAP_S, gap_s
from sonna.connectors.youtube_wire import Item, Page, posting_of
from sonna.runtime.clock import now

LONG_AWAY = timedelta(seconds=LONGEST_GAP_S + 60)
FRESH = timedelta(seconds=60)
"""After a long absence, the comments that are still answered."""
_MAX_COMBOS = 500


class YouTube:
    def __init__(self, outlet: Outlet, settings: ConnectorSettings, home: Path) -> None:
        self._outlet, self._api = outlet, Api(settings, home)
        self._interval_s, self._due = 0.0, 0.0
        self._combos = dict(outlet.cursor.combos)

    async def read(self) -> None:
        outlet = self._outlet
        async with self._api.client() as http:
            chat = outlet.cursor.chat or await self._api.chat_of(http, outlet.source.target)
            while (page := await self._next_page(http, chat)) is not None:
                outlet.enter("connected")
                self._take(page)
                token = page.next_page_token or outlet.cursor.page_token
                outlet.advance(chat=chat, page_token=token, combos=dict(self._combos))
                if page.offline_at:
                    break
        self._settle_combos(growing=set())
        outlet.advance(chat=None, page_token=None, combos=dict(self._combos))

    async def _next_page(self, http: httpx2.AsyncClient, chat: str) -> Page | None:
        """None when the chat is over."""
        loop = asyncio.get_running_loop()
        await asyncio.sleep(max(self._due - loop.time(), 0))
        try:
            page = await self._api.page(http, chat, self._outlet.cursor.page_token)
            self._interval_s = page.polling_interval_millis / 1000
            return page
        except ChatOver:
            return None
        except StaleToken:
            self._outlet.advance(page_token=None)
            raise Interrupted("YouTube has forgotten the place in the chat: going on from now") from None
        except Interrupted:
            self._settle_combos(growing=set())
            raise
        finally:
            self._due = loop.time() + max(self._interval_s, gap_s(self._api.units_left, now(), self._outlet.ends_at))

    def _take(self, page: Page) -> None:
        before = {name: combo.count for name, combo in self._combos.items()}
        for raw in page.items:
            with self._outlet.reading():
                self._take_item(Item.model_validate(raw))
        self._settle_combos(growing={name for name, combo in self._combos.items() if combo.count > before.get(name, 0)})

    def _take_item(self, item: Item) -> None:
        outlet, kind, details = self._outlet, item.snippet.type, item.snippet.details
        if kind == "tombstone":
            outlet.put(removal("delete", item.id))
        elif kind in ("messageDeletedEvent", "messageRetractedEvent"):
            outlet.put(removal("delete", details.deleted_message_id or details.retracted_message_id))
        elif kind == "userBannedEvent":
            # The item's author is the moderator.
            ban = removal("ban", details.banned_user_details.channel_id, item.id)
            if details.ban_type.lower() == "temporary":
                outlet.clear(ban.cue.text)
            else:
                outlet.put(ban)
        elif (posting := posting_of(item)) and kind == "giftEvent":
            self._grow_combo(item.id, posting, max(details.combo_count, 1))
        elif posting and outlet.cursor.page_token is None:
            outlet.put_history([posting])
        elif posting and (posting.message.gift or not self._is_stale(posting)):
            outlet.put(posting)

    def _is_stale(self, posting: Posting) -> bool:
        read_at, at = self._outlet.cursor.read_at, posting.message.posted_at
        return read_at is not None and now() - read_at > LONG_AWAY and (at is None or now() - at > FRESH)

    def _grow_combo(self, name: str, each: Posting, count: int) -> None:
        known = self._combos.get(name)
        if known is None and self._outlet.cursor.page_token is None and not self._outlet.was_missed(each):
            self._combos[name] = Combo(taken=count, count=count)
        elif known is None or count > known.count:
            self._combos[name] = Combo(taken=known.taken if known else 0, count=count, each=each)

    def _settle_combos(self, growing: set[str]) -> None:
        """A combo is one gift, once a poll has passed without it growing. What is added after that is another."""
        for name, combo in self._combos.items():
            if combo.each and (gift := combo.each.message.gift) and name not in growing:
                total = gift.model_copy(update={"amount": gift.amount * (combo.count - combo.taken)})
                key = key_of(combo.each.key, combo.taken) if combo.taken else combo.each.key
                self._outlet.put(Posting(key=key, message=combo.each.message.model_copy(update={"gift": total})))
                self._combos[name] = Combo(taken=combo.count, count=combo.count)
        for name in [name for name, combo in self._combos.items() if combo.each is None][:-_MAX_COMBOS]:
            del self._combos[name]
