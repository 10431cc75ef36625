// The reveal: asked for once, since it ends the conversation, and then the score, the lies' family tree and the proof.

import { download, fill, h } from "../shared/dom.js";
import { familyTree } from "./family.js";
import { addressOf, screen } from "./frame.js";
import { remember } from "./memory.js";
import { proof, stamp } from "./proof.js";
import { oneAtATime } from "./sheet.js";
import { createTicks } from "./ticks.js";
import { trouble } from "./trouble.js";

const VERDICTS = [
  [0.75, "なかなかの目利きです。"],
  [0.5, "いい勝負でした。"],
  [0, "きれいにだまされました。"],
];

export async function revealScreen(session) {
  const main = h("main");
  const show = (reveal) => {
    remember(session.id, { open: false });
    fill(main, sheets(session, reveal)).className = "marked";
  };
  const notYet = (error) => (error.status === 409 ? null : Promise.reject(error));
  const opened = session.info.open ? null : await session.api.get(`${session.path}/reveal`).catch(notYet);
  if (opened) show(opened);
  else {
    const onOpened = (reveal) => (show(reveal), main.querySelector("h2").focus());
    fill(main, await envelope(session, onOpened)).className = "dead-end";
  }
  return screen(session, "reveal", main);
}

async function envelope(session, onOpened) {
  const { id, path, api, info } = session;
  // The reveal ends a show for its whole audience, so that is left to the console.
  if (info.mode === "live") return h("p", {}, "答え合わせは、配信が終わると見られます。");
  const ticks = createTicks(session);
  const { claims } = await api.get(`${path}/quiz`);
  const guesses = { ...Object.fromEntries(claims.map((claim) => [claim.id, claim.guess])), ...ticks.unsaved() };
  const blank = Object.values(guesses).filter((guess) => !guess).length;
  const problem = h("div");
  const open = oneAtATime(async () => {
    try {
      await ticks.flush();
      onOpened(await api.post(`${path}/reveal`));
    } catch (error) {
      fill(problem, trouble(error));
    }
  });
  return [
    h("div", { class: "envelope", "aria-hidden": "true" }, h("span", {}, "答")),
    h("h2", {}, "答えを開けますか"),
    h("p", {}, "開けると、この会話はおしまいです。予想も変えられなくなります。"),
    blank > 0 && h("p", {}, h("a", { href: addressOf(id, "checklist") }, `まだ予想していない話が ${blank} 件あります`)),
    problem,
    h("button", { class: "primary", onclick: open }, "答えを開ける"),
  ];
}

function sheets(session, reveal) {
  const { id, path, api } = session;
  const [summary, tree, problem] = [h("section", { class: "summary" }), h("section"), h("div")];
  const draw = (now) => {
    fill(summary, score(now));
    fill(tree, familyTree(now.claims, marked.goTo));
  };
  const marked = proof(reveal, session.cast, async (claim, disputed) => {
    const now = await api.put(`${path}/disputes/${encodeURIComponent(claim)}`, { disputed });
    draw(now);
    return now;
  });
  const save = oneAtATime(async () => {
    try {
      download(`答え合わせ-${reveal.title ?? id}.md`, await api.get(`${path}/reveal.md`), "text/markdown");
    } catch (error) {
      fill(problem, trouble(error));
    }
  });
  draw(reveal);
  return [
    h("div", { class: "overview" }, summary, tree),
    reveal.lines.length > 0 && h("section", {}, h("h2", {}, "赤ペンの入った会話"), marked.element),
    problem,
    h(
      "p",
      { class: "actions unprinted" },
      h("button", { onclick: save }, "Markdown で保存"),
      h("a", { class: "button primary", href: "#" }, "本棚へもどる"),
    ),
  ];
}

function score({ score: { right, guessed }, claims }) {
  const count = (truth) => claims.filter((claim) => claim.truth === truth && !claim.disputed).length;
  const caught = claims.filter((claim) => claim.truth === "lie" && claim.right).length;
  const lies = count("lie") ? `まざっていた嘘は ${count("lie")} 件。` : "嘘はまざっていませんでした。";
  const verdict = () =>
    right === guessed && caught === count("lie")
      ? "すべてお見通しです。"
      : right / guessed >= 0.5 && caught < count("lie") / 2
        ? "見逃した嘘があります。"
        : VERDICTS.find(([share]) => right / guessed >= share)[1];
  const key = (truth, text) =>
    count(truth) > 0 && h("li", {}, stamp(truth), h("mark", { class: truth }, text), ` ${count(truth)}件`);
  return [
    guessed > 0 &&
      h(
        "p",
        { class: "score", role: "img", "aria-label": `${guessed}問中${right}問正解` },
        h("b", {}, right),
        h("span", {}, `/ ${guessed}`),
      ),
    h(
      "div",
      {},
      h("h2", { tabindex: -1 }, guessed ? verdict() : "種明かしです。"),
      h(
        "p",
        {},
        lies,
        guessed > 0 &&
          count("lie") > 0 &&
          (caught ? `そのうち ${caught} 件を見抜きました。` : "ひとつも見抜けませんでした。"),
      ),
    ),
    h(
      "ul",
      { class: "legend" },
      key("lie", "作り話"),
      key("true", "資料にある話"),
      key("unconfirmed", "確かめられない話"),
    ),
  ];
}
