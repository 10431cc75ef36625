// @ts-check
// A character's pictures: one for each emotion, and each again with the mouth open.

/** @import { Api } from "../../shared/api.js" */
import { fill, h } from "../../shared/dom.js";
import { small } from "../widgets.js";
import { refusal, withinLimit } from "./words.js";

const EMOTIONS = { neutral: "ふつう", happy: "うれしい", sad: "かなしい", angry: "おこる", relaxed: "くつろぐ", surprised: "おどろく" };
const SLOTS = Object.entries(EMOTIONS).flatMap(([key, label]) => [
  { key, label },
  { key: `${key}_open`, label: `${label}（口を開く）` },
]);

/**
 * A button that asks for a file. The same file can be chosen twice.
 * @param {string} label
 * @param {string} accept
 * @param {(file: File) => unknown} take
 * @param {string} [name] What it is called where several have one label.
 */
export function filePicker(label, accept, take, name) {
  const input = h("input", { type: "file", accept, class: "visually-hidden", "aria-label": name });
  input.addEventListener("change", () => {
    const [file] = input.files ?? [];
    if (file) take(file);
    input.value = "";
  });
  return h("label", { class: `button picker ${name ? "small" : ""}` }, label, input);
}

/**
 * @param {Api} api
 * @param {Record<string, string>} saved File names by emotion.
 * @param {Record<string, string>} addresses
 */
export function pictureFields(api, saved, addresses) {
  const names = new Map(Object.entries(saved));
  const failure = h("p", { class: "alert full", role: "alert" });
  /** @type {Promise<unknown>} */
  let uploads = Promise.resolve();

  /** @param {{ key: string, label: string }} emotion */
  function slot({ key, label }) {
    const frame = h("div", { class: "frame" });
    const clear = small("外す", { class: "small quiet", "aria-label": `${label}の絵を外す`, onclick: () => change(null, null) });

    /** @param {string | null | undefined} src */
    function show(src) {
      fill(frame, src && h("img", { src, alt: `${label}の絵` }));
      clear.hidden = !src;
    }

    /**
     * @param {string | null} name
     * @param {string | null} src
     */
    function change(name, src) {
      if (name) names.set(key, name);
      else names.delete(key);
      show(src);
      frame.dispatchEvent(new Event("input", { bubbles: true }));
    }

    /** @param {File} file */
    async function upload(file) {
      fill(failure);
      try {
        change((await api.post("/v1/characters/pictures", withinLimit(file))).name, URL.createObjectURL(file));
      } catch (error) {
        fill(failure, `「${file.name}」は使えません。`, refusal(error));
      }
    }

    show(addresses[key]);
    const picker = filePicker("選ぶ", ".png,.jpg,.jpeg,.webp,.gif", (file) => (uploads = uploads.then(() => upload(file))), `${label}の絵を選ぶ`);
    return h("li", null, frame, h("small", null, label), h("div", { class: "row" }, picker, clear));
  }

  const [first, others] = [SLOTS.slice(0, 2), SLOTS.slice(2)];
  const fields = [
    h("p", { class: "muted full" }, "1 枚だけでも使えます。背景が透明な PNG がきれいに映ります。"),
    failure,
    h("ul", { class: "pictures full" }, first.map(slot)),
    h(
      "details",
      { class: "whole", open: others.some(({ key }) => names.has(key)) },
      h("summary", null, "ほかの表情"),
      h("ul", { class: "pictures" }, others.map(slot)),
    ),
  ];
  return { fields, read: () => Object.fromEntries(names), uploaded: () => uploads };
}
