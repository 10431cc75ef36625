import pytest


@pytest.fixture
def waits(monkeypatch):
    """The waits that the wiki's client makes, which here take no time."""
    made = []

    async def sleep(seconds):
        made.append(seconds)

    monkeypatch.setattr("sonna.works.wiki.client.sleep", sleep)
    return made
