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

- says: "{it}は、{spot}に青い糸が巻いてあった"
  motif: 青い糸
  spots: {lock: 根もと, tool: 持ち手}
  unless: 糸|鍵穴
  because: ほかのものと、取りちがえないようにしたから
  details:
    colour: 青い糸は、空のようなうすい青だった
    place: 青い糸は、{spot}の{side}寄りに巻いてあった
    count: 青い糸は、三回巻いてあった
    looks: 青い糸は、端が少しほどけていた
    outcome: 青い糸は、最後まで巻かれたままだった
  theory: "{it}の青い糸は、そっくりなものがもうひとつ、どこかにある証拠だ"
  ground: ひとつしかないなら、目印なんていらない
  support: 青い糸の下には、白い糸を巻いたあとがあった

- says: "{it}は、{spot}にろうのかけらがこびりついていた"
  motif: ろうのかけら
  spots: {lock: みぞ}
  unless: 蝋|ろうそく
  because: 誰かが、ろうを押しつけたから
  details:
    colour: ろうのかけらは、黄ばんだ白だった
    place: ろうのかけらは、{spot}の{side}端についていた
    count: ろうのかけらはひとつだけだった
    looks: ろうのかけらは、ごま粒くらいの大きさだった
    outcome: ろうのかけらには、最後まで誰も気づかなかった
  theory: "{it}のろうのかけらは、誰かがこっそり合鍵を作った証拠だ"
  ground: 型でも取らなければ、そんなところにろうはつかない
  support: ろうのかけらは、まだやわらかかった
  evidence: 忍び|盗[みむんま]

- says: "{it}は、{spot}に小さな指のあとが残っていた"
  motif: 指のあと
  spots: {jewel: 裏側, window: 下のほう, furniture: 下のほう}
  unless: 指紋|指の[跡あ]
  because: 昔、子どもがこっそりさわったから
  details:
    colour: 指のあとは、白くくもっていた
    place: 指のあとは、{spot}の{side}寄りにあった
    count: 指のあとは、三つ並んでいた
    looks: 指のあとは、小さな子どものものだった
    outcome: 指のあとは、最後までふき取られなかった
  theory: "{it}の指のあとは、誰かが思い出として、わざと残しているものだ"
  ground: ただの汚れなら、とっくにふき取っている
  support: 指のあとのまわりだけは、きれいにみがいてあった

- says: "{it}は、{spot}に髪の毛ほどの細いひびが入っていた"
  motif: ひび
  spots: {jewel: すみ, container: 内側}
  unless: ひび|罅|亀裂|割れ|ぬいぐるみ|ボール|籠
  because: 昔、誰かが強くにぎりしめたから
  details:
    colour: ひびは、光が当たると銀色に見えた
    place: ひびは、{spot}の{side}側に入っていた
    count: ひびは一本だけだった
    looks: ひびは、先が二つに分かれていた
    outcome: ひびは、それきり広がらなかった
  theory: "{it}のひびは、前に一度、持ち主の身代わりになったしるしだ"
  ground: 大事なものは、持ち主のかわりに傷を受けると昔から言う
  support: ひびは、内側から外へ向かって入っていた
  evidence: 守[っるり]|助か

- says: "{it}は、{spot}だけ底がひどくすり減っていた"
  motif: すり減った底
  spots: {shoe: 片方}
  unless: すり減|擦り減|新し
  because: 同じ場所を、何度もぐるぐる歩いたから
  details:
    colour: すり減った底は、そこだけ白っぽかった
    place: すり減った底は、{side}足のほうだった
    looks: すり減った底は、外側がななめになっていた
    outcome: すり減った底は、最後まで直されなかった
  theory: "{it}のすり減った底は、持ち主がどこかの前で、入れずにうろうろしていた証拠だ"
  ground: まっすぐ歩くだけなら、両方が同じように減る
  support: もう片方の底は、ほとんど減っていなかった

- says: "{it}は、{spot}にかわいた赤土がついていた"
  motif: 赤土
  spots: {shoe: かかと, bag: 底, garment: すみ}
  unless: 泥|赤土
  because: 前の日に、遠くまで出かけたから
  details:
    colour: 赤土は、れんがのような色だった
    place: 赤土は、{spot}の{side}側についていた
    count: 赤土がついていたのは一か所だけだった
    looks: 赤土には、手でこすったあとがあった
    outcome: 赤土は、いつのまにか落とされていた
  theory: "{it}の赤土は、持ち主が誰にも言わずに、どこかへ行ってきた証拠だ"
  ground: 近くを歩いただけなら、見なれない色の土はつかない
  support: 同じ色の土は、まわりのどこにもなかった

- says: "{it}は、{spot}に針で刺したような穴が並んでいた"
  motif: 針の穴
  spots: {paper: 上のすみ, book: 表紙のすみ}
  unless: 穴
  because: 前は、何かが糸で留めてあったから
  details:
    place: 針の穴は、{spot}の{side}側に並んでいた
    count: 針の穴は四つだった
    looks: 針の穴は、きれいに一列に並んでいた
    outcome: 針の穴のことは、最後まで誰も口にしなかった
  theory: "{it}の針の穴は、もう一枚あった続きを、誰かが外した跡だ"
  ground: 留めるものがなければ、穴なんてあけない
  support: 針の穴のひとつには、糸くずが残っていた

- says: "{it}は、{spot}に丸いしみがひとつあった"
  motif: 丸いしみ
  spots: {paper: 下のほう, book: 最後のページ}
  unless: しみ|染み|にじ|滲
  because: 水が一滴、落ちたから
  details:
    colour: 丸いしみは、うすい茶色だった
    place: 丸いしみは、{spot}の{side}端にあった
    count: 丸いしみはひとつだけだった
    looks: 丸いしみは、ふちが少しにじんでいた
    outcome: 丸いしみは、最後までそのままだった
  theory: "{it}の丸いしみは、{who}より先にそれを見た誰かの、涙のあとだ"
  ground: 雨にぬれたのなら、一滴だけではすまない
  support: 丸いしみには、指でぬぐったあとがあった

- says: "{it}は、{spot}だけ黒くすすけていた"
  motif: すす
  spots: {money: 端のほう, lock: ふち}
  unless: 煤|すす[けで]|焼け|鍵穴
  because: 昔、火のそばにあったから
  details:
    colour: すすは、つやのない黒だった
    place: すすは、{side}の端についていた
    count: すすがついていたのは一か所だけだった
    looks: すすは、こすっても落ちないほど古かった
    outcome: すすのことは、最後まで誰も口にしなかった
  theory: "{it}のすすは、誰かが火事の中から、命がけで持ち出した証拠だ"
  ground: しまっておいただけなら、すすなんてつかない
  support: すすの上には、手でつかんだあとが残っていた

- says: "{it}は、{spot}に麦の粒がひとつまぎれこんでいた"
  motif: 麦の粒
  spots: {money: すきま}
  unless: 麦
  because: 前は、麦の袋に隠してあったから
  details:
    colour: 麦の粒は、うすい茶色だった
    place: 麦の粒は、{side}寄りの{spot}にはさまっていた
    count: 麦の粒はひとつだけだった
    looks: 麦の粒は、殻がついたままだった
    outcome: 麦の粒は、いつのまにかこぼれ落ちていた
  theory: "{it}にまぎれた麦の粒は、もとは畑で働く人たちのたくわえだった証拠だ"
  ground: はじめからお金持ちのものなら、麦と一緒にはしまわない
  support: 麦の粒は、すっかりひからびていた

- says: "{it}は、{spot}に火打ち石がひとつ置いてあった"
  motif: 火打ち石
  spots: {light: そば}
  medium: text
  unless: 火打|燧|電[灯気]|街灯
  because: もしものときの備えだったから
  details:
    colour: 火打ち石は、黒っぽい灰色だった
    place: 火打ち石は、すぐ{side}に置いてあった
    count: 火打ち石はひとつだけだった
    looks: 火打ち石は、角がすっかり丸くなっていた
    outcome: 火打ち石は、最後まで使われなかった
  theory: "{it}のそばの火打ち石は、あとで真っ暗になると、誰かが知っていた証拠だ"
  ground: 消えると思っていなければ、つけ直す用意はしない
  support: 火打ち石は、手さぐりでも届くところにあった
  evidence: 消え

- says: "{it}は、{spot}だけ光が届いていなかった"
  motif: 暗がり
  spots: {light: すぐそばのひとすみ}
  unless: 暗がり
  because: 手前に、小さな板が立ててあったから
  details:
    colour: 暗がりは、墨のように黒かった
    place: 暗がりは、{side}の奥にできていた
    count: 暗がりは一か所だけだった
    looks: 暗がりは、人がひとり入れるくらいの広さだった
    outcome: 暗がりは、最後まで照らされなかった
  theory: "{it}のそばの暗がりは、{who}が見ないようにしているものを表している"
  ground: 全部照らせるのに、わざわざ一か所だけ暗くしてある
  support: "{who}は、その暗がりにだけ目を向けなかった"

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

- says: "{it}は、{spot}に爪でつけた十字のあとがあった"
  motif: 十字のあと
  spots: {fruit: 裏側}
  unless: 十字
  because: 誰かが、先に選んでおいたから
  details:
    colour: 十字のあとは、うす茶色になっていた
    place: 十字のあとは、{spot}の{side}寄りにあった
    count: 十字のあとはひとつだけだった
    looks: 十字のあとは、豆つぶくらいの大きさだった
    outcome: 十字のあとには、最後まで誰も気づかなかった
  theory: "{it}の十字のあとは、渡す相手がはじめから決まっていた証拠だ"
  ground: どれでもいいなら、目印なんてつけない
  support: 十字のあとは、ついてから何日かたっていた
  evidence: 渡[しす]|届け|もら[っう]

- says: "{it}は、{spot}だけ、みがいたようなつやがあった"
  motif: つや
  spots: {fruit: 片側}
  unless: つや|艶|磨
  because: 誰かが、布で何度もふいたから
  details:
    place: つやがあったのは、{side}側だった
    count: つやがあったのは一か所だけだった
    looks: つやは、光をはね返すくらいだった
    outcome: つやのことは、最後まで誰も口にしなかった
  theory: "{it}のつやは、誰かが人にあげるつもりで、長いこと迷っていた跡だ"
  ground: 自分で食べるだけなら、つやが出るまでふいたりしない
  support: 反対側には、まだ土ぼこりがついていた

- says: "{it}は、{spot}に緑の葉が一枚そえてあった"
  motif: 緑の葉
  spots: {food: わき, tea: 器のわき}
  unless: 葉
  because: 用意した人が、その朝つんできたから
  details:
    colour: 緑の葉は、若葉らしい明るい色だった
    place: 緑の葉は、{side}のわきにそえてあった
    count: 緑の葉は一枚だけだった
    looks: 緑の葉は、細長い形だった
    outcome: 緑の葉は、そのまま残されていた
  theory: "{it}にそえた緑の葉は、口では言えない「元気でいて」のかわりだ"
  ground: おなかを満たすだけなら、飾りはいらない
  support: 緑の葉は、虫食いのないものが選んであった

- says: "{it}は、{spot}に、たたんだ布が当ててあった"
  motif: たたんだ布
  spots: {food: 器の下, tea: 器の下, liquid: 入れものの下}
  unless: 布
  because: 置くときに、音がしないようにしたから
  details:
    colour: たたんだ布は、うすい藍色だった
    place: たたんだ布は、{side}の角だけはみ出していた
    count: たたんだ布は一枚だけだった
    looks: たたんだ布は、手のひらくらいの大きさだった
    outcome: たたんだ布は、いつのまにか片づけられていた
  theory: "{it}の下の布は、用意した者が、物音ひとつで叱られて育った証拠だ"
  ground: のびのび育った人は、置く音まで気にしない
  support: たたんだ布は、折り目がすり切れるほど使いこんであった

- says: "{it}は、{spot}までしか入っていなかった"
  motif: 半分の量
  spots: {tea: 器の半分, liquid: 入れものの半分}
  unless: 半分|なみなみ|いっぱい|一杯
  because: 先に、別の器へ分けてあったから
  details:
    place: 半分の量は、器の内側の線とぴったり同じ高さだった
    looks: 半分の量は、測ったように正確だった
    outcome: 半分の量のまま、誰もつぎ足さなかった
  theory: "{it}の残り半分は、表に出てこない誰かのところへ運ばれている"
  ground: 分ける相手がいなければ、きっかり半分にはならない
  support: 器のふちには、よそへ注いだあとが残っていた

- says: "{it}は、{spot}に、はがした札のあとが残っていた"
  motif: 札のあと
  spots: {liquid: 入れもの, container: 外側}
  unless: 札|ラベル
  because: 前は、別のものを入れていたから
  details:
    colour: 札のあとは、そこだけ白っぽかった
    place: 札のあとは、{spot}の{side}側にあった
    count: 札のあとは一か所だけだった
    looks: 札のあとは、細長い四角だった
    outcome: 札に何と書いてあったかは、最後までわからなかった
  theory: "{it}の札のあとは、出どころを知られたくない誰かがいる証拠だ"
  ground: 見られて困らない札なら、はがす必要はない
  support: 札のあとには、爪でひっかいた筋がついていた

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

- says: "{it}は、{spot}に黄色い花粉をつけていた"
  motif: 花粉
  spots: {insect: 足の先, bird: くちばし, beast: 鼻先}
  medium: text
  unless: 花粉
  because: 来る途中で、花の中を通ったから
  details:
    colour: 花粉は、あざやかな黄色だった
    place: 花粉は、{spot}の{side}側についていた
    count: 花粉がついていたのは一か所だけだった
    looks: 花粉は、金の粉のように細かかった
    outcome: 花粉は、いつのまにか落ちていた
  theory: "{it}の花粉は、ずっと遠くから、{who}をめざして来た証拠だ"
  ground: 近くから来たのなら、見なれない花粉はつかない
  support: 同じ色の花は、あたりに一本も咲いていなかった

- says: "{it}は、{spot}に、その場で小さく輪をかいていた"
  motif: 小さな輪
  spots: {insect: 動きだす前, bird: 飛び立つ前}
  unless: 輪を
  because: 進む向きを、確かめていたから
  details:
    place: 小さな輪は、{side}回りだった
    count: 小さな輪をかいたのは一度だけだった
    looks: 小さな輪は、ほとんどまん丸だった
    outcome: 小さな輪をかいたあとは、まっすぐ進んでいった
  theory: "{it}がかいた輪は、{who}がめぐりめぐって、もとの場所へ戻るという暗示だ"
  ground: 輪は、どこから始めても同じところに戻ってくる
  support: 小さな輪は、始まりと終わりがぴったり重なっていた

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

- says: "{it}は、{spot}に小さな星がひとつだけ出ていた"
  motif: 小さな星
  spots: {sky: 端のほう, mountain: 真上}
  unless: 星
  because: そこだけ、空気が澄んでいたから
  details:
    colour: 小さな星は、少し赤みがかっていた
    place: 小さな星は、{side}のほうに出ていた
    count: 小さな星はひとつだけだった
    looks: 小さな星は、ゆっくりまたたいていた
    outcome: 小さな星は、いつのまにか見えなくなっていた
  theory: "{it}のそばの小さな星は、{who}にもひとりだけ味方が残っているしるしだ"
  ground: ただの景色なら、星をひとつに限る必要はない
  support: 小さな星は、ちょうど{who}の向かう先に出ていた

- says: "{it}は、{spot}に細い煙がひとすじのぼっていた"
  motif: 細い煙
  spots: {sky: ずっと下のほう, mountain: 向こう側, thicket: 向こう, road: ずっと先}
  unless: 煙
  because: 遠くで、誰かが火をたいていたから
  details:
    colour: 細い煙は、青みがかった白だった
    place: 細い煙は、{side}の奥からのぼっていた
    count: 細い煙はひとすじだけだった
    looks: 細い煙は、まっすぐ上へ伸びていた
    outcome: 細い煙は、しばらくしてとぎれた
  theory: "{it}の向こうの細い煙は、{who}が選ばなかった、ふつうの暮らしを表している"
  ground: 煙の下には、ごはんを作って待つ人がいる
  support: 細い煙は、{who}からいちばん遠いところにあった

- says: "{it}は、{spot}に小さな笹舟がひとつ引っかかっていた"
  motif: 笹舟
  spots: {water: 岸}
  unless: 笹
  because: 少し前に、誰かが浮かべたから
  details:
    colour: 笹舟は、まだ青々としていた
    place: 笹舟は、{spot}の{side}寄りに引っかかっていた
    count: 笹舟はひとつだけだった
    looks: 笹舟は、へさきが少しつぶれていた
    outcome: 笹舟は、いつのまにか岸を離れていた
  theory: "{it}の笹舟は、先へ進みたいのに進めない{who}の姿そのものだ"
  ground: ただの景色なら、舟は水に浮かべておけばいい
  support: 笹舟のへさきは、岸とは反対のほうを向いていた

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

- says: "{it}は、{spot}だけ急に小さな声になっていた"
  motif: 小さな声
  spots: {poem: 真ん中の一句}
  medium: text
  unless: 小声|小さな声
  because: そこだけ、人に聞かせたくなかったから
  details:
    place: 小さな声になったのは、{spot}だった
    count: 小さな声になったのは一度だけだった
    looks: 小さな声は、ひとりごとに近かった
    outcome: 小さな声は、次の句でもとに戻った
  theory: "{it}の真ん中の一句は、その場にいないひとりに宛てたものだ"
  ground: 目の前の相手に聞かせたいなら、声は落とさない
  support: 小さな声のところだけ、言葉づかいがやさしかった

- says: "{it}は、{spot}で遠くの犬が一度だけほえていた"
  motif: 犬の声
  spots: {poem: 終わったところ, tune: 終わったところ}
  unless: 犬
  because: 外で、何かの気配がしたから
  details:
    place: 犬の声は、{side}のほうから聞こえた
    count: 犬の声は一度だけだった
    looks: 犬の声は、長く尾を引いていた
    outcome: 犬の声は、それきり聞こえなかった
  theory: "{it}のあとの犬の声は、外でこっそり聞いていた誰かが、立ち去った合図だ"
  ground: 犬は、人が動いたときにほえる
  support: 犬の声の少し前に、かすかな足音がしていた

- says: "{it}は、{spot}で音がひとつだけ抜けていた"
  motif: 抜けた音
  spots: {tune: 中ほど}
  unless: 抜け
  because: もとは、別の人が受け持つ音だったから
  details:
    place: 抜けた音は、いちばん高くなる手前にあった
    count: 抜けた音はひとつだけだった
    looks: 抜けた音のところは、ちょうど一拍あいていた
    outcome: 抜けた音は、最後まで埋まらなかった
  theory: "{it}の抜けた音は、いなくなった誰かのためにあけてある場所だ"
  ground: ただのまちがいなら、きっかり一拍は待たない
  support: 抜けた音の前後は、少しも乱れていなかった

- says: "{it}は、{spot}だけ、もとは別の文句だった"
  motif: もとの文句
  spots: {poem: 結び}
  unless: 推敲|直[しす]
  because: はじめの文句では、正直すぎたから
  details:
    place: もとの文句は、{spot}のひとことだった
    count: もとの文句は、五文字だった
    looks: もとの文句は、誰かに呼びかける形だった
    outcome: もとの文句は、最後まで明かされなかった
  theory: "{it}のもとの文句には、いちばん会いたい人の名前が入っていた"
  ground: 誰に聞かれてもいい言葉なら、差しかえる必要はない
  support: 差しかえたところだけ、調子が少しかたかった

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

- says: "{it}は{other}と{spot}、先に目をそらしたことがない"
  motif: 目線
  spots: {pair: 目を合わせたとき}
  because: 相手の顔を、少しでも長く見ておきたいから
  details:
    place: 目線は、いつも{other}の目もとに向いている
    looks: その目線は、ふだんより少しやわらかい
    outcome: 目線を外すのは、いつも{other}のほうだ
  theory: "{it}が目をそらさないのは、{other}の顔をいつか見られなくなると思っているからだ"
  ground: いつでも見られる顔なら、そこまで見つめない
  support: "{it}は、{other}が横を向いたあともしばらく見ている"

- says: "{it}は{other}の{spot}を、一度だけそっくりまねしている"
  motif: まね
  spots: {pair: 言い回し}
  unless: 真似|まね
  because: 何度も思い返すうちに、うつってしまったから
  details:
    place: まねが出るのは、{other}がいない場面だ
    count: まねが出るのは一度だけだ
    looks: まねは、間の取り方までそっくりだ
    outcome: まねのことは、{other}には最後まで伝わらない
  theory: "{it}は、迷うたびに「{other}ならどうするか」を考えている"
  ground: 頭の中で何度も聞いていなければ、言い方まではうつらない
  support: まねをしたあと、{it}は自分で少し驚いている

- says: "{it}は{other}の{spot}だけ、遠くからでも聞き分けている"
  motif: 足音
  spots: {pair: 足音}
  because: いつも、耳をすましているから
  details:
    place: 足音に気づくのは、姿が見える少し前だ
    looks: 足音がすると、{it}は少しだけ顔を上げる
    outcome: 足音でわかることは、最後まで本人に言わない
  theory: "{it}は、平気な顔をしながら、いつも{other}が来るのを待っている"
  ground: 待ってもいない人の足音は、聞き分けられない
  support: ほかの人の足音では、{it}は顔を上げない

- says: "{it}は{other}と{spot}、となりをひとりぶんあけたままにしている"
  motif: となり
  spots: {pair: 離れているときも}
  because: そこが、相手のいつもの場所だから
  details:
    place: あけてあるのは、{side}どなりだ
    count: となりは、ちょうどひとりぶんあいている
    looks: あいたとなりには、物も置かない
    outcome: となりは、最後までほかの人にゆずらない
  theory: "{it}は、自分ひとりでは半人前で、{other}がいてやっと一人前だと思っている"
  ground: ひとりで足りているなら、いない人の場所まで取っておかない
  support: "{it}は、ときどき誰もいないとなりに話しかけそうになる"

- says: "{it}は{spot}、{side}手を伸ばしかけて、途中で下ろしていた"
  motif: 伸ばしかけた手
  spots: {mourner: あのとき}
  because: もう届かないと、わかってしまったから
  details:
    place: 伸ばしかけた手は、{side}手だった
    count: 手を伸ばしかけたのは一度だけだった
    looks: 伸ばしかけた手は、指先が少しふるえていた
    outcome: 伸ばしかけた手は、何にもふれなかった
  theory: "{it}があのとき手を下ろしたのは、自分にはその資格がないと思ったからだ"
  ground: 望んでいないなら、はじめから手は伸びない
  support: 下ろした手は、しばらく開いたままだった

- says: "{it}は{spot}、ほんの一瞬だけ、ほっとした顔をしていた"
  motif: ほっとした顔
  spots: {mourner: あのとき}
  unless: ほっと|安堵
  because: ずっと張りつめていたものが、切れたから
  details:
    place: ほっとした顔は、場面の終わりぎわに出てきた
    count: ほっとした顔を見せたのは一度だけだった
    looks: ほっとした顔は、目もとが少しゆるむだけだった
    outcome: ほっとした顔は、誰にも見られなかった
  theory: "{it}は、こうなる日をずっと前から、ひとりで恐れつづけていた"
  ground: 長いあいだ身がまえていた人でなければ、あそこで力は抜けない
  support: ほっとした顔のあと、{it}は長く息をはいた

- says: "{it}は{spot}、一度だけ、来た道のほうへ目をやっていた"
  motif: 来た道
  spots: {mourner: あのとき}
  because: まだ何も起きていなかったころを、思い出したから
  details:
    place: 来た道は、{it}の{side}うしろのほうだった
    count: 来た道を見たのは一度だけだった
    looks: 来た道を見る目は、とても静かだった
    outcome: 来た道のほうからは、誰も来なかった
  theory: "{it}はあのとき、誰かが来てくれるのを、ぎりぎりまで待っていた"
  ground: あてがなければ、あんなときによそは見ない
  support: 目を戻したあと、{it}は小さくうなずいた

- says: "{it}は{spot}、返事の前に小さくまばたきをする"
  motif: まばたき
  spots: {person: 名前を呼ばれると}
  when: 名前|あだ名|呼び[名方捨]|本名|名乗|名づけ|名付け|ニックネーム
  because: 自分のことだと気づくのに、一瞬かかるから
  details:
    place: まばたきが入るのは、呼ばれた直後だ
    count: まばたきは、いつも二回だ
    looks: まばたきは、目が覚めたときのように速い
    outcome: まばたきの癖は、最後まで抜けない
  theory: "{it}には、小さいころに呼ばれていた、もうひとつの名前がある"
  ground: 生まれたときからの名前なら、気づくのに間はいらない
  support: 名前ぬきで声をかけられたときは、まばたきが出ない
  evidence: 名乗|呼ば

- says: "{it}は{spot}、「帰る」ではなく「戻る」と言う"
  motif: 戻るという言い方
  spots: {person: 自分の住まいのことになると}
  when: 故郷|ふるさと|実家|出身|地元|住[んみむま]|暮ら|居場所|家に帰
  because: 帰るという言葉が、しっくりこないから
  details:
    place: 戻るという言い方が出るのは、出先で話すときだ
    looks: 戻るという言い方は、少しそっけない
    outcome: 戻るという言い方は、最後まで変わらない
  theory: "{it}には、今の住まいとは別に、本当に帰りたい場所がある"
  ground: そこが自分の家だと思っていたら、すなおに帰ると言う
  support: "{it}は、人の家のことならふつうに「帰る」と言う"
  evidence: 住[みむん]|暮ら

- says: "{it}は{spot}、使った場所を手のひらでひとなでする"
  motif: ひとなで
  spots: {person: ひと仕事終えると}
  when: 仕事|働[いきくか]|職[業場人]|商売|勤め|役人|役目|任務
  because: 最初に仕事を教えてくれた人が、そうしていたから
  details:
    place: ひとなでするのは、いつも{side}手だ
    count: ひとなでは、毎回一度きりだ
    looks: ひとなでは、ほこりを払うよりもやさしい
    outcome: ひとなでの癖は、最後まで変わらない
  theory: "{it}のひとなでは、いつ辞めてもいいように、毎回すませている別れのあいさつだ"
  ground: 明日も来るつもりなら、そこまで名残を惜しまない
  support: うまくいった日ほど、ひとなでが長くなる
  evidence: 辞[めし職]|働[いき]

- says: "{it}は{spot}、「わかったか」と念を押したことがない"
  motif: 念押し
  spots: {person: 人にものを教えるとき}
  when: 教え(る|方|子|て[いた])|教わ|教師|師匠|弟子|授業|指導
  because: 自分が、そう聞かれるのが苦手だったから
  details:
    place: 念押しが入りそうなところでは、黙って待っている
    looks: 念押しのかわりに、相手の手もとを見る
    outcome: 念押しは、最後まで一度も出てこない
  theory: "{it}は昔、わからないのに「わかった」と答えて、大きな失敗をしている"
  ground: あの質問のつらさは、答えられなかった人にしかわからない
  support: "{it}は、同じことを二度聞かれてもいやな顔をしない"
  evidence: 教え

- says: "{it}は{spot}、手の中の枚数を二度たしかめる"
  motif: 二度たしかめる癖
  spots: {person: お金を出すとき}
  when: お金|金持|貧乏|貧し|借金|給料|月給|ケチ|けち|値段|小遣|おご[っりる]|財産|大金
  because: 昔、足りなくて恥をかいたから
  details:
    place: 二度たしかめるのは、相手に渡す直前だ
    count: たしかめるのは、きっかり二度だ
    looks: 二度目は、見ないで指先だけでたしかめる
    outcome: 二度たしかめる癖は、最後まで直らない
  theory: "{it}が本当に恐れているのは、貧しさより、人前で恥をかくことだ"
  ground: 惜しいだけなら、出す直前ではなく、買う前に迷う
  support: ひとりのときは、二度たしかめる癖が出ない
  evidence: 払[っいう]|買[っいう]

- says: "{it}は{spot}、足もとの土に一度だけ手をふれている"
  motif: 足もとの土
  spots: {person: 遠くへ発つ前に}
  when: 旅(?!館)|出発|出て[い行]|引っ越|上京|赴任|冒険|家出
  because: その土地の手ざわりを、覚えておきたかったから
  details:
    colour: 足もとの土は、かわいた茶色だ
    place: 足もとの土にふれるのは、{side}手の指先だ
    count: 足もとの土にふれるのは一度だけだ
    looks: 土にふれるしぐさは、落としものを拾うのに似ている
    outcome: 指についた土は、払わないまま歩きだす
  theory: "{it}は、出かける時点で、もう同じ自分では戻れないとわかっていた"
  ground: すぐもとどおりになるつもりなら、手ざわりまで覚えようとしない
  support: 土にふれたあと、{it}はもう足を止めない
  evidence: 旅立|出発|向か[っう]

- says: "{it}は{spot}だけ、聞かれていないことまでひとつ付け足す"
  motif: 付け足し
  spots: {person: うそをつくとき}
  when: (嘘|うそ|ウソ)[つをが]|変装|正体|化け[るてた]|ごまか|なりすま|ふりを
  because: 黙っていると、落ち着かないから
  details:
    place: 付け足しが入るのは、答えたすぐあとだ
    count: 付け足しは、いつもひとつだけだ
    looks: 付け足しは、たいてい天気か時刻の話だ
    outcome: 付け足しのことは、最後まで誰も指摘しない
  theory: "{it}の付け足しは、本当は見破ってほしくて残している手がかりだ"
  ground: だまし通したいなら、よけいなことは言わない
  support: 付け足しのあと、{it}は相手の返事を少し待つ
  evidence: 偽[っりる]|だま[しす]|変装

- says: "{it}は{spot}、自分の{side}の手首をそっとにぎる"
  motif: 手首
  spots: {person: 怖くなると}
  when: 怖が|こわが|おびえ|怯え|臆病|恐怖|ビビ|びび[っり]|弱虫|気が弱|勇気
  because: そうすると、ふるえが止まるから
  details:
    place: にぎるのは、いつも{side}の手首だ
    looks: 手首のにぎり方は、人の手を引くときに似ている
    outcome: 手首は、怖さが去るまで離さない
  theory: "{it}は昔、誰かに手首を引かれて、危ないところを助けられている"
  ground: 自分で思いついたしぐさなら、人の手を引く形にはならない
  support: 手首をにぎると、{it}の息は少しずつ落ち着く
  evidence: 逃げ|震え|ふるえ

- says: "{it}は{spot}、{side}手だけ横へ伸ばしている"
  motif: 伸ばした手
  spots: {person: 眠っているあいだ}
  when: 眠[いりるっれら]|寝[るてた坊顔言起不]|昼寝|徹夜|夢を見
  because: 小さいころからの寝相だから
  details:
    place: 伸ばした手は、いつも{side}手だ
    looks: 伸ばした手は、手のひらが上を向いている
    outcome: 伸ばした手は、目が覚めるとすぐ引っこめる
  theory: "{it}には昔、手をつないで眠っていた相手がいる"
  ground: ずっとひとりで寝てきた人は、手を体のそばに置く
  support: 伸ばした手は、ときどき何かをにぎるように動く
  evidence: 眠[っりる]|寝[てたる]

- says: "{it}は{spot}、相手の来るほうにわざと背を向けている"
  motif: 背を向ける癖
  spots: {person: 人を待つとき}
  when: 待(つ|ち|た|って[いた])|遅刻|遅れ|間に合
  because: 来ない道を見ているのが、いやだから
  details:
    place: 背を向けて立つのは、いつも道の{side}端だ
    looks: 背を向けていても、耳だけはすましている
    outcome: 背を向ける癖は、最後まで変わらない
  theory: "{it}は昔、いくら待っても来なかった誰かを、まだ忘れていない"
  ground: 必ず来ると信じていたら、来るほうを見て待つ
  support: 声をかけられると、{it}は今気づいたような顔をする
  evidence: 待[っつち]

- says: "{it}は{spot}、言いだす前に半歩だけ相手に近づく"
  motif: 半歩
  spots: {person: 謝るとき}
  when: 謝[っるりれら罪]|あやま[っるり]|詫び|仲直り|反省|後悔|許[しすせさ]
  because: 離れたままでは、届かない気がするから
  details:
    place: 半歩は、いつも{side}足から出る
    count: 近づくのは、きっかり半歩だ
    looks: その半歩は、すり足に近い
    outcome: つめた半歩は、返事を聞くまで戻さない
  theory: "{it}は、許されないことより、相手に去られることを恐れている"
  ground: 叱られるのが怖いだけなら、足はうしろへ下がる
  support: 半歩近づいたあと、{it}は相手の足もとを見ている
  evidence: 謝[っるり]|詫び

- says: "{it}は{spot}、品物より先に、くれた人の手を見る"
  motif: くれた人の手
  spots: {person: 何かをもらうと}
  when: 贈|プレゼント|土産|みやげ|[をに]もら[っうい]|貰|ほうび|褒美|お返し
  because: どれだけ手間をかけたかが、手に出るから
  details:
    place: くれた人の手を見るのは、受け取る直前だ
    count: くれた人の手を見るのは、毎回一度だけだ
    looks: くれた人の手を見る目は、少し心配そうだ
    outcome: くれた人の手のことは、自分からは何も言わない
  theory: "{it}は昔、自分への贈りもののために、誰かに無理をさせたことがある"
  ground: ただうれしいだけなら、目はまず品物に行く
  support: くれた人の手が荒れていると、{it}はすぐには受け取らない
  evidence: もら[っう]|受け取|贈

- says: "{it}は{spot}、終わりの一行から先に目を通す"
  motif: 終わりの一行
  spots: {person: 便りを読むとき}
  when: 手紙|便り|葉書|はがき|メール|電報|文通|書き置き|伝言
  because: 結びを見ないと、落ち着いて読めないから
  details:
    place: 終わりの一行を見るのは、開いた直後だ
    count: 終わりの一行は、あわせて二度読む
    looks: 終わりの一行を見るあいだは、息を止めている
    outcome: 終わりの一行を見たあとは、頭からふつうに読む
  theory: "{it}は昔、結びに悪い知らせが書かれた便りを、受け取ったことがある"
  ground: いい知らせしか知らない人は、頭から順に読む
  support: 終わりの一行を見たあと、{it}は肩の力を抜く
  evidence: 手紙

- says: "{it}は{spot}、うまくいかなかったところをひとつ、小声でつぶやく"
  motif: つぶやき
  spots: {person: 腕をほめられると}
  when: 得意|腕前|腕が(いい|立)|上手|名人|達人|自慢|特技|ほめ|褒め|上達
  because: 自分では、そこばかり気になるから
  details:
    place: つぶやきが入るのは、相手が言い終えた直後だ
    count: つぶやきは、いつもひとつだけだ
    looks: つぶやきは、そばにいても聞きのがすくらい小さい
    outcome: つぶやきには、最後まで誰も返事をしない
  theory: "{it}には、どうしても追いつけない、お手本の誰かがいる"
  ground: 比べる相手がいなければ、ほめられたところで満足する
  support: つぶやくとき、{it}は少し遠くを見ている
  evidence: ほめ|褒め

- says: "{it}は{spot}、その人の名前を口の中でくり返している"
  motif: 名前のくり返し
  spots: {person: 初めての相手に会うと}
  when: 出会|初対面|初めて会|はじめて会|初登場|第一印象|知り合|自己紹介
  because: 一度で覚えておきたいから
  details:
    place: 名前のくり返しは、相手が名乗った直後に入る
    count: 名前のくり返しは、いつも二回だ
    looks: 名前のくり返しは、唇が動くだけだ
    outcome: くり返した名前は、そのあと一度もまちがえない
  theory: "{it}には、名前を思い出せないままの恩人がいる"
  ground: 忘れて悔やんだことがなければ、そこまでして覚えない
  support: "{it}は、二度と会いそうにない相手でも名前をくり返す"
  evidence: 出会|知り合

- says: "{it}は{spot}を、本人のいないところで一度だけかばっている"
  motif: かばった言葉
  spots: {person: 張り合っている相手}
  when: ライバル|宿敵|好敵手|張り合|競[いうっ争]|対抗|犬猿|嫉妬|けんか|喧嘩|ケンカ
  because: ほかの人には、けなしてほしくないから
  details:
    place: かばった言葉は、会話の終わりぎわに出てくる
    count: かばった言葉は、ひとことだけだ
    looks: かばった言葉は、怒っているようにしか聞こえない
    outcome: かばった言葉は、最後まで本人に伝わらない
  theory: "{it}がいちばん認めてほしいのは、味方ではなく、張り合っている相手だ"
  ground: どうでもいい相手なら、けなされても放っておく
  support: かばったあと、{it}はしばらくきげんが悪い
  evidence: 認め|挑[むん]

- says: "{it}は{spot}、決まって逆に相手を気づかう"
  motif: 気づかい
  spots: {person: 同情されると}
  when: 気の毒|同情|哀れ|あわれ|報われ|不幸|不運|苦労|災難
  because: 自分の話を、早く終わらせたいから
  details:
    place: その気づかいは、相手が言い終える前に始まる
    count: その気づかいは、いつもひとことだけだ
    looks: その気づかいは、声が少し明るすぎる
    outcome: その気づかいのあとは、自分の話に戻らない
  theory: "{it}は、一度でもなぐさめを受け入れたら、もう立てなくなると思っている"
  ground: 本当に平気なら、急いで話をそらす必要はない
  support: 相手を気づかったあと、{it}は少しだけ唇をかむ

- says: "{it}は{spot}、わざと小さな物音を立てる"
  motif: 物音
  spots: {person: ひとりきりになると}
  when: 孤独|孤立|ひとりぼっち|独り|一人ぼっち|ぼっち|寂し|さびし|さみし|淋し|一匹狼
  because: 静かすぎるのが、苦手だから
  details:
    place: 物音を立てるのは、人の気配が消えた直後だ
    count: 物音は、いつも二回続く
    looks: 物音は、指で何かを軽くたたく音だ
    outcome: 物音には、最後まで何の返事もない
  theory: "{it}の物音は、昔、壁ごしに誰かと交わしていた合図だ"
  ground: 静けさを埋めたいだけなら、毎回同じたたき方にはならない
  support: 物音のあと、{it}は少しだけ耳をすましている

- says: "{it}は{spot}を、一度だけひとつ多く言いまちがえている"
  motif: 言いまちがい
  spots: {person: 自分の年}
  when: 年齢|何歳|[0-9０-９十]歳|年[上下寄]|年を[取と]|若[いくさ]|老[いけ]|大人び|大人っぽ|子どもっぽ|子供っぽ
  because: 別の人の年と、ごっちゃになったから
  details:
    place: 言いまちがいは、なにげない会話の途中に出てくる
    count: 言いまちがいは一度だけだ
    looks: 言いまちがいは、すぐに小声で言い直される
    outcome: 言いまちがいのことは、最後まで誰も指摘しない
  theory: "{it}には、今も年を数えつづけている、ひとつ年上の誰かがいる"
  ground: いつも頭にある数でなければ、自分の年とは取りちがえない
  support: 言いまちがいのあと、{it}は少しだけ黙る

- says: "{it}は{spot}で、人の落としたものを黙って拾っている"
  motif: 落としもの
  spots: {person: 誰も見ていないところ}
  when: 推し|(一番|いちばん)好き|好きなキャラ|お気に入り|ファン[だでに]|憎めな|魅力
  because: お礼を言われるのが、照れくさいから
  details:
    place: 落としものは、持ち主の{side}わきにそっと戻す
    count: 落としものを拾うのは、全部で二回だ
    looks: 落としものは、ほこりを払ってから戻す
    outcome: 落としものの持ち主は、最後まで気づかない
  theory: "{it}の本当の人柄は、せりふのないところにだけ描かれている"
  ground: よく思われたいだけなら、人の見ている前で拾う
  support: 落としものを戻したあと、{it}は知らん顔をしている

- says: "{it}は{spot}、自分の取り分をいちばん最後に選ぶ"
  motif: 取り分
  spots: {person: 何かを分けるとき}
  when: リーダー|頼れ|頼もし|面倒見|責任感|世話|親分|まとめ役|仲間思い
  because: 残ったものでいいと、思っているから
  details:
    place: 取り分を選ぶのは、みんなが手に取ったあとだ
    looks: 取り分は、たいていいちばん小さい
    outcome: 取り分のことで、文句を言ったことはない
  theory: "{it}は昔、先に選んだせいで、誰かのぶんをなくしてしまったことがある"
  ground: ただの遠慮なら、一度くらいは先に手が出る
  support: "{it}は、取り分を選ぶ前に人数を数えている"
  evidence: 分け

- says: "{it}は{spot}、しばらく自分の手のひらを見ている"
  motif: 手のひらを見る癖
  spots: {person: しくじったあと}
  when: 失敗|しくじ|挫折|ドジ|落第|へまを|ヘマ|負け[たて]
  because: どこでまちがえたのか、たどり直しているから
  details:
    place: 見るのは、いつも{side}の手のひらだ
    count: 手のひらを見るのは、三つ数えるくらいのあいだだ
    looks: 手のひらを見る顔は、意外なほど落ち着いている
    outcome: 手のひらを見たあとは、軽くにぎって顔を上げる
  theory: "{it}は、口で何と言っても、心の中では全部自分のせいだと思っている"
  ground: 人のせいだと思っていたら、目は相手のほうへ行く
  support: うまくいったときには、手のひらを見る癖が出ない
  evidence: 失敗|敗れ

- says: "{it}は{spot}、入り口でほんの少し足を止める"
  motif: 足を止める癖
  spots: {person: よその部屋に入るとき}
  because: 中の様子を、先に耳で確かめたいから
  details:
    place: 足を止めるのは、入り口の半歩手前だ
    count: 足を止めるのは、毎回一度だけだ
    looks: 足を止めるのは、ひと呼吸のあいだだけだ
    outcome: 足を止める癖は、最後まで変わらない
  theory: "{it}は昔、部屋の外で、自分のうわさ話を聞いてしまったことがある"
  ground: 歓迎されると信じていたら、そのまま入る
  support: 中から笑い声がすると、止まる時間が少し長くなる

- says: "{it}は{spot}、{side}の耳を少しだけ相手に向ける"
  motif: 耳を向ける癖
  spots: {person: 大事な話を聞くとき}
  unless: 耳が
  because: 顔を見ていると、言葉が頭に入らないから
  details:
    place: 向けるのは、いつも{side}の耳だ
    looks: 耳を向けるあいだは、目をふせている
    outcome: 耳を向ける癖は、最後まで変わらない
  theory: "{it}は、人のうそを、顔ではなく声で見抜いている"
  ground: 表情をあてにしているなら、肝心なところで目は外さない
  support: 相手が言いよどむと、{it}はもう少し耳を寄せる

- says: "{it}は{spot}、決まって出口の見える場所に座る"
  motif: 座る場所
  spots: {person: 席を選べるとき}
  because: うしろから人が来ると、落ち着かないから
  details:
    place: 座る場所は、たいてい{side}の壁ぎわだ
    looks: 座る場所から出口までは、さえぎるものがない
    outcome: 座る場所のことは、最後まで誰も指摘しない
  theory: "{it}は、どこにいても、自分はいずれ出ていく側だと思っている"
  ground: 腰を落ち着けるつもりなら、出口なんて気にしない
  support: "{it}は、座る前にちらっと出口を見る"
  evidence: 出て[い行]|去[っる]

- says: "{it}は{spot}、「また明日」と言ったことがない"
  motif: また明日
  spots: {person: 自分からは}
  unless: また明日|またあした
  because: 守れるかわからない約束は、したくないから
  details:
    place: 「また明日」が出そうなところでは、軽くうなずくだけだ
    looks: 「また明日」と言われると、少し困った顔をする
    outcome: 「また明日」は、最後まで口にしない
  theory: "{it}には、「また明日」と言ったきり、会えなくなった人がいる"
  ground: 何もなければ、あんなふつうのあいさつは避けない
  support: "{it}は、ほかのあいさつならふつうに返す"

- says: "{it}は{spot}、水たまりをのぞかないようによけて通る"
  motif: 水たまり
  spots: {person: 雨あがりの道で}
  unless: 水たまり|水溜
  because: 自分の顔が、ふいに映るのがいやだから
  details:
    place: 水たまりは、いつも{side}側へよける
    looks: 水たまりの横では、少しあごが上がる
    outcome: 水たまりには、最後まで目を落とさない
  theory: "{it}は、自分の顔が、ある人に似てきたことを気にしている"
  ground: ぬれたくないだけなら、むしろ足もとをよく見る
  support: "{it}は、にごった水たまりなら平気で見る"

- says: "{it}は{spot}、誰もいないほうへ小さく会釈している"
  motif: 会釈
  spots: {person: 一度だけ}
  because: そこに、誰かがいた気がしたから
  details:
    place: 会釈の先は、{side}奥の物かげだ
    count: 会釈は、その一度きりだ
    looks: 会釈は、目上の人にするようにていねいだ
    outcome: 会釈のわけは、最後まで語られない
  theory: "{it}の会釈の相手は、昔その場所で世話になった、もういない人だ"
  ground: 知らない相手に、あんなていねいな頭の下げ方はしない
  support: 会釈のあと、{it}は少しだけ歩くのが遅くなる

- says: "{it}は{spot}、道ばたの倒れた草を起こしてやっている"
  motif: 倒れた草
  spots: {person: 通りがかりに一度だけ}
  because: 踏まれたままなのが、気になったから
  details:
    colour: 倒れた草は、白い小さな花をつけている
    place: 倒れた草は、道の{side}端に生えている
    count: 起こした草は一本だけだ
    looks: 倒れた草は、くるぶしくらいの高さだ
    outcome: 倒れた草は、手を離すとまた少しかたむく
  theory: "{it}は、あの倒れた草に、昔の自分を重ねている"
  ground: 草ならいくらでもあるのに、踏まれた一本にだけ手を出している
  support: 草を起こしたあと、{it}は人に見られていないか確かめる

- says: "{it}は{spot}、通りすがりのお年寄りに人ちがいをされている"
  motif: 人ちがい
  spots: {person: 一度だけ}
  unless: 人違|人ちが
  because: うしろ姿が、誰かによく似ていたから
  details:
    place: 人ちがいをされるのは、道の曲がり角だ
    count: 人ちがいは、その一度きりだ
    looks: 人ちがいをしたお年寄りは、とてもなつかしそうな顔をする
    outcome: 人ちがいの相手が誰なのかは、最後まで明かされない
  theory: "{it}には、本人も知らない、よく似た身内がいる"
  ground: ただの見まちがいなら、わざわざ話に入れたりしない
  support: お年寄りは、顔を見たあともしばらく首をかしげている

- says: "{it}は{spot}、道ばたの小鳥を驚かせたことがない"
  motif: 小鳥
  spots: {person: すぐそばを通っても}
  unless: 小鳥
  because: 足の運びが、とても静かだから
  details:
    colour: 小鳥は、地味な茶色だ
    place: 小鳥は、{it}の{side}の足もとにいる
    count: 小鳥は、たいてい二羽だ
    looks: 小鳥は、顔も上げずに地面をつついている
    outcome: 小鳥は、次の人が来たとたんに飛び立つ
  theory: "{it}は、気配を消さないといけない場所で育っている"
  ground: ふつうに育った人の足音なら、鳥はすぐに逃げる
  support: "{it}は、小鳥のほうを見もしないで通りすぎる"

- says: "{it}は{spot}、人の影を踏まないようにしている"
  motif: 人の影
  spots: {person: 道を歩くとき}
  unless: 影を踏
  because: 小さいころに、そう教わったから
  details:
    place: 人の影は、いつも{side}へよける
    looks: 人の影の手前では、歩幅が少しだけ変わる
    outcome: 人の影は、最後まで一度も踏まない
  theory: "{it}は、人の心に踏みこむことを、何より恐れている"
  ground: 影は昔から、その人の分身だと言われている
  support: "{it}は、きらいな相手の影でもよけて通る"

- says: "{it}は{spot}、指一本ぶんだけすきまを残す"
  motif: すきま
  spots: {person: 戸を閉めるとき}
  because: 閉まりきる音が、きらいだから
  details:
    place: すきまは、戸の{side}側に残る
    count: すきまは、ちょうど指一本の幅だ
    looks: すきまからは、細く光がもれる
    outcome: すきまは、たいていあとから別の人が閉める
  theory: "{it}の残すすきまは、いつか誰かが追いかけてくるのを待っているしるしだ"
  ground: ただの閉め忘れなら、毎回同じ幅にはならない
  support: "{it}は、閉まってしまった戸を少しだけ開け直す"

- says: "{it}は{spot}、{side}の手のひらに指で同じ字を書いている"
  motif: 手のひらの字
  spots: {person: 考えごとのあいだ}
  because: そうすると、気持ちが落ち着くから
  details:
    place: 手のひらの字は、いつも{side}手に書く
    count: 手のひらの字は、一文字だけだ
    looks: 手のひらの字は、三画くらいのかんたんな形だ
    outcome: 手のひらの字が何なのかは、最後まで明かされない
  theory: "{it}の手のひらの字は、いちばん頼りにしていた人の名前の一字だ"
  ground: ただの手遊びなら、毎回同じ字にはならない
  support: 手のひらの字を書き終えると、{it}はその手をにぎる

- says: "{it}は{spot}、誰よりも先に雨に気づいている"
  motif: 雨の気配
  spots: {person: 降りだす前から}
  because: 風のにおいで、わかるから
  details:
    place: 雨の気配に気づくのは、最初のひと粒が落ちる少し前だ
    looks: 雨の気配がすると、{it}は手のひらを上に向ける
    outcome: 雨の気配のことは、気づいても人には言わない
  theory: "{it}には、屋根のないところで夜を過ごしていた時期がある"
  ground: ぬれて困ったことのない人は、そこまで雨に敏感にならない
  support: 雨の気配がすると、{it}はまず軒先を目で探す

- says: "{it}は{spot}、つま先だけ外へ向けている"
  motif: つま先の向き
  spots: {person: 立ち話のあいだ}
  because: いつでも動けるようにしておきたいから
  details:
    place: つま先の向きが外れるのは、{side}足のほうだ
    looks: つま先の向きは、話が長びくほど外へ開く
    outcome: つま先の向きは、最後まで変わらない
  theory: "{it}は、人と親しくなりすぎる前に離れようと、いつも身がまえている"
  ground: 顔はとりつくろえても、足は行きたいほうを向く
  support: 話がはずんだときほど、つま先の向きは外へずれる

- says: "{it}は{spot}も、声に出さずに、もうひとこと続けている"
  motif: 声にしない続き
  spots: {person: 話し終えたあと}
  because: 最後のひとことだけ、言う勇気が出ないから
  details:
    place: 声にしない続きは、せりふの直後に入る
    count: 声にしない続きは、いつもひとことだけだ
    looks: 声にしない続きは、唇が少し動くだけだ
    outcome: 声にしない続きは、最後まで誰にも届かない
  theory: "{it}の本心は、せりふではなく、声にしない続きのほうにある"
  ground: 言いたいことを言いきったなら、口はそこで止まる
  support: 声にしない続きは、毎回同じ口の形で終わる

- says: "{it}は{spot}、いつのまにか相手と足並みをそろえている"
  motif: 足並み
  spots: {person: 誰かと歩くと}
  because: ずれた足音が、気になるから
  details:
    place: 足並みは、{side}足から合わせる
    count: 足並みは、五歩くらいでそろう
    looks: 足並みがそろうと、足音がひとりぶんに聞こえる
    outcome: 足並みのことは、最後まで誰も指摘しない
  theory: "{it}は昔、足の弱い誰かに、毎日つきそって歩いていた"
  ground: よほど慣れていなければ、考えずに歩幅は合わせられない
  support: 相手がつまずく前に、{it}はもう歩みをゆるめている

- says: "{it}は{spot}、あとでもとの向きにきっちり戻す"
  motif: もとの向き
  spots: {person: 人のものにさわると}
  because: さわったことを、気にさせたくないから
  details:
    place: もとの向きに直すのは、いつも{side}手の指先だ
    looks: もとの向きとのずれは、見てもわからないくらい小さい
    outcome: もとの向きに戻したことには、誰も気づかない
  theory: "{it}は、自分がそこにいた跡を、なるべく残さないように生きている"
  ground: 行儀だけの話なら、向きまでそろえる必要はない
  support: "{it}は、自分のものなら向きを気にしない"

- says: "{it}は{spot}、ほかの誰にも聞こえていない鐘の音に顔を上げている"
  motif: 鐘の音
  spots: {person: 一度だけ}
  unless: 鐘
  because: 昔よく聞いた音に、似ていたから
  details:
    place: 鐘の音がしたのは、{side}の遠くのほうだ
    count: 鐘の音は、ひとつ鳴るだけだ
    looks: 鐘の音は、低くて長い
    outcome: 鐘の音のことは、誰にも話さない
  theory: あの鐘の音は、外ではなく、{it}の思い出の中で鳴っている
  ground: 本当に鳴っていたら、まわりの人も顔を上げる
  support: 鐘の音のあと、{it}は少しのあいだ上の空になる

- says: "{it}は{spot}、顔をそむけずに目だけ閉じる"
  motif: 向かい風
  spots: {person: 向かい風を受けると}
  because: 風に当たるのが、好きだから
  details:
    place: 向かい風は、いつも真正面で受ける
    count: 向かい風で目を閉じるのは、ひと呼吸のあいだだけだ
    looks: 向かい風の中では、少しだけ顔つきがやわらぐ
    outcome: 向かい風がやむと、すぐいつもの顔に戻る
  theory: "{it}がいちばん幸せだったのは、風の強い土地にいたころだ"
  ground: いい思い出がなければ、風からは顔をそむける
  support: 向かい風のあと、{it}は深く息を吸う

- says: "{it}は{spot}、最後の一段だけ確かめるように踏む"
  motif: 最後の一段
  spots: {person: 階段を下りるとき}
  because: 昔、そこで踏みはずしたから
  details:
    place: 最後の一段は、いつも{side}足で踏む
    looks: 最後の一段だけ、足音がしない
    outcome: 最後の一段の癖は、ずっと変わらない
  theory: "{it}は、ものごとは終わる直前がいちばん危ないと、身にしみて知っている"
  ground: 高さが怖いだけなら、いちばん上で慎重になる
  support: "{it}は、急いでいても最後の一段を飛ばさない"

- says: "{it}は{spot}、知らない子どもに手をふられている"
  motif: 知らない子ども
  spots: {person: 道の向こうから一度だけ}
  because: 前にどこかで、会っているから
  details:
    place: 知らない子どもは、道の{side}側に立っている
    count: 知らない子どもはひとりだけだ
    looks: 知らない子どもは、五つくらいの年ごろだ
    outcome: 知らない子どもは、それきり出てこない
  theory: "{it}は、話に描かれていないところで、あの子どもを助けている"
  ground: 子どもは、なついてもいない相手に手をふらない
  support: "{it}は、指先だけで小さく手をふり返している"

- says: "{it}は{spot}、聞きなれない土地のなまりを一度だけもらしている"
  motif: なまり
  spots: {person: 驚いたはずみに}
  unless: 訛|なまり|方言
  because: とっさのことで、気がゆるんだから
  details:
    place: なまりが出るのは、言葉の終わりのところだ
    count: なまりが出るのは、その一度きりだ
    looks: なまりは、語尾が少し上がる言い方だ
    outcome: なまりのことは、最後まで誰も聞き返さない
  theory: "{it}を小さいころに育てたのは、遠い土地から来た誰かだ"
  ground: とっさに出るのは、いちばん先に覚えた言葉に決まっている
  support: なまりが出たあと、{it}はすぐに言い直している

- says: "{it}は{spot}を、自分の手では消したことがない"
  motif: 明かり
  spots: {person: 部屋の明かり}
  unless: 消[しす]
  because: 暗くなる瞬間が、苦手だから
  details:
    place: 明かりが消えるときは、いつも少し離れたところにいる
    looks: 明かりが消える瞬間は、先に目を閉じている
    outcome: 明かりは、最後まで人まかせだ
  theory: "{it}は、夜おそく帰ってくる誰かのために、明かりを残す家で育っている"
  ground: 待つ人のいない家なら、明かりは消すのが当たり前になる
  support: "{it}は、明かりをつけるほうなら進んでやる"

- says: "{it}は{spot}、相手の言葉の終わりを小声でなぞる"
  motif: なぞる癖
  spots: {person: 返事をする前に}
  because: 聞きまちがいを、したくないから
  details:
    place: なぞるのは、相手が言い終えた直後だ
    count: なぞるのは、終わりのひとことだけだ
    looks: なぞる声は、ほとんど息だけだ
    outcome: なぞる癖は、最後まで直らない
  theory: "{it}は昔、大事なことづてを聞きちがえて、取り返しのつかない思いをしている"
  ground: 痛い目を見ていなければ、いちいち確かめたりしない
  support: 頼みごとをされたときほど、{it}はゆっくりなぞる
