"""`sonna up` as it comes, with the composer and the whole cast: starting, a crowd, and a long session."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median

import httpx2

from benchmarks.tempo.figures import Figure, Findings, Spoilt, p95, ratio
from benchmarks.tempo.processes import Running, sonna_up
from harness.fleet.viewers import TEXTS, WORK, Client, Viewer

IDLE_S = 15
SESSIONS, EVERY_S, ROUNDS = 50, 10, 4
EARLY_TURN, LATE_TURN, WINDOW_TURNS = 200, 2000, 100


class Chat:
    """A text session. Each message ends in a number, so that no cache has seen it."""

    def __init__(self, http: httpx2.AsyncClient, id_: str, seed: int) -> None:
        self.id, self.turns = id_, 0
        self._http, self._chance = http, random.Random(seed)

    async def ask(self, number: int) -> float:
        """The milliseconds until the whole answer to message `number` of the fixed chat is in hand."""
        message = {"text": f"{TEXTS[number % len(TEXTS)]} {self._chance.randrange(10**6)}"}
        began = time.perf_counter()
        response = await self._http.post(f"/v1/sessions/{self.id}/messages?wait=true", json=message)
        took_ms = 1000 * (time.perf_counter() - began)
        if response.status_code != 200 or not (lines := response.json()["lines"]):
            raise Spoilt(f"「{message['text']}」 got no answer: {response.text[:300]}")
        self.turns += len({line["speaker"] for line in lines})
        return took_ms


@asynccontextmanager
async def _chat(up: Running, seed: int) -> AsyncIterator[Chat]:
    async with httpx2.AsyncClient(base_url=up.url, trust_env=False, verify=False, timeout=None) as http:
        created = await http.post("/v1/sessions", json={"work": WORK, "seed": seed})
        yield Chat(http, created.raise_for_status().json()["id"], seed)


async def start(keep: Path | None) -> Findings:
    """Memory and idleness are measured after a chat with voice, with its listener still connected."""
    async with sonna_up() as up:
        client = Client(lambda: [up.url])
        async with client.http:
            visit = await Viewer(client, "voice", random.Random(1)).stay(5, reveals=False)
            if visit.trouble:
                raise Spoilt(visit.trouble)
            async with client.http.stream("GET", f"{up.url}/v1/sessions/{visit.session}/stream"):
                await up.quiet()
                before_s = up.cpu_s()
                await asyncio.sleep(IDLE_S)
                idle_s, resident = up.cpu_s() - before_s, up.resident_bytes()
    return Findings(
        [
            Figure("seconds until ready", up.ready_s, 15, "on a new home"),
            Figure("GB resident", resident / 1e9, 1.2, f"{len(up.family)} processes, Redis included"),
            Figure("% of a core when idle", 100 * idle_s / IDLE_S, 2, f"{1000 * idle_s:.0f} ms in {IDLE_S} s"),
        ]
    )


async def crowd(keep: Path | None) -> Findings:
    """Each session begins at a random moment. Lone sessions are sent the same messages, half before and half after."""

    async def lone(numbers: range) -> list[float]:
        took_ms = []
        for number in numbers:
            async with _chat(up, SESSIONS + number) as chat:
                took_ms += [await chat.ask(number + round_) for round_ in range(ROUNDS)]
        return took_ms

    async def one_of_many(chat: Chat, number: int, first_at: float) -> list[float]:
        took_ms = []
        for round_ in range(ROUNDS):
            await asyncio.sleep(first_at + round_ * EVERY_S - time.monotonic())
            took_ms.append(await chat.ask(number + round_))
        return took_ms

    async with sonna_up() as up, AsyncExitStack() as stack:
        async with _chat(up, -1) as warming:
            for number in range(len(TEXTS)):
                await warming.ask(number)
        alone = await lone(range(0, SESSIONS, 2))
        chats = [await stack.enter_async_context(_chat(up, number)) for number in range(SESSIONS)]
        chance, began = random.Random(1), time.monotonic()
        visits = (one_of_many(chat, number, began + chance.uniform(0, EVERY_S)) for number, chat in enumerate(chats))
        together = [each for took_ms in await asyncio.gather(*visits) for each in took_ms]
        alone += await lone(range(1, SESSIONS, 2))
    figure = ratio(f"p95 of {SESSIONS} sessions against a lone session's", p95(together), p95(alone), 5)
    return Findings([figure], {"alone": alone, "together": together})


async def long(keep: Path | None) -> Findings:
    """The late turns alternate with a young session's, so that a machine that drifts favours neither."""
    async with sonna_up() as up, _chat(up, 1) as old, _chat(up, 2) as young:
        own_early, early, late = [], [], []
        for chat, until in ((old, LATE_TURN), (young, EARLY_TURN)):
            number = 0
            while chat.turns < until - WINDOW_TURNS / 2:
                took_ms, number = await chat.ask(number), number + 1
                if chat is old and abs(chat.turns - EARLY_TURN) <= WINDOW_TURNS / 2:
                    own_early.append(took_ms)
        while old.turns < LATE_TURN + WINDOW_TURNS / 2:
            late.append(await old.ask(len(late)))
            early.append(await young.ask(len(early)))
        log = keep or up.folder / "long.jsonl"
        log.write_bytes(await up.command("sessions", "export", old.id))
        await up.quiet()
        verifying, parsing = await _replays(up, log)
    name = f"turn {LATE_TURN:,} against turn {EARLY_TURN}"
    figures = [
        ratio(f"{name} of a session beside it", median(late), median(early), 1.3),
        ratio(f"{name} of the same session", median(late), median(own_early), 1.3),
        ratio("replay --verify against parsing the log's JSON", median(verifying), median(parsing), 20),
    ]
    samples = {"late": late, "early, beside it": early, "early, its own": own_early}
    return Findings(figures, samples | {"replay --verify": verifying, "parsing": parsing})


async def _replays(up: Running, log: Path) -> tuple[list[float], list[float]]:
    """The whole command, Python's start included, against `json.loads` of rows that are in memory already."""
    verifying, parsing, rows = [], [], log.read_bytes().splitlines()
    for _ in range(3):
        began = time.perf_counter()
        await up.command("replay", log, "--verify")
        verified = time.perf_counter()
        for row in rows:
            json.loads(row)
        verifying.append(1000 * (verified - began))
        parsing.append(1000 * (time.perf_counter() - verified))
    return verifying, parsing
