"""Which messages and cues a session takes, and the events that they become."""

import secrets

from sonna.errors import Conflict, Mistake, TooMany
from sonna.events.event import Event
from sonna.events.live.view import character_named
from sonna.events.messages import MessagePosted, Viewer
from sonna.events.show import MODERATING, CuePosted
from sonna.gateway import inputs
from sonna.gateway.replies import Accepted
from sonna.gateway.requests import NewCue, NewMessage
from sonna.gateway.settings import Limits
from sonna.gateway.view import VIEW, View, require_open
from sonna.runtime.aggregate import Aggregate


def event_for(view: View, message: NewMessage, *, collected: bool, vouched: bool) -> MessagePosted:
    own = view.started.viewer
    sender = Viewer(id=own) if own and message.viewer is None else message.sender
    fields = {name: getattr(message, name) for name in NewMessage.model_fields} | {"viewer": sender}
    unproven = not vouched and sender.id != own
    return MessagePosted(message=f"m{secrets.token_hex(6)}", collected=collected, unproven=unproven, **fields)


async def message(aggregate: Aggregate, posted: MessagePosted, limits: Limits, key: str | None) -> Accepted:
    def posting(view: View) -> list[Event]:
        require_open(view)
        if len(view.show.comments) >= limits.max_waiting_messages:
            raise TooMany(
                f"{len(view.show.comments)} messages are waiting for an answer: try again in a moment",
                5,
                code="too_many_waiting",
            )
        return [posted]

    key = f"message:{key}" if key else None
    if aggregate.state(VIEW).show.live:
        record = await inputs.append_together(aggregate, posted, require_open, key)
    else:
        [record] = await inputs.append(aggregate, posting, key)
    assert isinstance(record.event, MessagePosted)
    if record.event.private and not posted.private:
        raise Conflict("this Idempotency-Key belongs to a private message: choose another", code="outdated_page")
    return Accepted(id=record.event.message, seq=record.seq)


async def cue(aggregate: Aggregate, cue: NewCue, key: str | None) -> Accepted:
    """One that moderates is taken after the reveal too, which is then on air with viewers' names."""

    def posting(view: View) -> list[Event]:
        if cue.kind not in MODERATING:
            require_open(view)
        if cue.kind == "character" and character_named(view.show, cue.text) is None:
            cast = ", ".join(character.id for character in view.started.cast)
            raise Mistake(f"this session has no such character: choose one of {cast}", code="no_character")
        return [posted]

    posted = CuePosted(cue=f"c{secrets.token_hex(6)}", kind=cue.kind, text=cue.text, name=cue.name)
    [record] = await inputs.append(aggregate, posting, key and f"cue:{key}")
    assert isinstance(record.event, CuePosted)
    return Accepted(id=record.event.cue, seq=record.seq)
