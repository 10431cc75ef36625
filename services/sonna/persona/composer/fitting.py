"""Fitting the composer's classifiers takes seconds, so each is kept in the user's cache for the next start."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

import numpy as np

import sonna.japanese
import sonna.search
from sonna.japanese.classifier import Classifier
from sonna.settings import cache_folder
from sonna.storage import write_atomically

_FOLDERS = (Path(__file__).parent, Path(sonna.japanese.__file__).parent, Path(sonna.search.__file__).parent)
_PACKAGES = ("sudachipy", "sudachidict-core", "ja-ginza")


@cache
def _code_version() -> str:
    """Of all that a text's cues and vector come from: code, word lists and dictionaries."""
    digest = hashlib.sha256(" ".join(map(version, _PACKAGES)).encode())
    for path in sorted(path for folder in _FOLDERS for path in folder.rglob("*")):
        if path.is_file() and path.parent.name != "__pycache__":
            digest.update(path.read_bytes())
    return digest.hexdigest()


def fitted(
    name: str,
    texts: Sequence[str],
    labels: Sequence[str],
    cues: Callable[[str], Iterable[str]],
    vector_of: Callable[[str], np.ndarray],
    epochs: int = 8,
) -> Classifier:
    """The same as `Classifier` gives. A cache that is stale, damaged or cannot be written only costs the time."""
    path = cache_folder() / "classifiers" / name
    key = json.dumps([_code_version(), texts, labels, epochs]).encode()
    with suppress(OSError):
        checksum, _, saved = path.read_bytes().partition(b"\n")
        if checksum == _checksum(key, saved):
            return Classifier.load(saved, cues, vector_of)
    classifier = Classifier(texts, labels, cues, vector_of, epochs)
    saved = classifier.dump()
    with suppress(OSError):
        write_atomically(path, _checksum(key, saved) + b"\n" + saved, durable=False)
    return classifier


def _checksum(key: bytes, saved: bytes) -> bytes:
    """A file's first line, which shows both what the rest was fitted to and that it is whole."""
    return hashlib.sha256(key + saved).hexdigest().encode()
