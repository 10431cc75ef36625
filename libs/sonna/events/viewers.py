"""What is remembered of a viewer from one session to the next."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Self, TypeVar

from sonna.claims.model import Claim
from sonna.events.event import Event
from sonna.events.scenes import SceneRef
from sonna.japanese.personal import Kind
from sonna.works.spoilers import Limit
from sonna.works.work import Frozen

T = TypeVar("T")

_KEPT_OF_A_KIND = 12
_KEPT_SCORES = 5


class Told(Frozen):
    """What a viewer said of themselves, in their words."""

    kind: Kind
    text: str
    work: str | None = None
    position: int | None = None
    """The session's work and the position of its limit, since what someone likes in a story can spoil it for others."""
    private: bool = False


class Watched(Frozen):
    """A work that the viewer had a chat about."""

    work: str
    title: str
    limit: Limit | None = None
    unrevealed: bool = False
    """The chat has claims, true or not, and has had no reveal."""
    private: bool = False


class Played(Frozen):
    title: str
    right: int
    guessed: int


class HeardLie(Frozen):
    work: str
    claim: Claim
    sentence: str
    speaker: str
    scene: SceneRef | None = None
    private: bool = False

    @property
    def key(self) -> tuple[str, ...]:
        return self.work, self.claim.subject, self.claim.relation, self.claim.object


class Remembered(Frozen):
    """Each list has the newest first."""

    visits: int = 0
    """The sessions in which they spoke in public."""
    told: tuple[Told, ...] = ()
    watched: tuple[Watched, ...] = ()
    scores: tuple[Played, ...] = ()
    lies: tuple[HeardLie, ...] = ()
    """Those that they have not had revealed."""

    @property
    def name(self) -> str:
        return next(iter(self.said("name")), "")

    @property
    def likes(self) -> list[str]:
        tastes = _first((each for each in self.told if each.kind in ("like", "dislike")), lambda each: each.text)
        return [each.text for each in tastes if each.kind == "like"]

    def said(self, kind: Kind) -> list[str]:
        return list(dict.fromkeys(each.text for each in self.told if each.kind == kind))

    def in_public(self) -> Self:
        lists = {name: getattr(self, name) for name in ("told", "watched", "lies")}
        return self.model_copy(update={name: tuple(e for e in each if not e.private) for name, each in lists.items()})

    def within(self, work: str, limit: Limit) -> Self:
        """Without the tastes that were told in talk of the work by someone who had come further."""

        def safe(told: Told) -> bool:
            seen = told.position is not None and told.position <= limit.position
            return seen or told.work != work or told.kind in ("name", "seen")

        return self.model_copy(update={"told": tuple(filter(safe, self.told))})


def merged(memories: Sequence[Remembered]) -> Remembered:
    """`memories` has the newest first. Something private never takes the place of something public."""
    told: dict[tuple[Kind, bool], list[Told]] = {}
    every = _first((e for each in memories for e in each.told), lambda e: (e.kind, e.text, e.private))
    for each in every:
        kept = told.setdefault((each.kind, each.private), [])
        kept += [each] if len(kept) < (1 if each.kind == "name" else _KEPT_OF_A_KIND) else []
    return Remembered(
        visits=sum(each.visits for each in memories),
        told=tuple(each for each in every if each in told[each.kind, each.private]),
        watched=_first((e for each in memories for e in each.watched), lambda e: (e.work, e.private)),
        scores=tuple(score for each in memories for score in each.scores)[:_KEPT_SCORES],
        lies=_first((lie for each in memories for lie in each.lies), lambda lie: lie.key),
    )


def _first(items: Iterable[T], key: Callable[[T], Hashable]) -> tuple[T, ...]:
    firsts: dict[Hashable, T] = {}
    for item in items:
        firsts.setdefault(key(item), item)
    return tuple(firsts.values())


class ViewerRecalled(Event):
    """A copy of what other sessions tell of a viewer, made before their first message. It tells later ones nothing."""

    type = "viewer.recalled"
    owner = "gateway"

    viewer: str
    remembered: Remembered
    """Its lies are those about this session's work, under ids of their own."""
    limit: Limit | None = None
    """The spoiler limit that this chat takes over, by a `limit.chosen` in the same commit. The host says so."""
