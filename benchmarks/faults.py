"""Kills services and Redis with SIGKILL, and cuts stages' networks, at random, while viewers chat and watch with voice.

No accepted message may be lost, no line released twice and no turn left hanging, and every log must verify. A show's
reveal must hold just what its stage played, and each gift be thanked once. The exit status is 1 otherwise, and the
run's folder is then kept. The seed fixes the viewers' words and each fault's timing.
"""

import argparse
import asyncio
import itertools
import random
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

import psutil

from benchmarks.fleet.audit import audit, events, logs_of, thanks
from benchmarks.fleet.network import Network
from benchmarks.fleet.replicas import Fleet, Replica, open_fleet, open_nursery
from benchmarks.fleet.servers import Node, newest_program
from benchmarks.fleet.stage import Stage
from benchmarks.fleet.viewers import Client, Kind, Viewer, Visit
from sonna.events.jobs import JobFailed
from sonna.events.playback import LineCorrected, LineSettled, PlayerLost
from sonna.events.record import Record
from sonna.events.turns import TurnClosed, TurnOpened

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


def _turn_lengths_s(records: Sequence[Record]) -> list[float]:
    opened = {record.event.turn: record.at for record in records if isinstance(record.event, TurnOpened)}
    return [(r.at - opened[r.event.turn]).total_seconds() for r in records if isinstance(r.event, TurnClosed)]


def _print(outcome: Outcome) -> None:
    records = [record for log in outcome.logs for record in log]
    turns = sorted(length for log in outcome.logs for length in _turn_lengths_s(log)) or [0.0]
    lines = Counter(line.reason or line.state for line in events(records, LineSettled))
    failures = Counter(failure.reason.partition(" (")[0] for failure in events(records, JobFailed))
    shows = [(visit, log) for visit, log in zip(outcome.visits, outcome.logs, strict=True) if visit.played is not None]
    print(f"{outcome.killed.total()} kills: {dict(outcome.killed.most_common())}; {outcome.cuts} network cuts")
    print(f"{len(outcome.visits)} sessions, {len(records):,} records, {outcome.retries:,} requests sent again")
    print(f"{sum(len(visit.accepted) for visit in outcome.visits)} messages accepted")
    print(f"{len(turns)} turns: median {turns[len(turns) // 2]:.1f} s, longest {turns[-1]:.1f} s")
    print(f"{lines.total()} lines: {dict(lines.most_common())}")
    print(f"{failures.total()} attempts at jobs failed: {dict(failures.most_common())}")
    played, gifts = sum(len(visit.played) for visit, _ in shows), sum(len(thanks(*show)) for show in shows)
    lost = [each for _, log in shows for each in events(log, PlayerLost)]
    corrected = sum(len({each.line for each in events(log, LineCorrected)}) for _, log in shows)
    print(f"{len(shows)} shows with a stage: {played} lines played, {gifts} gifts")
    print(f"{len(lost)} times a stage was waited for, and {corrected} of its lines were corrected")
    print(*outcome.breaches, f"{len(outcome.breaches)} breaches", sep="\n")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=240)
    parser.add_argument("--cuts", type=int, help="of a stage's network; by default one for every three kills")
    parser.add_argument("--stages", type=int, default=4, help="how many voiced shows play in real time at once")
    parser.add_argument("--viewers", type=int, default=4, help="how many other sessions are under way at once")
    parser.add_argument("--nodes", type=int, default=1, help="3 or more make a Redis Cluster")
    parser.add_argument("--newest-redis", action="store_true", help="conda-forge's, instead of the one on PATH")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.stages < 1:
        parser.error("--stages must be 1 or more")
    cuts = options.kills // 3 if options.cuts is None else options.cuts
    folder = Path(tempfile.mkdtemp(prefix="sonna-faults-"))
    print(f"Logs go to {folder}", file=sys.stderr)
    program = newest_program() if options.newest_redis else None
    with open_nursery() as nursery, open_fleet(nursery, folder, nodes=options.nodes, program=program) as fleet:
        outcome = asyncio.run(run(fleet, options.kills, cuts, options.stages, options.viewers, options.seed))
    _print(outcome)
    if not outcome.breaches:
        shutil.rmtree(folder)
    return int(bool(outcome.breaches))


if __name__ == "__main__":
    sys.exit(main())
