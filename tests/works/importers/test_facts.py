import pytest

from harness.sources import work_from

OPENING = "太郎は笑った。花子は泣いた。太郎は答えた。花子は叫んだ。\n"


def facts_in(text, opening=OPENING):
    return [fact.text for fact in work_from(("a.txt", opening + text)).facts]


@pytest.mark.parametrize(
    ("sentence", "facts"),
    [
        ("太郎は、冷たい川を泳ぎました。", ["太郎は冷たい川を泳いだ。"]),
        ("太郎は町へ手紙を届けに行きました。", ["太郎は町へ手紙を届けに行った。"]),
        ("太郎は村の漁師である。", ["太郎は村の漁師だ。"]),
        ("太郎は納屋で縄をなっておりました。", ["太郎は納屋で縄をなっていた。"]),
        ("太郎は山で栗を拾い、町で魚を買ったのです。", ["太郎は山で栗を拾った。", "太郎は町で魚を買った。"]),
        ("太郎は木の箱を持ち上げて、棚に置いた。", ["太郎は木の箱を持ち上げて、棚に置いた。"]),
        ("太郎はその林檎を花子に渡した。", ["太郎は林檎を花子に渡した。"]),
        ("太郎は銀の鍵を拾った。そして、蔵の扉を開けた。", ["太郎は銀の鍵を拾った。", "太郎は蔵の扉を開けた。"]),
    ],
)
def test_a_clause_is_copied_with_only_its_ending_changed(sentence, facts):
    assert facts_in(sentence) == facts


@pytest.mark.parametrize(
    "text",
    [
        "「太郎は蔵の鍵を盗んだ。」",
        "「昔のことだ。\n太郎は蔵の鍵を盗んだ。\nそれきりさ。」",
        "（太郎は蔵の鍵を盗んだ。）",
        "太郎は蔵の鍵を盗まなかった。",
        "太郎は蔵の鍵を盗んだらしい。",
        "太郎は蔵の鍵を盗んだのだろうか。",
        "太郎は蔵の鍵を盗もうとした。",
        "太郎は蔵の鍵を盗んで、町へ逃げたかった。",
        "もし太郎が蔵の鍵を盗んだら、村は困る。",
        "花子は、太郎が蔵の鍵を盗んだと思った。",
        "花子は夢を見た。太郎は蔵の鍵を盗んだ。",
        "太郎の兄は蔵の鍵を盗んだ。",
        "偽の太郎は蔵の鍵を盗んだ。",
        "太郎は眠り、泥棒が蔵の鍵を盗んだ。",
        "太郎が来る前に蔵の鍵を盗んだ。",
    ],
)
def test_nothing_is_taken_from_speech_doubt_dreams_or_another_subject(text):
    assert not [fact for fact in facts_in(text) if "盗" in fact]


def test_facts_resume_when_the_dreamer_wakes():
    assert (
        facts_in("花子は夢を見た。太郎は空を飛んだ。目が覚めた。太郎は井戸で水を汲んだ。")[-1]
        == "太郎は井戸で水を汲んだ。"
    )


def test_a_first_person_narrator_is_the_protagonist_and_no_viewer_s_pronoun():
    work = work_from(("a.txt", "私は駅で切符を買った。花子は笑った。花子は私に傘を貸した。それから電車に乗った。"))
    assert [fact.text for fact in work.facts] == ["主人公は駅で切符を買った。", "花子は主人公に傘を貸した。"]
    assert work.names.resolve("私") is None


def test_a_reason_stays_with_its_fact():
    work = work_from(("a.txt", OPENING + "太郎は財布を落としたので、交番へ走った。"))
    assert [fact.because for fact in work.facts if "交番" in fact.text] == ["財布を落としたから"]
