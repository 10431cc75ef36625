"""From a message to its first sound. The speakers take turns at every reply, in an order that rotates."""

import asyncio
import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from benchmarks.tempo import speakers
from benchmarks.tempo.figures import Figure, Findings, Spoilt, p95, ratio
from benchmarks.tempo.loopback import Loopback, loopback
from benchmarks.tempo.replies import CLAIM, NO_CLAIM, WARM_UP, fixed_replies
from benchmarks.tempo.speakers import Heard, Speaker
from sonna.tts import audio

FIRST_TOKEN_S, TOKEN_S = 0.4, 0.01
SONNA, RULES, PIPECAT, PLAIN = "Sonna", "Sonna with no checker", "Pipecat", "the plain way"
_HANG_S = 60

Race = Mapping[tuple[str, str], list[Heard]]
"""By half and speaker."""


def _recording(text: str) -> bytes:
    """For the instant voice. Open JTalk's own level can pass full scale, which Sonna would hold as clipped."""
    sound = audio.halved(speakers.open_jtalk(text))
    return audio.to_wav(audio.Sound(0.7 * sound.samples / abs(sound.samples).max(), sound.rate))


async def _race(model: Loopback, entrants: Mapping[str, Speaker], *, instant: bool) -> Race:
    race, names = defaultdict(list), list(entrants)
    for number, reply in enumerate(fixed_replies()):
        wavs = {text: _recording(text) for text in reply.sentences if instant}
        # The halves alternate, so the order moves on with each pair.
        first = number // 2 % len(names)
        for name in names[first:] + names[:first]:
            model.cue(reply.json if name in (SONNA, RULES) else reply.words, wavs)
            try:
                heard = await asyncio.wait_for(entrants[name](reply), _HANG_S)
            except TimeoutError:
                raise Spoilt(f"{name} did not answer 「{reply.message}」 within {_HANG_S} s") from None
            if model.calls != 1:
                raise Spoilt(f"{name} called the model {model.calls} times for 「{reply.message}」")
            if reply.half != WARM_UP:
                race[reply.half, name].append(heard)
    return race


def _samples(race: Race) -> dict[str, list[float]]:
    return {
        f"{half}, {name}, {what}": [getattr(each, f"{what}_ms") for each in heard]
        for (half, name), heard in sorted(race.items())
        for what in ("bytes", "audible")
    }


def _against(race: Race, half: str, what: str, peer: str, limit: float, ours: str = SONNA) -> Figure:
    own, theirs = (median(_samples(race)[f"{half}, {name}, {what}"]) for name in (ours, peer))
    thing = "audible sound" if what == "audible" else "audio bytes"
    return ratio(f"{half}, first {thing}, {ours} against {peer}", own, theirs, limit)


async def voice(keep: Path | None) -> Findings:
    async with (
        loopback(FIRST_TOKEN_S, TOKEN_S) as model,
        speakers.pipecat(model, instant=False) as pipecat,
        speakers.sonna(model, instant=False, keep=keep) as sonna,
        speakers.sonna(model, instant=False, keep=None, checks=False) as unchecked,
        speakers.plain(model) as plain,
    ):
        race = await _race(model, {SONNA: sonna, PIPECAT: pipecat, PLAIN: plain, RULES: unchecked}, instant=False)
    ours = [each.bytes_ms for each in race[NO_CLAIM, SONNA]]
    figures = [
        _against(race, NO_CLAIM, "audible", PIPECAT, 0.85),
        _against(race, NO_CLAIM, "bytes", PIPECAT, 1.2),
        _against(race, NO_CLAIM, "bytes", PLAIN, 0.5),
        ratio(f"{NO_CLAIM}, first audio bytes, p95 against the median", p95(ours), median(ours), 1.3),
        _against(race, CLAIM, "audible", PIPECAT, 1, RULES),
        # It waits for the whole draft and then for a second call, which is why a turn has an opener.
        _against(race, CLAIM, "audible", PIPECAT, math.inf),
    ]
    return Findings(figures, _samples(race))


async def instant(keep: Path | None) -> Findings:
    async with (
        loopback(0, 0) as model,
        speakers.pipecat(model, instant=True) as pipecat,
        speakers.sonna(model, instant=True, keep=keep, checks=False) as sonna,
    ):
        race = await _race(model, {SONNA: sonna, PIPECAT: pipecat}, instant=True)
    return Findings([_against(race, half, "bytes", PIPECAT, 3) for half in (NO_CLAIM, CLAIM)], _samples(race))
