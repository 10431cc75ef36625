import pytest
from hypothesis import given
from hypothesis import strategies as st

from sonna.cast.channels.sources import source_of
from sonna.errors import Mistake

ID = "abcDEF123_-"


@pytest.mark.parametrize(
    ("platform", "pasted", "target"),
    [
        ("youtube", ID, ID),
        ("YouTube", f" https://www.youtube.com/watch?app=desktop&v={ID}&t=3s\n", ID),
        ("youtube", f"youtu.be/{ID}?si=x", ID),
        ("youtube", f"https://m.youtube.com/live/{ID}?feature=share", ID),
        ("youtube", f"https://studio.youtube.com/video/{ID}/livestreaming", ID),
        ("youtube", f"https://www.youtube.com/live_chat?is_popout=1&v={ID}", ID),
        ("youtube", "ａｂｃＤＥＦ１２３＿－", ID),
        ("youtube", "https://www.youtube.com/@%E6%A0%9E/live", "@栞"),
        ("youtube", f"youtube.com/channel/UC{ID}{ID}/live", f"UC{ID}{ID}"),
        ("twitch", "#Night_Owl", "night_owl"),
        ("twitch", "https://www.twitch.tv/popout/night_owl/chat?popout=", "night_owl"),
        ("onecomme", "http://192.168.0.5:11180/sub?p=comments", "ws://192.168.0.5:11180"),
        ("onecomme", "studio-pc", "ws://studio-pc:11180"),
    ],
)
def test_a_source_is_named_as_people_paste_it(platform, pasted, target):
    assert source_of(platform, pasted).target == target


@pytest.mark.parametrize(
    ("platform", "pasted", "cause"),
    [
        ("youtube", f"https://notyoutube.com/watch?v={ID}", "names no YouTube video"),
        ("youtube", "https://www.youtube.com/playlist?list=PL1", "names no YouTube video"),
        ("twitch", "a\r\nPRIVMSG #b :c", "names no Twitch channel"),
        ("twitch", "https://www.twitch.tv/videos/123", "names no Twitch channel"),
        ("onecomme", "ws://user:secret@host", "no address of OneComme"),
        ("niconico", "lv1", "'youtube', 'twitch' or 'onecomme'"),
    ],
)
def test_what_names_nothing_is_refused(platform, pasted, cause):
    with pytest.raises(Mistake, match=cause):
        source_of(platform, pasted)


@given(
    st.sampled_from(["youtube", "twitch", "onecomme"]),
    st.lists(st.sampled_from([*"/:?=@#[]%9 栞", "youtu.be", "twitch.tv", "ws://", ID]), max_size=6).map("".join),
)
def test_a_stored_target_reads_back_as_itself(platform, pasted):
    try:
        source = source_of(platform, pasted)
    except Mistake:
        return
    assert source_of(platform, source.target) == source
