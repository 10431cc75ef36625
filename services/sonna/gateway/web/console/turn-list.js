// A page of turns, newest first, each under the same heading.

import { colourOf } from "../shared/characters.js";
import { h } from "../shared/dom.js";
import { commentText } from "./comments.js";
import { amountOf } from "../shared/gifts.js";
import { timeOfDay } from "./format.js";
import { badge, keyed, small } from "./widgets.js";
import { pathName, viewerName } from "./words.js";

const PAGE = 10;

export function turnList({ about, settings, seek, refresh }, drawBody) {
  let before = null;
  let shown = { turns: [], total: 0 };
  const list = h("ol", { class: "turns", "data-empty": "まだ誰も話していません" });
  const turnTo = (number) => {
    before = number > shown.total ? null : number;
    list.closest(".panel-body").scrollTop = 0;
    refresh();
  };
  const newer = small("新しいターン", { onclick: () => before && turnTo(before + PAGE) });
  const older = small("前のターン", { onclick: () => shown.turns.at(-1)?.number > 1 && turnTo(shown.turns.at(-1).number) });
  const latest = small("最新のターンへ", { onclick: () => turnTo(Infinity) });

  function head(turn) {
    const colour = colourOf(about.cast.find(({ name }) => name === turn.speaker).id);
    const rewind = { class: "small quiet", "data-action": "rewind", title: "この時点の配信卓を見る", onclick: () => seek(turn.seq) };
    const trace = settings.jaeger_url && turn.trace_id && `${settings.jaeger_url}/trace/${turn.trace_id}`;
    return h(
      "div",
      { class: "turn-head" },
      h("h3", { class: "badge speaker", style: { background: colour } }, turn.speaker),
      h("span", null, pathName(turn.path), turn.scene && h("small", null, `　${turn.scene}`)),
      turn.prepared && badge("先に準備"),
      turn.outcome === "cancelled" && badge("中断", "warn"),
      h("small", { class: "push" }, `#${turn.number}`),
      small(timeOfDay(turn.at), rewind),
      trace && h("a", { href: trace, target: "_blank", rel: "noopener" }, "トレース"),
    );
  }

  const cause = (turn) => [
    turn.messages.map((each) => h("p", { class: "cause" }, h("b", null, viewerName(each.viewer)), each.gift && badge(amountOf(each.gift), "warn"), commentText(each))),
    turn.cue && h("p", { class: "cause" }, turn.cue),
  ];

  /** `shape` keeps what the body is drawn from, so that a turn is drawn again only when that has changed. */
  function draw(page, shape) {
    shown = page;
    keyed(list, page.turns.map((turn) => ({ ...shape(turn), id: turn.turn })), (turn) => h("li", null, head(turn), cause(turn), drawBody(turn)));
    newer.setAttribute("aria-disabled", String(!before));
    older.setAttribute("aria-disabled", String(!(page.turns.at(-1)?.number > 1)));
    latest.hidden = !before;
  }

  const elements = [latest, list, h("p", { class: "row end" }, newer, older)];
  return { route: "/turns", query: () => ({ limit: PAGE, before }), version: ({ seq }) => seq, elements, draw };
}
