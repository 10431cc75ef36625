"""What a local model is fit for right now, read from the disk alone."""

from contextlib import suppress

from sonna.errors import NotFound
from sonna.models.local import speed, weights
from sonna.models.local.catalogue import is_local, resolve
from sonna.models.local.settings import LocalSettings
from sonna.settings import load

MARGIN = 3
"""A turn may take this many times its estimate: the first has nothing cached, and long prompts are read slower."""
LONGEST_WAIT_S = 1800


def is_ready(model: str) -> bool:
    """Whether a call to `model` has a chance. Only a local model that is still being installed has none."""
    return not is_local(model) or speed_of(model) is not None


def speed_of(model: str) -> speed.Speed | None:
    """None for a model that is not local, or not installed."""
    with suppress(NotFound):
        return speed.known(local) if is_local(model) and weights.is_whole(local := resolve(model)) else None
    return None


def takes_turns(model: str) -> bool:
    """Whether a conversation should wait for `model`."""
    return is_ready(model) and not only_prepares(model)


def only_prepares(model: str) -> bool:
    measured = speed_of(model)
    return measured is not None and measured.slow and not load(LocalSettings).wait_for_model


def extra_s(*models: str) -> float:
    """What is added to a turn's time limits, which were set for hosted models."""
    turn_s = max((measured.turn_s for model in models if (measured := speed_of(model))), default=0)
    return round(min(MARGIN * turn_s, LONGEST_WAIT_S), 1)


def call_s(model: str, read_chars: int, written_tokens: int) -> float:
    """What is added to one call's time limit."""
    return MARGIN * measured.seconds(read_chars, written_tokens) if (measured := speed_of(model)) else 0


def describe(model: str) -> str:
    """A local writer's speed, and what follows from it."""
    if (measured := speed_of(model)) is None:
        return "it is not installed yet, so the composer answers"
    if takes_turns(model):
        return f"it {measured}"
    return f"it {measured}; it prepares works and the composer answers, unless SONNA_WAIT_FOR_MODEL=true"
