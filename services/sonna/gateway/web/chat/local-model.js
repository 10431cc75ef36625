// @ts-check
// The model on this PC: its installation, and whether it or the composer writes.

/** @import { Api, Schemas } from "../shared/api.js" */
/** @typedef {Schemas["LocalStatus"]} Status */
import { fill, h } from "../shared/dom.js";
import { slot } from "./outage.js";
import { oneAtATime } from "./sheet.js";

const POLL_MS = 1000;

/** @param {number} bytes */
export const size = (bytes) => (bytes >= 1e9 ? `${(bytes / 1e9).toFixed(1)} GB` : `${Math.round(bytes / 1e6)} MB`);

/**
 * Follows an installation until it ends or `signal` aborts. The element is hidden unless a local model is chosen.
 * @param {Api} api
 * @param {AbortSignal} signal
 * @param {(status: Status) => unknown} onChange Is told each new state, but not each step of a download.
 */
export function localModel(api, signal, onChange) {
  const [words, amount, problem] = [
    h("p", { role: "status" }),
    h("span", { class: "muted" }),
    h("p", { class: "alert" }),
  ];
  const bar = h("progress", { "aria-label": "モデルの準備" });
  const progress = h("div", { class: "progress" }, bar, amount);
  const controls = slot();
  const element = h("div", { class: "local stack", hidden: true }, words, progress, controls.element, problem);
  let [timer, latest, state] = [0, 0, ""];
  signal.addEventListener("abort", () => clearTimeout(timer));

  /** An answer that a later request has overtaken is dropped. @param {Promise<Status>} request */
  async function follow(request) {
    const number = ++latest;
    clearTimeout(timer);
    const status = await request;
    if (number === latest && !signal.aborted) show(status);
  }

  /** @param {Promise<Status>} request */
  async function change(request) {
    fill(problem);
    await follow(request).catch((error) => (fill(problem, error.message), refresh()));
  }

  const poll = () => (timer = setTimeout(refresh, POLL_MS));
  const refresh = () => follow(api.get("/v1/setup/local")).catch((error) => error.passing && !signal.aborted && poll());
  /** @param {string} name */
  const install = (name) => follow(api.put("/v1/setup/local", { name }));

  /** @param {Status} status */
  function show(status) {
    const { busy, chosen, done_bytes: done, total_bytes: total, slow, text } = status;
    element.hidden = !chosen;
    if (words.textContent !== text) fill(words, text).className = status.state === "failed" ? "alert" : "";
    progress.hidden = !busy;
    if (total) Object.assign(bar, { max: total, value: done ?? 0 });
    else bar.removeAttribute("value");
    fill(amount, total ? `${size(done ?? 0)} / ${size(total)}` : null);
    const stopped = !busy && status.state !== "ready";
    controls.show([busy, stopped, slow, status.model?.name], () => controlsFor(status, stopped));
    if (busy) poll();
    if (state !== (state = JSON.stringify([chosen, status.state, status.writes]))) onChange(status);
  }

  /** @param {Status} status @param {boolean} stopped */
  function controlsFor({ busy, slow, wait, model, models }, stopped) {
    /** @param {unknown} label @param {() => Promise<Status>} request */
    const button = (label, request) => h("button", { onclick: oneAtATime(() => change(request())) }, label);
    /** @param {Schemas["OfferedModel"]} other @param {string} label */
    const choosing = ({ name }, label) => button(label, () => api.put("/v1/setup/local", { name }));
    /** @param {{ target: HTMLInputElement }} event */
    const onchange = ({ target }) => change(api.put("/v1/setup/local/wait", { wait: target.checked }));
    const others = models.filter(({ name, fits }) => fits && name !== model?.name);
    return [
      slow &&
        h(
          "label",
          { class: "switch" },
          h("input", { type: "checkbox", checked: wait, onchange }),
          "遅くても、モデルの返事を待つ",
        ),
      (busy || stopped) &&
        h(
          "div",
          { class: "chips" },
          stopped && model && choosing(model, "もう一度ためす"),
          button("やめる", () => api.delete("/v1/setup/local")),
        ),
      others.length > 0 &&
        h(
          "details",
          {},
          h("summary", {}, "ほかのモデル"),
          h(
            "ul",
            { class: "stack" },
            others.map((other) =>
              h(
                "li",
                { class: "chips" },
                choosing(other, `${other.title}（${other.downloaded ? "ダウンロード済み" : size(other.bytes)}）`),
                h("span", { class: "muted" }, `${other.note}（${other.licence}）`),
              ),
            ),
          ),
        ),
    ];
  }

  return { element, show, refresh, install };
}
