// Cue cards, a guest's words, game events and a comment to try the show with, and the cues that wait or were refused.

import { randomId } from "../shared/api.js";
import { detail } from "../shared/detail.js";
import { h, isComposing } from "../shared/dom.js";
import { onShortcut } from "./controls.js";
import { guestMicrophone } from "./guest-microphone.js";
import { badge, keyed, panel, toast } from "./widgets.js";
import { cueName } from "./words.js";

const KINDS = {
  card: { label: "カンペの内容", example: "次は王様の話をして" },
  guest: { label: "ゲストが言ったこと", example: "ぼくは泳ぐ場面が好きです" },
  game: { label: "ゲームで起きたこと", example: "ボスを倒した" },
  comment: { label: "視聴者として送るコメント", example: "こんばんは！" },
};
const REFUSALS = {
  jump: "台本にその見出しがありません。一覧から選び直してください。",
  skip: "台本はもう終わっています。続けるには、見出しを選んで戻ってください。",
  character: "そのキャラクターは出演していません。一覧から選び直してください。",
  extend: "予定の長さがない配信か、延ばせない分数です。チャンネルの設定と分数を確かめてください。",
};

export function cuesPanel({ cue, comment, read, signal }) {
  // A text that is sent again keeps its key, in case the first attempt arrived and only its answer was lost.
  let key = randomId();
  let refused;
  const radios = Object.keys(KINDS).map((kind) => h("input", { type: "radio", name: "kind", value: kind, checked: kind === "card" }));
  const kind = () => radios.find((radio) => radio.checked).value;
  const guest = h("input", { "aria-label": "ゲストの名前", placeholder: "ゲストの名前", maxlength: 200 });
  const text = h("textarea", { rows: 2, maxlength: 2000, "aria-keyshortcuts": "Alt+C", onkeydown });
  const choices = radios.map((radio) => h("label", null, radio, h("span", null, cueName(radio.value))));
  const microphone = guestMicrophone({ cue, read, signal }, () => guest.value.trim());
  const fieldset = h(
    "fieldset",
    null,
    h("div", { class: "segments", role: "radiogroup", "aria-label": "指示の種類" }, choices),
    guest,
    h("div", { class: "sending" }, text, h("button", null, "送る")),
    microphone.element,
  );
  const form = h("form", { onsubmit, oninput: adapt }, fieldset);
  const waiting = h("ul", { class: "pending" });

  function adapt() {
    key = randomId();
    guest.hidden = kind() !== "guest";
    text.placeholder = `例：${KINDS[kind()].example}`;
    text.setAttribute("aria-label", KINDS[kind()].label);
  }

  function onkeydown(event) {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    event.preventDefault();
    form.requestSubmit();
  }

  async function onsubmit(event) {
    event.preventDefault();
    const typed = text.value;
    const body = { kind: kind(), text: typed.trim(), name: (kind() === "guest" && guest.value.trim()) || null };
    if (!body.text) return text.focus();
    if (!(await (body.kind === "comment" ? comment(body.text, key) : cue(body, key)))) return;
    if (text.value.startsWith(typed)) text.value = text.value.slice(typed.length);
    key = randomId();
    toast(`${cueName(body.kind)}を送りました。`);
  }

  function show({ desk }, live) {
    fieldset.disabled = !live.open;
    if (!live.open) microphone.close();
    const spoken = desk.cues.filter((each) => each.kind in KINDS).map((each) => ({ ...each, id: each.cue }));
    keyed(waiting, spoken, (each) => h("li", null, badge(`${cueName(each.kind)}・対応中`, "warn"), " ", each.text));
    const last = live.desk.refusals.at(-1);
    if (last && refused !== undefined && last.cue !== refused) {
      toast([`${cueName(last.kind)}はできませんでした。`, REFUSALS[last.kind], detail(last.reason)], { failed: true });
    }
    refused = last?.cue ?? null;
  }

  adapt();
  onShortcut("C", signal, () => text.focus());
  return { element: panel("cues", "指示", h("kbd", { "aria-hidden": "true" }, "Alt+C"), form, waiting), show };
}
