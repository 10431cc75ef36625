"""The base model's files."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from sonna.claims.extraction import prompt
from sonna.errors import Mistake, NotFound

_FILES = ["*.json", "*.safetensors", "*.jinja"]


def fetch_base(name: str, revision: str | None = None) -> Path:
    """The folder of a model: `name` itself, or a download from the Hugging Face Hub."""
    folder = Path(name).expanduser()
    if not folder.is_dir():
        folder = _download(name, revision)
    if not _is_whole(folder):
        raise Mistake(f"{name} lacks config.json, tokenizer.json or *.safetensors: name a model for transformers")
    return folder


def read_json(path: Path) -> dict[str, Any]:
    try:
        found: dict[str, Any] = json.loads(path.read_bytes())
    except (OSError, ValueError):
        raise Mistake(f"{path} is missing or damaged: restore it, or fetch or train the model again") from None
    return found


def chat_template(folder: Path, *, tuned: bool) -> str:
    if (path := folder / "chat_template.jinja").exists():
        template: object = path.read_text(encoding="utf-8")
    else:
        template = read_json(folder / "tokenizer_config.json").get("chat_template")
    if not isinstance(template, str):
        raise Mistake(f"{folder} has no chat template: name an instruction-tuned model")
    return prompt.chat_template(template, tuned=tuned)


def _is_whole(folder: Path) -> bool:
    index = folder / "model.safetensors.index.json"
    weights = set(read_json(index)["weight_map"].values()) if index.exists() else {"model.safetensors"}
    return all(
        (folder / name).exists() for name in ("config.json", "tokenizer.json", "tokenizer_config.json", *weights)
    )


def _download(name: str, revision: str | None) -> Path:
    from huggingface_hub import snapshot_download

    with suppress(OSError, ValueError):
        cached = Path(snapshot_download(name, revision=revision, allow_patterns=_FILES, local_files_only=True))
        if _is_whole(cached):
            return cached
    try:
        return Path(snapshot_download(name, revision=revision, allow_patterns=_FILES))
    except Exception as error:  # The hub's client lets its transport's errors through.
        raise NotFound(
            f"{name} is not a folder, and could not be downloaded from the Hugging Face Hub ({type(error).__name__}): "
            "check the name and the network, or give --base a folder"
        ) from None
