# Kinds of lie for a work that has none prepared. Each is about one of the work's own: a {thing} that it has elsewhere,
# a {spot} that it names, {other}, who is not there, or someone or something {near} at that moment.
# None may be out of place at a grave moment.
# {side} is 左 or 右. {there} names the moment where that thing or person really is, and reads well before 場面.
- id: holding
  medium: screen
  object: "{side}手に{thing}を持っていた"
  because: あとで使うつもりだったから
  details:
    place: "{thing}は{who}の{side}手にあった"
    count: "{who}が持っていた{thing}はひとつだけだった"
    looks: "{thing}は、半分ほど布に包まれていた"
    outcome: "{who}は、そのあと{thing}をそばに置いたままにした"
  theory: あの{thing}は、{there}場面に向けた伏線だった
  support: "{who}は{thing}から一度も目を離さなかった"
- id: early
  object: "{side}奥に置かれた{thing}に、一瞬だけ目をとめた"
  because: 前にどこかで見た気がしたから
  details:
    place: "{thing}は{who}の{side}奥に置かれていた"
    count: 奥の{thing}はひとつだけだった
    looks: 奥の{thing}は、半分ほど影に隠れていた
    outcome: "{who}は{thing}には触れずに通りすぎた"
  theory: あの{thing}は、{there}場面に出てくるのと同じものだった
  support: "{thing}には、どちらの場面でも同じ傷がついていた"
- id: cameo
  medium: screen
  object: 背景の{side}奥にいる{other}と、一度だけ目を合わせた
  because: たまたま近くを通りかかったから
  details:
    place: "{other}は画面の{side}奥に立っていた"
    looks: 背景の{other}は、腕を組んで立っていた
    outcome: "{other}は、声をかけずにそのまま立ち去った"
  theory: "{other}は、あのときから{who}の様子をうかがっていた"
  support: 背景の{other}は、{who}が動くより先にそちらを向いていた
- id: averting
  medium: text
  object: "{near}から一度だけ目をそらした"
  because: まっすぐ見ていられなかったから
  details:
    place: "{who}は{near}から、{side}下のほうへ目をそらした"
    count: "{who}が{near}から目をそらしたのは、その一度だけだった"
    outcome: "{who}はひと呼吸おいてから、{near}に目を戻した"
  theory: "{who}が{near}から目をそらしたのは、{there}場面を予感していたからだ"
  support: "{who}は{near}に目を戻したあと、しばらく黙っていた"
- id: reaching
  medium: text
  object: "{near}のほうへ手を伸ばしかけて、やめた"
  because: 途中でためらったから
  details:
    place: "{who}が{near}のほうへ伸ばしかけたのは{side}手だった"
    count: "{who}が{near}に手を伸ばしかけたのは、その一度だけだった"
    outcome: "{who}は{near}から引っこめた手を、そっとにぎった"
  theory: "{near}に伸ばしかけた手は、{there}場面に向けた伏線だった"
  support: "{near}に伸ばしかけた手は、少しふるえていた"
- id: staring
  medium: text
  object: "{near}を見たまま、まばたきを二回した"
  because: 自分の目を確かめたかったから
  details:
    place: "{near}は、{who}の{side}ななめ前に見えていた"
    count: "{who}が{near}を見てまばたきしたのは二回だった"
    outcome: "{who}は{near}を見たまま、小さく息をのんだ"
  theory: "{who}は{near}を見たときに、もう{there}場面のことを察していた"
  support: "{who}は{near}を見たあと、足もとに目を落とした"
- id: glance
  object: 一度だけ{spot}のほうをふり返った
  because: 何かを置いてきた気がしたから
  details:
    place: "{spot}は、{who}の{side}うしろの方角だった"
    count: "{who}が{spot}のほうを見たのは、その一度だけだった"
    outcome: "{who}は{spot}から目を戻して、何も言わなかった"
  theory: "{who}の心は、あのときもまだ{spot}に残っていた"
  support: "{who}は{spot}のほうを見たとき、小さく息をついた"
