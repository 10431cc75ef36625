// The rewatch checklist: what was claimed, unmarked, to tick here or on paper.

import { fill, h } from "../shared/dom.js";
import { addressOf, screen } from "./frame.js";
import { createTicks } from "./ticks.js";
import { trouble } from "./trouble.js";

const CHOICES = [
  ["true", "○", "ほんと"],
  ["lie", "✕", "うそ"],
];
const SAVING = { saving: "保存しています…", saved: "保存しました", waiting: "つながりしだい保存します" };

export async function checklistScreen(session) {
  const { id, path, api, info } = session;
  const { claims } = await api.get(`${path}/quiz`);
  if (!claims.length) return screen(session, "checklist", nothingYet(id));
  const locked = !info.open && !info.fault;
  const [count, saving, problem] = [h("b"), h("span", { class: "muted", role: "status" }), h("div")];
  const ticks = createTicks(session, {
    onState: (state) => fill(saving, SAVING[state]),
    onRefused: (error) => (
      fill(saving),
      fill(problem, trouble(error))
    ),
  });
  const guesses = new Map(claims.map((claim) => [claim.id, claim.guess]));
  if (!locked) for (const entry of Object.entries(ticks.unsaved())) guesses.set(...entry);
  const recount = () => fill(count, `${[...guesses.values()].filter(Boolean).length} / ${claims.length} 予想ずみ`);

  function item(claim, place) {
    const show = () =>
      buttons.forEach((button) => (button.ariaPressed = String(button.value === guesses.get(claim.id))));
    const tick = (guess) => {
      guesses.set(claim.id, guesses.get(claim.id) === guess ? null : guess);
      ticks.set(claim.id, guesses.get(claim.id));
      show();
      recount();
    };
    const buttons = CHOICES.map(([value, mark, label]) =>
      h(
        "button",
        { value, disabled: locked, onclick: () => tick(value) },
        h("span", { "aria-hidden": "true" }, mark),
        label,
      ),
    );
    show();
    return h(
      "li",
      {},
      h("p", { id: `claim-${place}` }, claim.text, h("small", {}, claim.speaker)),
      h("div", { class: "ticks", role: "group", "aria-labelledby": `claim-${place}` }, buttons),
    );
  }

  const scenes = new Map();
  claims.forEach((claim, place) => scenes.set(claim.scene, [...(scenes.get(claim.scene) ?? []), item(claim, place)]));
  recount();
  if (!locked) ticks.save();
  return screen(
    session,
    "checklist",
    h(
      "main",
      { class: "leaf" },
      h(
        "div",
        { class: "leaf-head" },
        h("h2", {}, "たしかめリスト"),
        h("button", { class: "unprinted", onclick: () => print() }, "印刷する"),
        h(
          "p",
          { class: "muted" },
          "会話に出てきた話を、物語の順に並べました。作品を見返しながら、ほんとかうそか、印をつけてください。",
          h("span", { class: "unprinted" }, "印は保存されるので、何日かけても大丈夫です。"),
        ),
      ),
      [...scenes].map(([scene, items]) =>
        h("section", {}, h("h3", {}, scene ?? "そのほか"), h("ul", { class: "claims" }, items)),
      ),
      h(
        "div",
        { class: "leaf-foot unprinted" },
        problem,
        h("p", {}, count, saving),
        h("a", { class: "button primary", href: addressOf(id, "reveal") }, "答え合わせへ"),
      ),
    ),
  );
}

const nothingYet = (id) =>
  h(
    "main",
    { class: "dead-end" },
    h("h2", {}, "たしかめる話は、まだありません"),
    h("p", {}, "好きな場面の話をすると、聞いた話がここに並びます。"),
    h("a", { class: "button primary", href: addressOf(id, "talk") }, "おしゃべりにもどる"),
  );
