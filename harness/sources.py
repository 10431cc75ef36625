"""Small sources in each format, and a way to make a work of them without a model or a file."""

from sonna.works.importers.assembly import assemble
from sonna.works.importers.formats.detection import read_file

AOZORA = """灯台の猫
山田花子

-------------------------------------------------------
【テキスト中に現れる記号について】

《》：ルビ
（例）灯台《とうだい》
-------------------------------------------------------

［＃７字下げ］一［＃「一」は中見出し］

　源助《げんすけ》は、岬の村の漁師でした。源助は毎朝、小さな舟で沖へ出ました。
　ある日、源助は浜辺で銀の鍵［＃「鍵」に傍点］を拾いました。
「カリンは灯台の扉を壊したんだ」と、源助は言いました。

［＃７字下げ］二［＃「二」は中見出し］

　カリンは灯台の階段を駆け上がって、古いランプに火を入れました。カリンは笑いました。
　源助は網を※［＃「てへん＋劣」、第3水準1-84-77］りました。

底本：「灯台童話集」架空書房
入力：入力者
校正：校正者
"""

ARTICLE = """{{Infobox animanga/Header|タイトル=星の渡し守}}
『'''星の渡し守'''』（ほしのわたしもり）は、日本の[[漫画]]作品。略称は「星渡」。単行本は全5巻が発売された。

== あらすじ ==
=== 港町編 ===
ミナトは港で銀の羅針盤を拾う。<ref>第1巻</ref>ミナトは[[灯台]]の下でリリカと出会う。
=== 流星編 ===
リリカは嵐の海で命を落とす。<!-- 下書き -->

== 登場人物 ==
{{See|星の渡し守の登場人物}}

== アニメ ==
2020年に放送された。
=== スタッフ ===
* 監督 - 監督太郎
=== 主題歌 ===
; 「夜明けの舟歌」
: 歌手花子によるオープニングテーマ。
=== 各話リスト ===
{| class="wikitable"
!話数!!サブタイトル!!脚本
|-
|1||銀の羅針盤||rowspan="2"|脚本次郎
|-
|2||灯台の少女
|}

== 評価 ==
評論家に絶賛された。

[[Category:漫画作品 ほ]]
"""

CAST = """'''星の渡し守の登場人物'''では、登場人物を説明する。
== 主要人物 ==
; {{読み仮名|渡瀬 ミナト|わたせ みなと}}
: 声 - 声優三郎
: 港町の渡し守。好物は焼き魚。父は漁師。厳しい人物。
; リリカ・ベルモンド
: 声 - 声優四郎
: ミナトの幼馴染で、灯台の管理人。愛称は「リリ」。
== 海賊団 ==
=== 黒潮 剛（くろしお ごう） ===
海賊団の船長。
"""

EPISODES = """== 第1期 ==
{{エピソードリスト/base|Number=1|Title=銀の羅針盤|Summary=ミナトは古い舟を修理する。}}
{{エピソードリスト/base|Number=2|Title=灯台の少女{{Sfn|資料|2020}}|Aux0=脚本次郎|Summary=リリカは灯台に火をともす。}}
"""


def work_from(*files):
    """Each file is a name and a text."""
    return assemble([read_file(text, name) for name, text in files], "test", lambda step: None)


def all_text(work):
    return "\n".join(passage.text for scene in work.scenes for passage in scene.passages)


def srt(*cues):
    """Each cue is a second and a text, and lasts two seconds."""

    def stamp(second):
        return f"{second // 3600:02}:{second // 60 % 60:02}:{second % 60:02},000"

    return "".join(f"{n}\n{stamp(at)} --> {stamp(at + 2)}\n{text}\n\n" for n, (at, text) in enumerate(cues, 1))


def episode_srt(number):
    """Two moments, a minute apart."""
    harbour = [f"（ミナト）{number}番目の港に古い舟が着いたぞ", "（リリカ）羅針盤は船長が持っているのよ"] * 4
    tower = [f"（リリカ）{number}階の窓から流れ星が見えたわ", "（ミナト）灯台の鍵は倉庫に隠してある"] * 4
    return srt(
        *((3 * n, text) for n, text in enumerate(harbour)), *((90 + 3 * n, text) for n, text in enumerate(tower))
    )


PLAY = """浜の家
山田花子

人物
　浜野源一郎　　　三十歳
　その妹　　おきぬ　　十九歳
　彼らの母　おとよ
時
　秋の夕方

（源一郎が土間で網を繕っている）
源一郎　おきぬはどこへ行ったんだ。
母　　　灯台へ弁当を届けに行ったよ。
源一郎　（手を止めて）もう日が暮れるじゃないか。
母　　　すぐに戻るだろうよ。
（おきぬが銀の鍵を持って来る）
おきぬ　ただいま。
源一郎　その鍵はどうした。
おきぬ　浜辺で銀の鍵を拾ったの。
母　　　見せてごらん。
おきぬ　はい。
一同　　おお。
――幕――
"""


def linked_wiki(episodes=60):
    """A fan wiki's pages: an article, its two lists, and a page for each character and episode."""
    rows = "".join(f"|-\n|{n}||[[雪原の旅 その{n}|{n}番目の駅]]\n" for n in range(1, episodes + 1))
    pages = {
        "雪原の郵便屋": "『'''雪原の郵便屋'''』は、日本のテレビアニメ。\n"
        "== 登場人物 ==\n{{Main|雪原の郵便屋の登場人物一覧}}\n"
        "== 各話リスト ==\n{{Main|雪原の郵便屋の各話一覧}}",
        "雪原の郵便屋の登場人物一覧": "== 主要人物 ==\n; [[トウマ]]\n: 声 - 青木一郎\n: 郵便配達の少年。\n"
        "; [[オーロラ]]\n: トウマの妹。\n=== ガンツ ===\n{{Main|ガンツ (雪原の郵便屋)}}\n駅長。",
        "雪原の郵便屋の各話一覧": f"{{|\n!各話!!邦題\n{rows}|}}",
        "トウマ": "#REDIRECT [[白瀬トウマ]]",
        "白瀬トウマ": "'''白瀬トウマ'''は、『[[雪原の郵便屋]]』の主人公。\n== 人物 ==\n好物は干し柿。",
        "ガンツ (雪原の郵便屋)": "'''ガンツ'''は、『雪原の郵便屋』に登場する架空の人物。\n"
        "== 経歴 ==\n元は機関士だった。",
        "オーロラ": "'''オーロラ'''は、極地の空が光る現象。",
    }
    return pages | {
        f"雪原の旅 その{n}": f"『雪原の郵便屋』の第{n}話。\n== あらすじ ==\nトウマは{n}通の手紙を届ける。"
        for n in range(1, episodes + 1)
    }
