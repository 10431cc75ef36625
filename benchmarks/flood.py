"""Posts 100 comments a second for a minute to `sonna up`, through HTTP, on real Redis and with the real voice.

`python -m benchmarks.flood [--rate N] [--seconds N]`. Posts leave on schedule, whether or not the last has returned.
The player follows the stream and reports as the stage does; it takes each line's length, and plays no sound.
"""

import argparse
import asyncio
import json
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import pairwise
from pathlib import Path

import httpx2

from sonna.rehearsal.crowd import postings
from sonna.rehearsal.scenario import Crowd

SONNA = Path(sys.executable).with_name("sonna")
GIFTS_PER_MINUTE = 10
MAX_SILENCE_S = 5.0
CONNECTIONS = 16


@asynccontextmanager
async def running(environment: dict[str, str]) -> AsyncIterator[str]:
    """Asks for no token, whatever the shell or the working folder's `.env` sets."""
    without_token = {name: value for name, value in environment.items() if name != "SONNA_TOKEN"}
    process = await asyncio.create_subprocess_exec(
        SONNA, "up", "--port", "0", env=without_token, cwd=environment["SONNA_HOME"], stdout=asyncio.subprocess.PIPE
    )
    try:
        yield (await process.stdout.readline()).decode().rpartition(" ")[2].strip()
    finally:
        process.terminate()
        await process.wait()


async def play(http: httpx2.AsyncClient, plays: list[tuple[float, float]]) -> None:
    async with http.stream("GET", "stream") as stream:
        event = ""
        async for row in stream.aiter_lines():
            name, _, value = row.partition(": ")
            event = value if name == "event" else event
            if (name, event) == ("data", "line") and (line := json.loads(value)).get("audio"):
                (await http.get(http.base_url.join(line["audio"]))).raise_for_status()
                began, report = time.monotonic(), {"line": line["id"], "player": "flood"}
                await http.post("playback", json=report | {"state": "started", "position_ms": 0})
                await asyncio.sleep(began + line["duration_ms"] / 1000 - time.monotonic())
                plays.append((began, time.monotonic()))
                await http.post("playback", json=report | {"state": "finished", "position_ms": line["duration_ms"]})


async def flood(base_url: str, crowd: Crowd) -> dict[str, float]:
    """By accepted message, the time from when it was due to be posted until its 202."""
    due, accepted, began = iter(postings(crowd, random.Random(1))), {}, time.monotonic()

    async def post_each() -> None:
        async with httpx2.AsyncClient(base_url=base_url, timeout=60) as http:
            for second, message in due:
                await asyncio.sleep(began + second - time.monotonic())
                response = await http.post("messages", json=message.model_dump(mode="json"))
                if response.status_code == 202:
                    accepted[response.json()["id"]] = time.monotonic() - began - second

    await asyncio.gather(*(post_each() for _ in range(CONNECTIONS)))
    return accepted


async def whole_log(http: httpx2.AsyncClient) -> list[dict]:
    records: list[dict] = []
    while more := (await http.get("events", params={"after": len(records)})).json()["events"]:
        records += more
    return records


async def measure(rate: int, seconds: int, environment: dict[str, str]) -> bool:
    gifts = max(1, GIFTS_PER_MINUTE * seconds // 60)
    crowd, plays = Crowd(comments=rate * seconds, gifts=gifts, over_s=seconds), []
    async with running(environment) as url, httpx2.AsyncClient(timeout=120) as http:
        wanted = {"mode": "live", "voice": True, "work": "hashire-merosu", "seed": 1}
        session = (await http.post(f"{url}/v1/sessions", json=wanted)).json()["id"]
        http.base_url = f"{url}/v1/sessions/{session}/"
        player, began = asyncio.create_task(play(http, plays)), time.monotonic()
        accepted = await flood(str(http.base_url), crowd)
        ended = time.monotonic()
        while (await http.get("desk")).json()["owed_count"] and time.monotonic() < ended + 120:  # noqa: ASYNC110
            await asyncio.sleep(1)
        player.cancel()
        (await http.post("reveal", json={})).raise_for_status()
        records = await whole_log(http)
    replay = await asyncio.create_subprocess_exec(
        SONNA, "replay", session, "--verify", env=environment, stdout=asyncio.subprocess.DEVNULL
    )
    verifies = await replay.wait() == 0

    posted = {each["data"]["message"]: each["data"] for each in records if each["type"] == "message.posted"}
    settled = {each["data"]["message"]: each["data"] for each in records if each["type"] == "message.settled"}
    kept = sum(name in posted and name in settled for name in accepted)
    thanked = sum(settled[name]["outcome"] == "answered" for name in settled if posted[name].get("gift"))
    during = [(began, began), *(each for each in plays if each[0] < ended), (ended, ended)]
    silence_s = max(later[0] - earlier[1] for earlier, later in pairwise(during))
    talking_s = sum(min(end, ended) - start for start, end in during)
    waits = statistics.quantiles(accepted.values(), n=100)
    outcomes = Counter(f"{each['outcome']} ({each.get('reason') or 'in full'})" for each in settled.values())
    total = crowd.comments + gifts
    print(f"{total:,} posted in {ended - began:.1f} s; {len(accepted):,} accepted; {kept:,} logged with an outcome")
    print(f"until the 202: p50 {waits[49] * 1000:.0f} ms, p99 {waits[98] * 1000:.0f} ms")
    print("messages:", dict(outcomes.most_common()))
    print(f"gifts thanked: {thanked} of {gifts}; the log of {len(records):,} records verifies: {verifies}")
    print(f"{len(during) - 2} lines, {talking_s / (ended - began):.0%} of the time; longest silence {silence_s:.1f} s")
    on_pace = ended - began < seconds + MAX_SILENCE_S
    return kept == total and thanked == gifts and verifies and on_pace and silence_s <= MAX_SILENCE_S


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=int, default=100)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"SONNA_HOME": home, "SONNA_MODEL": "offline", "SONNA_WIKI_URL": "off"}
        return int(not asyncio.run(measure(options.rate, options.seconds, environment)))


if __name__ == "__main__":
    sys.exit(main())
