// @ts-check
// The characters, and the ways to add one: by hand, or from a card.

/** @import { Api, Schemas } from "../../shared/api.js" */
import { createFigure } from "../../shared/characters.js";
import { fill, h } from "../../shared/dom.js";
import { detail } from "../../shared/detail.js";
import { badge, heading } from "../widgets.js";
import { castRoleName } from "../words.js";
import { reports } from "./form.js";
import { filePicker } from "./pictures.js";
import { refusal, withinLimit } from "./words.js";

/** @param {{ api: Api }} context */
export async function characterList({ api }) {
  const { characters, broken } = await api.get("/v1/characters");
  const hosts = characters.map(({ character }) => character).filter(({ role, enabled }) => enabled && role === "host");
  const lead = hosts.find(({ leads }) => leads) ?? hosts[0];
  const failure = h("p", { class: "alert", role: "alert" });
  const progress = h("p", { class: "muted", role: "status" });

  /** @param {File} file */
  async function importCard(file) {
    fill(failure);
    fill(progress, "読み込んでいます…");
    try {
      const imported = await api.post("/v1/characters/cards", withinLimit(file));
      reports.set(imported.character.id, imported.left_out);
      location.hash = `character=${imported.character.id}`;
    } catch (error) {
      fill(failure, `「${file.name}」を読み込めませんでした。`, refusal(error));
    } finally {
      fill(progress);
    }
  }

  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: "#character=" }, "キャラクターを作る"),
      filePicker("カードを読み込む", ".png,.json", importCard),
      h("a", { class: "button quiet push", href: "/" }, "おしゃべりを始める"),
    ),
    h("p", { class: "muted" }, "SillyTavern のキャラクターカード（PNG か JSON）を読み込めます。"),
    failure,
    progress,
    broken.map(({ file, detail: why }) =>
      h("p", { class: "alert warn" }, `${file} を読み込めません。このファイルを直すか、cast フォルダーから出すまで、新しいセッションを始められません。`, detail(why)),
    ),
    h("ul", { class: "characters" }, characters.map((each) => card(each, each.character === lead))),
  );
  return { title: heading("キャラクター"), content };
}

/**
 * @param {Schemas["EditableCharacter"]} listed
 * @param {boolean} leads
 */
function card({ character, origin, pictures }, leads) {
  const { id, name, role, enabled, profile, manner } = character;
  const figure = createFigure({ id, name, pictures }, { crop: "face", still: true });
  return h(
    "li",
    { class: "card" },
    h("span", { class: "face", "aria-hidden": "true" }, figure.element),
    h("h2", null, h("a", { href: `#character=${id}` }, name)),
    h(
      "p",
      { class: "row" },
      badge(castRoleName(role)),
      leads && badge("いま話す相手", "good"),
      !enabled && badge("お休み中", "warn"),
      origin !== "own" && badge(origin === "shipped" ? "標準" : "標準から変更"),
    ),
    h("p", { class: "muted summary" }, profile || manner),
  );
}
