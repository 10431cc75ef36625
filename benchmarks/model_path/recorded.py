"""A loopback model that answers from recorded replies, by the prompt's digest, and writes out those that it lacks.

To record one, have a model that sees nothing else answer `DIGEST.prompt.txt`, and put its reply beside that file as
`DIGEST.reply.txt`. The next run takes it in.
"""

import hashlib
import json
from pathlib import Path

from harness.models import Answer

RECORDINGS = Path(__file__).with_name("recordings")
_QUOTED_CHARS = 8

Packed = list[str | list[int]]


def digest(prompt: str) -> str:
    return hashlib.sha256(prompt.encode()).hexdigest()[:20]


def pack(reply: str, prompt: str) -> Packed:
    """Each run that the reply copies from the prompt becomes a start and an end, so no source's text is kept."""
    packed, plain, at = [], "", 0
    while at < len(reply):
        run = reply[at : at + _QUOTED_CHARS]
        if len(run) == _QUOTED_CHARS and not any(each in '{}":,' for each in run) and run in prompt:
            size = _QUOTED_CHARS
            while at + size < len(reply) and reply[at : at + size + 1] in prompt:
                size += 1
            start = prompt.index(reply[at : at + size])
            packed, plain, at = [*packed, plain, [start, start + size]], "", at + size
        else:
            plain, at = plain + reply[at], at + 1
    return [part for part in (*packed, plain) if part]


def unpack(packed: Packed, prompt: str) -> str:
    return "".join(part if isinstance(part, str) else prompt[part[0] : part[1]] for part in packed)


class Recording:
    def __init__(self, path: Path, exchange: Path) -> None:
        """`exchange` is the folder for missing prompts and their replies."""
        self._path, self._exchange = path, exchange
        rows = map(json.loads, path.read_text(encoding="utf-8").splitlines()) if path.exists() else ()
        self._replies: dict[str, Packed] = {row["prompt"]: row["reply"] for row in rows}
        self._used: dict[str, Packed] = {}
        self.missing: list[str] = []

    def answer(self, prompt: str) -> Answer:
        key = digest(prompt)
        if key not in self._replies and (new := self._exchange / f"{key}.reply.txt").exists():
            self._replies[key] = pack(new.read_text(encoding="utf-8").strip(), prompt)
        if key not in self._replies:
            self._exchange.mkdir(parents=True, exist_ok=True)
            (self._exchange / f"{key}.prompt.txt").write_text(prompt, encoding="utf-8")
            self.missing.append(key)
            return Answer(status=404, message=f"no reply is recorded for the prompt {key}")
        self._used[key] = self._replies[key]
        return Answer(unpack(self._replies[key], prompt))

    def save(self) -> None:
        """After a run that lacked nothing, only the replies that it used are kept."""
        replies = self._replies if self.missing else self._used
        rows = (json.dumps({"prompt": key, "reply": reply}, ensure_ascii=False) for key, reply in replies.items())
        self._path.parent.mkdir(exist_ok=True)
        self._path.write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
