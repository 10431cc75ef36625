import gc
import weakref

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonna.search.actors import actors
from sonna.search.answers import Context, answers, sentences_of
from sonna.search.cache import index_of
from sonna.search.index import Index
from sonna.search.questions import read_question
from sonna.search.sentences import split
from sonna.search.settings import Search
from sonna.works.work import Entity, Passage, Scene, Work

SCENES = (
    "太郎は海辺の村の漁師だった。太郎には小春という妹がいた。朝になると、太郎は青い舟で沖へ出た。網には鯛が三匹かかった。",
    "花子は山の寺で太郎を待っていた。「おそかったね。お茶をどうぞ。」と花子は言った。太郎は花子に真珠を渡した。",
    "夜、嵐で橋が流されたので、太郎は川を泳いで帰った。",
)


@pytest.fixture(scope="module")
def index():
    work = Work(
        id="sea",
        title="海の話",
        entities=tuple(Entity(name=name, kind="person") for name in ("太郎", "花子", "小春")),
        scenes=tuple(
            Scene(id=f"s{at}", title=f"その{at}", position=at, passages=(Passage(text=text),))
            for at, text in enumerate(SCENES, 1)
        ),
    )
    return index_of(work, Search())


def ask(index, text, context=None):
    return answers(index, read_question(index, text), context or Context())


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("太郎の妹の名前なんだっけ", "小春"),
        ("太郎の舟って何色？", "青"),
        ("鯛は何匹とれたの？", "三匹"),
        ("花子はどこで待ってたの？", "寺"),
        ("太郎は花子に何を渡した？", "真珠"),
    ],
)
def test_the_likeliest_span_of_the_likeliest_sentence_is_the_answer(index, text, answer):
    assert ask(index, text)[0].answers[0][0].endswith(answer)


def test_a_question_of_why_finds_the_cause(index):
    assert "橋が流された" in ask(index, "太郎はなんで泳いだの？")[0].sentence.text


def test_where_the_work_is_silent_no_sentence_is_likely(index):
    assert ask(index, "小春の年齢はいくつ？")[0].chance < 0.25 < ask(index, "鯛は何匹とれたの？")[0].chance


def test_a_short_speech_is_one_sentence_and_its_speaker_is_known(index):
    table = sentences_of(index)
    (at,) = (at for at, each in enumerate(table.all) if "お茶" in each.text)
    assert table.all[at].text.startswith("「おそかったね。")
    assert table.actors[at] == "花子"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("なんですぐ帰ったの？", "reason"),
        ("最後に贈り物をもらいましたよね。何でしたっけ。", "thing"),
        ("花子はなんて思ったの？", "words"),
        ("それって何話だっけ", "number"),
        ("黒幕って誰？", "person"),
        ("太郎って誰？", "identity"),
        ("太郎は帰ったよね", None),
        ("太郎の舟って灰色だったよね", None),
        ("沖までどんくらいあるん", "number"),
        ("渡したの、なんやったっけ", "thing"),
        ("その人の仕事は", "thing"),
        ("こんにちは", None),
        ("妹の名前は小春でしたっけ", None),
        ("太郎って鯛が好物なんだっけ？", None),
        ("あそこ、何回読んでも泣ける", None),
        ("どこまでも一緒に行こうって言ってたのに", None),
        ("太郎が乗ってた舟、何と言いましたっけ", "name"),
    ],
)
def test_a_question_wants_a_kind_of_answer(index, text, wanted):
    assert read_question(index, text).wanted == wanted


@pytest.mark.parametrize("name", ["花子", "太郎"])
def test_a_pronoun_means_the_person_of_the_message_before(index, name):
    top = ask(index, "あの人はどこにいたの？", Context(None, f"{name}っていい人だよね"))[0]
    table = sentences_of(index)
    assert table.actors[table.all.index(top.sentence)] == name


def test_a_mistaken_memory_finds_what_stands_in_its_place(index):
    text = "太郎が花子に渡したのは指輪だよね"
    assert read_question(index, text).supposed.word.key == "指輪"
    assert ask(index, text)[0].answers[0][0] == "真珠"


@pytest.mark.parametrize(
    ("text", "holds"), [("太郎は花子に真珠を渡したよね", True), ("太郎は花子に指輪を渡したよね", False)]
)
def test_a_memory_is_borne_out_or_refuted(index, text, holds):
    found = ask(index, text)
    confirms, refutes = sum(each.confirms for each in found), sum(each.refutes for each in found)
    assert (confirms > refutes) == holds
    assert confirms + refutes <= 1
    assert holds or found[0].instead["真珠"] == "指輪"


def test_small_talk_beside_a_question_counts_for_less(index):
    alone, beside = (read_question(index, text) for text in ("夜に泳いだのは誰？", "夜は冷えるね。川を泳いだのは誰？"))
    weights = [next(term.weight for term in each.query.terms if term.word.key == "夜") for each in (alone, beside)]
    assert weights[1] < weights[0]


def test_a_speaker_is_named_before_a_speech_or_after_it(index):
    text = "太郎は戸をたたいて、\n「いるかい。」\n「いますよ。」\n花子が答えた。\n小春「ただいま。」"
    found = actors(index.names, [(words, inside) for _, words, inside in split(text)])
    assert found == ["太郎", "太郎", "花子", "花子", "小春"]


PIECES = ["太郎", "の", "は", "誰", "何", "どこ", "なんで", "最初に", "3話", "舟", "？", "それ", "言った"]


@settings(max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_the_chances_of_any_message_fall_and_stay_chances(index, text):
    chances = [each.chance for each in ask(index, text, Context("s1", text, SCENES[2]))]
    assert chances == sorted(chances, reverse=True)
    assert all(0 < chance < 1 for chance in chances)


def test_an_index_that_is_dropped_is_freed_with_its_sentences(index):
    own = Index(index.work, Search())
    assert sentences_of(own) is sentences_of(own)
    dropped = weakref.ref(own)
    del own
    gc.collect()
    assert dropped() is None
