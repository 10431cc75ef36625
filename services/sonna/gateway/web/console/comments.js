// Owed gifts, the queue with its age, the latest comments with their outcome, and a search of them all. Each can be deleted, or its viewer banned or erased.

import { h } from "../shared/dom.js";
import { eraseViewer } from "./erase.js";
import { amountOf } from "../shared/gifts.js";
import { age, count } from "./format.js";
import { badge, dialog, keyed, panel, setText, small, toast } from "./widgets.js";
import { connectorStateName, outcomeName, platformName, reasonName, viewerName } from "./words.js";

/** Rows stay where they are for this long after the mouse has moved over them, so that a click hits the row it aims at. */
const AIMING_MS = 2000;
const OLD_S = 30;
const PAGE = 30;

export function commentsPanel({ id: session, api, about, cue, read, refresh }) {
  let [stillUntil, offset, browsing, fetched] = [0, 0, false, null];
  const sources = h("span", { class: "row" });
  const group = (name, title, empty) => {
    const [tally, list] = [h("span", { class: "tally" }), h("ul", { class: name, "data-empty": empty })];
    return { tally, list, element: h("div", null, h("h3", null, title, tally), list) };
  };
  const gifts = group("gifts", "お礼待ちのギフト", "ありません");
  const queue = group("queue", "順番待ち", "ありません");
  const settled = group("settled", "最近のコメント", "まだありません");
  const banned = group("banned", "BAN した人", "");
  const found = group("found", "見つかったコメント", "ありません");
  const turnTo = (first) => ((offset = first), (stillUntil = 0), refresh());
  const search = h("input", { type: "search", maxlength: 200, placeholder: "言葉や名前で探す", "aria-label": "コメントを言葉や名前で探す", oninput: () => turnTo(0) });
  const newer = small("新しいコメント", { onclick: () => turnTo(Math.max(0, offset - PAGE)) });
  const older = small("前のコメント", { onclick: () => turnTo(offset + PAGE) });
  const browse = small("すべて見る", { onclick: () => ((browsing = !browsing), turnTo(0)) });
  found.element.append(h("p", { class: "row end" }, newer, older));
  const usual = h("div", null, about.mode === "live" && gifts.element, queue.element, settled.element);
  const element = panel("comments", "コメント", sources, h("div", { class: "row filters" }, search, browse), found.element, usual, banned.element);
  element.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") stillUntil = performance.now() + AIMING_MS;
  });
  element.addEventListener("pointerleave", () => (stillUntil = 0));

  async function moderate(kind, text, done) {
    if (await cue({ kind, text })) toast(done);
    [stillUntil, fetched] = [0, null];
  }

  async function ban(viewer) {
    const name = viewerName(viewer);
    const warning = h("p", null, "この人のコメントとギフトを読まず、ステージと答え合わせにも出しません。あとから解除できます。配信サイトでは BAN されません。");
    if (await dialog(`${name} さんを BAN しますか？`, warning, "BAN する")) moderate("ban", viewer.id, `${name} さんを BAN しました。`);
  }

  async function erase(viewer) {
    const erased = await eraseViewer(api, viewer.id, `${viewerName(viewer)} さん`);
    if (erased?.deleted.includes(session)) location.hash = "";
    else [stillUntil, fetched] = [0, null], refresh();
  }

  function row(comment) {
    const { id, viewer, gift, outcome, reason, answering, prepared, withdrawn, steerable } = comment;
    const name = viewerName(viewer);
    const remove = () => moderate("delete", id, "削除しました。このコメントは読み上げず、ステージと答え合わせにも出しません。");
    const status = [
      !outcome && "age_s" in comment && h("span", { class: "age" }),
      withdrawn ? badge(reasonName(withdrawn), "lie") : outcome && badge(reasonName(reason) ?? outcomeName(outcome), outcome === "answered" ? "good" : ""),
    ];
    return h(
      "li",
      { class: answering ? "answering" : "" },
      h("p", { class: "who" }, h("b", null, name), gift && badge(amountOf(gift), "warn"), answering ? badge("回答中", "good") : prepared && badge("次に回答"), status),
      h("p", { class: "said" }, withdrawn ? h("s", null, commentText(comment)) : commentText(comment)),
      withdrawn !== "erased" &&
        h(
          "p",
          { class: "moderation" },
          steerable && !withdrawn && small("削除", { "data-action": "delete", "aria-label": `${name} さんのコメントを削除`, onclick: remove }),
          steerable && withdrawn !== "banned" && small("BAN", { "data-action": "ban", "aria-label": `${name} さんを BAN`, onclick: () => ban(viewer) }),
          viewer.id !== "viewer" && small("消去", { "data-action": "erase", "aria-label": `${name} さんの記録を消去`, onclick: () => erase(viewer) }),
        ),
    );
  }

  function bannedRow({ steerable, ...viewer }) {
    const name = viewerName(viewer);
    const onclick = () => moderate("unban", viewer.id, `${name} さんの BAN を解除しました。`);
    const lift = small("解除", { "data-action": "unban", "aria-label": `${name} さんの BAN を解除`, onclick });
    return h("li", null, h("p", { class: "who" }, h("b", null, name)), steerable && h("p", { class: "moderation" }, lift));
  }

  /** The results hold still while more comments come, and are asked for again when the search changes or a cue was sent. */
  async function showFound(seq, steerable) {
    const query = { search: search.value.trim(), limit: PAGE, offset, seq };
    const wanted = JSON.stringify([query, steerable]);
    if (wanted === fetched) return;
    const { total, comments, withdrawn } = await read("/comments", query);
    fetched = wanted;
    setText(found.tally, `${count(total)}件`);
    keyed(found.list, comments.map((each) => ({ ...each, withdrawn: withdrawn[each.id], steerable })), row);
    [newer.hidden, older.hidden] = [!offset, offset + PAGE >= total];
  }

  function show(moment, live) {
    const { desk, comments, withdrawn } = moment;
    const oldest = desk.queue.length ? `・最長 ${age(desk.queue[0].age_s)}` : "";
    setText(gifts.tally, `${count(desk.owed_count)}件`);
    setText(queue.tally, `${count(desk.queue_length)}件${oldest}`);
    sources.hidden = moment !== live || !live.open;
    const steerable = moment === live && about.mode === "live";
    const searching = browsing || Boolean(search.value.trim());
    [usual.hidden, found.element.hidden, banned.element.hidden] = [searching, !searching, !moment.banned.length];
    browse.setAttribute("aria-pressed", String(browsing));
    keyed(banned.list, moment.banned.map((each) => ({ ...each, steerable })), bannedRow);
    if (searching) return showFound(moment === live ? null : moment.seq, steerable);
    fetched = null;
    if (moment === live && live.open && performance.now() < stillUntil) return;
    for (const [{ list }, rows] of [[gifts, desk.owed_gifts], [queue, desk.queue], [settled, comments]]) {
      keyed(list, rows.map((each) => ({ ...each, age_s: null, withdrawn: withdrawn[each.id], steerable })), row);
      list.querySelectorAll(".age").forEach((label, index) => {
        setText(label, age(rows[index].age_s));
        label.classList.toggle("old", rows[index].age_s >= OLD_S);
      });
    }
  }

  function connectors(found) {
    const states = found.map(({ platform, state }) => ({ platform, state }));
    keyed(sources, states, ({ platform, state }) => badge(`${platformName(platform)} ${connectorStateName(state)}`, state === "connected" ? "good" : "warn"));
  }

  return { element, show, connectors };
}

export const commentText = (comment) => (comment.private ? h("i", null, "非公開のメッセージ") : comment.text);
