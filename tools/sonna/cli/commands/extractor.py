"""`sonna extractor`: make a dataset, and train, evaluate and export a model that reads claims."""

import json
import sys
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from sonna.errors import Mistake

_TRAINING_NEEDS = ("torch", "transformers", "peft")
_EXPORT_NEEDS = ("gguf", "huggingface_hub", "safetensors")


class Precision(StrEnum):
    q8_0 = "q8_0"
    f16 = "f16"
    f32 = "f32"


Data = Annotated[Path, typer.Option(help="The folder that `dataset` wrote.")]
RunFolder = Annotated[Path, typer.Option("--run", help="The folder that `train` wrote.")]
Weights = Annotated[Precision, typer.Option(help="Of the GGUF file's weights.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1)]
Threads = Annotated[int | None, typer.Option(min=1, help="CPU threads. By default, one for each core.")]

_DATA, _RUN = Path("extractor-data"), Path("extractor-run")


def register(app: typer.Typer) -> None:
    extractor = typer.Typer(help="Train a small model that reads a line's claims.", no_args_is_help=True)
    extractor.command()(dataset)
    extractor.command()(train)
    extractor.command("eval")(evaluate)
    extractor.command()(export)
    app.add_typer(extractor, name="extractor")


def _tell(step: str) -> None:
    print(step, file=sys.stderr, flush=True)


def _require(modules: tuple[str, ...]) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise Mistake(f"this needs the extractor extra ({missing[0]} is missing): run `./run setup-extractor`")


def _require_folder(folder: Path) -> None:
    """Finds out now, and not after the work is done, that it cannot be written."""
    import tempfile

    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise Mistake(f"{folder} cannot be used as a folder ({error.strerror}): give another --out") from None


def dataset(
    out: Annotated[Path, typer.Option(help="The folder for train.jsonl and test.jsonl.")] = _DATA,
    work: Annotated[list[str] | None, typer.Option(help="Use this work; repeat it. By default, all.")] = None,
    test_work: Annotated[list[str] | None, typer.Option(help="Test on this work. By default, a quarter.")] = None,
    turns: Annotated[int, typer.Option(min=0, max=100_000, help="How many turns the composer writes.")] = 540,
    sessions: Annotated[bool, typer.Option(help="Use the recorded sessions.")] = True,
    teacher: Annotated[
        str | None, typer.Option(help="gemini:NAME or openai:NAME. Default: SONNA_TEACHER_MODEL.")
    ] = None,
    teacher_calls: Annotated[int, typer.Option(min=1, max=10_000, help="Each gives about eight examples.")] = 30,
    seed: Seed = 0,
) -> None:
    """Write examples from recorded sessions, the composer and a teacher, split by work and by kind of lie."""
    import asyncio
    from collections import Counter

    from sonna.claims.extraction.settings import ReaderSettings
    from sonna.extractor.dataset import Wanted, gather
    from sonna.extractor.examples import TEST, TRAIN, write_examples
    from sonna.extractor.splitting import Split
    from sonna.settings import Core, load
    from sonna.wiring.attach import attached

    teacher = teacher or load(ReaderSettings).teacher_model
    wanted = Wanted(work or (), test_work or (), turns, sessions, teacher, teacher_calls, seed)

    async def gathered() -> Split:
        async with attached(load(Core)) as store:
            return await gather(store, wanted, _tell)

    _require_folder(out)
    for name, examples in zip((TRAIN, TEST), asyncio.run(gathered()), strict=True):
        write_examples(out / name, examples)
        sources = ", ".join(f"{source} {count:,}" for source, count in Counter(e.source for e in examples).items())
        works, kinds = sorted({e.work for e in examples}), {e.lie_kind for e in examples if e.lie_kind}
        print(f"{out / name}: {len(examples):,} examples ({sources}), {len(kinds)} kinds of lie, {' '.join(works)}")


def train(
    data: Data = _DATA,
    out: Annotated[Path, typer.Option(help="The run's folder. An unfinished run in it is resumed.")] = _RUN,
    base: Annotated[str, typer.Option(help="A model on the Hugging Face Hub, or a folder.")] = "Qwen/Qwen3-1.7B",
    rank: Annotated[int, typer.Option(min=1, max=1024, help="LoRA's r.")] = 32,
    alpha: Annotated[int, typer.Option(min=1, help="LoRA's alpha.")] = 64,
    learning_rate: Annotated[float, typer.Option(min=1e-8, max=1.0)] = 2e-4,
    epochs: Annotated[float, typer.Option(min=0.01, max=1000)] = 3,
    steps: Annotated[int | None, typer.Option(min=1, help="Train this many steps, instead of --epochs.")] = None,
    batch: Annotated[int, typer.Option(min=1, help="Examples in memory at once.")] = 2,
    accumulate: Annotated[int, typer.Option(min=1, help="Batches to a step.")] = 8,
    checkpointing: Annotated[bool, typer.Option(help="Gradient checkpointing: less memory, more time.")] = True,
    threads: Threads = None,
    seed: Seed = 0,
) -> None:
    """Train a LoRA on train.jsonl, and print the adapter's folder. Run it again to resume."""
    _require(_TRAINING_NEEDS + _EXPORT_NEEDS)
    import hashlib

    from filelock import FileLock, Timeout

    from sonna.claims.extraction.prompt import digest
    from sonna.extractor.base import fetch_base
    from sonna.extractor.conversion import require_convertible
    from sonna.extractor.examples import TRAIN, read_examples
    from sonna.extractor.runs import Plan, Run

    examples = read_examples(data / TRAIN)
    folder = fetch_base(base)
    require_convertible(folder)
    local = Path(base).expanduser().is_dir()
    plan = Plan(
        base=str(folder.resolve()) if local else base,
        revision=None if local else folder.name,
        examples_digest=hashlib.sha256("".join(e.prompt.user + e.completion for e in examples).encode()).hexdigest(),
        prompt_digest=digest(),
        rank=rank,
        alpha=alpha,
        learning_rate=learning_rate,
        epochs=epochs,
        steps=steps,
        batch=batch,
        accumulate=accumulate,
        seed=seed,
    )
    _require_folder(out)
    run = Run(out)
    try:
        with FileLock(out / ".lock", timeout=0):
            run.begin(plan)
            if not run.adapter.exists():
                from sonna.extractor import training

                if not training.train(run, plan, folder, examples, _tell, checkpointing=checkpointing, threads=threads):
                    _tell("Stopped and saved: the same command resumes")
                    raise typer.Exit(130)
    except Timeout:
        raise Mistake(f"another process is training in {out}: wait for it, or give another --out") from None
    _tell(f"Trained. Next: sonna extractor eval --data {data} --run {out}")
    print(run.adapter)


def evaluate(
    data: Data = _DATA,
    run: RunFolder = _RUN,
    limit: Annotated[int | None, typer.Option(min=1, help="Use only the first examples of test.jsonl.")] = None,
    precision: Weights = Precision.q8_0,
    threads: Threads = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Score the tuned model, the untuned one and GiNZA on test.jsonl, and the reader in SONNA_READER if it is set."""
    _require(_EXPORT_NEEDS)
    from sonna.extractor.evaluation import compare
    from sonna.extractor.examples import TEST, read_examples
    from sonna.extractor.runs import Run
    from sonna.extractor.scoring import best, table
    from sonna.settings import Core, load
    from sonna.works.library import Library

    examples = read_examples(data / TEST)[:limit]
    scores = compare(Run(run), examples, Library(load(Core).home), precision.value, threads, _tell)
    figures = {
        "examples": len(examples),
        "best": best(scores),
        "readers": {n: s.model_dump() for n, s in scores.items()},
    }
    print(json.dumps(figures) if as_json else table(scores))


def export(
    run: RunFolder = _RUN,
    out: Annotated[Path | None, typer.Option(help="The GGUF file. By default, in the run's folder.")] = None,
    precision: Weights = Precision.q8_0,
) -> None:
    """Merge the LoRA into its base, write a GGUF file that llama.cpp serves, and print its path."""
    _require(_EXPORT_NEEDS)
    import shlex

    from sonna.extractor.runs import Run
    from sonna.models.local.program import llama_server

    trained = Run(run)
    trained.finished()
    path = out or trained.gguf(precision.value)
    if path.is_dir():
        path /= trained.gguf(precision.value).name
    _require_folder(path.parent)
    trained.export(path, precision.value)
    print(path)
    try:
        server = str(llama_server())
    except Mistake:
        server = "llama-server"
    _tell(f"Serve it:  {shlex.join([server, '--model', str(path), '--port', '8081', '--ctx-size', '4096', '--jinja'])}")
    _tell("Use it:    SONNA_READER=openai:extractor SONNA_READER_URL=http://127.0.0.1:8081/v1")
