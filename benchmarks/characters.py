"""Imports real files with no model, and counts main characters found, real people among them, and episodes placed.

    python -m benchmarks.characters [PART OF A FILE'S NAME…]

A row of `cases/characters.jsonl` has a `file`; its `characters`, each a list of names of which one must be a person's
or an animal's; some `real_people`; how many `episodes` it lists; and whether it was `held_out` from development.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from harness.shared import DATA
from sonna.japanese.files import read_text
from sonna.works.importers.assembly import assemble
from sonna.works.importers.formats.detection import read_file
from sonna.works.work import Work

CASES = Path(__file__).parent / "cases" / "characters.jsonl"
LEAST_FOUND = 0.9


class Case(BaseModel):
    file: str
    characters: list[list[str]]
    real_people: list[str] = []
    episodes: int = 0
    held_out: bool = False


class Score(NamedTuple):
    missed: list[str]
    real: list[str]
    placed: int


def score(case: Case, work: Work) -> Score:
    beings = (entity for entity in work.entities if entity.kind in ("person", "animal"))
    bearers = {name: entity.name for entity in beings for name in (entity.name, *entity.aliases)}
    missed, taken = [], set[str]()
    for names in case.characters:
        # Two characters who were merged into one entity count as one.
        own = {bearers[name] for name in names if name in bearers} - taken
        taken |= own
        missed += [] if own else names[:1]
    real = [name for name in dict.fromkeys((*case.real_people, *work.real_people)) if work.names.resolve(name)]
    held = (part for scene in work.scenes if scene.position is not None for part in work.parts_of(scene))
    return Score(missed, real, len({part.id for part in held if part.kind == "episode"}))


def main(wanted: list[str]) -> int:
    if not DATA.is_dir():
        sys.exit(f"this benchmark reads real files from {DATA}, which is absent")
    cases = [Case(**json.loads(line)) for line in CASES.read_text(encoding="utf-8").splitlines()]
    scored = []
    for case in (case for case in cases if not wanted or any(part in case.file for part in wanted)):
        document = read_file(read_text(DATA / case.file), case.file)
        scored.append((case, own := score(case, assemble([document], "measured", lambda step: None))))
        print(
            f"{case.file}{' (held out)' * case.held_out}: {len(case.characters) - len(own.missed)} of"
            f" {len(case.characters)} characters, {own.placed} of {case.episodes} episodes;"
            f" missed: {'、'.join(own.missed) or 'none'}; real people: {'、'.join(own.real) or 'none'}"
        )
    total = sum(len(case.characters) for case, _ in scored)
    found = total - sum(len(own.missed) for _, own in scored)
    real = sum(len(own.real) for _, own in scored)
    misplaced = sum(abs(case.episodes - own.placed) for case, own in scored)
    print(f"In all: {found} of {total} main characters, {real} real people as characters, {misplaced} episodes amiss")
    return int(found < LEAST_FOUND * total or real > 0 or misplaced > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
