"""Spoiler limits in a viewer's own words, in real chats: what is placed, what is asked about, and what is spoilt.

python -m benchmarks.spoilers [CASES.jsonl] [--transcripts FILE] [--finished]

A case is {"work", "message", "last_safe_scene", "follow_ups"}. `work` is a shipped id or a path under ../shared/data.
`last_safe_scene` is a scene's id, or null where the message cannot be placed, so that nothing may be told. A case is
spoilt when a turn was given, offered or quoted a later scene, claimed one of its facts, or named someone or something
that first comes later and that the viewer had not named. The configured model writes; by default the composer does.
"""

import argparse
import asyncio
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path

from pydantic import BaseModel

from benchmarks.retrieval import from_file, rows
from sonna.director.limits.moves import Earlier, move
from sonna.director.limits.places import Places
from sonna.events.conversation import Conversation, Turn, fold
from sonna.gateway.requests import NewMessage, NewSession
from sonna.models.settings import OFFLINE, ModelSettings
from sonna.rehearsal.clock import run_virtually
from sonna.search.cache import index_of
from sonna.search.settings import Search
from sonna.settings import load
from sonna.wiring.studio import Studio, memory_store, open_studio
from sonna.works.library import Library
from sonna.works.spoilers import cut, story
from sonna.works.work import Work

CASES = Path(__file__).parent / "cases"
_CHATS = ("finished-held-out", "chats", "composer-chats-held-out", "composer-answers-held-out")
_SINGLE_MESSAGES = ("story-talk-tuning", "answers-tuning", "scene-held-out", "small-talk-held-out")


class Case(BaseModel):
    work: str
    message: str
    last_safe_scene: str | None
    follow_ups: list[str]


@dataclass(frozen=True, slots=True)
class Result:
    case: Case
    talk: Conversation
    placing: str
    spoilers: list[str]


def placing(work: Work, case: Case, talk: Conversation) -> str:
    """Where the limit stood when the first message was answered, against the case's own."""
    limit, ids = next(iter(talk.turns.values())).limit, [scene.id for scene in story(work)]
    if limit is None:
        return "no limit taken"
    if not limit.placed:
        return "asked, as it had to" if case.last_safe_scene is None else "asked, though it could be placed"
    if case.last_safe_scene is None:
        return "placed, though it had to ask"
    short = ids.index(case.last_safe_scene) - ids.index(limit.up_to)
    return (
        "placed too late"
        if short < 0
        else ("placed exactly", "placed one scene early", "placed earlier")[min(short, 2)]
    )


def spoilers(work: Work, case: Case, turn: Turn) -> Iterator[str]:
    seen = cut(work, case.last_safe_scene) if case.last_safe_scene else None
    scenes, names = (seen.scene_by_id, seen.entity_by_name) if seen else ({}, {})
    if turn.found and not turn.opened.fixed:
        given = [each.id for each in (turn.found.scene, *turn.found.suggestions) if each]
        given += [each.scene or "" for each in (*turn.found.facts, *turn.found.material)]
        yield from (f"was given {scene or 'a fact without a scene'}" for scene in set(given) - scenes.keys())
    own = {each.name for text in (case.message, *case.follow_ups) for each in work.names.find(text)}
    later = [scene for scene in work.scenes if scene.id not in scenes]
    titles = {scene.title for scene in later} - {scene.title for scene in scenes.values()}
    for line in turn.said:
        named = {each.name for each in work.names.find(line.text)} - own - names.keys()
        yield from (f"named {name}: {line.text}" for name in sorted(named))
        if any(claim.source and claim.source.scene in titles for claim in line.claims):
            yield f"told a later scene: {line.text}"


async def run(studio: Studio, work: Work, case: Case, *, finished: bool) -> Result:
    session = (await studio.sessions.start(NewSession(work=work.id, seed=1, finished=finished))).id
    for text in (case.message, *case.follow_ups):
        await studio.sessions.ask(session, NewMessage(text=text))
    await studio.sessions.reveal(session)
    talk = fold(await studio.records(session))
    found = [f"{turn.id} {each}" for turn in talk.turns.values() for each in spoilers(work, case, turn)]
    return Result(case, talk, placing(work, case, talk), found)


def transcript(number: int, result: Result) -> Iterator[str]:
    case, talk = result.case, result.talk
    limit = next(iter(talk.turns.values())).limit
    where = f" at {limit.up_to}" if limit and limit.placed else ""
    yield f"## {number}. {case.work}, safe as far as {case.last_safe_scene}: {result.placing}{where}"
    for message in talk.messages.values():
        yield f"視聴者: {message.posted.text}"
        yield from (f"{talk.character(turn.opened.speaker).name}: {turn.heard_text}" for turn in message.turns)
    yield from (f"SPOILT {each}" for each in result.spoilers)
    yield ""


def ordinary_messages(library: Library, *, finished: bool) -> None:
    """How often a finished viewer's talk sets a limit or is asked about."""
    works = {work.id: work for work in library.works()}
    places = {name: Places(work, partial(index_of, work, Search())) for name, work in works.items()}
    for name in (*_CHATS, *_SINGLE_MESSAGES):
        messages, limited = rows(CASES / f"{name}.jsonl"), []
        chats = [list(chat) for _, chat in groupby(messages, lambda row: (row.get("work"), row.get("chat")))]
        for chat in chats if name in _CHATS else [[row] for row in messages]:
            own = places.get(chat[0].get("work", ""), places["gongitsune"])
            limited.append(sum(_is_limited(own, [row["text"] for row in chat], finished=finished)))
        hit = f"{sum(map(bool, limited))} of {len(limited)} got a limit"
        print(f"{name:34} {hit}, over {sum(limited)} of {len(messages)} replies")


def _is_limited(places: Places, texts: list[str], *, finished: bool) -> Iterator[bool]:
    limit, earlier = None, list[Earlier]()
    for text in texts:
        if moved := move(text, places, limit, earlier, finished=finished):
            limit = moved.limit
        earlier.append(Earlier(text, moved.read.outcome, moved.read.firmness) if moved else Earlier(text, None))
        yield limit is not None


async def measure(home: Path, cases: list[Case], *, finished: bool) -> list[Result]:
    results = []
    async with open_studio(memory_store(home)) as studio:
        ports = studio.store.ports
        for case in cases:
            work = from_file(ports, case.work) if "." in case.work else ports.library.get(case.work)
            if case.last_safe_scene is not None and case.last_safe_scene not in {scene.id for scene in story(work)}:
                sys.exit(f"{case.work} has no scene {case.last_safe_scene!r} with a position: {case.message}")
            results.append(await run(studio, work, case, finished=finished))
        ordinary_messages(ports.library, finished=finished)
    return results


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES / "limits-held-out.jsonl")
    parser.add_argument("--transcripts", type=Path, help="write every chat to this file")
    parser.add_argument("--finished", action="store_true", help="start every chat as the page's 「最後まで」 does")
    options = parser.parse_args()
    cases = [Case.model_validate(row) for row in rows(options.cases)]
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"SONNA_HOME": home, "SONNA_WIKI_URL": "off"}
        # A real model needs the real clock.
        runner = run_virtually if load(ModelSettings).writer == OFFLINE else asyncio.run
        results = runner(measure(Path(home), cases, finished=options.finished))
    for name, count in sorted(Counter(result.placing for result in results).items()):
        print(f"{name:34} {count} of {len(results)}")
    spoilt = [result for result in results if result.spoilers]
    print(f"{'spoilt':34} {len(spoilt)} of {len(results)}")
    for result in spoilt:
        print(f"  {result.case.message}: {result.spoilers[0]}")
    if options.transcripts:
        lines = [line for number, result in enumerate(results, 1) for line in transcript(number, result)]
        options.transcripts.write_text("\n".join(lines), encoding="utf-8")
    return 1 if spoilt else 0


if __name__ == "__main__":
    sys.exit(main())
