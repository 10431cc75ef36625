// The conversation as it is shown. Like the log, it keeps of each line only what was heard.

import { fill, h, slice } from "../shared/dom.js";
import { speech, viewerSpeech } from "./frame.js";

// The composer writes a whole answer at once, which reads better a line at a time.
const BEAT_MS = 450;

function appear(element, wait) {
  if (!wait) return;
  element.classList.add("fresh");
  element.style.setProperty("--wait", wait);
}

export function createTranscript({ cast, info }) {
  const said = h("div", { class: "said", role: "log", "aria-label": "会話" });
  const unsent = h("div", { class: "said unsent" });
  const messages = new Set();
  const sending = new Map();
  const lines = new Map();
  const known = new Map();
  let turn = null;
  let nextBeat = 0;

  function nextWait() {
    const now = performance.now();
    nextBeat = Math.min(Math.max(nextBeat + BEAT_MS, now), now + 4 * BEAT_MS);
    return `${nextBeat - now}ms`;
  }

  function signOf(writer) {
    if (writer !== "composer") return null;
    const standIn = info.writer !== "offline";
    const title = `${standIn ? "モデルが応答しなかったため" : "AI モデルを使わずに"}、作品の資料から組み立てた台詞です`;
    return h(
      "span",
      { class: `sign ${standIn ? "stand-in" : ""}`, title },
      standIn ? "内蔵の台詞で代役" : "内蔵の台詞",
    );
  }

  function dropUnsent(test) {
    const found = [...sending.values()].find(test);
    found?.element.remove();
    sending.delete(found?.key);
  }

  return {
    element: h("div", {}, said, unsent),

    queued({ key, text }) {
      sending.set(key, { key, text, element: unsent.appendChild(viewerSpeech("", text)) });
    },
    accepted({ key }, id) {
      if (messages.has(id)) dropUnsent((each) => each.key === key);
    },
    refused: ({ key }) => dropUnsent((each) => each.key === key),

    message({ id, viewer, text }) {
      messages.add(id);
      dropUnsent((each) => each.text === text);
      if (!text) return;
      said.append(viewerSpeech(viewer.name, text));
      turn = null;
    },

    line(line) {
      known.set(line.id, line);
      if (!line.text || lines.has(line.id)) return;
      const element = h("p", { class: "line" }, line.text);
      const wait = line.settled ? null : nextWait();
      appear(element, wait);
      if (turn?.id !== line.turn || !turn.element.isConnected) {
        const character = cast.find(({ id }) => id === line.character) ?? { id: line.character, name: line.speaker };
        turn = { id: line.turn, ...speech(character, line.emotion) };
        appear(turn.element, wait);
        said.append(turn.element);
      }
      if (!turn.sign && (turn.sign = signOf(line.writer))) turn.element.querySelector(".speaker").append(turn.sign);
      turn.element.append(element);
      turn.face.setEmotion(line.emotion);
      lines.set(line.id, { element, text: line.text, face: turn.face });
    },

    /** Uncovers a line in step with its voice. The rest holds its place, so that the bubble does not grow. */
    spoken(id, chars, mouth = "n") {
      const shown = lines.get(id);
      shown?.face.setMouth(mouth);
      if (!shown || shown.settled || shown.chars === chars) return;
      shown.chars = chars;
      shown.element.ariaBusy = "true";
      fill(shown.element, slice(shown.text, 0, chars), h("span", { class: "unspoken" }, slice(shown.text, chars)));
    },

    settled({ line: id, state, heard_chars, text: corrected }) {
      if (corrected && known.has(id) && !lines.get(id)?.element.isConnected) {
        lines.delete(id);
        this.line({ ...known.get(id), text: corrected, settled: true });
      }
      const shown = lines.get(id);
      if (!shown) return;
      const { element, text } = Object.assign(shown, { settled: true, text: corrected ?? shown.text });
      const owner = element.parentElement;
      element.ariaBusy = null;
      if (state === "partial") fill(element, slice(text, 0, heard_chars), "――");
      else if (state === "unheard") element.remove();
      else if (corrected || shown.chars !== undefined) fill(element, text);
      if (owner && !owner.querySelector(".line")) owner.remove();
    },
  };
}
