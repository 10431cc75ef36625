// What is urgent, always in the same place: stop, mute and pause, beside who is speaking.

import { createFigure } from "../shared/characters.js";
import { h } from "../shared/dom.js";
import { redraw, setText, toast } from "./widgets.js";
import { pathName } from "./words.js";

const stopping = (cue) => async () => (await cue({ kind: "stop" })) && toast("いまの発話を止めました。");

/** A long session takes seconds to open for the first time, and a stop cannot wait for that. */
export const loading = (cue) =>
  h("div", { class: "page narrow loading" }, h("p", null, "記録を読み込んでいます…"), h("button", { onclick: stopping(cue) }, "読み込みを待たずに止める"));

export function controls({ about, cue, signal }) {
  let present;

  function urgent(label, key, act, attributes) {
    const shortcut = h("kbd", { "aria-hidden": "true" }, `Alt+${key}`);
    const button = h("button", { onclick: act, "aria-keyshortcuts": `Alt+${key}`, ...attributes }, h("span", null, label), shortcut);
    onShortcut(key, signal, () => button.click());
    return button;
  }

  const stop = urgent("発話を止める", "S", stopping(cue), { class: "primary" });
  const mute = urgent("ミュート", "M", () => cue({ kind: present.desk.muted ? "unmute" : "mute" }));
  const pause = urgent("一時停止", "P", () => cue({ kind: present.desk.paused ? "resume" : "pause" }));
  const [face, speech] = [h("div", { class: "face", "aria-hidden": "true" }), h("div", { class: "speech" })];

  function show({ desk, open }, live) {
    present = live;
    for (const button of [stop, mute, pause]) button.disabled = !live.open;
    for (const [button, on, labels] of [
      [mute, live.desk.muted, ["ミュート", "ミュート解除"]],
      [pause, live.desk.paused, ["一時停止", "再開する"]],
    ]) {
      setText(button.firstChild, labels[Number(on)]);
      button.classList.toggle("engaged", on);
    }
    const speaker = about.cast.find(({ id }) => id === (desk.speaking?.speaker ?? desk.host));
    const idle = !open ? "配信は終わりました" : desk.paused ? "一時停止しています" : "話していません";
    redraw(face, speaker, (character) => createFigure(character, { crop: "face", still: true }).element);
    const next = desk.upcoming && `　次：${about.cast.find(({ id }) => id === desk.upcoming.speaker).name}・${pathName(desk.upcoming.cause)}（${desk.upcoming.ready ? "準備済み" : "準備中"}）`;
    redraw(speech, [speaker.name, desk.speaking, idle, next], ([name, speaking]) =>
      h(
        "p",
        null,
        h("small", null, speaking ? `${name}・${pathName(speaking.cause)}` : name, next),
        h("span", { class: speaking?.line ? "" : "idle" }, speaking ? (speaking.line ?? "準備しています…") : idle),
      ),
    );
  }

  const buttons = h("div", { class: "urgent" }, stop, mute, pause);
  return { element: h("section", { class: "controls", "aria-label": "配信の操作" }, buttons, face, speech), show };
}

/** Alt with a letter, by the key's place, so that it also works while an IME is on. */
export function onShortcut(letter, signal, act) {
  const listener = (event) => {
    if (!event.altKey || event.ctrlKey || event.metaKey || event.code !== `Key${letter}`) return;
    event.preventDefault();
    if (!event.repeat) act();
  };
  addEventListener("keydown", listener, { signal });
}
