"""How good an import is: what a work holds, what its sources held besides, and what would make it better."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from sonna.works.work import Frozen, Unread, Work

Help = Literal["characters", "plot", "episodes", "subtitles", "speakers", "model"]

_MAIN = 8
_FEW_MOMENTS = 8
_FEW_FACTS = 20
_FACTS_EACH = 3


class ReadSource(Frozen):
    title: str
    unread: list[Unread]


class ImportReport(Frozen):
    episodes: int
    chapters: int
    arcs: int
    moments: int
    """The scenes that have a position in the story."""
    unplaced: int
    """The scenes that have none and are no profiles. A spoiler limit leaves them out."""
    characters: int
    main_characters: list[str]
    facts: int
    lies: int
    is_thin: bool
    """Whether it has so few facts that most questions will find no answer."""
    sources: list[ReadSource]
    would_help: list[Help]
    """A page on the characters; a plot summary; a list of episodes; subtitles; subtitles that name their speakers;
    a model's preparing."""


def _would_help(work: Work, main: list[str]) -> Iterator[Help]:
    kinds = {source.kind for source in work.sources}
    told = [s for s in work.scenes if s.position is not None and any("。" in passage.text for passage in s.passages)]
    described = {scene.about for scene in work.scenes} | {fact.subject for fact in work.facts if fact.relation == "is"}
    on_them = sum(fact.subject in main for fact in work.facts)
    if not main or 2 * len(described.intersection(main)) < len(main) or on_them < _FACTS_EACH * len(main):
        yield "characters"
    if len(told) < _FEW_MOMENTS and not kinds & {"story", "subtitles"}:
        yield "plot"
    if work.medium == "screen" and "subtitles" not in kinds:
        if not any(part.kind == "episode" for part in work.parts):
            yield "episodes"
        yield "subtitles"
    subtitles = {source.id for source in work.sources if source.kind == "subtitles"}
    if subtitles and not any(fact.source in subtitles for fact in work.facts):
        yield "speakers"
    if 2 * len({lie.scene for lie in work.lies}) <= len(told):
        yield "model"


def report_on(work: Work) -> ImportReport:
    kinds = Counter(part.kind for part in work.parts)
    characters = [entity.name for entity in work.entities if entity.kind in ("person", "animal")]
    return ImportReport(
        episodes=kinds["episode"],
        chapters=kinds["chapter"],
        arcs=kinds["arc"],
        moments=sum(scene.position is not None for scene in work.scenes),
        unplaced=sum(scene.position is None and not scene.about for scene in work.scenes),
        characters=len(characters),
        main_characters=characters[:_MAIN],
        facts=len(work.facts),
        lies=len(work.lies),
        is_thin=len(work.facts) < _FEW_FACTS,
        sources=[ReadSource(title=source.title, unread=list(source.unread)) for source in work.sources],
        would_help=list(_would_help(work, characters[:_MAIN])),
    )
