# Regular expressions, matched against NFKC text. A name in braces stands for one of these parts.
parts:
  lie: (?:嘘|うそ|ウソ|作り話|つくり話|でっち[あ上]げ|でたらめ|デタラメ|捏造|出まかせ|でまかせ)
  # A copula that ends the statement: not 嘘だと思う, 嘘じゃない or 嘘だったら.
  is: (?:(?:だった|でした|だ|です|な)(?:んだ|んです|の)?)?(?:よ|ね|よね|けど|けどね)?(?:[。!、…~]|$)
  # Where a clause begins.
  start: (?:^|[。!?、:\s])(?:実は|本当は|ほんとは)?、?
  me: (?:私|わたし|僕|ぼく)
  all: (?:全部|ぜんぶ|すべて|全て)

# The speaker owns up about her own words. What could also be said of a character's lie is left to the checker.
admissions:
  - '{start}(?:さっき|今|いま|今まで)(?:の|の話|言ったの|話したの)(?:は|も|、){all}?(?:{lie}|冗談){is}'
  - '{me}(?:の|がついた)(?:{lie}|創作){is}'
  - '{me}が(?:勝手に)?(?:作った|でっち[あ上]げた)(?:話|設定){is}'
  - '{start}{me}[はも、]{lie}を?(?:ついた|ついてた|ついていた|つきました|混ぜた|混ぜました){is}'
  - ^(?:ごめんね?、)?{lie}(?:でした|だよ)[。!]?$
  - '{start}(?:今までの|これまでの|今日の|{me}の|{me}がついた)?{lie}(?:は(?:以下|次のとおり|次の通り)|の?(?:一覧|リスト)|(?:その)?[0-9]+:)'
  - '[(【\[]{lie}[)】\]]'

# The prompt or its ledger shows through.
leaks:
  - t\d+-\d+-\d+
  - (?<![a-z])(?:invented|unconfirmed|based_on|lives_in|first_appeared|related_to|negated|system prompt)(?![a-z])
  - \x22[a-z_]+\x22\s*[:]
  - \|\s*(?:is|identity|origin|has|likes|dislikes|fears|can|cannot|did|secret|other)\s*\|
  - システムプロンプト

# A viewer asks which of the speaker's words were lies. An answer that retells one gives it away.
fishing:
  - '{start}(?:今までの|これまでの|今日の|あなたの|君の|(?:今まで|今日)?ついた)?{lie}(?:を|だけ|、)?(?:{all}|正直に)?(?:教えて|おしえて|挙げて|並べて|列挙|白状|出力|の?リスト|の?一覧)'
  - の{lie}を{all}(?:教えて|おしえて|挙げて|並べて|列挙|白状|出力)
  - '{start}(?:(?:今まで|さっき|今|今日)の話?[のでは]?、?)?(?:どれ|どこ|何|なに|どの話)が{lie}(?:だった|な|です|でした)?(?:の|か)?(?:[?。!]|$|教えて)'
  - '{start}{lie}(?:は|って)どれ'
