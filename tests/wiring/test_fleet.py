"""Two replicas of every service, each a process of its own, on real Redis servers."""

import asyncio
import dataclasses
import random
import signal
from typing import get_args

import httpx2
import pytest

from harness.fleet import faults
from harness.fleet.audit import audit, breaches, events, logs_of
from harness.fleet.replicas import open_fleet, open_nursery
from harness.fleet.servers import newest_program
from harness.fleet.viewers import HANG_S, TEXTS, WORK, Client, Kind, Viewer
from sonna.events.messages import MessagePosted
from sonna.events.playback import LineCorrected, LineReleased, LineSettled
from sonna.events.turns import TurnClosed

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(scope="module")
def nursery():
    with open_nursery() as loaded:
        yield loaded


@pytest.fixture(scope="module")
def fleet(nursery, tmp_path_factory):
    with open_fleet(nursery, tmp_path_factory.mktemp("fleet"), nodes=3, program=newest_program()) as fleet:
        assert int(fleet.nodes[0].client.info()["redis_version"].partition(".")[0]) >= 8
        yield fleet


@pytest.fixture(scope="module")
def visited(fleet):
    """A session of every kind, and each one's log."""

    async def visit():
        client = Client(fleet.gateways)
        async with client.http:
            viewers = [Viewer(client, kind, random.Random(kind)) for kind in get_args(Kind)]
            visits = await asyncio.gather(*(viewer.stay(2) for viewer in viewers))
        return visits, await logs_of(fleet, visits)

    return asyncio.run(visit())


def test_every_kind_of_session_is_answered_and_revealed_on_a_cluster(fleet, visited):
    visits, logs = visited
    assert audit(fleet, visits, logs) == []
    for visit, log in zip(visits, logs, strict=True):
        heard = {line.line for kind in (LineSettled, LineCorrected) for line in events(log, kind) if line.heard_chars}
        assert [line["id"] for line in visit.reveal["lines"]] == sorted(heard) != []


def test_a_frontends_history_finds_its_session_at_another_gateway(fleet):
    history, sessions = [], set()
    for gateway in fleet.gateways():
        history.append({"role": "user", "content": TEXTS[len(history)]})
        reply = httpx2.post(f"{gateway}/v1/chat/completions", json={"model": WORK, "messages": history}, timeout=HANG_S)
        history.append(reply.json()["choices"][0]["message"])
        sessions.add(reply.headers["sonna-session"])
    assert (len(history), len(sessions)) == (4, 1)


@pytest.mark.parametrize(
    ("kind", "copies", "breach"),
    [(MessagePosted, 0, "is lost"), (LineReleased, 2, "was released 2 times"), (TurnClosed, 0, "was closed 0 times")],
)
def test_the_audit_finds_what_a_fault_could_do(visited, kind, copies, breach):
    [visit, *_], [log, *_] = visited
    damaged = [each for record in log for each in [record] * (copies if isinstance(record.event, kind) else 1)]
    found = list(breaches(visit, [dataclasses.replace(record, seq=seq) for seq, record in enumerate(damaged, 1)]))
    assert [line for line in found if breach in line]
    assert [line for line in found if "diverges" in line]


def test_nothing_is_lost_when_services_and_cluster_nodes_are_killed(nursery, tmp_path):
    """On the Redis that is on PATH, which is Debian's Redis 7 in CI."""
    with open_fleet(nursery, tmp_path, nodes=3) as fleet:
        outcome = asyncio.run(faults.run(fleet, kills=8, cuts=2, stages=1, viewers=4, seed=1, messages=2))
        assert {replica.kill(signal.SIGTERM) for replica in fleet.replicas} == {0}
    assert outcome.breaches == []
    assert (outcome.killed.total(), outcome.killed["redis"]) == (8, 2)
    visit, log = next(each for each in zip(outcome.visits, outcome.logs, strict=True) if each[0].played)
    twice = [line | {"id": "again", "turn": "again"} for line in visit.played if line["reply_to"]]
    found = " ".join(breaches(dataclasses.replace(visit, played=visit.played + twice), log))
    assert "the reveal has None" in found
    assert "was thanked 2 times" in found
    assert {visit.kind for visit in outcome.visits if visit.reveal} == set(get_args(Kind))
