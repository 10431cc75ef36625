import pytest

from sonna.claims.model import Declared
from sonna.claims.verifier import verifier_for
from sonna.works.work import Work

SENTENCE = "太郎は川を泳いで渡り、橋のたもとで花子を待ちましたが、手紙は渡しませんでした。"
WORK = Work.model_validate(
    {
        "id": "tale",
        "title": "話",
        "sources": [{"id": "book", "title": "本", "retold": True}],
        "scenes": [{"id": "river", "title": "川", "passages": [{"text": SENTENCE}]}],
    }
)


def claim(quote, extract=SENTENCE):
    declared = Declared(subject="太郎", relation="other", object=quote, quote=quote, extract=extract)
    return verifier_for(WORK).read(f"{quote}んだよ。", [declared]).claims[0]


def test_a_shortened_sentence_is_cited_and_a_summary_is_called_one():
    source = claim("太郎は橋のたもとで花子を待った").source
    assert (source.text, source.scene, source.retold) == (SENTENCE, "川", True)


@pytest.mark.parametrize("quote", ["橋のたもとで待ったらしい", "「川を泳いで」って言った"])
def test_hearsay_and_a_report_are_cited(quote):
    assert claim(quote).source.text == SENTENCE


@pytest.mark.parametrize(
    ("quote", "extract"),
    [
        ("太郎は手紙は渡した", SENTENCE),
        ("太郎は橋のたもとで次郎を待った", SENTENCE),
        ("花子は太郎を待った", SENTENCE),
        ("次郎じゃなくて、花子だ", SENTENCE),
        ("手紙は渡し", SENTENCE),
        ("太郎は空を飛んだ", "太郎は空を飛びました。"),
    ],
)
def test_an_extract_that_does_not_bear_the_quote_out_proves_nothing(quote, extract):
    assert claim(quote, extract).truth != "true"
