// The box that the viewer types in. What is in it outlasts a reload.

import { h, isComposing } from "../shared/dom.js";
import { recall, remember } from "./memory.js";

const MAX_CHARS = 2000;

export function createMessageBox(id, onSend, beside) {
  const excess = h("p", { class: "alert", role: "alert" });
  const box = h("textarea", {
    rows: 1,
    "aria-label": "メッセージ",
    placeholder: "好きな場面の話をどうぞ",
    enterkeyhint: "send",
    oninput: changed,
    onkeydown(event) {
      if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
      event.preventDefault();
      form.requestSubmit();
    },
  });
  const form = h("form", { class: "message-box", onsubmit: submit }, box, beside, h("button", { class: "primary" }, "送る"));

  function fit() {
    const over = [...box.value.trim()].length - MAX_CHARS;
    excess.textContent =
      over > 0
        ? `一度に送れるのは ${MAX_CHARS.toLocaleString("ja")} 字までです。あと ${over.toLocaleString("ja")} 字けずってください。`
        : "";
    box.style.height = "auto";
    box.style.height = `${box.scrollHeight + 2}px`;
  }

  function changed() {
    remember(id, { draft: box.value });
    fit();
  }

  function submit(event) {
    event.preventDefault();
    const text = box.value.trim();
    if (!text || excess.textContent) return;
    box.value = "";
    onSend(text);
    changed();
    box.focus();
  }

  box.value = recall(id).draft ?? "";
  return {
    element: [excess, form],
    input: box,
    /** A phone's keyboard would cover the scenes to start from, so only a desktop gets the focus. */
    ready() {
      fit();
      if (matchMedia("(pointer: fine)").matches) box.focus({ preventScroll: true });
    },
    giveBack(text) {
      box.value = [text, box.value].filter(Boolean).join("\n");
      changed();
    },
  };
}
