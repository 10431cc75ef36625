import json
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from sonna.cli.main import build_app
from sonna.delivery.rules import RULES
from sonna.errors import NotFound
from sonna.events.audio import LineHeld
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.drafts import DraftEnded, TurnWritten
from sonna.events.jobs import JobStarted
from sonna.events.messages import Features, MessagePosted, MessageRead, MessageSettled
from sonna.events.record import Record, to_json
from sonna.events.scenes import SceneRetrieved, TopicKept
from sonna.events.turns import Situation
from sonna.events.verdicts import LineRejected
from sonna.rehearsal.clock import VIRTUAL_START
from sonna.reports.figures import Latency, Share
from sonna.reports.message import message_report
from sonna.reports.session import report
from sonna.reports.stages import waterfall
from sonna.reports.text import session_text
from tests.support.given import Given
from tests.support.lines import approved, drafted, opened, reported, said, voiced

WRITER = {"turn": "t1", "model": "gemini:writer", "role": "writer"}


def rewritten():
    """A question whose first draft is rejected. Every stage takes a time of its own."""
    line = "t1-2-1"
    show = Given(RULES, voice=True, mode="live", clock="virtual")
    show.add(MessagePosted(message="m1", text="何色？", posted_at=VIRTUAL_START - timedelta(seconds=3)))
    show.wait(0.7).add(opened("t1", reply_to=("m1",), intent="question"))
    show.wait(0.01).add(TopicKept(turn="t1")).wait(0.01).add(SceneRetrieved(turn="t1"))
    show.wait(0.5).add(ModelCalled(quota_wait_ms=500, effort="low", **WRITER))
    show.wait(0.9).add(drafted("t1-1-1"), LineRejected(line="t1-1-1", reason="矛盾"))
    show.wait(0.1).add(ModelCalled(quota_wait_ms=100, effort="low", **WRITER)).wait(0.8).add(drafted(line))
    job = JobStarted(job=f"voice:{line}", kind="voice", about=line, attempt=1, deadline=show.now)
    show.records.append(Record(len(show.records) + 1, show.now, job, "tts"))
    show.wait(0.2).add(voiced(line), ModelAnswered(input_tokens=300, output_tokens=40, **WRITER))
    show.wait(0.03).add(DraftEnded(turn="t1", draft=2), approved(line), TurnWritten(turn="t1")).decide()
    show.add(reported(line, "started", muted=True, player="preview"))
    show.wait(0.06).add(reported(line, "started")).wait(1.1).add(reported(line, "finished")).decide()
    return show.add(MessageSettled(message="m1", outcome="answered"))


def test_a_messages_time_is_divided_among_its_stages_without_a_remainder():
    found = message_report(rewritten().records, "m1")
    assert dict(found.spent) == {
        **{"platform_ms": 3000, "queue_ms": 700, "lookup_ms": 20, "quota_ms": 600, "model_ms": 900},
        **{"rewrite_ms": 800, "tts_ms": 200, "verification_ms": 30, "player_ms": 60},
    }
    assert found.total_ms == sum(dict(found.spent).values())


def test_a_report_can_be_made_at_any_point_of_a_session():
    records = rewritten().records
    totals = [message_report(records[:length], "m1").total_ms for length in range(2, len(records) + 1)]
    assert set(totals) == {None, 6310}
    for length in range(1, len(records)):
        assert "Whole session" in session_text(report(records[:length]))


def test_an_unanswered_message_shows_its_wait_and_an_unknown_one_is_named():
    show = Given(RULES, MessagePosted(message="m1", text="ねえ")).wait(60)
    found = message_report(show.add(MessageSettled(message="m1", outcome="expired")).records, "m1")
    assert (found.outcome, found.spent.queue_ms, found.spent.model_ms) == ("expired", 60_000, None)
    with pytest.raises(NotFound, match="m2"):
        message_report(show.records, "m2")


def test_the_waterfall_has_each_stage_with_its_times():
    [turn] = waterfall(rewritten().records)
    lengths = {stage.name: (stage.end - stage.start).total_seconds() for stage in turn.stages}
    assert [lengths[name] for name in ("platform", "model", "rewrite", "tts", "playback")] == [3, 1.4, 1.13, 0.2, 1.1]


def test_latency_calls_and_tokens_are_given_for_the_session_and_for_the_path():
    whole = report(rewritten().records)
    for figures in (whole, whole.paths["question"]):
        latency = figures.latency
        assert latency.posting_to_first_audio == Latency(n=1, p50_ms=6310, p95_ms=6310)
        assert (latency.turn_start_to_first_audio.p50_ms, latency.tts_request_to_first_audio.p50_ms) == (2610, 290)
        assert (figures.model.calls, figures.model.abandoned, figures.model.input_tokens) == (2, 1, 300)
        assert (figures.lines.heard, figures.lines.rejected, figures.answers_given) == (1, 1, Share(n=1, count=1))
    assert (whole.clock, whole.run.effective_effort) == ("virtual", {"low": 2})
    assert whole.paths["gift"].latency.posting_to_first_audio == Latency(n=0, p50_ms=None, p95_ms=None)


def test_percentiles_are_by_nearest_rank():
    assert Latency.of([None, *range(100, 0, -1)]) == Latency(n=100, p50_ms=50, p95_ms=95)


def test_holds_are_counted_apart_from_failures_and_unplayed_text_is_no_answer():
    show = Given(
        RULES, MessagePosted(message="m1", text="ねえ"), *said("t1", 3, voice=False, reply_to=("m1",)), voice=True
    )
    show.add(LineHeld(line="t1-1-1", kind="held", reason="silent: no sound", resynthesised=True))
    show.add(LineHeld(line="t1-1-2", kind="failed", reason="HTTP 500"), voiced("t1-1-3")).decide()
    show.wait(5).decide()
    whole = report(show.records)
    assert whole.lines.unheard_by_reason == {"held": 1, "failed": 1, "no_player": 1}
    assert (whole.audio.resyntheses, whole.audio.holds_by_reason, whole.audio.failures) == (1, {"silent": 1}, 1)
    assert whole.answers_given == Share(n=1, count=0)
    assert whole.latency.turn_start_to_first_audio.n == 0


def hear(show, text, /, asked=None, words=(), **fields):
    number = len(show.state.view.turns) + 1
    line = f"t{number}-1-1"
    if asked:
        fields["reply_to"] = (message := f"m{number}",)
        show.add(
            MessagePosted(message=message, text=asked), MessageRead(message=message, features=Features(words=words))
        )
    show.add(opened(f"t{number}", **fields), drafted(line, text), approved(line, text)).decide()
    show.add(reported(line, "finished")).decide()


def test_the_talk_is_counted_from_the_heard_words():
    show = Given(RULES, mode="live")
    hear(show, "今日は紅茶のいれ方を話すよ。", cause="script", text="紅茶のいれ方")
    hear(show, "ゲームより紅茶だよ。", asked="ゲームは好き？")
    hear(show, "紅茶は好きだよ。", asked="紅茶は好き？")
    hear(show, "弟さんのことね。", asked="弟の話です", words=("弟",), intent="correction")
    hear(show, "お兄さんだよね。", asked="妹の話です", words=("妹",), intent="correction")
    hear(show, "海と山どっち？", cause="silence")
    hear(show, "海だね。", asked="海", situation=Situation(answers_question=True))
    hear(show, "犬と猫どっち？", cause="silence")
    hear(show, "今日は紅茶のいれ方を話すね。", cause="silence")
    whole = report(show.records)
    assert whole.script_talk_in_answers == Share(n=5, count=1)
    assert whole.corrections_kept == whole.paths["correction"].corrections_kept == Share(n=2, count=1)
    assert whole.questions_left_open == Share(n=2, count=1)
    assert whole.paths["silence"].repetitions == Share(n=1, count=1)
    assert whole.latency.posting_to_first_audio.n == 0


def test_the_command_reports_on_an_exported_file(tmp_path):
    path = tmp_path / "show.jsonl"
    path.write_text("".join(json.dumps(to_json(record)) + "\n" for record in rewritten().records))

    def printed(*options):
        return CliRunner().invoke(build_app(), ["report", str(path), *options], catch_exceptions=False).stdout

    assert "p50 6,310 ms, p95 6,310 ms (n=1)" in printed()
    assert "not measured: consultation, correction" in printed()
    assert json.loads(printed("--json"))["lines"]["heard"] == 1
    assert "rewrite       800 ms" in printed("--message", "m1")
