import json
from pathlib import Path

import pytest

from harness.models import Answer, ModelServer
from sonna.cli.probes import topic as probe
from sonna.events.calls import ModelAnswered, ModelCalled
from sonna.events.scenes import TopicKept, TopicShifted
from sonna.runtime.service import Ports
from sonna.topic.request import Utterance

CASES = Path(__file__).parents[2] / "harness" / "cases" / "topic.jsonl"
DOUBTFUL = "彼は傘を買ったよね"
RESOLVED = "太郎は傘を買ったよね"


@pytest.fixture
def judge(monkeypatch):
    with ModelServer() as server:
        server.configure(monkeypatch, "openai")
        monkeypatch.setenv("SONNA_JUDGE_MODEL", "openai:light")
        yield server


@pytest.mark.parametrize("text", ["牢屋のとこも好き", "ところで眠い", "そういえば花子って何歳？", "ラストシーンは？"])
async def test_another_scene_or_person_is_a_shift(talk, text):
    assert await talk.decided(text) == TopicShifted(turn="t2", query=text)


@pytest.mark.parametrize("text", ["へー", "そんなシーンあった？", "そういえば手袋って革？", "忍者みたいだね", "強いね"])
async def test_a_reaction_a_doubt_or_a_question_on_what_was_said_is_no_shift(talk, text):
    assert await talk.decided(text) == TopicKept(turn="t2", query=text)


@pytest.mark.parametrize("text", ["花子はどう思ったの？", "役人もいた？"])
async def test_wondering_about_someone_else_in_the_scene_is_no_shift(talk, text):
    assert isinstance(await talk.decided(text), TopicKept)


async def test_the_talk_is_also_at_the_scene_that_the_last_answer_told_of(talk):
    history = (Utterance(None, "峠のとこ"), Utterance("シオリ", "そのあと暴風で船が沈没するんだよ。"))
    assert isinstance(await talk.decided("権兵衛が心配"), TopicShifted)
    assert isinstance(await talk.decided("権兵衛が心配", history=history), TopicKept)


async def test_the_first_message_has_nothing_to_shift_from(talk):
    assert isinstance(await talk.decided("牢屋のとこ", history=(), current=None), TopicKept)


async def test_a_pronoun_becomes_the_name_that_it_stands_for(talk):
    assert await talk.decided("彼が牢屋に入るとこは？") == TopicShifted(turn="t2", query="太郎が牢屋に入るとこは？")
    assert (await talk.decided("彼岸花は咲いてた？")).query == "彼岸花は咲いてた？"


async def test_the_gate_settles_clear_messages_without_the_judge(talk, judge):
    for text in ("へー", "その手袋って何色？", "話変わるけど花子は？", "牢屋のとこも好き"):
        await talk.decided(text)
    assert judge.requests == []


async def test_the_judge_decides_what_the_gate_leaves_open_and_its_call_is_recorded(talk, judge):
    judge.script('```json\n{"shift": false, "query": "太郎は傘を買った"}\n```')
    called, answered, decided = await talk.events(DOUBTFUL)
    assert decided == TopicKept(turn="t2", query="太郎は傘を買った")
    assert (type(called), type(answered), called.role, answered.failure) == (ModelCalled, ModelAnswered, "judge", None)
    assert [request.model for request in judge.requests] == ["light"]
    assert json.dumps(DOUBTFUL, ensure_ascii=False) in talk.ports.texts.get("s0-test", called.prompt_digest).decode()


async def test_a_query_with_words_that_nobody_said_is_not_taken(talk, judge):
    judge.script('{"shift": true, "query": "太郎の傘と権兵衛の死"}')
    assert await talk.decided(DOUBTFUL) == TopicShifted(turn="t2", query=RESOLVED)


@pytest.mark.parametrize("answer", [Answer(status=500), Answer("はい"), Answer("{}"), Answer(ending="stall")])
async def test_when_the_judge_fails_the_rules_decide(talk, judge, answer):
    talk.wait_for(judge_timeout_s=0.3)
    judge.script(answer)
    _, answered, decided = await talk.events(DOUBTFUL)
    assert answered.failure
    assert decided == TopicShifted(turn="t2", query=RESOLVED)


async def test_a_judge_without_quota_or_leave_is_not_called(talk, judge, monkeypatch):
    monkeypatch.setenv("SONNA_REQUESTS_PER_MINUTE", "1")
    by_rules = [TopicShifted(turn="t2", query=RESOLVED)]
    assert await talk.events(DOUBTFUL, may_call=False) == by_rules
    await talk.events(DOUBTFUL)
    assert await talk.events(DOUBTFUL) == by_rules
    assert len(judge.requests) == 1


async def test_the_sample_cases_are_right_through_the_probe(home):
    ports = Ports.at(home)
    for case in map(json.loads, CASES.read_text().splitlines()):
        answer = await probe.answer(probe.Case(**case), ports.library.get(case["work"]), ports)
        assert case["shifts"] in (None, answer["shift"]), case["text"]
        assert case["names_other_work"] == bool(answer["other_work"]), case["text"]
