# Details to invent for a work that has no prepared lies. Each adds something of its own, the `motif`, to {it}: a thing
# or a person that is being talked of. `spots` gives the classes of things.yaml that it suits, each with its {spot}; or
# `person`, `pair` (someone with {other}) or `mourner` (someone at a grave moment). It is not told where the work's
# sentences on {it} match `unless`. {side} is 左 or 右, and {who} is whom the scene is about.
# `ground` is why anyone should believe the theory, in a clause that reads well before でしょ. A real event
# of {it}'s that matches `evidence` bears the theory out. Nothing may be comic.

# Things that people made.
- says: "{it}は、{spot}に小さな欠けがあった"
  motif: 欠け
  spots: {container: ふち}
  unless: 欠け|割れ
  because: ずっと前に、誰かが一度落としたから
  details:
    colour: 欠けたところだけ、白っぽかった
    place: 欠けは、{spot}の{side}側にあった
    count: 欠けは一か所だけだった
    looks: 欠けは、米つぶくらいの大きさだった
    outcome: 欠けのことは、最後まで誰も口にしなかった
  theory: "{it}の欠けは、{who}より前にも、同じものを手にした誰かがいた証拠だ"
  ground: 誰も使っていないものは、欠けたりしない
  support: 欠けの角は、すっかり丸くなっていた

- says: "{it}は、{spot}に小さな鳥の印が入っていた"
  motif: 鳥の印
  spots: {container: 底, tool: 持ち手, furniture: 裏側, instrument: 裏側, jewel: 裏側, lock: 金具}
  unless: 印|紋
  because: 作った職人が、自分のしるしを残したから
  details:
    colour: 鳥の印は、くすんだ赤だった
    place: 鳥の印は、{spot}の{side}寄りに入っていた
    count: 鳥の印は一羽だけだった
    looks: 鳥の印は、羽を片方だけ広げた形だった
    outcome: 鳥の印には、最後まで誰も気づかなかった
  theory: "{it}の鳥の印は、{who}のことを高いところから見ている誰かがいるしるしだ"
  ground: 印なら何でもいいのに、わざわざ空から見下ろす生きものを選んでいる
  support: 鳥の印は、外のほうへ顔を向けていた

- says: "{it}は、{spot}に三日月の傷がついていた"
  motif: 三日月の傷
  spots: {tool: 持ち手, instrument: 胴, furniture: 角, door: 下のほう, window: 枠, machine: 側面, vehicle: 横腹, jewel: 裏側, lock: ふち}
  unless: 傷|疵
  because: ずっと前に、硬いものにぶつけたから
  details:
    colour: 三日月の傷は、そこだけ白っぽかった
    place: 三日月の傷は、{spot}の{side}寄りにあった
    count: 三日月の傷はひとつだけだった
    looks: 三日月の傷は、小指の先くらいの長さだった
    outcome: 三日月の傷は、最後まで直されなかった
  theory: "{it}の三日月の傷は、この話が始まる前に、語られていない事件がひとつあった証拠だ"
  ground: ふつうに使っていて、そんな形の傷はつかない
  support: 三日月の傷は、{who}のいるほうを向いていた
  evidence: 壊[しれ]|破壊|襲[っいわ]

- says: "{it}は、{spot}に赤い紐が結んであった"
  motif: 赤い紐
  spots: {tool: 持ち手, bag: 口, door: 引き手, instrument: 端, container: 外側, gate: 柱, tree: 下の枝}
  unless: 紐|ひも
  because: 誰かが、お守りのつもりで結んだから
  details:
    colour: 赤い紐は、だいぶ色があせていた
    place: 赤い紐は、{spot}の{side}側に垂れていた
    count: 赤い紐は一本だけだった
    looks: 赤い紐は、小さな蝶結びになっていた
    outcome: 赤い紐は、最後までほどけなかった
  theory: "{it}の赤い紐は、{who}をかげで見守っている誰かがいるしるしだ"
  ground: 紐は、ひとりでに結ばれたりしない
  support: 赤い紐は、結び目のところだけ新しかった

- says: "{it}は、{spot}に刻み目が七本ついていた"
  motif: 刻み目
  spots: {door: 内側, gate: 柱, room: 柱, building: 入り口の柱, tree: 幹}
  unless: 刻
  because: 誰かが、そこで何かを数えていたから
  details:
    colour: 刻み目は、古いものほど黒ずんでいた
    place: 刻み目は、{spot}の{side}寄りに並んでいた
    count: 刻み目は、全部で七本だった
    looks: 刻み目は、どれも爪の先くらいの深さだった
    outcome: 刻み目は、それきり増えなかった
  theory: "{it}の刻み目は、{who}より先に、ここへ来た者の数だ"
  ground: 数える相手がいなければ、七本も刻まない
  support: 刻み目の横には、もう一本ぶんのすきまがあいていた
  evidence: 閉ま|閉じ|捕ま|捕ら

- says: "{it}は、{spot}に消された署名のあとがあった"
  motif: 署名
  spots: {instrument: 裏側, container: 底, garment: 裏地, shoe: 内側, bag: 内側, book: 裏表紙, furniture: 裏側}
  unless: 持ち主|名札
  because: もとは、別の人の持ちものだったから
  details:
    colour: 消された署名は、うすい墨の色だった
    place: 消された署名は、{spot}の{side}下にあった
    count: 消された署名は、三文字だった
    looks: 消された署名は、最初の一画だけ残っていた
    outcome: 消された署名が誰のものかは、最後まで明かされなかった
  theory: "{it}の前の持ち主こそ、この話の裏にいるもうひとりの主役だ"
  ground: どうでもいい名前なら、わざわざ消したりしない
  support: 消された署名には、上から何度もこすったあとがあった

- says: "{it}は、{spot}に小さな継ぎが当ててあった"
  motif: 継ぎ
  spots: {garment: すみ, bag: 底, shoe: かかと}
  unless: 継ぎ|つぎ|新し
  because: 破れても、捨てずに使いつづけたから
  details:
    colour: 継ぎの布は、紺色だった
    place: 継ぎは、{spot}の{side}側にあった
    count: 継ぎは一か所だけだった
    looks: 継ぎは、縫い目が少し曲がっていた
    outcome: 継ぎは、最後までそのままだった
  theory: "{it}の継ぎは、表に出てこない誰かが縫った、無事を祈るお守りだ"
  ground: 大事に思っていなければ、手間をかけて縫ったりしない
  support: 継ぎの糸は、二重にしてあった

- says: "{it}は、{spot}に鳴らない鈴がひとつ下がっていた"
  motif: 鈴
  spots: {bag: 口, door: 上のほう, gate: 柱, vehicle: 前のほう, building: 軒先, window: 上のほう}
  unless: 鈴
  because: 中の玉が、抜いてあったから
  details:
    colour: 鈴は、くすんだ金色だった
    place: 鈴は、{spot}の{side}端に下がっていた
    count: 鈴はひとつだけだった
    looks: 鈴は、どんぐりくらいの大きさだった
    outcome: 鈴は、最後まで一度も鳴らなかった
  theory: "{it}の鳴らない鈴は、ここで起きることを、外に知らせないための細工だ"
  ground: 知らせるための道具を、わざわざ鳴らなくしてある
  support: 鈴は、{who}が近づいたときだけ揺れていた
  evidence: 入って|はいって|追い出

- says: "{it}は、{spot}に小さく「07」と番号が入っていた"
  motif: 番号
  spots: {machine: 側面, vehicle: 後ろ}
  medium: screen
  unless: 番号|ナンバー
  because: 七番目に作られたものだから
  details:
    colour: 番号は、白い字だった
    place: 番号は、{spot}の{side}下に入っていた
    count: 番号は一か所だけだった
    looks: 番号は、半分かすれていた
    outcome: 番号のことは、最後まで誰も口にしなかった
  theory: "{it}の番号は、表に出ていない試作品があと六つあるという伏線だ"
  ground: ひとつしか作らないなら、七番から数えはじめたりしない
  support: 番号の下には、「06」を消したあとがあった

- says: "{it}は、{spot}のねじが一本だけ赤かった"
  motif: ねじ
  spots: {machine: 裏側, vehicle: 横腹}
  medium: screen
  unless: ねじ|ネジ
  because: あとから、そこだけ取りかえたから
  details:
    colour: ねじは、一本だけ赤かった
    place: 赤いねじは、{spot}の{side}上にあった
    count: 赤いねじは一本だけだった
    looks: 赤いねじは、ほかよりひと回り大きかった
    outcome: 赤いねじは、最後までそのままだった
  theory: "{it}の赤いねじは、誰かがこっそり中に手を加えた証拠だ"
  ground: 一度も開けていなければ、ねじの色は変わらない
  support: 赤いねじのまわりには、工具のあとが残っていた
  evidence: 暴走|故障|操ら

- says: "{it}は、{spot}に小さな猫の落書きがあった"
  motif: 落書き
  spots: {machine: すみ, vehicle: すみ, room: 壁, building: 裏の壁, town: 路地の壁}
  medium: screen
  unless: 落書
  because: 誰かが、こっそりいたずらしたから
  details:
    colour: 落書きは、黄色い線だった
    place: 落書きは、{spot}の{side}下にあった
    count: 落書きはひとつだけだった
    looks: 落書きの猫は、片目をつぶっていた
    outcome: 落書きは、最後まで消されなかった
  theory: "{it}の落書きは、{who}の味方が先回りして残した合図だ"
  ground: ただのいたずらなら、もっと目立つところに描く
  support: 落書きは、{who}の目の高さに描いてあった

- says: "{it}は、{spot}に空っぽのつばめの巣があった"
  motif: つばめの巣
  spots: {building: 軒下, gate: 上のほう}
  unless: 巣|燕|つばめ
  because: 前の年に、ひなが巣立ったから
  details:
    colour: つばめの巣は、かわいた土の色だった
    place: つばめの巣は、{spot}の{side}端にあった
    count: つばめの巣はひとつだけだった
    looks: つばめの巣は、ふちが少し崩れていた
    outcome: つばめの巣は、最後まで空のままだった
  theory: "{it}の空っぽの巣は、{who}が帰る場所を探しているという暗示だ"
  ground: にぎやかにしたいだけなら、巣を空にはしない
  support: つばめの巣には、羽が一枚だけ残っていた
  evidence: 住[みむん]|暮ら|帰っ

- says: "{it}は、{spot}の踏み石がひとつだけ割れていた"
  motif: 踏み石
  spots: {building: 入り口, gate: 手前}
  unless: 踏み石|敷石
  because: 昔、重い荷物を落としたから
  details:
    colour: 割れた踏み石は、青みがかった灰色だった
    place: 割れた踏み石は、{side}から二つ目だった
    count: 割れた踏み石はひとつだけだった
    looks: 踏み石の割れ目には、草が生えていた
    outcome: 踏み石は、最後まで直されなかった
  theory: "{it}の割れた踏み石は、ここから先はもとの暮らしに戻れないという境目だ"
  ground: ほかの石は無事で、出入り口のひとつだけが割れている
  support: "{who}は、その踏み石だけ踏まずにまたいだ"
  evidence: 入って|はいって|追い出

- says: "{it}は、{spot}に止まった時計がかかっていた"
  motif: 止まった時計
  spots: {room: 奥}
  unless: 時計
  because: 誰も直そうとしなかったから
  details:
    colour: 止まった時計は、こげ茶色だった
    place: 止まった時計は、{side}の壁にかかっていた
    count: 止まった時計はひとつだけだった
    looks: 止まった時計は、四時十分を指していた
    outcome: 止まった時計は、最後まで動かなかった
  theory: "{it}の止まった時計は、ずっとこのままでいたいという{who}の願いの表れだ"
  ground: 止まったままの時計を、理由もなくかけてはおかない
  support: 止まった時計には、ほこりひとつついていなかった

- says: "{it}は、{spot}に誰も座らない椅子がひとつあった"
  motif: 椅子
  spots: {room: すみ}
  unless: 椅子
  because: 前にいた人が、置いていったから
  details:
    colour: 椅子は、色のはげた緑だった
    place: 椅子は、{side}奥のすみにあった
    count: 誰も座らない椅子はひとつだけだった
    looks: 椅子は、背もたれが低かった
    outcome: 椅子には、最後まで誰も座らなかった
  theory: "{it}の空いた椅子は、話が始まる前にいなくなった誰かの席だ"
  ground: 誰のものでもないなら、とっくに片づけている
  support: 椅子は、いつも入り口のほうを向いていた

- says: "{it}は、{spot}にふたをした古井戸があった"
  motif: 古井戸
  spots: {town: はずれ, building: 裏手}
  medium: text
  unless: 井戸
  because: 何年も前に、水がかれたから
  details:
    colour: 古井戸のふたは、黒ずんでいた
    place: 古井戸は、{spot}の{side}側にあった
    count: 古井戸はひとつだけだった
    looks: 古井戸のふたには、石がのせてあった
    outcome: 古井戸のふたは、最後まで開かなかった
  theory: "{it}の古井戸は、{who}がふたをしている本心そのものだ"
  ground: ただの景色なら、ふたのことまで書く必要はない
  support: 古井戸からは、かすかに水の音がしていた

- says: "{it}は、{spot}に色あせた旗が一本立っていた"
  motif: 旗
  spots: {town: いちばん高い屋根}
  unless: 旗
  because: 昔の祭りのあと、誰も下ろさなかったから
  details:
    colour: 旗は、色あせた黄色だった
    place: 旗は、{side}奥の屋根に立っていた
    count: 旗は一本だけだった
    looks: 旗は、先が二つに裂けていた
    outcome: 旗は、最後まで下ろされなかった
  theory: "{it}の色あせた旗は、ここの栄えた時代がもう終わりかけているしるしだ"
  ground: 勢いのある場所なら、旗くらい新しくする
  support: 旗は、風が吹いてもなびかなかった

- says: "{it}は、{spot}に三角の折り目がついていた"
  motif: 折り目
  spots: {paper: 下のすみ, book: 最後のページ}
  unless: 折
  because: 誰かが、目印に折ったから
  details:
    colour: 折り目のところだけ、黄ばんでいた
    place: 折り目は、{spot}の{side}側にあった
    count: 折り目はひとつだけだった
    looks: 折り目は、爪の先くらいの大きさだった
    outcome: 折り目は、最後まで伸ばされなかった
  theory: "{it}の折り目は、先にこっそり目を通した誰かがいる証拠だ"
  ground: 誰もさわっていないものに、折り目はつかない
  support: 折り目には、うすく指のあとがついていた

- says: "{it}は、{spot}だけ書き直してあった"
  motif: 書き直し
  spots: {paper: 最後の一字, book: 最初の一行}
  unless: 書き直|消し
  because: はじめは、別のことを書くつもりだったから
  details:
    colour: 書き直しの字は、ほかより黒かった
    place: 書き直しは、もとの字のすぐ{side}にあった
    count: 書き直しは一か所だけだった
    looks: 書き直しの字は、少しふるえていた
    outcome: 書き直しの前の字は、最後までわからなかった
  theory: "{it}の書き直しは、書き手が本音をもらしかけて、あわてて隠した跡だ"
  ground: 迷いがなければ、そこだけ直したりしない
  support: 書き直しの下には、もとの字がうっすら透けていた

- says: "{it}は、{spot}に古い穴あき銭が一枚まじっていた"
  motif: 穴あき銭
  spots: {money: 中}
  unless: 穴
  because: 前の持ち主のものが、まぎれこんだから
  details:
    colour: 穴あき銭は、緑色にさびていた
    place: 穴あき銭は、いちばん下にあった
    count: 穴あき銭は一枚だけだった
    looks: 穴あき銭は、字がすり減っていた
    outcome: 穴あき銭は、最後まで使われなかった
  theory: "{it}にまじった穴あき銭は、富では{who}の心の穴が埋まらないという暗示だ"
  ground: 一枚だけ、わざわざ穴のあいたものをまぜてある
  support: 穴あき銭は、ほかのどれよりも重かった
  evidence: なくな|使い|失っ

- says: "{it}は、{spot}に小さな結び目がひとつあった"
  motif: 結び目
  spots: {cord: 途中}
  unless: 結び
  because: 前に一度、つなぎ直したから
  details:
    colour: 結び目は、そこだけ少し黒ずんでいた
    place: 結び目は、ちょうど真ん中あたりにあった
    count: 結び目はひとつだけだった
    looks: 結び目は、米つぶくらいの大きさだった
    outcome: 結び目は、最後までほどけなかった
  theory: "{it}の結び目は、{who}の前にも誰かが同じものに頼って、しくじった跡だ"
  ground: 一度も切れていないものに、結び目はできない
  support: 結び目のまわりは、少しすり切れていた
  evidence: 切れ|断れ|ちぎれ

- says: "{it}は、{spot}に最初から小さなほつれがあった"
  motif: ほつれ
  spots: {cord: 先のほう, garment: 端}
  unless: ほつれ
  because: ずいぶん古いものだったから
  details:
    colour: ほつれたところは、白っぽかった
    place: ほつれは、{spot}の{side}側に出ていた
    count: ほつれは一か所だけだった
    looks: ほつれは、指一本ぶんくらいの長さだった
    outcome: ほつれには、最後まで誰も気づかなかった
  theory: "{it}のほつれは、{who}の行く末がはじめから決まっていたという伏線だ"
  ground: あとで効いてこないなら、最初にほつれを見せたりしない
  support: ほつれは、少しずつ広がっていた
  evidence: 切れ|断れ|ちぎれ|破れ

- says: "{it}は、{spot}にしずくがひとつ光っていた"
  motif: しずく
  spots: {cord: 先, flower: 花びら, thicket: 葉先}
  unless: 露|しずく|雫
  because: 夜のあいだに、露がおりたから
  details:
    colour: しずくは、うすい青に光っていた
    place: しずくは、{spot}の{side}側についていた
    count: しずくはひとつだけだった
    looks: しずくは、今にも落ちそうにふくらんでいた
    outcome: しずくは、しばらくして音もなく落ちた
  theory: "{it}のしずくは、{who}のために誰かが流した涙だ"
  ground: ただの露なら、ひとつだけということはない
  support: しずくのまわりは、少しもぬれていなかった

- says: "{it}は、{spot}に白い蛾が一匹とまっていた"
  motif: 蛾
  spots: {light: そば, window: すみ}
  unless: 蛾|虫
  because: 明るさにつられて、迷いこんだから
  details:
    colour: 蛾は、粉をふいたような白だった
    place: 蛾は、{side}側にとまっていた
    count: 蛾は一匹だけだった
    looks: 蛾は、羽の先が少し破れていた
    outcome: 蛾は、いつのまにかいなくなっていた
  theory: "{it}のそばの白い蛾は、引き寄せられて戻れなくなる{who}の姿そのものだ"
  ground: 蛾は、危ないとわかっていても光に寄っていく
  support: 蛾は、{who}が動くたびに羽をふるわせていた

- says: "{it}は、{spot}、一度だけ消えかけていた"
  motif: 光
  spots: {light: 風もないのに}
  unless: 消え
  because: 誰かが、すぐそばを通ったから
  details:
    colour: 消えかけた光は、青っぽかった
    place: 光は、{side}へ大きくかたむいた
    count: 消えかけたのは一度だけだった
    looks: 光は、豆つぶくらいまで小さくなった
    outcome: 光は、すぐにもとの明るさに戻った
  theory: "{it}が消えかけたのは、その場にもうひとり、姿を見せない誰かがいたからだ"
  ground: 風がないなら、揺らしたものはほかにある
  support: 消えかけたとき、影がひとつ多かった

- says: "{it}は、{spot}に古い布きれが敷いてあった"
  motif: 布きれ
  spots: {money: 下}
  unless: 布
  because: 置いた者が、汚したくなかったから
  details:
    colour: 布きれは、色あせた紫だった
    place: 布きれは、{side}の角だけのぞいていた
    count: 布きれは一枚だけだった
    looks: 布きれは、きちんと四つに折ってあった
    outcome: 布きれは、そのまま置き去りにされた
  theory: "{it}の下の布きれは、{who}の前にも同じ富を手にして、手放した者がいた証拠だ"
  ground: わいて出たものなら、布なんて敷いていない
  support: 布きれのすみには、知らない名前が縫ってあった

# What grows, and what is eaten.
- says: "{it}は、{spot}にひとつだけ、まだ開かないつぼみがあった"
  motif: つぼみ
  spots: {flower: 端のほう, tree: 枝の先}
  unless: 蕾|つぼみ
  because: そこだけ、日が当たらなかったから
  details:
    colour: つぼみは、うすい緑色だった
    place: つぼみは、いちばん{side}の端にあった
    count: つぼみはひとつだけだった
    looks: つぼみは、先が少しだけほころんでいた
    outcome: つぼみは、最後まで開かなかった
  theory: "{it}のつぼみは、{who}の話にまだ続きがあるというしるしだ"
  ground: 全部咲かせてもいいのに、ひとつだけ残してある
  support: つぼみは、{who}のいるほうを向いていた
  evidence: 咲[いき]

- says: "{it}は、{spot}を小さな蝶が一匹だけ飛んでいた"
  motif: 蝶
  spots: {flower: そば, thicket: 上}
  unless: 蝶
  because: 香りにつられて来たから
  details:
    colour: 蝶は、うすい黄色だった
    place: 蝶は、{side}のほうから飛んできた
    count: 蝶は一匹だけだった
    looks: 蝶は、片方の羽に黒い点があった
    outcome: 蝶は、どこにもとまらずに飛んでいった
  theory: "{it}のそばの蝶は、{who}を見届けに来た誰かの魂だ"
  ground: 蝶は昔から、人の魂のたとえに使われる
  support: 蝶は、{who}のまわりを一周していた

- says: "{it}は、{spot}に葉っぱが一枚ついたままだった"
  motif: 葉っぱ
  spots: {fruit: へた}
  unless: 葉
  because: 急いでとってきたから
  details:
    colour: 葉っぱは、まだ濃い緑だった
    place: 葉っぱは、{spot}の{side}側についていた
    count: 葉っぱは一枚だけだった
    looks: 葉っぱには、虫食いの穴があった
    outcome: 葉っぱは、いつのまにか落ちていた
  theory: "{it}の葉っぱは、とった者がよほど急いでいたという証拠だ"
  ground: 落ち着いていたら、葉っぱくらいは取る
  support: 葉っぱのつけ根は、引きちぎったようになっていた

- says: "{it}は、{spot}に鳥につつかれたあとがあった"
  motif: つつかれたあと
  spots: {fruit: 裏側}
  unless: つつ
  because: いちばん甘そうに見えたから
  details:
    colour: つつかれたあとは、茶色くなっていた
    place: つつかれたあとは、{spot}の{side}寄りにあった
    count: つつかれたあとは二つだった
    looks: つつかれたあとは、針の先くらいの穴だった
    outcome: つつかれたあとには、誰も気づかなかった
  theory: "{it}のつつかれたあとは、傷のあるものほど値打ちがあるという、{who}への励ましだ"
  ground: 鳥は、いちばんいい実からつつく
  support: つつかれたあとのまわりだけ、いい香りがしていた

- says: "{it}は、最後に{spot}ぶんだけ残してあった"
  motif: 残り
  spots: {food: ひと口}
  unless: 残
  because: あとで、誰かにあげるつもりだったから
  details:
    colour: 残りを包んだ紙は、白かった
    place: 残りは、{side}の端に寄せてあった
    count: 残りは、ひと口ぶんだけだった
    looks: 残りは、紙にていねいに包んであった
    outcome: 残りには、最後まで誰も手をつけなかった
  theory: "{it}の残りは、その場にいない誰かのための取り分だ"
  ground: ひと口くらい、ふつうは食べてしまう
  support: 残りは、いちばんおいしいところだった

- says: "{it}は、かすかに{spot}の香りがした"
  motif: 香り
  spots: {food: はちみつ, tea: しょうが, liquid: はっか}
  medium: text
  unless: 匂|香り|におい
  because: 用意した人が、こっそり足したから
  details:
    place: 香りは、顔を近づけたときだけわかった
    looks: 香りは、鼻の奥に少し残るくらいだった
    outcome: 香りは、すぐに消えてしまった
  theory: "{it}の香りは、用意した者が、自分のふるさとを忘れていないしるしだ"
  ground: 思い入れがなければ、わざわざ香りなんて足さない
  support: "{who}は、その香りに一瞬だけ手を止めた"

- says: "{it}は、{spot}茶わんがひとつ余分に出してあった"
  motif: 茶わん
  spots: {tea: いつも}
  unless: 茶碗|カップ
  because: 急なお客にそなえていたから
  details:
    colour: 余分の茶わんは、うすい水色だった
    place: 余分の茶わんは、{side}の端に置いてあった
    count: 余分の茶わんはひとつだけだった
    looks: 余分の茶わんは、伏せて置いてあった
    outcome: 余分の茶わんは、最後まで使われなかった
  theory: "{it}の余分の茶わんは、{who}がずっと誰かを待っているしるしだ"
  ground: 数えまちがいなら、毎回は続かない
  support: 余分の茶わんは、いつもきれいにみがいてあった

- says: "{it}は、{spot}に手書きの目盛りがついていた"
  motif: 目盛り
  spots: {liquid: 入れもの}
  unless: 目盛
  because: 減った量を、誰かが確かめていたから
  details:
    colour: 目盛りは、黒い線だった
    place: 目盛りは、{spot}の{side}側についていた
    count: 目盛りは五本だった
    looks: 目盛りは、下へ行くほど間がせまかった
    outcome: 目盛りのことは、誰も口にしなかった
  theory: "{it}の目盛りは、すべてが前もって計算されていた証拠だ"
  ground: 行き当たりばったりなら、量なんて測らない
  support: 目盛りの横には、小さく日付が書いてあった

# Animals. On a screen, every viewer sees how they look.
- says: "{it}は、{side}の{spot}に小さな切れこみがあった"
  motif: 切れこみ
  spots: {beast: 耳}
  medium: text
  unless: 耳が|耳の
  because: 小さいころに、枝に引っかけたから
  details:
    colour: 切れこみのまわりだけ、毛が白かった
    place: 切れこみは、{side}の{spot}の先にあった
    count: 切れこみはひとつだけだった
    looks: 切れこみは、小さな三角の形だった
    outcome: 切れこみのことは、最後まで誰も口にしなかった
  theory: "{it}の耳の切れこみは、前にも一度、誰かをかばったことがある証拠だ"
  ground: 逃げてばかりなら、顔のそばに傷はできない
  support: 切れこみのあるほうの耳だけ、よく動いていた
  evidence: かば[っい]|助け|飛びつ|飛びかか|躍りかか

- says: "{it}は、{spot}に草の実をひとつくっつけていた"
  motif: 草の実
  spots: {beast: 背中, bird: 羽}
  medium: text
  unless: 草の実
  because: 草の深いところを通ってきたから
  details:
    colour: 草の実は、茶色だった
    place: 草の実は、{spot}の{side}側についていた
    count: 草の実はひとつだけだった
    looks: 草の実は、とげとげした丸い形だった
    outcome: 草の実は、最後までついたままだった
  theory: "{it}の草の実は、姿を見せる前から、物かげでずっと様子を見ていた証拠だ"
  ground: 草の中にじっとしていなければ、実はくっつかない
  support: 草の実は、もうすっかり乾いていた
  evidence: 隠れ|現れ|躍り出|入って[来き]|はいって[来き]

- says: "{it}は、{side}の{spot}足を少しかばっていた"
  motif: 足
  spots: {beast: 前, insect: 後ろ}
  medium: text
  unless: 足を|脚を
  because: 前に一度、けがをしたから
  details:
    place: かばっていたのは、{side}の{spot}足だった
    count: かばっていた足は一本だけだった
    looks: その足には、古い傷あとがあった
    outcome: 足のことは、最後まで誰も気づかなかった
  theory: "{it}が足をかばうのは、この話の前に一度、命びろいをしているからだ"
  ground: よほどのけがでなければ、いつまでもかばったりしない
  support: その足は、地面にそっとつくだけだった

- says: "{it}は、{spot}に白い点がひとつあった"
  motif: 白い点
  spots: {insect: 背中, bird: のど}
  medium: text
  unless: 斑|点
  because: 生まれつきの模様だから
  details:
    colour: 点は、雪のように白かった
    place: 白い点は、{spot}の少し{side}寄りにあった
    count: 白い点はひとつだけだった
    looks: 白い点は、星のような形だった
    outcome: 白い点のことは、誰も口にしなかった
  theory: "{it}の白い点は、{who}を試すためにつかわされた使いのしるしだ"
  ground: 白い生きものは、昔から神さまの使いとされている
  support: 白い点は、暗いところでも光って見えた
  evidence: 助け|教え|訪ね

- says: "{it}は、{spot}に羽を一枚落としていった"
  motif: 抜けた羽
  spots: {bird: 去りぎわ}
  unless: 抜け
  because: 飛び立つときに、勢いをつけすぎたから
  details:
    colour: 抜けた羽は、灰色だった
    place: 抜けた羽は、{side}のすみに落ちた
    count: 抜けた羽は一枚だけだった
    looks: 抜けた羽は、先だけ少し曲がっていた
    outcome: 抜けた羽は、そのまま残されていた
  theory: "{it}が落とした羽は、また戻ってくるという{who}への約束だ"
  ground: 二度と来ないつもりなら、何も残さない
  support: 抜けた羽は、風が吹いても動かなかった
  evidence: 飛んで|飛び去

# Places out of doors.
- says: "{it}は、{spot}に小さな積み石があった"
  motif: 積み石
  spots: {mountain: ふもと, road: わき, water: 岸}
  unless: 積み石|石を積
  because: 前に通った誰かが、目印に積んだから
  details:
    colour: 積み石は、いちばん上だけ白かった
    place: 積み石は、{spot}の{side}側にあった
    count: 積み石の石は三つだった
    looks: 積み石は、ひざくらいの高さだった
    outcome: 積み石は、最後まで崩れなかった
  theory: "{it}の積み石は、{who}より先に来て、帰れなかった誰かの跡だ"
  ground: 石は、ひとりでには積み上がらない
  support: 積み石の横には、石がもうひとつ用意してあった

- says: "{it}は、{spot}に枯れ木が一本だけ立っていた"
  motif: 枯れ木
  spots: {mountain: 中ほど, thicket: 奥, road: 曲がり角}
  unless: 枯
  because: 昔、雷に打たれたから
  details:
    colour: 枯れ木は、骨のように白かった
    place: 枯れ木は、{spot}の{side}側に立っていた
    count: 枯れ木は一本だけだった
    looks: 枯れ木は、根もとから新しい芽が出ていた
    outcome: 枯れ木は、風が吹いても倒れなかった
  theory: "{it}の枯れ木は、ひとりで意地を張る{who}の姿そのものだ"
  ground: ただの景色なら、一本だけ枯らしたりしない
  support: 枯れ木の影は、{who}のほうへ伸びていた

- says: "{it}は、風もないのに{spot}に波紋がひとつ立っていた"
  motif: 波紋
  spots: {water: 真ん中}
  unless: 波紋
  because: 底のほうで、何かが動いたから
  details:
    place: 波紋は、{spot}の少し{side}寄りに立った
    count: 波紋はひとつだけだった
    looks: 波紋は、きれいな三重の輪だった
    outcome: 波紋は、岸に届く前に消えた
  theory: "{it}の波紋は、{who}の心が揺れた瞬間を表している"
  ground: 風がないなら、揺らしたものはほかにある
  support: 波紋は、{who}のいるほうへだけ広がっていた

- says: "{it}は、{spot}に引き返した足あとが残っていた"
  motif: 足あと
  spots: {thicket: 手前, road: 端, water: 岸}
  unless: 足跡|足あと
  because: 誰かが、途中で思い直したから
  details:
    colour: 足あとは、黒く湿っていた
    place: 足あとは、{spot}の{side}側に続いていた
    count: 足あとは、ひと組だけだった
    looks: 足あとは、折り返すところだけ深かった
    outcome: 足あとは、いつのまにか消えていた
  theory: "{it}の足あとは、{who}にも引き返す道があったことを示している"
  ground: 進むだけの話なら、戻った跡を見せる必要はない
  support: 足あとは、{who}のものと同じくらいの大きさだった

- says: "{it}は、{spot}に細い雲がひとすじかかっていた"
  motif: 細い雲
  spots: {sky: すぐ下}
  unless: 雲
  because: 天気が変わりかけていたから
  details:
    colour: 細い雲は、うすい紫だった
    place: 細い雲は、{side}のほうから伸びていた
    count: 細い雲はひとすじだけだった
    looks: 細い雲は、筆で引いたような形だった
    outcome: 細い雲は、いつのまにか消えていた
  theory: "{it}にかかる細い雲は、{who}の心に残った迷いを表している"
  ground: 迷いがないなら、空はすっきり晴らしておく
  support: 細い雲は、{who}が見ているあいだは動かなかった

- says: "{it}は、{spot}を渡り鳥が一羽だけ横切っていた"
  motif: 渡り鳥
  spots: {sky: 前, mountain: いただきの上}
  unless: 渡り鳥|雁
  because: 群れから、はぐれたから
  details:
    colour: 渡り鳥は、黒い影にしか見えなかった
    place: 渡り鳥は、{side}のほうへ飛んでいった
    count: 渡り鳥は一羽だけだった
    looks: 渡り鳥は、首の長い鳥だった
    outcome: 渡り鳥は、鳴かずにそのまま見えなくなった
  theory: "{it}を横切る渡り鳥は、仲間からはぐれた{who}の姿そのものだ"
  ground: 渡り鳥は、ふつう群れで飛ぶ
  support: 渡り鳥は、一度だけ引き返しかけた

# What is recited or played.
- says: "{it}は、{spot}の前に、ひと呼吸ぶんの間があった"
  motif: 間
  spots: {poem: 終わりの一句, tune: 終わりの一音}
  unless: 途切
  because: そこで、胸がつまったから
  details:
    place: 間があったのは、{spot}のすぐ前だった
    count: 間があったのは一度だけだった
    looks: その間は、息の音が聞こえるほど静かだった
    outcome: 間のあとは、何ごともなく続いた
  theory: "{it}のあの間には、どうしても表に出せなかった本音がこめられている"
  ground: 伝えたいことを出しきったなら、手前で止まったりしない
  support: その間のあいだ、誰も身動きしなかった

- says: "{it}は、{spot}だけ二回くり返されていた"
  motif: くり返し
  spots: {poem: 出だし, tune: 出だし}
  unless: くり返|繰返|繰り返
  because: 一回目は、音が小さすぎたから
  details:
    place: くり返しは、{spot}のところだけだった
    count: くり返しは二回だった
    looks: くり返しの二回目は、少しゆっくりだった
    outcome: くり返しのことは、誰も口にしなかった
  theory: "{it}のくり返しは、はじめからやり直したいという願いの表れだ"
  ground: よりによって、始まりのところだけをくり返している
  support: くり返しの前には、小さなため息が入っていた

# People: habits that ask nothing of how someone looks. One with `when` is told only where the talk has such a word.
- says: "{it}は{other}と{spot}、いつも{side}側に立っている"
  motif: 立ち位置
  spots: {pair: 並ぶとき}
  because: そのほうが、すぐに手を貸せるから
  details:
    place: 立ち位置は、{other}の{side}側で、半歩うしろだ
    count: 立ち位置が逆になるのは、一度だけだ
    looks: 立ち位置は、手を伸ばせば届くくらいの近さだ
    outcome: 立ち位置は、最後まで変わらない
  theory: "{it}の立ち位置は、何かあったら{other}の盾になると決めているしるしだ"
  ground: たまたまなら、毎回同じ側にはならない
  support: "{it}は、せまい場所でもその立ち位置をゆずらない"
  evidence: 守[っるり]|かば[っい]|助け

- says: "{it}は{other}の{spot}だけ、少し声が低くなる"
  motif: 呼び方
  spots: {pair: 名前を呼ぶとき}
  because: その名前だけは、大事に呼びたいから
  details:
    place: 呼び方が変わるのは、ふたりきりの場面だ
    looks: その呼び方は、ささやくのに近い
    outcome: 呼び方のことは、最後まで誰も指摘しない
  theory: "{it}の呼び方は、いつか{other}と別れる日を覚悟しているしるしだ"
  ground: ずっと呼べると思っていたら、そこまで大事には呼ばない
  support: "{it}は、呼んだあとに必ず少し黙る"

- says: "{it}は{spot}に必ず、{side}のつま先で地面を二回たたく"
  motif: つま先
  spots: {person: 勝負の前}
  when: 戦[いうっ闘]|闘|倒[しす]|たお[しす]|勝[っつ負]|優勝|強[いすさ]|かっこ[いよ]|武道
  because: 最初に教わった、げんかつぎだから
  details:
    place: たたくのは、いつも{side}のつま先だ
    count: つま先でたたくのは、きっかり二回だ
    looks: つま先の動きは、音がしないくらい小さい
    outcome: つま先の癖は、最後まで変わらない
  theory: "{it}のつま先の癖は、本当は怖いのを抑えるためのおまじないだ"
  ground: 平気なら、毎回同じことをする必要はない
  support: 相手が手ごわいときほど、つま先の動きがゆっくりになる
  evidence: 倒[しす]|挑[むん]|敗れ

- says: "{it}は{spot}に必ず、小さくせきばらいをする"
  motif: せきばらい
  spots: {person: きついことを言う前}
  when: 怒|叱|どな|怒鳴|きつ[いく]|厳し|ひど[いかく]|嫌がらせ|意地悪
  unless: 咳
  because: 言うかどうか、一瞬迷っているから
  details:
    place: せきばらいは、口を開く直前に入る
    count: せきばらいは、いつも一回だけだ
    looks: せきばらいは、聞きのがすくらい小さい
    outcome: せきばらいのことは、最後まで誰も指摘しない
  theory: "{it}のせきばらいは、本当は言いたくないことを言わされている合図だ"
  ground: 本気で腹を立てていたら、前置きなんてしない
  support: せきばらいのあと、{it}は相手の顔を見ない
  evidence: どな[っり]|怒鳴|叱[っり]

- says: "{it}は{spot}だけ、{side}手を背中に隠す癖がある"
  motif: 手を隠す癖
  spots: {person: 照れたとき}
  when: かわい[^そ]|可愛|照れ|むくれ|恋|尊い|理想|ツンデレ|告白|惚れ
  because: 指先に、気持ちが出てしまうから
  details:
    place: 隠すのは、いつも{side}手だ
    looks: 隠した手は、ぎゅっとにぎられている
    outcome: 手を隠す癖は、最後まで直らない
  theory: "{it}が手を隠すのは、いちばん大事な気持ちをまだ誰にも見せていないしるしだ"
  ground: 見られて困らないなら、隠す必要はない
  support: ひとりのときは、手を隠す癖が出ない
  evidence: 告白|好意|恋

- says: "{it}は{spot}に、口の中で三つ数える癖がある"
  motif: 数える癖
  spots: {person: 大事なことを決める前}
  when: 頼[んみむ]|願|決[めま心断]|選[んびぶ]|判断|断[っる]|約束|助け
  because: 昔、あわてて決めて後悔したから
  details:
    place: 数える癖が出るのは、返事をする直前だ
    count: 数えるのは、いつも三つまでだ
    looks: 数える声は、ほとんど聞こえない
    outcome: 数える癖は、最後まで変わらない
  theory: "{it}が三つ数えるのは、昔たった一度、選びそこねたことがあるからだ"
  ground: しくじったことのない人は、そこまで慎重にならない
  support: "{it}は、三つ目だけ少し長く数える"
  evidence: 決[め意心]|断[っる]|選[んぶ]

- says: "{it}は{spot}、いつも同じ鼻歌が出る"
  motif: 鼻歌
  spots: {person: 夢中になると}
  when: 練習|修[行業]|稽古|メカ|発明|作[っるり]|整備|料理|研究|いじ[っる]
  unless: 鼻歌|鼻唄
  because: 小さいころに、よく聞かされた歌だから
  details:
    place: 鼻歌が出るのは、ひとりで手を動かしているときだ
    count: 鼻歌は、その一曲だけだ
    looks: 鼻歌は、子守歌のようなゆっくりした節だ
    outcome: 鼻歌は、いつも同じところで止まる
  theory: "{it}の鼻歌は、もう会えない誰かから教わった歌だ"
  ground: 思い入れがなければ、同じ歌ばかりにはならない
  support: "{it}は、人が来ると鼻歌をやめる"
  evidence: 練習|修[行業]|発明

- says: "{it}は{spot}だけ、少し早口になる"
  motif: お礼
  spots: {person: お礼を言うとき}
  when: 優し|やさし|いい(やつ|人|子)|親切|友|恩|温か|見直
  because: あらたまるのが、苦手だから
  details:
    place: 早口になるのは、お礼の最後のところだ
    looks: お礼の声は、ふだんより小さい
    outcome: お礼のあとは、すぐに話を変える
  theory: "{it}のお礼が早口なのは、返しきれない恩をずっと抱えているからだ"
  ground: 気軽なお礼なら、急いで言い終える必要はない
  support: "{it}は、お礼のあと必ず下を向く"
  evidence: 助け|救[わっ]

- says: "{it}は{spot}、誰にも聞こえない声で、ひとこと謝っていた"
  motif: ひとこと
  spots: {mourner: あのとき}
  unless: ごめん|すまない
  because: 面と向かっては、言えなかったから
  details:
    place: そのひとことは、場面の終わりぎわに出てきた
    count: 謝ったのは、そのひとことだけだった
    looks: そのひとことは、ほとんど息だけだった
    outcome: そのひとことは、誰にも届かなかった
  theory: "{it}のあのひとことは、こうなると前からわかっていた証拠だ"
  ground: 思いもしなかったことなら、謝るより先に驚く
  support: そのひとことのあと、{it}は少しだけ顔を上げた

- says: "{it}は{spot}、誰かの名前を呼びかけて、飲みこんでいた"
  motif: 言いかけ
  spots: {mourner: あのとき}
  because: 呼んだら、こらえきれなくなるから
  details:
    place: 言いかけた名前は、場面の終わりぎわに出てきた
    count: 名前を言いかけたのは一度だけだった
    looks: 言いかけた名前は、最初の一音だけだった
    outcome: 言いかけた名前は、最後まで明かされなかった
  theory: "{it}があのとき呼ぼうとしたのは、いちばん謝りたかった相手だ"
  ground: ああいうときに浮かぶのは、心残りのある相手に決まっている
  support: 名前を飲みこんだあと、{it}はしばらく動かなかった

- says: "{it}は{spot}、ひと口目の前に必ず少し手を止める"
  motif: ひと口目
  spots: {person: 食事のとき}
  when: 食[べういっ事]|好物|ごはん|ご飯|飲[みむん]|酒
  because: 作った人の顔を、思い浮かべているから
  details:
    place: 手が止まるのは、ひと口目を運ぶ直前だ
    count: 手が止まるのは、ひと口目の一度だけだ
    looks: 手が止まるのは、ほんのひと呼吸のあいだだ
    outcome: ひと口目のあとは、ふつうに食べる
  theory: "{it}がひと口目の前に手を止めるのは、昔ひもじい思いをしたことがあるからだ"
  ground: 食べられて当たり前なら、いちいち手は止まらない
  support: "{it}は、ひと口目だけゆっくりかむ"

- says: "{it}は{spot}、決まって返事が一拍おくれる"
  motif: 家族の話
  spots: {person: 家族の話になると}
  when: 家族|[父母]|[兄姉弟妹]|息子|娘|妻|嫁|奥さん|親子|子ども|子供
  because: 言いたいことが、多すぎるから
  details:
    place: 返事がおくれるのは、家族の話の切り出しのところだ
    count: 返事がおくれるのは、いつも一拍だけだ
    looks: おくれた返事は、ふだんより短い
    outcome: 家族の話は、いつも自分から切り上げる
  theory: "{it}の返事がおくれるのは、家族にまだ言えていないことがあるからだ"
  ground: 隠しごとがなければ、身内の話で言葉は選ばない
  support: "{it}は、家族の話のあとしばらく口数が減る"

- says: "{it}は{spot}、{side}手の指を小指から順に折る癖がある"
  motif: 指を折る癖
  spots: {person: 何かたくらむとき}
  when: 悪[い事役者党]|たくら|企[みむん]|だま[しす]|騙|裏切|作戦|黒幕|ずる[いか]|賢[いく]|頭が?(いい|良)|天才
  because: 手順を、ひとつずつ確かめているから
  details:
    place: 指を折るのは、いつも{side}手だ
    count: 折る指は、いつも四本までだ
    looks: 指の動きは、とてもゆっくりだ
    outcome: 指を折る癖は、最後まで変わらない
  theory: "{it}が折り残す最後の一本は、誰にも話していない奥の手だ"
  ground: 手の内を全部数えるなら、五本とも折る
  support: "{it}は、残した親指をしばらく見つめる"

- says: "{it}は{spot}に必ず、一瞬だけまわりを見る癖がある"
  motif: 笑う前
  spots: {person: 笑う前}
  when: 笑[うっいえ]|面白|おもしろ|おかし|ウケ|天然|明る[いく]
  because: 先に、みんなの様子を確かめたいから
  details:
    place: 笑う前に見るのは、いつも{side}どなりからだ
    count: 笑う前にまわりを見るのは、一度だけだ
    looks: 笑う前の目つきは、意外なほど真剣だ
    outcome: 笑う前の癖は、最後まで変わらない
  theory: "{it}が笑う前にまわりを見るのは、昔ひとりだけ笑って、誰かを傷つけたからだ"
  ground: 気がねがなければ、笑うのに確認はいらない
  support: ひとりのときは、笑う前の癖が出ない

- says: "{it}は{spot}ほど、背すじをまっすぐ伸ばす"
  motif: 背すじ
  spots: {person: 弱音を吐きそうなとき}
  when: プライド|自尊心|意地|強が|頑固|負けず|不器用|才能|努力|まじめ|真面目
  because: 形だけでも、くずしたくないから
  details:
    place: 背すじが伸びるのは、口を開く直前だ
    looks: 伸びた背すじは、少しだけふるえている
    outcome: 背すじのことは、最後まで誰も指摘しない
  theory: "{it}が背すじを伸ばすのは、誰かに気づいてほしいという合図だ"
  ground: 本当に隠したいなら、毎回同じしぐさはしない
  support: "{it}は、ひとりになると背すじをゆるめる"

- says: "{it}は{spot}、丸い小石をひとつ持ち歩いている"
  motif: 小石
  spots: {person: お守りがわりに}
  unless: 石
  because: ふるさとを出るときに、拾ったものだから
  details:
    colour: 小石は、青みがかった灰色だ
    place: 小石は、いつも{side}手でにぎっている
    count: 小石はひとつだけだ
    looks: 小石は、うずらの卵くらいの大きさだ
    outcome: 小石は、最後まで手放さない
  theory: "{it}の小石は、いつか元いた場所に帰ると決めているしるしだ"
  ground: 帰る気がないなら、ただの石を取ってはおかない
  support: 小石は、にぎりすぎてつやが出ている
  evidence: 帰[っる]|戻[っる]|旅立

- says: "{it}は{spot}だけ、語尾が少していねいになる"
  motif: 語尾
  spots: {person: 本音を隠すとき}
  because: 言葉を選びすぎてしまうから
  details:
    place: 語尾が変わるのは、せりふの最後のひとことだ
    looks: その語尾は、よそ行きの言い方に近い
    outcome: 語尾のことは、最後まで誰も指摘しない
  theory: "{it}の語尾をたどると、表の筋とは別の、本心だけの物語が出てくる"
  ground: ただの口癖なら、出る場面がそこまでかたよらない
  support: 語尾が変わったあと、{it}は必ず話をそらす

- says: "{it}は{spot}に必ず、一度だけ空を見上げる癖がある"
  motif: 空を見る癖
  spots: {person: 迷ったとき}
  because: 上を向くと、考えがまとまるから
  details:
    place: 見上げるのは、いつも{side}ななめ上だ
    count: 空を見るのは、毎回一度だけだ
    looks: 空を見るのは、ほんのひと呼吸のあいだだ
    outcome: 空を見る癖は、最後まで変わらない
  theory: "{it}が空を見上げるのは、遠くにいる誰かに相談しているからだ"
  ground: ひとりで考えるだけなら、ふつうは下を向く
  support: 空を見たあと、{it}は小さくうなずく

- says: "{it}は{spot}に必ず、三歩目で一度ふり返る"
  motif: ふり返る癖
  spots: {person: 立ち去るとき}
  because: 言い忘れたことがある気がするから
  details:
    place: ふり返るのは、いつも{side}の肩ごしだ
    count: ふり返るのは、毎回一度だけだ
    looks: ふり返っても、何も言わない
    outcome: ふり返る癖は、最後まで変わらない
  theory: "{it}がふり返るのは、毎回これが最後の別れだと思っているからだ"
  ground: またすぐ会えるつもりなら、いちいちふり返らない
  support: ふり返る癖は、相手が見ていないときにも出る
  evidence: 別れ|去[っる]|旅立
