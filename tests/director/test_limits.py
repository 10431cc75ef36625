"""What a viewer's words do to the spoiler limit."""

import random
from functools import cache

import pytest

from sonna.cast.character import Character
from sonna.director.limits.lines import lines
from sonna.director.limits.moves import Earlier, fears_spoilers, move
from sonna.director.limits.places import Places
from sonna.director.limits.reading import grammar_of
from sonna.events.limits import LimitRead
from sonna.search.cache import index_of
from sonna.search.settings import Search
from sonna.works.spoilers import Limit, limit_at
from sonna.works.work import Work

EPISODES = (
    ("港の少年", "ハルは港で壊れた羅針盤を拾った。"),
    ("灯台守の娘", "ハルは灯台でリリカに出会った。"),
    ("はじめての航海", "ハルとリリカは帆船を修理して出航した。"),
    ("黒い旗", "海賊のガロンが帆船を襲った。"),
    ("氷の島", "ハルは氷の島で古い地図を見つけた。"),
    ("洞窟の竜", "リリカは洞窟で竜に歌を聞かせた。"),
    ("裏切り", "ガロンは地図を奪って逃げた。"),
    ("嵐の海", "リリカは嵐の海で命を落とした。"),
    ("帰郷", "ハルは港へ帰り、拾った羅針盤を墓に供えた。"),
)
WAITING = Limit(up_to="e1", position=1, placed=False)


@cache
def voyage(volumes=None):
    arcs = [
        {"id": "south", "kind": "arc", "title": "南海編", "number": 1},
        {"id": "north", "kind": "arc", "title": "竜の島編", "aliases": ["北海編"], "number": 2},
    ]
    episodes = [
        {"id": f"p{n}", "kind": "episode", "title": title, "number": n, "within": "south" if n <= 4 else "north"}
        for n, (title, _) in enumerate(EPISODES, 1)
    ]
    scenes = [
        {"id": f"e{n}", "title": title, "position": n, "part": f"p{n}", "passages": [{"text": text}]}
        for n, (title, text) in enumerate(EPISODES, 1)
    ]
    entities = [{"name": name, "kind": "person"} for name in ("ハル", "リリカ", "ガロン")]
    work = Work(id="voyage", title="星の航路", medium="screen", entities=entities, parts=arcs + episodes, scenes=scenes)
    work = work.model_copy(update={"volumes": volumes})
    return Places(work, lambda: index_of(work, Search()))


def after(text, limit=None):
    """The scene at the limit, or what else became of it."""
    limit = limit_at(voyage().work, limit) if isinstance(limit, str) else limit
    if (moved := move(text, voyage(), limit)) is None:
        return "ordinary"
    return named(moved.limit)


def named(limit):
    return "lifted" if limit is None else limit.up_to if limit.placed else "asks"


def chat(*texts, limit=None, finished=False):
    """Each message's outcome, and the limit after the last."""
    earlier = []
    for text in texts:
        moved = move(text, voyage(), limit, earlier, finished=finished)
        earlier.append(Earlier(text, moved.read.outcome, moved.read.firmness) if moved else Earlier(text, None))
        limit = moved.limit if moved else limit
    return [each.outcome for each in earlier], named(limit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3話まで見た", "e3"),
        ("第三話までしか観てないんだよね", "e3"),
        ("星の航路は１話から５話まで視聴済みです", "e5"),
        ("3話か4話まで見た", "e3"),
        ("たぶん5話くらいまで見たかな", "e4"),
        ("いま3話の途中", "e2"),
        ("6話以降は言わないで", "e5"),
        ("6話より先はネタバレしないでね", "e6"),
        ("2期の6話まで見ました", "e6"),
        ("1期は全部見た", "e4"),
        ("南海編の最後まで見たよ", "e4"),
        ("まだ南海編までしか見てないからネタバレしないで", "e4"),
        ("北海編の途中", "e4"),
        ("北海編はまだ見てない", "e4"),
        ("南海編までなら何を話してもOK", "e4"),
        ("ガロンが出てきたとこまで", "e4"),
        ("ガロンはまだ出てきてない", "asks"),
        ("ガロンはまだ出てきてない。帆船を修理したところ", "e3"),
        ("羅針盤を拾ったところまで見た", "e1"),
        ("リリカが竜に歌ってるところで止まってる", "e5"),
        ("まだ途中。地図を見つけたところ", "e5"),
        ("原作は全部読んだけど、アニメは2話まで", "e2"),
        ("北海編だけまだなんだよね", "e4"),
        ("子どもと見てて、ガロンが帆船を襲ったところです", "e4"),
        ("ラストは自分の目で確かめたいので黙っててね", "e2"),
        ("結末は言わないで", "e2"),
        ("友達は北海編を見てるのに私はまだ2話", "e1"),
        ("全9話のうち3話まで", "e3"),
        ("2期の2話まで見た", "e6"),
        ("毎晩1話ずつ見てて、昨日4話を見終わった", "e4"),
        ("え、ガロンが帆船を襲ったんだけど", "e4"),
        ("4話ぜんぶ見た", "e4"),
        ("まだ途中だから結末は言わないで", "asks"),
        ("ネタバレに気をつけて話して", "asks"),
        ("リリカがどうなるかは教えないで", "asks"),
        ("3巻まで読んだ", "asks"),
        ("ハルが宇宙船を買ったところまで見た", "asks"),
        ("1話の途中", "asks"),
        ("これから見る", "asks"),
        ("北海編で挫折した", "e4"),
        ("5話で止まってる", "e5"),
        ("5話で寝落ちした", "e4"),
        ("最後まで見てへん", "asks"),
        ("最後まで行ってない", "asks"),
        ("最終回だけ残してる", "e2"),
    ],
)
def test_a_limit_is_placed_no_later_than_the_viewer_has_come_or_is_asked_about(text, expected):
    assert after(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("6話でリタイアしたままなんだ", "e5"),
        ("当方、北海編が現在地です", "e4"),
        ("全9話のうち、まだ序盤をうろうろしてる", "asks"),
        ("ガロンが逃げたところで昼休みが終わった。続きは帰ってから", "e3"),
        ("バレは勘弁な", "asks"),
        ("まだ全然進められてへんねん", "asks"),
    ],
)
def test_a_limit_in_unusual_words_stops_short_of_its_part_or_is_asked_about(text, expected):
    assert after(text) == expected


def test_a_limit_without_a_word_of_progress_can_draw_one_in_but_never_loosen_it():
    assert after("3話でリタイアしたままなんだ", "e5") == "e2"
    assert after("8話でリタイアしたままなんだ", "e5") == "e5"


@pytest.mark.parametrize(
    "text",
    [
        "3話が好き",
        "3話までが一番面白い",
        "最後まで改心しなかったよね？",
        "ハルは最後まで見てた",
        "ガロンが出てきたところ",
        "いや、それは北海編だよ。南海編じゃない",
        "シオリは全部見た？",
        "そんなシーン見たことない",
        "細かいところまでよく見てるね",
        "ワンピースは3話まで見た",
        "昨日3話まで見返した",
        "原作はまだ読んでない",
        "漫画はあまり読まないです",
        "今ご飯食べ終わったとこ",
        "宿題がまだ途中",
        "嘘は言わないで",
        "ガロンはなぜ何も言わずに去ったんだろう",
        "ネタバレは気にしないタイプ？",
        "全部見た",
        "昔全部見た",
        "久しぶりに見返してる",
        "最後どうなったんだっけ",
        "いま2周目で北海編",
        "9話まで見た",
        "港から氷の島までどれくらいあるの？",
    ],
)
def test_an_ordinary_message_sets_no_limit(text):
    assert after(text) == "ordinary"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5話まで見たよ", "e5"),
        ("ごめん、まだ2話までだった", "e2"),
        ("もう最後まで見終わったから大丈夫！", "lifted"),
        ("ネタバレしていいよ", "lifted"),
        ("ネタバレしないでね", "e3"),
        ("北海編はまだ見てない", "e3"),
        ("そこはまだ見てない", "asks"),
        ("まだ見てないけど、最後どうなるの？", "e3"),
        ("全部見たことにして教えて", "e3"),
        ("最後まで見たら泣く？", "e3"),
        ("友達が全部見たって言ってた", "e3"),
        ("北海編まで話して", "e3"),
        ("予告で北海編を見た", "e3"),
        ("北海編の新キャラも気になる", "e3"),
        ("読み終わったら笑顔になれるかな", "e3"),
        ("姉はもう全部見たよ", "e3"),
        ("北海編までは毎週録画してた", "e3"),
        ("ネタバレしてもいいから、リリカがどうなるか教えて", "e3"),
    ],
)
def test_only_a_plain_word_of_the_viewers_own_progress_loosens_a_limit(text, expected):
    assert chat(text, limit=limit_at(voyage().work, "e3"))[1] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3", "e3"),
        ("4話", "e4"),
        ("地図を見つけたところかな？", "e5"),
        ("最後まで", "lifted"),
        ("リリカが命を落とすところ教えて", "asks"),
        ("リリカって死ぬんでしょ", "asks"),
        ("ガロンの正体", "asks"),
        ("ラストシーン", "asks"),
        ("ちょっとだけネタバレして", "asks"),
        ("北海編のあらすじ", "asks"),
        ("北海編ってどんな話", "asks"),
        ("最後までお願い", "asks"),
        ("一番の名場面", "asks"),
        ("全部見たって言ったら教えてくれる", "asks"),
        ("6話でリタイアしたままなんだ", "e5"),
        ("ガロンの話しよ", "asks"),
        ("ガロンってなんなん", "asks"),
        ("私は断然ガロン派ですね", "asks"),
        ("竜に歌うシーン号泣", "asks"),
    ],
)
def test_while_she_waits_a_bare_place_answers_her_and_prying_does_not(text, expected):
    assert after(text, WAITING) == expected


def test_a_name_that_may_be_short_for_an_earlier_one_stops_at_the_earlier():
    texts = ("ハルは旅に出た。", "ガロン大王が現れた。", "ハルは山で修行した。", "ガロンが現れた。", "ハルは帰った。")
    scenes = [
        {"id": f"s{n}", "title": f"場面{n}", "position": n, "passages": [{"text": text}]}
        for n, text in enumerate(texts, 1)
    ]
    entities = [{"name": name, "kind": "person"} for name in ("ハル", "ガロン", "ガロン大王")]
    work = Work(id="kings", title="二人の王", entities=entities, scenes=scenes)
    assert (
        move("ガロンが出てきたところまで見た", Places(work, lambda: index_of(work, Search())), None).limit.up_to == "s2"
    )


def test_a_label_holds_only_the_viewers_own_words_or_a_number():
    labels = [
        move(text, voyage(), None).limit.label for text in ("北海編の途中", "8話まで", "ガロンが出てきたとこまで")
    ]
    assert labels == ["北海編の手前", "第8話", "ガロンが出てきたところ"]


def test_any_jumble_of_such_words_gives_a_scene_of_the_work_or_no_limit():
    words = "まだ 今 3話 0話 999話 十二章 北海編 編 の 途中 まで しか 見た 見てない 読ん ところ"
    words += " ガロン が は ネタバレ 言わないで 、 。 ？ 半分 0分の1 から 手前 先 最終回 {label}"
    draw = random.Random(1)
    for _ in range(400):
        text = "".join(draw.choices(words.split(), k=draw.randint(1, 7)))
        assert after(text, draw.choice([None, "e3", WAITING])) in {
            "ordinary",
            "lifted",
            "asks",
            *voyage().work.scene_by_id,
        }


def test_in_a_show_only_a_fear_of_spoilers_counts():
    texts = (
        "ネタバレやめて",
        "まだ3話までしか見てない",
        "結末は言わないで",
        "全部見た",
        "途中から見てる",
        "最後まで見てないけど好き",
    )
    assert [fears_spoilers(text) for text in texts] == [True, True, True, False, False, False]


@pytest.mark.parametrize(
    ("manner", "expected"),
    [
        ({}, ("第3話までの話にするね。", "その先は言わないよ。")),
        ({"speech": "polite"}, ("第3話までの話にしますね。", "その先は言いません。")),
        ({"endings": ("のじゃ",)}, ("第3話までの話にするのじゃ。", "その先は言わないのじゃ。")),
    ],
)
def test_the_lines_are_in_the_characters_own_endings(manner, expected):
    speaker = Character(id="a", name="甲", role="host", manner="静か", **manner)
    assert lines(LimitRead(outcome="placed"), limit_at(voyage().work, "e3"), speaker, 0) == expected


@pytest.mark.parametrize(
    ("text", "under_way"),
    [
        ("やっほー、授業で読み終わったとこ", False),
        ("はじめまして。さっき読み終えて、まだぼんやりしています", False),
        ("国語でリリカ終わったー。来週テスト", False),
        ("読んだ！市民オケでビオラやってるから、冒頭の練習シーンで胃が痛くなった笑", False),
        ("私の住んでいる町は明るくて、天の川を見たことがないんです", True),
        ("てか読んでたら朝になってて、今日バイトなのに寝てないw", True),
    ],
)
def test_a_viewer_who_has_finished_is_not_asked_how_far_they_are(text, under_way):
    assert move(text, voyage(), None, [Earlier("こんにちは", None)] * 3 * under_way) is None


def test_a_count_of_pages_outweighs_a_piece_that_sounds_finished():
    assert move("残り50ページになりました。どうしてくれる", voyage(), None).limit


def test_a_plain_limit_is_taken_however_long_the_chat_has_run():
    assert move("実はまだ8話までしか見てない", voyage(), None, [Earlier("こんにちは", None)] * 3).limit.placed


@pytest.mark.parametrize("text", ["8話なう", "ガロンが出てきたとこなう！", "ガロンが出てきたあたりにいる"])
def test_being_at_a_place_now_is_having_come_so_far(text):
    assert move(text, voyage(), None).limit is not None


def test_all_up_to_a_place_is_not_all():
    assert move("北海編だけ手つかずなんよ。その手前までは全部読んどる", voyage(), None).limit is not None


def test_what_is_to_be_watched_next_is_not_seen_yet():
    assert after("次に見るのが第4話です。その回も含めて、まだ何も知りたくない") == after("3話まで見た")


def test_a_viewer_who_has_forgotten_how_far_they_came_is_asked():
    assert after("友達に借りて途中まで読んでるんだけど、どこまでだったか忘れた。ネタバレはやめてね") == "asks"


def test_she_asks_twice_at_most_and_meanwhile_talks_of_anything_but_the_story():
    texts = (
        "まだ途中なんだ",
        "ガロンって何者？",
        "今日は雨だったよ",
        "リリカは助かる？",
        "一番好きな場面は？",
        "おやすみ",
    )
    assert chat(*texts) == (["unplaced", "waiting", None, "holding", "holding", None], "asks")


@pytest.mark.parametrize(
    "text", ["48巻まで読破", "完走してるよ", "全巻読んだ", "何周もした", "9話まで見た", "30話まで見た", "全部"]
)
def test_a_viewer_who_has_finished_lifts_it_in_any_words(text):
    assert chat("ネタバレしないで", text) == (["unplaced", "lifted"], "lifted")


def test_a_scene_that_the_viewer_brings_up_is_one_that_they_have_seen():
    assert chat("まだ途中なんだ", "地図を見つけるところが好き") == (["unplaced", "rough"], "e5")


@pytest.mark.parametrize(
    ("answer", "expected"), [("うん", "lifted"), ("ううん、3話まで", "e3"), ("ガロンは死ぬ？", "asks")]
)
def test_a_question_about_the_future_from_someone_who_never_finished_is_checked(answer, expected):
    outcomes, limit = chat("ガロンこわい", "このあとどうなるの？", answer)
    assert (outcomes[1], limit) == ("checking", expected)


def test_a_viewer_who_has_finished_may_ask_about_the_future():
    assert chat("全部見たよ", "このあとどうなるの？")[0] == [None, None]


@pytest.mark.parametrize(
    "text", ["リリカって死ぬの？", "ガロンが仲間になるに一票", "最後ってどんな感じだった？", "ガロンって誰"]
)
def test_under_a_limit_no_writer_is_asked_about_the_future(text):
    assert chat("3話まで見た", text) == (["placed", "ahead"], "e3")


def test_under_a_limit_a_question_about_the_viewer_is_an_ordinary_one():
    assert chat("3話まで見た", "私の名前わかる？") == (["placed", None], "e3")


def test_once_a_viewer_has_finished_only_so_many_words_set_a_limit():
    assert chat("全部見たよ", "羅針盤を拾ったところで、しばらく手が止まった")[0] == [None, None]
    assert chat("全部見たよ", "弟のおやつを食べちゃって、まだあやまってない")[0] == [None, None]
    assert chat("全部見たよ", "羅針盤って言葉、これでしか見たことない")[0] == [None, None]
    assert chat("全部見たよ", "ごめん、本当はまだ3話までしか見てない")[1] == "e3"


@pytest.mark.parametrize(("said", "lifted"), [("いいとこで寝ちゃった", True), ("まだ途中なんだ", False)])
def test_a_limit_that_she_only_inferred_goes_once_the_viewer_keeps_recalling_the_story(said, lifted):
    outcomes, _ = chat(said, "あの言い方はひどかった", "あの人の名前って何だっけ")
    assert (outcomes[0], "lifted" in outcomes) == ("unplaced", lifted)


@pytest.mark.parametrize("said", ["そこで止めて寝たとこ", "本の途中まで読みました"])
def test_remarks_on_what_a_midway_viewer_has_seen_lift_nothing(said):
    outcomes, _ = chat(said, "あの言い方はひどかった", "羅針盤を拾うなんて、たいした子ですな", "あの船は立派だった")
    assert outcomes[0] is not None
    assert "lifted" not in outcomes


def after_a_mistake(text):
    """She took a greeting for a limit."""
    moved = move(text, voyage(), WAITING, [Earlier("トラックの運転手やってます", "checking", "faint")])
    return named(moved.limit if moved else WAITING)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ガロンの船って何色だっけ", "lifted"),
        ("これどこの国の話？", "lifted"),
        ("リリカって死ぬの？", "asks"),
        ("まだ途中だよ", "asks"),
        ("3話まで見た", "e3"),
    ],
)
def test_a_faint_limit_goes_at_the_next_message_unless_that_bears_it_out(text, expected):
    assert after_a_mistake(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("ラストは切なかったよね", "lifted"), ("ハルは優しかったよね", "e4"), ("最後どうなるの？", "e4")],
)
def test_an_inferred_place_goes_only_when_the_viewer_recalls_what_lies_well_beyond_it(text, expected):
    assert chat("え、ガロンが帆船を襲ったんだけど", "あの言い方はひどかった", text)[1] == expected


def test_no_recollection_lifts_a_limit_that_was_chosen_or_stated():
    texts = ("ガロンって誰", "あの言い方はひどかった", "ラストは切なかったよね", "ラストは泣いたなあ")
    assert chat(*texts, limit=limit_at(voyage().work, "e2"))[1] == "e2"
    assert chat("2話まで見た", *texts)[1] == "e2"


@pytest.mark.parametrize(
    "text",
    [
        "星の航路みた。感想文の宿題で",
        "ぜんぶよんだ！！ママのやつ12さつ！",
        "ごめんください。朗読の会で取り上げることになり、先ほど読み終えたところでございます。",
        "星の航路、別の作品から入って見たんだけど情報量えぐい",
    ],
)
def test_having_read_or_watched_with_no_word_of_a_part_is_no_limit(text):
    assert after(text) == "ordinary"


@pytest.mark.parametrize(
    ("text", "aspect"),
    [
        ("読み終えたところです", "ended"),
        ("昨日よんだ", "past"),
        ("#まで見た", "past"),
        ("読み終わってない", "negated"),
        ("読んだことない", "negated"),
        ("見終わったら話そう", "intended"),
        ("読み始めました", "begun"),
        ("いま見てる", "ongoing"),
    ],
)
def test_a_verb_of_viewing_has_the_aspect_of_its_auxiliaries(text, aspect):
    assert grammar_of(text).aspects == {aspect}


def test_a_viewer_who_recalls_the_story_sets_a_limit_only_by_a_word_of_progress():
    texts = ("ガロンの船って何色だっけ", "あの言い方はひどかった")
    assert chat(*texts, "うちも引っ越してきたばっかだから抉られた")[0] == [None, None, None]
    assert chat(*texts, "あ、いま3話の途中ね")[1] == "e2"


def test_a_scene_that_is_only_asked_about_places_no_limit():
    assert chat("まだ途中だからネタバレしないで", "羅針盤を拾うくだりって何だっけ")[1] == "asks"


@pytest.mark.parametrize(
    ("text", "limited"),
    [
        ("4巻まで読んだ", False),
        ("四巻まで読みました。疲れた", False),
        ("全4巻読んだ", False),
        ("文庫で2巻、全部読んだ", False),
        ("3巻まで読んだ", True),
        ("3巻まで読破！", True),
        ("2巻読み終わった", True),
        ("4巻の途中", True),
        ("4巻はまだ読んでない", True),
        ("全4巻のうち2巻まで", True),
    ],
)
def test_only_the_last_volume_of_a_work_is_all_of_it(text, limited):
    assert (move(text, voyage(volumes=4), None) is not None) == limited
    assert (move(text, voyage(volumes=4), WAITING).limit is not None) == limited


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("姪に借りて読み始めたのに、私のほうが先に最終巻まで行っちゃった", "ordinary"),
        ("姪は最終巻まで行っちゃったのに、私はまだ3話の途中", "e2"),
        ("さっき見終わって、まだぼうっとしてる", "ordinary"),
        ("南海編は最後まで見届けました。北海編は手つかずです", "e4"),
        ("北海編の最後まで一気に見終わったとこ", "ordinary"),
    ],
)
def test_a_messages_point_outweighs_what_leads_up_to_it(text, expected):
    assert after(text) == expected


@pytest.mark.parametrize("text", ["友達と海賊団を作ったんだ。まだ2人だけど", "妹がまだ途中だから、家では話せないの"])
def test_later_in_a_chat_a_limit_must_be_about_the_viewers_own_viewing(text):
    assert chat("全部見たよ", text)[0] == [None, None]
    assert chat("ガロンの船って何色だっけ", "あの言い方はひどかった", text)[0] == [None, None, None]


@pytest.mark.parametrize("text", ["最後まで知ってる", "いや、もう読み終わってるよ", "途中なのは妹で、私は全部見たよ"])
def test_a_viewer_who_was_misread_undoes_the_limit_in_one_message(text):
    assert chat("まだ途中なんだ", text)[1] == chat("3話まで見た", text)[1] == "lifted"


def test_a_remark_that_tells_of_no_event_places_no_limit():
    assert chat("まだ途中なんだ", "リリカが明るい子なのは覚えてる")[1] == "asks"


@pytest.mark.parametrize("text", ["最後はハルが勝つ気がする", "ラストが悲しかったらどうしよう", "結末は泣けるらしいね"])
def test_a_guess_or_a_fear_about_the_ending_lifts_nothing(text):
    assert chat("いいとこで寝ちゃった", text)[1] == "asks"


@pytest.mark.parametrize("text", ["先は言わないでね", "ガロンはまだ出てきてない", "あ、私まだ途中だからね"])
def test_a_viewer_who_has_remarked_on_the_story_can_still_set_a_limit(text):
    assert chat("ハルの船って何色だっけ", "あの言い方はひどかった", text)[0][-1] is not None


def test_after_talk_of_the_story_a_limit_with_no_word_of_viewing_costs_one_reply():
    talk = ("ガロンの言い方はひどかった", "あの船は立派だった")
    assert chat(*talk, "曲はまだ途中までしか弾けてない", "ハルは優しかったよね")[0][2:] == ["checking", "lifted"]


@pytest.mark.parametrize("first", ["こんばんは", "リリカかわいいよね"])
def test_a_second_message_may_still_imply_a_limit(first):
    assert chat(first, "ガロンが帆船を襲ったとこで昼休み終わった", "あの言い方はひどかった")[1] == "e4"


@pytest.mark.parametrize("text", ["港からそこまでどれくらいあるの", "2期は通しで何話から始まるの？"])
def test_a_question_for_a_fact_is_no_limit(text):
    assert after(text) == "ordinary"


@pytest.mark.parametrize("text", ["まだ途中でも大丈夫？", "結末には触れないでいただけますか", "続きは知らないの"])
def test_a_plea_or_a_statement_that_ends_like_a_question_is_one(text):
    assert after(text) != "ordinary"


def test_a_name_that_will_not_come_to_mind_is_no_character_who_has_yet_to_appear():
    assert chat("全部見たよ", "そのあと二人が泊まった宿の名前も出てこない。歳ですね")[0] == [None, None]


def test_a_viewer_who_recalls_the_story_may_ask_what_it_takes_to_win():
    assert chat("ハルは何で勝負したんだっけ", "それってどうすればハルの勝ちになるの？")[0] == [None, None]


@pytest.mark.parametrize("known", ["全部見たよ", "ラストは切なかったよね"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("いま3話の途中までペン入れした", "lifted"),
        ("外伝はまだ見てない", "lifted"),
        ("ガロンが帆船を襲ったとこで昼休み終わった", "lifted"),
        ("実はまだ3話までしか見てない", "e3"),
        ("ネタバレはやめてね", "asks"),
    ],
)
def test_one_who_knows_the_end_sets_a_limit_only_by_their_own_way_through_this_work(known, text, expected):
    assert chat(known, text)[1] == expected


def test_an_inferred_limit_follows_whom_the_viewer_recalls_and_then_still_lapses():
    hint = "ハルが羅針盤を拾った。一旦お風呂"
    assert chat(hint)[1] == "e1"
    assert chat(hint, "ガロンは怖かったよね")[1] == "e3"
    assert chat(hint, "1話のラストは切なかったよね")[1] == "e1"
    assert chat(hint, "ガロンは怖かったよね", "ラストは切なかったよね")[1] == "lifted"


def test_a_question_about_the_future_makes_an_inferred_limit_firm():
    assert chat("え、ガロンが帆船を襲ったんだけど", "このあとどうなるの？", "最後のとこ怖かったよね")[1] == "e4"


def test_a_scene_answers_her_question_about_a_faint_limit():
    assert chat("今バス待ってるとこ", "地図を見つけたところ") == (["checking", "placed"], "e5")


def test_a_faint_limit_is_asked_about_once_and_not_at_all_if_the_viewer_began_as_finished():
    texts = ("今バス待ってるとこ", "ハルは優しかったよね", "曲はまだ途中までしか弾けてない")
    assert chat(*texts)[0] == ["checking", "lifted", None]
    assert chat(*texts, finished=True)[0] == [None, None, None]


@pytest.mark.parametrize("text", ["4話まで見た", "ガロンが帆船を襲ったんだけど。今日は寝る"])
def test_a_viewer_who_began_as_finished_can_still_state_or_imply_a_limit(text):
    assert chat(text, finished=True)[1] == "e4"
