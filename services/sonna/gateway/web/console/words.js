// The API's words in Japanese. A word that is not here is shown as it came.

const glossary = (words) => {
  const known = new Map(Object.entries(words));
  return Object.assign((word) => known.get(word) ?? word, { pairs: [...known] });
};

export const pathName = glossary({
  message: "コメント", question: "質問", consultation: "相談", correction: "訂正", remark: "感想", greeting: "あいさつ",
  gift: "ギフトのお礼", theory: "考察", card: "カンペ", guest: "ゲスト", game: "ゲーム", script: "台本", silence: "雑談",
  reaction: "反応", limit: "ネタバレ防止",
});

export const cueName = glossary({
  card: "カンペ", guest: "ゲスト", game: "ゲーム", stop: "発話の停止", pause: "一時停止", resume: "再開", mute: "ミュート",
  unmute: "ミュート解除", jump: "台本の移動", character: "交代", extend: "延長", delete: "削除", ban: "BAN",
  unban: "BAN の解除", skip: "台本の省略", comment: "コメント",
});

export const outcomeName = glossary({ answered: "回答済み", grouped: "まとめて", expired: "見送り", filtered: "除外" });

export const reasonName = glossary({
  held: "検査で保留", failed: "合成に失敗", cancelled: "中断", muted: "ミュート中", no_player: "再生されず",
  too_old: "時間切れ", queue_full: "混雑", show_ended: "予定終了", reveal: "答え合わせ", reaction: "リアクション",
  doubt: "ダウト", no_such_claim: "番号なし", banned: "BAN", deleted: "削除", erased: "消去済み", blocked: "NGワード", partial: "途中まで",
  stop: "停止", limit: "ネタバレの上限", skipped: "返事なし",
});

export const lineStateName = glossary({
  drafted: "検証中", rejected: "却下", void: "取り消し", approved: "出番待ち", released: "再生中",
  heard: "届いた", partial: "途中まで", unheard: "届かず",
});

export const stageName = glossary({
  platform: "配信サイト", queue: "順番待ち", topic: "話題の判定", retrieval: "場面の検索", quota: "利用枠待ち", model: "執筆",
  rewrite: "書き直し", verification: "検証", tts: "音声合成", player: "再生待ち", playback: "再生",
});

export const truthName = glossary({ lie: "嘘", true: "本当", unconfirmed: "未確認" });
export const writerName = glossary({ composer: "内蔵の作文", offline: "内蔵の作文", script: "台本" });
export const roleName = glossary({ writer: "執筆", checker: "校閲", judge: "話題の判定", reader: "主張の読み取り", voice: "音声" });
export const castRoleName = glossary({ host: "進行役", theorist: "考察役" });
export const platformName = glossary({ youtube: "YouTube", twitch: "Twitch", onecomme: "わんコメ" });

export const engineName = glossary({
  openjtalk: "Open JTalk（内蔵）", voicevox: "VOICEVOX", aivisspeech: "AivisSpeech", gemini: "Gemini",
});

export const connectorStateName = glossary({
  connecting: "接続中", connected: "受信中", retrying: "再接続中", ended: "配信終了", stopped: "停止",
});

export const measureName = glossary({
  posting_to_first_audio: "コメントの投稿から、声が出るまで",
  turn_start_to_first_audio: "話すと決めてから、声が出るまで",
  tts_request_to_first_audio: "音声合成を始めてから、声が出るまで",
  posting_to_first_line: "コメントの投稿から、最初の文を出すまで",
  turn_start_to_first_line: "話すと決めてから、最初の文を出すまで",
});

export const troubleName = glossary({
  model: "モデルが答えませんでした。",
  composer: "モデルの代わりに、内蔵の作文で話しました。",
  voice_engine: "音声エンジンが使えず、内蔵の声で話しました。",
  voice_failed: "音声を合成できず、文を飛ばしました。",
  held: "音声が検査を通らず、文を飛ばしました。",
  no_player: "再生されなかった文があります。ステージが開いているか確かめてください。",
  job: "処理をあきらめました。",
  fault: "不具合でセッションが止まりました。答え合わせはできます。",
});

/** What to do about a failure, by the words that its reason holds. */
export const ADVICE = [
  [/being saved/, "配信の最後まで持つように、利用枠を節約しています。"],
  [/\bquota:/, "利用枠を使い切りました。枠が戻れば、自動で元に戻ります。"],
  [/\bkey:/, "API キーを確かめてください。"],
  [/\bno_model:/, "モデルの名前を確かめてください。"],
  [/\blate\b|in time|lapsed/, "応答が制限時間に間に合いませんでした。"],
  [/\bdown:|start it/, "サーバーが動いているか確かめてください。"],
  [/has no style/, "チャンネルの設定で、スタイル ID を確かめてください。"],
];

export const recordName = glossary({
  "session.started": "セッション開始", "session.closed": "セッション終了", "session.faulted": "不具合で停止",
  "reveal.requested": "答え合わせ", "guesses.saved": "予想を保存", "claim.disputed": "本当にあった",
  "message.posted": "コメント到着", "message.read": "コメントを解釈", "message.settled": "コメントが決着",
  "limit.set": "ネタバレの上限を申告", "limit.chosen": "ネタバレの上限を変更",
  "voice.switched": "声の切り替え", "viewer.recalled": "視聴者の記憶を参照",
  "cue.posted": "指示が到着", "cue.settled": "指示が決着", "stage.opened": "ステージ接続", "viewer.erased": "視聴者を消去", "script.advanced": "台本が進行",
  "show.ended": "予定の終了", "reaction.tied": "リアクション", "doubt.cast": "ダウト",
  "turn.prepared": "次のターンを先に準備", "turn.discarded": "準備したターンを破棄",
  "turn.opened": "ターン開始", "turn.cancelled": "ターン中断", "turn.written": "執筆完了", "turn.closed": "ターン終了",
  "topic.kept": "話題は継続", "topic.shifted": "話題が転換", "scene.retrieved": "場面を検索",
  "line.drafted": "文の下書き", "line.declared": "主張の申告", "draft.ended": "下書き終了", "line.parsed": "文を解析",
  "line.read": "主張を読み取り", "line.approved": "文を承認", "line.rejected": "文を却下", "line.voiced": "音声を合成",
  "line.held": "音声を保留", "line.released": "文を送出", "playback.reported": "再生の報告", "line.settled": "文が決着",
  "line.corrected": "届いた範囲を訂正", "player.lost": "ステージの応答なし", "player.returned": "ステージが復帰",
  "draft.checked": "下書きを校閲", "check.deferred": "校閲を後回し", "check.resumed": "校閲を再開", "line.revised": "真偽を更新",
  "model.called": "モデル呼び出し", "model.answered": "モデル応答", "job.started": "処理開始", "job.failed": "処理失敗",
});

export const viewerName = (viewer) => viewer.name || (viewer.id === "viewer" || viewer.id.startsWith("erased-") ? "視聴者" : viewer.id);
export const sessionAddress = (id) => `#${new URLSearchParams({ session: id })}`;
