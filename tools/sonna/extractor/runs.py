"""A training run's folder: its plan, its checkpoints, the finished adapter, and the exports."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from sonna.claims.extraction import prompt
from sonna.errors import Conflict, Mistake, NotFound, explain
from sonna.extractor.base import fetch_base, read_json
from sonna.extractor.conversion import Precision, write_gguf
from sonna.storage import write_atomically
from sonna.works.work import Frozen

_DIGESTS = {"examples_digest": "other examples", "prompt_digest": "another prompt"}


class Plan(Frozen):
    """All that a run's result depends on. A run resumes only under the same plan."""

    format: Literal[1] = 1
    base: str
    """A name on the Hugging Face Hub, or a folder."""
    revision: str | None = None
    examples_digest: str
    prompt_digest: str
    rank: int
    alpha: int
    learning_rate: float
    epochs: float
    steps: int | None
    batch: int
    accumulate: int
    seed: int


@dataclass(frozen=True, slots=True)
class Run:
    folder: Path

    @property
    def adapter(self) -> Path:
        """It exists once training has finished."""
        return self.folder / "adapter"

    @property
    def checkpoints(self) -> Path:
        return self.folder / "checkpoints"

    def last_checkpoint(self) -> Path | None:
        """The trainer writes its state last, so a checkpoint that was cut short has none."""
        whole = []
        for path in self.checkpoints.glob("checkpoint-*"):
            try:
                whole.append((read_json(path / "trainer_state.json")["global_step"], path))
            except Mistake:
                continue
        return max(whole)[1] if whole else None

    def plan(self) -> Plan:
        if not (path := self.folder / "run.json").is_file():
            raise NotFound(f"{self.folder} holds no training run: name the --out of `sonna extractor train`")
        try:
            return Plan.model_validate(read_json(path))
        except ValidationError as error:
            raise Mistake(f"{path}: {explain(error)}: restore it, or upgrade Sonna") from None

    def begin(self, plan: Plan) -> None:
        """Never overwrites what another plan has trained."""
        if self.adapter.exists() or self.last_checkpoint():
            earlier = self.plan()
            for name in Plan.model_fields:
                if (was := getattr(earlier, name)) != getattr(plan, name):
                    what = _DIGESTS.get(name, f"{name.replace('_', ' ')} {was}")
                    raise Conflict(f"{self.folder} holds a run with {what}: repeat its options, or give a new --out")
        write_atomically(self.folder / "run.json", plan.model_dump_json(indent=1).encode())

    def gguf(self, precision: Precision, *, tuned: bool = True) -> Path:
        return self.folder / f"{'extractor' if tuned else 'untuned'}-{precision}.gguf"

    def export(self, out: Path, precision: Precision, *, tuned: bool = True) -> None:
        plan = self.finished()
        write_gguf(fetch_base(plan.base, plan.revision), out, self.adapter if tuned else None, precision)

    def finished(self) -> Plan:
        plan = self.plan()
        if not self.adapter.is_dir():
            raise Conflict(f"training in {self.folder} has not finished: run `sonna extractor train` again to resume")
        if plan.prompt_digest != prompt.digest():
            raise Conflict(f"{self.folder} was trained on another Sonna's prompt: train it again, with a new --out")
        return plan
