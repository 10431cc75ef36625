"""python -m benchmarks.preparing FOLDER: prepares each FOLDER/NAME.work.json, and says what was kept.

The replies come from FOLDER/NAME.jsonl. Prompts that have none are written under FOLDER/NAME/, a round at a time, and
are answered as `benchmarks.model_path.recorded` describes. The result is FOLDER/NAME.prepared.json.
"""

import argparse
import asyncio
import json
import os
import shutil
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

from benchmarks.model_path.recorded import Recording
from harness.models import Answer, ModelServer, Request, checked
from harness.preparing import kind_of
from sonna.models.settings import ModelSettings
from sonna.runtime.service import Ports
from sonna.settings import load
from sonna.works.importers.checking import problems
from sonna.works.importers.shelving import shelve
from sonna.works.library import read_work
from sonna.works.preparing.run import prepare
from sonna.works.preparing.status import Status
from sonna.works.work import Work

ENOUGH_LIES = 3


class Rounds:
    """Reading is round 1, checking facts and writing lies and opinions are round 2, and checking those is round 3.

    A prompt depends only on the replies of earlier rounds. So a missing reply is taken as empty, and the run goes
    on to find the rest of that round.
    """

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.calls = Counter[int]()
        self.chars = Counter[str]()
        self.open_round: int | None = None
        self._written = False

    def answer(self, request: Request) -> Answer | str:
        kind = kind_of(request)
        self._written |= kind in ("inventing", "opining")
        number = 1 if kind == "reading" else 3 if kind == "check" and self._written else 2
        self.calls[number] += 1
        if self.open_round is None or number <= self.open_round:
            answer = self.recording.answer(request.prompt)
            if answer.status == 200:
                self.chars.update(prompts=len(request.prompt), replies=len(answer.text))
                return answer
            self.open_round = number
        return str(checked(request)) if kind == "check" else json.dumps({"sections": [], "lies": [], "opinions": []})


def summary(before: Work, work: Work, status: Status) -> list[str]:
    def pair(name: str, counts: list[int]) -> str:
        return f"{name}: {counts[0]} imported, {counts[1]} prepared"

    both, lies = (before, work), Counter(lie.scene for lie in work.lies)
    labels = {scene.id: scene.label for scene in before.scenes}
    names = [scene.label for scene in work.scenes if scene.label and scene.label != labels[scene.id]]
    whole = sum(bool(lie.because and lie.details.place and lie.details.outcome and lie.theory) for lie in work.lies)
    return [
        pair("people", [sum(entity.kind == "person" for entity in each.entities) for each in both]),
        pair("facts", [len(each.facts) for each in both]),
        pair("facts with a reason", [sum(bool(fact.because) for fact in each.facts) for each in both]),
        f"moments named: {len(names)} ({'、'.join(names)})",
        f"moments with lies: {len(lies)}; with {ENOUGH_LIES} or more: {sum(n >= ENOUGH_LIES for n in lies.values())}",
        f"lies: {len(work.lies)}; with a reason, a place, an outcome and a theory: {whole}",
        f"opinions: {dict(Counter(opinion.on for opinion in work.opinions))}",
        *(f"left out, {cause}: {count}" for cause, count in status.refused.items()),
        f"calls with no usable reply: {status.unanswered}",
    ]


def measure(file: Path, *, configured: bool) -> bool:
    name, before = file.name.removesuffix(".work.json"), read_work(file)
    exchange = file.with_name(name)
    rounds = Rounds(Recording(file.with_name(f"{name}.jsonl"), exchange))
    with ExitStack() as stack:
        ports = Ports.at(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        if not configured:
            for stale in exchange.glob("*.prompt.txt"):
                stale.unlink()
            server = stack.enter_context(ModelServer(rounds.answer))
            others = dict.fromkeys(("SONNA_PREPARE_MODEL", "SONNA_CHECKER_MODEL"), "openai:recorded")
            others |= dict.fromkeys(("SONNA_REQUESTS_PER_MINUTE", "SONNA_REQUESTS_PER_DAY"), "0")
            stack.enter_context(patch.dict(os.environ, server.environment("openai", "recorded") | others))
        path = shelve(ports.home, before, replace=False).path
        status = asyncio.run(prepare(ports, before.id, load(ModelSettings).preparer))
        if not configured:
            rounds.recording.save()
        if missing := set(rounds.recording.missing):
            print(f"{name}: round {rounds.open_round} of 3: {len(missing)} prompts under {exchange} have no reply")
            return False
        shutil.copyfile(path, file.with_name(f"{name}.prepared.json"))
        work, found = read_work(path), problems(path)
    lines = [*summary(before, work, status), f"problems that `sonna works check` finds: {len(found)}", *found]
    if not configured:
        lines.append(f"calls by round: {' + '.join(map(str, rounds.calls.values()))}; characters: {dict(rounds.chars)}")
    print(f"{name}: {status.state} {status.detail or ''}", *lines, sep="\n  ")
    return status.state == "prepared" and bool(work.lies)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="outside the repository, since prompts and works quote their source")
    parser.add_argument("--configured", action="store_true", help="ask the configured models, not the recordings")
    options = parser.parse_args()
    if not (files := sorted(options.folder.glob("*.work.json"))):
        parser.error(f"{options.folder} has no NAME.work.json: copy an imported work's file there")
    met = [measure(file, configured=options.configured) for file in files]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
