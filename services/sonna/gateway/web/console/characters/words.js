// @ts-check
// What the character editor says of a refusal, and of the parts of a card that were left out.

/** @import { Schemas } from "../../shared/api.js" */
import { ApiError } from "../../shared/api.js";

const MAX_FILE_BYTES = 20 * 1024 * 1024;
const TOO_LARGE = "ファイルが大きすぎます（上限は 20 MB）。画像を小さくしてください。";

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
  return error.message;
}

/**
 * A file past the limit is refused without being sent.
 * @param {File} file
 */
export function withinLimit(file) {
  if (file.size > MAX_FILE_BYTES) throw new ApiError(413, { detail_ja: TOO_LARGE });
  return file;
}
