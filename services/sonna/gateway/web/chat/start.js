// Starting a conversation: with voice or without, and how far the viewer has got.

import { fill, h } from "../shared/dom.js";
import { addressOf } from "./frame.js";
import { limitChooser, seenIn } from "./limit.js";
import { asViewer, keepVoice, remember, wantsVoice } from "./memory.js";
import { preparation } from "./preparing.js";
import { fetchRemembered } from "./remembered.js";
import { oneAtATime, openSheet } from "./sheet.js";
import { trouble } from "./trouble.js";
import { workReport } from "./work-report.js";
import { workTools } from "./work-tools.js";

export const voiceSwitch = (checked, onchange, label) =>
  h(
    "label",
    { class: "switch" },
    h("input", { type: "checkbox", role: "switch", checked, onchange: ({ target }) => onchange(target.checked) }),
    label,
  );

/** Only the operator's shelf gives `restock`, and so can change the work. One that was just added has a `report`. */
export async function openStart(api, { id, title, report }, restock) {
  let work, health;
  try {
    [work, health] = await Promise.all([api.get(`/v1/works/${id}`), api.get("/healthz")]);
  } catch (error) {
    return openSheet(title, trouble(error));
  }
  const known = await fetchRemembered(api).catch(() => null);
  if (document.querySelector("dialog[open]")) return;
  const status = h("div");
  const seen = seenIn(work);
  const start = oneAtATime(async (up_to) => {
    try {
      const finished = up_to === null;
      const wanted = { work: id, up_to, finished, voice: health.voice && wantsVoice() };
      const created = await api.post("/v1/sessions", wanted, asViewer());
      remember(created.id, { token: created.token, title, at: Date.now() });
      location.hash = addressOf(created.id);
    } catch (error) {
      fill(status, trouble(error));
    }
  });
  const last = known?.watched.find((each) => each.work === id)?.limit;
  const first = { class: "primary wide", autofocus: true, onclick: start };
  const unlimited = { ...(last ? { class: "wide" } : first), onclick: (event) => start(event, null) };
  const sheet = openSheet(
    title,
    work.author && h("p", { class: "muted" }, work.author),
    health.voice && voiceSwitch(wantsVoice(), keepVoice, "声つきで話す"),
    last && h("button", first, last.placed ? `前回と同じ、${last.label}までで話す` : "まだ途中のまま話す"),
    h("button", unlimited, `最後まで${seen}。話しはじめる`),
    status,
    work.scenes.length > 1 && limits(work, seen, start),
    restock && work.added && preparation(api, id),
    restock && workReport(api, id, report),
    restock && workTools(api, work, restock, () => (sheet.close(), sheet.remove())),
  );
}

function limits(work, seen, start) {
  return h(
    "details",
    { class: "limits" },
    h("summary", {}, "まだ途中（ネタバレを避ける）"),
    h("p", { class: "muted" }, `最後に${seen}ところを押すと始まります。その先の話は出てきません。`),
    limitChooser(work, start),
  );
}
