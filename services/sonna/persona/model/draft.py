"""A streamed reply as the events of one draft. A line is drafted as its sentence ends, and declared after it."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from sonna.events.drafts import LineDeclared, LineDrafted
from sonna.events.event import Event
from sonna.japanese.likeness import content_words
from sonna.persona.brief import Brief
from sonna.persona.drafting import line_id
from sonna.persona.model.declarations import declared, invention, numbered
from sonna.persona.model.instructions import wording
from sonna.persona.model.prompt import Asked
from sonna.persona.model.reply import Found, ItemEnded, ReplyReader, Speaker
from sonna.persona.model.screen import ECHO, Screen, Skip, Stop
from sonna.persona.model.sentences import Sentence

MAX_REPLY_CHARS = 30_000
_MAX_CITED = 3


class Draft:
    def __init__(self, brief: Brief, asked: Asked) -> None:
        self.raw = ""
        self.lines = 0
        self.stop: Stop | None = None
        """Set once nothing more of the reply is wanted."""
        self.skip: Skip | None = None
        """Why the latest sentence that was left out was."""
        self._brief, self._asked = brief, asked
        self._reader, self._screen = ReplyReader(), Screen(brief)
        self._item: list[tuple[str, LineDrafted | None]] = []
        """The sentences whose claims have yet to come, each with its line if it became one."""

    @property
    def closed(self) -> bool:
        return self._reader.closed

    @property
    def purpose(self) -> str | None:
        purpose = self._reader.purpose
        return purpose if self._brief.session.writing.size_up and purpose in wording()["purposes"] else None

    def feed(self, piece: str) -> list[Event]:
        kept = piece[: MAX_REPLY_CHARS - len(self.raw)].encode(errors="replace").decode()
        self.raw += kept
        if self.raw.lstrip().startswith(self._asked.prompt.system.partition("\n")[0]):
            # The examples in it would pass for an answer.
            self.stop = ECHO
        events = self._record(self._reader.feed(kept))
        if len(self.raw) >= MAX_REPLY_CHARS:
            self.stop = self.stop or Stop("the model ran on")
        return events

    def finish(self, *, whole: bool) -> list[Event]:
        """After this, every line has been declared."""
        # A reply that gives a key twice takes back items that have been drafted.
        return self._record([*self._reader.finish(whole=whole), ItemEnded({})])

    @property
    def wants_more(self) -> bool:
        """A stop waits for the claims of the lines before it."""
        waiting = any(line for _, line in self._item) and len(self.raw) < MAX_REPLY_CHARS
        return self.stop is None or (waiting and not self.stop.spoilt)

    def _record(self, found: Iterable[Found]) -> list[Event]:
        events: list[Event] = []
        for each in found:
            match each:
                case ItemEnded():
                    events += self._declare(each.fields)
                case Speaker() if self._screen.is_another(each.name):
                    self.stop = self.stop or Stop("the model went on with another speaker's part")
                case Sentence():
                    line = None if self.stop else self._draft(each)
                    self._item.append((line.text if line else each.text, line))
                    events += [line] if line else []
        return events

    def _draft(self, sentence: Sentence) -> LineDrafted | None:
        match verdict := self._screen.admit(sentence.text):
            case Stop():
                self.stop = verdict
            case Skip():
                self.skip = verdict
            case str():
                self.lines += 1
                turn, draft = self._brief.opened.turn, self._brief.draft
                line, writer = line_id(turn, draft, self.lines), self._brief.session.writing.model
                return LineDrafted(
                    line=line, turn=turn, draft=draft, text=verdict, emotion=sentence.emotion, writer=writer
                )
        return None

    def _declare(self, fields: Mapping[str, Any]) -> list[Event]:
        item, self._item = self._item, []
        if not item:
            return []
        fields = fields if self._brief.session.work else {}
        if self._brief.limit and (note := invention(fields)):
            known = "".join([self._asked.prompt.text, *(text for text, _ in item)])
            fields = {**fields, "lie": _unspoilt(note, known) or True}
        based_on = tuple(entry.claim.id for entry in numbered(fields.get("on"), self._asked.ledger))
        claims = declared([text for text, _ in item], fields, based_on)
        return [
            LineDeclared(
                line=line.line,
                claims=tuple(own),
                invention=invention(fields),
                cites=tuple(numbered(fields.get("src"), self._asked.material)[:_MAX_CITED]),
                based_on=based_on,
                opener=fields.get("opener") is True,
                asks_audience=self._screen.asks_audience(text),
            )
            for (text, line), own in zip(item, claims, strict=True)
            if line
        ]


def _unspoilt(note: str, known: str) -> str:
    """Nothing else reads a note before the reveal, so under a limit it keeps only the sentences with no new word."""
    parts = re.findall(r"[^。]+。?", note)
    return "".join(part for part in parts if all(word in known for word in content_words(part)))
