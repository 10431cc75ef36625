// What was said, beside what of it was heard.

import { h } from "../shared/dom.js";
import { count } from "./format.js";
import { turnList } from "./turn-list.js";
import { badge, figures, redraw } from "./widgets.js";
import { lineStateName, reasonName, writerName } from "./words.js";

const TONES = { heard: "good", partial: "warn", unheard: "lie", rejected: "lie", released: "truth" };

export function saidTab(desk) {
  const totals = h("div");
  const turns = turnList(desk, (turn) => turn.lines.map((line) => pair(line, turn, desk.about)));
  const legend = h("p", { class: "pair legend", "aria-hidden": "true" }, h("span", null, "言ったこと"), h("span", null, "届いたこと"));

  function draw(page, { totals: { said, heard, partial, unheard, rejected, discarded } }) {
    const counts = [["言った文", said], ["届いた", heard], ["途中まで", partial], ["届かず", unheard], ["却下", rejected], ["準備して破棄", discarded]];
    redraw(totals, counts, () => figures(counts.map(([name, number]) => [name, count(number)])));
    turns.draw(page, (turn) => ({ ...turn, stages: null, lines: turn.lines.filter(({ state }) => state !== "void") }));
  }

  return { ...turns, title: "発言", element: [totals, legend, turns.elements], draw };
}

function pair({ text, heard, state, reason, writer }, turn, about) {
  const lost = ["partial", "unheard", "rejected"].includes(state);
  const said = turn.private ? h("i", null, "非公開の返事") : lost ? [heard, h("s", null, text.slice(heard.length))] : text;
  const standIn = writer === "composer" && about.model !== "offline";
  const label = state === "released" && !about.voice_engine ? "表示待ち" : lineStateName(state);
  const verdict = (state !== "heard" || turn.private) && badge(label, TONES[state]);
  return h(
    "div",
    { class: `pair ${state}` },
    h("p", null, said, standIn && [" ", badge(writerName(writer))]),
    h("p", null, h("span", { class: "visually-hidden" }, "届いたこと："), h("span", { class: "heard-text" }, heard), " ", verdict, reason && h("small", null, " ", reasonName(reason))),
  );
}
