import json

import pytest

from harness.commands import sonna
from harness.shared import shared_data

MESSAGES = "猫が来るとこ、好き\nえ、そんなシーンあった？\n\nかっこうの練習のとこは？\n狸の子のところも好き\n"


def test_an_added_story_gives_truths_and_lies_and_its_log_replays_anywhere(tmp_path, monkeypatch):
    assert sonna("works", "add", shared_data("aozora/serohiki_no_goshu.txt"), "--id", "goshu").returncode == 0
    reveal = json.loads(sonna("chat", "goshu", "--seed", "3", "--json", stdin=MESSAGES).stdout)
    session = reveal["session"]
    assert {"true", "lie"} <= {span["truth"] for line in reveal["lines"] for span in line["spans"]}
    assert session in sonna("sessions", "list").stdout
    assert sonna("replay", session, "--verify").returncode == 0

    (exported := tmp_path / "export.jsonl").write_text(sonna("sessions", "export", session).stdout, encoding="utf-8")
    assert sonna("sessions", "delete", session).returncode == 0
    assert sonna("replay", session).returncode == 2
    monkeypatch.setenv("SONNA_HOME", str(tmp_path / "elsewhere"))
    assert sonna("replay", exported, "--verify").returncode == 0
    assert sonna("sessions", "import", exported).stdout.strip() == session
    shown = sonna("replay", session).stdout
    assert all(line["text"] in shown for line in reveal["lines"])
    assert reveal["lines"][0]["text"] not in sonna("replay", exported, "--until", "2").stdout

    rows = [json.loads(line) for line in exported.read_text(encoding="utf-8").splitlines()]
    altered = next(row for row in rows if row["type"] == "turn.opened")
    altered["data"]["speaker"] = "toshio"
    exported.write_text("\n".join(map(json.dumps, rows)))
    verdict = sonna("replay", exported, "--verify")
    assert verdict.returncode == 1
    assert verdict.stdout.startswith(f"record {altered['seq']} (turn.opened) diverges")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chat", "nothing"], "no work 'nothing'"),
        (["sessions", "export", "s0-0"], "no session 's0-0'"),
        (["replay", "nothing.jsonl"], "does not exist"),
        (["run", "kitchen"], "no service 'kitchen'"),
        (["up", "--host", "0.0.0.0"], "SONNA_TOKEN"),
    ],
)
def test_a_mistake_gets_one_line_and_status_2(arguments, cause):
    result = sonna(*arguments)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr
