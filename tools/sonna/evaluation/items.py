"""What raters get of a session: each public turn as its audience had it, with what led up to it."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sonna.evaluation.rubric import rubric
from sonna.events.conversation import Conversation, Line, Message, Turn
from sonna.events.drafts import FIXED
from sonna.events.live import withheld
from sonna.events.record import Record
from sonna.rehearsal.stand_ins import SCRIPTED
from sonna.reports.talk import ANSWERS

TURNS_BEFORE = 3
MAX_MESSAGES = 5


@dataclass(frozen=True, slots=True)
class Item:
    """Every text begins with a bracket, so that none becomes a formula when a sheet goes through CSV."""

    turn: Turn
    before: str
    occasion: str
    said: str

    @property
    def written(self) -> bool:
        """By the writer. A script's or a scenario's fixed words are the same under every condition."""
        return not self.turn.lines or any(line.drafted.writer not in (FIXED, SCRIPTED) for line in self.turn.lines)

    @property
    def sounded(self) -> list[Line]:
        return [line for line in self.turn.lines if line.voiced and line.heard_text]


def items(talk: Conversation, records: Sequence[Record]) -> Iterator[Item]:
    """An answer of which nothing was heard is an item too, or a condition could gain by staying silent."""
    hidden = withheld.fold(records)
    recent: deque[str] = deque(maxlen=TURNS_BEFORE)
    for turn in talk.turns.values():
        if turn.closed is None or not turn.visible_to(None):
            continue
        if any(hidden.reason(message.posted) for message in turn.messages):
            continue
        retried = any(message.turns[-1] is not turn for message in turn.messages)
        if turn.heard_text or (turn.opened.cause in ANSWERS and turn.cancelled_at is None and not retried):
            item = Item(turn, "\n".join(recent), _occasion(turn), _said(talk, turn))
            recent.append(item.said if turn.opened.cause in rubric().occasions else f"{item.occasion}\n{item.said}")
            yield item


def _occasion(turn: Turn) -> str:
    """A cue card's and a talking point's words are the operator's, and the audience never had them."""
    opened, words = turn.opened, rubric().words
    if opened.cause in rubric().occasions:
        return rubric().occasions[opened.cause]
    if opened.cause in ("guest", "game"):
        return _quoted(f"{words[opened.cause]} {opened.guest or ''}", opened.text)
    return "\n".join(_posted(message) for message in turn.messages[:MAX_MESSAGES])


def _posted(message: Message) -> str:
    posted, words = message.posted, rubric().words
    gift = f"（{words['gift']} {posted.gift.amount:,.0f} {posted.gift.currency}）" if posted.gift else ""
    return _quoted(f"{words['viewer']} {posted.viewer.name}", f"{gift}{posted.text}")


def _said(talk: Conversation, turn: Turn) -> str:
    heard, words = turn.heard_text, rubric().words
    cut_off = any(line.heard_text not in ("", line.text) for line in turn.lines)
    name = talk.character(turn.opened.speaker).name
    return _quoted(name, f"{heard}{words['cut_off'] * cut_off}" if heard else words["silent"])


def _quoted(speaker: str, text: str) -> str:
    return f"【{' '.join(speaker.split())}】{' '.join(text.split())}"
