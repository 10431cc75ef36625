// Adding a work by its title or from a file, step by step.

import { ApiError } from "../shared/api.js";
import { fill, h, isComposing } from "../shared/dom.js";
import { events } from "../shared/stream.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { openStart } from "./start.js";
import { trouble } from "./trouble.js";

const MAX_BYTES = 8 * 1024 * 1024;
const MAX_BYTES_IN_ALL = 32 * 1024 * 1024;
const MAX_FILES = 500;
const STAGES = {
  waiting: "ウィキが混んでいるので、言われた時間だけ待っています",
  fetched: "記事を取り寄せています",
  entities: "登場人物を探しています",
  facts: "場面を読んでいます",
};
const TOO_LARGE = "ファイルが大きすぎます。ひとつ 8 MB、合わせて 32 MB、500 個までに分けてください。";

/** With `to`, the source joins that work. */
export function openAdding(api, setup, restock, to) {
  const query = to ? `?to=${to.id}` : "";
  const status = h("div", { class: "stack", "aria-live": "polite" });
  const title = h("input", {
    id: "title",
    required: true,
    maxlength: 255,
    autocomplete: "off",
    onkeydown: (event) => event.key === "Enter" && isComposing(event) && event.preventDefault(),
  });
  const file = h("input", {
    id: "file",
    type: "file",
    multiple: true,
    onchange: (event) => file.files[0] && add(event, byFiles([...file.files])),
  });

  const byTitle = (wanted) => () => api.request("POST", `/v1/imports/title${query}`, { title: (title.value = wanted) });
  const byFiles = (chosen) => () => {
    const sizes = chosen.map(({ size }) => size);
    const tooLarge = Math.max(...sizes) > MAX_BYTES || sizes.reduce((a, b) => a + b) > MAX_BYTES_IN_ALL;
    if (tooLarge || chosen.length > MAX_FILES) throw new ApiError(413, { detail_ja: TOO_LARGE });
    const form = new FormData();
    for (const one of chosen) form.append("files", one);
    return api.request("POST", `/v1/imports/files${query}`, form);
  };
  const add = oneAtATime(async (request) => {
    try {
      showStep("準備しています");
      const work = await watch(await request());
      await restock();
      if (!sheet.open) return;
      sheet.close();
      await openStart(api, work, restock);
    } catch (error) {
      const choice = (name) => h("button", { onclick: (event) => add(event, byTitle(name)) }, name);
      const offered = error.choices?.length > 0 && [
        h("p", {}, "もしかして、このなかにありますか。"),
        h("div", { class: "chips" }, error.choices.map(choice)),
      ];
      fill(status, offered || trouble(error));
    } finally {
      file.value = "";
    }
  });

  function showStep(text, { done, total } = {}) {
    const count = total && `（${done + 1} / ${total}）`;
    fill(status, h("p", {}, text, count), h("progress", { "aria-label": "進み具合", value: done, max: total }));
  }

  async function watch(response) {
    for await (const { event, data } of events(response)) {
      if (event === "added") return data;
      if (event === "failed") throw new ApiError(data.status, data);
      showStep(STAGES[data.stage], data);
    }
    throw new ApiError(0);
  }

  const sheet = openSheet(
    to ? `『${to.title}』に資料を足す` : "作品を足す",
    to && h("p", {}, "いま入っている内容は、モデルが用意したものも含めて、そのまま残ります。"),
    setup.has_wiki &&
      h(
        "form",
        { class: "field", onsubmit: (event) => add(event, byTitle(title.value)) },
        h("label", { for: "title" }, "題名から"),
        h("p", { class: "muted" }, "ウィキの記事から、あらすじと登場人物を読み取ります。"),
        h("div", { class: "row" }, title, h("button", { class: "primary" }, "さがす")),
      ),
    h(
      "div",
      { class: "field" },
      h("label", { for: "file" }, "ファイルから"),
      h("p", { class: "muted" }, "字幕（srt・vtt・ass）、小説や戯曲のテキスト、青空文庫、Markdown、ウィキテキスト、work.json。"),
      h("p", { class: "muted" }, "字幕は 1 話に 1 ファイル。名前に話数を入れて、まとめて選べます。"),
      h("div", { class: "drop" }, file, h("span", { "aria-hidden": "true" }, "ファイルを選ぶか、ここにドロップ")),
    ),
    status,
  );
}
