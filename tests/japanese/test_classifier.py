import pytest

from sonna.japanese.classifier import Classifier

TEXTS = ["おはよう", "おはようございます", "やあ、おはよ", "3話はどこ?", "犬はどうなったの?", "誰が勝ったの?"]
LABELS = ["hello"] * 3 + ["question"] * 3


@pytest.mark.parametrize(("text", "label"), [("おはようさん", "hello"), ("猫はどこに行ったの?", "question")])
def test_an_unseen_message_gets_the_label_of_those_like_it(text, label):
    chances = Classifier(TEXTS, LABELS).chances(text)
    assert chances[label] > 0.7
    assert sum(chances.values()) == pytest.approx(1)


def test_a_message_like_none_has_even_chances():
    assert Classifier(TEXTS, LABELS).chances("ABC")["hello"] == pytest.approx(0.5, abs=0.1)


def test_the_same_examples_give_the_same_chances_in_any_width_of_letters():
    assert Classifier(TEXTS, LABELS).chances("３話は？") == Classifier(TEXTS, LABELS).chances("3話は?")
