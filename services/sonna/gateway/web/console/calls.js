// Model calls and the quota, and everything that has gone wrong, with its reason.

import { detail } from "../shared/detail.js";
import { h } from "../shared/dom.js";
import { explain } from "./alerts.js";
import { count, duration, timeOfDay } from "./format.js";
import { badge, figures, keyed, redraw, small, table } from "./widgets.js";
import { engineName, roleName, writerName } from "./words.js";

export function callsTab({ about, seek }) {
  const [use, rows, troubles] = [h("div"), h("tbody"), h("ul", { class: "troubles", "data-empty": "ありません" })];
  const recent = h("div", null, h("h3", null, "最近の呼び出し"), table("最近の呼び出し", ["時刻", "役割", "時間", "トークン", "結果"], rows));
  const writers = h("p", { class: "muted" }, `書き手：${writerName(about.model)}　声：${about.voice_engine ? engineName(about.voice_engine) : "なし"}`);

  function trouble({ count: times, last }) {
    const rewind = small(`最後は ${timeOfDay(last.at)}`, { class: "small quiet", "data-action": "rewind", onclick: () => seek(last.seq) });
    return h("li", null, badge(`${count(times)}回`, "warn"), h("p", null, explain(last), detail(last.reason)), rewind);
  }

  function draw({ recent: calls, ...totals }, moment) {
    redraw(use, totals, () => usage(totals, about));
    keyed(troubles, moment.troubles.map((each) => ({ ...each, id: each.last.kind })), trouble);
    keyed(rows, calls.map((call) => ({ ...call, id: call.seq })), row);
    recent.hidden = !calls.length;
  }

  const element = [use, writers, h("h3", null, "うまくいかなかったこと"), troubles, recent];
  return { title: "モデルと不調", route: "/calls", query: () => ({}), version: ({ seq, at }) => [seq, at], element, draw };
}

function usage({ calls, failed, input_tokens: input, output_tokens: output, quota }, about) {
  const counts = [["呼び出し", calls], ["失敗", failed], ["入力トークン", input], ["出力トークン", output]];
  const meter = (label, used, limit) =>
    h(
      "p",
      { class: "quota" },
      h("span", null, label),
      limit ? h("progress", { max: limit, value: used, "aria-label": label, class: used >= 0.9 * limit ? "full" : "" }) : h("span"),
      h("span", null, limit ? `${count(used)} / ${count(limit)}回` : `${count(used)}回（上限なし）`),
    );
  const quotas = about.model !== "offline" && [
    meter("直近1分の執筆", quota.last_minute, quota.per_minute),
    meter("1日の枠のうち", quota.session, quota.per_day),
    h("p", { class: "muted" }, "同じキーを使う、ほかのセッションの分は含みません。"),
  ];
  return h("div", null, figures(counts.map(([name, number]) => [name, count(number)])), quotas);
}

function row({ at, model, role, quota_wait_ms: waited, took_ms: took, input_tokens: input, output_tokens: output, failure }) {
  return h(
    "tr",
    null,
    h("td", null, timeOfDay(at)),
    h("td", null, roleName(role), h("small", null, model)),
    h("td", null, duration(took), waited > 0 && h("small", null, `枠待ち ${duration(waited)}`)),
    h("td", null, input === null ? "—" : `${count(input)} → ${count(output ?? 0)}`),
    h("td", { class: "wide" }, failure ? [badge("失敗", "lie"), detail(failure)] : took === null ? badge("応答なし") : badge("成功", "good")),
  );
}
