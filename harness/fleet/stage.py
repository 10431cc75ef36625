"""A voiced show whose player behaves as the stage does, and keeps its own account of what it played.

It takes each line's real time, plays on whatever happens to Sonna or the network, and sends each report until it has
arrived. The audience and the operator reach Sonna by another way, so comments and gifts keep coming during a cut.
"""

import asyncio
import random
import time
from bisect import bisect_right
from contextlib import suppress
from typing import Any

from harness.fleet.network import Network
from harness.fleet.viewers import Client, Viewer, Visit
from sonna.runtime.tasks import cancel

SCRIPT = "> 今夜は走れメロスの話をするね。\n\n> コメントはいつでもどうぞ。ゆっくりしていってね。\n\n- 濁流の場面"

_LOAD_S = 1.5
_PROGRESS_S = 1.0


class Stage(Viewer):
    def __init__(self, client: Client, network: Network, chance: random.Random) -> None:
        super().__init__(client, "live", chance)
        self.visit.played = []
        self._network, self._player = network, Client(lambda: [network.url])
        self._reports: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
        self._stops: dict[str, tuple[str, asyncio.Event]] = {}
        """By line that waits or plays, its turn and the signal that ends it."""
        self._sounding: str | None = None

    async def stay(self, messages: int, *, reveals: bool = True) -> Visit:
        async with self._player.http:
            return await super().stay(messages, reveals=reveals)

    def _wanted(self) -> dict[str, Any]:
        return super()._wanted() | {"show": {"script": SCRIPT}}

    def _message(self, text: str, number: int) -> dict[str, Any]:
        gift = {"gift": {"amount": 500, "currency": "JPY"}} if number % 2 else {}
        return {"text": text, "viewer": {"id": f"v{number}", "name": "みかん"}} | gift

    async def _reveal(self) -> None:
        """A session that has closed takes no report, so the operator does not end a show whose stage is cut off."""
        async with self._network.whole:
            await super()._reveal()

    async def _before_listening(self) -> None:
        await self._reports.join()

    def _take(self, event: str, data: dict[str, Any]) -> None:
        if event == "line" and "audio" in data:
            self._stops[data["id"]] = data["turn"], asyncio.Event()
            self._lines.put_nowait(data)
        for line, (turn, stop) in self._stops.items():
            settled = event == "settled" and data["line"] == line != self._sounding
            if settled or event == "closed" or (event == "stop" and data["turn"] == turn):
                stop.set()

    async def _play(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            reporting = tasks.create_task(self._report())
            while line := await self._lines.get():
                stop = self._stops[line["id"]][1]
                if not stop.is_set() and await self._load(line) and not stop.is_set():
                    await self._sound(line, stop)
                del self._stops[line["id"]]
            await cancel([reporting])

    async def _load(self, line: dict[str, Any]) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(_LOAD_S):
                return (await self._player.send("GET", line["audio"])).content.startswith(b"RIFF")
        return False

    async def _sound(self, line: dict[str, Any], stop: asyncio.Event) -> None:
        self._sounding, began, position_ms = line["id"], time.monotonic(), 0
        self._network.sounding.set()
        while position_ms < line["duration_ms"] and not stop.is_set():
            self._reports.put_nowait({"line": line["id"], "state": "started", "position_ms": position_ms})
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), min(_PROGRESS_S, (line["duration_ms"] - position_ms + 1) / 1000))
            position_ms = min(round((time.monotonic() - began) * 1000), line["duration_ms"])
        finished, self._sounding = position_ms == line["duration_ms"], None
        self._network.sounding.clear()
        state = "finished" if finished else "stopped"
        self._reports.put_nowait({"line": line["id"], "state": state, "position_ms": position_ms})
        chars = bisect_right(line["char_ends_ms"], position_ms) if position_ms else 0
        if text := line["text"] if finished else line["text"][:chars]:
            self.visit.played.append(line | {"played": text})

    async def _report(self) -> None:
        while report := await self._reports.get():
            path = f"/v1/sessions/{self.visit.session}/playback"
            await self._player.send("POST", path, json=report | {"player": "stage"})
            self._reports.task_done()
