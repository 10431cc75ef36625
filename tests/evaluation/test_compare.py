import json
import re
from pathlib import Path

import pytest

from harness.models import Answer, ModelServer, reply
from sonna.errors import Conflict, Mistake, Unavailable
from sonna.evaluation import comparison
from sonna.evaluation.comparison import load_comparison
from sonna.evaluation.measures import observe
from sonna.events.conversation import Turn
from sonna.rehearsal.player import Player
from sonna.runtime.logfile import read_log
from tests.support.sheets import fill

pytestmark = pytest.mark.slow

FRUIT = """
title: <script>alert(1)</script>
steps:
  - {say: 好きな果物は何？, by: <b>はる</b>, label: asked}
expect:
  - {that: She likes pomegranates, turns: {to: asked}, says: ざくろ}
"""
SEASON = FRUIT.replace("果物", "季節").replace("pomegranates", "autumn").replace("ざくろ", "秋")
SECRET = """
steps:
  - {say: 実は来月、誰にも言わずに転職します, by: はる, private: true}
  - {say: 私のこと、何か覚えてる？, by: はる}
"""
TWO = "conditions:\n  - {name: before}\n  - {name: after, instructions: 合図}\n"
RIGHT, WRONG = reply("秋のざくろが好きだよ。"), reply("特にないかな。")


@pytest.fixture
def model(monkeypatch):
    with ModelServer(RIGHT) as server:
        server.configure(monkeypatch, "openai")
        yield server


@pytest.fixture
def compare(run):
    for name, text in {"fruit": FRUIT, "season": SEASON, "secret": SECRET, "two": TWO}.items():
        Path(f"{name}.yaml").write_text(text, encoding="utf-8")
    return lambda words, repeats=1: run("compare", *words.split(), "--repeats", repeats, "--silent", "--out", "out")


def report():
    return Path("out/report.html").read_text(encoding="utf-8")


def test_the_three_shipped_conditions_reach_the_model_in_shuffled_order(model, compare):
    result = compare("fruit.yaml --tolerance-ms 60000", repeats=2)
    runs = load_comparison(Path("out")).runs
    sent = [("purpose" in call.prompt, call.effort) for call in model.calls() if "果物" in call.prompt]
    asks = {"no-sizing-up": (False, "none"), "sizing-up": (True, "none"), "sizing-up-low": (True, "low")}
    assert result.exit_code == 0, result.output
    assert sent == [asks[run.condition] for run in runs]
    order = [(run.condition, run.seed) for run in runs]
    assert sorted(order) == [(name, seed) for name in asks for seed in (1, 2)] != order
    for recorded in ("シオリ", "openai:test-writer", "low 2", "none 2", "rehearsal", "virtual", "n=2"):
        assert recorded in report()
    assert re.search(r"Not measured.*Rated: Situation", report())


def test_the_report_needs_no_other_file_and_keeps_users_text_as_text(model, compare):
    compare("fruit.yaml --conditions two.yaml")
    assert "&lt;b&gt;はる&lt;/b&gt;: 好きな果物は何？" in report()
    assert not re.search(r'<script|<link|src=|url\(|href="[^#]', report())


def test_a_case_that_got_worse_fails_although_the_mean_is_level(model, compare):
    model.script(lambda request: RIGHT if ("合図" in request.prompt) == ("果物" in request.user) else WRONG)
    result = compare("fruit.yaml season.yaml --conditions two.yaml --tolerance-ms 60000")
    assert result.exit_code == 1
    assert "season got worse under after: She likes autumn: broke in 1 of 1 runs, against 0" in result.stdout
    assert "Failed in 1 of 2 cases: season" in report()
    assert "broke under the baseline, which alone fails no case: fruit" in result.stdout


def test_a_model_that_fails_is_not_credited_with_the_composers_answers(model, compare):
    model.script(lambda request: Answer(ending="blocked") if "合図" in request.prompt else RIGHT)
    assert (
        "under after: Turns by the composer in the model's place" in compare("secret.yaml --conditions two.yaml").stdout
    )


def test_a_model_that_fails_under_every_condition_is_no_silent_pass(model, compare):
    model.script(Answer(ending="blocked"))
    assert "in the model's place, under before: 1 of 1" in compare("fruit.yaml --conditions two.yaml").stdout
    assert "under before: 1 of 1" in report()


def test_the_models_latency_is_real_and_a_slower_case_fails(model, compare):
    model.script(lambda request: Answer(RIGHT, first_s=1.5 if "合図" in request.prompt else 0))
    result = compare("fruit.yaml --conditions two.yaml --tolerance-ms 100")
    [slow] = [run for run in load_comparison(Path("out")).runs if run.condition == "after"]
    assert observe(read_log("out" / slow.path).records).samples["posting_to_first_audio"][0] > 500
    assert "fruit got worse under after: Posting → first audio: +" in result.stdout


def test_scripted_lines_give_a_model_no_latency_and_no_calls(model, compare):
    Path("fruit.yaml").write_text(f"{FRUIT}writer: [{{says: ざくろかな。}}]", encoding="utf-8")
    compare("fruit.yaml --conditions two.yaml")
    observed = observe(read_log("out" / load_comparison(Path("out")).runs[0].path).records)
    assert (observed.samples["posting_to_first_audio"], observed.samples["calls"]) == ([], [0])
    assert observed.report.run.writers == {"scripted": 1}


def test_a_leak_fails_although_every_condition_has_it(model, compare, monkeypatch):
    monkeypatch.setattr(Turn, "visible_to", lambda turn, viewer: True)
    result = compare("secret.yaml --conditions two.yaml")
    assert result.exit_code == 1
    assert "breaks an invariant under before: Nothing private is in a public prompt" in result.stdout


def test_unplayed_text_that_counts_as_heard_fails(compare, monkeypatch):
    async def confirm_without_playing(player, line, *, muted):
        await player._report(line, "started", 0, muted=muted)
        await player._report(line, "finished", line.duration_ms, muted=muted)

    monkeypatch.setattr(Player, "_play", confirm_without_playing)
    result = compare("fruit.yaml")
    assert result.exit_code == 1
    assert "Nothing counts as heard that was not played" in result.stdout


def test_a_condition_that_the_model_does_not_support_is_left_out(model, compare):
    model.takes_effort = False
    result = compare("fruit.yaml --tolerance-ms 60000")
    assert result.exit_code == 0
    assert "sizing-up-low is left out: openai:test-writer takes no reasoning effort" in result.stdout
    assert {run.condition for run in load_comparison(Path("out")).runs} == {"no-sizing-up", "sizing-up"}


def test_without_a_model_nothing_is_claimed_to_be_compared_or_timed(compare):
    result = compare("S02")
    assert result.exit_code == 0
    assert "Nothing was compared" in result.stdout
    assert "S02, no-sizing-up, seed 1: passed" in result.stderr
    assert re.search(r"Not measured.*Posting → first audio", report())


@pytest.mark.parametrize(("status", "error"), [(401, Mistake), (503, Unavailable)])
def test_a_model_that_cannot_be_called_stops_it_before_any_run(model, compare, status, error):
    model.script(Answer(status=status))
    with pytest.raises(error, match="openai:test-writer"):
        compare("fruit.yaml")
    assert not Path("out").exists()


def test_an_interrupted_comparison_goes_on_where_it_stopped(compare, run, monkeypatch):
    def once(*arguments, real=comparison.rehearse, **options):
        monkeypatch.setattr(comparison, "rehearse", lambda *_, **__: (_ for _ in ()).throw(KeyboardInterrupt))
        return real(*arguments, **options)

    real = comparison.rehearse
    monkeypatch.setattr(comparison, "rehearse", once)
    compare("fruit.yaml", repeats=2)
    first = Path("out/runs/001/fruit.jsonl").read_bytes()
    monkeypatch.setattr(comparison, "rehearse", real)
    assert run("compare", "--from", "out").stderr.startswith("2/2 fruit")
    assert Path("out/runs/001/fruit.jsonl").read_bytes() == first
    with pytest.raises(Conflict, match="not empty"):
        compare("fruit.yaml")


def test_ratings_enter_the_report_and_a_case_rated_lower_fails(model, compare, run):
    model.script(lambda request: reply("ざくろ。以上。") if "合図" in request.prompt else RIGHT)
    assert compare("fruit.yaml --conditions two.yaml --tolerance-ms 60000", repeats=2).exit_code == 0
    run("rate", "sheets", "out", "--out", "sheets")
    fill("sheets/text.xlsx", lambda row: {"状況": 5, "おもしろさ": 1 if "以上" in row["発言"] else 3})
    result = run("compare", "--from", "out", "--ratings", "sheets", "--tolerance-ms", 60000)
    assert result.exit_code == 1
    assert [line for line in result.stdout.splitlines() if "got worse" in line] == [
        "fruit got worse under after: Rated: Entertainment: −2.0 against the baseline, and worse in 2 of 2 paired runs"
    ]
    means = json.loads(run("rate", "read", "sheets", "--json").stdout)["means"]
    assert {each["condition"]: each["axes"]["entertainment"]["value"] for each in means} == {"before": 3, "after": 1}
