from hypothesis import given
from hypothesis import strategies as st

from sonna.gateway.frontends.shapes import ChatMessage
from sonna.gateway.frontends.transcript import WINDOW, Exchange, left, read, sought

words = st.text("あいう石川ab1", min_size=1, max_size=8)
histories = st.lists(st.builds(Exchange.of, words, words), min_size=1, max_size=12)


@given(histories, st.integers(1, 12))
def test_a_history_is_found_however_much_of_its_beginning_is_dropped(history, kept):
    assert left(history, "work").intersection(sought(history[-kept:], "work"))
    assert left(history, "work").isdisjoint(sought(history[-kept:], "another"))


@given(st.integers(1, WINDOW - 1))
def test_shared_last_exchanges_do_not_make_two_conversations_one(shared):
    one, other = ([Exchange.of(first, "うん。"), *[Exchange.of("へえ", "うん。")] * shared] for first in ("😀", "😢"))
    assert left(one, "work").isdisjoint(sought(other, "work"))


def test_user_messages_in_a_row_are_one_unless_that_is_too_long():
    def text_of(*texts):
        return read([ChatMessage(role="user", content=text) for text in texts]).text

    assert (text_of("川のとこ", "好き"), text_of("あ" * 2000, "好き")) == ("川のとこ\n好き", "好き")
