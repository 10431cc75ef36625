// @ts-check
// The shelf's question: who should write the lines?

/** @import { Api, Schemas } from "../shared/api.js" */
import { fill, h } from "../shared/dom.js";
import { openKey } from "./key.js";
import { localModel, size } from "./local-model.js";
import { openRunningServers, openServer } from "./model-server.js";
import { outageAlert, slot } from "./outage.js";
import { oneAtATime } from "./sheet.js";

const NAMED_ELSEWHERE =
  "書き手は環境変数か設定ファイルの SONNA_MODEL で指定されています。変えるには、そちらを書き換えてください。";

/**
 * `pressing` says that it belongs above the shelf: nobody has chosen yet, or something is under way or wrong.
 * @param {Api} api
 * @param {Schemas["Installation"]} setup
 * @param {AbortSignal} signal
 */
export async function writerSection(api, setup, signal) {
  let pc = await api.get("/v1/setup/local");
  const [words, problem, outage, choices] = [h("p", { role: "status" }), h("p", { class: "alert" }), slot(), slot()];
  const summary = h("summary", {}, "書き手を変える");
  const folded = h("details", {}, summary, choices.element);
  const local = localModel(api, signal, async (status) => {
    pc = status;
    show(await api.get("/v1/setup").catch(() => setup));
  });

  /** @param {Schemas["Installation"]} now */
  function show(now) {
    const asking = now.chosen === null;
    if (asking || setup.chosen === null) folded.open = asking;
    setup = now;
    summary.hidden = asking;
    fill(words, whoWrites(now)).hidden = now.chosen === "local" || now.outages.length > 0;
    outage.show(now.outages[0], () => outageAlert(now.outages[0], { api, setup, onChange: show }));
    choices.show([now.chosen, now.has_gemini_key, pc.model], () => (now.can_choose ? choiceList() : fixedChoice()));
  }

  /** Asking for the local model's state also stops one that is no longer wanted. @param {Schemas["Installation"]} now */
  function saved(now) {
    folded.open = false;
    show(now);
    (summary.hidden ? null : summary)?.focus();
    return local.refresh();
  }

  /** @param {string} name @param {string} about @param {(() => unknown) | null} choose */
  function choice(name, about, choose) {
    const onclick = oneAtATime(async () => {
      fill(problem);
      try {
        await choose?.();
      } catch (error) {
        fill(problem, error.message);
      }
    });
    return h("li", {}, h("button", { onclick, disabled: !choose }, h("b", {}, name), h("span", {}, about)));
  }

  function choiceList() {
    const { model } = pc;
    const download = model?.downloaded ? "ダウンロード済みです" : `${size(model?.bytes ?? 0)} をダウンロードします`;
    const reusesKey = setup.has_gemini_key && setup.chosen !== "gemini";
    /** @param {Schemas["WantedWriter"]["writer"]} writer */
    const put = async (writer) => saved(await api.put("/v1/setup/writer", { writer }));
    return h(
      "ul",
      { class: "choices" },
      choice(
        "このPC",
        model ? `${model.title}（${model.licence}）。${download}。` : "メモリが足りないため、選べません。",
        model && (() => local.install(model.name).then(() => (folded.open = false))),
      ),
      choice(
        "Gemini",
        reusesKey
          ? "保存してあるキーを使います。"
          : setup.has_gemini_key
            ? "キーを変えるか、消します。"
            : "Google の無料のキーを入れます。",
        () => (reusesKey ? put("gemini") : openKey(api, setup, saved)),
      ),
      choice("Ollama・LM Studio", "もう動いているものをさがして使います。", () => openRunningServers(api, saved)),
      choice("ほかのサーバー", "OpenAI 互換のアドレスを入れます。", () => openServer(api, setup, saved)),
      choice("モデルなし", "準備なしで、作品の資料から台詞を組み立てます。", () => put("offline")),
    );
  }

  const fixedChoice = () => [
    h("p", { class: "muted" }, NAMED_ELSEWHERE),
    setup.takes_gemini_key && h("button", { onclick: () => openKey(api, setup, saved) }, "Gemini のキーを入れる"),
  ];

  show(setup);
  local.show(pc);
  const element = h(
    "section",
    { class: "writers" },
    h("h2", {}, "だれが台詞を書きますか"),
    h("div", { class: "stack" }, words, local.element, outage.element, folded, problem),
  );
  const unready = pc.chosen && (pc.state !== "ready" || !pc.writes);
  return { element, pressing: setup.chosen === null || setup.outages.length > 0 || unready };
}

/** @param {Schemas["Installation"]} setup */
function whoWrites({ chosen, writer }) {
  if (chosen === null) return "AI モデルが書くと、もっと自由に話します。選ばなくても、すぐに遊べます。";
  if (writer === "offline") return "いまは AI モデルを使わず、作品の資料から台詞を組み立てています。";
  return `新しい会話の台詞は ${writer.replace(/^\w+:/, "")} が書きます。`;
}
