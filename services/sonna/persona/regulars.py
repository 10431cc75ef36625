"""What the speaker knows of the viewers whom a turn answers, from this session and from earlier ones."""

from bisect import bisect
from dataclasses import dataclass, field

from sonna.events.conversation import Turn
from sonna.events.live.blocked import is_blocked
from sonna.events.live.told import Telling
from sonna.events.live.withheld import Withheld
from sonna.events.messages import MessagePosted
from sonna.events.viewers import Remembered, Told, merged


@dataclass(slots=True)
class Regulars:
    withheld: Withheld
    _tellings: dict[tuple[str, bool], Telling] = field(default_factory=dict)
    """Whoever only claims a viewer's id is kept apart from that viewer."""

    def read(self, turn: Turn) -> None:
        """With the turn's messages come their viewers' earlier ones, which a show answers later or never."""
        for message in turn.messages:
            sender = _sender(message.posted)
            telling = self._tellings.setdefault(sender, Telling())
            own = self.withheld.messages_of(message.posted.viewer.id)
            for each in own[bisect(own, telling.seq, key=lambda each: each.seq) :]:
                if each.seq <= message.seq and _sender(each.posted) == sender:
                    telling.read(self.withheld.talk, each)

    def known(self, posted: MessagePosted, turn: Turn) -> Remembered:
        """Of the message's viewer, as much as this turn's audience may hear. Their lies are in the ledger instead."""
        talk, withheld = self.withheld.talk, self.withheld
        telling = self._telling(posted)
        recalled = None if posted.unproven else talk.recalled.get(posted.viewer.id)
        if withheld.reason(posted) or not (telling.facts or recalled):
            return Remembered()
        here = tuple(told for source, told in reversed(telling.facts) if withheld.reason(source) is None)
        known = merged([Remembered(told=here), recalled.remembered if recalled else Remembered()])
        told = tuple(each for each in known.told if not is_blocked(talk.started.show.blocked_words, each.text))
        known = known.model_copy(update={"told": told, "lies": ()})
        known = known if turn.opened.private_to == posted.viewer.id else known.in_public()
        work = talk.started.work
        return known.within(work.id, turn.limit) if work and turn.limit and talk.started.mode == "live" else known

    def told_in(self, turn: Turn) -> list[Told]:
        posts = [message.posted for message in turn.messages]
        return [told for own in posts for source, told in self._telling(own).facts if source is own]

    def named(self, posted: MessagePosted, turn: Turn) -> MessagePosted:
        """The message as a writer may have it, under the name that its viewer asked to be called by."""
        shown, name = self.withheld.shown(posted), self.known(posted, turn).name
        return shown.model_copy(update={"viewer": shown.viewer.model_copy(update={"name": name})}) if name else shown

    def _telling(self, posted: MessagePosted) -> Telling:
        return self._tellings.get(_sender(posted)) or Telling()


def _sender(posted: MessagePosted) -> tuple[str, bool]:
    return posted.viewer.id, posted.unproven
