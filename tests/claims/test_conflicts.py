import pytest

from tests.support.claims import contradiction


def pairs(*rows):
    return pytest.mark.parametrize(("said", "text"), [row.split() for row in rows])


@pairs(
    "次郎は峠で草履をなくしたの。 次郎は峠で草履をなくしてないよ。",
    "次郎は字が読めないの。 次郎は字を読むことができるんだよ。",
    "権兵衛は猫を飼ってるの。 村長は猫なんて飼っていません。",
    "次郎は権兵衛のいとこなの。 次郎は権兵衛のいとこではないよ。",
    "次郎の家には猫がいるの。 次郎の家に猫はいないよ。",
    "次郎は野菜を食べないの。 次郎は毎朝にんじんを食べるんだよ。",
    "次郎は海を見たことがないの。 次郎は子どものころ海を見てるよ。",
)
def test_one_line_may_not_affirm_what_another_denies(said, text):
    assert contradiction(said, text)
    assert contradiction(text, said)


@pairs(
    "次郎の正体は狸なの。 次郎の正体は天狗だよ。",
    "次郎は京都の生まれなの。 次郎は大阪出身だよ。",
    "次郎は洞窟に住んでるの。 次郎の住まいはお寺だよ。",
    "次郎の初登場は市場だよ。 次郎はお寺で初めて出てくるの。",
    "次郎の猫はタマっていうの。 次郎の猫の名前はミケだよ。",
    "次郎は十四歳なの。 次郎は20歳だよ。",
    "次郎は靴職人なの。 次郎の仕事はパン屋だよ。",
    "次郎の帯は赤いの。 次郎は青い帯を締めてたよ。",
    "次郎は羊を三十頭飼ってるの。 次郎が飼ってる羊は12頭だよ。",
    "次郎は石工なの。 次郎は牛飼いをしてるよ。",
    "次郎の笛は竹でできてるの。 次郎の笛は銀製だよ。",
)
def test_there_is_room_for_one_value_of_an_attribute(said, text):
    assert contradiction(said, text)


@pairs(
    "次郎の好物は柿なの。 次郎は柿が嫌いだよ。",
    "次郎は泳ぐのが得意なの。 次郎は泳ぎが下手だよ。",
    "次郎は左利きなの。 次郎は右利きだよ。",
)
def test_opposed_qualities_contradict(said, text):
    assert contradiction(said, text)


@pairs(
    "次郎は十四歳なの。 次郎はまだ14歳だもんね。",
    "次郎は洞窟に住んでるの。 次郎は洞窟の住まいで暮らしてるよ。",
    "次郎は江戸の生まれなの。 次郎は浅草の生まれだよ。",
    "次郎は石工なの。 次郎は職人だよ。",
    "次郎は靴屋なの。 次郎は腕のいい靴職人だよ。",
    "次郎は柿が好きなの。 次郎は柿が嫌いなわけないじゃん。",
    "次郎は京都の生まれなの。 次郎は大阪出身じゃないよ。",
)
def test_the_same_thing_in_other_words_agrees(said, text):
    assert contradiction(said, text) is None


@pairs(
    "次郎は柿が好きなの。 次郎は栗も好きだよ。",
    "次郎は柿が好きなの。 花子は柿が嫌いだよ。",
    "次郎は柿が好きなの。 次郎の妹は柿が嫌いだよ。",
    "次郎の刀の柄は赤いの。 次郎の刀の鞘は黒いよ。",
    "次郎は赤い花を摘んだの。 次郎は白い花も摘んだよ。",
    "次郎は歌が上手なの。 次郎が歌が下手だったら、宴も盛り上がらなかったね。",
    "次郎は十四歳なの。 次郎は来年十五歳になるの。",
    "次郎は栗を三つ拾ったの。 花子が拾った栗は七つだよ。",
    "次郎は酒を飲むの。 次郎は朝は酒を飲まないの。",
    "次郎は昔は犬が苦手だったの。 次郎は今は犬が好きだよ。",
    "次郎は走るのが得意なの。 次郎は走るのが嫌いなんだ。",
    "次郎は大工なの。 次郎はパン屋で本を読んでたよ。",
)
def test_all_else_coexists(said, text):
    assert contradiction(said, text) is None


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("太郎は大工なんだよ。", "太郎は漁師だ"),
        ("花子は二十歳なの。", "花子は十六歳だ"),
        ("太郎は川を渡ってないよ。", "太郎は川を泳いで渡った"),
        ("花子の傘は青いの。", "花子は赤い傘を買った"),
        ("太郎は京都に住んでるの。", "太郎は小田原に住んでいる"),
    ],
)
def test_a_line_against_the_canon_is_rejected_with_the_fact(text, fact):
    assert fact in contradiction(text)


def test_a_landmark_may_lie_in_the_town_where_the_canon_has_someone_live():
    assert contradiction("太郎は丘の上に住んでるの。") is None


def test_a_line_may_not_contradict_itself():
    assert contradiction("次郎は柿が好きなの。次郎は柿が嫌いなんだ。")


def test_the_reason_quotes_both_claims():
    reason = contradiction("次郎は十四歳なの。", "次郎は二十歳だよ。")
    assert "次郎は十四歳" in reason
    assert "次郎は二十歳" in reason
