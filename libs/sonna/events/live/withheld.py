"""What is kept from the audience: deleted and blocked messages, and banned viewers.

Whatever shows, speaks, counts or ranks a viewer's message asks here. The log keeps everything, for the operator.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sonna.events import conversation
from sonna.events.conversation import Conversation, Line, Message, Turn
from sonna.events.live.blocked import is_blocked
from sonna.events.live.masking import masked
from sonna.events.live.told import told_by
from sonna.events.messages import MessagePosted, Viewer
from sonna.events.record import Record
from sonna.events.show import CuePosted

Reason = Literal["banned", "deleted", "blocked", "erased"]


@dataclass(slots=True)
class _Order:
    """A deletion or a ban. It takes effect as it is recorded, whether or not the director is running."""

    seq: int
    turns: int
    """How many turns had been opened. Their writers saw what it withholds, and later ones do not."""
    lifted_seq: float = math.inf


@dataclass(slots=True)
class Withheld:
    talk: Conversation
    _deletions: dict[str, _Order] = field(default_factory=dict)
    """By a message's own id or the platform's. One may come before its message."""
    _bans: dict[str, list[_Order]] = field(default_factory=dict)
    _by_viewer: dict[str, list[Message]] = field(default_factory=dict)
    _by_source: dict[str, list[Message]] = field(default_factory=dict)

    def evolve(self, record: Record) -> None:
        """`talk` has the record folded in."""
        match event := record.event:
            case MessagePosted():
                message = self.talk.messages[event.message]
                self._by_viewer.setdefault(event.viewer.id, []).append(message)
                if event.source_id:
                    self._by_source.setdefault(event.source_id, []).append(message)
            case CuePosted(kind="delete"):
                self._deletions.setdefault(event.text.strip(), _Order(record.seq, len(self.talk.turns)))
            case CuePosted(kind="ban") if not self.is_banned(event.text.strip()):
                self._bans.setdefault(event.text.strip(), []).append(_Order(record.seq, len(self.talk.turns)))
            case CuePosted(kind="unban") if ban := self._ban(event.text.strip()):
                ban.lifted_seq = record.seq

    def reason(self, posted: MessagePosted, seq: int | None = None) -> Reason | None:
        """Why the message is withheld, now or at record `seq`."""
        if posted.erased:
            return "erased"
        if self._bans and self._ban(posted.viewer.id, seq):
            return "banned"
        if self._deletions and self._deletion(posted, seq):
            return "deleted"
        return "blocked" if is_blocked(self.talk.started.show.blocked_words, posted.text, posted.viewer.name) else None

    def shown(self, posted: MessagePosted) -> MessagePosted:
        """The message as an audience or a writer may have it. Of a withheld one, only the gift is left."""
        if self.reason(posted) is None:
            return posted
        return posted.model_copy(update={"text": "", "viewer": Viewer(id=posted.viewer.id)})

    def is_banned(self, viewer: str) -> bool:
        return self._ban(viewer) is not None

    def banned(self, seq: int | None = None) -> list[Viewer]:
        """Each under the name of their last message."""
        last = {viewer: self._by_viewer.get(viewer) for viewer in self._bans if self._ban(viewer, seq)}
        return [own[-1].posted.viewer if own else Viewer.model_construct(id=viewer) for viewer, own in last.items()]

    def messages_of(self, viewer: str) -> list[Message]:
        """Oldest first, the withheld ones too."""
        return self._by_viewer.get(viewer, [])

    def named_by(self, cue: CuePosted) -> list[Message]:
        """The messages that a `delete`, `ban` or `unban` cue is about."""
        target = cue.text.strip()
        if cue.kind != "delete":
            return self.messages_of(target)
        return [self.talk.messages[target]] if target in self.talk.messages else self._by_source.get(target, [])

    def known_to(self, turn: Turn) -> list[MessagePosted]:
        """The withheld messages whose words and name the turn's writer had, and may have repeated."""
        known = []
        for posted in (message.posted for message in turn.messages):
            orders = filter(None, (self._ban(posted.viewer.id), self._deletion(posted)))
            if any(turn.number <= order.turns for order in orders):
                known.append(posted)
        return known

    def text(self, line: Line) -> str:
        """The line's text, with what it repeats of withheld messages masked. Its offsets still hold."""
        if not (known := self.known_to(line.turn)):
            return line.text
        names = [name for each in known for name in (each.viewer.name, *self._names_told(each.viewer.id))]
        return masked(line.text, line.claims, names, [each.text for each in known])

    def heard_text(self, line: Line) -> str:
        return self.text(line)[: len(line.heard_text)]

    def _names_told(self, viewer: str) -> list[str]:
        recalled = self.talk.recalled.get(viewer)
        told = (*told_by(self.talk, self.messages_of(viewer)), *(recalled.remembered.told if recalled else ()))
        return [each.text for each in told if each.kind == "name"]

    def _ban(self, viewer: str, seq: int | None = None) -> _Order | None:
        return next((ban for ban in self._bans.get(viewer, ()) if _holds(ban, seq)), None)

    def _deletion(self, posted: MessagePosted, seq: int | None = None) -> _Order | None:
        orders = (self._deletions.get(name) for name in (posted.message, posted.source_id) if name)
        return next((order for order in orders if order and _holds(order, seq)), None)


def _holds(order: _Order, seq: int | None) -> bool:
    return order.lifted_seq == math.inf if seq is None else order.seq <= seq < order.lifted_seq


def fold(records: Sequence[Record]) -> Withheld:
    withheld = Withheld(conversation.begin(records[0]))
    for record in records[1:]:
        conversation.evolve(withheld.talk, record)
        withheld.evolve(record)
    return withheld
