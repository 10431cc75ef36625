import pytest

from sonna.japanese.classifier import Classifier, Features, fit

TEXTS = ["おはよう", "おはようございます", "やあ、おはよ", "3話はどこ?", "犬はどうなったの?", "誰が勝ったの?"]
LABELS = ["hello"] * 3 + ["question"] * 3


@pytest.fixture
def classifier(tmp_path):
    fit(tmp_path / "weights.npz", list(zip(TEXTS, LABELS, strict=True)), Features())
    return Classifier(tmp_path / "weights.npz", Features())


@pytest.mark.parametrize(("text", "label"), [("おはようさん", "hello"), ("猫はどこに行ったの?", "question")])
def test_an_unseen_message_gets_the_label_of_those_like_it(classifier, text, label):
    chances = classifier.chances(text)
    assert chances[label] > 0.7
    assert sum(chances.values()) == pytest.approx(1)


def test_a_message_like_none_has_even_chances(classifier):
    assert classifier.chances("ABC")["hello"] == pytest.approx(0.5, abs=0.1)


def test_any_width_of_letters_gives_the_same_chances(classifier):
    assert classifier.chances("３話は？") == classifier.chances("3話は?")
