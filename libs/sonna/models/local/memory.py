"""Which models this machine has the memory for."""

from contextlib import suppress
from pathlib import Path

import psutil

from sonna.models.local.catalogue import LocalModel, catalogue
from sonna.models.local.problems import Problem, size

RESERVE_BYTES = 3_000_000_000
"""For the system, a browser and the rest of Sonna."""
_CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def total_bytes() -> int:
    with suppress(OSError, ValueError):
        return min(psutil.virtual_memory().total, int(_CONTAINER_LIMIT.read_text()))
    return psutil.virtual_memory().total


def fits(model: LocalModel) -> bool:
    """The user's own file is the user's to judge."""
    return model.repository is None or model.memory_bytes + RESERVE_BYTES <= total_bytes()


def best_fitting() -> LocalModel | None:
    return next((model for model in catalogue() if model.kind == "chat" and fits(model)), None)


def require_fit(model: LocalModel) -> None:
    if not fits(model):
        needed, other = size(model.memory_bytes + RESERVE_BYTES), best_fitting()
        mend = f"choose {other.name}" if other and model.kind == "chat" else "use a hosted model"
        raise Problem("memory", f"{model.name} needs {needed} of memory, and there is {size(total_bytes())}: {mend}")
