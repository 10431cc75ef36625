import numpy as np
import pytest

from sonna.persona.composer import fitting

TEXTS = ["おはよう", "おはようございます", "3話はどこ?", "犬はどうなったの?"]
LABELS = ["hello", "hello", "question", "question"]


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "cache_folder", lambda: tmp_path)
    return tmp_path / "classifiers" / "test"


def start(labels=LABELS):
    """Whether it had to be fitted, and what it makes of a new message."""
    read = []

    def cues(text):
        read.append(text)
        return [text[-1]]

    classifier = fitting.fitted("test", TEXTS, labels, cues, lambda text: np.array([len(text) / 20]))
    return bool(read), classifier.chances("猫はどこ?")


def test_a_second_start_fits_nothing_and_gives_the_same_chances(file):
    fits, chances = start()
    assert fits
    assert start() == (False, chances)


def test_other_examples_or_other_code_are_fitted_anew_in_the_same_file(file, monkeypatch):
    assert start()[1]["question"] > 0.5 > start(LABELS[::-1])[1]["question"]
    monkeypatch.setattr(fitting, "_code_version", lambda: "next")
    assert start(LABELS[::-1])[0]
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:-9], lambda data: data.replace(b"hello", b"jello")]
)
def test_a_damaged_file_is_replaced(file, damage):
    _, chances = start()
    file.write_bytes(damage(file.read_bytes()))
    assert [start(), start()] == [(True, chances), (False, chances)]


def test_a_cache_that_cannot_be_written_is_done_without(file):
    file.parent.touch()
    assert start() == start()
