// @ts-check
// What the character editor says of a refusal, and of the parts of a card that were left out.

/** @import { Schemas } from "../../shared/api.js" */
import { ApiError } from "../../shared/api.js";

const MAX_FILE_BYTES = 20 * 1024 * 1024;
const EXPORT = "SillyTavern から PNG か JSON で書き出してください。";

/** @type {Record<string, string>} */
const CAUSES = {
  too_large: "ファイルが大きすぎます（上限は 20 MB）。画像を小さくしてください。",
  too_many_pixels: "画像の画素数が多すぎます（上限は 4000 万画素）。縮小してください。",
  empty: "ファイルが空です。もう一度ダウンロードするか、書き出し直してください。",
  archive: `ZIP や CHARX は読み込めません。${EXPORT}`,
  plain_picture: "この画像にはカードの情報が入っていません。SNS や画像編集ソフトを通すと消えるので、配布された元の PNG を選んでください。",
  broken_picture: "画像が壊れているか、途中で切れています。もう一度ダウンロードするか、書き出し直してください。",
  broken_card: "カードのデータが壊れています。もう一度ダウンロードするか、書き出し直してください。",
  not_a_card: `PNG でも JSON でもないファイルです。${EXPORT}`,
  other_json: `この JSON はキャラクターカードではありません。${EXPORT}`,
  no_name: "このカードには名前がありません。名前を付けて、書き出し直してください。",
  not_a_picture: "画像として読めません。PNG、JPEG、WebP、GIF のどれかを選んでください。",
  no_host: "進行役が一人もいなくなります。先に、別の進行役を作るか出演させてください。",
  not_editable: "このキャラクターのファイルは、中身を保ったまま書き換えられません。cast フォルダーのファイルを直接直してください。",
  too_long: "キャラクターのファイルが大きくなりすぎます。説明やせりふを短くしてください。",
};

/** @type {Record<string, string>} */
const MENDS = {
  name: "名前は 1〜40 文字にしてください。",
  manner: "性格と話し方は 1〜2000 文字にしてください。",
  first_person: "一人称は 1〜20 文字にしてください。",
  endings: "語尾は 20 個まで、1 つ 12 文字までにしてください。",
  examples: "せりふの例は 12 行まで、1 行 200 文字までにしてください。",
  profile: "プロフィールは 600 文字までにしてください。",
  description: "くわしい設定は 4000 文字までにしてください。",
  voice: "声の設定に使えない値があります。スタイル ID は整数にしてください。",
};

/** @type {Record<Schemas["ImportedCard"]["left_out"][number], string>} */
export const LEFT_OUT = {
  instructions: "モデルへの指示（システムプロンプトなど）。嘘のルールと検査は、カードからは変えられません。",
  scenario: "シナリオ。話題は、作品や配信で決まります。",
  greetings: "あいさつ文。最初のものだけ、せりふの例として使います。",
  lorebook: "ロアブック（世界設定）。",
  assets: "立ち絵以外の画像と、ファイルの外にある素材。",
  notes: "作者のメモ。",
  long_text: "説明文の 4000 文字より後ろ。",
  profile: "プロフィール。日本語の紹介文がないため、モデルなしでは名前しか答えられません。下の欄に日本語で書いてください。",
};

/**
 * Names the cause and the mend. Anything but a failed request is thrown again.
 * @param {unknown} error
 */
export function refusal(error) {
  if (!(error instanceof ApiError)) throw error;
  const places = error.detail.split("; ").flatMap((cause) => cause.split(":")[0]?.split(".") ?? []);
  const mends = [...new Set(places)].flatMap((key) => (Object.hasOwn(MENDS, key) ? MENDS[key] : []));
  return CAUSES[error.code] ?? (mends.join("") || error.message);
}

/**
 * A file past the limit is refused without being sent.
 * @param {File} file
 */
export function withinLimit(file) {
  if (file.size > MAX_FILE_BYTES) throw new ApiError(413, { code: "too_large" });
  return file;
}
