import re

from harness.commands import sonna
from sonna.runtime.logfile import LogFile
from sonna.wiring.studio import memory_store
from sonna.works.library import read_work
from tests.support.given import log_of


def test_doctor_names_the_part_that_is_wrong_and_goes_on_to_the_rest(monkeypatch):
    monkeypatch.setenv("SONNA_REDIS_URL", "redis://:hunter2@127.0.0.1:1")
    result = sonna("doctor")
    assert result.returncode == 1
    assert [line.split()[1] for line in result.stdout.splitlines() if line.startswith("FAIL")] == ["redis"]
    assert "hunter2" not in result.stdout + result.stderr


async def test_doctor_and_backup_name_each_damaged_archive_and_doctor_mends_a_pin(home):
    store = memory_store(home)
    pin = home / "pinned-works" / f"{store.ports.library.pin(store.ports.library.get('gongitsune'))}.json"
    pin.write_text("{")
    for session, damage in {
        "s0-cut": lambda data: data.rpartition(b'{"seq":3')[0],
        "s0-changed": lambda data: data.replace("一".encode(), "三".encode()),
        "s0-whole": lambda data: data,
    }.items():
        await store.add(LogFile(log_of("一", "二", session=session)))
        path = home / "archive" / f"{session}.jsonl"
        path.write_bytes(damage(path.read_bytes()))
    for said in (sonna("doctor").stdout, sonna("backup", "b.zip").stderr):
        assert re.findall(r"(s0-\w+)\.jsonl is damaged", said) == ["s0-changed", "s0-cut"]
    assert read_work(pin).id == "gongitsune"
