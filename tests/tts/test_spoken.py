import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sonna.errors import TooLarge
from sonna.tts.spoken import MAX_CHARS, for_speech
from tests.support.voices import reading_of


@pytest.mark.parametrize(
    ("shown", "spoken"),
    [
        ("**大事**だよ", "大事だよ"),
        ("![図](https://example.com/a.png)見て", "見て"),
        ("見て！[ここ](https://example.com/a_(b))だよ", "見て！ここだよ"),
        ("[happy]やった！", "やった！"),
        ("<think>これは嘘</think>うん。", "うん。"),
        ("うん。<think>これは", "うん。"),
        ("# 見出し<b>太字</b>と~~消し~~と`字`", "見出し太字と消しと字"),
        ("ここhttps://example.com/a?b=1&c=2だよ", "ここ、だよ"),
        ("www.example.com/a と example.org と a@example.jp へ", "と、と、へ"),
        ("https://example.org/wiki/桃太郎を見て", "を見て"),
        ("いいね:_kusa::face-blue-smiling:<:pog:123>:草:", "いいね"),
        ("家族👨‍👩‍👧と🇯🇵と1️⃣", "家族、と、と"),
        ("｜太郎《たろう》だよ", "たろうだよ"),
    ],
)
def test_d02_no_mark_url_tag_or_emoji_is_voiced(shown, spoken):
    assert for_speech(shown).text == spoken


@pytest.mark.parametrize(
    "noise",
    [
        *("w", "ｗｗｗ", "WWW", "(笑)", "（＾ω＾）", "m(_ _)m", "(T_T)", "(ToT)", "＼(^o^)／", "(*´艸`)ﾉｼ", "ヽ(´▽`)ﾉ"),
        *("(ﾟДﾟ;)", "(・3・)", "^^;", ">_<", " :D", " orz", "¯\\_(ツ)_/¯", "♪☆→"),
    ],
)
def test_laughter_and_faces_are_not_spelt_out(noise):
    assert for_speech(f"そうだね{noise}").text == "そうだね"


@pytest.mark.parametrize("kept", ["W主演", "new", "Wi-Fi", "Q&A", "888円", "8888人", "18880", "3.888", "100点"])
def test_what_only_looks_like_slang_is_kept(kept):
    assert for_speech(kept).text == kept


@pytest.mark.parametrize("shown", ["[happy]", "🎉", "...", "……。", "ｗｗｗ", "ーー", "っ", " ", ""])
def test_d03_a_line_without_a_sound_has_no_reading(shown):
    assert reading_of(shown) is None


@pytest.mark.parametrize(
    ("shown", "kana"),
    [
        ("そう...。", "ソー"),
        ("￥１０，０００", "イチマンエン"),
        ("$5と20€", "ゴドルトニジューユーロ"),
        ("500 JPY", "ゴヒャクエン"),
        ("19:00〜21:05", "ジュークジカラニジューイチジゴフン"),
        ("2031/04/01", "ニセンサンジューイチネンシガツツイタチ"),
        ("12/24(水)", "ジューニガツニジューヨッカスイヨービ"),
        ("1/3くらい", "サンブンノイチクライ"),
        ("-5℃", "マイナスゴド"),
        ("3〜5人", "サンカラゴニン"),
        ("3-2で勝ち", "サンタイニデカチ"),
        ("50%と20歳", "ゴジュッパーセントトハタチ"),
        ("すごい８８８８", "スゴイパチパチ"),
        ("何色だっけ、何だっけ", "ナニイロダッケナンダッケ"),
        ("tanakaさんとKentaさんのgame", "タナカサントケンタサンノゲーム"),
        ("(水曜)と(1)", "スイヨートイチ"),
    ],
)
def test_numbers_money_times_and_names_are_read_as_people_read_them(shown, kana):
    assert reading_of(shown).kana == kana


@pytest.mark.parametrize("shown", ["あ" * (MAX_CHARS + 1), "㌀" * MAX_CHARS])
def test_a_line_past_the_limit_is_refused(shown):
    with pytest.raises(TooLarge, match="split it"):
        reading_of(shown)


pieces = st.sampled_from(
    [
        *"太郎はアーっ。、！?w8 :/<>[]()*$¥.-ｶﾞ🎉\n\0민é",
        *(
            "https://a.jp/b",
            "12:30",
            "1,500円",
            "(^_^)",
            "<think>",
            "taro",
            "陰キャ",
            "鬼滅",
            "嗤っ",
            "さん",
            "5m",
            "_7",
        ),
    ]
)


@settings(max_examples=200)
@given(st.lists(pieces | st.characters(exclude_categories=["Cs"]), max_size=20).map("".join))
def test_any_text_maps_back_to_what_is_shown_in_order(shown):
    spoken = for_speech(shown)
    assert len(spoken.sources) == len(spoken.text)
    assert list(spoken.sources) == sorted(spoken.sources)
    assert set(spoken.sources) <= set(range(len(shown)))
    if reading := reading_of(shown):
        ends = reading.char_ends_ms(reading.edges_s(1) * 1000)
        assert len(ends) == len(shown)
        assert ends[0] > 0
        assert list(ends) == sorted(ends)
