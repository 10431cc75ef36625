// @ts-check
// Choosing a model on an OpenAI-compatible server: one that is found running, or one at a typed address.

/** @import { Api, Schemas } from "../shared/api.js" */
/** @typedef {(setup: Schemas["Installation"]) => unknown} OnSaved */
import { fill, h } from "../shared/dom.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { trouble } from "./trouble.js";

const NO_MODELS = "モデルがまだ入っていません。入れてから、もう一度どうぞ。";

/** @param {string} words */
const note = (words) => h("p", { class: "muted" }, words);

/** @param {string} id @param {string} label @param {object} attributes */
function field(id, label, attributes) {
  /** @type {HTMLInputElement} */
  const input = h("input", { id, autocomplete: "off", spellcheck: "false", autocapitalize: "off", ...attributes });
  return { input, element: h("div", { class: "field" }, h("label", { for: id }, label), input) };
}

/** @param {Api} api @param {HTMLElement} status @param {OnSaved} onSaved */
function saver(api, status, onSaved) {
  /** @param {Schemas["ServedModel"]} wanted */
  return async (wanted) => {
    fill(status, note("モデルを試しています…"));
    try {
      onSaved(await api.put("/v1/setup/server", wanted));
    } catch (error) {
      fill(status, trouble(error));
    }
  };
}

/** @param {Schemas["Server"]} server @param {(event: Event, wanted: object) => unknown} choose @param {string} [key] */
function modelsOf({ name, url, models }, choose, key) {
  /** @param {string} model */
  const button = (model) =>
    h("button", { onclick: (/** @type {Event} */ event) => choose(event, { url, model, key }) }, model);
  return h(
    "div",
    { class: "stack" },
    h("h3", {}, `${name} のモデル`),
    models.length ? h("div", { class: "chips models" }, models.map(button)) : note(NO_MODELS),
  );
}

/** @param {Api} api @param {OnSaved} onSaved */
export function openRunningServers(api, onSaved) {
  const [found, status] = [h("div", { class: "stack", "aria-live": "polite" }), h("div", { "aria-live": "polite" })];
  const choose = oneAtATime(saver(api, status, (setup) => (sheet.close(), onSaved(setup))));
  async function search() {
    fill(status);
    fill(found, note("さがしています…"));
    try {
      const { servers } = await api.get("/v1/setup/servers");
      const none = h(
        "p",
        {},
        "見つかりませんでした。Ollama を起動するか、LM Studio でローカルサーバーを開始してください。",
      );
      fill(found, servers.length ? servers.map((server) => modelsOf(server, choose)) : none);
    } catch (error) {
      fill(found, trouble(error));
    }
  }
  const sheet = openSheet(
    "Ollama・LM Studio",
    found,
    status,
    h("button", { onclick: oneAtATime(search) }, "もう一度さがす"),
    note("日本語を話せるモデルを選んでください。LM Studio では、コンテキスト長を 8192 以上にしてください。"),
  );
  search();
}

/** @param {Api} api @param {Schemas["Installation"]} setup @param {OnSaved} onSaved */
export function openServer(api, setup, onSaved) {
  const [found, status] = [h("div"), h("div", { "aria-live": "polite" })];
  const url = field("server-url", "アドレス", {
    required: true,
    inputmode: "url",
    value: setup.server_url,
    placeholder: "http://127.0.0.1:8080/v1",
  });
  const key = field("server-key", "API キー（必要なら）", { type: "password" });
  const model = field("server-model", "モデルの名前（空なら一覧から選ぶ）", {});
  const save = saver(api, status, (now) => (sheet.close(), onSaved(now)));
  const connect = oneAtATime(async () => {
    const address = { url: url.input.value, key: key.input.value };
    const named = model.input.value.normalize("NFKC").trim();
    fill(found);
    if (named) return save({ ...address, model: named });
    fill(status, note("つないでいます…"));
    try {
      fill(found, modelsOf(await api.post("/v1/setup/server/models", address), oneAtATime(save), address.key));
      fill(status, note("使うモデルを押してください。"));
    } catch (error) {
      fill(status, trouble(error));
    }
  });
  const sheet = openSheet(
    "OpenAI 互換のサーバー",
    h(
      "form",
      { class: "stack", onsubmit: connect },
      url.element,
      key.element,
      model.element,
      h("button", { class: "primary" }, "つなぐ"),
    ),
    status,
    found,
    note(
      "一度だけ呼び出して確かめてから、このコンピューターに保存します。次の会話からは、あなたのメッセージと作品の文章がこのサーバーに送られます。",
    ),
  );
}
