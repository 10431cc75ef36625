from typing import get_args

import pytest

from sonna.works.work import Relation
from tests.support.claims import read, triples

RELATIONS = [
    ("次郎は大工なんだよ。", "is", "大工"),
    ("次郎の正体は狸なの。", "identity", "狸"),
    ("次郎は京都の生まれなんだって。", "origin", "京都"),
    ("次郎は洞窟で暮らしてるの。", "lives_in", "洞窟"),
    ("次郎の初登場は市場だよ。", "first_appeared", "市場"),
    ("次郎は鈴を持ってるんだ。", "has", "鈴"),
    ("次郎の好物は柿なの。", "likes", "柿"),
    ("次郎は雨を嫌ってるよ。", "dislikes", "雨"),
    ("次郎は蛇が怖いんだよ。", "fears", "蛇"),
    ("次郎は字が読めるの。", "can", "字を読む"),
    ("次郎は泳げないんだ。", "cannot", "泳ぐ"),
    ("次郎は鈴を拾ったんだよ。", "did", "鈴を拾った"),
    ("次郎は権兵衛の弟子なの。", "related_to", "権兵衛の弟子"),
    ("次郎の秘密は借金だよ。", "secret", "借金"),
    ("次郎は毎朝走るんだよ。", "other", "毎朝走る"),
]


def test_the_examples_cover_every_relation():
    assert {relation for _, relation, _ in RELATIONS} == set(get_args(Relation))


@pytest.mark.parametrize(("text", "relation", "what"), RELATIONS)
def test_each_relation_is_read_without_being_declared(text, relation, what):
    assert triples(text) == [("次郎", relation, what, False)]


def test_an_alias_becomes_the_canonical_name():
    assert triples("タロちゃんは柿が好きなの。") == [("太郎", "likes", "柿", False)]


def test_a_denial_keeps_its_object_affirmative():
    assert triples("次郎は鈴なんて持っていません。") == [("次郎", "has", "鈴", True)]


def test_a_name_that_the_work_does_not_know_keeps_its_place_as_the_subject():
    assert triples("三郎は犬が好きだよ。") == [("三郎", "likes", "犬", False)]
    assert triples("三郎は柿が好きだよ。") == [("三郎", "likes", "柿", False)]


@pytest.mark.parametrize("text", ["柿が好きなんだよ。", "あの子、柿が好きなの。", "彼は柿が好きなんだ。"])
def test_an_omitted_subject_or_a_pronoun_is_whoever_was_last_spoken_of(text):
    assert triples(text, before=["花子は傘を買ったよ。", "次郎は大工なの。"]) == [("次郎", "likes", "柿", False)]


def test_saying_that_something_was_said_before_is_no_claim():
    said = triples("さっきも言ったけど、次郎は栗が好きなの。", before=["花子の傘は赤いの。"])
    assert said == [("次郎", "likes", "栗", False)]


def test_a_bare_answer_claims_what_was_asked():
    assert triples("柿だよ。", before=["次郎は何が好き？"]) == [("次郎", "likes", "柿", False)]


def test_an_object_marked_with_mo_is_not_a_second_subject():
    assert [claim.subject for claim in read("権兵衛は自分の妹も叱ったの。").claims] == ["権兵衛"]


@pytest.mark.parametrize(
    "text",
    [
        "次郎は柿が好きなの？",
        "次郎は柿が好きなんだっけ。",
        "もし次郎が泳げたら、助かってたね。",
        "次郎は泳げるといいね。",
        "次郎は鈴を拾ったのかもしれない。",
        "次郎には走ってほしいな。",
        "私は柿が苦手なんだよね。",
        "いいシーンだよね。",
        "お礼を言われるほどじゃないよ。",
        "田中さんは柿が好きなんだ。",
        "その手には乗らないよ。",
        "うーん、うまく言葉にできないな。",
    ],
)
def test_questions_suppositions_wishes_and_the_speakers_own_words_are_not_claims(text):
    assert triples(text, before=["次郎は鈴を持ってるの。"]) == []


def test_two_subjects_in_one_line_are_two_claims_with_their_own_quotes():
    claims = read("次郎は鈴を拾ったけど、花子は笛を吹いたの。").claims
    assert [(claim.subject, claim.quote) for claim in claims] == [
        ("次郎", "次郎は鈴を拾ったけど"),
        ("花子", "花子は笛を吹いたの"),
    ]
