"""Rehearses a three-hour show with 20,000 comments and 300 gifts, with a work and the shipped script.

The composer writes, and lines get a length but no sound: synthesising three hours of speech takes longer than all else.
"""

import resource
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from sonna.cast.scripts.script import SHIPPED
from sonna.director.audience import thanks_heard
from sonna.events.sessions import Writing
from sonna.japanese.files import read_text
from sonna.rehearsal.running import Condition, rehearse
from sonna.rehearsal.scenario import Crowd, Scenario, Step

HOURS, COMMENTS, GIFTS = 3, 20_000, 300
LIMIT_S = 120


def long_show(share: float = 1.0) -> Scenario:
    """Each hour has a flood, and a minute in which nobody plays the show."""
    steady = Crowd(
        comments=round(COMMENTS * share / HOURS) - 300, gifts=round(GIFTS * share / HOURS) - 5, over_s=3537 * share
    )
    hour = (
        Step(crowd=steady),
        Step(crowd=Crowd(comments=250, gifts=2, over_s=3)),
        Step(player="absent"),
        Step(crowd=Crowd(comments=50, gifts=3, over_s=60)),
        Step(player="plays"),
        Step(cue="card", text="水分をとるように言って"),
    )
    return Scenario(
        id="long-show", work="hashire-merosu", script=read_text(SHIPPED / "tea-time.md"), steps=hour * HOURS
    )


def main() -> int:
    began, cpu = time.monotonic(), time.process_time()
    with tempfile.TemporaryDirectory() as home:
        result = rehearse(long_show(), Path(home), Condition(writing=Writing(), silent=True))
    wall_s, cpu_s = time.monotonic() - began, time.process_time() - cpu
    talk = result.evidence.talk
    gifts = [message for message in talk.messages.values() if message.posted.gift]
    thanked_once = sum(sum(map(thanks_heard, gift.turns)) == 1 for gift in gifts)
    hours = (result.records[-1].at - talk.started_at).total_seconds() / 3600
    print(f"{hours:.2f} hours, {len(talk.messages) - len(gifts):,} comments, {len(gifts)} gifts")
    print(f"{len(result.records):,} records, {len(talk.turns):,} turns, {len(result.evidence.plays):,} lines played")
    print("turns:", dict(Counter(turn.opened.cause for turn in talk.turns.values()).most_common()))
    outcomes = Counter(
        f"{m.settled.outcome} ({m.settled.reason or 'in full'})" for m in talk.messages.values() if m.settled
    )
    print("messages:", dict(outcomes.most_common()))
    print(f"gifts whose thanks was heard exactly once: {thanked_once} of {len(gifts)}")
    for outcome in (*result.outcomes, *result.invariants):
        print(f"{outcome.that}: {outcome.broken or 'holds'}")
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{wall_s:.0f} s, verified ({cpu_s:.0f} s of CPU, {peak_mb:.0f} MB at most); the limit is {LIMIT_S} s")
    return int(not result.passed or thanked_once != GIFTS or wall_s > LIMIT_S)


if __name__ == "__main__":
    sys.exit(main())
