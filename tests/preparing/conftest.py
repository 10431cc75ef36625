import pytest

from sonna.importers.shelving import shelve
from sonna.preparing import calls
from sonna.runtime.service import Ports
from tests.support.models import ModelServer
from tests.support.preparing import Preparer, configure, lighthouse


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
