"""Twitch's chat: IRC over a WebSocket, read anonymously. It has no history."""

import asyncio
import re
import secrets
from contextlib import AsyncExitStack, suppress

from websockets.asyncio.client import ClientConnection

from sonna.connectors.irc import IrcLine, parse_frame
from sonna.connectors.items import Interrupted, Posting, moment, posting, removal
from sonna.connectors.outlet import Outlet
from sonna.connectors.settings import ConnectorSettings
from sonna.connectors.sockets import open_socket, reaching, text_of
from sonna.errors import Mistake
from sonna.events.messages import Gift
from sonna.runtime.tasks import in_background

QUIET_S = 30.0
"""After this long without a line the server is pinged, and after as long again the connection counts as dead."""
_HANDOVER_S = 30.0
_MEND = "check the network"
_CHEER = re.compile(r"(?<!\S)[A-Za-z0-9]{1,30}?[A-Za-z]\d{1,6}(?!\S)")
_ACTION = re.compile("\x01ACTION (.*?)\x01?", re.DOTALL)
_GIFTS = {
    "sub": ("membership", None),
    "resub": ("membership_months", "msg-param-cumulative-months"),
    "subgift": ("gifted_memberships", None),
    "anonsubgift": ("gifted_memberships", None),
    "submysterygift": ("gifted_memberships", "msg-param-mass-gift-count"),
    "anonsubmysterygift": ("gifted_memberships", "msg-param-mass-gift-count"),
    "giftpaidupgrade": ("membership", None),
    "anongiftpaidupgrade": ("membership", None),
    "primepaidupgrade": ("membership", None),
    "raid": ("raid", "msg-param-viewerCount"),
}
"""By a USERNOTICE's `msg-id`, the gift's unit and the tag that holds its amount."""


class Twitch:
    def __init__(self, outlet: Outlet, settings: ConnectorSettings) -> None:
        self._outlet, self._url = outlet, settings.twitch_url

    async def read(self) -> None:
        """Told to reconnect, it reads the old connection on while the new one opens, so that nothing falls between."""
        async with AsyncExitStack() as old:
            while True:
                with reaching("Twitch", _MEND):
                    socket = await open_socket(self._url, pings=False)
                try:
                    await self._join(socket)
                    await self._listen(socket)
                except BaseException:
                    await socket.close()
                    raise
                await old.aclose()
                old.push_async_callback(socket.close)
                await old.enter_async_context(in_background(self._see_out(socket)))
                await asyncio.sleep(0.1)

    async def _join(self, socket: ClientConnection) -> None:
        with reaching("Twitch", _MEND):
            await socket.send("CAP REQ :twitch.tv/tags twitch.tv/commands\r\n")
            await socket.send(f"NICK justinfan{10_000 + secrets.randbelow(90_000)}\r\n")
            await socket.send(f"JOIN #{self._outlet.source.target}\r\n")

    async def _see_out(self, socket: ClientConnection) -> None:
        with suppress(Mistake, Interrupted, TimeoutError):
            async with asyncio.timeout(_HANDOVER_S):
                while True:
                    await self._listen(socket)
        await socket.close()

    async def _listen(self, socket: ClientConnection) -> None:
        """Returns on `RECONNECT`."""
        while True:
            with reaching("Twitch", _MEND):
                lines = parse_frame(await self._next_frame(socket))
                for line in lines:
                    with self._outlet.reading():
                        self._take(line)
                for ping in (line for line in lines if line.command == "PING"):
                    await socket.send(f"PONG :{ping.text}\r\n")
            if any(line.command == "RECONNECT" for line in lines):
                return

    async def _next_frame(self, socket: ClientConnection) -> str:
        with suppress(TimeoutError):
            return text_of(await asyncio.wait_for(socket.recv(), QUIET_S))
        if self._outlet.status.state != "connected":
            self._outlet.complain("Twitch has not let Sonna join this channel: check the channel's name")
        await socket.send("PING :sonna\r\n")
        return text_of(await asyncio.wait_for(socket.recv(), QUIET_S))

    def _take(self, line: IrcLine) -> None:
        outlet, tags = self._outlet, line.tags
        if line.command in ("JOIN", "ROOMSTATE", "PRIVMSG"):
            outlet.enter("connected")
        match line.command:
            case "PRIVMSG" | "USERNOTICE":
                outlet.put(_posting(line))
            case "CLEARMSG":
                outlet.put(removal("delete", tags.get("target-msg-id", "")))
            case "CLEARCHAT" if "ban-duration" in tags or not tags.get("target-user-id"):
                outlet.clear(tags.get("target-user-id") or line.text or None)
            case "CLEARCHAT":
                outlet.put(removal("ban", tags["target-user-id"], tags.get("tmi-sent-ts", "")))
            case "NOTICE" if tags.get("msg-id") == "msg_channel_suspended":
                raise Mistake(f"Twitch has no channel {outlet.source.target}, or has suspended it: check the name")
            case "NOTICE" if not tags and "auth" in line.text.lower():
                raise Mistake("Twitch refuses to be read without an account: relay its chat through OneComme")


def _posting(line: IrcLine) -> Posting | None:
    tags, gift = line.tags, _gift(line)
    if line.command == "USERNOTICE" and gift is None:
        return None
    action = _ACTION.fullmatch(line.text)
    text = _without_emotes(action[1] if action else line.text, tags.get("emotes", ""))
    if "bits" in tags:
        text = _CHEER.sub("", text)
    login, source_id = tags.get("login") or line.nick, tags.get("id") or secrets.token_hex(8)
    viewer, name, at = tags.get("user-id") or login, tags.get("display-name") or login, tags.get("tmi-sent-ts")
    return posting("twitch", source_id, viewer, name, re.sub(" +", " ", text), moment(at), gift)


def _gift(line: IrcLine) -> Gift | None:
    tags = line.tags
    if line.command == "PRIVMSG":
        return Gift(amount=int(tags["bits"]), currency="bits") if tags.get("bits") else None
    kind = tags.get("msg-id", "")
    # Several subscriptions given at once come as one notice, and then as one more for each recipient.
    if kind not in _GIFTS or (kind.endswith("subgift") and "msg-param-community-gift-id" in tags):
        return None
    unit, amount = _GIFTS[kind]
    return Gift(amount=int(tags.get(amount or "") or 1), currency=unit)


def _without_emotes(text: str, emotes: str) -> str:
    """An emote's name is a picture to the audience. Its place is counted in code points."""
    places = [range(int(first), int(last) + 1) for first, last in re.findall(r"[:,](\d{1,4})-(\d{1,4})", emotes)]
    return "".join(character for index, character in enumerate(text) if not any(index in each for each in places))
