"""What a message does to the limit. Any doubt stops it earlier, and only the viewer's own progress loosens it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sonna.director.limits import evidence
from sonna.director.limits.bounds import SURE, Bound, bounds_of, earliest
from sonna.director.limits.evidence import (
    CERTAIN,
    OPENING_MESSAGES,
    is_of_viewing,
    is_stated,
    names_the_ending,
    recalls,
)
from sonna.director.limits.matching import LAST_QUARTER
from sonna.director.limits.mentions import MAX_CHARS, Message, masked_example
from sonna.director.limits.places import TOLD_PLACE, Places
from sonna.director.limits.reading import NAME, stance_of
from sonna.director.limits.words import has
from sonna.events.limits import Firmness, LimitOutcome, LimitRead
from sonna.search.cues import fold
from sonna.works.spoilers import Limit

MOST_ASKED = 2
"""How many times running she asks where the viewer is."""
_LIKELY, _LATER = 0.5, 0.8
_LIMIT_FROM = (0.4, 0.6, _LATER)
"""The chance from which the first message, the second, and any other is a limit. Viewers say so early."""
_DOUBT = 0.1
"""Below this chance, a reading is not pursued."""
_CHECK_FROM = 0.09
"""Of the chance that a message asks about the future, times the chance that the first or a recent one was a limit."""
_RECENT_MESSAGES = 3
_STOPPED_SHORT_BY = 2
"""How many scenes a limit may lie before the place that the viewer meant."""
_PLACING = ("placed", "rough")
_BARE_NUMBER = re.compile("([0-9]{1,4})((?:です|まで|くらい|ぐらい|かな|だよ|[。!?])*)")
_ASKING = ("unplaced", "unstarted", "waiting", "checking")


class Earlier(NamedTuple):
    """One of the chat's earlier messages."""

    text: str
    """Empty for a choice in the page or through the API."""
    outcome: LimitOutcome | None
    firmness: Firmness = "firm"


class Move(NamedTuple):
    read: LimitRead
    limit: Limit | None


def move(
    text: str, places: Places, limit: Limit | None, earlier: Sequence[Earlier] = (), *, finished: bool = False
) -> Move | None:
    """None for an ordinary message. `finished`: the chat was started as one of a viewer who has."""
    if limit and not limit.placed and (bare := _BARE_NUMBER.fullmatch(fold(text))):
        text = bare[1] + ("章" if places.counted_in == "chapter" else "話") + bare[2]
    was: Firmness = next((each.firmness for each in reversed(earlier) if each.outcome), "firm")
    chat = _Chat(Message(text, places.work), places, earlier, was if limit else None)
    if limit is None:
        return chat.without_a_limit(finished=finished)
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
    was: Firmness | None
    """Of the limit that is in force, if one is."""

    def without_a_limit(self, *, finished: bool) -> Move | None:
        stance = self.message.stance
        # Most messages end here, before the earlier ones are read again.
        of_progress = stance.unfinished >= _DOUBT or stance.finished >= _LIKELY
        if not (of_progress or stance.future >= _DOUBT) or self.message.is_of_another_work:
            return None
        if of_progress and self._is_a_limit:
            if self._firmness != "faint":
                return self._stop_at(self._bound) if self._bound else self._hold("unplaced")
            if not (finished or any(each.outcome == "lifted" for each in self.earlier)):
                return self._hold("checking")
        return self._hold("checking") if self._is_in_doubt else None

    def while_waiting(self, limit: Limit) -> Move | None:
        message, stance, bound = self.message, self.message.stance, self._bound
        checked = bool(self.earlier) and self.earlier[-1].outcome == "checking"
        assents = checked and has("assent", message.text) and stance.unfinished < _LIKELY
        if assents or self._lifts or self._lapses(limit):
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
        if self._lifts or self._lapses(limit):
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
        if self._firmness != "firm" and recalls(message) and (met := self.places.met_at(message.text)) > now + 1:
            # By the names alone, since a search for the words could overshoot.
            return self._stop_at(Bound("recalled", met - 1, TOLD_PLACE))
        # She stopped short on purpose, so a scene that the viewer tells of may well lie just beyond.
        placings = [each.outcome for each in self.earlier if each.outcome in _PLACING]
        if placings[-1:] == ["rough"] and stance.story >= SURE and not message.asks and (bound := self._bound):
            return self._stop_at(bound) if bound.kind == "recalled" and bound.sure and bound.last > now else None
        return None

    def _looks_ahead(self, now: int) -> bool:
        """It asks about the future, about the ending, or about someone who comes after the scene `now`."""
        future, text = self.message.stance.future, self.message.text
        asked = [clause.text for clause in self.message.clauses if clause.asks]
        far = any(has("ending", each) or has("hereafter", each) or self.places.met_at(each) > now for each in asked)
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

    @cached_property
    def _firmness(self) -> Firmness:
        """Of the limit after this message. Saying so, or asking about the future, bears an unsure one out."""
        message, asks_ahead = self.message, self.message.stance.future >= _DOUBT
        if self.was is None:
            own = evidence.firmness_of(message, self._said, placed=bool(self._bound and self._bound.last >= 0))
            return "inferred" if own == "faint" and asks_ahead else own
        if self.was == "firm" or is_stated(message) or asks_ahead:
            return "firm"
        unanswered = (said for each, said in zip(self.earlier, self._said, strict=True) if each.outcome is None)
        viewing, bound = is_of_viewing(message), self._bound
        if (viewing and bound and bound.plain) or any(each.stance.future >= _DOUBT for each in unanswered):
            return "firm"
        return "inferred" if viewing or bound else self.was

    def _lapses(self, limit: Limit) -> bool:
        """She was not sure of the limit, and the viewer talks as one who has none."""
        if self._firmness == "firm":
            return False
        if self.was == "faint" and not has("ending", self.message.text):
            # Whoever is midway would have answered her question.
            answers = self._bound and self._bound.sure and self._bound.kind != "recalled"
            return not answers and self.message.stance.unfinished < _LIKELY
        # Whoever is midway remarks on what they have seen too, but has not yet had time to forget it.
        told = [each.text for each in (self._said[-1], self.message) if recalls(each)]
        forgets = not limit.placed and len(told) > 1 and any(has("recalling", each) for each in told)
        return forgets or self._recalls_the_end(self.message, self._index_of(limit) + _STOPPED_SHORT_BY)

    def _recalls_the_end(self, message: Message, beyond: int = 0) -> bool:
        """Or someone who first comes in the story's last quarter, and after the scene `beyond`."""
        late = max(LAST_QUARTER * len(self.places.story), beyond + 1)
        return recalls(message) and (names_the_ending(message) or self.places.met_at(message.text) >= late)

    def _index_of(self, limit: Limit) -> int:
        return next(at for at, scene in enumerate(self.places.story) if scene.id == limit.up_to)

    @property
    def _is_a_limit(self) -> bool:
        message, stance, at = self.message, self.message.stance, min(len(self.earlier), OPENING_MESSAGES)
        # A word of progress beside a place that really is in the work needs little help from the classifier.
        backed = at < OPENING_MESSAGES and self._bound and self._bound.plain and stance.unfinished > stance.finished
        likely = backed or stance.unfinished >= _LIMIT_FROM[at] or self._finished_only_a_part
        likely = likely and (not self._knows_the_end or (stance.unfinished >= CERTAIN and is_stated(message)))
        return likely and not (evidence.only_asks(message) or self._is_at_the_end)

    @property
    def _is_in_doubt(self) -> bool:
        """The viewer asks what is going to happen, has recalled nothing, and may have said that they are midway."""
        future, said = self.message.stance.future, self._said
        if future < _DOUBT or not said or self._knows_the_end:
            return False
        doubt = max(each.stance.unfinished for each in (said[0], *said[-_RECENT_MESSAGES:]))
        doubt += _DOUBT if len(said) <= OPENING_MESSAGES else 0
        return future * doubt >= _CHECK_FROM and not any(has("recalling", each.text) for each in said)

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
    def _knows_the_end(self) -> bool:
        """They have said or chosen so, or have recalled it. A limit that merely lapsed does not count."""
        return any(
            self._recalls_the_end(said)
            or (each.outcome in (None, "lifted") and said.stance.finished >= _LIKELY)
            or (each.outcome == "lifted" and (not each.text or has("assent", said.text)))
            for each, said in zip(self.earlier, self._said, strict=True)
        )

    @property
    def _finished_only_a_part(self) -> bool:
        """「12話ぜんぶ見た」 is not the whole of a work that has 24."""
        message = self.message
        if message.stance.finished < _LIKELY or has("again", message.text) or names_the_ending(message):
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
        asks_more, firmness = more and outcome in (*_PLACING, "lifted"), self._firmness if limit else "firm"
        read = LimitRead(outcome=outcome, counted_in=self.places.counted_in, asks_more=asks_more, firmness=firmness)
        return Move(read, limit)
