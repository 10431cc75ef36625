"""The published model's files. `python -m sonna.search.reranker` fetches them, as `./run setup` does."""

from pathlib import Path

from sonna.settings import cache_folder

REPOSITORY = "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1"
_REVISION = "1427fd652930e4ba29e8149678df786c240d8825"
"""The adapter fits these weights alone."""
WEIGHTS, PIECES = "model.safetensors", "sentencepiece.bpe.model"


def folder() -> Path:
    return cache_folder() / "reranker" / _REVISION


def is_fetched() -> bool:
    return all((folder() / name).exists() for name in (WEIGHTS, PIECES))


def fetch() -> None:
    from huggingface_hub import hf_hub_download

    for name in (PIECES, WEIGHTS):
        hf_hub_download(REPOSITORY, name, revision=_REVISION, local_dir=folder())
