"""A session's log without one viewer. Every record keeps its place, and every line its length.

Their messages are emptied. What was written for them alone is blanked, since it may put their words another way, except
for its claims about the work, which everyone's reveal needs. Everywhere else, what repeats them is masked. Records are
read as JSON, so that a field which nobody has thought of here is masked too.
"""

import re
import secrets
from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sonna.claims.model import Claim
from sonna.erasure.words import Words, blanked
from sonna.events.drafts import LineDrafted
from sonna.events.messages import MessagePosted
from sonna.events.record import Record, from_json, to_json
from sonna.events.scenes import SceneRetrieved
from sonna.events.sessions import SessionStarted, ViewerErased
from sonna.events.show import CuePosted
from sonna.events.turns import TurnOpened, TurnPrepared
from sonna.events.verdicts import LineApproved, LineRevised
from sonna.events.viewers import ViewerRecalled
from sonna.japanese.personal import facts_in
from sonna.runtime.logfile import started_in
from sonna.works.work import Work

_CODE = re.compile(r"[!-~]*")
"""An id, a time or one of a field's fixed values, unless the field is one of `_PROSE`."""
_PROSE = {
    *("text", "name", "guest", "fixed", "words", "query", "other_work", "described", "purpose", "open_question"),
    *("quote", "subject", "object", "note", "invention", "extract", "meanings"),
}
_OF_THE_WORK = {"passages", "facts", "material", "cites", "suggestions", "scene", "source", "seen_up_to", "limit"}
_OF_PROMPTS = ("digest", "prompt_digest", "reply_digest")
_SPOKEN = ("card", "guest", "game")
_NO_AUDIO = "erased"


def appears(viewer: str, records: Sequence[Record]) -> bool:
    for record in records:
        match record.event:
            case SessionStarted(viewer=named) | ViewerRecalled(viewer=named) if named == viewer:
                return True
            case MessagePosted(viewer=sender) if sender.id == viewer:
                return True
            case CuePosted(kind="ban" | "unban", text=text) if text.strip() == viewer:
                return True
    return False


def is_theirs_alone(viewer: str, records: Sequence[Record]) -> bool:
    """Whether it is a chat in which nobody else wrote, and which is nobody else's."""
    started = started_in(records)
    messages = (record.event for record in records if isinstance(record.event, MessagePosted))
    # Whatever name an unproven message bears, it came with the token of the chat's own viewer.
    senders = {(each.unproven and started.viewer) or each.viewer.id for each in messages}
    return started.mode == "chat" and (senders | {started.viewer}) - {None} == {viewer}


class Redaction:
    """It takes the log in parts, so that it can keep up with one that is growing."""

    def __init__(self, viewer: str, started: SessionStarted, work: Work | None) -> None:
        self.records: list[Record] = []
        self._viewer = viewer
        given = started.model_dump_json(include={"cast", "show"}) + (work.model_dump_json() if work else "")
        self._words = Words(given, (character.name for character in started.cast))
        self._stand_in = f"erased-{secrets.token_hex(4)}"
        """The id that takes the place of theirs. Each session has another, so that none links to the next."""
        self._messages: list[str] = []
        self._by_source: dict[str, str] = {}
        self._own: set[str] = set()
        """The ids of their messages, and of the turns and lines that answer no one else's."""
        self._private: set[str] = set()
        self._described: set[str] = set()
        self._turn_of: dict[str, str] = {}
        self._claims = defaultdict[str, list[Claim]](list)
        self._changed_lines: set[str] = set()
        self._line_texts: dict[str, str] = {}
        """What each changed line became, since a later turn may hold a copy: an open question, a line that puzzled."""
        self._changed_turns: dict[str, None] = {}
        self._since = 0

    def add(self, records: Sequence[Record]) -> None:
        self._learn(records)
        for record in records:
            redacted = self._redacted(record)
            self._since = self._since or (record.seq if redacted is not record else 0)
            self.records.append(redacted)

    def log(self) -> list[Record]:
        """With the record that says so. Its time follows the last one's, since erasing is no use of a session."""
        last = self.records[-1]
        erased = ViewerErased(since=self._since, messages=tuple(self._messages), turns=tuple(self._changed_turns))
        return [*self.records, Record(last.seq + 1, last.at + timedelta(microseconds=1), erased)]

    def _learn(self, records: Sequence[Record]) -> None:
        own_names, own_texts, names, texts = list[str](), list[str](), list[str](), list[str]()
        for record in records:
            match event := record.event.opening if isinstance(record.event, TurnPrepared) else record.event:
                case MessagePosted() if event.viewer.id == self._viewer:
                    own_names += [event.viewer.name, *(text for kind, text in facts_in(event.text) if kind == "name")]
                    own_texts.append(event.text)
                    self._own.add(event.message)
                    self._by_source[event.source_id or event.message] = event.message
                case MessagePosted():
                    names.append(event.viewer.name)
                    texts.append(event.text)
                case ViewerRecalled():
                    theirs = event.viewer == self._viewer
                    (own_names if theirs else names).extend(event.remembered.said("name"))
                    (own_texts if theirs else texts).extend(each.text for each in event.remembered.told)
                case CuePosted() if event.kind in _SPOKEN:
                    texts.append(event.text)
                case TurnOpened() if event.reply_to and self._own.issuperset(event.reply_to):
                    self._own.add(event.turn)
                    self._changed_turns[event.turn] = None
                    self._private.update([event.turn] if event.private_to else [])
                case SceneRetrieved(described=str(described)) if event.fresh and event.turn in self._own:
                    self._described.add(described)
                case LineDrafted():
                    self._turn_of[event.line] = event.turn
                    self._own.update([event.line] if event.turn in self._own else [])
                    texts += [] if self._own else [event.text]
                case LineApproved() | LineRevised() if event.line in self._own:
                    self._claims[event.line] += event.claims
        self._words.add_others(names, texts)
        self._words.add_own(own_names, own_texts)

    def _redacted(self, record: Record) -> Record:
        row = to_json(record)
        data, event = row["data"], record.event
        about = next((data[key] for key in ("message", "line", "turn", "about") if key in data), None)
        own = about in self._own
        match event:
            case SessionStarted():
                new = data | {"viewer": None} if event.viewer == self._viewer else data
            case MessagePosted() if own:
                self._messages.append(event.message)
                new = data | {"text": "", "viewer": {"id": self._stand_in}, "source_id": None, "erased": True}
                row["key"] = record.key and record.key.replace(self._viewer, self._stand_in)
            case MessagePosted():
                new = data | {"text": self._words.masked(event.text, names_only=True)}
            case ViewerRecalled() if event.viewer == self._viewer:
                # Later lines were checked against the lies that it brought, and may refer to them.
                lies = [lie for lie in data["remembered"]["lies"] if not lie["private"]]
                new = self._fields({"viewer": event.viewer, "remembered": {"lies": lies}}, own=False, public=True)
            case ViewerRecalled():
                new = data
            case CuePosted(kind="ban" | "unban") if event.text.strip() == self._viewer:
                new = data | {"text": self._stand_in}
            case CuePosted(kind="delete"):
                new = data | {"text": self._by_source.get(event.text.strip(), event.text)}
            case CuePosted() if event.kind not in _SPOKEN:
                new = data
            case LineDrafted():
                new = data | {"text": self._line(event) if own else self._words.masked(event.text)}
                if new != data:
                    self._changed_lines.add(event.line)
                    self._line_texts[event.text] = new["text"]
                    self._changed_turns[event.turn] = None
            case _:
                new = self._fields(data, own=own, public=self._turn_of.get(about or "") not in self._private)
                if "audio" in data and about in self._changed_lines:
                    # The shapes of the mouth are the line's vowels.
                    new |= {"audio": _NO_AUDIO, "mouth": []}
                if self._since:
                    # Any prompt from their first trace on may quote it, and any reply repeat it.
                    new = {key: value for key, value in new.items() if key not in _OF_PROMPTS}
        return record if new == data else from_json(row | {"data": new})

    def _line(self, drafted: LineDrafted) -> str:
        masked, text = self._words.masked(drafted.text), list(blanked(drafted.text))
        for claim in self._claims[drafted.line]:
            if drafted.turn not in self._private and claim.truth != "unconfirmed":
                text[claim.start : claim.end] = masked[claim.start : claim.end]
        return "".join(text)

    def _fields(self, data: dict[str, Any], *, own: bool, public: bool, prose: bool = False) -> dict[str, Any]:
        own = own and not (public and data.get("truth") in ("true", "lie"))
        fields = {}
        for key, value in data.items():
            if key in _OF_THE_WORK:
                fields[key] = value
            elif key in ("viewer", "private_to"):
                fields[key] = self._stand_in if value == self._viewer else value
            elif key == "name" and "viewer" in data:
                fields[key] = "" if data["viewer"] == self._viewer else value
            elif not (key == "described" and (own or value in self._described)):
                fields[key] = self._value(value, own=own, public=public, prose=prose or key in _PROSE)
        return fields

    def _value(self, value: Any, *, own: bool, public: bool, prose: bool) -> Any:
        match value:
            case dict():
                return self._fields(value, own=own, public=public, prose=prose)
            case list():
                return [self._value(each, own=own, public=public, prose=prose) for each in value]
            case str() if prose or not _CODE.fullmatch(value):
                if own and (prose or not value.isascii()):
                    return blanked(value)
                return self._line_texts.get(value) or self._words.masked(value)
        return value
