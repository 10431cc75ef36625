import pytest

from sonna.errors import Mistake
from sonna.tts import lexicon
from sonna.tts.spoken import for_speech
from sonna.works.work import Entity, Scene, Work
from tests.support.voices import CAST, reading_of

WORK = Work(
    id="tale",
    title="話",
    scenes=(Scene(id="1", title="一"),),
    entities=(
        Entity(name="月夜", kind="person", reading="ルナ"),
        Entity(name="小鳥遊太十", kind="person", reading="タカナシ タジュウ", aliases=("太十",)),
        Entity(name="王", kind="person", reading="ワン"),
    ),
)


@pytest.mark.parametrize(
    ("shown", "kana"), [("月夜は来た", "ルナワキタ"), ("太十だよ", "タジューダヨ"), ("王と王国", "ワントオーコク")]
)
def test_a_name_is_read_as_the_work_gives_it_and_never_inside_another_word(shown, kana):
    assert reading_of(shown, lexicon.of_work(WORK)).kana == kana


def test_a_name_in_hiragana_is_found_before_an_honorific():
    assert for_speech("としおさん、ひとしおだね", [lexicon.of_cast(CAST)]).text == "トシオさん、ひとしおだね"


def test_the_users_reading_wins_and_may_name_symbols():
    own = lexicon.Lexicon({"月夜": "つくよ", "C++": "シープラ", "mail": "メール"})
    assert for_speech("月夜とｃ＋＋とGmail", [own, lexicon.of_work(WORK)]).text == "ツクヨとシープラとジーメール"


@pytest.mark.parametrize(
    "saved",
    [
        "月夜,ツクヨ\n".encode(),
        "単語,読み\r\n\r\n月夜 , ツクヨ,メモ\r\n,\r\n".encode("cp932"),
        '# 名前\n"月夜";"ﾂｸﾖ"'.encode("utf-8-sig"),
        "月夜\tツクヨ\r\n".encode("utf-16"),
        "月夜，ツクヨ".encode(),
        "配信の辞書\n,読み,単語\n,ツクヨ,月夜\n".encode(),
    ],
)
def test_a_dictionary_is_read_however_it_was_saved(tmp_path, saved):
    (path := tmp_path / "words.csv").write_bytes(saved)
    assert lexicon.read_dictionary(path) == {"月夜": "ツクヨ"}


@pytest.mark.parametrize("row", ["花子", "花子,hanako", ",ハナコ", "花子," + "ア" * 101])
def test_a_bad_row_is_named(tmp_path, row):
    (path := tmp_path / "words.csv").write_text(f"月夜,ツクヨ\n\n{row}\n")
    with pytest.raises(Mistake, match="line 3"):
        lexicon.read_dictionary(path)
