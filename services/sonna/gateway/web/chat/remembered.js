// @ts-check
// What the characters remember of this browser's viewer.

/** @import { Api, Schemas } from "../shared/api.js" */
import { h } from "../shared/dom.js";
import { asViewer } from "./memory.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { trouble } from "./trouble.js";

export const HEADING = "覚えていること";
const NOTHING = "まだ何もありません。呼び名や好きなものを話すと、次の会話でも覚えています。";
const HOW = "このブラウザで話したことから覚えています。違っていたら、会話で言い直してください。";

/** @param {Api} api */
export const fetchRemembered = (api) => api.get("/v1/viewers/me", asViewer());

/** @param {Schemas["Watched"]} watched */
function howFar({ title, limit, unrevealed }) {
  const notes = [limit?.placed && `${limit.label}まで`, unrevealed && "答え合わせはまだ"].filter(Boolean);
  return `『${title}』${notes.length ? `（${notes.join("・")}）` : ""}`;
}

/** @param {Schemas["ViewerMemory"]} known */
export function rememberedList(known) {
  /** @type {[string, string[]][]} */
  const rows = [
    ["呼び名", known.name ? [known.name] : []],
    ["好きなもの", known.likes],
    ["話した作品", known.watched.map(howFar)],
    ["ほかに見た作品", known.seen.map((title) => `『${title}』`)],
    ["答え合わせ", known.scores.map(({ title, right, guessed }) => `『${title}』${guessed}問中${right}問正解`)],
  ];
  const filled = rows.filter(([, values]) => values.length);
  const list = filled.map(([term, values]) => h("div", {}, h("dt", {}, term), values.map((each) => h("dd", {}, each))));
  return h(
    "div",
    { class: "remembered" },
    filled.length > 0 && h("dl", {}, list),
    h("p", { class: "muted" }, filled.length ? HOW : NOTHING),
  );
}

/** @param {Api} api */
export function rememberedButton(api) {
  const open = async () => openSheet(HEADING, await fetchRemembered(api).then(rememberedList, trouble));
  return h("button", { class: "quiet", "aria-haspopup": "dialog", onclick: oneAtATime(open) }, HEADING);
}
