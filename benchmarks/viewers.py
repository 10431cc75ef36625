"""What looking up a viewer costs among few stored sessions and among many, on the embedded Redis.

Each store has the same five chats of one viewer, and every other chat is another viewer's. The stores take turns.
"""

import asyncio
import statistics
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from sonna.events.messages import Viewer
from sonna.events.record import Record
from sonna.gateway.memories import Memories
from sonna.gateway.requests import NewMessage, NewSession
from sonna.rehearsal.clock import run_virtually
from sonna.runtime.logfile import archive_bytes, started_in
from sonna.settings import Core
from sonna.wiring.attach import attached
from sonna.wiring.studio import memory_store, open_studio

STORES = (50, 5000)
OWN = 5
LOOKUPS = 300
REGULAR = "the-regular"


async def chats(home: Path) -> list[list[Record]]:
    held = []
    async with open_studio(memory_store(home)) as studio:
        for seed in range(OWN):
            wanted = NewSession(work="hashire-merosu", seed=seed, viewer=Viewer(id=REGULAR))
            session = (await studio.sessions.start(wanted)).id
            for text in ("私はゆうきです。覚えてね", "濁流の場面が好き", "メロスはなぜ走ったの？"):
                await studio.sessions.ask(session, NewMessage(text=text), wait_s=None)
            held.append(await studio.records(session))
    return held


async def compare(folder: Path, held: list[list[Record]]) -> None:
    async with AsyncExitStack() as stack:
        stores = {}
        for size in STORES:
            store = await stack.enter_async_context(attached(Core(home=folder / str(size))))
            for number in range(size):
                records, session = held[number % OWN], f"s0-{number}"
                viewer = REGULAR if number < OWN else f"viewer-{number}"
                text = archive_bytes(records).decode().replace(started_in(records).session, session)
                store.archive.write(session, text.replace(REGULAR, viewer).encode())
            stores[size], began = Memories(store), time.perf_counter()
            known = await stores[size].of(REGULAR)
            assert (known.name, known.visits) == ("ゆうき", OWN)
            print(f"{size:,} sessions: the index is built in {time.perf_counter() - began:.1f} s")
        for viewer in (REGULAR, "a-stranger"):
            times_ms: dict[int, list[float]] = {size: [] for size in STORES}
            for _ in range(LOOKUPS):
                for size, memories in stores.items():
                    began = time.perf_counter()
                    await memories.of(viewer)
                    times_ms[size].append(1000 * (time.perf_counter() - began))
            few, many = (statistics.median(times_ms[size]) for size in STORES)
            print(f"{viewer}: {few:.2f} ms among {STORES[0]}, {many:.2f} ms among {STORES[1]:,}: x{many / few:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(compare(Path(folder), run_virtually(chats(Path(folder) / "chats"))))
