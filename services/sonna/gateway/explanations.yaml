# What a page says of each error: the cause, and then the mend. `{about}` is the error's `about`.

# By the error's `code`.
causes:
  # The installation
  bad_setting: 設定の {about} が正しくありません。sonna doctor で確かめて、書き直してください。
  cannot_write: 保存先に書き込めません。SONNA_HOME の空き容量と権限を確かめてください。
  disk_full: ディスクがいっぱいです。空きを作ってから、もう一度どうぞ。
  foreign_address: このアドレスからは使えません。localhost で開くか、SONNA_TOKEN と SONNA_ORIGINS を設定してください。
  newer_format: 新しい版の Sonna 向けのデータです。Sonna を更新してください。
  not_found: お探しのものは見つかりません。アドレスを確かめてください。
  outdated_page: ページから送った内容が合っていません。ページを読み込み直して、もう一度どうぞ。
  redis_down: 記録を預かる Redis につながりません。少し待っても戻らなければ、Redis とディスクの空きを確かめてください。
  redis_full: 記録を預かる Redis がいっぱいです。古い会話を削除するか、maxmemory を増やしてください。
  redis_misconfigured: Redis を使えません。SONNA_REDIS_URL とパスワード、Redis が 7 以降かを確かめてください。
  redis_not_rewritten: 削除はしましたが、Redis のファイルに写しが残っています。Redis で BGREWRITEAOF を実行してください。
  service_down: Sonna の一部（{about}）が動いていません。Sonna を起動し直してください。
  set_elsewhere: "{about} は、環境変数か設定ファイルで指定されています。そちらを書き換えてください。"
  stopping: Sonna が終了しているところです。起動し直してから、もう一度どうぞ。

  # Conversations
  already_true: この話は、はじめから本当の話です。印を付ける必要はありません。
  daily_limit: 今日の分は使い切りました。日本時間の朝 9 時から、また話せます。
  damaged_session: この会話の記録は壊れていて読めません。バックアップから戻すか、sonna sessions delete で削除してください。
  faulted: Sonna の不具合で、この会話は止まりました。答え合わせをするか、新しく始めてください。
  guesses_closed: 答え合わせがすんだので、予想はもう変えられません。「答え合わせ」で結果を見られます。
  message_lost: サーバーの切り替えで、メッセージが失われました。もう一度送ってください。
  needs_work: 作品が選ばれていません。作品を選んでから始めてください。
  no_claim: この話は、会話に残っていません。ページを読み込み直してください。
  no_scene: ネタバレ防止に選んだ場面が、この作品にありません。場面を選び直してください。
  no_session: この会話や配信は見つかりません。削除されたのかもしれません。一覧から選び直してください。
  no_such_record: その記録は、この会話にありません。ページを読み込み直してください。
  not_a_chat: これは配信です。コンソールから操作してください。
  not_revealed: 答え合わせがまだです。先に答えを開けてください。
  revealed: この会話や配信は、もう終わっています。続けるには、新しく始めてください。
  session_in_the_way: 同じ ID の会話がすでにあります。先にそちらを削除してください。
  too_fast: 続けて送りすぎています。{about} 秒待ってから、もう一度どうぞ。
  too_many_listeners: この会話を開いている画面が多すぎます。ほかのタブやステージを閉じてください。
  too_many_sessions: 同時に開ける会話の数が上限です。しばらく待ってから、もう一度どうぞ。
  too_many_waiting: 返事を待っているメッセージが多すぎます。少し待ってから、もう一度どうぞ。

  # Viewers
  anonymous: この ID は、ID のない全員に共通です。セッションごと削除してください。
  no_viewer_id: 視聴者 ID が空です。コメント欄の「消去」を使うか、ID を入れてください。
  unfinished: 消せなかった写しが残っています。Sonna を動かしている人がログで原因を直してから、もう一度消去してください。

  # Voice
  no_audio: この台詞の音声は、もう残っていません。文字でお読みください。
  no_tts: 音声合成が動いていないため、声を出せません。Sonna を動かしている人が sonna run tts を実行すると使えます。
  too_long_to_read: 長すぎて読み上げられません。短く分けてください。
  voice_busy: 音声合成が混み合っています。少し待ってから、もう一度どうぞ。
  voice_failed: 音声を作れませんでした。読める言葉が入っているか、音声エンジンが動いているか確かめてください。

  # Models
  key_refused: キーが受け付けられませんでした。保存はしていません。キーをもう一度コピーしてください。
  model_down: モデルのサーバーから返事をもらえません。保存はしていません。ネットワークと、会話のできるモデルが動いているかを確かめてください。
  model_not_set_up: モデルの設定が足りません。本棚の「だれが台詞を書きますか」で選び直すか、sonna doctor で確かめてください。
  needs_key: Gemini にはキーが必要です。先にキーを保存してください。
  no_local_model: そのモデルは一覧にありません。ページを読み込み直して、選び直してください。
  no_model: そのモデルは見つかりません。アドレスとモデルの名前を確かめてください。
  no_model_list: モデルの一覧をもらえませんでした。アドレスを確かめるか、モデルの名前を入れてください。
  not_a_chat_model: このモデルは検索用で、台詞を書けません。会話用のモデルを選んでください。

  # Works
  ambiguous_title: 同じ題名の記事がいくつかあります。作者名などを足して、もう一度さがしてください。
  article_too_large: 記事が大きすぎます。必要な部分をファイルにして足してください。
  bad_encoding: 「{about}」は、文字として読めません。UTF-8 のテキストで保存し直してください。
  bad_id: ID に使えない文字があるか、長すぎます。半角の小文字、数字、ハイフンで短く付けてください。
  bad_title: この題名は使えません。改行を入れずに、1〜{about} 文字で書いてください。
  being_prepared: この作品は、別のところで下ごしらえの最中です。終わるのを待ってください。
  broken: 字幕ファイルが壊れています（{about}）。字幕エディタで保存しなおしてください。
  broken_markup: 「{about}」には、閉じていない括弧やタグが多すぎます。閉じてから足してください。
  broken_work: 作品のファイルが壊れています（{about}）。work.json を直すか、作品を足し直してください。
  empty: ファイルが空です（{about}）。中身のあるファイルを選び直してください。
  file_too_large: 「{about}」は大きすぎます。いくつかに分けてください。
  held_already: この資料は、もう入っています。別の資料を選んでください。
  import_too_large: 一度に足すには多すぎます。一部を先に足して、残りは「資料を足す」から入れてください。
  lost_work: この会話が使う作品の写しが、壊れたかなくなっています。バックアップから戻すか、新しく始めてください。
  no_article: その題名の記事は見つかりませんでした。正式な題名でさがすか、ファイルから足してください。
  no_file: 読めるファイルがありません。作品のファイルを選んでください。
  no_story: 物語も、あらすじも、登場人物も見つかりませんでした（{about}）。本文か字幕を選ぶか、メモなら【あらすじ】【登場人物】の見出しを付けてください。
  no_work: この作品は、もう本棚にありません。ページを読み込み直して、選び直してください。
  not_a_wiki: 設定されたアドレスは、ウィキではないようです。SONNA_WIKI_URL を確かめるか、ファイルから足してください。
  not_an_article: このアドレスは、記事のものではありません。作品の題名を入れてください。
  not_japanese: 日本語の文章ではないようです（{about}）。日本語の本文か字幕を選んでください。
  not_text: テキストファイルではありません（{about}）。ZIP なら展開し、PDF や Word ならテキストで保存してください。
  redirect_only: このページは、「{about}」への転送だけです。そちらを足してください。
  shipped_work: はじめから入っている作品には、この操作はできません。自分で足した作品を選んでください。
  too_many_imports: ほかの作品を足している最中です。ひとつ終わってから、もう一度どうぞ。
  unreadable_file: 「{about}」を読めません。ファイルの場所と権限を確かめてください。
  web_page: ウェブページは、青空文庫のものしか読めません（{about}）。本文をテキストで保存してください。
  wiki_busy: ウィキが混んでいます。{about} 秒たってから、もう一度どうぞ。
  wiki_down: ウィキにつながりませんでした。ネットワークを確かめてください。ファイルからなら足せます。
  wiki_off: ウィキを使わない設定になっています。ファイルから足してください。
  wiki_refused: ウィキに断られました。記事の本文をファイルにして足してください。
  work_changed: この作品には、いま別の資料が足されました。もう一度足してください。
  work_exists: 同じ作品が、もう本棚にあります。その作品の「資料を足す」を使うか、先に本棚から外してください。
  work_json_alone: work.json は、それだけでひとつの作品です。ほかのファイルと混ぜずに、新しい作品として足してください。

  # Characters
  archive: ZIP や CHARX は読み込めません。SillyTavern から PNG か JSON で書き出してください。
  broken_card: カードのデータが壊れています。もう一度ダウンロードするか、書き出し直してください。
  broken_character: キャラクターのファイル「{about}」が壊れています。cast フォルダーで直すか、取り除いてください。
  broken_picture: 画像が壊れているか、途中で切れています。もう一度ダウンロードするか、書き出し直してください。
  id_taken: この ID は、ほかのキャラクターが使っています。別の ID にしてください。
  no_character: そのキャラクターは、もういません。ページを読み込み直して、出演者を選び直してください。
  no_host: 進行役が一人もいなくなります。先に、別の進行役を作るか出演させてください。
  no_name: このカードには名前がありません。名前を付けて、書き出し直してください。
  no_picture: このキャラクターの画像が見つかりません。画像を選び直してください。
  not_a_card: PNG でも JSON でもないファイルです。SillyTavern から PNG か JSON で書き出してください。
  not_a_picture: 画像として読めません。PNG、JPEG、WebP、GIF のどれかを選んでください。
  not_editable: このキャラクターのファイルは、中身を保ったまま書き換えられません。cast フォルダーのファイルを直接直してください。
  other_json: この JSON はキャラクターカードではありません。SillyTavern から PNG か JSON で書き出してください。
  plain_picture: この画像にはカードの情報が入っていません。SNS や画像編集ソフトを通すと消えるので、配布された元の PNG を選んでください。
  same_character_id: ID が「{about}」のキャラクターが二人います。cast フォルダーで、片方の ID を変えてください。
  shipped: はじめからいるキャラクターは削除できません。かわりに、出演をオフにしてください。
  too_large: ファイルが大きすぎます（上限は 20 MB）。画像を小さくしてください。
  too_long: キャラクターのファイルが大きくなりすぎます。説明やせりふを短くしてください。
  too_many_pixels: 画像の画素数が多すぎます（上限は 4000 万画素）。縮小してください。

  # Channels and scripts
  damaged_channel: チャンネルのファイルが壊れています。このチャンネルを削除して、作り直してください。
  no_channel: このチャンネルは見つかりません。チャンネル一覧から選び直してください。
  no_comment_source: コメントの取得元がありません。チャンネルの設定で選んでください。
  no_comment_target: どの配信のコメントを読むかが決まっていません。配信の URL かチャンネル名を入れてください。
  no_show: このチャンネルは、いま配信していません。先に配信を始めてください。
  script_empty: 台本に話すことがありません。話題（- で始まる行）か、読む台詞（> で始まる行）を書いてください。
  script_empty_heading: "台本の {about} 行目の見出しに、名前がありません。# のあとに書いてください。"
  script_empty_line: 台本の {about} 行目に、読む言葉がありません。> のあとに書いてください。
  script_long_point: 台本の {about} 行目の話題が長すぎます。いくつかに分けてください。
  script_long_sentence: 台本の {about} 行目に、長すぎる文があります。「。」で区切ってください。
  script_open_comment: 台本の {about} 行目で始まるコメントが閉じていません。--> で閉じてください。
  script_too_long: 台本が長すぎます。{about} 文字までにしてください。
  show_is_on: このチャンネルは配信中です。先に配信を終えてください。
  too_many_channels: チャンネルは {about} 個までです。使っていないものを削除してください。
  too_many_connectors: コメントの取得元が多すぎます。使っていないものを止めてください。

# For the errors of HTTP itself, which have no code.
statuses:
  400: 送った内容を読み取れませんでした。ページを読み込み直して、もう一度どうぞ。
  401: この操作にはトークンが必要です。ページを読み込み直して、トークンを入力してください。
  403: このトークンでは、この操作はできません。オペレーターのトークンで開き直してください。
  404: お探しのものは見つかりません。アドレスを確かめてください。
  413: 大きすぎて送れません。小さくするか、分けて送ってください。
  500: Sonna の中で問題が起きました。もう一度試して、続くようなら Sonna のログを確かめてください。

# For a value that is not valid: by the type of pydantic's error, whose context fills the other blanks.
rules:
  missing: 「{field}」が空です。入力してください。
  string_too_short: 「{field}」が短すぎます。{min_length} 文字以上にしてください。
  string_too_long: 「{field}」が長すぎます。{max_length} 文字までにしてください。
  too_short: 「{field}」が足りません。{min_length} 個以上にしてください。
  too_long: 「{field}」が多すぎます。{max_length} 個までにしてください。
  greater_than: 「{field}」が小さすぎます。{gt:g} より大きくしてください。
  greater_than_equal: 「{field}」が小さすぎます。{ge:g} 以上にしてください。
  less_than: 「{field}」が大きすぎます。{lt:g} より小さくしてください。
  less_than_equal: 「{field}」が大きすぎます。{le:g} 以下にしてください。
  int_parsing: &integer 「{field}」が整数ではありません。整数を入れてください。
  int_from_float: *integer
  float_parsing: 「{field}」が数ではありません。数字を入れてください。
  other: 「{field}」が正しい形ではないため、受け付けられませんでした。{mend}

# The mend of `other`, by field.
mends:
  key: もう一度コピーしてください。
  target: YouTube は配信の URL か @ハンドル、Twitch はチャンネル名、わんコメは ws://localhost:11180 の形で入れてください。
  url: http://127.0.0.1:8080/v1 のように、アドレスだけを入れてください。
  other: 入力し直してください。

# The fields of request bodies.
fields:
  other: 送った内容
  aivisspeech: AivisSpeech のスタイル ID
  amount: 金額
  at: 時刻
  blocked_words: NGワード
  cast: 出演者
  character: キャラクター
  checker: 校閲のモデル
  comment_source: コメントの取得元
  currency: 通貨
  declares_claims: 主張の申告
  description: くわしい設定
  disputed: 本当にあった
  effort: 推論の深さ
  enabled: 出演
  endings: 語尾
  error: エラー
  error_at: エラーの時刻
  examples: せりふの例
  extra_s: 追加の待ち時間
  finished: 最後まで知っているか
  first_person: 一人称
  format: 形式
  gemini: Gemini の声
  gift: ギフト
  half_tone: 声の高さ
  id: ID
  instructions: 追加の指示
  joins_every: 加わる間隔
  key: API キー
  kind: 種類
  leads: 主役
  line: 台詞
  manner: 性格と話し方
  mode: 会話の種類
  model: モデルの名前
  muted: ミュート
  name: 名前
  phrases: 決まり文句
  pictures: 画像
  planned_minutes: 予定の長さ
  platform: 配信サイト
  platform_delay_s: 配信の遅延
  player: プレーヤー
  position_ms: 再生位置
  posted_at: 投稿の時刻
  private: 非公開
  profile: プロフィール
  reader: 読み取りのモデル
  reading: 名前の読み
  replace: 置き換え
  requests_per_day: 1 日の呼び出し回数
  requests_per_minute: 1 分の呼び出し回数
  role: 役割
  script: 台本
  seed: シード
  show: 配信の設定
  size_up: 状況の判断
  source: コメントの取得元
  source_id: コメントの ID
  speech: 口調
  speed: 話す速さ
  state: 状態
  taken: 取得した数
  target: コメントの取得先
  text: 本文
  timbre: 声質
  title: 題名
  up_to: ネタバレ防止
  url: アドレス
  viewer: 視聴者
  voice: 声
  voice_engine: 音声エンジン
  voices: 声
  voicevox: VOICEVOX のスタイル ID
  wait: 待つかどうか
  work: 作品
  writer: 書き手
  writing: 書き方の設定
