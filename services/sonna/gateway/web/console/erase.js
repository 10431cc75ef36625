// @ts-check
// Erasing one viewer from every session.

/** @import { Api, Schemas } from "../shared/api.js" */
import { ApiError } from "../shared/api.js";
import { detail } from "../shared/detail.js";
import { h } from "../shared/dom.js";
import { count } from "./format.js";
import { dialog, field, toast } from "./widgets.js";

const WARNING =
  "この人の名前とコメントを、すべての配信とおしゃべりの記録、音声、キャラクターの記憶から消します。元には戻せません。BAN していた場合は解除されます。";
const AGAIN = "コンソールの最初の画面で、この ID をもう一度消去すると続きから進みます。";

/**
 * Asks first. Resolves with nothing if the operator declines, or if it fails.
 * @param {Api} api
 * @param {string} id
 * @param {string} name
 * @returns {Promise<Schemas["Erased"] | undefined>}
 */
export async function eraseViewer(api, id, name) {
  const identified = h("p", { class: "muted" }, `視聴者 ID: ${id}`);
  if (!(await dialog(`${name}の記録を消去しますか？`, [h("p", {}, WARNING), identified], "消去する"))) return;
  toast("消去しています…");
  try {
    const erased = await api.delete(`/v1/viewers/${encodeURIComponent(id)}`);
    const sessions = erased.deleted.length + erased.rewritten.length;
    toast(sessions ? `${count(sessions)}件のセッションから消去しました。` : "この ID の記録は、残っていません。");
    return erased;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const cause = error.message + (error.passing ? AGAIN : "");
    await dialog("消去が終わっていません", [h("p", {}, cause, detail(error.detail)), identified]);
    return undefined;
  }
}

/**
 * For a viewer whose comment is not at hand.
 * @param {Api} api
 */
export function eraseForm(api) {
  const input = h("input", { required: true, maxlength: 200, autocomplete: "off" });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (await eraseViewer(api, input.value.trim(), "この視聴者")) input.value = "";
  }
  const hint = "YouTube のチャンネル ID など。セッションのコメント欄の「消去」からも消せます。";
  const form = h("form", { class: "card", onsubmit }, field("視聴者 ID", input, hint), h("p", { class: "row end" }, h("button", {}, "消去")));
  return h("details", {}, h("summary", {}, "視聴者の記録を消去する"), form);
}
