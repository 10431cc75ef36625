"""Viewers' messages as the operator sees them: the latest, and any one that is searched for."""

from collections.abc import Iterable
from itertools import islice

from sonna.events.conversation import Message
from sonna.events.live.blocked import letters
from sonna.events.live.withheld import Reason
from sonna.events.messages import Gift, MessageOutcome, MessagePosted, Viewer
from sonna.reports.history.index import History, begun
from sonna.works.work import Frozen

RECENT_COMMENTS = 20
RECENT_REACTIONS = 5
LOOKS_BACK = 2000
"""How many messages the latest comments are sought among."""


class Comment(Frozen):
    id: str
    viewer: Viewer
    text: str
    """Empty for a private message."""
    private: bool
    gift: Gift | None
    outcome: MessageOutcome | None
    reason: str | None


class CommentPage(Frozen):
    total: int
    """Of the messages that fit the search."""
    comments: list[Comment]
    """Newest first."""
    withdrawn: dict[str, Reason]
    """Those of them that are withheld from the audience."""


def comment(message: Message) -> Comment:
    posted, settled = message.posted, message.settled
    return Comment(
        id=posted.message,
        viewer=posted.viewer,
        text="" if posted.private else posted.text,
        private=posted.private,
        gift=posted.gift,
        outcome=settled.outcome if settled else None,
        reason=settled.reason if settled else None,
    )


def latest(history: History, seq: int) -> list[Comment]:
    """Those that have their outcome. Reactions and doubts have a few rows of their own, and push no comment out."""
    rows, room = [], {False: RECENT_COMMENTS, True: RECENT_REACTIONS}
    for thread in islice(reversed(begun(history.messages, seq)), LOOKS_BACK):
        message = history.times.talk.messages[thread.id]
        if message.settled and thread.ended_seq <= seq:
            passing = message.settled.reason in ("reaction", "doubt", "no_such_claim")
            if room[passing]:
                room[passing] -= 1
                rows.append(comment(message))
        if not room[False]:
            break
    return rows


def found(history: History, seq: int, *, search: str, limit: int, offset: int = 0) -> CommentPage:
    """Every message up to record `seq` whose words, or whose viewer's name or id, hold `search`."""
    messages, search = history.times.talk.messages, search.strip()
    fitting = [each for each in reversed(begun(history.messages, seq)) if _fits(messages[each.id].posted, search)]
    rows = []
    for thread in fitting[offset:][:limit]:
        row = comment(messages[thread.id])
        rows.append(row if thread.ended_seq <= seq else row.model_copy(update={"outcome": None, "reason": None}))
    return CommentPage(total=len(fitting), comments=rows, withdrawn=withdrawn(history, (row.id for row in rows), seq))


def withdrawn(history: History, messages: Iterable[str], seq: int) -> dict[str, Reason]:
    view = history.times.view
    return {id_: why for id_ in messages if (why := view.withheld.reason(view.talk.messages[id_].posted, seq))}


def _fits(posted: MessagePosted, search: str) -> bool:
    text = f"{posted.viewer.name} {'' if posted.private else posted.text}"
    if search in text or search == posted.viewer.id:
        return True
    return bool(wanted := letters(search)) and wanted in letters(text)
