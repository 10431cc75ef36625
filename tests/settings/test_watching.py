import asyncio
from contextlib import suppress

import pytest

from sonna import settings
from sonna.errors import Mistake
from sonna.gateway.settings import Limits
from sonna.runtime.tasks import in_background
from sonna.settings import watching
from sonna.settings.watching import latest, watch


async def saved_until(path, text, holds):
    """Saves again and again, since nothing tells when the watcher has begun."""
    async with asyncio.timeout(20):
        while not holds():
            path.parent.mkdir(exist_ok=True)
            path.write_text(text)
            await asyncio.sleep(0.15)


async def test_a_turn_reads_no_file_while_they_are_watched(home, monkeypatch):
    home.mkdir()
    (home / ".env").write_text("SONNA_MAX_SESSIONS=1")
    async with in_background(watch(home)):
        await asyncio.sleep(0)
        settings.load(Limits)
        with monkeypatch.context() as patched:
            patched.delattr(settings, "read_bytes")
            assert latest(Limits).max_sessions == 1
        settings.save("SONNA_MAX_SESSIONS", "2")
        assert latest(Limits).max_sessions == 2
    (home / ".env").write_text("SONNA_MAX_SESSIONS=3")
    assert latest(Limits).max_sessions == 3


@pytest.mark.parametrize("notified", [True, False])
async def test_an_edit_takes_effect_and_a_broken_one_is_named(home, monkeypatch, notified):
    def is_refused():
        with suppress(Mistake):
            return latest(Limits) is None
        return True

    monkeypatch.setattr(watching, "UNNOTIFIED_S", 3600 if notified else 0.01)
    if notified:
        home.mkdir()
    async with in_background(watch(home)):
        await asyncio.sleep(0.01)
        assert settings.load(Limits).max_sessions != 7
        await saved_until(home / "sonna.toml", "max_sessions = 7", lambda: latest(Limits).max_sessions == 7)
        await saved_until(home / "sonna.toml", "max_sessions =", is_refused)
