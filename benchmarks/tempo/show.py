"""The silence between two turns of a busy show, whose player takes each line's real time."""

import asyncio
import math
import random
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from statistics import median

import aiohttp

from benchmarks.tempo import speakers
from benchmarks.tempo.figures import Figure, Findings, Spoilt, ratio
from benchmarks.tempo.loopback import HOST, MODEL, Loopback, loopback
from benchmarks.tempo.processes import sonna_up
from benchmarks.tempo.replies import WARM_UP, Reply, fixed_replies
from benchmarks.tempo.speakers import Heard, post
from benchmarks.tempo.speaking import FIRST_TOKEN_S, PIPECAT, SONNA, TOKEN_S
from harness.fleet.viewers import WORK
from sonna.reports.text import listed
from sonna.runtime.tasks import cancel
from sonna.tts import audio

SILENCES = 12
COMMENT_EVERY_S = 4
"""On average. A turn takes about 7 s, so the queue grows."""
GIFT_EVERY, DELETION_EVERY = 10, 14
"""In comments. Either comes unannounced, and discards what has been prepared."""
LIMIT = 0.4
_HANG_S = 300


async def _audience(
    http: aiohttp.ClientSession, session: str, replies: Sequence[Reply], sent: dict[str, Reply]
) -> None:
    chance = random.Random(1)
    for number, reply in enumerate(replies, 1):
        message = {"text": reply.message, "viewer": {"id": f"v{number}", "name": "みかん"}}
        gift = {"gift": {"amount": 500, "currency": "JPY"}} if number % GIFT_EVERY == 0 else {}
        id_ = (await post(http, f"{session}/messages", message | gift))["id"]
        sent[id_] = reply
        if number % DELETION_EVERY == 0:
            await post(http, f"{session}/cues", {"kind": "delete", "text": id_})
        await asyncio.sleep(chance.uniform(0, 2 * COMMENT_EVERY_S))


async def _play(http: aiohttp.ClientSession, session: str, events: AsyncIterator) -> list[tuple[str, Heard]]:
    """For each turn but the first, its message, and the wait from the end of the audio before it."""
    waits, turn, ended_at = [], None, None
    async for event, line in events:
        if event != "line":
            continue
        sound = audio.from_wav(await (await http.get(line["audio"])).read())
        began = time.perf_counter()
        if line["writer"] != f"openai:{MODEL}":
            raise Spoilt(f"「{line['text']}」 is not the model's line")
        if ended_at and line["turn"] != turn:
            waits.append((line["reply_to"][0], Heard(1000 * (began - ended_at), speakers.silence_ms(sound))))
        if len(waits) == SILENCES:
            break
        turn, ended_at = line["turn"], began + sound.seconds
        await post(http, f"{session}/playback", {"line": line["id"], "state": "started"})
        await asyncio.sleep(ended_at - time.perf_counter())
        await post(http, f"{session}/playback", {"line": line["id"], "state": "finished"})
    return waits


async def _sonna(
    model: Loopback, replies: Sequence[Reply], keep: Path | None
) -> tuple[list[tuple[Reply, Heard]], dict]:
    model.cue_each({reply.message: reply.json for reply in replies})
    async with sonna_up(speakers.settings_for(model)) as up, speakers.client(up.url) as http:
        wanted = {"work": WORK, "mode": "live", "voice": True, "cast": [HOST.id], "seed": 1}
        id_ = (await post(http, "/v1/sessions", wanted))["id"]
        session, sent = f"/v1/sessions/{id_}", {}
        async with http.get(f"{session}/stream") as stream:
            audience = asyncio.create_task(_audience(http, session, replies, sent))
            try:
                waits = await asyncio.wait_for(_play(http, session, speakers.server_events(stream)), _HANG_S)
                prepared = (await (await http.get(f"{session}/report")).json())["prepared"]
            except TimeoutError:
                raise Spoilt(f"Sonna did not speak {SILENCES + 1} turns within {_HANG_S} s") from None
            finally:
                await cancel([audience])
                if keep:
                    keep.write_bytes(await up.command("sessions", "export", id_))
        await up.command("replay", id_, "--verify")
    return [(sent[message], heard) for message, heard in waits], prepared


async def _pipecat(model: Loopback, replies: Sequence[Reply]) -> list[Heard]:
    heard = []
    async with speakers.pipecat(model, instant=False) as speak:
        for reply in replies:
            model.cue(reply.words)
            heard.append(await asyncio.wait_for(speak(reply), _HANG_S))
    return heard


async def show(keep: Path | None) -> Findings:
    warm_up = [reply for reply in fixed_replies() if reply.half == WARM_UP]
    async with loopback(FIRST_TOKEN_S, TOKEN_S) as model:
        answered, prepared = await _sonna(model, [each for each in fixed_replies() if each not in warm_up], keep)
        theirs = (await _pipecat(model, [*warm_up, *(reply for reply, _ in answered)]))[len(warm_up) :]
    samples = {
        f"{name}, until {what}": [getattr(each, f"{what}_ms") for each in heard]
        for name, heard in ((SONNA, [heard for _, heard in answered]), (PIPECAT, theirs))
        for what in ("bytes", "audible")
    }
    figures = [
        ratio(
            f"between two turns, until {thing}, {SONNA} against {PIPECAT}",
            *(median(samples[f"{name}, until {what}"]) for name in (SONNA, PIPECAT)),
            LIMIT,
        )
        for what, thing in (("audible", "audible sound"), ("bytes", "audio bytes"))
    ]
    ended = prepared["opened"] + prepared["discarded"]
    basis = f"{prepared['discarded']} of {ended} ({listed(prepared['discarded_by_reason'])})"
    share = Figure(
        "share of prepared turns that were discarded", prepared["discarded"] / max(ended, 1), math.inf, basis
    )
    return Findings([*figures, share], samples)
