"""Gathers examples from every source, and splits them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sonna.cast.files import load_cast
from sonna.claims.extraction.settings import is_model
from sonna.errors import Mistake
from sonna.extractor.composing import composed
from sonna.extractor.examples import Example
from sonna.extractor.recordings import recorded
from sonna.extractor.splitting import Split, held_out_works, split
from sonna.extractor.teacher import taught
from sonna.models.client import Models
from sonna.runtime.store import Store
from sonna.works.work import Work

Progress = Callable[[str], None]


@dataclass(frozen=True, slots=True)
class Wanted:
    works: Sequence[str] = ()
    """By default every installed work."""
    test_works: Sequence[str] = ()
    turns: int = 540
    """Of the composer's, shared among the works."""
    sessions: bool = True
    teacher: str | None = None
    teacher_calls: int = 30
    seed: int = 0


async def gather(store: Store, wanted: Wanted, progress: Progress) -> Split:
    library = store.ports.library
    named = dict.fromkeys([*wanted.works, *wanted.test_works])
    works = list(
        {work.id: work for work in [*(() if wanted.works else library.works()), *map(library.get, named)]}.values()
    )
    test_works = wanted.test_works or held_out_works([work.id for work in works])
    if all(work.id in test_works for work in works):
        raise Mistake("the split is by work, and no work is left to train on: name at least two, and test on fewer")
    if wanted.teacher and not is_model(wanted.teacher):
        raise Mistake(f"{wanted.teacher!r} names no teacher: write gemini:NAME or openai:NAME")

    examples = await _from_teacher(store, wanted, works, progress)
    if wanted.sessions:
        examples += await _from_sessions(store, works, progress)
    cast = load_cast(store.ports.home)
    for work in works if wanted.turns else ():
        progress(f"Composing lines about {work.title}")
        examples += composed(work, cast, max(1, wanted.turns // len(works)), wanted.seed)
    found = split(examples, test_works, wanted.seed)
    if not found.train or not found.test:
        raise Mistake(f"no examples are left to {'test' if found.train else 'train'} on: raise --turns, or add works")
    return found


async def _from_teacher(store: Store, wanted: Wanted, works: Sequence[Work], progress: Progress) -> list[Example]:
    if not wanted.teacher:
        return []
    models = Models(store.ports.redis)
    try:
        return await taught(models, wanted.teacher, works, wanted.teacher_calls, wanted.seed, progress)
    finally:
        await models.close()


async def _from_sessions(store: Store, works: Sequence[Work], progress: Progress) -> list[Example]:
    by_id = {work.id: work for work in works}
    examples: list[Example] = []
    for summary in sorted(await store.summaries(), key=lambda summary: summary.first.at):
        if (pinned := summary.started.work) and pinned.id in by_id:
            try:
                examples += recorded(await store.read(summary.started.session), by_id[pinned.id])
            except Mistake as mistake:
                progress(f"Leaving out session {summary.started.session}: {mistake}")
    progress(f"Read {len(examples):,} lines from recorded sessions")
    return examples
