// Captions. A voiced line appears as it is heard, and a guest's words at once.

import { colourOf } from "../shared/characters.js";
import { fill, h } from "../shared/dom.js";

const LINGER_MS = 3500;
const READ_CHARS_PER_S = 8;

export const readingMs = (text) => LINGER_MS + (1000 * [...text].length) / READ_CHARS_PER_S;

/** A speaker's balloon, under the comments that it answers. */
export function balloon({ character, speaker, role, turn }, quotes, text) {
  return h(
    "div",
    { class: `caption ${role}`, "data-turn": turn, style: { "--speaker": character ? colourOf(character) : "#555566" } },
    h("div", { class: "comments" }, quotes),
    h("div", { class: "balloon" }, h("bdi", { class: "speaker" }, speaker), text),
  );
}

export function takeDown(element, turn) {
  for (const caption of element.querySelectorAll(".caption")) if (caption.dataset.turn === turn) caption.remove();
}

/** The part of a line that has not sounded yet is laid out but invisible, so that no word jumps. */
export function voicedCaptions(element, balloonFor) {
  const said = h("span", { class: "said" });
  const unsaid = h("span", { class: "unsaid" });
  const text = h("p", { class: "text" }, said, unsaid);
  let turn, timer, letters, shown;

  return {
    start(line) {
      clearTimeout(timer);
      if (turn !== line.turn || !element.contains(text)) fill(element, balloonFor(line, text));
      [turn, letters, shown] = [line.turn, [...line.text], null];
      text.classList.remove("cut");
      this.advance(0);
    },

    advance(chars) {
      if (chars === shown) return;
      shown = chars;
      said.textContent = letters.slice(0, chars).join("");
      unsaid.textContent = letters.slice(chars).join("");
      // A line too long for its balloon scrolls a row at a time.
      const row = parseFloat(getComputedStyle(text).lineHeight);
      text.scrollTop = Math.ceil((said.offsetHeight - text.clientHeight) / row - 0.1) * row;
    },

    end() {
      text.classList.toggle("cut", shown < letters.length);
      unsaid.textContent = "";
      timer = setTimeout(() => text.closest(".caption")?.remove(), LINGER_MS);
    },
  };
}

export function showGuest(element, { name, text }) {
  const caption = balloon({ speaker: name || "ゲスト", role: "guest" }, [], h("p", { class: "text" }, text));
  fill(element, caption);
  setTimeout(() => caption.remove(), readingMs(text));
}
