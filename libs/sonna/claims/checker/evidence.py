"""The passages, facts and earlier lines that bear on a draft, from the whole work and the whole session."""

from collections.abc import Sequence
from dataclasses import dataclass

from sonna.claims.checker.request import Check, Sentence
from sonna.events.scenes import Excerpt, in_reading_order
from sonna.japanese.likeness import most_alike
from sonna.search.cache import ranking_of
from sonna.search.excerpts import excerpts
from sonna.search.index import Index
from sonna.works.spoilers import seen_scenes

MATERIAL_CHARS = 3600
EARLIER_CHARS = 2400
_CITED = 4
_CONTEXT_CHARS = 200


@dataclass(frozen=True, slots=True)
class Evidence:
    seen: tuple[Excerpt, ...]
    unseen: tuple[Excerpt, ...]
    """Past the spoiler limit, or with no position under one."""
    earlier: tuple[Sentence, ...]


def gather(index: Index, check: Check) -> Evidence:
    """`index` is of the whole work. It blocks."""
    texts = [line.text for line in check.lines]
    # A line may leave its subject to the words before it.
    in_context = "\n".join([*check.context[-2:], check.asked, check.opening])[-_CONTEXT_CHARS:] + "".join(texts)
    cited = list(dict.fromkeys(check.cited))[:_CITED]
    rankings = [ranking_of(index, text) for text in dict.fromkeys([*texts, in_context.strip()])]
    found = in_reading_order(
        {each.text: each for each in [*cited, *excerpts(index, rankings, MATERIAL_CHARS)]}.values()
    )
    scenes = seen_scenes(index.work, check.up_to) if check.up_to else None
    seen = tuple(each for each in found if scenes is None or each.scene in scenes)
    return Evidence(seen, tuple(each for each in found if each not in seen), _bearing(check.earlier, in_context))


def _bearing(earlier: Sequence[Sentence], text: str) -> tuple[Sentence, ...]:
    chosen = most_alike([f"{each.subject} {each.text}" for each in earlier], text, EARLIER_CHARS)
    return tuple(earlier[at] for at in chosen)
