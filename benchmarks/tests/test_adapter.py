"""The reranker's three forward passes agree: the publisher's, the one that is trained, and the one that is run."""

import numpy as np
import pytest

pytest.importorskip("transformers", reason="needs ./run setup-extractor")

import torch
import transformers

from benchmarks.answers.adapter import Adapter, Lesson, teach
from sonna.search.answers import Context, sentences_of
from sonna.search.index import Index
from sonna.search.questions import read_question
from sonna.search.reranker.encoder import Encoder, shipped_adapter
from sonna.search.reranker.files import REPOSITORY, folder
from sonna.search.reranker.pairs import Pairs
from sonna.search.settings import Search
from sonna.works.work import Passage, Scene, Work

QUESTION, SENTENCE = "太郎は何を釣ったの?", "太郎は朝早く川へ行って、鮒を三匹釣った。"


@pytest.fixture(scope="module")
def pair():
    scene = Scene(id="s1", title="その1", position=1, passages=(Passage(text=SENTENCE),))
    index = Index(Work(id="river", title="川の話", scenes=(scene,)), Search())
    return Pairs(sentences_of(index), read_question(index, QUESTION), Context()).of(0, (), ["", "川", "鮒"])


def test_with_an_empty_adapter_the_encoder_gives_the_published_relevance(pair):
    tokens = transformers.AutoTokenizer.from_pretrained(REPOSITORY)(QUESTION, SENTENCE, return_tensors="pt")
    assert tokens["input_ids"][0].tolist() == pair.tokens
    config = transformers.AutoConfig.from_pretrained(REPOSITORY)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder(), config=config)
    empty = {name: np.zeros_like(values) for name, values in shipped_adapter().items()} | {"relevance": np.ones(())}
    assert Encoder(empty).scores([pair])[0] == pytest.approx(model(**tokens).logits.item(), abs=0.02)


def test_the_shipped_adapter_scores_alike_in_training_and_in_use(pair):
    adapter = Adapter()
    adapter.load_state_dict({name: torch.tensor(values) for name, values in shipped_adapter().items()}, strict=False)
    np.testing.assert_allclose(adapter([pair]).detach().numpy(), Encoder(shipped_adapter()).scores([pair]), atol=0.2)


def test_an_adapter_learns_which_span_is_right(pair):
    torch.manual_seed(0)
    adapter = Adapter()
    teach(adapter, [Lesson([pair], np.zeros(3, np.float32), np.array([0, 1, 0], np.float32))] * 320)
    whole, right, wrong = Encoder(adapter.stored()).scores([pair])
    assert right > max(whole, wrong) + 1
