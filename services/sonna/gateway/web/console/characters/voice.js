// @ts-check
// A character's voice, which is heard as it stands in the form.

/** @import { Api, Schemas } from "../../shared/api.js" */
import { fill, h } from "../../shared/dom.js";
import { field } from "../widgets.js";
import { engineName } from "../words.js";
import { refusal } from "./words.js";

/** @typedef {Schemas["Character"]} Character */
/** @typedef {Character["voice"]} Voice */

/** @type {{ key: "half_tone" | "timbre" | "speed", label: string, min: number, max: number, step: number, engines: string[] }[]} */
const SLIDERS = [
  { key: "half_tone", label: "高さ", min: -24, max: 12, step: 0.5, engines: ["openjtalk"] },
  { key: "timbre", label: "太さ", min: -1, max: 1, step: 0.05, engines: ["openjtalk"] },
  { key: "speed", label: "速さ", min: 0.5, max: 2, step: 0.05, engines: ["openjtalk", "voicevox", "aivisspeech"] },
];
/** @type {{ key: "voicevox" | "aivisspeech" | "gemini", label: string, type: string }[]} */
const SPEAKERS = [
  { key: "voicevox", label: "VOICEVOX のスタイル ID", type: "number" },
  { key: "aivisspeech", label: "AivisSpeech のスタイル ID", type: "number" },
  { key: "gemini", label: "Gemini の声の名前", type: "text" },
];

/**
 * @param {Api} api
 * @param {Voice} saved
 * @param {string} engine The one that speaks in new sessions.
 * @param {() => Character} draft
 */
export function voiceFields(api, saved, engine, draft) {
  // A slider rounds what it is given, so a value counts only once its control has been used.
  const voice = { ...saved };
  const text = h("input", { maxlength: 200, placeholder: "空欄なら、名前を名乗ります", oninput: (/** @type {Event} */ event) => event.stopPropagation() });
  const player = h("audio", { hidden: true });
  const status = h("span", { class: "muted", role: "status" });
  const failure = h("p", { class: "alert full", role: "alert" });
  let asking = new AbortController();
  player.addEventListener("ended", () => fill(status));

  async function listen() {
    asking.abort();
    const { signal } = (asking = new AbortController());
    fill(failure);
    fill(status, "声を作っています…");
    try {
      const character = draft();
      const words = text.value.trim() || (await api.post("/v1/characters/preview", character, { signal })).lines[0];
      const answer = await api.request("POST", "/v1/characters/voice", { character, text: words }, { signal });
      URL.revokeObjectURL(player.src);
      player.src = URL.createObjectURL(await answer.blob());
      await player.play();
      fill(status, `「${words}」`);
    } catch (error) {
      if (signal.aborted) return;
      fill(status);
      fill(failure, "声を出せませんでした。", error instanceof DOMException ? "ブラウザで音の再生を許可してください。" : refusal(error));
    }
  }

  const sliders = SLIDERS.map(({ key, label, engines, ...range }) => {
    const input = h("input", { type: "range", ...range, value: voice[key], onchange: listen });
    const shown = h("small", { "aria-hidden": "true" }, String(voice[key]));
    input.addEventListener("input", () => fill(shown, String((voice[key] = input.valueAsNumber))));
    const element = field(label, input);
    element.append(shown);
    return { element, used: engines.includes(engine) };
  });
  const speakers = SPEAKERS.map(({ key, label, type }) => {
    const input = h("input", { type, value: voice[key] });
    const read = () => (type === "number" ? input.valueAsNumber : input.value.trim());
    input.addEventListener("input", () => Object.assign(voice, { [key]: input.value.trim() ? read() : null }));
    return { element: field(label, input), used: key === engine };
  });
  const elements = (/** @type {boolean} */ wanted) => [...sliders, ...speakers].filter(({ used }) => used === wanted).map(({ element }) => element);
  const fields = [
    h("p", { class: "muted full" }, `音声エンジン：${engineName(engine)}。つまみを動かすと、保存する前の声をすぐに聞けます。`),
    h("div", { class: "whole voice" }, elements(true)),
    h("div", { class: "full" }, field("試しに読む文", text), h("p", { class: "row" }, h("button", { type: "button", onclick: listen }, "声を聞く"), status), player),
    failure,
    h("details", { class: "whole" }, h("summary", null, "ほかの音声エンジンの設定"), h("div", { class: "voice" }, elements(false))),
  ];
  return { fields, read: () => ({ ...voice }) };
}
