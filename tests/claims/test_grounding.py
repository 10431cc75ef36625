import pytest

from sonna.claims.verifier import verifier_for
from sonna.works.work import Passage, Work
from tests.support.claims import FERRY, declared, read, truths


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("タロちゃんは漁師をしてるんだよ。", "太郎は漁師だ。"),
        ("太郎は川を泳いだの。", "太郎は川を泳いで渡った。"),
        ("橋が流されていたから、太郎は川を泳いで渡ったの。", "太郎は川を泳いで渡った。"),
        ("太郎は岸で泣いたの。", "太郎は岸で泣いた。"),
        ("それと、花子は赤い傘を買ったの。", "花子は赤い傘を買った。"),
        ("太郎には妹がいるんだよ。", "花子は太郎の妹だ。"),
        ("太郎は鐘を鳴らそうとしたの。", "太郎は鐘を鳴らそうとしました。"),
        ("太郎は草履を脱いだんだよ。", "太郎は草履を脱ぎました。"),
    ],
)
def test_a_truth_cites_the_fact_or_the_passage_that_supports_it(text, source):
    (claim,) = read(text).claims
    assert (claim.truth, claim.source.text, claim.source.title) == ("true", source, "渡し守の話（初版）")


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("次郎は川を泳いで渡ったの。", id="another subject"),
        pytest.param("花子は赤い帯を買ったの。", id="another object"),
        pytest.param("花子は次郎に手紙を渡したの。", id="swapped roles"),
        pytest.param("太郎は盗人に倒されたの。", id="a passive"),
        pytest.param("太郎は盗人を四人倒したの。", id="another count"),
        pytest.param("花子は古い傘を買ったの。", id="an added quality"),
        pytest.param("花子は別の傘を買ったの。", id="another of the kind"),
        pytest.param("太郎は羊を抱えて川を渡ったの。", id="an added deed"),
        pytest.param("太郎は泣きながら川を渡ったの。", id="two true deeds at once"),
        pytest.param("太郎は嬉しそうに川を渡ったの。", id="an added manner"),
        pytest.param("太郎は怖かったから川を渡ったの。", id="an added reason"),
        pytest.param("太郎はずっと泣いてたの。", id="an added duration"),
        pytest.param("太郎は市場で盗人を倒したの。", id="another scene's place"),
        pytest.param("花子は市場で傘を買ったの。", id="its scene's place"),
        pytest.param("太郎は岸で盗人を倒したの。", id="the place of the deed before"),
        pytest.param("花子は市場で笑ったの。", id="a place around the one given"),
        pytest.param("次郎は納屋で花子に手紙を渡したの。", id="a place reached later"),
        pytest.param("次郎は地蔵の上に隠れたの。", id="another position"),
        pytest.param("太郎は熊を倒したんだよ。", id="what a character only says"),
        pytest.param("太郎は鐘を鳴らしたんだよ。", id="what was only attempted"),
        pytest.param("太郎は川を渡ったけど、途中で帯がほどけたの。", id="half a sentence"),
    ],
)
def test_an_invention_that_shares_its_words_with_the_canon_is_not_true(text):
    assert "unconfirmed" in truths(text)


@pytest.mark.parametrize(
    ("passage", "text"),
    [
        ("次郎は花子の母が来たと知った。", "次郎は花子が来たと知ったの。"),
        ("次郎は花子が死んで、泣いた。", "花子は泣いたの。"),
        ("権兵衛はその秋に死んだ。", "権兵衛は市場で死んだの。"),
        ("権兵衛は野原に寝転がった。", "権兵衛は眠ったの。"),
    ],
)
def test_a_passage_supports_no_more_than_it_says(passage, text):
    river, market, feast = FERRY.scenes
    scenes = (river, market.model_copy(update={"passages": (Passage(text=passage),)}), feast)
    verifier = verifier_for(Work(id="other", title="別の話", scenes=scenes, entities=FERRY.entities))
    assert [claim.truth for claim in verifier.read(text).claims] == ["unconfirmed"]


def test_an_unsupported_claim_is_a_lie_only_if_its_writer_marked_it():
    text, claim = "次郎は鈴を拾ったの。", ("次郎", "did", "鈴を拾った", "次郎は鈴を拾った")
    assert truths(text, declared(*claim)) == ["unconfirmed"]
    (lie,) = read(text, declared(*claim, invented=True, note="鈴は出てこない。")).claims
    assert (lie.truth, lie.note, lie.source) == ("lie", "鈴は出てこない。", None)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("遠くで鐘が鳴るんだよ。", [("遠くで鐘が鳴るんだよ", "lie")]),
        ("太郎は漁師だけど、遠くで鐘が鳴るの。", [("太郎は漁師だけど", "true"), ("遠くで鐘が鳴るの", "lie")]),
        ("太郎は漁師なの。", [("太郎は漁師なの", "true")]),
        ("川のところだね。", []),
    ],
)
def test_a_line_marked_as_a_lie_shows_its_invention_though_nothing_was_declared(text, marked):
    assert [(claim.quote, claim.truth) for claim in read(text, invention="出てこない。").claims] == marked


def test_a_writer_cannot_make_a_truth_a_lie():
    assert truths("太郎は漁師なの。", declared("太郎", "is", "漁師", "太郎は漁師", invented=True)) == ["true"]


def test_a_writer_cannot_pass_an_invention_off_under_a_true_triple():
    (claim,) = read("太郎は鈴を拾ったの。", declared("太郎", "is", "漁師", "太郎は鈴を拾った")).claims
    assert (claim.object, claim.truth) == ("鈴を拾った", "unconfirmed")


def test_a_declared_claim_whose_quote_is_not_in_its_line_is_dropped():
    elsewhere = declared("次郎", "likes", "柿", "次郎は柿が好き", invented=True)
    assert read("そうだね。", elsewhere).claims == ()
    assert [(c.object, c.truth) for c in read("次郎は鈴を拾ったの。", elsewhere).claims] == [
        ("鈴を拾った", "unconfirmed")
    ]


def test_a_claim_left_undeclared_is_read_beside_the_declared_one():
    text = "太郎は漁師なの。次郎は鈴を拾ったんだよ。"
    assert truths(text, declared("太郎", "is", "漁師", "太郎は漁師")) == ["true", "unconfirmed"]


def test_a_denial_that_was_declared_as_an_affirmation_is_read_as_it_was_said():
    (claim,) = read("次郎は鈴を持ってないの。", declared("次郎", "has", "鈴", "次郎は鈴を持ってない")).claims
    assert claim.negated


def test_a_short_answer_is_as_true_as_what_it_answers():
    asked = ["太郎の仕事ってなに？"]
    assert truths("漁師だよ。", declared("太郎", "is", "漁師", "漁師"), before=asked) == ["true"]
