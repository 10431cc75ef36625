"""Questions on a work's credits and making."""

import re

import pytest

from harness.sources import work_from
from sonna.works.library import SHIPPED, read_work
from sonna.works.spoilers import cut, story
from tests.support.articles import ARTICLE
from tests.support.composing import Talk


@pytest.fixture(scope="module")
def work():
    return work_from(("浜の灯台.wikitext", ARTICLE))


def ask(work, *questions):
    talk = Talk(work)
    return [talk.say(each, intent="question") for each in questions][-1], talk


@pytest.mark.parametrize(
    ("questions", "answer"),
    [
        ("これ描いたの誰だっけ", "青木一郎"),
        ("浜の灯台ってどこで連載してたの？", "週刊少年マリン"),
        ("やっと読み終わった。全部で何巻あったっけ", "全21巻"),
        ("アニメの2期って何話まであった？", "全12話"),
        ("アニメの監督は？", "石川健太"),
        ("音響監督って誰", "林義男"),
        ("監督は誰？ 映画のほうは？", "大野真理"),
        ("劇場版っていつ公開だっけ？ 脚本は誰？", "前田隆"),
        ("映画のタイトル何だっけ", "嵐の夜に"),
        ("EDの曲なんだっけ", "夜の光"),
        ("太郎の中の人って誰？", "森川由美"),
        ("太郎の声優は？ じゃあノアは？", "中島徹"),
        ("中島徹って誰の役？", "ノア"),
        ("石川健太って何した人？", "監督"),
        ("映画もあるんだっけ？", "2007年7月7日"),
        ("映画の公開はいつ？ 連載は何年から？", "2001年"),
        ("花子の名字は？", "海野花子"),
        ("ノアのフルネーム教えて", "ノア・ベルモンド"),
        ("花子ってなんて読むの？", "ハナコ"),
        ("作者のデビュー作は何？", "渚の犬"),
        ("灯台のモデルってどこ？", "能登半島"),
    ],
)
def test_she_answers_from_the_credits_and_the_background_and_it_counts_as_true(work, questions, answer):
    reply, talk = ask(work, *questions.split())
    assert answer in reply
    assert {(claim.truth, claim.source.title) for claim in talk.claims} == {("true", "浜の灯台")}
    assert {line.scene for line in talk.lines} == {None}


@pytest.mark.parametrize(
    "question",
    [
        "手紙を書いたのは誰？",
        "作者の血液型は？",
        "浜の灯台Zの作者は誰？",
        "ゲームの監督は誰？",
        "村長の声優は誰？",
        "3話の監督は誰？",
        "ゲーム版を作った人のフルネームは？",
    ],
)
def test_a_credit_is_no_answer_to_a_question_on_something_else(work, question):
    reply, _ = ask(work, question)
    assert [words for words in ("作者は", "監督は", "声優は", "フルネームは") if words in reply] == []


@pytest.mark.parametrize(
    ("memory", "verdict"), [("監督は石川健太だよね？", "うん|そう"), ("監督は佐藤健一だよね？", "ううん|いや")]
)
def test_a_credit_that_is_put_up_to_be_confirmed_gets_a_yes_or_a_no(work, memory, verdict):
    assert re.match(f"({verdict}).*監督は石川健太", ask(work, memory)[0])


def test_a_memory_that_the_background_settles_is_filed_under_no_scene(work):
    reply, talk = ask(work, "作者のデビュー作って海の猫だったよね？")
    assert "渚の犬" in reply
    assert {line.scene for line in talk.lines} == {None}


def test_she_never_brings_the_background_up(work):
    talk = Talk(work)
    said = "".join(talk.say(text) for text in ("灯台のとこ好き", "花子いいよね", "もっと教えて", "ほかには？") * 3)
    assert [word for word in ("能登", "渚の犬", "連載の終盤", "森川", "石川") if word in said] == []


def test_under_a_spoiler_limit_she_has_the_credits_and_not_the_prose(work):
    early = cut(work, story(work)[0].id)
    assert "青木一郎" in ask(early, "作者は誰？")[0]
    assert "継ぐ" not in ask(early, "連載の結末はいつ決まったの？")[0]


@pytest.mark.parametrize(
    ("name", "question", "answer"),
    [
        ("gongitsune", "ごんぎつねを書いたのって誰だっけ", "新美南吉"),
        ("hashire-merosu", "走れメロスっていつの作品？", "1940年"),
        ("ginga-tetsudo", "作者は？", "宮沢賢治"),
        ("dragon-ball", "悟空の本名は？", "カカロット"),
        ("dragon-ball", "悟飯の名字は？", "孫悟飯"),
    ],
)
def test_the_shipped_works_have_their_credits(name, question, answer):
    assert answer in ask(read_work(SHIPPED / name / "work.json"), question)[0]
