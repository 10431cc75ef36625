import json
from pathlib import Path

from typer.testing import CliRunner

from harness.models import ModelServer, reply
from sonna.cli.main import build_app
from sonna.runtime.logfile import read_log
from sonna.runtime.replay import verify
from sonna.wiring.services import all_rules

SCENARIO = """
steps:
  - {say: 好きな果物は何？, by: はる, label: fruit}
expect:
  - {that: She likes pomegranates, turns: {to: fruit}, says: ざくろ}
"""


def rehearse(*arguments):
    Path("fruit.yaml").write_text(SCENARIO, encoding="utf-8")
    return CliRunner().invoke(build_app(), ["rehearse", "--silent", *arguments])


def test_a_failure_says_which_expectation_broke_and_leaves_a_log_that_verifies():
    result = rehearse("S01", "fruit.yaml", "--json")
    passed, failed = json.loads(result.stdout)["scenarios"]
    assert result.exit_code == 1
    assert (passed["id"], passed["passed"], failed["id"], failed["passed"]) == ("S01", True, "fruit", False)
    assert "She likes pomegranates: t1 (message) lacks 「ざくろ」" in result.stderr
    assert verify(read_log(Path(failed["log"])).records, all_rules()) is None


def test_the_configured_model_writes(monkeypatch):
    with ModelServer(reply("ざくろが好きだよ。")) as server:
        server.configure(monkeypatch, "openai")
        result = rehearse("fruit.yaml", "--show")
    assert result.exit_code == 0, result.output
    assert "シオリ (message): ざくろが好きだよ。" in result.stdout
