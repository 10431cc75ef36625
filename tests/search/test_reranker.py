import math
import os
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sentencepiece import SentencePieceProcessor

from sonna.search.answers import Context, answers, candidates, pairs_of, sentences_of
from sonna.search.index import Index
from sonna.search.questions import read_question
from sonna.search.reranker.encoder import Encoder, shipped_adapter
from sonna.search.reranker.files import PIECES, folder, is_fetched
from sonna.search.reranker.pairs import Head, Pairs, Segment
from sonna.search.settings import Search
from sonna.works.work import Entity, Passage, Scene, Work

pytestmark = pytest.mark.skipif(not is_fetched(), reason="needs ./run setup")

STORY = (
    "太郎は海辺の村の漁師だった。太郎は毎朝、浜で網をつくろった。"
    "ある晩、太郎の家に狸が来た。狸は囲炉裏のそばに座った。帰りぎわ、狸は礼だと言って松茸を一本さし出した。"
    "花子は太郎に傘を貸した。太郎は川で鬼に追われ、舟で逃げた。"
)


def story(text=STORY):
    people = tuple(Entity(name=name, kind="person") for name in ("太郎", "花子"))
    scene = Scene(id="s1", title="その1", position=1, passages=(Passage(text=text),))
    return Index(Work(id="sea", title="海の話", entities=people, scenes=(scene,)), Search())


@pytest.fixture(scope="module")
def index():
    return story()


def ask(index, text, rerank_below=math.inf):
    return answers(index, read_question(index, text), Context(), rerank_below=rerank_below)


def pairs(index, text, context=None):
    question, context = read_question(index, text), context or Context()
    found, evidence = candidates(index, question, context)
    return pairs_of(Pairs(sentences_of(index), question, context), found, evidence.spans, range(len(found))), evidence


def chance_of(found, word):
    return sum(each.chance * share for each in found for noun, share in each.answers if word in noun)


@pytest.mark.parametrize(
    ("text", "word"), [("狸のおみやげって何だっけ", "松茸"), ("花子が用立ててくれた物は何？", "傘")]
)
def test_an_answer_in_other_words_becomes_likelier(index, text, word):
    found = ask(index, text)
    assert word in found[0].answers[0][0]
    assert chance_of(found, word) > chance_of(ask(index, text, rerank_below=0), word)


def test_a_true_memory_is_borne_out_more_than_one_with_the_roles_turned_round(index):
    def leaning(text):
        return sum(each.confirms - each.refutes for each in ask(index, text))

    assert leaning("花子が太郎に傘を貸したんだよね？") > max(0.5, leaning("太郎が花子に傘を貸したんだよね？"))


def test_a_pair_scores_the_same_alone_as_among_others(index):
    own, _ = pairs(index, "狸は太郎に何をくれたの？")
    assert len(own) > 2
    encoder = Encoder(shipped_adapter())
    alone = np.concatenate([encoder.scores([pair]) for pair in own])
    np.testing.assert_allclose(encoder.scores(own), alone, atol=1e-3)


def test_a_span_is_scored_at_its_own_tokens(index):
    own, evidence = pairs(index, "狸は太郎に何をくれたの？")
    tokenizer = SentencePieceProcessor(model_file=str(folder() / PIECES))
    places = [(pair, *span) for pair in own for span in pair.spans]
    read = {
        text: tokenizer.decode([token - 1 for token in pair.tokens[first : last + 1]])
        for text, (pair, first, last, head) in zip(evidence.spans.texts, places, strict=True)
        if head == Head.TOKENS
    }
    assert "松茸" in read
    assert all(text in words and len(words) <= len(text) + 3 for text, words in read.items() if "⁇" not in words)


ODD = st.lists(st.sampled_from([*"太郎、。「」 \n?ｶﾞ㍿ﷺ😀a", "狸が来た", "ﷺ" * 40, "網" * 200]), max_size=12).map(
    "".join
)


@given(ODD, ODD, ODD)
def test_any_text_makes_pairs_that_fit_the_model(sentence, message, before):
    own, _ = pairs(
        story(f"太郎は{sentence}網を投げた。"), f"{message}あの人、網を何に使ったの？", Context(asked=before)
    )
    for pair in own:
        assert len(pair.segments) == len(pair.tokens) <= 512
        assert {Segment.SENTENCE, Segment.MATCH} & set(pair.segments)
        assert all(0 <= first <= last < len(pair.tokens) for first, last, _ in pair.spans)


def fetching(tmp_path, **environment):
    elsewhere = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    command = [sys.executable, "-m", "sonna.search.reranker"]
    return subprocess.run(
        command, env=os.environ | elsewhere | environment, capture_output=True, text=True, check=False
    )


def test_without_the_hub_fetching_says_what_is_lost(tmp_path):
    result = fetching(tmp_path)
    assert result.returncode == 1
    assert "could not be fetched" in result.stderr
    assert "Traceback" not in result.stderr


def test_nothing_is_fetched_where_it_is_turned_off(tmp_path):
    result = fetching(tmp_path, SONNA_RERANKER="false")
    assert (result.returncode, result.stderr) == (0, "")
