"""The model, in OpenAI's wire format, and the instant voice, in VOICEVOX's.

It speaks HTTP by hand, so that what it adds to everybody's time, and takes off every ratio, stays near nothing.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from difflib import get_close_matches
from urllib.parse import parse_qs, urlsplit

from sonna.cast.files import SHIPPED, read_character

MODEL, CHECKER = "fixed", "checker"
_CHECKER_TOKENS_A_LINE = 35
HOST = read_character(SHIPPED / "shiori.yaml")


class Loopback:
    url: str

    def __init__(self, first_s: float, each_s: float) -> None:
        self._first_s, self._each_s = first_s, each_s
        self.cue(["はい。"])

    def cue(self, tokens: Sequence[str], wavs: Mapping[str, bytes] | None = None) -> None:
        """What the model says from now on, and the instant voice's audio for each of its sentences."""
        self.calls, self.finished, self._by_message = 0, asyncio.Event(), {}
        self._tokens, self._wavs, self._wav = tokens, wavs or {}, b""
        self._frames = _frames(tokens)

    def cue_each(self, replies: Mapping[str, Sequence[str]]) -> None:
        """From now on the model streams the reply to whichever of these messages comes last in its prompt."""
        self._by_message = {message: _frames(tokens) for message, tokens in replies.items()}

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(asyncio.IncompleteReadError, ConnectionError, asyncio.CancelledError):
            while True:
                start, *headers = (await reader.readuntil(b"\r\n\r\n")).decode().split("\r\n")
                length = next((int(each[15:]) for each in headers if each.lower().startswith("content-length:")), 0)
                body, target = await reader.readexactly(length), urlsplit(start.split()[1])
                if target.path != "/v1/chat/completions":
                    writer.write(_response(self._voice(target.path, parse_qs(target.query))))
                elif (asked := json.loads(body))["model"] == CHECKER:
                    await self._check(writer, asked["messages"][-1]["content"])
                else:
                    if self._by_message:
                        prompt = asked["messages"][-1]["content"]
                        self._frames = self._by_message[max(self._by_message, key=prompt.rfind)]
                    await self._complete(writer, streams=asked.get("stream", False))
        writer.close()

    async def _check(self, writer: asyncio.StreamWriter, prompt: str) -> None:
        """It objects to nothing, and is as slow as the writer."""
        numbers = re.findall(r"^(\d+)\. ", prompt.rpartition("\n# ")[2], re.MULTILINE)
        await asyncio.sleep(self._first_s + len(numbers) * _CHECKER_TOKENS_A_LINE * self._each_s)
        findings = json.dumps({"lines": [{"n": int(number), "verdict": "neither"} for number in numbers]})
        writer.write(_STREAM + _event({"delta": {"content": findings}}) + _END)

    async def _complete(self, writer: asyncio.StreamWriter, *, streams: bool) -> None:
        clock = asyncio.get_running_loop().time
        first_at, finished = clock() + self._first_s, self.finished
        self.calls += 1
        if streams:
            writer.write(_STREAM)
        for number, frame in enumerate(self._frames):
            if (early_s := first_at + number * self._each_s - clock()) > 0:
                await asyncio.sleep(early_s)
            if streams and not writer.is_closing():
                writer.write(frame)
        if streams:
            writer.write(_END)
        else:
            message = {"role": "assistant", "content": "".join(self._tokens)}
            writer.write(_response(_completion({"message": message, "finish_reason": "stop"})))
        finished.set()

    def _voice(self, path: str, query: Mapping[str, list[str]]) -> bytes:
        if path == "/speakers":
            return json.dumps([{"name": "instant", "styles": [{"id": HOST.voice.voicevox}]}]).encode()
        if path == "/audio_query":
            # Sonna sends a name as it is read.
            self._wav = self._wavs[get_close_matches(query["text"][0], self._wavs, n=1, cutoff=0)[0]]
            return b'{"accent_phrases":[],"speedScale":1,"prePhonemeLength":0.1}'
        return self._wav if path == "/synthesis" else b"{}"


def _frames(tokens: Sequence[str]) -> list[bytes]:
    return [_event({"delta": {"content": token}}) if token else b"" for token in tokens]


def _completion(choice: Mapping[str, object]) -> bytes:
    body = {"id": "1", "created": 0, "model": MODEL, "choices": [{"index": 0, **choice}]}
    return json.dumps(body, ensure_ascii=False).encode()


def _event(choice: Mapping[str, object]) -> bytes:
    return _chunk(b"data: %s\n\n" % _completion(choice))


def _chunk(data: bytes) -> bytes:
    return b"%x\r\n%s\r\n" % (len(data), data)


_STREAM = b"HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"
_END = _event({"delta": {}, "finish_reason": "stop"}) + _chunk(b"data: [DONE]\n\n") + _chunk(b"")


def _response(body: bytes) -> bytes:
    kind = b"audio/wav" if body.startswith(b"RIFF") else b"application/json"
    return b"HTTP/1.1 200 OK\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s" % (kind, len(body), body)


@asynccontextmanager
async def loopback(first_s: float, each_s: float) -> AsyncIterator[Loopback]:
    """Token n leaves `first_s + n * each_s` after the request has arrived."""
    model = Loopback(first_s, each_s)
    server = await asyncio.start_server(model.serve, "127.0.0.1", 0)
    model.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
    try:
        yield model
    finally:
        server.close()
