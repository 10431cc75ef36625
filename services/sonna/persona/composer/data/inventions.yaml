# Kinds of lie for a work that has none prepared. Each is about {thing}, which the work has elsewhere, or else about {other}.
# {side} is 左 or 右. {there} names the moment where that thing or person really is, and reads well before 場面.
- id: holding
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
  object: "{side}の足もとにある{thing}に目をとめた"
  because: 前にどこかで見た気がしたから
  details:
    place: "{thing}は{who}の{side}の足もとにあった"
    count: 足もとの{thing}はひとつだけだった
    looks: 足もとの{thing}には、うっすら土がついていた
    outcome: "{who}は{thing}を拾わずに通りすぎた"
  theory: あの{thing}は、{there}場面に出てくるのと同じものだった
  support: "{thing}には、どちらの場面でも同じ傷がついていた"
- id: dropping
  object: "{thing}を落として、あわてて拾った"
  because: ほかのことに気を取られていたから
  details:
    place: "{thing}は{who}の{side}側に落ちた"
    count: "{who}が{thing}を落としたのは一度だけだった"
    looks: 落ちた{thing}には、小さな傷がついた
    outcome: "{who}は拾った{thing}を袖でふいて、しまいこんだ"
  theory: あの{thing}を落としたのは、{there}場面の前ぶれだった
  support: "{who}は{thing}を拾ったあと、しばらく黙っていた"
- id: asking
  object: "{thing}はどこへやったかと、ひとりごとを言った"
  because: 朝から見あたらなかったから
  details:
    place: "{who}は{side}のほうを向いて{thing}を探していた"
    count: "{who}が{thing}のことを口にしたのは一度だけだった"
    outcome: "{thing}は、その場では見つからずじまいだった"
  theory: なくなった{thing}は、{there}場面までだれかが隠していた
  support: "{who}は{thing}を探すとき、まっさきにうしろをふり返った"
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
- id: watched
  medium: text
  object: "{other}に似た人影を、遠くに見かけた"
  because: だれかに見られている気がしたから
  details:
    place: "{other}に似た人影は、{who}の{side}うしろにいた"
    looks: "{other}に似た人影は、じっと立っていた"
    outcome: "{other}に似た人影は、{who}がふり返ると消えていた"
  theory: あの人影は{other}本人で、前から{who}を見ていた
  support: 人影は、{other}と同じくらいの背たけだった
- id: name
  object: "{other}の名前を小声で口にした"
  because: ふと顔が思い浮かんだから
  details:
    count: "{who}が{other}の名前を口にしたのは一度だけだった"
    outcome: "{other}の名前は、だれの耳にも届かなかった"
  theory: "{who}は、あのときもう{other}のことを気にかけていた"
  support: "{who}は{other}の名前を言ったあと、すぐに口をつぐんだ"
