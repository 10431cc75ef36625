"""What a viewer has told of themselves in one session."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from sonna.events.conversation import Conversation, Message
from sonna.events.messages import MessagePosted
from sonna.events.viewers import Told
from sonna.japanese.personal import asks_for_a_name, facts_in


@dataclass(slots=True)
class Telling:
    facts: list[tuple[MessagePosted, Told]] = field(default_factory=list)
    """Oldest first."""
    _last: Message | None = None
    _name: str = ""

    @property
    def seq(self) -> int:
        """Of the last message that was read."""
        return self._last.seq if self._last else 0

    def read(self, talk: Conversation, message: Message) -> None:
        posted, work, turn = message.posted, talk.started.work, message.turns[-1] if message.turns else None
        if talk.prepared and posted.message in talk.prepared.opened.reply_to:
            turn = talk.prepared
        asked = self._last is not None and any(asks_for_a_name(each.heard_text) for each in self._last.turns)
        title = turn.topic.other_work if turn and turn.topic else None
        limit = turn.limit if turn else talk.limit
        before = self._last.posted.text if self._last else ""
        for kind, text in facts_in(posted.text, name=self._name, asked=asked, title=title, before=before):
            where = {"work": work.id if work else None, "position": limit.position if limit else None}
            self.facts.append((posted, Told(kind=kind, text=text, private=posted.private, **where)))
            self._name = text if kind == "name" else self._name
        self._last = message


def told_by(talk: Conversation, messages: Iterable[Message]) -> tuple[Told, ...]:
    """`messages` are one viewer's, oldest first. The facts come newest first."""
    telling = Telling()
    for message in messages:
        telling.read(talk, message)
    return tuple(told for _, told in reversed(telling.facts))
