# What the importers know of Japanese and of how articles are laid out.
format: 1

# Regular expressions. Those under `headings` are tried in this order, against a heading without its brackets.
headings:
  performers: キャスト|出演者?|声の出演|配役|声優|(?i:^cast$)
  outside: >-
    スタッフ|主題歌|挿入歌|楽曲|^音楽$|サウンドトラック|テーマ曲|オープニング|エンディングテーマ|ディスコグラフィ
    |書誌|書籍|単行本|刊行|既刊|出版|商品|グッズ|玩具|フィギュア|プラモデル|パチンコ|パチスロ|ソフト|DVD|Blu-ray|BD|CD|ラジオ
    |^(.{0,8}用|ビデオ|コンピュータ|カード|ボード|モバイル)?ゲーム(版|作品|化|ソフト|シリーズ.*)?$|アプリ
    |評価|評判|批評|反響|影響|受賞|賞歴|売上|売り上げ|興行|視聴率|ランキング|人気投票|ファン(?!タ)|論争|盗作
    |放送|放映|配信|上映|ネット局|制作|製作|執筆|連載|作者|著者|のモデル|ロケ|タイアップ|コラボ|イベント|展覧会|展示
    |国外|海外|翻訳|脚注|注釈|出典|参考|文献|関連(項目|人物|作品|漫画|番組)|外部リンク|ギャラリー|トリビア|余談
    |題材|[基元]にした|原作と[しす]|収録
    |(?i:^(staff|music|reception|merchandise|references|notes|trivia|gallery|navigation|see also|external links)$)
  episodes: 各話|各巻リスト|エピソード(一覧|リスト)|サブタイトル|全話|(?i:^episodes$|episode list)
  plot: あらすじ|粗筋|ストーリー|^物語$|梗概|プロット|(?i:^(plot|story|synopsis|summary)$)
  cast: 登場人物|キャラクター|登場キャラ|主要人物|人物紹介|人物一覧|^(主な|登場する)?人物$|^キャラ(紹介)?$|(?i:^characters$)
  places: ^(作品の?|物語の|主な)?舞台(設定)?$|地名|地理|場所|施設|国家|地域
  groups: 組織|勢力|団体|種族
  things: 用語|世界|設定|メカ|兵器|武器|道具|アイテム|能力|魔法|必殺技
  commentary: 解説|作風|特徴|^テーマ$
  adaptation: アニメ|OVA|OAD|映画|劇場|ドラマ|実写|小説|漫画|コミック|舞台版|舞台化|ミュージカル|スピンオフ|メディア|派生|翻案|^歴史$|^沿革$|^エピソード$

# A work's media, each with the words for it in a heading or an infobox's name. The first that matches holds.
media:
  ドラマCD: ドラマCD|ラジオドラマ|radiodrama
  ラジオ: ラジオ
  OVA: OVA|OAD|/ova
  実写映画: 実写(版)?映画
  映画: 映画|劇場|movie|film
  ゲーム: ゲーム|game
  ドラマ: ドラマ|tvdrama
  テレビアニメ: アニメ|TV|テレビ(シリーズ|番組)|tvanime
  舞台: 舞台[版化]|ミュージカル
  漫画: 漫画|マンガ|コミック|/manga
  小説: 小説|ノベル|novel|_book|_書籍

# The role of a credit, with the names that infoboxes and staff lists have for it. Any other job keeps its name.
roles:
  作者: 作者|著者|作|author
  翻訳: 翻訳者?|訳者|translator
  出版社: 出版社|発行元|publisher
  掲載誌: 掲載誌|連載誌|掲載サイト
  レーベル: レーベル
  ジャンル: (ゲーム)?ジャンル|genre
  巻数: 巻数
  累計部数: 累計部数|(累計)?発行部数
  受賞歴: 受賞歴?
  話数: 話数|(放送)?回数
  制作会社: アニメーション制作|アニメ制作|制作|制作会社|開発元
  製作: 製作
  配給: 配給
  発売元: 発売元
  対応機種: 対応機種
  放送局: 放送局|放送チャンネル|配信サイト
  上映時間: 上映時間
  興行収入: 興行収入
  主題歌: 主題歌|テーマソング|テーマ曲
  オープニング: オープニング(テーマ)?|OP
  エンディング: エンディング(テーマ)?|ED
  挿入歌: 挿入歌
  開始: (放送|配信)?開始[号日]?|(放送|発表|刊行|連載)期間|発表号
  終了: (放送|配信)?終了[号日]?
  公開: 封切日|公開日?
  発売: 発売日|発行日|published

patterns:
  # Headings over notes, links and lists of books.
  apparatus: 脚注|注釈|出典|参考(文献|資料|書)|外部リンク|関連項目|ギャラリー|(?i:^(references|notes|gallery|navigation|see also|external links)$)
  # A sentence about the making or selling of a work, not about its story.
  production: >-
    連載|単行本|発売|発行部数|万部|放送|放映|配信され|劇場公開|視聴率|売上|売り上げ|興行|収益|受賞|アニメ化|映画化|ドラマ化|ゲーム化
    |主題歌|声優|スタッフ|出版|刊行|掲載|リリース|累計|アンケート|人気投票|インタビュー|編集(者|部|担当)|絶大な人気|を参照|参照のこと|^以下[はの、に]
  # A sentence that only points elsewhere.
  pointer: を参照|参照のこと|^以下[はの、に]
  # A line that credits a performer.
  credit: '^[（(]?(?:声優?|演者?|C\.?V|声の出演|出演|キャスト|俳優|(?:日本語)?吹き?替え?|[^\s。、]{1,8}版の?(?:声優?|演|キャスト))(?:[（(][^（()）]{1,20}[)）])?\s*[-‐－–—―−:：/.…]+\s*'
  # What real people are credited for, and what they are called.
  job: >-
    作者|著者|原作者?|原案|作画|漫画家|小説家|作家|監督|脚本家?|シナリオ|構成|演出|コンテ(?!ン)|デザイン|イラスト|音楽|作詞|作曲|編曲|撮影|編集者?|美術|色彩設[計定]
    |プロデューサー|ディレクター|総指揮|主演|出演者?|声優|俳優|女優|ナレーション|ナレーター|翻訳者?|訳者|author|director|writer|directedby|writtenby
  performer: ^(声|演|CV)|声優|俳優|キャスト|出演|吹き?替|版$
  staff_line: ^\x00?(脚本|演出|監督|絵コンテ|作画監督|(初回?)?放送日|声|演)\s*[-–—:：]
  company: >-
    制作|製作|会社|委員会|スタジオ|アニメーション|プロダクション|プロ$|企画|ワークス|フィルム|レコード|ミュージック|テレビ|放送|出版|編集部|協力|[社堂室所団]$|原作[話巻]|ほか$
    |(?i:studio|animation|production|team|works|inc\b)|^[A-Z]{2,4}$
  # A heading that lists characters, whatever else it says.
  cast_list: (登場人物|キャラクター)([・と/](キャスト|声優|出演者?|配役|用語|設定|メカ.*)|の?解説|紹介)$|^キャスト[・と/]登場人物$
  profile_field: (?:年齢|性別|身長|体重|誕生日|生年月日|血液型|星座|好物|好きな(?:もの|物|食べ物)|嫌いな(?:もの|物|食べ物)|趣味|特技|職業|所属|出身地?|一人称|口癖|武器|本名|愛称|通称|あだ名|別名|読み|性格|種族|家族構成)
  overview: 概要|概説|作品概要|内容
  # Marks of a line about books, films and dates of our own world.
  real_world: (?<![0-9])(1[5-9][0-9]{2}|20[0-2][0-9])年|『[^』]+』|ISBN|連載|発売|放送|刊行|出版|作者|読者|と語っ
  # Headings outside the story under which its episodes may still be listed.
  airing: 放送|放映|配信|制作|製作|スタッフ|作品(一覧|リスト)
  # What a list of episodes is called when it is not the main series, or when it is one season of it.
  side_story: OVA|OAD|外伝|番外|スピンオフ|特別編|特典|ミニ|ショート|短編|劇場|(?i:web)アニメ|ドラマCD
  series: 期|編$|篇$|部|シーズン|シリーズ|(?i:season)|OVA
  medium: (テレビ|TV)?(アニメ|ドラマ)?(シリーズ|版)?
  half_season: 第?[0-9一二三四]クール目?|[前後]半|[前後]期
  last_episode: 最終|(?i:final|last)
  # Templates whose arguments are no part of the sentence that they stand in.
  silent_template: >-
    sfn|efn|harv|refn|ref|r$|rp$|cite|notetag|注|要|誰|いつ|どこ|疑問|出典|独自研究|信頼性|リンク切れ|anchor|flag|fact$|citation|main|see|otheruses
    |節|clear|-$|toc|defaultsort|デフォルトソート|wayback|isbn|脚注|仮題|ネタバレ|spoiler
  # A heading over several characters.
  cast_group: 人物|キャラ|その他|たち|達|メンバー|関係者|家族|仲間|住人|生徒|一味|一族|一家|主人公|主要|ヒロイン|ゲスト|概要|敵|味方|[家隊団軍組部校園院社国族編側派]$
  # The titles of a work's further pages.
  cast_page: の?(登場人物|登場キャラクター|キャラクター)(一覧)?$
  episode_page: の?(アニメ)?(エピソード一覧|各話リスト|各話一覧|エピソードリスト|各[回話]の?(概要|あらすじ))$
  anime_page: ' \(([0-9]{4}年の)?(テレビ)?アニメ(第[0-9]+[期作])?\)$| \((第[0-9]+期|シーズン[0-9]+)\)$'
  chapter: ^(第?[0-9０-９一二三四五六七八九十百]{1,4}([章話幕回部節夜][\s、：:.．]*.{0,30}|[、.．\s][^。]{1,20})?|序章?|終章|プロローグ|エピローグ)$
  # A sentence that does not simply say what happened.
  unreal: >-
    (?<![おで])もし(?![たてゃ])|仮に|たとえ(?!ば)|まさか|夢|幻|想像|空想|妄想|噂|うわさ|嘘|ふりを|はず|筈|つもり|積り|かも[し知]れ|に(違い|ちがい|相違)
    |だろう|であろう|でしょう|らし[いくか]|そうだ|そうで[すあ]|そうな|よう[だで]|様[だで]|みたい|と[見み]え|気が[しす]|(?<!ふ)と(思|おも[いうっ]|考|信)|とか[、言云い]|という(話|こと|事)|とされ
    |と[見み]られ|と[言云い]われ|不明|[？?！!]|……|――|かしら|のか[。、とも知し]|まい。
  # A sentence that speaks of the work from outside it, or of one version only.
  meta: 本作(?!の(主人公|ヒロイン))|作品|作中|劇中|原作|アニメ|漫画|映画|[^活]版|設定|巻|第?[0-9０-９]+話|読者|作者|後述|前述|描[かい写]|登場|物語|モデル|由来|諸君|表記|名前の
  of_this_work: (本|この)(作品?|物語)の(?=主人公|ヒロイン)
  # What makes the name after it somebody else.
  double: (偽|にせ|ニセ|贋|偽物|にせもの|もう一人|もうひとり|未来|過去|昔|別)の?$
  # How a summary's sentence opens when it tells a new event, and when it goes on with the last.
  time_passes: その(後|約|翌|数|頃|ころ)|それから|一方|やがて|ある(日|時|夜|朝|晩)|翌|後日|そんな(中|ある)|[^、。]{0,14}[年月日間]後
  refers_back: そ[のれこう]|こ[のれこう]|しかし|だが|すると|ところが|いきなり|だから|なぜなら
  # What follows an event that is only recalled, intended or denied.
  not_now: (?:する|した|され[るた]|させる|す|[たるだ])?(?:ため|為|べく|こと[をがはで]|よう|から|より|の?後|の?前|まで|終了)|(?:し|せ|され|でき)?(?:ない|なかっ|ず|よう|たい|たら|れば)|[をに](?:求め|企|望|目指|拒|断念|図)
  condition: (?:する|した|た)?(?:と、|と[^ぁ-ん]|場合|なら)
  event_ending: (大会|武道会|[祭戦]|ごっこ|ゲーム|事件|試験|合宿|旅行|電話|作戦|革命|儀式|パーティー?|レース|トーナメント)$
  # What follows a name whose bearer is met, fought or helped.
  company_of: と[はのも]?、?(?:共に|ともに|一緒に|出[会逢]|再会|結婚|婚約|結ば|知り合|[闘戦]|対決|決闘|激突|手を組|暮ら|同居|恋|付き合|契約)|に(?:殺|倒|助け|救わ|敗れ|勝利|会[いうっ]|恋|惚れ|弟子入り|告白|師事)|を(?:殺|倒|助け|救[いうっ]|撃破|迎え撃|愛す|授か)|が生まれ|によって(?:作ら|解放|殺|倒|育て)
  going_on: (そして|そうして|それから)、?
  clause_end: (が|と|ので|から|けれど|ため|[てしりきみれ])、(その|この)?$
  not_a_name: ^[ぁ-んァ-ヶー]$|(たち|達|ら|等|ども|共|諸君)$|^[0-9０-９一二三四五六七八九十数何幾]+(人|名|度|本|列|たび)
  simile: (?:か何か)?(?:の(?:よう|様|ごと|如)|みたい|ほど|くらい|ぐらい|同様|に似)
  # The end of a heading that names a chapter's narrator. The group holds the words that can mean nothing else.
  told_by: の(?:(白状|懺悔|告白|証言|供述|陳述|手記|日記|遺書|独白|回想|視点|場合)|物語|話|語り)$
  just_then: さっき|今日|昨日|明日|今夜|今朝|昨夜|ゆうべ
  given_name: (衛|平|助|郎|吉|蔵)$
  dream: 夢を[見み]|夢の(中|なか)|夢に|こんな夢
  waking: '[目眼]が?を?[覚さ醒][めま]|夢だった|夢であった|夢でした'
  person_ending: (さん|さま|様|君|くん|ちゃん|氏|殿|どの|先生|夫人|少年|少女|青年|博士|探偵|[^犯無他本別何]人|者|師|[^成身延生]長|士|手|員|屋|夫|婦|女|男|爺|婆|王|姫|官|吏|将|帝|仙|僧|主|守|捕り|係り?|の子|親)$
  group_ending: (一味|一族|一家|一行|軍|隊|団|組|族|部|院|局|省|会|社|党|[ァ-ヶー星]人)$
  place_ending: (国|市|町|村|島|星|城|山|川|森|湖|都|界|港|駅|寺|門|館|邸|校|学園|学院|大学|海岸|街|荘|公園|温泉|宮殿|停車場)$
  nickname: (?:から[はも]?|に[はも]|主に|通称|普段は)、?[「『]([^」』、。]{2,12})[」』](?:と呼ばれ|の(?:愛称|あだ名|通称))
  # How an article states another name. The group is the name.
  other_name: (?:^|(?<=。))(?:通称|愛称|本名|あだ名|渾名|別名|略称|正式名称|[^。、]{1,10}としての名)は?[、：:]?[「『]([^」』]{2,16})[」』]|(?:^|(?<=。))(?:通称|愛称|本名|あだ名|別名)は([ァ-ヶー・一-龥]{2,12})(?:。|で)

lists:
  honorifics: さん さま 様 君 くん ちゃん 氏 殿 どの 先生 少年 青年 博士 探偵 係長 班長 警部 老人
  first_persons: 私 わたし わたくし あたし 僕 ぼく 俺 おれ 己 吾輩 我輩 余 わし 小生 拙者
  # First persons that no viewer uses, and that can therefore stand as the narrator's name.
  quaint_first_persons: 吾輩 我輩 小生 拙者
  kin: >-
    父 母 父親 母親 兄 姉 弟 妹 息子 娘 長男 次男 長女 次女 祖父 祖母 孫 叔父 叔母 伯父 伯母 甥 姪 夫 妻 恋人 婚約者 親友 友人 友
    友達 弟子 師匠 相棒 上司 部下 幼馴染 幼馴染み 幼なじみ ライバル 同級生 ボーイフレンド ガールフレンド
  people: >-
    王 博士 先生 細君 女房 亭主 花婿 花嫁 婿 おやじ 親父 おっ母 下女 女中 校長 教頭 生徒 車掌 巡査 刑事 警部 山賊 盗賊 賊 泥棒 神 神様 女神 悪魔 鬼
    魔女 魔王 大将 大臣 王子 勇者 侍 武士 坊主 和尚 小僧 子供 こども 客 書生 学生 百姓 家来 兵隊 暴君 婆さん 爺さん 主人 名人 仙人
  # What else a character is introduced as.
  callings: >-
    少年 少女 青年 美女 美少女 老人 幽霊 妖怪 精霊 妖精 天使 魔人 魔物 怪物 宇宙人 ロボット サイボーグ アンドロイド 戦士 剣士 騎士 道士 達人 帝王 王女 高校生 中学生 小学生
    大学生 転校生 教師 担任 先輩 後輩 メイド 執事 リーダー ボス マニア 主役 宿敵 手下 側近 生まれ変わり 人さらい 代表 海賊 忍者 探偵 アイドル パートナー 双子
  # Words for a person that say too little to introduce one alone.
  ages: 少年 少女 青年 男 女 子供 老人 存在 一人 人物 女性 男性
  # Ties that, like kinship, are always somebody's.
  ties: 親 倅 伜 宿敵 手下 側近 先輩 後輩 担任 パートナー 生まれ変わり
  # What only a person has.
  belongings: 下で もとで もとに セリフ 台詞 言葉 発言 故郷 形見 部下 命令 仲間 気持ち 想い 正体 修行
  # The noun for what a verb tells, by its normal form.
  deeds: >-
    出会う:出会い 会う:出会い 知り合う:出会い 戦う:戦い 迎え撃つ:戦い 挑む:挑戦 別れる:別れ 旅立つ:旅立ち 向かう:旅 現れる:登場 押し掛ける:登場 訪れる:訪問 倒す:撃破
    死ぬ:死 殺す:殺害 生き返る:復活 蘇る:復活 戻る:帰還 帰る:帰還 逃げる:逃走 助ける:救出 救う:救出 攫う:誘拐 襲う:襲撃 暮らす:暮らし 住み着く:居候 勝つ:勝利
    敗れる:敗北 負ける:敗北 見付ける:発見 拾う:発見 探す:捜索 打ち明ける:告白 裏切る:裏切り 呼び出す:呼び出し 怒る:怒り 目覚める:目覚め 生まれる:誕生 選ぶ:選出 争う:争い
  events: >-
    再会 結婚 求婚 婚約 告白 対決 決闘 決戦 激突 激闘 闘い 勝負 試合 修行 修業 特訓 覚醒 変身 変貌 復活 自爆 爆発 消滅 死亡 戦死 来襲 襲来 侵略 出現 降臨 転生 転校 入学 卒業 入部
    出場 優勝 脱出 潜入 到着 出発 封印 召喚 融合 降参 撃退 和解 喧嘩 約束 契約 同居 デート キス 祭り 祭祀 葬式 戦争 反乱 事故 願い 願い事 勘違い 引っ越し 家出 逮捕 暗殺 交際
  # Events that one has with another, that one suffers, and that one gets away in.
  mutual_events: 出会い 戦い 別れ 暮らし 争い 再会 結婚 婚約 対決 決闘 激突 勝負 和解 喧嘩 約束 契約 同居 デート キス 融合 交際 修行 対立
  suffered_events: 撃破 殺害 救出 誘拐 撃退 封印 召喚 逮捕 暗殺 発見 捜索 呼び出し 選出
  leavings: 脱出 逃走 帰還 旅立ち 出発 来襲
  animals: >-
    猫 犬 狐 狸 鼠 野鼠 兎 熊 虎 狼 猿 鹿 猪 馬 牛 羊 山羊 豚 象 獅子 鳥 烏 雀 鳩 鶴 鷺 鷹 梟 郭公 かっこう 鶏 蛙 蛇 亀 蟹 蠍 蜘蛛 蟻 竜
    山猫 三毛猫 子猫 子狐 子犬 河童
  # Verbs, in Sudachi's normal form, whose subject has a mind.
  acts_of_mind: >-
    言う 答える 尋ねる 聞く 叫ぶ 笑う 泣く 思う 考える 頷く 怒鳴る 呟く 囁く 話す 怒る 驚く 黙る 喜ぶ 見詰める 眺める 返事 吃驚 仰る 頼む 告げる 名乗る 出会う
  # Verbs that say nothing without the words that were said or thought.
  reporting: 言う 答える 尋ねる 聞く 叫ぶ 思う 考える 怒鳴る 呟く 囁く 話す 仰る 続ける 申す 語る 問う 付け加える 繰り返す 感ずる 感じる 返事 呼ぶ 述べる
  # Nouns that name nobody and nothing in particular.
  vague: >-
    人 者 方 男 女 人間 人々 自分 自身 相手 本人 当人 皆 みんな 一同 一人 二人 三人 両人 誰 某 夫婦 他人 大人 主人公 事 物 所 時 今 前 後 中 上 下 内 間 訳 為
    様 風 通り 筈 積もり 気 心 顔 目 眼 手 足 口 声 頭 耳 鼻 胸 首 体 身 姿 言葉 話 返事 様子 調子 意味 問題 理由 場合 必要 程 位 度 頃 辺 側 傍 横 先 奥
    外 次 他 別 一 一つ 一番 一杯 今度 今日 昨日 明日 毎日 最初 最後 始め 初め 終い 本当 大変 一緒 一所 仕方 場所 気持ち 心持ち 感じ 態度 関係 自然 世の中 世間
    ストーリー エピソード キャラクター シリーズ テーマ シーン
    出来事 結果 以上 以外 部分 全体 状態 存在 物語 本作 作品 世界 向こう 辺り 途中 時間 時分 一体 普通 事実 実際 当時 当初 全て 多く 両手 奴 名 名前 音 色 形 力 仲間
    下手 上手 勝手 助手 一部 全部 自己 個人 連中 大丈夫 丈夫 工夫 様々 留守 不思議 駄目 馬鹿 無理 急 俄 真似 点 種 際 末 右 左 後ろ 日 年 晩 朝 夜
  # Words that point at something outside their clause.
  pointers: 其の 此の 彼の 自身 この その あの かの こんな そんな あんな こう そう ああ どう かく かかる 同じ 例 両者 後者 前者
  # Words at the head of a clause that only tie it to the sentence before.
  openers: また 又 そして それから そこで しかし すると やがて まず さらに なお ただし だが しかも つまり やはり やっぱり もう まだ すぐ すぐに ふと ただ こんど 今度 勿論 もちろん ともかく そのまま 一方 また 再び
  compound_particles: による につく に対する とする におく に従う につれる にかける を通じる に関する に比べる に加える に代わる を経る にとる にわたる をめぐる に伴う をはじめる
  honorific_verbs: 御座る なさる 下さる いらっしゃる 参る 致す 申す
  lasting: 居る おる 有る 持つ 有する 出来る 好む 嫌う 当たる 住む 属する 通う 務める 所属する 誇る 愛する 慕う 違う 異なる
  adverbial_verbs: 目掛ける 急ぐ 向かう 次ぐ 続く 慌てる 黙る 決する 初める
  feelings: 好き 大好き 嫌い 大嫌い 得意 苦手 出来る
  descriptions: 性格 持ち主 存在 一人 ひとり 令嬢 子狐 ヒロイン 主人公 人物 リーダー 女性 男性 出身 同士
  # Attributes that a profile states as 「年齢は十歳」.
  attributes: 性格 年齢 身長 体重 誕生日 血液型 好物 趣味 特技 職業 出身 出身地 一人称 口癖 武器 愛車 利き腕 本名 愛称 通称 弱点
  # Templates that stand for one of their arguments.
  first_argument: nobr nowrap small smaller big larger 仮リンク visible_anchor vanc anchor_visible 要出典範囲 要出典 独自研究範囲 center 傍点 em jis2004フォント 補助漢字フォント 拡張漢字 cp932フォント ill ill2 ill-wd 太字 下線 疑問点範囲 要検証範囲 abbr linktext
  last_argument: lang color font fontsize fontcolor lang-en en
  measures: convert cvt 単位変換 val
  list_templates: hlist hlist-comma ubl ublist unbulleted_list plainlist flatlist indented_plainlist
  signs: '! = nbsp sp ・ ndash mdash'
  ruby: ruby ルビ 読み仮名 読み仮名_ruby不使用 ruby-ja nihongo
  page_links: see main see_also for for2 main2 details 詳細記事 see2

# Examples of each sort of noun.
senses:
  person: 男 少女 老人 医者 商人 兵士 母親 店員 役人 召し使い 若者 教授 旦那 国王
  animal: 猫 犬 狐 鳥 魚 虫 馬 獣
  place: 部屋 町 森 店 駅 庭 海岸 学校 廊下 宿屋
  thing: 箱 帽子 刀 時計 手紙 茶碗 林檎 縄 石 着物 楽器 酒
  event: 葬式 祭り 試合 宴会 喧嘩 旅行 嵐 戦争
  body: 頭 腹 指 肩 膝 唇 喉 背中
  abstract: 理由 態度 感情 事情 意味 性質 考え 程度 正義 不安 結果
