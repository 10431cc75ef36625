"""A real llama.cpp server with a very small model, which is fetched and converted once into the user's cache."""

from filelock import FileLock

from sonna.extractor.base import fetch_base
from sonna.extractor.conversion import write_gguf
from sonna.extractor.serving import served
from sonna.settings import cache_folder

SMALL_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def small_model():
    path = cache_folder() / "models" / f"{SMALL_MODEL.replace('/', '--')}-q8_0.gguf"
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        if not path.exists():
            write_gguf(fetch_base(SMALL_MODEL), path)
    return path


def llama(context=8192):
    """A context manager that gives the value for `OPENAI_BASE_URL`."""
    return served(small_model(), threads=1, context=context)
