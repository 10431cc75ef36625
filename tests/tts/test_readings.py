import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.kana import is_heard_in
from sonna.tts import dictionary, romaji
from sonna.tts.lexicon import Lexicon
from sonna.tts.spoken import for_speech
from tests.support.voices import reading_of

needs_the_full_dictionary = pytest.mark.skipif(not dictionary.full_edition().exists(), reason="needs ./run setup")


def assert_read(shown, kana, *lexicons):
    said = reading_of(shown, *lexicons).kana
    assert is_heard_in(kana, said), said
    assert len(said) == len(kana), said


@needs_the_full_dictionary
@pytest.mark.parametrize(
    ("shown", "kana"),
    [
        ("コミュ障だから", "コミュショーダカラ"),
        ("陰キャにはつらい", "インキャニワツライ"),
        ("サ終したって", "サシューシタッテ"),
        ("鬼滅の刃を見た", "キメツノヤイバヲミタ"),
        ("SPY×FAMILYの続き", "スパイファミリーノツズキ"),
        ("Steins;Gateを見た", "シュタインズゲートヲミタ"),
        ("我妻善逸って最高", "アガツマゼンイツッテサイコー"),
        ("その着せ替え人形は恋をする", "ソノビスクドールワコイヲスル"),
        ("嗤っていた", "ワラッテイタ"),
        ("全部視てる", "ゼンブミテル"),
        ("pixivで見た", "ピクシブデミタ"),
    ],
)
def test_a_word_that_open_jtalk_takes_apart_is_read_from_the_dictionary(shown, kana):
    assert_read(shown, kana)


@pytest.mark.parametrize(
    ("shown", "kana"),
    [
        ("鬼滅の話", "キメツノハナシ"),
        ("学マスの曲", "ガクマスノキョク"),
        ("効率厨だ", "コーリツチューダ"),
        ("コメ主さん", "コメヌシサン"),
        ("糞アプデ", "クソアプデ"),
        ("ボクっ娘が好き", "ボクッコガスキ"),
        ("脳筋だね", "ノーキンダネ"),
    ],
)
def test_slang_that_no_dictionary_has_is_read_as_it_was_coined(shown, kana):
    assert_read(shown, kana)


@pytest.mark.parametrize(
    "plain", ["その男の娘だ", "厨房の主人", "犬の糞タワー", "球探しに出た", "今猫見てる", "14649円", "神回避"]
)
def test_plain_words_that_look_like_slang_are_left_to_open_jtalk(plain):
    assert for_speech(plain).text == plain


@pytest.mark.parametrize(
    ("shown", "kana"),
    [
        ("2人ぶんと3人ぶん", "フタリブントサンニンブン"),
        ("2人組", "フタリグミ"),
        ("1.94mだって", "イッテンキューヨンメートルダッテ"),
        ("2L飲んだ", "ニリットルノンダ"),
        ("20ms", "ニジューミリビョー"),
        ("1h30m", "イチジカンサンジュップン"),
        ("173cm", "ヒャクナナジューサンセンチメートル"),
        ("1stと5th", "ファーストトフィフス"),
        ("★5が1クール", "ホシゴガワンクール"),
        ("5Gと4K", "ファイブジートヨンケー"),
    ],
)
def test_counters_and_units_are_read_as_words(shown, kana):
    assert_read(shown, kana)


@pytest.mark.parametrize(
    ("name", "kana"),
    [
        ("はると (haruto_77)", "ハルト"),
        ("haruto_77", "ハルト"),
        ("さくら-k3m", "サクラ"),
        ("user-a1b2c3d4e5", "ユーザー"),
        ("k1ng0fg4m3", "リスナー"),
        ("🐱", "リスナー"),
        ("김민수", "キムミンス"),
        ("Иван", "イヴァン"),
        ("Émile", "エミール"),
        ("YUKI", "ユキ"),
        ("xX_DarkKnight_Xx", "ダークナイト"),
        ("sleepycat", "スリーピーキャット"),
    ],
)
def test_a_handle_is_said_once_and_never_spelt_out(name, kana):
    assert_read(f"{name}さん、ありがとう", f"{kana}サンアリガトー")


@pytest.mark.parametrize(("shown", "spoken"), [("😭さんざんだ", "さんざんだ"), ("★1位だ", "1位だ")])
def test_a_picture_before_a_plain_word_is_only_left_out(shown, spoken):
    assert for_speech(shown).text == spoken


def test_a_chinese_name_without_japanese_readings_is_not_left_out():
    assert len(reading_of("张伟さん").kana) > len("サン") + 2


@pytest.mark.parametrize("initials", ["SNS", "NPC", "YMCA", "USA"])
def test_initials_are_still_spelt_out(initials):
    assert for_speech(initials).text == initials


@pytest.mark.parametrize("word", ["陰キャ", "脳筋", "Knight", "민수", "効率厨"])
def test_the_users_or_the_works_reading_wins_over_every_other(word):
    assert_read(f"{word}だよ", "ポチダヨ", Lexicon({word: "ぽち"}))


def test_without_the_full_dictionary_the_core_one_is_read(monkeypatch, tmp_path):
    monkeypatch.setattr(dictionary, "full_edition", lambda: tmp_path / "absent.dic")
    monkeypatch.setattr(dictionary, "_loaded", dictionary._loaded.__wrapped__)
    assert_read("コミュ障", "コミュショー")


@given(st.text(st.characters(min_codepoint=ord("가"), max_codepoint=ord("힣")), min_size=1, max_size=4))
def test_every_syllable_of_hangul_has_a_sound(name):
    assert len(for_speech(name).text) >= len(name)


@pytest.mark.parametrize(("word", "kana"), [("kenta", "ケンタ"), ("awesome", None), ("leaf", None)])
def test_english_is_not_taken_for_romaji(word, kana):
    assert romaji.kana(word) == kana
