"""Whether memory comes back: after 2,000 sessions, each process must be within 20% of where it stood after 200.

Every service is a process of its own. Of 20 sessions, one is a voiced chat, one a voiced show, and five are left
without their reveal. Memory is read once Redis holds no session.
"""

import argparse
import asyncio
import random
import sys
import tempfile
from pathlib import Path

from harness.fleet.replicas import Fleet, open_fleet, open_nursery
from harness.fleet.viewers import HANG_S, Client, Kind, Viewer, Visit, crowd

MAX_GROWTH = 0.2
_KINDS: tuple[Kind, ...] = ("voice", "live", *("text", "waiting") * 9)
_AT_ONCE = 8
_IDLE_S = 10


async def come_and_go(fleet: Fleet, first: int, count: int) -> dict[str, int]:
    client = Client(fleet.gateways)

    async def visit(index: int) -> Visit:
        if (number := first + index) % 100 == 0:
            print(f"{number} sessions", file=sys.stderr)
        viewer = Viewer(client, _KINDS[number % len(_KINDS)], random.Random(number))
        return await viewer.stay(1, reveals=number % 4 != 3)

    async with client.http:
        await crowd(count, _AT_ONCE, visit)
    async with fleet.attached() as store, asyncio.timeout(HANG_S):
        while await store.log.count():  # noqa: ASYNC110 (other processes archive them)
            await asyncio.sleep(0.5)
    # Redis takes a few seconds to shrink the buffers of idle connections.
    await asyncio.sleep(6)
    return fleet.resident_bytes()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=2000)
    total = parser.parse_args().sessions
    first = total // 10
    with (
        tempfile.TemporaryDirectory() as folder,
        open_nursery(cold=True) as nursery,
        open_fleet(nursery, Path(folder), replicas=1, settings={"SONNA_IDLE_S": str(_IDLE_S)}) as fleet,
    ):
        before = asyncio.run(come_and_go(fleet, 0, first))
        after = asyncio.run(come_and_go(fleet, first, total - first))
    growth = {name: after[name] / before[name] - 1 for name in before}
    print(f"| Process | MB after {first:,} | MB after {total:,} | Change |\n|---|---|---|---|")
    for name, change in growth.items():
        print(f"| {name.rpartition('-')[0]} | {before[name] / 1e6:.1f} | {after[name] / 1e6:.1f} | {change:+.1%} |")
    return int(max(growth.values()) > MAX_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
