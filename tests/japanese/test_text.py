import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.errors import Mistake, TooLarge
from sonna.japanese.files import decode, read_text
from sonna.japanese.morphemes import morphemes
from sonna.japanese.names import Names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
def test_every_encoding_gives_the_same_text(encoding):
    assert decode("太郎は走った。\r\n花子も。\r".encode(encoding), "a") == "太郎は走った。\n花子も。\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp"])
@pytest.mark.parametrize("text", ["\n", "♪\n", "誰？\n", "ｼｵﾘ\n", "a~\\\n", "そして、また、それから、\n"])
def test_a_single_short_line_is_not_misread(text, encoding):
    assert decode(text.encode(encoding), "a") == text


@pytest.mark.parametrize("data", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_is_empty_text_without_a_warning(data, caplog):
    assert (decode(data, "a"), caplog.records) == ("", [])


@pytest.mark.parametrize("data", ["あ".encode("utf-8-sig")[:-1], "猫".encode("utf-16")[:-1], b"caf\xe9 \xe9"])
def test_a_file_that_is_cut_off_or_in_another_encoding_is_refused(data):
    with pytest.raises(Mistake, match="not a text file"):
        decode(data, "a")


def test_binary_and_oversized_files_are_refused(tmp_path):
    (path := tmp_path / "a.png").write_bytes(b"\x89PNG\0\0\0")
    with pytest.raises(Mistake, match="not a text file"):
        read_text(path)
    with pytest.raises(TooLarge):
        read_text(path, max_bytes=6)


@given(st.text("太郎は走った。🎉ｱ㍿\n a", max_size=40), st.sampled_from([1, 60]))
def test_morphemes_cover_text_of_any_length_at_their_offsets(text, times):
    text *= times
    found = morphemes(text)
    assert "".join(each.surface for each in found) == text
    assert all(text[each.start : each.end] == each.surface for each in found)


def test_a_name_is_found_by_its_longest_alias_and_never_inside_another_word():
    names = Names({"リン": "リン", "王": "太郎王", "王様": "太郎王"})
    assert [(each.name, each.start, each.end) for each in names.find("王様はリンゴをリンにあげた")] == [
        ("太郎王", 0, 2),
        ("リン", 7, 9),
    ]
