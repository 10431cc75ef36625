"""A scriptable model on loopback. It speaks Gemini's wire format and OpenAI's, and records every request.

    with ModelServer("はい。", Answer(status=503)) as server:
        server.configure(monkeypatch, "gemini")

Answers are given in order, and the last one again and again. Each is a text, an `Answer`, or a function from the
`Request` to either. Before that, a request to Gemini is refused as Google's documentation says it would be.
The server has threads of its own, so it serves any event loop and any child process.
"""

import base64
import json
import re
import threading
import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "test-key-5f1c0de"
DIMENSIONS = 64
_THINKS_ALWAYS = r"gemini-(3\.[7-9]-flash(?!-lite)|.*-pro|flash-latest)"
_THOUGHT_TOKENS = 1500


def reply(*lines, purpose=None):
    """A writer's reply. A line is a text, or a dict with `text` and any of `src`, `lie`, `on` and `claims`."""
    body = {"lines": [{"text": line} if isinstance(line, str) else line for line in lines]}
    return json.dumps(body | ({"purpose": purpose} if purpose else {}), ensure_ascii=False, separators=(",", ":"))


def checked(request, **verdicts):
    """A checker's reply. Each keyword is a word of a line, with its verdict or its fields. Others are `neither`."""
    rows = []
    for number, text in re.findall(r"^(\d+)\. (.*)", request.user.partition("# 調べる文")[2], re.MULTILINE):
        given = next((given for word, given in verdicts.items() if word in text), "neither")
        rows.append({"n": int(number)} | ({"verdict": given} if isinstance(given, str) else given))
    return json.dumps({"lines": rows}, ensure_ascii=False)


def agreeing(writer):
    """An answer that is `writer`'s, but for a checker that finds nothing for or against any line."""
    return lambda request: checked(request) if request.checks else writer(request) if callable(writer) else writer


@dataclass
class Answer:
    text: str | Sequence[str] = ""
    """A list gives the pieces of the stream. A text is cut into pieces of eight characters."""
    first_s: float = 0.0
    each_s: float = 0.0
    """Piece n leaves `first_s + n * each_s` after the request arrived."""
    ending: str = "stop"
    """`stop`, `length`, `blocked`, `early` (no finish reason), `drop` (a broken connection), or `stall`."""
    status: int = 200
    message: str = "scripted failure"
    retry_after_s: float | None = None
    daily: bool = False
    violent: bool = False
    """Gemini's filter blocks it, unless the request's safety settings let dangerous content pass."""
    audio: bytes | None = None
    mime_type: str = "audio/L16;codec=pcm;rate=24000"
    raw: bytes | None = None
    """Sent as the whole body, in no format at all."""

    def pieces(self):
        text = self.text
        return [text[at : at + 8] for at in range(0, len(text), 8)] if isinstance(text, str) else list(text)


@dataclass
class Request:
    provider: str
    kind: str
    """`generate`, `embed` or `speak`."""
    model: str
    key: str
    body: dict
    connection: int
    path: str
    at: float = field(default_factory=time.monotonic)

    @property
    def system(self):
        if self.provider == "gemini":
            return _said([self.body.get("systemInstruction") or {}])
        return "".join(each["content"] for each in self.body.get("messages", ()) if each["role"] == "system")

    @property
    def user(self):
        if self.provider == "gemini":
            return _said(self.body.get("contents", ()))
        return "".join(each["content"] for each in self.body.get("messages", ()) if each["role"] != "system")

    @property
    def prompt(self):
        return f"{self.system}\n\n{self.user}"

    @property
    def checks(self):
        return self.system.startswith("あなたは校閲者")

    @property
    def texts(self):
        """What is to be embedded."""
        if self.provider == "gemini":
            return [_said([each["content"]]) for each in self.body.get("requests", [self.body])]
        return [self.body["input"]] if isinstance(self.body["input"], str) else self.body["input"]

    @property
    def effort(self):
        return self.body.get("reasoning_effort") or self.body.get("generationConfig", {}).get("thinkingConfig")


def _said(contents):
    return "".join(part.get("text", "") for content in contents for part in content.get("parts", ()))


def embedding(text):
    """Hashed character bigrams, so that texts which share words are near each other."""
    vector = [1e-6] * DIMENSIONS
    for at in range(len(text)):
        vector[zlib.crc32(text[at : at + 2].encode()) % DIMENSIONS] += 1
    length = sum(value * value for value in vector) ** 0.5
    return [value / length for value in vector]


class ModelServer:
    """`embed` gives a text's vector, or an `Answer` with a failing status. With `key=None` any key will do."""

    def __init__(self, *answers, key=KEY, takes_effort=True, embed=embedding):
        self.requests, self.retired = [], set()
        self.key, self.takes_effort, self.embed = key, takes_effort, embed
        self.closing = threading.Event()
        self._lock = threading.Lock()
        self.script(*answers)
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.model = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self._http.shutdown()
        self._http.server_close()

    def script(self, *answers):
        self._answers = list(answers) or ["はい。"]

    def environment(self, provider="gemini", model="test-writer"):
        """The rules alone check, so that every scripted answer is the writer's."""
        settings = {"SONNA_MODEL": f"{provider}:{model}", "SONNA_CHECKER_MODEL": "offline"}
        if provider == "gemini":
            return settings | {"GEMINI_API_KEY": self.key or KEY, "GOOGLE_GEMINI_BASE_URL": self.url}
        return settings | {"OPENAI_API_KEY": self.key or KEY, "OPENAI_BASE_URL": f"{self.url}/v1"}

    def configure(self, monkeypatch, provider="gemini", model="test-writer"):
        """Points Sonna's settings here, and gives the model's full name."""
        for name, value in self.environment(provider, model).items():
            monkeypatch.setenv(name, value)
        return f"{provider}:{model}"

    def calls(self, model=None, kind="generate"):
        return [each for each in self.requests if each.kind == kind and model in (None, each.model)]

    def answer(self, request):
        self.requests.append(request)
        if self.key is not None and request.key != self.key:
            if request.provider == "gemini":
                return Answer(status=400, message="API key not valid. Please pass a valid API key.")
            return Answer(status=401, message=f"Incorrect API key provided: {request.key}")
        if request.provider == "gemini" and (refusal := _Gemini.refusal(request, self.retired)):
            return refusal
        if request.effort and not self.takes_effort:
            option = "Thinking" if request.provider == "gemini" else "reasoning_effort"
            return Answer(status=400, message=f"{option} is not supported by this model.")
        if request.kind == "embed":
            vectors = [self.embed(text) for text in request.texts]
            return next((each for each in vectors if isinstance(each, Answer)), vectors)
        with self._lock:
            answer = self._answers.pop(0) if len(self._answers) > 1 else self._answers[0]
        answer = answer(request) if callable(answer) else answer
        answer = answer if isinstance(answer, Answer) else Answer(answer)
        return _Gemini.filtered(request, answer) if request.provider == "gemini" else answer


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def handle(self):
        try:
            super().handle()
        except ConnectionError:
            self.close_connection = True

    def do_GET(self):
        key, given = self.server.model.key, self.headers.get("Authorization", "").removeprefix("Bearer ")
        if self.path != "/v1/models":
            self._send(404, {"error": {"code": 404, "message": "Not found"}})
        elif key not in (None, given):
            self._send(401, _OpenAI.error(Answer(message=f"Incorrect API key provided: {given}")))
        else:
            names = ("text-embedding", "test-writer")
            self._send(200, {"object": "list", "data": [{"id": name, "object": "model"} for name in names]})

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        port = self.client_address[1]
        if route := re.fullmatch(r"/v1(?:beta)?/models/([^:]+):(\w+)(\?alt=sse)?", self.path):
            speaks = "AUDIO" in body.get("generationConfig", {}).get("responseModalities", ())
            kind = "embed" if "embed" in route[2].lower() else "speak" if speaks else "generate"
            request = Request("gemini", kind, route[1], self.headers.get("x-goog-api-key", ""), body, port, self.path)
        elif self.path in ("/v1/chat/completions", "/v1/embeddings"):
            kind = "embed" if "embeddings" in self.path else "generate"
            key = self.headers.get("Authorization", "").removeprefix("Bearer ")
            request = Request("openai", kind, body["model"], key, body, port, self.path)
        else:
            self._send(404, {"error": {"code": 404, "message": "Not found"}})
            return
        wire = _Gemini if request.provider == "gemini" else _OpenAI
        answer = self.server.model.answer(request)
        if not isinstance(answer, Answer):
            self._send(200, wire.vectors(request, answer))
        elif answer.status == 200 and answer.raw is None and (body.get("stream") or "alt=sse" in self.path):
            self._stream(wire, request, answer)
        else:
            self._wait_until(request.at + answer.first_s + answer.each_s * max(len(answer.pieces()) - 1, 0))
            whole = wire.whole(request, answer) if answer.status == 200 else wire.error(answer)
            wait = answer.retry_after_s if request.provider == "openai" else None
            self._send(answer.status, whole if answer.raw is None else answer.raw, wait)

    def _send(self, status, body, retry_after_s=None):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        if retry_after_s is not None:
            self.send_header("Retry-After", f"{retry_after_s:g}")
        self.end_headers()
        self.wfile.write(data)

    def _stream(self, wire, request, answer):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for number, piece in enumerate(answer.pieces()):
            self._wait_until(request.at + answer.first_s + number * answer.each_s)
            self.wfile.write(_frame(wire.piece(request, piece)))
        if answer.ending == "stall":
            self.server.model.closing.wait()
        if answer.ending in ("stall", "drop"):
            self.close_connection = True
            return
        last = [] if answer.ending == "early" else wire.ending(request, answer)
        self.wfile.write(b"".join(map(_frame, last)) + b"0\r\n\r\n")

    def _wait_until(self, at):
        self.server.model.closing.wait(max(0.0, at - time.monotonic()))


def _frame(event):
    data = f"data: {event if isinstance(event, str) else json.dumps(event, ensure_ascii=False)}\n\n".encode()
    return b"%x\r\n%s\r\n" % (len(data), data)


class _Gemini:
    @staticmethod
    def refusal(request, retired):
        model, stable = request.model, request.path.startswith("/v1/")
        level, budget = _Gemini.thinking(request)
        if model in retired or (stable and re.search("-(latest|preview|exp)", model)):
            return Answer(status=404, message=f"models/{model} is not found for this API version.")
        reasons = {
            "Speech is not available in API version v1.": request.kind == "speak" and stable,
            "This model only supports text output.": request.kind == "speak" and re.match("gemini-(?!.*tts)", model),
            "You can only set only one of thinking budget and thinking level.": level and budget is not None,
            "Thinking level MINIMAL is not supported for this model.": level == "MINIMAL"
            and re.match(_THINKS_ALWAYS, model),
            "Thinking level is not supported for this model.": level and model.startswith("gemini-2."),
            "At most 100 requests can be in one batch.": len(request.body.get("requests", ())) > 100,
            "contents must not be empty.": not all(request.texts if request.kind == "embed" else [request.user]),
        }
        return next((Answer(status=400, message=reason) for reason, holds in reasons.items() if holds), None)

    @staticmethod
    def thinking(request):
        """The level and the budget. The API takes a field's name in either of its spellings."""
        given = {name.replace("_", "").lower(): value for name, value in (request.effort or {}).items()}
        return given.get("thinkinglevel"), given.get("thinkingbudget")

    @staticmethod
    def filtered(request, answer):
        """A model that always thinks does so despite a zero budget, and its thoughts count as output."""
        thresholds = {each["category"]: each["threshold"] for each in request.body.get("safetySettings", ())}
        if answer.violent and thresholds.get("HARM_CATEGORY_DANGEROUS_CONTENT") not in ("BLOCK_NONE", "OFF"):
            return Answer(ending="blocked")
        room = request.body.get("generationConfig", {}).get("maxOutputTokens", _THOUGHT_TOKENS)
        if re.match(_THINKS_ALWAYS, request.model) and room < _THOUGHT_TOKENS:
            return Answer(ending="length")
        return answer

    @staticmethod
    def piece(request, text):
        return {"candidates": [{"content": {"role": "model", "parts": [{"text": text}]}}]}

    @staticmethod
    def ending(request, answer, part=None):
        if answer.ending == "blocked" and not answer.text:
            return [{"promptFeedback": {"blockReason": "SAFETY"}}]
        reason = {"length": "MAX_TOKENS", "blocked": "SAFETY"}.get(answer.ending, "STOP")
        candidate = {"content": {"role": "model", "parts": [part or {"text": ""}]}, "finishReason": reason}
        usage = {"promptTokenCount": len(request.prompt), "candidatesTokenCount": len(answer.pieces())}
        return [{"candidates": [candidate], "usageMetadata": usage}]

    @staticmethod
    def whole(request, answer):
        part = {"text": "".join(answer.pieces())}
        if answer.audio is not None:
            part = {"inlineData": {"mimeType": answer.mime_type, "data": base64.b64encode(answer.audio).decode()}}
        return _Gemini.ending(request, answer, part)[0]

    @staticmethod
    def vectors(request, vectors):
        rows = [{"values": vector} for vector in vectors]
        return {"embeddings": rows} if "requests" in request.body else {"embedding": rows[0]}

    @staticmethod
    def error(answer):
        details = []
        if answer.status == 429:
            quota = f"GenerateRequestsPer{'Day' if answer.daily else 'Minute'}PerProjectPerModel-FreeTier"
            details.append({"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota}]})
        if (wait := answer.retry_after_s) is not None:
            details.append({"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{wait:g}s"})
        status = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}.get(
            answer.status, "UNAVAILABLE"
        )
        return {"error": {"code": answer.status, "message": answer.message, "status": status, "details": details}}


class _OpenAI:
    @staticmethod
    def _chunk(request, choices, kind="chat.completion.chunk"):
        return {"id": "chatcmpl-1", "object": kind, "created": 0, "model": request.model, "choices": choices}

    @staticmethod
    def _finish(answer):
        return {"length": "length", "blocked": "content_filter"}.get(answer.ending, "stop")

    @staticmethod
    def _usage(request, answer):
        given, made = len(request.prompt), len(answer.pieces())
        details = {"reasoning_tokens": 0 if request.effort in (None, "none") else 1}
        counts = {"prompt_tokens": given, "completion_tokens": made, "total_tokens": given + made}
        return {"usage": counts | {"completion_tokens_details": details}}

    @staticmethod
    def piece(request, text):
        return _OpenAI._chunk(request, [{"index": 0, "delta": {"content": text}, "finish_reason": None}])

    @staticmethod
    def ending(request, answer):
        last = _OpenAI._chunk(request, [{"index": 0, "delta": {}, "finish_reason": _OpenAI._finish(answer)}])
        return [last, _OpenAI._chunk(request, []) | _OpenAI._usage(request, answer), "[DONE]"]

    @staticmethod
    def whole(request, answer):
        message = {"role": "assistant", "content": "".join(answer.pieces())}
        choice = {"index": 0, "message": message, "finish_reason": _OpenAI._finish(answer)}
        return _OpenAI._chunk(request, [choice], "chat.completion") | _OpenAI._usage(request, answer)

    @staticmethod
    def vectors(request, vectors):
        rows = [{"object": "embedding", "index": at, "embedding": vector} for at, vector in enumerate(vectors)]
        return {
            "object": "list",
            "model": request.model,
            "data": rows,
            "usage": {"prompt_tokens": 0, "total_tokens": 0},
        }

    @staticmethod
    def error(answer):
        return {"error": {"message": answer.message, "type": "invalid_request_error", "code": None}}
