"""GiNZA's dependency parser. The model is loaded once in a process, on first use."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from sonna.japanese.morphemes import dictionary

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_lock = threading.RLock()


@contextmanager
def _without_torch() -> Iterator[None]:
    """spaCy imports PyTorch wherever it is installed, which takes seconds, although GiNZA's model does not use it."""
    modules: dict[str, Any] = sys.modules
    hidden = modules.setdefault("torch", None) is None
    try:
        yield
    finally:
        if hidden:
            del modules["torch"]


@cache
def _load() -> "Language":
    with _without_torch():
        import spacy
        from thinc.api import NumpyOps

    # Named entities are left out: the recogniser misses most characters' names, and doubles the time.
    loaded = spacy.load("ja_ginza", exclude=["ner"])
    # spaCy has opened Sudachi's dictionary once more, which would stay resident a second time.
    splitter: Any = loaded.tokenizer
    splitter.tokenizer = dictionary().create(splitter.split_mode or "A")
    # The encoder's matrix products are most of a parse, and NumPy's take half as long as those of spaCy's BLIS.
    ops = NumpyOps(use_blis=False)
    for layer in loaded.get_pipe("tok2vec").model.walk():  # type: ignore[attr-defined]
        layer.ops = ops
    return loaded


def language() -> "Language":
    """The loaded pipeline, for its vocabulary and word vectors. Parse with `parse`, which holds the lock."""
    with _lock:
        return _load()


def parse(text: str) -> "Doc":
    with _lock:
        return _load()(text)


def heads(text: str) -> tuple[tuple[int, int], ...]:
    """Each token's offset, with that of its head. The components that change no head are not run."""
    with _lock:
        doc = _load()(text, disable=("morphologizer", "bunsetu_recognizer"))
        return tuple((token.idx, token.head.idx) for token in doc)
