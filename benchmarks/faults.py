"""Kills services and Redis with SIGKILL, and cuts stages' networks, at random, while viewers chat and watch with voice.

No accepted message may be lost, no line released twice and no turn left hanging, and every log must verify. A show's
reveal must hold just what its stage played, and each gift be thanked once. The exit status is 1 otherwise, and the
run's folder is then kept. The seed fixes the viewers' words and each fault's timing.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from harness.fleet.audit import events, thanks
from harness.fleet.faults import Outcome, run
from harness.fleet.replicas import open_fleet, open_nursery
from harness.fleet.servers import newest_program
from sonna.events.jobs import JobFailed
from sonna.events.playback import LineCorrected, LineSettled, PlayerLost
from sonna.events.record import Record
from sonna.events.turns import TurnClosed, TurnOpened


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
