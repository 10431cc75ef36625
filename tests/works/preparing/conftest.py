import pytest

from harness.models import ModelServer
from harness.preparing import Preparer, configure, lighthouse
from sonna.runtime.service import Ports
from sonna.works.importers.shelving import shelve
from sonna.works.preparing import calls


@pytest.fixture
def ports(home):
    shelve(home, lighthouse(), replace=False)
    return Ports.at(home)


@pytest.fixture
def server():
    with ModelServer(Preparer()) as running:
        yield running


@pytest.fixture
def model(server, monkeypatch):
    monkeypatch.setattr(calls, "PAUSES_S", (0, 0))
    return configure(server, monkeypatch)
