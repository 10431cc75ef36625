import pytest

from harness.browser import launched


@pytest.fixture(scope="session")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    with chromium.page() as opened:
        yield opened
