from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.claims import conflicts
from sonna.claims.model import Claim
from sonna.claims.syntax import clauses, dependencies
from sonna.claims.verifier import MAX_LINE_CHARS, TOO_LONG, verifier_for
from sonna.works.work import Work
from tests.support.claims import FERRY, declared, read, truths

WORDS = (
    "太郎 花子 次郎 村長 犬 傘 川 妹 私 彼 は が を に の と で も から って 、 。 ？ 「 」 赤い 三 人 14歳 "
    "好き 嫌い 名前 仕事 泳いで 渡った 持ってる 言った いない こと ながら なら けど じゃない "
    "だよ なの そうに ように まま 😀 \n"
)
any_text = st.text(max_size=60) | st.lists(st.sampled_from(WORDS.split(" ")), max_size=16).map("".join)

PREDICATES = (
    "柿が好きだ 柿が嫌いだ 柿が好きじゃない 十四歳だ 二十歳だ 三十代だ 大工だ 医者だ 泳げる 泳げない 泳ぎが得意だ "
    "独身だ 妻がいる 猫を飼ってる 猫を飼ってない 猫を三匹飼ってる 猫を五匹飼ってる 酒を飲む 朝は酒を飲まない "
    "京都に住んでる 洞窟に住んでる"
)
statements = st.builds("{}は{}よ。".format, st.sampled_from(["次郎", "権兵衛"]), st.sampled_from(PREDICATES.split()))


@pytest.mark.slow
@given(any_text, st.lists(any_text, max_size=2), any_text)
def test_any_text_is_read_into_quotes_that_lie_in_it_and_do_not_overlap(text, before, quote):
    claims = read(text, declared("太郎", "did", quote or "走った", quote[:6]), before=before).claims
    assert all(claim.quote and claim.quote == text[claim.start : claim.end] for claim in claims)
    assert all(first.end <= second.start for first, second in pairwise(claims))
    assert all((claim.truth == "true") == (claim.source is not None) for claim in claims)
    assert all(Claim.model_validate_json(claim.model_dump_json()) == claim for claim in claims)


@given(statements, statements)
def test_contradiction_is_symmetric(first, second):
    (one,), (other,) = read(first).claims, read(second).claims
    assert conflicts.contradicts(one, other) == conflicts.contradicts(other, one)


@given(statements)
def test_a_claim_said_again_repeats_itself_and_is_no_contradiction(text):
    (claim,) = read(text).claims
    assert conflicts.repeats(claim, claim)
    assert not conflicts.contradicts(claim, claim)


@given(statements, statements)
def test_claims_that_share_no_key_never_contradict(first, second):
    (one,), (other,) = read(first).claims, read(second).claims
    assert not (set(one.keys).isdisjoint(other.keys) and conflicts.contradicts(one, other))


@pytest.mark.parametrize("fact", FERRY.facts, ids=lambda fact: fact.text)
def test_a_fact_is_true_of_its_subject_and_of_nobody_else(fact):
    assert truths(fact.text) == ["true"]
    assert truths(fact.text.replace(fact.subject, "権兵衛", 1)) == ["unconfirmed"]


def test_facts_that_contradict_each_other_are_reported_as_a_pair():
    job = FERRY.facts[0]
    rival = job.model_copy(update={"object": "大工", "text": "太郎は大工だ。"})
    assert verifier_for(FERRY).canon_conflicts() == []
    assert verifier_for(
        Work(id="rivals", title="二つの説", scenes=FERRY.scenes, entities=FERRY.entities, facts=(job, rival))
    ).canon_conflicts() == [(job, rival)]


def test_a_line_past_the_limit_is_refused_unread():
    assert read("太郎は漁師だ。" + "あ" * MAX_LINE_CHARS) == ((), TOO_LONG)


def test_the_work_of_attaching_phrases_grows_in_step_with_the_sentence(monkeypatch):
    asked = []
    may_govern = dependencies._may_govern
    monkeypatch.setattr(dependencies, "_may_govern", lambda *pair: asked.append(pair) or may_govern(*pair))

    def work(pieces):
        asked.clear()
        read("次郎は" + "笛を吹いて、" * (clauses.MAX_PHRASES * pieces // 2) + "帰った。")
        return len(asked)

    assert 0 < work(12) <= 4.2 * work(3)
