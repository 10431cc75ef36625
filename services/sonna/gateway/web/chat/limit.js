// @ts-check
// The spoiler limit: choosing one, and showing the one in force.

/** @import { Api, Schemas } from "../shared/api.js" */
import { fill, h } from "../shared/dom.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { trouble } from "./trouble.js";

// Titles are spoilers themselves, so they are uncovered a few at a time.
const FIRST_STOPS = 6;

/** @typedef {Pick<Schemas["SessionLimit"], "medium" | "scenes" | "parts">} Stops */
/** @typedef {(event: Event, upTo: string) => unknown} Choose */

/** @param {Stops} stops */
export const seenIn = (stops) => (stops.medium === "screen" ? "見た" : "読んだ");

/**
 * The work's parts where it has several, and its scenes otherwise or on request.
 * @param {Stops} stops
 * @param {Choose} choose
 * @param {string} [upTo] The list opens as far as this scene.
 */
export function limitChooser(stops, choose, upTo) {
  const element = h("div", {});
  const scenes = stops.scenes.map(({ id, title }) => ({ title, up_to: id }));
  const known = new Set(scenes.slice(0, scenes.findIndex((scene) => scene.up_to === upTo) + 1).map((each) => each.up_to));
  /** @param {Schemas["ListedPart"][]} choices */
  const list = (choices) => uncovering(choices, known, `もっと先まで${seenIn(stops)}`, choose);
  const byScene = () => fill(element, list(scenes)).querySelector("button")?.focus();
  const finer = stops.parts.length < scenes.length && h("button", { class: "quiet wide", onclick: byScene }, "場面で選ぶ");
  return stops.parts.length > 1 ? fill(element, list(stops.parts), finer) : fill(element, list(scenes));
}

/**
 * @param {Schemas["ListedPart"][]} choices
 * @param {Set<string>} known The scenes that the viewer has seen.
 * @param {string} further
 * @param {Choose} choose
 */
function uncovering(choices, known, further, choose) {
  const list = h("ol", { class: "scenes" });
  const more = h("button", { class: "quiet wide", onclick: () => uncover(FIRST_STOPS)?.focus() }, further);
  /** @param {number} least */
  function uncover(least) {
    const from = list.children.length;
    const buttons = choices
      .slice(from, from + Math.max(least, from / 2))
      .map(({ title, up_to }) =>
        h(
          "button",
          { onclick: (/** @type {Event} */ event) => choose(event, up_to) },
          h("span", {}, title),
          h("small", {}, "まで"),
        ),
      );
    list.append(...buttons.map((button) => h("li", {}, button)));
    more.hidden = list.children.length === choices.length;
    return buttons[0];
  }
  uncover(known.size ? choices.filter((choice) => known.has(choice.up_to)).length : FIRST_STOPS);
  return h("div", {}, list, more);
}

/**
 * A button that names the limit, and opens a sheet to change it.
 * @param {{ api: Api, id: string, info: Schemas["SessionInfo"] }} session
 */
export function createLimitButton({ api, id, info }) {
  const element = h("button", { class: "quiet limit", "aria-haspopup": "dialog", onclick: oneAtATime(open) });

  /** @param {Schemas["Limit"] | null | undefined} limit */
  function show(limit) {
    element.classList.toggle("engaged", Boolean(limit));
    const place = !limit ? "なし" : limit.placed ? `${limit.label}まで` : "どこまでか確認中";
    fill(element, h("span", {}, `ネタバレ防止：${place}`));
  }

  async function open() {
    const title = "どこまで話しますか";
    const now = await api.get(`/v1/sessions/${id}/limit`).catch((error) => void openSheet(title, trouble(error)));
    if (!now) return;
    const status = h("div", {});
    const choose = oneAtATime(async (/** @type {string | undefined} */ upTo) => {
      try {
        show((await api.put(`/v1/sessions/${id}/limit`, { up_to: upTo ?? null })).limit);
        sheet.close();
      } catch (error) {
        fill(status, trouble(error));
      }
    });
    const seen = seenIn(now);
    const sheet = openSheet(
      title,
      h("p", { class: "muted" }, `最後に${seen}ところを押してください。会話で「〜まで${seen}」と伝えても変えられます。`),
      status,
      limitChooser(now, choose, now.limit?.placed ? now.limit.up_to : undefined),
      h("button", { class: "wide", onclick: choose }, `最後まで${seen}。制限しない`),
    );
  }

  show(info.limit);
  return { element, show };
}
