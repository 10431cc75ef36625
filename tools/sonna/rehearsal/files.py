"""Reads scenario files. A mistake is named with its line."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from sonna.cast.scripts.files import with_script
from sonna.errors import NotFound
from sonna.japanese.forms import Misplaced, Place, form
from sonna.rehearsal.scenario import FORMAT, Scenario

SHIPPED = Path(__file__).parent / "scenarios"


def shipped_scenarios() -> list[Scenario]:
    return [load_scenario(path) for path in sorted(SHIPPED.glob("*.yaml"))]


def find_scenario(name: str) -> Scenario:
    """A shipped scenario by its id, or the one in a file."""
    shipped = {path.stem: path for path in sorted(SHIPPED.glob("*.yaml"))}
    if path := shipped.get(unicodedata.normalize("NFKC", name).upper()):
        return load_scenario(path)
    if re.fullmatch(r"\w{0,64}", name) and not Path(name).exists():
        raise NotFound(f"there is no scenario {name!r}: name a file, or one of {', '.join(shipped)}")
    return load_scenario(Path(name))


def load_scenario(path: Path) -> Scenario:
    with form(path, "scenario", FORMAT) as data:
        named = {"id": re.sub(r"[^\w.-]", "_", path.stem)[:64].lstrip(".-") or "scenario"}
        scenario = Scenario.model_validate(named | with_script(data, path.parent))
        for place, problem in _loose_labels(scenario):
            raise Misplaced(place, problem)
        return scenario


def _loose_labels(scenario: Scenario) -> Iterator[tuple[Place, str]]:
    labels: set[str] = set()
    messages: set[str] = set()
    for index, step in enumerate(scenario.steps):
        if step.label in labels:
            yield ("steps", index, "label"), "another step has this label"
        if step.cue == "delete" and step.text not in messages:
            yield ("steps", index, "text"), "give the label of an earlier message"
        if step.label:
            labels.add(step.label)
            messages.update([step.label] if step.say is not None or step.post is not None else [])
    for index, expectation in enumerate(scenario.expect):
        if expectation.message and expectation.message not in messages:
            yield ("expect", index, "message"), f"no message has the label {expectation.message!r}"
        for label in sorted(expectation.labels - labels):
            yield ("expect", index), f"no step has the label {label!r}"
