// @ts-check
// The chat's microphone: the viewer's first words stop her, and the whole utterance is sent.

/** @import { Utterance } from "../shared/microphone.js" */
import { fill, h } from "../shared/dom.js";
import { LAG_MS, withoutEcho } from "../shared/echo.js";
import { canListen, CONSENT, createMicrophone } from "../shared/microphone.js";
import { openSheet } from "./sheet.js";

const LISTENING = "聞いています…";
const KEPT_LINES = 20;

/** @returns {Promise<boolean>} */
function ask() {
  const sheet = openSheet(
    CONSENT.title,
    CONSENT.text.map((text) => h("p", {}, text)),
    h("button", { class: "primary wide", onclick: () => sheet.close("agreed") }, CONSENT.action),
    h("button", { class: "wide", autofocus: true, onclick: () => sheet.close() }, "やめる"),
  );
  return new Promise((resolve) => sheet.addEventListener("close", () => resolve(sheet.returnValue === "agreed")));
}

/**
 * @param {object} options
 * @param {() => boolean} options.isSpeaking
 * @param {() => void} options.onSpeech
 * @param {(text: string) => void} options.onSaid
 * @param {AbortSignal} options.signal
 */
export function createDictation({ isSpeaking, onSpeech, onSaid, signal }) {
  /** @type {{text: string, until: number}[]} */
  let sounded = [];
  let own = { since: 0, text: "" };
  const [caption, problem] = [h("p", { class: "caption", hidden: true }), h("div")];
  const microphone = createMicrophone({ ask, onHeard, onState, signal });

  /** @param {boolean} listening @param {string} [words] */
  function onState(listening, words) {
    fill(caption, LISTENING).hidden = !listening;
    fill(problem, words && h("p", { class: "alert", role: "alert" }, words));
  }

  /** @param {Utterance} utterance */
  function onHeard({ text, final, since }) {
    const spoken = sounded.filter(({ until }) => until > since - LAG_MS).map((line) => line.text);
    // Once it has stopped her it is the viewer's, even if it goes on to quote her.
    const known = own.since === since && own.text ? text.indexOf(own.text) : -1;
    const said = known >= 0 ? text.slice(known) : withoutEcho({ text, final }, spoken.join(""), isSpeaking());
    own = { since, text: said };
    fill(caption, final || !said ? LISTENING : said);
    if (said && final) onSaid(said);
    else if (said) onSpeech();
  }

  return {
    button: canListen && microphone.element,
    status: [problem, caption],
    close: microphone.close,
    /** @param {{text: string} | null} line The one that has begun to sound, or null when it has ended. */
    sounding(line) {
      for (const each of sounded) each.until = Math.min(each.until, Date.now());
      if (line) sounded = [...sounded.slice(-KEPT_LINES), { text: line.text, until: Infinity }];
    },
  };
}
