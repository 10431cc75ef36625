"""Real files made by other people, which lie beside the checkout and are not part of it."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
DATA = ROOT.parent / "shared" / "data"


def shared_data(name):
    if not DATA.is_dir():
        pytest.skip("../shared is absent")
    return DATA / name
