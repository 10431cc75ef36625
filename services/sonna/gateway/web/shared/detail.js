// @ts-check
// The server's own line on a failure, which is English, and so stays folded.

import { h } from "./dom.js";

/** @param {string | null | undefined} text */
export const detail = (text) =>
  text && h("details", { class: "detail" }, h("summary", {}, "詳しい理由（英語）"), h("span", { lang: "en" }, text));
