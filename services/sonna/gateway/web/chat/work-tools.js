// @ts-check
// What the operator can do to a work: add a source to it, rename it, remove it.

/** @import { Api, Schemas } from "../shared/api.js" */

import { fill, h, isComposing } from "../shared/dom.js";
import { openAdding } from "./adding.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { trouble } from "./trouble.js";

/** @typedef {(api: Api, work: Schemas["Outline"], restock: () => Promise<unknown>) => void} Tool */

/**
 * @param {Api} api
 * @param {Schemas["Outline"]} work
 * @param {() => Promise<unknown>} restock
 * @param {() => void} leave Closes the sheet that holds the buttons.
 */
export function workTools(api, work, restock, leave) {
  /** @type {(label: string, open: Tool) => HTMLElement} */
  const tool = (label, open) =>
    h("button", { class: "quiet", onclick: () => (leave(), open(api, work, restock)) }, label);
  return h(
    "div",
    { class: "work-tools" },
    tool("資料を足す", openExtending),
    work.added && [tool("題名を変える", openRenaming), tool("本棚から外す", openRemoving)],
  );
}

/** @type {Tool} */
function openExtending(api, work, restock) {
  const setup = api.get("/v1/setup").catch(() => ({ has_wiki: false }));
  setup.then((known) => openAdding(api, known, restock, work));
}

/** @type {Tool} */
function openRenaming(api, { id, title }, restock) {
  const status = h("div");
  const input = h("input", {
    id: "new-title",
    value: title,
    required: true,
    maxlength: 200,
    autocomplete: "off",
    autofocus: true,
    onkeydown: (/** @type {KeyboardEvent} */ event) =>
      event.key === "Enter" && isComposing(event) && event.preventDefault(),
  });
  const rename = oneAtATime(async () => {
    try {
      await api.put(`/v1/works/${id}/title`, { title: input.value });
      await restock();
      sheet.close();
    } catch (error) {
      fill(status, trouble(error));
    }
  });
  const sheet = openSheet(
    "題名を変える",
    h(
      "form",
      { class: "field", onsubmit: rename },
      h("label", { for: "new-title" }, "新しい題名"),
      h("div", { class: "row" }, input, h("button", { class: "primary" }, "変える")),
    ),
    status,
  );
  input.select();
}

/** @type {Tool} */
function openRemoving(api, { id, title }, restock) {
  const status = h("div");
  const remove = oneAtATime(async () => {
    try {
      await api.delete(`/v1/works/${id}`).catch((error) => error.status === 404 || Promise.reject(error));
      await restock();
      sheet.close();
    } catch (error) {
      fill(status, trouble(error));
    }
  });
  const sheet = openSheet(
    `『${title}』を外しますか`,
    h("p", {}, "作品のファイルを削除します。書き足した内容も消え、元には戻せません。これまでの会話は続けられます。"),
    h("button", { class: "primary wide", onclick: remove }, "削除して外す"),
    h("button", { class: "wide", autofocus: true, onclick: () => sheet.close() }, "やめる"),
    status,
  );
}
