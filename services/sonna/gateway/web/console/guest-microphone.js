// @ts-check
// The streamer's microphone: each utterance becomes a guest cue.

/** @import { Schemas } from "../shared/api.js" */
/** @import { Utterance } from "../shared/microphone.js" */
import { fill, h } from "../shared/dom.js";
import { LAG_MS, withoutEcho } from "../shared/echo.js";
import { canListen, CONSENT, createMicrophone, UNSUPPORTED } from "../shared/microphone.js";
import { dialog } from "./widgets.js";

const OFF = "マイクで話すと、ゲストの発言として届きます。";
const LISTENING = "聞いています…";
const STREAMER = "配信者";
const RECENT_TURNS = 3;

/**
 * @param {object} desk
 * @param {(cue: {kind: "guest", text: string, name: string}) => Promise<boolean>} desk.cue
 * @param {(route: string, query?: object) => Promise<unknown>} desk.read Asks the session's history.
 * @param {AbortSignal} desk.signal
 * @param {() => string} name The guest's name as it is typed.
 */
export function guestMicrophone({ cue, read, signal }, name) {
  const [caption, problem] = [h("span", { class: "muted" }, canListen ? OFF : UNSUPPORTED), h("div")];
  const ask = () => dialog(CONSENT.title, CONSENT.text.map((text) => h("p", {}, text)), CONSENT.action);
  const microphone = createMicrophone({ ask, onHeard, onState, signal });
  let sending = Promise.resolve();

  /** @param {boolean} listening @param {string} [words] */
  function onState(listening, words) {
    fill(caption, listening ? LISTENING : OFF);
    fill(problem, words && h("p", { class: "alert", role: "alert" }, words));
  }

  /** @param {Utterance} utterance */
  function onHeard(utterance) {
    fill(caption, utterance.text);
    if (utterance.final) sending = sending.then(() => send(utterance));
  }

  /** @param {Utterance} utterance */
  async function send({ text, since }) {
    // If Sonna cannot be asked, the cue will fail too, and say why.
    const { spoken, speaking } = await playedSince(since).catch(() => ({ spoken: "", speaking: false }));
    const said = withoutEcho({ text, final: true }, spoken, speaking);
    if (!said) fill(caption, `キャラクターの声とみて、送りませんでした：${text}`);
    else if (await cue({ kind: "guest", text: said, name: name() || STREAMER })) fill(caption, `送りました：${said}`);
  }

  /**
   * The stage plays elsewhere, so Sonna is asked what it played. Its clock may differ from this one.
   * @param {number} since
   */
  async function playedSince(since) {
    const asked = Promise.all([read(""), read("/turns", { limit: RECENT_TURNS })]);
    const [{ at }, { turns }] = /** @type {[Schemas["Moment"], Schemas["Turns"]]} */ (await asked);
    const from = Date.parse(at) - (Date.now() - since) - LAG_MS;
    const lines = turns.toReversed().flatMap(({ lines, stages }) => {
      const ended = stages.filter(({ name, end }) => name === "playback" && end && Date.parse(end) > from);
      return lines.filter(({ id, state }) => state === "released" || ended.some(({ line }) => line === id));
    });
    return { spoken: lines.map(({ text }) => text).join(""), speaking: lines.some(({ state }) => state === "released") };
  }

  const row = h("div", { class: "guest-microphone" }, canListen && microphone.element, caption);
  return { element: [row, problem], close: microphone.close };
}
