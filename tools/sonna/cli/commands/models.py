"""`sonna models`."""

import json
import sys
from typing import Annotated

import typer

Name = Annotated[str, typer.Argument(help="A name from `sonna models list`, or a GGUF file.")]


def register(app: typer.Typer) -> None:
    models = typer.Typer(help="Models that run on this machine.", no_args_is_help=True)
    models.command("list")(list_models)
    for command in (pull, use, remove):
        models.command()(command)
    app.add_typer(models, name="models")


def list_models(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """List the catalogue, best first. It asks no network."""
    from sonna.cli.terminal import print_table
    from sonna.models.local import memory, weights
    from sonna.models.local.catalogue import catalogue
    from sonna.models.local.problems import size
    from sonna.models.settings import ModelSettings
    from sonna.settings import load

    settings = load(ModelSettings)
    states = {
        model: {
            "fits": memory.fits(model),
            "downloaded": weights.is_whole(model),
            "in_use": model in settings.local_models,
        }
        for model in catalogue()
    }
    if as_json:
        rows = [model.model_dump(exclude={"query_prefix", "note"}) | state for model, state in states.items()]
        print(json.dumps({"models": rows}))
        return
    table = []
    for model, state in states.items():
        notes = [word.replace("_", " ") for word in ("in_use", "downloaded") if state[word]]
        notes += [] if state["fits"] else ["too large"]
        cells = (model.name, model.kind, size(model.bytes), size(model.memory_bytes), model.licence, ", ".join(notes))
        table.append([[cell] for cell in cells])
    print_table(["Name", "For", "Size", "Memory", "Licence", "Here"], table)


def pull(name: Name) -> None:
    """Download a model and llama.cpp, or resume, or verify what is there; then start it, and measure its speed."""
    from sonna.cli.installing import installed
    from sonna.models.local import speed
    from sonna.models.local.catalogue import resolve

    model = resolve(name)
    with installed(model, afresh=True):
        print(f"{model.name}: {speed.known(model) or 'ready'}")


def use(
    name: Annotated[str, typer.Argument(help="A name from `sonna models list`, a GGUF file, or `offline` for none.")],
) -> None:
    """Have a model write, or embed if it is for that. It is downloaded if need be."""
    from sonna.cli.installing import installed
    from sonna.models.local import choice as local_choice
    from sonna.models.local import readiness
    from sonna.models.local.catalogue import resolve
    from sonna.models.settings import OFFLINE, ModelSettings
    from sonna.settings import load

    if name == OFFLINE:
        local_choice.forget()
        print(f"writer: {load(ModelSettings).writer}")
        return
    model = resolve(name)
    with installed(model):
        local_choice.use(model)
    settings = load(ModelSettings)
    if model.kind == "embedding":
        print(f"embeddings: {settings.embedder}")
    elif settings.writer == model.setting:
        print(f"writer: {model.setting}: {readiness.describe(model.setting)}")
    else:
        print(f"writer: {settings.writer}")
        cause = "SONNA_MODEL" if settings.model else "GEMINI_API_KEY"
        print(f"The choice is saved, but {cause} comes first: set SONNA_MODEL={model.setting}", file=sys.stderr)


def remove(name: Annotated[str, typer.Argument(help="A name from `sonna models list`.")]) -> None:
    """Delete a model's download."""
    from sonna.errors import Conflict
    from sonna.models.local import weights
    from sonna.models.local.catalogue import listed
    from sonna.models.settings import ModelSettings
    from sonna.settings import load

    model, settings = listed(name), load(ModelSettings)
    if model in settings.local_models:
        raise Conflict(f"{model.name} is in use, and would be downloaded again: choose another model first")
    weights.remove(model)
    print(f"{model.name}: removed")
