// @ts-check
// Which keys stop her: typing, and an Escape that has nothing else to do.

import { isComposing } from "../shared/dom.js";

/**
 * An IME takes Escape to undo a conversion or drop a composition, and reports the result as input. That is neither.
 * @param {HTMLElement} box
 * @param {{onTyping: () => void, onEscape: () => void, signal: AbortSignal}} handlers
 */
export function watchKeys(box, { onTyping, onEscape, signal }) {
  let escaping = false;

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    escaping = event.code === "Escape";
    if (event.key === "Escape" && !isComposing(event) && !document.querySelector("dialog[open]")) onEscape();
  }

  /** @param {Event} event */
  function onInput(event) {
    if (!(event instanceof InputEvent) || escaping) return;
    const dropped = event.inputType === "insertCompositionText" && !event.data;
    if (event.inputType.startsWith("insert") && !dropped) onTyping();
  }

  document.addEventListener("keydown", onKeyDown, { signal });
  document.addEventListener("keyup", () => (escaping = false), { signal });
  box.addEventListener("input", onInput, { signal });
}
