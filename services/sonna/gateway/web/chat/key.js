// A place to enter a Gemini key.

import { $, fill, h } from "../shared/dom.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { trouble } from "./trouble.js";

const PATH = "/v1/setup/gemini-key";

export function openKey(api, setup, onSaved) {
  const status = h("div", { "aria-live": "polite" });
  const change = oneAtATime(async (request) => {
    fill(status, h("p", { class: "muted" }, "確かめています…"));
    try {
      onSaved(await request());
      sheet.close();
    } catch (error) {
      fill(status, trouble(error));
    }
  });
  const sheet = openSheet(
    "Gemini のキー",
    h(
      "form",
      { class: "field", onsubmit: (event) => change(event, () => api.put(PATH, { key: $("#key").value })) },
      h("label", { for: "key" }, "API キー"),
      h(
        "div",
        { class: "row" },
        h("input", { id: "key", type: "password", required: true, autocomplete: "off", spellcheck: "false" }),
        h("button", { class: "primary" }, "試して保存"),
      ),
    ),
    status,
    h(
      "p",
      { class: "muted" },
      "キーは ",
      h("a", { href: "https://aistudio.google.com/apikey", target: "_blank", rel: "noreferrer" }, "Google AI Studio"),
      " で作れます。一度だけ呼び出して確かめてから、このコンピューターに保存します。次の会話からは、あなたのメッセージと作品の文章が Google に送られます。",
    ),
    setup.has_gemini_key &&
      h("button", { class: "quiet", onclick: (event) => change(event, () => api.delete(PATH)) }, "保存したキーを消す"),
  );
}
