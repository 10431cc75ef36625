"""The models that Sonna can fetch, and what `local:NAME` or `local:FILE` stands for."""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Literal

import yaml

from sonna.errors import NotFound
from sonna.settings import cache_folder
from sonna.works.work import Frozen

PREFIX = "local:"

Kind = Literal["chat", "embedding"]


class LocalModel(Frozen):
    name: str
    """What follows `local:`."""
    kind: Kind = "chat"
    title: str
    repository: str | None = None
    """On the Hugging Face Hub. None for the user's own file, which Sonna never changes."""
    file: str
    bytes: int = 0
    memory_bytes: int = 0
    licence: str = ""
    note: str = ""
    query_prefix: str = ""
    """What an embedding model expects in front of a query."""

    @property
    def setting(self) -> str:
        return f"{PREFIX}{self.name}"

    @property
    def path(self) -> Path:
        return cache_folder() / "models" / self.name / self.file if self.repository else Path(self.file)


@cache
def catalogue() -> tuple[LocalModel, ...]:
    listed = yaml.safe_load(files("sonna.models.local").joinpath("catalogue.yaml").read_text(encoding="utf-8"))
    return tuple(LocalModel.model_validate(entry) for entry in listed)


def is_local(model: str) -> bool:
    return model.startswith(PREFIX)


def listed(name: str) -> LocalModel:
    models = {model.name: model for model in catalogue()}
    if found := models.get(name.removeprefix(PREFIX).lower()):
        return found
    choice = ", ".join(models)
    raise NotFound(
        f"there is no local model {name[:80]!r}: choose from {choice}, or give a .gguf file's path",
        code="no_local_model",
    )


def resolve(model: str, kind: Kind = "chat") -> LocalModel:
    """`model` may have its `local:` or not. A file is taken to be of `kind`; whether it exists is not looked at."""
    name = model.removeprefix(PREFIX)
    if not name.lower().endswith(".gguf") and "/" not in name:
        return listed(name)
    path = Path(name).expanduser().absolute()
    return LocalModel(name=str(path), kind=kind, title=path.name, file=str(path))
