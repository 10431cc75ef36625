"""Viewers as a careful client behaves: it repeats a refused request with its key, and resumes a broken stream."""

import asyncio
import itertools
import json
import random
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

import httpx2

from sonna.runtime.tasks import cancel

Kind = Literal["text", "waiting", "voice", "live"]
"""A text chat that listens, one that uses `wait=true`, a chat with voice, and a live show with voice."""

WORK = "hashire-merosu"
TEXTS = [
    line
    for line in (Path(__file__).parents[1] / "cases" / "fifty-messages.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]
HANG_S = 180
"""Longer than every lease of a turn running out in a row."""
_RETRY_S = 0.2


class Broken(Exception):
    """A reply that Sonna must never give."""


class Client:
    """Spreads requests over the gateways that are running, as a load balancer does."""

    def __init__(self, gateways: Callable[[], Sequence[str]]) -> None:
        self.http = httpx2.AsyncClient(timeout=HANG_S, trust_env=False, limits=httpx2.Limits(max_connections=None))
        self.retries = 0
        self._gateways, self._turn = gateways, itertools.count()

    async def gateway(self) -> str:
        while not (running := self._gateways()):  # noqa: ASYNC110 (they are started by another thread)
            await asyncio.sleep(_RETRY_S)
        return running[next(self._turn) % len(running)]

    async def send(self, method: str, path: str, **options: Any) -> httpx2.Response:
        while True:
            try:
                response = await self.http.request(method, await self.gateway() + path, **options)
                if await is_accepted(response):
                    return response
            except httpx2.TransportError:
                pass
            self.retries += 1
            await asyncio.sleep(_RETRY_S)


async def is_accepted(response: httpx2.Response) -> bool:
    """False for the one refusal that a failure excuses."""
    if response.is_success:
        return True
    if response.status_code == 503 and "retry-after" in response.headers:
        return False
    raise Broken(f"{response.request.url.path} gave {response.status_code}: {(await response.aread()).decode()[:300]}")


@dataclass
class Visit:
    """One session, as its viewer experienced it."""

    kind: Kind
    session: str = ""
    accepted: list[tuple[str, int, str]] = field(default_factory=list)
    """Each message's id, `seq` and text."""
    shown: list[tuple[int, str, dict[str, Any]]] = field(default_factory=list)
    """The stream's events, each with its id."""
    played: list[dict[str, Any]] | None = None
    """Of a player that takes real time: each `line` event that it sounded, with the text that it `played`."""
    reveal: dict[str, Any] | None = None
    trouble: str | None = None

    def ids(self, event: str) -> list[str]:
        return [data["id"] for _, name, data in self.shown if name == event]


class Viewer:
    def __init__(self, client: Client, kind: Kind, chance: random.Random, play_s: float = 0.0) -> None:
        """Its player takes `play_s` over each line, however long the audio is."""
        self.visit = Visit(kind)
        self._client, self._chance, self._play_s = client, chance, play_s
        self._player = client
        """The way by which the stream comes."""
        self._news = asyncio.Condition()
        self._lines: asyncio.Queue[dict[str, Any] | None] = asyncio.Queue()

    async def stay(self, messages: int, *, reveals: bool = True) -> Visit:
        """Sends its messages, waits for each to be settled and for each turn to close, and opens the reveal or leaves.

        Each message ends in a number, so that no cache has seen it.
        """
        try:
            async with asyncio.timeout(HANG_S):
                await self._start()
            async with asyncio.TaskGroup() as tasks:
                listening = tasks.create_task(self._listen())
                playing = tasks.create_task(self._play())
                first = self._chance.randrange(len(TEXTS))
                for number in range(messages):
                    async with asyncio.timeout(HANG_S):
                        text = f"{TEXTS[(first + number) % len(TEXTS)]} {self._chance.randrange(10**6)}"
                        await self._say(text, number)
                async with asyncio.timeout(HANG_S):
                    await self._until("turn_end", *self.visit.ids("turn"))
                    if reveals:
                        await self._reveal()
                        await listening
                    else:
                        await cancel([listening, playing])
        except* TimeoutError:
            self.visit.trouble = f"it hung for {HANG_S} s after {len(self.visit.accepted)} messages"
        except* Broken as broken:
            self.visit.trouble = str(broken.exceptions[0])
        return self.visit

    def _wanted(self) -> dict[str, Any]:
        kind, seed = self.visit.kind, self._chance.randrange(2**31)
        mode = "live" if kind == "live" else "chat"
        return {"work": WORK, "mode": mode, "voice": kind in ("voice", "live"), "seed": seed}

    def _message(self, text: str, number: int) -> dict[str, Any]:
        return {"text": text}

    async def _start(self) -> None:
        self.visit.session = (await self._client.send("POST", "/v1/sessions", json=self._wanted())).json()["id"]

    async def _reveal(self) -> None:
        self.visit.reveal = (await self._post("reveal", {})).json()

    async def _say(self, text: str, number: int) -> None:
        route = "messages?wait=true" if self.visit.kind == "waiting" else "messages"
        key = {"Idempotency-Key": str(number)}
        accepted = (await self._post(route, self._message(text, number), headers=key)).json()
        self.visit.accepted.append((accepted["id"], accepted["seq"], text))
        await self._until("message_end", accepted["id"])

    async def _until(self, event: str, *ids: str) -> None:
        async with self._news:
            await self._news.wait_for(lambda: set(ids) <= set(self.visit.ids(event)))

    async def _post(self, route: str, body: object, **options: Any) -> httpx2.Response:
        return await self._client.send("POST", f"/v1/sessions/{self.visit.session}/{route}", json=body, **options)

    async def _listen(self) -> None:
        shown = self.visit.shown
        while not (shown and shown[-1][1] == "closed"):
            await self._before_listening()
            url = f"{await self._player.gateway()}/v1/sessions/{self.visit.session}/stream"
            headers = {"Last-Event-ID": str(shown[-1][0])} if shown else {}
            try:
                async with self._player.http.stream("GET", url, headers=headers) as response:
                    if await is_accepted(response):
                        await self._read(response)
                        continue
            except httpx2.TransportError:
                pass
            await asyncio.sleep(_RETRY_S)
        self._lines.put_nowait(None)

    async def _read(self, response: httpx2.Response) -> None:
        fields: dict[str, str] = {}
        async for line in response.aiter_lines():
            name, _, value = line.partition(": ")
            fields[name] = value
            if not line and "data" in fields:
                data = json.loads(fields.pop("data"))
                self._take(fields["event"], data)
                async with self._news:
                    self.visit.shown.append((int(fields["id"]), fields["event"], data))
                    self._news.notify_all()

    async def _before_listening(self) -> None:
        return None

    def _take(self, event: str, data: dict[str, Any]) -> None:
        if event == "line" and not data["settled"] and self.visit.kind != "waiting":
            self._lines.put_nowait(data)

    async def _play(self) -> None:
        while line := await self._lines.get():
            if "audio" in line:
                if not (await self._client.send("GET", line["audio"])).content.startswith(b"RIFF"):
                    raise Broken(f"{line['audio']} is no WAV")
                await self._post("playback", {"line": line["id"], "state": "started", "player": "viewer"})
                await asyncio.sleep(self._play_s)
            await self._post("playback", {"line": line["id"], "state": "finished", "player": "viewer"})


async def crowd(count: int, at_once: int, visit: Callable[[int], Awaitable[Visit]]) -> list[Visit]:
    """Makes `count` visits, each by its number. One that goes wrong raises."""
    numbers, visits = iter(range(count)), []

    async def keep_visiting() -> None:
        for number in numbers:
            visits.append(made := await visit(number))
            if made.trouble:
                raise Broken(f"{made.session}: {made.trouble}")

    await asyncio.gather(*(keep_visiting() for _ in range(at_once)))
    return visits
