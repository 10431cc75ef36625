// @ts-check
// How good an import is: what was found, what was left unread, and what would help.

/** @import { Api, Schemas } from "../shared/api.js" */

import { fill, h } from "../shared/dom.js";
import { trouble } from "./trouble.js";

/** @typedef {Schemas["ImportReport"]} Report */

const SHOWN = 8;
/** @type {Record<Schemas["Unread"]["reason"], string>} */
const REASONS = {
  unrecognised: "読み取れなかったところ",
  not_fetched: "取り寄せていないページ",
  outside: "物語には入れなかったところ（制作の情報は、聞かれたら答えます）",
};
/** @type {Record<Report["would_help"][number], [string, string]>} */
const HELP = {
  characters: ["登場人物のページ", "誰がどんな人かに答えられます。"],
  plot: ["あらすじ", "話せる場面が増えます。"],
  episodes: ["各話リスト", "「3話まで見た」でネタバレを止められます。"],
  subtitles: ["字幕", "その場面が本当にあったかを確かめられます。"],
  speakers: ["話者名つきの字幕", "誰のせりふかが分かります。"],
  model: ["モデル", "場面ごとの嘘と、もっと多くの事実を用意できます。"],
};

/**
 * It is open when the report is given, and otherwise fetches it when opened, since its names may be spoilers.
 * @param {Api} api
 * @param {string} id
 * @param {Report} [report]
 */
export function workReport(api, id, report) {
  const body = h("div", { class: "stack" }, report && contents(report));
  async function load() {
    if (body.hasChildNodes()) return;
    fill(body, await api.get(`/v1/works/${id}/report`).then(contents, trouble));
  }
  const summary = h("summary", {}, "読み取れた内容");
  return h("details", { class: "work-report", open: Boolean(report), ontoggle: load }, summary, body);
}

/** @type {(names: string[], total: number) => string} */
const listed = (names, total) => names.slice(0, SHOWN).join("、") + (total > SHOWN ? ` ほか ${total - SHOWN}` : "");

/** @type {(heading: string, content: unknown) => HTMLElement} */
const part = (heading, content) => h("div", {}, h("h3", {}, heading), content);

/** @param {Report} report */
function contents(report) {
  const { episodes, chapters, arcs, moments, characters, facts } = report;
  const division = episodes ? ["話", episodes] : chapters ? ["章", chapters] : arcs ? ["編", arcs] : null;
  const counts = [...(division ? [division] : []), ["場面", moments], ["登場人物", characters], ["事実", facts]];
  const unread = report.sources.flatMap((source) => source.unread);
  return [
    h(
      "dl",
      {},
      counts.map(([name, count]) => h("div", {}, h("dt", {}, name), h("dd", {}, count.toLocaleString("ja")))),
    ),
    report.is_thin && h("p", { class: "alert" }, "読み取れた事実が少なく、このままでは多くの質問に答えられません。"),
    characters > 0 && part("おもな登場人物", h("p", {}, listed(report.main_characters, characters))),
    report.would_help.length > 0 &&
      part(
        "あると、もっとよくなるもの",
        h(
          "ul",
          {},
          report.would_help.map((wanted) => h("li", {}, h("b", {}, HELP[wanted][0]), "：", HELP[wanted][1])),
        ),
      ),
    Object.entries(REASONS).map(([reason, heading]) => {
      const own = unread.filter((one) => one.reason === reason);
      const titles = [...new Set(own.map(({ title, kind }) => (kind === "table" ? `${title}の表` : title)))];
      return titles.length > 0 && part(heading, h("p", {}, listed(titles, titles.length)));
    }),
    report.unplaced > 0 &&
      h("p", { class: "muted" }, `物語のどこに入るか決まらない文章が ${report.unplaced} 件あります。ネタバレを避ける会話では使いません。`),
  ];
}
