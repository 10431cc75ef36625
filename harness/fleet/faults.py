"""Kills replicas and Redis nodes, and cuts networks, at random, while viewers come and go. Then audits the logs."""

import asyncio
import itertools
import random
import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass

import psutil

from harness.fleet.audit import audit, logs_of
from harness.fleet.network import Network
from harness.fleet.replicas import Fleet, Replica
from harness.fleet.servers import Node
from harness.fleet.stage import Stage
from harness.fleet.viewers import Client, Kind, Viewer, Visit
from sonna.events.record import Record

_KINDS: tuple[Kind, ...] = ("voice", "waiting", "live", "text")
_REDIS_EVERY = 5
_BETWEEN_KILLS_S, _DOWN_S = (0.2, 3.0), (0.0, 1.5)
_PLAY_S = 0.3
_CUTS_S = (1, 2, 4, 8, 8, 15, 30)
"""The longest outlasts the time for which a show waits for its player."""


@dataclass(frozen=True)
class Outcome:
    killed: Counter[str]
    cuts: int
    visits: Sequence[Visit]
    logs: Sequence[Sequence[Record]]
    retries: int
    breaches: Sequence[str]


def _victim(fleet: Fleet, up: Sequence[Node | Replica], number: int, chance: random.Random) -> Node | Replica:
    """Most replicas are idle at any moment, so every second kill goes to one that is at work, if there is one."""
    nodes, replicas = [each for each in up if each in fleet.nodes], [each for each in up if each in fleet.replicas]
    if number % _REDIS_EVERY == 1 and nodes:
        return chance.choice(nodes)
    busy = [replica for replica in replicas if _is_busy(replica)] if number % 2 == 0 else []
    return chance.choice(busy or replicas)


def _is_busy(replica: Replica) -> bool:
    try:
        threads = psutil.Process(replica.pid).threads()
        return any(psutil.Process(thread.id).status() == psutil.STATUS_RUNNING for thread in threads)
    except psutil.Error:
        return False


async def _wreak(
    fleet: Fleet, kills: int, cuts: int, networks: Sequence[Network], chance: random.Random
) -> Counter[str]:
    """A kill does not wait for the last victim to be back, so failures overlap."""
    killed, up = Counter[str](), [*fleet.nodes, *fleet.replicas]
    timings = [(chance.uniform(*_BETWEEN_KILLS_S), chance.uniform(*_DOWN_S)) for _ in range(kills)]
    cuts_s = [chance.choice(_CUTS_S) for _ in range(cuts)]

    async def revive(victim: Node | Replica, down_s: float) -> None:
        await asyncio.sleep(down_s)
        await asyncio.to_thread(victim.start)
        up.append(victim)

    async with asyncio.TaskGroup() as revivals:
        for number, (pause_s, down_s) in enumerate(timings):
            await asyncio.sleep(pause_s)
            # On a slow machine, restarts would otherwise fall ever further behind.
            while len(up) < len(fleet.nodes) + len(fleet.replicas) - 3:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            up.remove(victim := _victim(fleet, up, number, chance))
            await asyncio.to_thread(victim.kill)
            killed[victim.name.rpartition("-")[0]] += 1
            print(f"{number + 1}/{kills}: killed {victim.name}", file=sys.stderr)
            revivals.create_task(revive(victim, down_s))
            for cut in range(number * cuts // kills, (number + 1) * cuts // kills):
                revivals.create_task(networks[cut % len(networks)].cut(cuts_s[cut]))
    return killed


async def run(fleet: Fleet, kills: int, cuts: int, stages: int, viewers: int, seed: int, messages: int = 3) -> Outcome:
    client, visits = Client(fleet.gateways), []

    async def keep_visiting(number: int) -> None:
        chance = random.Random(f"{seed}/{number}")
        for turn in itertools.count(number):
            visits.append(await Viewer(client, _KINDS[turn % len(_KINDS)], chance, _PLAY_S).stay(messages))
            if wreaking.done():
                return

    async def keep_staging(number: int) -> None:
        chance = random.Random(f"{seed}/stage/{number}")
        while not wreaking.done():
            visits.append(await Stage(client, networks[number], chance).stay(2 * messages - 2))

    async with AsyncExitStack() as stack:
        await stack.enter_async_context(client.http)
        networks = [await stack.enter_async_context(Network(client).open()) for _ in range(stages)]
        wreaking = asyncio.create_task(_wreak(fleet, kills, cuts, networks, random.Random(seed)))
        audience = *map(keep_visiting, range(viewers)), *map(keep_staging, range(stages))
        killed, *_ = await asyncio.gather(wreaking, *audience)
    logs = await logs_of(fleet, visits)
    died = [f"{replica.name} ended by itself" for replica in fleet.replicas if replica.has_ended()]
    return Outcome(killed, cuts, visits, logs, client.retries, [*audit(fleet, visits, logs), *died])
