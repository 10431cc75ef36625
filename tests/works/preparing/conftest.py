import pytest

from sonna.runtime.service import Ports
from sonna.works.importers.shelving import shelve
from sonna.works.preparing import calls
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
