from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.runtime.aof import torn_at


def command(*words):
    return b"*%d\r\n" % len(words) + b"".join(b"$%d\r\n%s\r\n" % (len(word), word) for word in words)


TEXT = st.text(st.characters(codec="utf-8", min_codepoint=0x20)).map(str.encode)
SINGLE = TEXT.map(lambda text: command(b"SET", b"key", text))
WRITE = SINGLE | st.lists(SINGLE).map(lambda each: b"".join([command(b"MULTI"), *each, command(b"EXEC")]))


@given(st.lists(WRITE, min_size=1), st.floats(0, 1), st.integers(0, 50))
def test_a_file_that_is_torn_anywhere_keeps_every_whole_write_and_nothing_else(writes, place, zeros):
    whole = b"".join(writes)
    cut = int(place * len(whole))
    kept = max(end for end in accumulate(map(len, writes), initial=0) if end <= cut)
    assert torn_at(whole[:cut] + bytes(zeros)) == (None if kept == cut and not zeros else kept)


@pytest.mark.slow
@given(st.lists(WRITE), st.lists(WRITE, min_size=1))
def test_damage_with_a_write_after_it_is_no_tear(before, after):
    assert torn_at(b"".join([*before, bytes(9), *after])) is None
