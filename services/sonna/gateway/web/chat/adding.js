// Adding a work by its title or from a file, step by step.

import { ApiError } from "../shared/api.js";
import { fill, h, isComposing } from "../shared/dom.js";
import { events } from "../shared/stream.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { openStart } from "./start.js";
import { trouble } from "./trouble.js";

const MAX_BYTES = 8 * 1024 * 1024;
const STAGES = {
  fetched: "記事を取り寄せています",
  entities: "登場人物を探しています",
  facts: "場面を読んでいます",
};
const TITLE_WORDS = {
  400: "この題名からは、作品を読み取れませんでした。",
  404: "その題名の記事は見つかりませんでした。",
  503: "ウィキにつながりませんでした。ファイルからなら足せます。",
};
const FILE_WORDS = {
  400: "このファイルからは、作品を読み取れませんでした。",
  413: "ファイルが大きすぎます。8 MB までです。",
};

export function openAdding(api, setup, restock) {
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
    onchange: (event) => file.files[0] && add(event, byFile(file.files[0]), FILE_WORDS),
  });

  const byTitle = (wanted) => () => api.request("POST", "/v1/imports/title", { title: (title.value = wanted) });
  const byFile = (chosen) => () => {
    if (chosen.size > MAX_BYTES) throw new ApiError(413);
    return api.request("POST", `/v1/imports/file?${new URLSearchParams({ name: chosen.name })}`, chosen);
  };
  const add = oneAtATime(async (request, words) => {
    try {
      showStep("準備しています");
      const work = await watch(await request());
      await restock();
      if (!sheet.open) return;
      sheet.close();
      await openStart(api, work, restock);
    } catch (error) {
      const choice = (name) => h("button", { onclick: (event) => add(event, byTitle(name), TITLE_WORDS) }, name);
      const offered = error.choices?.length > 0 && [
        h("p", {}, "もしかして、このなかにありますか。"),
        h("div", { class: "chips" }, error.choices.map(choice)),
      ];
      fill(status, offered || trouble(error, words));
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
    "作品を足す",
    setup.has_wiki &&
      h(
        "form",
        { class: "field", onsubmit: (event) => add(event, byTitle(title.value), TITLE_WORDS) },
        h("label", { for: "title" }, "題名から"),
        h("p", { class: "muted" }, "ウィキの記事から、あらすじと登場人物を読み取ります。"),
        h("div", { class: "row" }, title, h("button", { class: "primary" }, "さがす")),
      ),
    h(
      "div",
      { class: "field" },
      h("label", { for: "file" }, "ファイルから"),
      h("p", { class: "muted" }, "テキスト、青空文庫形式、Markdown、ウィキテキスト、work.json。8 MB まで。"),
      h("div", { class: "drop" }, file, h("span", { "aria-hidden": "true" }, "ファイルを選ぶか、ここにドロップ")),
    ),
    status,
  );
}
