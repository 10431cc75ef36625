// The doubt game's board: the latest heard claims by number, and how many viewers doubt each.

import { h } from "../shared/dom.js";

const SHOWN = 5;

/** Not 「ダウト2」, which viewers would take for what to type. */
export const doubted = (viewers) => `疑い ${viewers}人`;

export function createBoard(element) {
  const claims = new Map();
  const list = h("ol");
  const example = h("b");
  const hint = h("p", { class: "hint" }, "嘘だと思ったら", example, "とコメント");
  const board = h("section", { class: "panel" }, h("h2", {}, "そんなシーンあった？"), list, hint);

  function update({ number, text, doubters }) {
    const claim = claims.get(number);
    if (!claim) return;
    claim.doubters = new Set(doubters);
    claim.words.textContent = text;
    claim.count.textContent = doubters.length ? doubted(doubters.length) : "";
  }

  return {
    update,

    /** A claim that is said again keeps its first number and its place. */
    add(heard) {
      const { number } = heard;
      if (claims.has(number)) return update(heard);
      const [words, count] = [h("span", { class: "words" }), h("span", { class: "doubts" })];
      claims.set(number, { words, count });
      update(heard);
      list.append(h("li", {}, h("span", { class: "number" }, number), words, count));
      if (list.children.length > SHOWN) list.firstChild.remove();
      example.textContent = `「ダウト${number}」`;
      if (!board.isConnected) element.append(board);
    },

    doubt({ number, viewer }) {
      const claim = claims.get(number);
      if (claim) claim.count.textContent = doubted(claim.doubters.add(viewer.id).size);
    },

    doubts: (number) => claims.get(number)?.doubters.size ?? 0,
  };
}
