// @ts-check
// What a chat says about its writer: a long wait, an outage, or a local model that is still being installed.

/** @import { Api, Schemas } from "../shared/api.js" */
import { fill, h } from "../shared/dom.js";
import { localModel } from "./local-model.js";
import { outageAlert, slot } from "./outage.js";

const LONG_WAIT_MS = 6000;
const WAITING = "モデルの返事を待っています。間に合わなければ、内蔵の台詞で答えます。";

/** @param {{ id: string, api: Api, info: Schemas["SessionInfo"], signal: AbortSignal }} session */
export function createWriterNotice({ id, api, info, signal }) {
  const [outage, waiting] = [slot(), h("p", { class: "muted", "aria-live": "polite" })];
  const element = h("div", { class: "writer-notice stack" });
  const hasModel = info.writer !== "offline";
  // Only the operator is told the set-up.
  const asOperator = () => api.get("/v1/setup").catch(() => null);
  let [timer, asking, again] = [0, false, false];

  /** A reloaded chat replays all its turns at once, so one request runs at a time. */
  async function refresh() {
    again = asking;
    if (asking || !hasModel || signal.aborted) return;
    asking = true;
    const known = await api.get(`/v1/sessions/${id}/outages`).catch(() => null);
    const found = known?.outages[0];
    const setup = found && (await asOperator());
    const toShelf = h("a", { class: "button", href: "#" }, "本棚で書き手を選ぶ");
    const dismiss = h("button", { class: "quiet", onclick: () => fill(outage.element) }, "閉じる");
    if (known)
      outage.show(found && [found.model, found.kind], () => found && outageAlert(found, setup ? { api, setup, onChange: refresh } : null, [toShelf, dismiss]));
    asking = false;
    if (again) await refresh();
  }

  /** A conversation keeps its writer, so the model begins with the next one. */
  async function followInstallation() {
    if ((await asOperator())?.chosen !== "local") return;
    const next = h("p", { class: "alert good", role: "status" });
    const local = localModel(api, signal, ({ writes }) => {
      local.element.classList.toggle("done", writes);
      fill(
        next,
        writes && [
          "このPCのモデルが使えます。",
          h("a", { href: "#" }, "本棚から新しい会話を始める"),
          "と、モデルが書きます。",
        ],
      );
    });
    element.append(local.element, next);
    await local.refresh();
  }

  function answered() {
    clearTimeout(timer);
    fill(waiting);
  }

  if (hasModel) element.append(waiting, outage.element);
  else if (info.open) followInstallation();
  refresh();
  signal.addEventListener("abort", answered);
  return {
    element,
    answered,
    asked() {
      answered();
      if (hasModel) timer = setTimeout(() => fill(waiting, WAITING), LONG_WAIT_MS);
    },
    ended: () => (answered(), refresh()),
  };
}
