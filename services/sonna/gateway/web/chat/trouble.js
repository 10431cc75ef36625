// Errors, in words for someone who only wanted to chat.

import { detail } from "../shared/detail.js";
import { h } from "../shared/dom.js";

const DEFECT = "このページで問題が起きました。読み込み直してください。";

export function trouble(error) {
  const words = error.status === undefined ? DEFECT : error.message;
  return h("div", { class: "alert" }, h("p", { role: "alert" }, words), detail(error.detail));
}
