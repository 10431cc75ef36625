from harness.commands import sonna
from sonna.runtime.logfile import LogFile
from sonna.settings import Core
from sonna.wiring.attach import attached
from tests.support.files import holding
from tests.support.given import log_of

FORKS = {"s0-first": None, "s0-second": "s0-first", "s0-third": "s0-second"}


async def test_a_deleted_session_is_in_no_fork_and_in_no_copy_of_a_torn_file(home):
    async with attached(Core(home=home)) as store:
        for session, origin in FORKS.items():
            await store.resume(await store.add(LogFile(log_of("ないしょ", session=session, forked_from=origin))))
        await store.resume(await store.add(LogFile(log_of("べつ", session="s0-other"))))
    [journal] = home.rglob("*.incr.aof")
    journal.write_bytes(journal.read_bytes() + bytes(99))
    deleted = sonna("sessions", "delete", "s0-third")
    assert deleted.stdout.splitlines() == [f"deleted {session}" for session in FORKS]
    assert "torn" in deleted.stderr
    assert holding(home, "ないしょ") == set()
    async with attached(Core(home=home)) as store:
        assert await store.log.sessions() == await store.ids() == ["s0-other"]
