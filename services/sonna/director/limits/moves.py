"""What a message does to the limit. Only a viewer's plain word loosens it, and any doubt stops it earlier."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile
from typing import NamedTuple

from sonna.director.limits.bounds import SURE, Bound, bounds_of, earliest
from sonna.director.limits.evidence import (
    is_an_aside,
    is_explicit,
    is_faint,
    is_of_viewing,
    is_stated,
    recalls,
    tells_the_ending,
)
from sonna.director.limits.mentions import MAX_CHARS, Message, masked_example
from sonna.director.limits.places import Places
from sonna.director.limits.reading import NAME, stance_of
from sonna.director.limits.words import has, without
from sonna.events.limits import LimitOutcome, LimitRead
from sonna.search.cues import fold
from sonna.works.spoilers import Limit

MOST_ASKED = 2
"""How many times running she asks where the viewer is."""
_OPENING_MESSAGES = 2
_LIKELY, _LATER = 0.5, 0.8
_LIMIT_FROM = (0.4, 0.6, _LATER)
"""The chance from which the first message, the second, and any other is a limit. Viewers say so early."""
_DOUBT = 0.1
"""Below this chance, a reading is not pursued."""
_CHECK_FROM = 0.09
"""Of the chance that a message asks about the future, times the chance that the first or a recent one was a limit."""
_RECENT_MESSAGES = 3
_RECOLLECTIONS = 2
_BEYOND_DOUBT = 0.97
_LATE = 0.8
"""The share of the story beyond which a recollection shows that the viewer has finished."""
_STOPPED_SHORT_BY = 2
"""How many scenes a limit may lie before the place that the viewer meant."""
_PLACING = ("placed", "rough")
_BARE_NUMBER = re.compile("([0-9]{1,4})((?:です|まで|くらい|ぐらい|かな|だよ|[。!?])*)")
_ASKING = ("unplaced", "unstarted", "waiting", "checking")


class Earlier(NamedTuple):
    """One of the chat's earlier messages."""

    text: str
    outcome: LimitOutcome | None


class Move(NamedTuple):
    read: LimitRead
    limit: Limit | None


def move(text: str, places: Places, limit: Limit | None, earlier: Sequence[Earlier] = ()) -> Move | None:
    """None for an ordinary message."""
    if limit and not limit.placed and (bare := _BARE_NUMBER.fullmatch(fold(text))):
        text = bare[1] + ("章" if places.counted_in == "chapter" else "話") + bare[2]
    chat = _Chat(Message(text, places.work), places, earlier)
    if limit is None:
        return chat.without_a_limit()
    return chat.under(limit) if limit.placed else chat.while_waiting(limit)


def fears_spoilers(text: str) -> bool:
    """Whether a comment in a show asks for a limit. There, 「見てる」 is mostly about the show itself."""
    folded = fold(text[:MAX_CHARS])
    # Most of a flood of comments ends at the first test, unparsed.
    plain = has("spoiler", folded) or has("fearing", folded)
    return plain and stance_of(masked_example(folded)).unfinished >= SURE


@dataclass(frozen=True)
class _Chat:
    message: Message
    places: Places
    earlier: Sequence[Earlier]

    def without_a_limit(self) -> Move | None:
        stance = self.message.stance
        # Most messages end here, before the earlier ones are read again.
        if stance.unfinished < _DOUBT and stance.future < _DOUBT and stance.finished < _LIKELY:
            return None
        plain = is_stated(self.message) and is_of_viewing(self.message)
        if self.message.is_of_another_work or (self._has_finished and not plain):
            return None
        if (stance.unfinished >= _DOUBT or stance.finished >= _LIKELY) and self._is_a_limit:
            faint = is_faint(self.message) and (self._bound is None or self._bound.last < 0)
            if faint or is_an_aside(self.message, self._said):
                return self._hold("checking")
            return self._stop_at(self._bound) if self._bound else self._hold("unplaced")
        return self._hold("checking") if self._is_in_doubt else None

    def while_waiting(self, limit: Limit) -> Move | None:
        message, stance, bound = self.message, self.message.stance, self._bound
        checked = bool(self.earlier) and self.earlier[-1].outcome == "checking"
        if (
            self._lifts
            or self._was_mistaken(limit)
            or (checked and has("assent", message.text) and stance.unfinished < _LIKELY)
        ):
            return self._move("lifted", None)
        stated = stance.unfinished >= SURE
        answers = (
            bound
            and (stated or (bound.sure and stance.daily < SURE))
            and stance.future < 2 * _DOUBT
            and not message.is_of_another_work
        )
        # One may ask about a scene that one has only heard of.
        heard_of = (message.asks or has("recalling", message.text)) and not (stated or (bound and bound.plain))
        if bound and answers and not heard_of and bound.kind not in ("ending", "before") and bound.last >= 0:
            return self._stop_at(bound)
        if stance.daily >= 0.5 and not any(NAME in clause.masked for clause in message.clauses):
            return None
        return self._hold("unplaced" if stated and not message.asks else "waiting", limit)

    def under(self, limit: Limit) -> Move | None:
        message, stance = self.message, self.message.stance
        if self._lifts or self._was_mistaken(limit):
            return self._move("lifted", None)
        now = self._index_of(limit)
        stated = (stance.unfinished >= SURE or self._finished_only_a_part) and not message.is_of_another_work
        if self._objects and self._bound is None:
            return self._hold("unplaced")
        if stated and (moved := self._restated(limit, now)):
            return moved
        if self._looks_ahead(now) or (stated and message.asks):
            return self._move("ahead", limit)
        if stated:
            return self._move("kept", limit)
        # She stopped short on purpose, so a scene that the viewer tells of may well lie just beyond.
        placings = [each.outcome for each in self.earlier if each.outcome in _PLACING]
        if placings[-1:] == ["rough"] and stance.story >= SURE and not message.asks and (bound := self._bound):
            return self._stop_at(bound) if bound.kind == "recalled" and bound.sure and bound.last > now else None
        return None

    def _looks_ahead(self, now: int) -> bool:
        """It asks about the future, about the ending, or about someone who comes after the scene `now`."""
        future = self.message.stance.future
        asked = [clause.text for clause in self.message.clauses if clause.asks]
        far = any(has("ending", text) or has("hereafter", text) or self.places.met_at(text) > now for text in asked)
        text = self.message.text
        personal = (has("self", text) or has("listener", text)) and not self.places.names(text)
        return far or (not personal and future >= (2 * _DOUBT if asked else _LIKELY))

    def _restated(self, limit: Limit, now: int) -> Move | None:
        if (bound := self._bound) is None:
            return self._hold("unplaced") if any(each.kind == "lost" for each in self._bounds) else None
        if bound.kind == "ending" or (bound.within and bound.last <= now < bound.within.last):
            return None
        plain = bound.plain and self.message.stance.unfinished + self.message.stance.finished >= _LATER
        return self._stop_at(bound) if bound.last < now or (bound.last > now and plain) else None

    @property
    def _objects(self) -> bool:
        """The viewer has not seen what she has just told."""
        return any(has("here", each.text[:3]) and has("objecting", each.text) for each in self.message.clauses)

    def _was_mistaken(self, limit: Limit) -> bool:
        """She only inferred the limit, and the viewer talks as one who knows the story beyond it."""
        lifted = max((at for at, each in enumerate(self.earlier, 1) if each.outcome == "lifted"), default=0)
        under = list(dropwhile(lambda each: each.outcome is None, self.earlier[lifted:]))
        if not under or under[0].outcome == "recalled" or any(each.outcome in _PLACING for each in under[1:]):
            return False
        first, *since = (*self._said[-len(under) :], self.message)
        aside = is_an_aside(first, self._said[: -len(under)])
        firm = not aside and (is_stated(first) or (first.stance.unfinished >= _BEYOND_DOUBT and not is_faint(first)))
        if firm or any(is_stated(each) or each.stance.future >= _DOUBT for each in since):
            return False
        text = self.message.text
        if limit.placed:
            # One that was chosen through the API, or in an earlier chat, is not hers to lift.
            own = _Chat(first, self.places, self.earlier[: -len(under)]).without_a_limit()
            beyond = self._tells_beyond(self._index_of(limit) + _STOPPED_SHORT_BY)
            if own is None or own.limit != limit or first.grammar.has_more or not beyond:
                return False
        elif (aside or is_faint(first)) and first.stance.future < _DOUBT and not has("ending", text):
            # Whoever is midway would have answered her question.
            return self.message.stance.unfinished < _LIKELY
        elif self.message.asks or not self._tells_beyond(int(_LATE * len(self.places.story))):
            # Whoever is midway remarks on what they have seen too, but has not yet had time to forget it.
            told = [each.text for each in since if recalls(each)]
            return (
                not is_explicit(first) and len(told) >= _RECOLLECTIONS and any(has("recalling", each) for each in told)
            )
        return recalls(self.message)

    def _tells_beyond(self, last: int) -> bool:
        text, bound = self.message.text, self._bound
        told = bound.last if bound and bound.kind == "recalled" else 0
        return tells_the_ending(self.message) or max(told, self.places.met_at(text)) > last

    def _index_of(self, limit: Limit) -> int:
        return next(at for at, scene in enumerate(self.places.story) if scene.id == limit.up_to)

    @property
    def _is_a_limit(self) -> bool:
        stance, at = self.message.stance, _OPENING_MESSAGES if self._has_finished else len(self.earlier)
        # A word of progress beside a place that really is in the work needs little help from the classifier.
        backed = at < _OPENING_MESSAGES and self._bound and self._bound.plain and stance.unfinished > stance.finished
        likely = backed or stance.unfinished >= _LIMIT_FROM[min(at, _OPENING_MESSAGES)] or self._finished_only_a_part
        only_asks = all(each.asks for each in self.message.clauses) and not is_of_viewing(self.message)
        return likely and not (only_asks or self._is_at_the_end)

    @property
    def _is_in_doubt(self) -> bool:
        """The viewer asks what is going to happen, never said that they have finished, and may have said otherwise."""
        future = self.message.stance.future
        if future < _DOUBT or not self.earlier or self._has_finished:
            return False
        said = self._said
        doubt = max(each.stance.unfinished for each in (said[0], *said[-_RECENT_MESSAGES:]))
        if len(said) <= _OPENING_MESSAGES:
            doubt += _DOUBT
        elif any(has("recalling", each.text) for each in said):
            return False
        return future * doubt >= _CHECK_FROM

    @cached_property
    def _said(self) -> list[Message]:
        return [Message(each.text, self.places.work) for each in self.earlier]

    @cached_property
    def _bounds(self) -> list[Bound]:
        return bounds_of(self.message.clauses, self.places)

    @cached_property
    def _bound(self) -> Bound | None:
        return earliest(self._bounds)

    @cached_property
    def _has_finished(self) -> bool:
        """They have said so. A limit that went on a mere recollection does not count."""
        return any(
            said.stance.story < 0.5
            if each.outcome == "lifted"
            else each.outcome is None and said.stance.finished >= 0.5
            for each, said in zip(self.earlier, self._said, strict=True)
        )

    @property
    def _finished_only_a_part(self) -> bool:
        """「12話ぜんぶ見た」 is not the whole of a work that has 24."""
        message = self.message
        if message.stance.finished < _LIKELY or has("again", message.text):
            return False
        if any(has("ending", without(each.masked, "end_of_part")) for each in message.clauses):
            return False
        if message.names_an_early_volume:
            return "entirety" not in message.grammar.extents
        named = any(each.mentions and not has("unreal", each.text) for each in message.clauses)
        if not named or (bound := self._bound) is None or bound.kind != "at" or not bound.sure:
            return False
        return (bound.within or bound).last < len(self.places.story) - 1

    @property
    def _is_at_the_end(self) -> bool:
        """They have seen the work's last part, and speak of nothing beyond it."""
        bound, clauses = self._bound, self.message.clauses
        named = any(each.mentions for each in clauses) and not any(each.role.unseen > 0.5 for each in clauses)
        return bool(named and bound and bound.plain and bound.kind == "at" and bound.last == len(self.places.story) - 1)

    @property
    def _lifts(self) -> bool:
        message, stance = self.message, self.message.stance
        if stance.finished + stance.unfinished < SURE or message.is_of_another_work:
            return False
        said = any(
            each.stance.finished >= 0.5 and not (each.asks or each.is_of_someone_else or has("unreal", each.text))
            for each in message.clauses
        )
        # Leave to spoil that comes with a question may be for that question alone.
        plain = said and stance.finished >= SURE and not (message.asks and has("spoiler", message.text))
        arrived = self._is_at_the_end and stance.finished + stance.unfinished >= _LATER
        return arrived or (plain and not self._finished_only_a_part)

    def _stop_at(self, bound: Bound) -> Move:
        if bound.last < 0:
            return self._hold("unstarted" if bound.within or bound.kind == "before" else "unplaced")
        scene = self.places.story[bound.last]
        limit = Limit(up_to=scene.id, position=scene.position or 0, label=bound.label)
        return self._move("placed" if bound.exact and bound.kind == "at" else "rough", limit)

    def _hold(self, outcome: LimitOutcome, limit: Limit | None = None) -> Move:
        """Nothing of the story is told. She asks where the viewer is, but not over and over."""
        first, stance = self.places.story[0], self.message.stance
        asked = 0
        for each in self.earlier:
            asked = asked + 1 if each.outcome in _ASKING else asked if each.outcome in (None, "holding") else 0
        if outcome == "unplaced" and stance.unstarted > stance.midway:
            outcome = "unstarted"
        held = limit or Limit(up_to=first.id, position=first.position or 0, label="出だし", placed=False)
        return self._move("holding" if asked >= MOST_ASKED else outcome, held)

    def _move(self, outcome: LimitOutcome, limit: Limit | None) -> Move:
        more = self.message.asks or self.message.stance.story >= 0.5
        asks_more = more and outcome in ("placed", "rough", "lifted")
        return Move(LimitRead(outcome=outcome, counted_in=self.places.counted_in, asks_more=asks_more), limit)
