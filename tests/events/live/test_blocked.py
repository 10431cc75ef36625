import pytest

from sonna.events.live.blocked import is_blocked


@pytest.mark.parametrize("text", ["ネタバレです", "ねたばれ", "ﾈﾀﾊﾞﾚ", "ネ タ・バ\u200bレ", "ＳＰＡＭ", "これ💩"])
def test_a_word_is_blocked_however_it_is_written(text):
    assert is_blocked(("ネタバレ", "spam", "💩"), "こんにちは", text)


def test_a_blank_word_blocks_nothing():
    assert not is_blocked(("", " ", "ネタバレ"), "ネタ の 話")
