# What may be invented about someone in a book, when it is asked for. The values must suit any period and any country.
- asks: 好物|好きな(食べ|たべ|もの|物|料理)|(何|なに)が好き
  hints: 好[きむみん物]|好物|気に入
  relation: likes
  says: "{who}は{value}が好きだ"
  because: 子どものころによく食べたから
  theory: "{value}は、{who}がもう戻れない子どものころを思い出すための味だ"
  ground: ただの好物なら、わざわざ名前まで出さない
  values: [いちじく, 焼き栗, 干しぶどう, 蜂蜜, ゆで卵, 焼きりんご, そら豆, すもも, くるみ]
- asks: (嫌い|きらい|苦手)な(食べ|たべ|もの|物)|(何|なに)が(嫌い|きらい|苦手)
  hints: 嫌|きら[いう]|苦手
  relation: dislikes
  says: "{who}は{value}が苦手だ"
  because: 子どものころに無理に口に入れられたから
  theory: "{who}が{value}を避けるのは、忘れたい日の食卓にそれがあったからだ"
  ground: 味だけの問題なら、大人になれば慣れる
  values: [生の玉ねぎ, 酢の物, にんじん, 苦い薬, しょうが, きのこ]
- asks: 趣味|休みの日
  hints: 趣味|遊|楽しみ
  relation: other
  object: 趣味は{value}
  says: "{who}の趣味は{value}だ"
  because: ひとりでいられるから
  theory: "{value}は、{who}が誰にも見せない素顔に戻れる、ただひとつの時間だ"
  ground: よりによって、ひとりでできることを選んでいる
  values: [石集め, 雲の観察, 木彫り, 朝の散歩, 水切り, 押し花]
- asks: 特技|(何|なに)が得意
  hints: 特技|得意|上手|名人|うまい
  relation: can
  says: "{who}は{value}が得意だ"
  because: 子どものころに仕込まれたから
  theory: "{who}の{value}は、話に出てこない恩人から受けついだものだ"
  ground: ああいうことは、教わらないと身につかない
  values: [口笛, 暗算, 縄結び, 鳥の鳴きまね, お手玉]
