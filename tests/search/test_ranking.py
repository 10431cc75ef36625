import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.search.cache import index_of
from sonna.search.fit import fits
from sonna.search.postings import Postings
from sonna.search.query import MAX_TERMS, read_query
from sonna.search.ranking import rank
from sonna.search.settings import Search
from sonna.search.wordvectors import spacy_key, word_vectors
from sonna.works.work import Passage, Scene, Work
from tests.support.tale import SCENES, tale


def found(text, work=None):
    index = index_of(work or tale(), Search())
    ranking = rank(index, read_query(index.names, text))
    return index.places[ranking.best].scene.id if fits(ranking) else None


@pytest.mark.parametrize(
    ("text", "scene"),
    [
        ("牢屋のとこ", "prison"),
        ("泥棒からナイフを取り上げるシーン", "pass"),
        ("台風で船が沈むところ", "storm"),
        ("結婚式の場面", "home"),
        ("おばあちゃんに水を運ぶ話", "village"),
    ],
)
def test_everyday_words_find_a_passage_that_uses_other_words(text, scene):
    assert found(text) == scene


def test_kana_and_width_do_not_matter():
    assert found("カサを買うとこ") == found("ｶｻを買うとこ") == found("かさを買うとこ") == "market"


def test_an_alias_finds_the_passages_of_its_entity():
    names = ("花子", "太郎", "権兵衛")
    scenes = [Scene(id=name, title="道", passages=(Passage(text=f"{name}は橋を渡った。"),)) for name in names]
    assert found("タロちゃんが橋を渡るとこ", tale(scenes=scenes, facts=())) == "太郎"


def test_a_scene_is_found_by_its_keywords_and_without_passages_by_its_title():
    scenes = [
        *tale().scenes,
        Scene(id="keyed", title="夜", keywords=("ピクニック",), passages=(Passage(text="二人は丘に座った。"),)),
        Scene(id="bare", title="流星群の観測"),
    ]
    assert found("ピクニックのとこ", tale(scenes=scenes)) == "keyed"
    assert found("流星群の回", tale(scenes=scenes)) == "bare"


def test_a_word_finds_a_longer_word_that_holds_it():
    coined = Scene(id="coined", title="夜", passages=(Passage(text="花子はポンポコランタンを掲げた。"),))
    assert found("ランタンのとこ", tale(scenes=[*tale().scenes, coined])) == "coined"


def test_words_of_daily_life_find_a_scene_only_when_the_message_points_at_one():
    assert [found("傘を買った"), found("傘を買ったとこ")] == [None, "market"]


def test_the_beginning_and_the_end_are_found_by_position():
    assert [found("最初のシーン"), found("ラストシーン")] == ["village", "home"]


@pytest.mark.parametrize(
    "text",
    [
        "こんにちは",
        "今日は市場で買い物してきた",
        "月がきれいですね",
        "へー",
        "",
        "！？",
        "他には？",
        "了解",
        "今帰ったところ",
    ],
)
def test_greetings_and_small_talk_find_nothing(text):
    assert found(text) is None


def test_a_scene_that_the_work_lacks_is_not_found():
    assert found("太郎が宇宙ステーションでピアノを弾くシーン") is None


def test_a_work_without_a_single_word_can_be_searched():
    assert found("牢屋のとこ", Work(id="blank", title="…", scenes=[Scene(id="a", title="…")])) is None


@given(st.text(max_size=80) | st.lists(st.sampled_from([text for _, text in SCENES.values()])).map("".join))
def test_any_text_gets_a_finite_score_for_every_place(text):
    index = index_of(tale(), Search())
    ranking = rank(index, read_query(index.names, text))
    fits(ranking)
    assert len(ranking.query.terms) <= MAX_TERMS
    assert [math.isfinite(score) for score in ranking.scores] == [True] * len(SCENES)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 4))), st.lists(st.integers(-1, 10)))
def test_postings_give_exactly_the_units_that_hold_each_term(uses, asked):
    terms, units = np.array(uses, np.int64).reshape(-1, 2).T
    hits = Postings(terms, units, 5).find(np.array(asked, np.int64))
    expected = {(at, unit) for at, term in enumerate(asked) for used, unit in uses if used == term}
    assert sorted(zip(hits.terms.tolist(), hits.units.tolist(), strict=True)) == sorted(expected)


@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1))
def test_a_word_has_the_key_that_spacy_gives_it(word):
    from spacy.strings import hash_string

    assert spacy_key(word) == hash_string(word)


def test_related_words_have_nearer_vectors_and_an_unknown_word_has_none():
    fish, sardine, desk, unknown = word_vectors().of(["魚", "鰯", "机", "ぬゎゑゐ"])
    assert fish @ sardine > fish @ desk + 0.3
    assert not unknown.any()


def test_an_index_is_built_once_for_each_version_of_a_work():
    assert index_of(tale(), Search()) is index_of(tale(), Search())
    assert index_of(tale(title="別の題"), Search()) is not index_of(tale(), Search())
