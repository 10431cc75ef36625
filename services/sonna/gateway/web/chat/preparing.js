// @ts-check
// A model's preparation of an added work: how far it has come, and a button to start or stop it.

/** @import { Api, Schemas } from "../shared/api.js" */

import { fill, h } from "../shared/dom.js";
import { oneAtATime } from "./sheet.js";
import { trouble } from "./trouble.js";

const POLL_MS = 1500;
const WHEN = new Intl.DateTimeFormat("ja", { month: "long", day: "numeric", hour: "numeric", minute: "2-digit" });
const STAGES = {
  reading: "モデルが作品を読んでいます",
  inventing: "モデルが嘘を考えています",
  opining: "モデルが感想を書いています",
};
/** @type {Record<string, string>} */
const CAUSES = {
  quota: "モデルの利用枠を使い切りました。",
  down: "モデルにつながりません。",
  late: "モデルから返事がありません。",
  key: "モデルのキーが受け付けられませんでした。",
  no_model: "その名前のモデルが見つかりません。",
};

/** @param {Schemas["Preparation"]} status */
function described({ state, stage, done, total, cause, resumes_at, facts, lies, opinions, unanswered, model }) {
  const why = cause ? (CAUSES[cause] ?? "モデルの返事を読み取れませんでした。") : "";
  if (state === "prepared") {
    const rest = unanswered > 0 ? "返事をもらえなかったところが残っています。" : "";
    return `下ごしらえずみです。事実が ${facts} 件、嘘が ${lies} 件、感想が ${opinions} 件あります。${rest}`;
  }
  if (state === "running") {
    return `${stage ? `${STAGES[stage]}（${done + 1} / ${total}）` : "始めています"}。待たずに話せます。`;
  }
  if (!model) return "モデルを設定すると、作品を読ませて、この作品ならではの嘘を用意できます。";
  if (state === "waiting") {
    return resumes_at ? `${why}${WHEN.format(new Date(resumes_at))} ごろに続きを始めます。` : "順番を待っています。";
  }
  if (state === "stopped") return `${why}途中で止まっています。できたところまでは残っています。`;
  return "モデルに作品を一度読ませて、事実と、この作品ならではの嘘を用意します。";
}

/** @param {Schemas["Preparation"]} status */
function action({ state, unanswered, model }) {
  if (state === "running" || state === "waiting") return "止める";
  if (!model || (state === "prepared" && unanswered === 0)) return "";
  return state === "unprepared" ? "モデルに読ませる" : "続きから始める";
}

/**
 * It follows the preparation for as long as it is on the page.
 * @param {Api} api
 * @param {string} id
 * @returns {HTMLElement}
 */
export function preparation(api, id) {
  const path = /** @type {const} */ (`/v1/works/${id}/preparation`);
  const words = h("p", { class: "muted", "aria-live": "polite" });
  const bar = h("progress", { "aria-label": "下ごしらえの進み具合", hidden: true });
  const failure = h("div");
  let underWay = false;
  const press = oneAtATime(async () => {
    try {
      show(await (underWay ? api.delete(path) : api.post(path)));
      fill(failure);
    } catch (error) {
      fill(failure, trouble(error));
    }
  });
  const button = h("button", { class: "wide", hidden: true, onclick: press });
  const panel = h("section", { class: "preparation" }, h("h3", {}, "下ごしらえ"), words, bar, button, failure);

  /** @param {Schemas["Preparation"]} status */
  function show(status) {
    underWay = status.state === "running" || status.state === "waiting";
    // A live region is read out again whenever it is written to.
    if (words.textContent !== described(status)) words.textContent = described(status);
    Object.assign(bar, { hidden: !underWay, max: status.total || 1, value: status.done });
    Object.assign(button, { hidden: !action(status), textContent: action(status) });
  }

  async function follow() {
    // The next look mends a missed one.
    await api.get(path).then(show, () => null);
    setTimeout(() => panel.isConnected && void follow(), POLL_MS);
  }

  void follow();
  return panel;
}
