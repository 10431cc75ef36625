"""What a turn and an open session cost, with every service in a process of its own.

It counts CPU time, commands and bytes, which other load on the machine changes little. The composer writes, and Open
JTalk speaks. What the processes use while idle is measured first, and taken off.
"""

import argparse
import asyncio
import dataclasses
import random
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from pathlib import Path

import psutil

from harness.fleet.audit import events, logs_of
from harness.fleet.replicas import Fleet, open_fleet, open_nursery
from harness.fleet.viewers import HANG_S, Client, Kind, Viewer, Visit, crowd
from sonna.events.record import Record
from sonna.events.turns import TurnOpened
from sonna.runtime import keys
from sonna.runtime.clock import now
from sonna.runtime.log import SAFETY_S, Commit
from sonna.runtime.logfile import archive_bytes, started_in
from sonna.wiring.services import DECIDERS

Figures = dict[str, float]

MESSAGES = 10
_AT_ONCE = 4
_IDLE_S = 10


def _counters(fleet: Fleet) -> Figures:
    [node] = fleet.nodes
    stats = node.client.info("stats")
    counters = {
        f"{each.name.rpartition('-')[0]}, ms of CPU": 1000 * sum(psutil.Process(each.pid).cpu_times()[:2])
        for each in (*fleet.replicas, node)
    }
    return counters | {
        "Redis commands, those in scripts included": stats["total_commands_processed"],
        "kB to and from Redis": (stats["total_net_input_bytes"] + stats["total_net_output_bytes"]) / 1000,
        "kB of audio": sum(path.stat().st_size for path in fleet.home.glob("audio/*/*")) / 1000,
    }


class Meter:
    def __init__(self, fleet: Fleet) -> None:
        self._fleet, self._began, self._before = fleet, time.monotonic(), _counters(fleet)

    def read(self, idle_per_s: Mapping[str, float] | None = None) -> Figures:
        elapsed_s, idle = time.monotonic() - self._began, idle_per_s or {}
        return {
            name: count - self._before[name] - idle.get(name, 0) * elapsed_s
            for name, count in _counters(self._fleet).items()
        }


def _each(figures: Mapping[str, float], count: float) -> Figures:
    return {name: figure / count for name, figure in figures.items()}


async def _at_rest(fleet: Fleet) -> None:
    """No timer is left, so every service has folded all that there is."""
    async with asyncio.timeout(HANG_S):
        while fleet.nodes[0].client.exists(*(keys.timers(0, service) for service in DECIDERS)):  # noqa: ASYNC110
            await asyncio.sleep(SAFETY_S / 4)


async def _idle_per_s(fleet: Fleet) -> Figures:
    meter = Meter(fleet)
    await asyncio.sleep(_IDLE_S)
    return _each(meter.read(), _IDLE_S)


async def _chats(fleet: Fleet, client: Client, kind: Kind, count: int, seed: str) -> list[Visit]:
    def viewer(number: int) -> Viewer:
        return Viewer(client, kind, random.Random(f"{seed}/{number}"))

    visits = await crowd(count, _AT_ONCE, lambda number: viewer(number).stay(MESSAGES, reveals=False))
    await _at_rest(fleet)
    return visits


async def cost_of_a_turn(fleet: Fleet, client: Client, kind: Kind, chats: int, idle_per_s: Figures) -> Figures:
    meter = Meter(fleet)
    visits = await _chats(fleet, client, kind, chats, seed=kind)
    used, logs, redis = meter.read(idle_per_s), await logs_of(fleet, visits), fleet.nodes[0].client
    used |= {
        "messages": chats * MESSAGES,
        "records": sum(map(len, logs)),
        "kB in Redis": sum(redis.memory_usage(keys.log(0, visit.session), samples=0) for visit in visits) / 1000,
        "kB in the archive": sum(len(archive_bytes(log)) for log in logs) / 1000,
    }
    return _each(used, sum(len(events(log, TurnOpened)) for log in logs))


async def cost_of_a_session(
    fleet: Fleet, client: Client, records: Sequence[Record], count: int, idle_per_s: Figures
) -> tuple[Figures, Figures]:
    """The kB that each process holds for a copy of `records` with one listener, and what it uses in a quiet minute."""
    before = fleet.resident_bytes()
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(fleet.attached())
        for _ in range(count):
            started = started_in(records).model_copy(update={"session": store.log.new_id()})
            copy = [dataclasses.replace(records[0], event=started), *records[1:]]
            await store.log.commit(started.session, Commit(copy, now() + store.idle, DECIDERS, DECIDERS))
            url = f"{await client.gateway()}/v1/sessions/{started.session}/stream?after={len(copy)}"
            (await stack.enter_async_context(client.http.stream("GET", url))).raise_for_status()
        await _at_rest(fleet)
        held = {name.rpartition("-")[0]: (size - before[name]) / 1000 for name, size in fleet.resident_bytes().items()}
        meter = Meter(fleet)
        await asyncio.sleep(3 * _IDLE_S)
        return _each(held, count), _each(meter.read(idle_per_s), count * 3 * _IDLE_S / 60)


def _table(title: str, columns: Mapping[str, Figures], shown: Callable[[float], str] = "{:,.1f}".format) -> None:
    print(f"\n| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name in next(iter(columns.values())):
        cells = (shown(column[name]) if name in column else "" for column in columns.values())
        print(f"| {name} | {' | '.join(cells)} |")


async def measure(fleet: Fleet, chats: int, sessions: int) -> None:
    client = Client(fleet.gateways)
    async with client.http:
        await _chats(fleet, client, "voice", 1, seed="warm-up")
        [sample] = await logs_of(fleet, await _chats(fleet, client, "text", 1, seed="sample"))
        loaded = {name.rpartition("-")[0]: size / 1e6 for name, size in fleet.resident_bytes().items()}
        idle = await _idle_per_s(fleet)
        held, quiet = await cost_of_a_session(fleet, client, sample, sessions, idle)
        text = await cost_of_a_turn(fleet, client, "text", chats, idle)
        voice = await cost_of_a_turn(fleet, client, "voice", max(chats // 4, 1), idle)
    _table("Use", {"Text turn": text, "Voiced turn": voice, "Idle second": idle, "Quiet minute of a session": quiet})
    _table("Memory", {"MB when loaded": loaded, f"kB for a session of {MESSAGES} messages": held}, "{:,.0f}".format)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chats", type=int, default=8, help=f"of {MESSAGES} messages, and a quarter as many voiced")
    parser.add_argument("--sessions", type=int, default=100, help="held open at once")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        open_nursery(cold=True) as nursery,
        open_fleet(nursery, Path(folder), replicas=1) as fleet,
    ):
        asyncio.run(measure(fleet, options.chats, options.sessions))


if __name__ == "__main__":
    main()
