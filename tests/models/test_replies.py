import json

from hypothesis import given
from hypothesis import strategies as st

from sonna.models.replies import last_object, partial

VALUES = st.recursive(
    st.text() | st.integers(-(10**9), 10**9) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)


@given(VALUES, st.text(), st.text(), st.booleans())
def test_the_object_is_found_whatever_surrounds_it(value, before, after, escaped):
    reply = {"lines": value}
    assert last_object(before + json.dumps(reply, ensure_ascii=escaped) + after, ["lines"]) == reply


@given(st.text(), st.booleans())
def test_every_beginning_of_a_reply_gives_a_beginning_of_its_string(text, escaped):
    written = json.dumps({"open": text}, ensure_ascii=escaped)
    for end in range(1, len(written)):
        read = partial(written[:end])
        assert text.startswith(read.value.get("open", ""))
        assert not read.closed
    assert partial(written + "以上") == ({"open": text}, False, True, len(written))


def test_what_is_not_json_ends_a_reply_and_keeps_what_came_before():
    assert partial('{"lines": ["峠だね。", oops, "雪だね。"]}').value == {"lines": ["峠だね。"]}


def test_a_reply_that_is_nested_without_end_gives_no_object():
    assert last_object('{"a":' * 3000, ["lines"]) is None


def test_an_object_that_is_never_closed_is_taken_whole_and_not_by_its_last_item():
    found = last_object('考え中。{"lines":[{"text":"峠だね。"},{"text":"雪だね。"}]', ["lines", "text"])
    assert found == {"lines": [{"text": "峠だね。"}, {"text": "雪だね。"}]}
