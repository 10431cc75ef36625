"""A machine on which Sonna has downloaded no model yet, and a loopback hub that has the tiny one under every name."""

from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from sonna.models.local.program import llama_server
from sonna.settings import cache_folder
from tests.support.hub import running_hub
from tests.support.tiny_model import write_tiny_model

CHUNK = 10 * 2**20
"""What huggingface_hub reads before it writes."""


@contextmanager
def fresh_machine(folder, monkeypatch):
    """Gives the hub. llama.cpp and the classifiers are shared with the real cache, so that each is prepared once."""
    llama_server()
    kept = [cache_folder() / "programs", cache_folder() / "classifiers"]
    monkeypatch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
    cache_folder().mkdir(parents=True)
    for real in kept:
        real.mkdir(parents=True, exist_ok=True)
        (cache_folder() / real.name).symlink_to(real)
    monkeypatch.setenv("SONNA_LOCAL_THREADS", "1")
    monkeypatch.delenv("HF_TOKEN", raising=False)
    with running_hub(write_tiny_model(folder / "tiny.gguf").read_bytes()) as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        yield hub


def downloads(pattern="*.gguf"):
    return list(cache_folder().glob(f"models/*/{pattern}"))


def llama_processes(folder):
    """The keepers and servers of the models in `folder`, keepers first."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            words = process.cmdline()
            if "--model" in words and Path(words[words.index("--model") + 1]).is_relative_to(folder):
                found.append(("sonna.models.local.keeper" not in words, process))
    return [process for _, process in sorted(found, key=lambda pair: pair[0])]
