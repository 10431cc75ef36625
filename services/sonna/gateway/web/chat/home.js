// The shelf: works to choose from, conversations to go back to, and who writes the lines.

import { createFigure } from "../shared/characters.js";
import { fill, h } from "../shared/dom.js";
import { openAdding } from "./adding.js";
import { eraseButton } from "./erase.js";
import { fetchRemembered, HEADING, rememberedList } from "./remembered.js";
import { LISTED, resuming } from "./resuming.js";
import { openStart } from "./start.js";
import { writerSection } from "./writers.js";

const COVERS = ["#27496d", "#8a3a2a", "#3c5a3e", "#59406b", "#765521", "#22585e"];
const HOW = [
  ["おしゃべり", "好きな場面の話をします。本当の話に、小さな嘘がまざります。"],
  ["たしかめる", "リストを片手に作品を見返して、ほんとかうそか予想します。"],
  ["答え合わせ", "会話に赤ペンが入ります。いくつ見抜けたでしょう。"],
];

export async function homeScreen({ api, cast, signal }) {
  // Only the operator is told the set-up, and the conversations that began elsewhere.
  const [{ works }, setup] = await Promise.all([api.get("/v1/works"), api.get("/v1/setup").catch(() => null)]);
  const listed = setup && (await api.get(`/v1/sessions?limit=${LISTED}`).catch(() => null))?.sessions;
  const writers = setup && (await writerSection(api, setup, signal));
  const known = await fetchRemembered(api).catch(() => null);
  const shelf = h("ul", { class: "shelf" });
  const stock = (books) =>
    fill(
      shelf,
      books.map((work, place) => book(api, work, place, setup && restock)),
      setup && blankBook(),
    );
  const restock = async () => stock((await api.get("/v1/works")).works);
  const blankBook = () =>
    h(
      "li",
      {},
      h("button", { class: "book blank", onclick: () => openAdding(api, setup, restock) }, h("span", {}, "作品を足す")),
    );
  stock(works);
  const main = h(
    "main",
    { class: "home" },
    hero(cast),
    writers?.pressing && writers.element,
    section("どの作品の話をしますか", shelf),
    resuming(api, listed),
    known?.visits > 0 && section(HEADING, rememberedList(known)),
    !writers?.pressing && writers?.element,
    section(
      "あそびかた",
      h(
        "ol",
        { class: "how" },
        HOW.map(([name, text]) => h("li", {}, h("h3", {}, name), h("p", {}, text))),
      ),
    ),
    h("footer", {}, setup && h("a", { href: "/console" }, "配信に使う（コンソール）"), eraseButton(api)),
  );
  return { element: main };
}

const section = (heading, ...content) => h("section", {}, h("h2", {}, heading), content);

function hero(cast) {
  const figures = cast
    .filter(({ role }, place) => !place || role !== "host")
    .slice(0, 2)
    .map((member, place) => createFigure(member, { emotion: place ? "happy" : "relaxed" }).element);
  return h(
    "header",
    { class: "hero" },
    h("h1", {}, h("span", {}, "そんなシーン、"), h("em", {}, "あった？")),
    h(
      "p",
      {},
      ["見終えた物語を、", "もう一度はじめから。", "嘘まじりの感想会です。"].map((phrase) => h("span", {}, phrase)),
    ),
    h("div", { class: "pair" }, figures),
  );
}

function book(api, work, place, restock) {
  const length = [...work.title].length;
  const cover = {
    class: `book ${length > 16 ? "longest" : length > 7 ? "long" : ""}`,
    style: { "--cover": COVERS[place % COVERS.length] },
  };
  const open = () => openStart(api, work, restock);
  return h("li", {}, h("button", { ...cover, onclick: open }, h("span", {}, work.title)));
}
