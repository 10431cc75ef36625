import pytest

from tests.support.local import fresh_machine


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with fresh_machine(tmp_path, monkeypatch) as running:
        yield running


@pytest.fixture
def tiny(hub, tmp_path):
    """The model as the user's own file."""
    return f"local:{tmp_path / 'tiny.gguf'}"
