// The channels, from which a show starts, and the sessions that can be looked at.

import { detail } from "../shared/detail.js";
import { h } from "../shared/dom.js";
import { eraseForm } from "./erase.js";
import { count, dateAndTime } from "./format.js";
import { badge, copyStageAddress, field, heading, problem, table, toast } from "./widgets.js";
import { engineName, platformName, sessionAddress } from "./words.js";

const PAGE = 20;

export async function home({ api, settings }) {
  const paths = ["/v1/channels", "/v1/works", `/v1/sessions?limit=${PAGE + 1}`];
  const [{ channels, problems }, { works }, { sessions }] = await Promise.all(paths.map((path) => api.get(path)));
  const add = h("a", { class: `button ${channels.length ? "" : "primary"}`, href: "#channel=" }, "チャンネルを作る");
  const content = h(
    "div",
    { class: "page" },
    h("div", { class: "row spread" }, h("h2", null, "チャンネル"), add),
    problems.map((line) => h("p", { class: "alert warn" }, "読み込めないチャンネルがあります。詳しい理由にあるファイルを直すか、作り直してください。", detail(line))),
    channels.length ? h("ul", { class: "channels" }, channels.map((each) => card(api, each, works, settings))) : firstSteps(),
    h("div", { class: "row spread" }, h("h2", null, "セッション"), h("a", { class: "button quiet", href: "/" }, "おしゃべりを始める")),
    sessions.length ? sessionList(api, sessions, channels) : h("p", { class: "muted" }, "配信やおしゃべりを始めると、ここに並びます。"),
    eraseForm(api),
  );
  return { title: heading("チャンネルとセッション", h("a", { class: "button push", href: "#characters" }, "キャラクター")), content };
}

const firstSteps = () =>
  h(
    "ol",
    { class: "card steps" },
    h("li", null, "チャンネルを作り、コメントの取得元と声、台本を決めます。"),
    h("li", null, "ステージの URL をコピーして、OBS のブラウザソースに貼ります。URL は次の配信でも同じです。"),
    h("li", null, "「配信を始める」を押すと、キャラクターが話し始めます。"),
  );

function card(api, { id, setup, stage, show }, works, settings) {
  const onAir = show?.open;
  const asksForVideo = !onAir && setup.source?.platform === "youtube";
  const target = h("input", { placeholder: setup.source?.target, required: !setup.source?.target, maxlength: 500 });
  const start = h("button", { class: "primary" }, "配信を始める");

  async function onsubmit(event) {
    event.preventDefault();
    start.disabled = true;
    try {
      location.hash = sessionAddress((await api.post(`/v1/channels/${id}/shows`, { target: target.value })).id);
    } catch (error) {
      toast(problem(error), { failed: true });
      start.disabled = false;
    }
  }

  const facts = [
    ["コメント", setup.source ? `${platformName(setup.source.platform)} ${setup.source.target}` : "取得しない"],
    ["作品", works.find((work) => work.id === setup.work)?.title ?? setup.work ?? "なし"],
    ["声", setup.voice ? engineName(setup.voice_engine ?? settings.voice_engine) : "なし（字幕のみ）"],
    ["予定", `${setup.planned_minutes ? `${setup.planned_minutes}分` : "時間の指定なし"}・台本${setup.script ? "あり" : "なし"}`],
  ];
  const form = h(
    "form",
    { class: "card", onsubmit },
    h("div", { class: "row spread" }, h("h3", null, setup.name || id), onAir && badge("配信中", "on-air")),
    h("dl", { class: "facts" }, facts.map(([name, value]) => [h("dt", null, name), h("dd", null, value)])),
    asksForVideo && field("今回の配信の URL", target),
    h(
      "div",
      { class: "row" },
      onAir ? h("a", { class: "button primary", href: sessionAddress(show.session) }, "配信卓を開く") : start,
      h("button", { type: "button", onclick: () => copyStageAddress(stage) }, "ステージの URL をコピー"),
      h("a", { class: "button quiet", href: `#channel=${id}` }, "設定"),
    ),
  );
  return h("li", null, form);
}

function sessionList(api, sessions, channels) {
  const body = h("tbody");
  const more = h("button", { onclick: () => extend().catch((error) => toast(problem(error), { failed: true })) }, "もっと見る");
  let limit = PAGE;

  function row(session) {
    const channel = channels.find((each) => each.id === session.channel);
    const name = [channel?.setup.name || session.channel, session.title].filter(Boolean).join("・") || "雑談配信";
    const onAir = channel?.show?.open && channel.show.session === session.id;
    return h(
      "tr",
      null,
      h("td", { class: "wide" }, h("a", { href: sessionAddress(session.id) }, name), h("small", null, session.id)),
      h("td", null, onAir ? badge("配信中", "on-air") : badge(session.mode === "live" ? "配信" : "おしゃべり")),
      h("td", null, dateAndTime(session.started_at)),
      h("td", null, `${count(session.seq)}件`),
    );
  }

  function list(found) {
    body.replaceChildren(...found.slice(0, limit).map(row));
    more.hidden = found.length <= limit;
  }

  async function extend() {
    const shown = limit;
    limit = Math.min(limit * 5, 9999);
    list((await api.get(`/v1/sessions?limit=${limit + 1}`)).sessions);
    body.querySelectorAll("a")[shown]?.focus();
  }

  list(sessions);
  return [h("div", { class: "card sessions" }, table("セッションの一覧", ["名前", "種類", "開始", "記録"], body)), h("p", null, more)];
}
