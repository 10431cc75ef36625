"""A comparison's folder: its plan, and a log for each run. One that was interrupted goes on where it stopped."""

import json
import random
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import product
from pathlib import Path

from pydantic import Field, ValidationError

from sonna.errors import Mistake, NotFound, explain
from sonna.evaluation.conditions import Setup
from sonna.japanese.files import read_text
from sonna.rehearsal.running import Condition, rehearse
from sonna.rehearsal.scenario import Scenario
from sonna.storage import write_atomically
from sonna.works.work import Frozen

FORMAT = 1
RECORD = "comparison.json"


class Run(Frozen):
    number: int
    """Its place in the shuffled order."""
    case: str
    condition: str
    seed: int
    """The same under every condition, which pairs a run with the baseline's."""
    done: bool = False
    broken: dict[str, str] = Field(default_factory=dict)
    """How each of the scenario's expectations broke."""
    violated: dict[str, str] = Field(default_factory=dict)
    """How each of the invariants broke, such as that nothing private leaks."""

    @property
    def passed(self) -> bool:
        return not (self.broken or self.violated)

    @property
    def path(self) -> Path:
        """Of its log, within the comparison's folder."""
        return Path("runs", f"{self.number:03}", f"{self.case}.jsonl")


class Comparison(Frozen):
    format: int
    started_at: datetime
    seed: int
    silent: bool
    conditions: tuple[Setup, ...]
    """The first is the baseline."""
    left_out: dict[str, str]
    scenarios: tuple[Scenario, ...]
    runs: tuple[Run, ...]


def plan(
    scenarios: Sequence[Scenario],
    conditions: Sequence[Setup],
    left_out: dict[str, str],
    *,
    repeats: int,
    seed: int,
    silent: bool,
) -> Comparison:
    """The order is shuffled, so that a server's slow spell falls on no one condition."""
    cases = [scenario.id for scenario in scenarios]
    if twice := next((case for case in cases if cases.count(case) > 1), None):
        raise Mistake(f"two scenarios have the id {twice!r}: give each an id of its own")
    if silent and len({setup.voice for setup in conditions}) > 1:
        raise Mistake("the conditions differ in their voice, which --silent would not use: leave it out")
    order = list(product(cases, conditions, range(seed, seed + repeats)))
    random.Random(seed).shuffle(order)
    return Comparison(
        format=FORMAT,
        started_at=datetime.now(UTC),
        seed=seed,
        silent=silent,
        conditions=tuple(conditions),
        left_out=left_out,
        scenarios=tuple(scenarios),
        runs=tuple(
            Run(number=number, case=case, condition=setup.name, seed=own)
            for number, (case, setup, own) in enumerate(order, 1)
        ),
    )


def carry_out(comparison: Comparison, folder: Path, home: Path) -> Iterator[Run]:
    """Does the runs that are not done yet. Each is given once the folder has it."""
    scenarios = {scenario.id: scenario for scenario in comparison.scenarios}
    setups = {setup.name: setup for setup in comparison.conditions}
    runs = list(comparison.runs)
    for index, run in enumerate(runs):
        if run.done:
            continue
        setup = setups[run.condition]
        condition = Condition(setup.writing, setup.voice, run.seed, comparison.silent)
        result = rehearse(scenarios[run.case], home, condition, keep=folder / run.path.parent)
        broken, violated = (
            {each.that: each.broken for each in outcomes if each.broken}
            for outcomes in (result.outcomes, result.invariants)
        )
        runs[index] = run.model_copy(update={"done": True, "broken": broken, "violated": violated})
        save(comparison.model_copy(update={"runs": tuple(runs)}), folder)
        yield runs[index]


def save(comparison: Comparison, folder: Path) -> None:
    # A scenario's meaning depends on which of its keys were given.
    scenarios = [each.model_dump(mode="json", exclude_unset=True) for each in comparison.scenarios]
    data = comparison.model_dump(mode="json") | {"scenarios": scenarios}
    write_atomically(folder / RECORD, json.dumps(data, ensure_ascii=False, indent=1).encode())


def load_comparison(folder: Path) -> Comparison:
    if not (path := folder / RECORD).is_file():
        raise NotFound(f"{folder} holds no comparison: name a folder that `sonna compare` wrote")
    try:
        comparison = Comparison.model_validate_json(read_text(path))
    except ValidationError as error:
        raise Mistake(f"{path} is damaged ({explain(error, 1)}): restore it, or compare anew") from None
    if comparison.format != FORMAT:
        raise Mistake(f"{path} has a format that this Sonna does not know: upgrade Sonna")
    return comparison
