"""What a long archive costs other requests, and what a page of sessions costs in a small store and in a large one.

It holds a chat of 3,000 messages first, which takes minutes. Name a file from `sonna sessions export` to use that.
"""

import asyncio
import dataclasses
import itertools
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx2
import psutil

from sonna.events.messages import MessagePosted
from sonna.events.record import Record
from sonna.gateway.requests import NewMessage, NewSession
from sonna.rehearsal.clock import run_virtually
from sonna.runtime.clock import now
from sonna.runtime.log import Commit
from sonna.runtime.logfile import LogFile, read_log, started_in
from sonna.runtime.store import Store
from sonna.settings import Core
from sonna.wiring.attach import attached
from sonna.wiring.studio import memory_store, open_studio

MESSAGES = 3000
STORES = (50, 5000)
LISTINGS = 50


async def long_chat(home: Path) -> list[Record]:
    lines = (Path(__file__).parent / "cases" / "fifty-messages.txt").read_text(encoding="utf-8").splitlines()
    texts = itertools.cycle(line for line in lines if line and not line.startswith("#"))
    async with open_studio(memory_store(home)) as studio:
        session = (await studio.sessions.start(NewSession(work="hashire-merosu", seed=1))).id
        for text in itertools.islice(texts, MESSAGES):
            await studio.sessions.ask(session, NewMessage(text=text), wait_s=None)
            await asyncio.sleep(1)
        return await studio.records(session)


@contextmanager
def sonna_up(home: Path) -> Iterator[tuple[str, psutil.Process]]:
    command = [Path(sys.executable).with_name("sonna"), "up", "--port", "0"]
    settings = {"SONNA_HOME": str(home), "SONNA_MODEL": "offline", "SONNA_WIKI_URL": "off"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | settings) as up:
        try:
            assert up.stdout
            yield up.stdout.readline().split()[-1], psutil.Process(up.pid)
        finally:
            up.terminate()


def follow(http: httpx2.Client, session: str, records: Sequence[Record]) -> None:
    """As the page does: reads the stream from its beginning to the last message."""
    last = next(record.seq for record in reversed(records) if isinstance(record.event, MessagePosted))
    with http.stream("GET", f"/v1/sessions/{session}/stream") as stream:
        assert f"id: {last}" in stream.iter_lines()


def reopening(home: Path, records: Sequence[Record]) -> None:
    session = asyncio.run(memory_store(home).add(LogFile(list(records))))
    with sonna_up(home) as (url, _), httpx2.Client(base_url=url, timeout=600) as http:
        other = http.post("/v1/sessions", json={"work": "hashire-merosu"}).json()["id"]
        opening = threading.Thread(target=follow, args=(http, session, records))
        waits_s, began = [], time.monotonic()
        opening.start()
        while opening.is_alive():
            waits_s.append(http.get(f"/v1/sessions/{other}").raise_for_status().elapsed.total_seconds())
            opening.join(0.01)
        took_s, longest_s = time.monotonic() - began, max(waits_s)
    print(f"{len(records):,} records reopen in {took_s:.1f} s. Meanwhile {len(waits_s)} other requests wait:")
    median_ms = statistics.median(waits_s) * 1000
    print(f"  median {median_ms:.0f} ms, longest {longest_s * 1000:.0f} ms, {longest_s / took_s:.3f} of the reopening")


async def fill(store: Store, records: Sequence[Record], numbers: range) -> None:
    """Every other session is archived."""
    for number in numbers:
        started = started_in(records).model_copy(update={"session": (session := f"s0-{number}")})
        copy = [dataclasses.replace(records[0], event=started), dataclasses.replace(records[1], at=now())]
        if number % 2:
            await store.add(LogFile(copy))
        else:
            await store.log.commit(session, Commit(copy, now() + store.idle))


async def listing(home: Path, records: Sequence[Record]) -> None:
    costs_ms = []
    async with attached(Core(home=home)) as store:
        with sonna_up(home) as (url, up):
            for before, size in itertools.pairwise((0, *STORES)):
                await fill(store, records, range(before, size))
                async with httpx2.AsyncClient(base_url=url, timeout=600) as http:
                    await http.get("/v1/sessions?limit=10")
                    began = sum(up.cpu_times()[:2])
                    for _ in range(LISTINGS):
                        assert len((await http.get("/v1/sessions?limit=10")).json()["sessions"]) == 10
                costs_ms.append((sum(up.cpu_times()[:2]) - began) / LISTINGS * 1000)
                print(f"10 of {size:,} sessions: {costs_ms[-1]:.0f} ms of CPU")
    print(f"  {STORES[-1] // STORES[0]} times the sessions cost {costs_ms[-1] / costs_ms[0]:.1f} times the CPU")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        homes = Path(folder)
        records = read_log(Path(sys.argv[1])).records if sys.argv[1:] else run_virtually(long_chat(homes / "chat"))
        reopening(homes / "long", records)
        asyncio.run(listing(homes / "many", records))


if __name__ == "__main__":
    main()
