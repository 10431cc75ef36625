// Viewers' comments: kept until they are answered, and shown only then.

import { h } from "../shared/dom.js";
import { amountOf } from "../shared/gifts.js";

const KEPT = 5000;
const QUOTED = 3;

export const nameOf = (viewer) => viewer.name || "名無し";

export function createComments(within) {
  const messages = new Map();

  return {
    add(message) {
      messages.set(message.id, message);
      if (messages.size > KEPT) messages.delete(messages.keys().next().value);
    },

    /** A comment that was deleted, or whose writer was banned, leaves the screen at once. */
    withdraw(id) {
      messages.delete(id);
      for (const quote of within.querySelectorAll(".comment")) if (quote.dataset.message === id) quote.remove();
    },

    quote(ids) {
      const answered = ids.map((id) => messages.get(id)).filter((message) => message?.text || message?.gift);
      return answered.slice(0, QUOTED).map(({ id, viewer, text, gift }) =>
        h(
          "p",
          { class: gift ? "comment with-gift" : "comment", "data-message": id },
          h("bdi", { class: "who" }, nameOf(viewer)),
          gift && h("bdi", { class: "amount" }, amountOf(gift)),
          h("bdi", { class: "words" }, text),
        ),
      );
    },
  };
}
