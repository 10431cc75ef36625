// The script and how much of it is covered, who hosts, and the show's end.

import { h } from "../shared/dom.js";
import { badge, dialog, keyed, panel, redraw, small, toast } from "./widgets.js";

const EXTENSION_MINUTES = 10;

export function progressPanel({ about, cue, end }) {
  let owed = 0;
  const send = (kind, text, done) => async () => (await cue({ kind, text })) && toast(done);
  const [sections, notes, hosts] = [h("ol", { class: "sections" }), h("div"), h("div", { class: "row hosts" })];
  const onclick = send("extend", String(EXTENSION_MINUTES), `${EXTENSION_MINUTES}分延長しました。`);
  const extend = small(`${EXTENSION_MINUTES}分延長`, { onclick });
  const finish = small("答え合わせで終了", { onclick: confirmEnd });

  async function confirmEnd() {
    const body = [
      h("p", null, "ステージに嘘と本当を発表して、配信を終えます。終えた配信は再開できません。"),
      owed > 0 && h("p", { class: "alert warn" }, `まだお礼をしていないギフトが ${owed} 件あります。`),
    ];
    if (await dialog("配信を終えますか？", body, "答え合わせをして終える")) end();
  }

  function section({ heading, steps, covered, skipped, current, next, canJump, steerable }) {
    const name = heading || "（見出しなし）";
    const jump = { "data-action": "jump", "aria-label": `「${name}」へ移る`, onclick: send("jump", heading, `「${name}」へ移ります。`) };
    return h(
      "li",
      { class: covered + skipped === steps ? "done" : "", "aria-current": current && "step" },
      h("b", null, name),
      h("small", null, `${covered}/${steps}${skipped ? `（省略 ${skipped}）` : ""}`),
      canJump && small("移る", jump),
      h("progress", { max: steps, value: covered + skipped, "aria-label": `${name}の進み具合` }),
      next && h("p", { class: "next" }, `次：${next}`),
      next && steerable && small("飛ばす", { "data-action": "skip", "aria-label": "台本の次の項目を飛ばす", onclick: send("skip", "", "台本の項目を飛ばしました。") }),
    );
  }

  function host({ id, name, hosting, steerable }) {
    const onclick = hosting ? null : send("character", id, `進行役を${name}に替えます。`);
    return small(name, { "data-action": "host", "aria-pressed": String(hosting), disabled: !steerable, onclick });
  }

  function show(moment, live) {
    const { script, next_step: next, open_question: question, left_s: left } = moment.desk;
    const steerable = moment === live && live.open;
    // A jump names its section by the heading, which reaches only the first of that name.
    const reachable = ({ heading }, index) => Boolean(heading) && script.findIndex((each) => each.heading === heading) === index;
    const rows = script.map((each, index) => ({ ...each, next: each.current ? next : null, steerable, canJump: steerable && reachable(each, index) }));
    keyed(sections, rows, section);
    keyed(hosts, about.cast.map((each) => ({ ...each, hosting: each.id === moment.desk.host, steerable })), host);
    redraw(notes, [question, script.length], () =>
      h("div", null, question && h("p", { class: "question" }, badge("視聴者に質問中", "truth"), " ", question), !script.length && h("p", { class: "empty" }, "台本はありません。")),
    );
    extend.hidden = left === null || !steerable;
    finish.hidden = !live.open;
    owed = live.desk.owed_count;
  }

  const hosting = h("div", { class: "row", role: "group", "aria-label": "進行役" }, h("small", null, "進行役"), hosts);
  return { element: panel("progress", "進行", h("span", { class: "row" }, extend, finish), hosting, notes, sections), show };
}
