"""GiNZA's word vectors, read from its package's files.

Going through spaCy would cost ten seconds and 450 MB, which a process that only searches has no other use for.
"""

import threading
from collections.abc import Sequence
from ctypes import PYFUNCTYPE, c_char_p, c_int, c_uint64, c_void_p, py_object, pythonapi
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from murmurhash import mrmr
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]

_lock = threading.Lock()

# murmurhash exports its 64-bit hash as a C function only. A signature other than this one is refused on import.
_address_in = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))
_hash64 = PYFUNCTYPE(c_uint64, c_char_p, c_int, c_uint64)(
    _address_in(mrmr.__pyx_capi__["hash64"], b"uint64_t (void *, int, uint64_t)")
)


@lru_cache(maxsize=4096)
def spacy_key(word: str) -> int:
    """The key under which spaCy files a string, from the function that spaCy calls."""
    data = word.encode(errors="replace")
    return int(_hash64(data, len(data), 1))


def unit(vectors: Floats) -> Floats:
    """Each vector at length 1. A zero vector stays zero."""
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-9), dtype=np.float32)


class WordVectors:
    """Words are listed in order of frequency, and a rare one shares the row of the nearest common one."""

    def __init__(self, folder: Path) -> None:
        import srsly

        rows = srsly.read_msgpack(folder / "key2row")
        keys = np.fromiter(rows.keys(), np.uint64, len(rows))
        order = np.argsort(keys)
        self._keys, self._ranks = keys[order], order
        self._rows = np.append(np.fromiter(rows.values(), np.int64, len(rows)), -1)
        table = unit(np.load(folder / "vectors"))
        # Without the mean, which all words share, unrelated words come out near zero. Row -1 is for unknown words.
        self.table = np.vstack([unit(table - table.mean(axis=0)), np.zeros_like(table[:1])])

    def ranks(self, words: Sequence[str]) -> Ints:
        """How many words are commoner than each. A word that GiNZA lacks is the rarest of all."""
        keys = np.array([spacy_key(word) for word in words], np.uint64)
        at = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return np.where(self._keys[at] == keys, self._ranks[at], len(self._keys))

    def rarity(self, words: Sequence[str], rare_rank: int) -> Floats:
        """From 0 for the language's commonest word, to 1 for those from `rare_rank` on."""
        return np.asarray(np.minimum(np.log1p(self.ranks(words) / 50) / np.log1p(rare_rank / 50), 1), np.float32)

    def rows(self, words: Sequence[str]) -> Ints:
        return self._rows[self.ranks(words)]

    def of(self, words: Sequence[str]) -> Floats:
        """Unit vectors, and zeros for a word that GiNZA lacks."""
        return self.table[self.rows(words)]


@cache
def _load() -> WordVectors:
    spec = find_spec("ja_ginza")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("ja_ginza is not installed")
    return WordVectors(next(Path(spec.origin).parent.glob("ja_ginza-*/vocab")))


def word_vectors() -> WordVectors:
    with _lock:
        return _load()
