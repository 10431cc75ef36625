"""The three that are timed. Each is sent a message, and gives the first audio of its answer."""

import asyncio
import hashlib
import json
import socket
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import numpy as np
import openai
import platformdirs
import uv
import websockets

from benchmarks.tempo.figures import Spoilt
from benchmarks.tempo.loopback import CHECKER, HOST, MODEL, Loopback
from benchmarks.tempo.processes import running, sonna_up
from benchmarks.tempo.replies import Reply
from harness.fleet.viewers import WORK
from sonna.tts import audio
from sonna.tts.jtalk import library

AUDIBLE = 10 ** (-40 / 20)
_LOCK = Path(__file__).with_name("pipecat.lock")


@dataclass(frozen=True)
class Heard:
    bytes_ms: float
    """From just before the message is sent until the client holds audio that it can play."""
    silence_ms: float

    @property
    def audible_ms(self) -> float:
        return self.bytes_ms + self.silence_ms


Speaker = Callable[[Reply], Awaitable[Heard]]
"""It returns when the whole turn is over, and nothing of it still uses the processor."""


def silence_ms(sound: audio.Sound) -> float | None:
    """Until the first sample above -40 dBFS. None if there is none."""
    loud = np.flatnonzero(np.abs(sound.samples) > AUDIBLE)
    return float(1000 * loud[0] / sound.rate) if len(loud) else None


def _ms_since(began: float) -> float:
    return 1000 * (time.perf_counter() - began)


def open_jtalk(text: str) -> audio.Sound:
    samples, rate = library().tts(text, half_tone=HOST.voice.half_tone, predict_nani=False)
    return audio.Sound(samples / 32768, rate)


@asynccontextmanager
async def plain(model: Loopback) -> AsyncIterator[Speaker]:
    """The whole reply, and then its audio. It runs in this process, and so pays for no transport."""

    async def speak(reply: Reply) -> Heard:
        began = time.perf_counter()
        answer = await client.chat.completions.create(
            model=MODEL, messages=[{"role": "user", "content": reply.message}]
        )
        sound = await asyncio.to_thread(open_jtalk, answer.choices[0].message.content)
        return Heard(_ms_since(began), silence_ms(sound))

    http = openai.DefaultAsyncHttpxClient(trust_env=False)
    async with openai.AsyncOpenAI(api_key="unused", base_url=f"{model.url}/v1", http_client=http) as client:
        yield speak


def pipecat_python() -> Path:
    """Installed once for each content of the lock file, into the user's cache."""
    name = f"pipecat-{sys.implementation.cache_tag}-{hashlib.sha256(_LOCK.read_bytes()).hexdigest()[:12]}"
    folder = platformdirs.user_cache_path("sonna") / "bench" / name
    python, done = folder / "bin" / "python", folder / ".complete"
    if not (done.exists() and python.exists()):
        print(f"Installing Pipecat into {folder}…", file=sys.stderr)
        for arguments in (
            ("venv", "--clear", "--python", sys.executable, folder),
            ("pip", "install", "--compile-bytecode", "--python", python, "-r", _LOCK),
        ):
            if subprocess.run([uv.find_uv_bin(), "--quiet", *arguments], check=False).returncode:
                raise Spoilt("Pipecat could not be installed: see uv's message above")
        done.touch()
    return python


@asynccontextmanager
async def pipecat(model: Loopback, *, instant: bool) -> AsyncIterator[Speaker]:
    async def speak(reply: Reply) -> Heard:
        began = time.perf_counter()
        await wire.send(reply.message)
        pcm = await wire.recv()
        bytes_ms = _ms_since(began)
        while (silent := silence_ms(audio.from_pcm(pcm, 24_000 if instant else 48_000))) is None:
            pcm += await wire.recv()
        # Its transport sends at the pace of speech, so the rest is interrupted and thrown away.
        await model.finished.wait()
        await wire.send("")
        await bot.quiet()
        with suppress(TimeoutError):
            while True:
                await asyncio.wait_for(wire.recv(), 0.05)
        return Heard(bytes_ms, silent)

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])
    script = Path(__file__).with_name("pipecat_bot.py")
    command = [pipecat_python(), "-P", script, port, model.url, str(HOST.voice.half_tone), *[model.url] * instant]
    async with (
        running(command, {"ORT_DISABLE_TELEMETRY": "1"}) as bot,
        websockets.connect(bot.url, compression=None, proxy=None, max_queue=None) as wire,
    ):
        yield speak


def client(url: str) -> aiohttp.ClientSession:
    """Its parser is compiled, as a browser's is. httpx's takes milliseconds, which Pipecat's client does not spend."""
    return aiohttp.ClientSession(url, timeout=aiohttp.ClientTimeout(), raise_for_status=True)


async def post(http: aiohttp.ClientSession, path: str, body: Mapping[str, object]) -> dict:
    return await (await http.post(path, json=body)).json()


async def server_events(response: aiohttp.ClientResponse) -> AsyncIterator[tuple[str, dict]]:
    event = ""
    async for row in response.content:
        name, _, value = row.decode().rstrip("\n").partition(": ")
        if name == "event":
            event = value
        elif name == "data":
            yield event, json.loads(value)


def settings_for(model: Loopback, *, checks: bool = True) -> dict[str, str]:
    checker = f"openai:{CHECKER}" if checks else "offline"
    return {"SONNA_MODEL": f"openai:{MODEL}", "SONNA_CHECKER_MODEL": checker, "OPENAI_BASE_URL": f"{model.url}/v1"}


@asynccontextmanager
async def sonna(model: Loopback, *, instant: bool, keep: Path | None, checks: bool = True) -> AsyncIterator[Speaker]:
    """A chat with the host alone, as the chat page holds it: post, follow the stream, fetch each WAV, and report."""

    async def speak(reply: Reply) -> Heard:
        heard, said, began = None, [], time.perf_counter()
        await post(http, f"{session}/messages", {"text": reply.message})
        while (shown := await anext(events))[0] != "turn_end":
            if shown[0] == "line":
                line = shown[1]
                wav = await (await http.get(line["audio"])).read()
                heard = heard or Heard(_ms_since(began), silence_ms(audio.from_wav(wav)))
                said.append((line["text"], line["writer"], "instant" in line["credit"]))
                for state in ("started", "finished"):
                    await post(http, f"{session}/playback", {"line": line["id"], "state": state})
        if said != [(text, f"openai:{MODEL}", instant) for text in reply.sentences]:
            raise Spoilt(f"Sonna said {said} instead of the model's {reply.sentences}")
        await up.quiet()
        return heard

    settings = settings_for(model, checks=checks)
    if instant:
        settings |= {"SONNA_VOICE_ENGINE": "voicevox", "SONNA_VOICEVOX_URL": model.url}
    async with sonna_up(settings) as up, client(up.url) as http:
        wanted = {"work": WORK, "voice": True, "cast": [HOST.id], "seed": 1}
        id_ = (await post(http, "/v1/sessions", wanted))["id"]
        session = f"/v1/sessions/{id_}"
        async with http.get(f"{session}/stream") as stream:
            events = server_events(stream)
            try:
                yield speak
            finally:
                if keep:
                    keep.write_bytes(await up.command("sessions", "export", id_))
