"""Examples that a larger model writes. They bring the variety of wording that the composer lacks."""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import yaml

from sonna.claims.extraction.prompt import CLAIM_FORMAT, CLAIMS_SCHEMA, json_object, parse_claims
from sonna.errors import Mistake
from sonna.extractor.examples import Example
from sonna.extractor.labels import labelled
from sonna.models.client import Models
from sonna.models.provider import ModelFailure, Prompt
from sonna.works.work import Work

EXAMPLES_PER_CALL = 8
_MAX_TOKENS = 2000
_QUOTA_WAIT_S = 120
_FAILURES_IN_A_ROW = 3

_WORDS = yaml.safe_load((Path(__file__).parent / "data" / "teacher.yaml").read_text(encoding="utf-8"))
_SYSTEM: str = _WORDS["system"].replace("{count}", str(EXAMPLES_PER_CALL)).replace("{format}", CLAIM_FORMAT)
_EXAMPLE = {
    "type": "object",
    "properties": {"viewer": {"type": "string"}, "line": {"type": "string"}, "claims": CLAIMS_SCHEMA},
    "required": ["viewer", "line", "claims"],
}
_SCHEMA = {"type": "object", "properties": {"examples": {"type": "array", "items": _EXAMPLE}}, "required": ["examples"]}


async def taught(
    models: Models, teacher: str, works: Sequence[Work], calls: int, seed: int, progress: Callable[[str], None]
) -> list[Example]:
    """Takes the works in turn. A teacher that gives out midway loses nothing that it wrote."""
    chance = random.Random(seed)
    examples: list[Example] = []
    failures = 0
    for call in range(calls):
        work, kind = works[call % len(works)], chance.choice(list(_WORDS["kinds"]))
        try:
            asked = _prompt(work, kind, chance)
            reply = await models.complete(teacher, asked, background=True, wait_s=_QUOTA_WAIT_S, timeout_s=300)
        except ModelFailure as failure:
            failures += 1
            if failure.kind in ("key", "no_model") and not examples:
                raise Mistake(f"the teacher {teacher} cannot be used: {failure}") from None
            progress(f"Teacher, call {call + 1}/{calls}: {failure}")
            if failures == _FAILURES_IN_A_ROW:
                progress("Going on without the teacher")
                break
            continue
        failures = 0
        examples += _examples(reply.text, work, kind)
        progress(f"Teacher, call {call + 1}/{calls}: {len(examples)} examples so far")
    return examples


def _prompt(work: Work, kind: str, chance: random.Random) -> Prompt:
    scene = chance.choice(work.scenes)
    passage = chance.choice(scene.passages).text if scene.passages else scene.title
    given = {"work": work.title, "characters": scene.entities[:6], "passage": passage, "kind": _WORDS["kinds"][kind]}
    return Prompt(_SYSTEM, json.dumps(given, ensure_ascii=False), _SCHEMA, _MAX_TOKENS)


def _examples(reply: str, work: Work, kind: str) -> Iterator[Example]:
    """An example with one bad claim is dropped whole: without that claim it would teach the model to miss one."""
    rows = (json_object(reply) or {}).get("examples")
    for row in rows if isinstance(rows, list) else ():
        match row:
            case {"viewer": str(message), "line": str(line), "claims": list(written)}:
                claims = parse_claims(written, line)
                if claims is None or len(claims) != len(written):
                    continue
                if example := labelled(work, message, line, claims, "teacher", f"taught-{kind}" if claims else None):
                    yield example
