"""What the audience heard, and what its reactions and answers refer to."""

import re
from collections import Counter, deque
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sonna.events.conversation import Line, Message, Turn
from sonna.events.live.view import ShowView
from sonna.events.messages import Features, ReactionKind
from sonna.events.turns import Reaction

JUST_ENDED = timedelta(seconds=10)
"""How long after its end a line still draws reactions."""
LATE_ANSWER = timedelta(minutes=5)
"""How long after a question an answer that names one of its words is still taken up."""
PLAYED_LINES = 256
"""Enough to look back over the longest platform delay."""
MAX_REACTIONS = 6
MAX_TAKES = 3
"""How many turns an answer gets while players keep losing it."""

_THANKS = re.compile("ありがと|有り?難う|感謝|サンキュー|おおきに")


@dataclass(slots=True)
class Hall:
    played: deque[Line] = field(default_factory=lambda: deque(maxlen=PLAYED_LINES))
    reactions: Counter[tuple[str, ReactionKind]] = field(default_factory=Counter)
    """Since the last public turn was opened, by line and kind."""
    prepared_with: Counter[tuple[str, ReactionKind]] = field(default_factory=Counter)
    """Those that the prepared turn was told of. What comes later is left for the turn after it."""


def released(hall: Hall, line: Line) -> None:
    if line.turn.opened.private_to is None:
        hall.played.append(line)


def seen_at(view: ShowView, message: Message) -> datetime:
    """The moment of the show that its viewer was watching. A platform's clock that runs ahead is not believed."""
    return min(message.posted.posted_at or message.at, message.at) - view.delay


def line_at(hall: Hall, moment: datetime) -> Line | None:
    """The line that was playing then, or had just ended."""
    for line in reversed(hall.played):
        if line.released_at and line.released_at <= moment and (line.settled is None or line.heard_text):
            return line if line.settled_at is None or moment <= line.settled_at + JUST_ENDED else None
    return None


def reactions(hall: Hall) -> tuple[Reaction, ...]:
    commonest = hall.reactions.most_common(MAX_REACTIONS)
    return tuple(Reaction(line=line, kind=kind, count=count) for (line, kind), count in commonest)


def puzzling_line(view: ShowView, hall: Hall, turn: Turn) -> Line | None:
    """The heard line of `turn` that puzzled most, unless few of those who reacted were puzzled."""
    puzzled = {line: hall.reactions[line.id, "puzzlement"] for line in turn.said if line.heard_text}
    if not any(puzzled.values()) or sum(puzzled.values()) * 4 < hall.reactions.total():
        return None
    return max(puzzled, key=puzzled.__getitem__)


def answers_question(view: ShowView, message: Message, features: Features) -> bool:
    """While a question is open, a bare noun or a yes answers it. Later, only a message that names its words does."""
    question, marks = view.question, set(features.marks)
    if question is None or message.at > question.heard_at + view.delay + LATE_ANSWER:
        return False
    if marks & {"asks", "seeks_advice", "troubled"}:
        return False
    if any(word in question.text for word in features.words):
        return True
    bare = "fragment" in marks or ("matter" not in marks and features.reaction == "assent")
    return bare and question.is_open(message.at) and seen_at(view, message) >= question.heard_at


def thanks_heard(turn: Turn) -> bool:
    """A word of thanks was heard, or the whole of a turn that thanked in other words."""
    if _THANKS.search(turn.heard_text):
        return True
    whole = turn.written is not None and not turn.written.hedged
    return whole and bool(turn.said) and all(line.heard_text == line.text for line in turn.said)


def was_lost(turn: Turn) -> bool:
    """Its player stopped of its own accord or went away, before more than half of it had been played."""
    reasons = {line.settled.reason for line in turn.said if line.settled and line.released_at and line.voiced}
    if turn.cancelled_at or reasons.isdisjoint(("cancelled", "no_player")):
        return False
    return len(turn.heard_text) * 2 <= sum(len(line.text) for line in turn.said)


def lost_answer(message: Message) -> Turn | None:
    """The message's last turn, if that was lost, no other got through, and it may have one more."""
    turns = message.turns
    if not turns or len(turns) >= MAX_TAKES or not was_lost(turns[-1]):
        return None
    return None if any(turn.heard_text and not was_lost(turn) for turn in turns) else turns[-1]
