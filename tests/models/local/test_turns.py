"""A chat that a local model writes, and what `sonna doctor` says of it."""

import json
import re

from harness.commands import sonna
from harness.viewer import RIVER
from sonna.cli.checks.model import check
from sonna.models.local import speed
from sonna.runtime.service import Ports
from tests.support.tiny_model import LINE


def test_the_terminals_chat_downloads_the_model_that_is_set_and_is_written_by_it(hub, monkeypatch):
    monkeypatch.setenv("SONNA_MODEL", "local:qwen3.5-4b")
    monkeypatch.setenv("SONNA_WAIT_FOR_MODEL", "true")
    reveal = json.loads(sonna("chat", "hashire-merosu", "--json", stdin=RIVER).stdout)
    assert reveal["lines"][0]["text"] == LINE
    assert sonna("replay", reveal["session"], "--verify").returncode == 0


async def test_the_doctor_shows_the_writer_the_checker_the_speed_and_who_answers(hub, tiny, home, monkeypatch):
    monkeypatch.setenv("SONNA_MODEL", tiny)
    monkeypatch.setattr(speed, "LONGEST_TURN_S", 0)
    found = {finding.part: finding for finding in await check(Ports.at(home))}
    assert {part: each.ok for part, each in found.items()} == dict.fromkeys(
        ["writer", "checker", "speed", "pause"], True
    )
    assert re.search(r"a turn takes about \d+ s; it prepares works and the composer answers", found["speed"].detail)

    monkeypatch.setenv("SONNA_MODEL", "local:gemma-4-e4b")
    writer = (await check(Ports.at(home)))[0]
    assert (writer.ok, writer.mend, hub.starts) == (False, "run `sonna models pull gemma-4-e4b`", [])
