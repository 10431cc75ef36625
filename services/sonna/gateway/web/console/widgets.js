// The small parts that the console's views share.

import { detail } from "../shared/detail.js";
import { $, fill, h } from "../shared/dom.js";

const drawn = new WeakMap();
let toastTimer;
let fields = 0;

/**
 * Shows `items` as the children of `list`, and draws again only those that changed, so that a click, a selection and
 * the keyboard's focus all outlast a tick. An item is known by its `id`, or else by its place.
 */
export function keyed(list, items, draw) {
  const before = drawn.get(list) ?? new Map();
  const focused = list.contains(document.activeElement) && document.activeElement;
  const after = new Map();
  items.forEach((item, index) => {
    const [key, json] = [item.id ?? index, JSON.stringify(item)];
    after.set(key, before.get(key)?.json === json ? before.get(key) : { json, node: draw(item) });
  });
  const focusedKey = [...before].find(([, { node }]) => focused && node.contains(focused))?.[0];
  for (const [key, { node }] of before) if (after.get(key)?.node !== node) node.remove();
  [...after.values()].forEach(({ node }, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  drawn.set(list, after);
  if (focused && document.activeElement !== focused) {
    const twin = after.get(focusedKey)?.node.querySelector(`[data-action="${focused.dataset.action}"]:enabled`);
    (twin ?? list.closest("[tabindex]")).focus({ preventScroll: true });
  }
}

/** As `keyed`, for an element with one child. */
export const redraw = (element, data, draw) => keyed(element, [{ data }], () => draw(data));

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function heading(title, ...beside) {
  document.title = `${title} - Sonna 配信卓`;
  return [h("h1", null, title), ...beside];
}

export const badge = (text, tone = "") => h("span", { class: `badge ${tone}` }, text);

export const small = (label, attributes) => h("button", { type: "button", class: "small", ...attributes }, label);

export const options = (pairs) => pairs.map(([value, label]) => h("option", { value }, label));

export function field(label, control, hint) {
  control.id = `field-${++fields}`;
  const note = hint && h("small", { id: `${control.id}-hint` }, hint);
  if (note) control.setAttribute("aria-describedby", note.id);
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, note);
}

export function panel(name, title, beside, ...body) {
  const head = h("div", { class: "panel-head" }, h("h2", { id: `${name}-title` }, title), beside);
  const scrolling = h("div", { class: "panel-body", tabindex: 0, role: "group", "aria-label": `${title}の中身` }, body);
  return h("section", { class: `panel ${name}`, "aria-labelledby": `${name}-title` }, head, scrolling);
}

export function table(label, heads, body) {
  const head = h("thead", null, h("tr", null, heads.map((text) => h("th", { scope: "col" }, text))));
  return h("div", { class: "table", tabindex: 0, role: "group", "aria-label": label }, h("table", null, head, body));
}

export const figures = (pairs) =>
  h("dl", { class: "figures" }, pairs.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value))));

export const problem = (error) => [error.message, detail(error.detail)];

export const isRefusal = (error) => error.status === 401 || error.status === 403;

export function toast(content, { failed = false } = {}) {
  clearTimeout(toastTimer);
  fill($("#toast"), content).classList.toggle("failed", failed);
  toastTimer = setTimeout(() => fill($("#toast")), failed ? 10_000 : 2500);
}

/** Resolves with whether `action`, if there is one, was chosen. The safe button has the focus. */
export function dialog(title, body, action) {
  const closer = (label, value, more) => h("button", { onclick: () => box.close(value), ...more }, label);
  const box = h(
    "dialog",
    { "aria-label": title },
    h("h2", null, title),
    body,
    h("p", { class: "row end" }, closer(action ? "やめる" : "閉じる", "", { autofocus: true }), action && closer(action, "yes", { class: "primary" })),
  );
  document.body.append(box);
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", () => (box.remove(), resolve(box.returnValue === "yes"))));
}

/** The address holds a token, so it is shown only where the browser gives no clipboard, as on plain HTTP. */
export async function copyStageAddress(path) {
  const address = new URL(path, location.origin).href;
  try {
    await navigator.clipboard.writeText(address);
    toast("コピーしました。OBS のブラウザソースに貼り付けてください。");
  } catch {
    const input = h("input", { readonly: true, value: address, onfocus: () => input.select() });
    dialog("ステージの URL", field("OBS のブラウザソースに貼り付けてください", input, "この URL は配信に映さないでください。"));
    input.focus();
  }
}

/** Calls never overlap, and those made meanwhile are served by one more run. */
export function oneAtATime(work) {
  let running = null;
  let again = false;
  async function drain() {
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    again = true;
    return (running ??= drain());
  };
}
