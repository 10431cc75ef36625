// @ts-check
// The viewer erases themselves: from Sonna, and then from this browser.

/** @import { Api } from "../shared/api.js" */
import { client } from "../shared/api.js";
import { fill, h } from "../shared/dom.js";
import { asViewer, conversations, forget, forgetViewer } from "./memory.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { trouble } from "./trouble.js";

const TITLE = "自分の記録を消す";
const WARNING = "このブラウザで始めた会話と、その音声、キャラクターが覚えていることを、すべて消します。元には戻せません。";

/** Each is asked for, since an earlier try may have deleted some without saying so. */
function forgetDeletedConversations() {
  /** @param {{id: string, token?: string}} conversation */
  const check = ({ id, token }) =>
    client(token ?? null)
      .get(`/v1/sessions/${id}`)
      .catch((error) => error.status === 404 && forget(id));
  return Promise.all(conversations().map(check));
}

/** @param {Api} api */
function confirmErasure(api) {
  const status = h("div", { role: "status" });
  async function erase() {
    fill(status, h("p", {}, "消しています…"));
    try {
      await api.delete("/v1/viewers/me", asViewer());
    } catch (error) {
      fill(status, trouble(error));
      return;
    }
    await forgetDeletedConversations();
    forgetViewer();
    warning.remove();
    choices.remove();
    fill(status, h("p", {}, "消しました。次からは、はじめての人として話します。"));
    sheet.querySelector("button")?.focus();
    // The screen behind still shows what was erased.
    sheet.addEventListener("close", () => location.replace("/"));
  }
  const warning = h("p", {}, WARNING);
  const choices = h(
    "div",
    { class: "row" },
    h("button", { autofocus: true, onclick: () => sheet.close() }, "やめる"),
    h("button", { class: "primary", onclick: oneAtATime(erase) }, "すべて消す"),
  );
  const sheet = openSheet(TITLE, warning, choices, status);
}

/** @param {Api} api */
export const eraseButton = (api) =>
  h("button", { class: "quiet", "aria-haspopup": "dialog", onclick: () => confirmErasure(api) }, TITLE);
