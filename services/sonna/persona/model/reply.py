"""Reads a reply as it streams. Only its JSON object is the answer, and whatever surrounds that is never spoken.

A reply that begins with the object is read as it comes. In any other, a model may be thinking aloud, so nothing is
taken from it until it has ended. Nothing here raises.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sonna.models.replies import last_object, partial
from sonna.persona.model.sentences import Sentence, sentences

_KEYS = ("open", "lines", "text")
_BEGINS_WITH_IT = re.compile(r'\s*(?:```\w*\s*)?(?=\{|\[\s*["{])')
_AROUND_PROSE = re.compile(r"\A.*(?:</[^<>]+>|\[/[^][]+\])|(?:<[^<>]+>|\[[A-Z]+\]).*", re.DOTALL)
_NOT_PROSE = re.compile(r"[{}]|<\||\|>")


@dataclass(frozen=True, slots=True)
class ItemEnded:
    """The sentences since the last one of these belong together, and `fields` is all that came with them."""

    fields: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Speaker:
    """The reply says whose part follows."""

    name: str


Found = Sentence | ItemEnded | Speaker


class ReplyReader:
    def __init__(self) -> None:
        self.purpose: str | None = None
        self.closed = False
        """The reply's object has ended."""
        self._raw = ""
        self._given = 0

    def feed(self, piece: str) -> list[Found]:
        self._raw += piece
        if self.closed or not (start := _BEGINS_WITH_IT.match(self._raw)):
            return []
        read = partial(self._raw[start.end() :])
        self.closed = read.closed
        return self._news(read.value, in_string=read.in_string, ended=self.closed)

    def finish(self, *, whole: bool) -> list[Found]:
        """The end of the reply. Unless it is `whole`, a sentence that has not ended is dropped."""
        if self.closed:
            return []
        if start := _BEGINS_WITH_IT.match(self._raw):
            read = partial(self._raw[start.end() :])
            return self._news(read.value, in_string=read.in_string, ended=True)
        if not whole:
            return []
        reply = last_object(self._raw, _KEYS)
        self.closed = reply is not None
        return self._news(reply or _prose(self._raw), in_string=False, ended=True)

    def _news(self, reply: Any, *, in_string: bool, ended: bool) -> list[Found]:
        """What is found in a longer part of a reply begins with what was found in a shorter one."""
        reply = {"lines": reply} if isinstance(reply, list) else reply if isinstance(reply, dict) else {}
        if isinstance(purpose := reply.get("purpose"), str):
            self.purpose = purpose
        found = list(_found(reply, in_string=in_string, ended=ended))
        news, self._given = found[self._given :], max(self._given, len(found))
        return news


def _prose(raw: str) -> list[str]:
    """From a server that ignores the schema: the lines after the last closing tag, and before any other."""
    return [] if _NOT_PROSE.search(raw) else _AROUND_PROSE.sub("", raw).splitlines()


def _found(reply: dict[str, Any], *, in_string: bool, ended: bool) -> Iterator[Found]:
    items = list(_items(reply))
    for at, (item, alone, last_key) in enumerate(items, 1):
        latest = at == len(items) and last_key
        writing = latest and in_string and list(item)[-1:] == ["text"]
        if isinstance(text := item.get("text"), str):
            keys, speaker = list(item), item.get("speaker")
            if isinstance(speaker, str) and keys.index("speaker") < keys.index("text"):
                yield Speaker(speaker)
            yield from sentences(text, whole=not writing)
        if ended or not latest or (alone and not writing):
            yield ItemEnded(item)


def _items(reply: dict[str, Any]) -> Iterator[tuple[dict[str, Any], bool, bool]]:
    """Each item in the order of writing, whether it is a bare string, and whether it is under the reply's last key."""
    if "text" in reply and "lines" not in reply:
        yield reply, False, True
        return
    for key, value in reply.items():
        last = key == list(reply)[-1]
        for item in (value if isinstance(value, list) else [value]) if key in ("open", "lines") else ():
            if isinstance(item, str):
                yield {"opener": key == "open", "text": item}, True, last
            elif isinstance(item, dict):
                yield item, False, last
