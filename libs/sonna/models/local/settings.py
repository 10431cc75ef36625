"""How a local model is run."""

from pydantic import Field

from sonna.settings import Section


class LocalSettings(Section):
    local_threads: int | None = Field(default=None, ge=1, le=1024)
    """The CPU threads of a local model. Default: llama.cpp's choice, one for each core."""
    local_gpu_layers: int | None = Field(default=None, ge=0)
    """How many of a local model's layers run on the GPU. Default: as many as fit. 0 leaves the GPU to a game."""
    wait_for_model: bool = False
    """Whether a local model writes the turns even where it is slow. Otherwise it only prepares works."""
