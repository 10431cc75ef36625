// @ts-check
// One character's editor. Only what was changed is sent, so her file keeps all else.

/** @import { Api, Schemas } from "../../shared/api.js" */
import { ApiError } from "../../shared/api.js";
import { fill, h } from "../../shared/dom.js";
import { dialog, field, heading, oneAtATime, options, toast } from "../widgets.js";
import { castRoleName } from "../words.js";
import { pictureFields } from "./pictures.js";
import { voiceFields } from "./voice.js";
import { LEFT_OUT, refusal } from "./words.js";

/** @typedef {Schemas["Character"]} Character */

/** @type {Character} */
const NEW = {
  ...{ format: 2, id: "new", name: "", reading: null, role: "host", leads: true, enabled: true, joins_every: 5 },
  ...{ manner: "", profile: "", description: "", examples: [], speech: "casual", first_person: "私", endings: [] },
  ...{ phrases: {}, pictures: {}, voice: { half_tone: 0, speed: 1, timbre: 0 } },
};

/**
 * What was left out of a card, by the character who has just been made of it.
 * @type {Map<string, Schemas["ImportedCard"]["left_out"]>}
 */
export const reports = new Map();

/**
 * Forms with changes that are not saved, by character. Coming back finds them as they were left.
 * @type {Map<string, HTMLElement>}
 */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/** @param {{ api: Api, settings: Schemas["ConsoleSettings"], place: URLSearchParams }} context */
export async function characterForm({ api, settings, place }) {
  const id = place.get("character") ?? "";
  const title = heading(id ? "キャラクターの設定" : "新しいキャラクター");
  if (unsaved.has(id)) return { title, content: unsaved.get(id) };
  const { characters } = await api.get("/v1/characters");
  const listed = id ? characters.find(({ character }) => character.id === id) : { character: NEW, origin: "new", pictures: {} };
  if (!listed) throw new ApiError(404);
  const { character: saved, origin } = listed;

  const words = wordFields(saved);
  const pictures = pictureFields(api, saved.pictures ?? {}, listed.pictures);
  const voice = voiceFields(api, saved.voice, settings.voice_engine, draft);
  const read = () => ({ ...words.read(), pictures: pictures.read(), voice: voice.read() });
  const opened = read();
  const failure = h("p", { class: "alert", role: "alert" });

  /** She can be heard before she has a name or a manner. */
  function draft() {
    const fields = read();
    return { ...saved, ...fields, name: fields.name || "ななし", manner: fields.manner || "-", first_person: fields.first_person || "私" };
  }

  const preview = oneAtATime(() => api.post("/v1/characters/preview", draft()).then(words.show, (error) => words.show(refusal(error))));

  function leave() {
    unsaved.delete(id);
    reports.delete(id);
    location.hash = "characters";
  }

  /**
   * @param {() => Promise<unknown>} action
   * @param {string} done
   */
  async function attempt(action, done) {
    content.inert = true;
    try {
      await action();
      toast(done);
      leave();
    } catch (error) {
      fill(failure, refusal(error));
    } finally {
      content.inert = false;
    }
  }

  async function save() {
    await pictures.uploaded();
    const fields = read();
    if (!id) return api.post("/v1/characters", fields);
    return api.put(`/v1/characters/${id}`, { ...changed(opened, fields), voice: { ...changed(opened.voice, fields.voice) } });
  }

  async function remove() {
    const [question, action, done] =
      origin === "own" ? ["このキャラクターを削除しますか？", "削除する", "削除しました。"] : ["標準の設定に戻しますか？", "標準に戻す", "標準に戻しました。"];
    const warning = h("p", null, "いまのファイルは、cast フォルダーの中の .removed に移ります。これまでの会話の記録は残ります。");
    if (await dialog(question, warning, action)) await attempt(() => api.delete(`/v1/characters/${id}`), done);
  }

  const groups = { ...words.groups, 声: voice.fields, 絵: pictures.fields, モデルに伝える設定: words.forModels };
  const content = h(
    "form",
    { class: "page setup character" },
    report(saved),
    Object.entries(groups).map(([legend, fields]) => h("fieldset", { class: "card" }, h("legend", null, legend), h("div", { class: "fields" }, fields))),
    h(
      "div",
      { class: "saving" },
      failure,
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary" }, "保存する"),
        h("button", { type: "button", onclick: leave }, "一覧に戻る"),
        ["own", "overridden"].includes(origin) && h("button", { type: "button", class: "quiet push", onclick: remove }, origin === "own" ? "削除" : "標準に戻す"),
      ),
    ),
  );
  content.addEventListener("input", () => {
    unsaved.set(id, content);
    preview();
  });
  content.addEventListener("submit", (/** @type {Event} */ event) => {
    event.preventDefault();
    attempt(save, "保存しました。次の会話や配信から使われます。");
  });
  preview();
  return { title, content };
}

/**
 * @template {object} T
 * @param {T} before
 * @param {T} after
 */
function changed(before, after) {
  const old = new Map(Object.entries(before));
  return /** @type {T} */ (Object.fromEntries(Object.entries(after).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(old.get(key)))));
}

/** @param {Character} character */
function report({ id, name }) {
  const leftOut = reports.get(id);
  if (!leftOut) return null;
  return h(
    "section",
    { class: "alert good report", "aria-label": "読み込みの結果" },
    h("p", null, h("b", null, `${name}を読み込みました。`), "次の会話から、このキャラクターが話します。"),
    leftOut.length > 0 && [h("p", null, "カードから取り込まなかったもの："), h("ul", null, leftOut.map((part) => h("li", null, LEFT_OUT[part])))],
  );
}

/** @param {Character} saved */
function wordFields(saved) {
  const name = h("input", { value: saved.name, required: true, maxlength: 40, placeholder: "みどり" });
  const reading = h("input", { value: saved.reading, maxlength: 80 });
  const role = h("select", null, options(castRoleName.pairs));
  role.value = saved.role;
  const leads = h("input", { type: "checkbox", checked: saved.leads });
  const enabled = h("input", { type: "checkbox", checked: saved.enabled });
  const profile = h("textarea", { rows: 5, maxlength: 600, placeholder: "山奥に住む仙人。\n年齢：800歳\n好きな食べ物：団子" }, saved.profile);
  const manner = h("textarea", { rows: 3, required: true, maxlength: 2000, placeholder: "物知りで、のんびりしている。古風な言葉で話す。" }, saved.manner);
  const firstPerson = h("input", { value: saved.first_person, required: true, maxlength: 20 });
  const speech = h("select", null, options([["casual", "くだけた言葉"], ["polite", "です・ます"]]));
  speech.value = saved.speech;
  const endings = h("input", { value: saved.endings.join("、"), placeholder: "のじゃ" });
  const examples = h("textarea", { rows: 4 }, saved.examples.join("\n"));
  const description = h("textarea", { rows: 5, maxlength: 4000 }, saved.description);
  const [sample, known] = [h("ul", { class: "sample", "aria-label": "話し方の見本" }), h("small")];
  const full = (/** @type {unknown[]} */ ...children) => h("div", { class: "full" }, children);

  /** @param {Schemas["Preview"] | string} preview What is wrong, where there is none. */
  function show(preview) {
    const { lines, statements } = typeof preview === "string" ? { lines: [preview], statements: null } : preview;
    fill(sample, lines.map((line) => h("li", null, line)));
    if (statements) fill(known, profile.value.trim() && `モデルなしで話せること：${statements.join("／") || "ありません。日本語の短い文で書いてください。"}`);
  }

  const groups = {
    名前とプロフィール: [
      field("名前", name),
      field("読み", reading, "カタカナ。名前を読み間違えるときに入れます。"),
      field("役割", role, "進行役は視聴者に答え、考察役は横から考察を足します。"),
      h("div", { class: "field" }, h("label", { class: "row" }, enabled, "出演する"), h("label", { class: "row" }, leads, "新しい会話では、この進行役が話す")),
      full(field("プロフィール", profile, "自己紹介や、本人への質問の答えになります。文でも、「年齢：17歳」の形でも書けます。"), known),
    ],
    話し方: [
      full(field("性格と話し方", manner)),
      field("一人称", firstPerson),
      field("言葉づかい", speech),
      full(field("語尾", endings, "「のじゃ」「にゃ」「ですわ」など。いくつかあるときは「、」で区切ります。"), sample),
    ],
  };
  const forModels = [
    full(field("せりふの例", examples, "1 行に 1 つ、12 行まで。口調の見本になります。")),
    full(field("くわしい設定", description, "英語でもかまいません。人物の資料として渡すだけなので、ここに指示を書いても、嘘のルールと検査は変わりません。")),
  ];
  const parts = (/** @type {string} */ text, /** @type {RegExp} */ separator) => text.split(separator).map((part) => part.trim()).filter(Boolean);
  const read = () => ({
    name: name.value.trim(),
    reading: reading.value.trim(),
    role: /** @type {Character["role"]} */ (role.value),
    leads: leads.checked && role.value === "host",
    enabled: enabled.checked,
    profile: profile.value.trim(),
    manner: manner.value.trim(),
    first_person: firstPerson.value.trim(),
    speech: /** @type {Character["speech"]} */ (speech.value),
    endings: parts(endings.value, /[、,，\s「」]+|(?<![ぁ-ヶ])[〜～~]/),
    examples: parts(examples.value, /\n/),
    description: description.value.trim(),
  });
  return { groups, forModels, read, show };
}
