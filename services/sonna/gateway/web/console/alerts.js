// What needs the operator's eye now: a lost connection, a stage that plays nothing, a failing model, voice or connector.

import { detail } from "../shared/detail.js";
import { h } from "../shared/dom.js";
import { secondsBetween } from "./format.js";
import { keyed, small } from "./widgets.js";
import { ADVICE, platformName, troubleName } from "./words.js";

const FRESH_S = 60;
const RESTING = "声がどこにも届いていないので、自分からは話さずに待っています。OBS でステージを開いてください。";
const AWAITING = "ステージからの応答が途切れました。同じことを二度言わないように、少しのあいだ復帰を待っています。";

export const explain = ({ kind, reason }) => troubleName(kind) + (ADVICE.find(([words]) => words.test(reason))?.[1] ?? "");

export function alerts() {
  const element = h("div", { class: "alerts", role: "log", "aria-label": "警告", tabindex: -1 });
  const standing = { connection: [], outages: [], session: [], connectors: [] };
  const dismissed = new Set();

  function draw() {
    const all = Object.values(standing).flat();
    for (const id of dismissed) if (!all.some((each) => each.id === id)) dismissed.delete(id);
    keyed(element, all.filter(({ id }) => !dismissed.has(id)), ({ id, text, reason, grave }) => {
      const dismiss = small("閉じる", { "data-action": "dismiss", onclick: () => (dismissed.add(id), draw()) });
      return h("div", { class: `alert ${grave ? "" : "warn"}` }, h("p", null, text, " ", detail(reason)), !grave && dismiss);
    });
  }

  const setter = (source, find) => (value) => {
    standing[source] = find(value);
    draw();
  };

  return {
    element,
    show: setter("session", ofSession),
    lost: setter("connection", (error) => (error ? [{ id: "lost", text: `表示が止まっています。${error.message}`, reason: error.detail, grave: true }] : [])),
    outages: setter("outages", (outages) => outages.map(({ role, kind, text, mend }) => ({ id: `${role} ${kind}`, text: text + mend }))),
    connectors: setter("connectors", (connectors) =>
      connectors
        .filter(({ state, error }) => error && state !== "connected")
        .map(({ platform, target, error }) => ({ id: `${platform} ${target}`, text: `${platformName(platform)} のコメントを取得できていません。配信の URL、API キー、ネットワークを確かめてください。`, reason: error })),
    ),
  };
}

/** One line for each cause: the composer's line names the model's failure, and a resting show has no player. */
function ofSession({ troubles, at, open, desk }) {
  const fresh = troubles.map(({ last }) => last).filter((last) => last.kind === "fault" || (open && secondsBetween(last.at, at) < FRESH_S));
  const resting = open && desk.resting && !desk.muted;
  const implied = fresh.some(({ kind }) => kind === "composer") ? ["model", "job"] : [];
  const awaiting = open && desk.awaits_player;
  if (resting || awaiting) implied.push("no_player");
  const lines = fresh.filter(({ kind }) => !implied.includes(kind)).sort((one, other) => one.kind.localeCompare(other.kind));
  return [
    ...(resting ? [{ id: "resting", text: RESTING, grave: true }] : []),
    ...(awaiting ? [{ id: "awaiting", text: AWAITING }] : []),
    ...lines.map((each) => ({ id: each.kind, text: explain(each), reason: each.reason, grave: each.kind === "fault" })),
  ];
}
