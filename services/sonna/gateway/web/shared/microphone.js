// @ts-check
// A button that turns speech into text with the browser's own recogniser. Sonna never gets the audio.

import { h, svg } from "./dom.js";

/**
 * The part of the Web Speech API that is used here, which TypeScript's library lacks.
 * @typedef {object} Recogniser
 * @property {string} lang
 * @property {boolean} interimResults
 * @property {() => void} start
 * @property {() => void} stop
 * @property {() => void} abort
 * @property {((event: {results: SpeechRecognitionResultList}) => void) | null} onresult
 * @property {((event: {error: string}) => void) | null} onerror
 * @property {(() => void) | null} onend
 */

/** @typedef {{text: string, final: boolean, since: number}} Utterance `since` is when its first word came, by `Date.now`. */

const browser = /** @type {Record<string, (new () => Recogniser) | undefined>} */ (/** @type {unknown} */ (window));
const Recognition = browser.SpeechRecognition ?? browser.webkitSpeechRecognition;

export const canListen = Recognition !== undefined;
export const CONSENT = {
  title: "マイクを使いますか",
  text: [
    "マイクの音声は、文字にするためにブラウザの提供元へ送られます（Chrome は Google、Edge は Microsoft、Safari は Apple）。Sonna に届くのは文字だけで、記録に残ります。",
    "イヤホンを使うと、キャラクターの声と取り違えません。",
  ],
  action: "同意して使う",
};
export const UNSUPPORTED = "このブラウザには音声認識がありません。Chrome、Edge、Safari のどれかで開いてください。";

const AGREED = "sonna.microphone.agreed.v1";
/** A recogniser that ends as soon as it starts must not be started in a tight loop. */
const SHORTEST_MS = 500;
const INSECURE = "マイクは、https か localhost のアドレスでしか使えません。そのアドレスで開き直してください。";
const STOPPED = "音声認識が止まりました。ほかのタブでマイクを使っていないか確かめて、もう一度押してください。";
/** @type {Record<string, string>} */
const FAILURES = {
  "not-allowed": "マイクの使用が許可されていません。アドレスバーのサイト設定でマイクを許可して、もう一度押してください。",
  "service-not-allowed": "音声認識が許可されていません。ブラウザか端末の設定で、音声入力をオンにしてください。",
  "audio-capture": "マイクが見つかりません。つながっているか、ほかのアプリが使っていないか確かめてください。",
  network: "音声認識のサーバーにつながりません。インターネット接続を確かめてください。つながっているなら、Chrome、Edge、Safari で試してください。",
  "language-not-supported": "このブラウザは日本語を聞き取れません。Chrome で開いてください。",
};
const ICON = "M12 3a3 3 0 0 0-3 3v6a3 3 0 0 0 6 0V6a3 3 0 0 0-3-3zM5 11v1a7 7 0 0 0 14 0v-1M12 19v3";

/** @param {() => Promise<boolean>} ask */
async function hasAgreed(ask) {
  try {
    if (localStorage.getItem(AGREED)) return true;
  } catch {
    // Without storage, it asks each time.
    return ask();
  }
  const agreed = await ask();
  try {
    if (agreed) localStorage.setItem(AGREED, "true");
  } catch {
    // The same where storage is full.
  }
  return agreed;
}

/**
 * It listens from one press to the next, an utterance at a time. Each one that has words ends with one `final`.
 * @param {object} options
 * @param {() => Promise<boolean>} options.ask Shows `CONSENT`, before the first use in this browser.
 * @param {(utterance: Utterance) => void} options.onHeard
 * @param {(listening: boolean, problem?: string) => void} options.onState
 * @param {AbortSignal} options.signal
 */
export function createMicrophone({ ask, onHeard, onState, signal }) {
  /** @type {Recogniser | null} */
  let current = null;
  const icon = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICON }));
  const attributes = { type: "button", class: "microphone", "aria-label": "マイク", title: "マイク", "aria-pressed": "false" };
  /** @type {HTMLButtonElement} */
  const element = h("button", { ...attributes, onclick: toggle }, icon);

  /** @param {string} [problem] */
  function showState(problem) {
    element.ariaPressed = String(current !== null);
    onState(current !== null, problem);
  }

  function listen() {
    if (!Recognition) return;
    const recogniser = (current = Object.assign(new Recognition(), { lang: "ja-JP", interimResults: true }));
    const startedAt = Date.now();
    let [text, since] = ["", 0];
    recogniser.onresult = ({ results }) => {
      text = Array.from(results, (result) => result[0].transcript).join("").trim();
      if (text) onHeard({ text, final: false, since: (since ||= Date.now()) });
    };
    recogniser.onerror = ({ error }) => {
      if (error === "no-speech" || current !== recogniser) return;
      current = null;
      showState(FAILURES[error] ?? STOPPED);
    };
    recogniser.onend = () => {
      if (text) onHeard({ text, final: true, since });
      setTimeout(() => current === recogniser && listen(), startedAt + SHORTEST_MS - Date.now());
    };
    recogniser.start();
  }

  async function toggle() {
    if (current) {
      current.stop();
      current = null;
    } else if (!isSecureContext) {
      return showState(INSECURE);
    } else if ((await hasAgreed(ask)) && !signal.aborted && !current) {
      listen();
    }
    showState();
  }

  /** Stops at once, and drops what was being said. */
  function close() {
    if (!current) return;
    current.onresult = current.onend = current.onerror = null;
    current.abort();
    current = null;
    showState();
  }

  signal.addEventListener("abort", close);
  return { element, close };
}
