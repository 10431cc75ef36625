// @ts-check
// A model that fails: what is wrong, and the ways to mend it.

/** @import { Api, Schemas } from "../shared/api.js" */
import { fill, h } from "../shared/dom.js";
import { openKey } from "./key.js";
import { oneAtATime } from "./sheet.js";

/**
 * Only the operator has `mending`, since a visitor can mend nothing.
 * @param {Schemas["Explanation"]} outage
 * @param {{ api: Api, setup: Schemas["Installation"], onChange: (setup: Schemas["Installation"]) => unknown } | null} mending
 * @param {...unknown} further More ways out, beside the buttons.
 */
export function outageAlert(outage, mending, ...further) {
  const alert = h("div", { class: "alert warn outage", role: "alert" }, h("p", {}, h("b", {}, outage.text)));
  if (!mending) return alert;
  const { api, setup, onChange } = mending;
  const result = h("span", {});
  const tryAgain = oneAtATime(async () => {
    fill(result, "試しています…");
    try {
      const now = await api.post("/v1/setup/trial");
      fill(result, now.outages.length > 0 && "まだ使えません。");
      await onChange(now);
    } catch (error) {
      fill(result, error.message);
    }
  });
  const wantsKey = outage.kind === "key" && outage.model.startsWith("gemini:");
  alert.append(
    h("p", {}, outage.mend),
    h(
      "div",
      { class: "chips" },
      wantsKey && h("button", { onclick: () => openKey(api, setup, onChange) }, "キーを入れ直す"),
      h("button", { onclick: tryAgain }, "もう一度ためす"),
      further,
      result,
    ),
  );
  return alert;
}

/**
 * A place whose content is rebuilt only when `state` differs, so that the focus stays and nothing is announced twice.
 * @returns {{ element: HTMLElement, show: (state: unknown, build: () => unknown) => void }}
 */
export function slot() {
  const element = h("div", { class: "slot" });
  let shown = "";
  return {
    element,
    show(state, build) {
      if (shown === (shown = JSON.stringify([state]))) return;
      fill(element, state ? build() : null);
    },
  };
}
