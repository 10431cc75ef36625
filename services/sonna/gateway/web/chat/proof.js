// The conversation as a corrected proof: each claim underlined in its own way and stamped, with a note in the margin.

import { fill, h } from "../shared/dom.js";
import { speech, viewerSpeech } from "./frame.js";
import { oneAtATime } from "./sheet.js";
import { trouble } from "./trouble.js";

const NAMES = { lie: "うそ", true: "ほんと", unconfirmed: "未確認" };
// Where spans overlap, an invention must never wear a truth's mark.
const PRECEDENCE = ["lie", "unconfirmed", "true"];

export const stamp = (truth, number) =>
  h("span", { class: `stamp ${truth}` }, NAMES[truth], number && h("b", {}, number));

/** A line cut at every span's edge. `ending` has the spans that end with a piece. Offsets count code points. */
function pieces(text, spans) {
  const chars = [...text];
  const cuts = [...new Set([0, chars.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).map((end, index) => {
    const over = spans.filter((span) => span.start <= cuts[index] && end <= span.end);
    const truth = PRECEDENCE.find((each) => over.some((span) => span.truth === each));
    return { text: chars.slice(cuts[index], end).join(""), truth, ending: over.filter((span) => span.end === end) };
  });
}

/** `dispute(claim, disputed)` gives the reveal as it then stands. */
export function proof({ lines, messages, claims }, cast, dispute) {
  const claimsById = new Map(claims.map((claim) => [claim.id, claim]));
  const unshown = new Map(messages.map((message) => [message.id, message]));
  const notes = new Map();
  const element = h("div", { class: "proof" });

  function goTo(id) {
    notes.get(id)?.scrollIntoView({ block: "center" });
    notes.get(id)?.focus({ preventScroll: true });
  }

  const links = (label, ids) =>
    ids.length > 0 &&
    h(
      "p",
      { class: "kin" },
      label,
      ids
        .map((id) => claimsById.get(id))
        .map((claim) =>
          h("button", { class: "bare", onclick: () => goTo(claim.id) }, stamp(claim.truth, claim.number)),
        ),
    );

  function noteOn(span) {
    const claim = claimsById.get(span.claim);
    if (span.truth !== claim.truth)
      return h("div", { class: `note ${span.truth}` }, h("p", {}, stamp(span.truth, claim.number), span.note));
    if (notes.has(claim.id)) return null;
    const kin = [links("もとの話", claim.based_on), links("ここから育った話", claim.grew_into)];
    notes.set(claim.id, note(claim, kin, dispute));
    return notes.get(claim.id);
  }

  function row({ text, spans }) {
    const stamps = (some) => some.map((span) => stamp(span.truth, claimsById.get(span.claim).number));
    // The last stamp waits for the sentence's end, so as not to split a word.
    const last = Math.max(...spans.map(({ end }) => end));
    const marked = pieces(text, spans).map((piece) => [
      piece.truth ? h("mark", { class: piece.truth }, piece.text) : piece.text,
      stamps(piece.ending.filter(({ end }) => end < last)),
    ]);
    marked.push(stamps(spans.filter(({ end }) => end === last)));
    return h(
      "div",
      { class: "proof-row" },
      h("p", { class: "line" }, marked),
      h("div", { class: "notes" }, spans.map(noteOn)),
    );
  }

  let turn;
  for (const line of lines) {
    for (const { id, viewer, text } of line.reply_to.map((id) => unshown.get(id)).filter(Boolean)) {
      unshown.delete(id);
      if (text) element.append(viewerSpeech(viewer.name, text));
    }
    if (turn?.id !== line.turn) {
      const character = cast.find(({ name }) => name === line.speaker) ?? { id: line.speaker, name: line.speaker };
      turn = { id: line.turn, element: element.appendChild(speech(character, "relaxed").element) };
    }
    turn.element.append(row(line));
  }
  return { element, goTo };
}

function note(claim, kin, dispute) {
  const [guess, problem] = [h("span", { class: "guess" }), h("div")];
  const toggle = oneAtATime(async () => {
    try {
      const { claims } = await dispute(claim.id, !claim.disputed);
      claim = claims.find(({ id }) => id === claim.id);
      fill(problem);
      show();
    } catch (error) {
      fill(problem, trouble(error));
    }
  });
  const objection =
    claim.truth === "lie" &&
    h(
      "button",
      {
        class: "objection unprinted",
        onclick: toggle,
        title: "資料にないだけで作品にはあったときに。採点から外れます",
      },
      "本当にあった",
    );
  function show() {
    const verdict = claim.right === null ? "採点なし" : claim.right ? "◎ 正解" : "✕ はずれ";
    fill(guess, claim.guess ? `予想は${NAMES[claim.guess]}　${verdict}` : claim.disputed && verdict).classList.toggle(
      "right",
      claim.right === true,
    );
    if (objection) objection.ariaPressed = String(claim.disputed);
  }
  show();
  return h(
    "div",
    { class: `note ${claim.truth}`, tabindex: -1 },
    h("div", { class: "note-head" }, stamp(claim.truth, claim.number), guess, objection),
    claim.note && h("p", {}, claim.note),
    claim.citation && source(claim.citation),
    kin,
    problem,
  );
}

function source({ text, title, scene, url, revision, licence, retold }) {
  const name = /^https?:\/\//i.test(url) ? h("a", { href: url, target: "_blank", rel: "noreferrer" }, title) : title;
  const terms = [scene, revision && `版 ${revision}`, licence].filter(Boolean).map((each) => `・${each}`);
  return [h("blockquote", {}, text), h("p", { class: "source" }, retold ? "Sonna による要約です。もとの資料：" : "出典：", name, terms)];
}
