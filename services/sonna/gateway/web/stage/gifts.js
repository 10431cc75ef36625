// Gifts stay on screen until their thanks has been heard, and a little longer.

import { h } from "../shared/dom.js";
import { amountOf } from "../shared/gifts.js";
import { nameOf } from "./comments.js";

const SHOWN = 3;
const THANKED_MS = 6000;

export function createGifts(element) {
  const cards = new Map();
  const more = h("p", { class: "more" });

  function arrange() {
    const all = [...cards.values()];
    for (const card of all.slice(0, SHOWN)) if (!card.isConnected) element.append(card);
    more.textContent = `ほか ${all.length - SHOWN} 件`;
    if (all.length > SHOWN) element.append(more);
    else more.remove();
  }

  function remove(id) {
    cards.get(id)?.remove();
    cards.delete(id);
    arrange();
  }

  return {
    add({ id, viewer, gift }) {
      const who = h("bdi", { class: "who" }, nameOf(viewer));
      cards.set(id, h("p", { class: "gift" }, h("bdi", { class: "amount" }, amountOf(gift)), who));
      arrange();
    },

    rename(id, viewer) {
      cards.get(id)?.querySelector(".who").replaceChildren(nameOf(viewer));
    },

    end(id, { linger }) {
      if (!cards.has(id)) return;
      if (!linger) return remove(id);
      cards.get(id).classList.add("thanked");
      setTimeout(() => remove(id), THANKED_MS);
    },

    close: () => cards.clear(),
  };
}
