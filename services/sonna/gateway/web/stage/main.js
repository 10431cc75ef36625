// The stage: finds the session that its address names, or a channel's current one, and puts it on.

import { client, persist, tokenInAddress } from "../shared/api.js";
import { $ } from "../shared/dom.js";
import { readOptions } from "./options.js";
import { showProblem } from "./problems.js";
import { seatCast } from "./seats.js";
import { putOn } from "./show.js";

const SESSION_ID = /^s\d{1,4}-[a-z0-9]+$/;
const POLL_MS = 2000;
const MISTAKES_MS = 30_000;
const LAST_SHOW = "sonna.stage.last-show.v1";

const id = location.pathname.split("/")[2];
const token = tokenInAddress();
const api = client(token);
const options = readOptions(location.search);

const root = document.documentElement;
root.dataset.layout = options.layout;
root.style.setProperty("--scale", options.scale / 100);
root.style.background = options.background;
for (const part of document.querySelectorAll("[data-part]")) part.hidden = options.hide.includes(part.dataset.part);
showProblem("options", options.mistakes.join(""));
setTimeout(() => showProblem("options", null), MISTAKES_MS);

// OBS keeps a source running while it is hidden or its scene is off air, and then nobody hears it.
// Its events tell only of a change. How the source starts is in `document.hidden`, which in a browser's tab leaves the sound on.
const source = { active: true, visible: !(window.obsstudio && document.hidden) };
const onAir = () => source.active && source.visible;
let show = null;
for (const name of ["obsSourceActiveChanged", "obsSourceVisibleChanged"]) {
  addEventListener(name, ({ detail }) => {
    Object.assign(source, detail);
    show?.airChanged();
  });
}
document.addEventListener("visibilitychange", () => {
  if (!window.obsstudio) return;
  source.visible = !document.hidden;
  show?.airChanged();
});

async function get(path) {
  const answer = await persist(() => api.get(path), { onRetry: (error) => showProblem("address", error) });
  showProblem("address", null);
  return answer;
}

async function installedCast() {
  // A broken character file must not take a running show off air: its cast is then drawn without pictures.
  return (await get("/v1/cast").catch(() => ({ cast: [] }))).cast;
}

async function open(session) {
  const info = await get(`/v1/sessions/${session}`);
  const installed = await installedCast();
  const cast = info.cast.map((member) => ({ ...installed.find((each) => each.id === member.id), ...member }));
  show?.close();
  show = putOn({ info, cast, token, options, onAir });
}

/** Yesterday's reveal must not open today's stream, so a show that is over stays on only where it was playing. */
async function followChannel() {
  let shown;
  for (;;) {
    try {
      const current = await get(`/v1/channels/${id}/show`);
      const session = current.open || current.session === sessionStorage.getItem(LAST_SHOW) ? current.session : null;
      if (session && session !== shown) {
        await open(session);
        sessionStorage.setItem(LAST_SHOW, session);
      } else if (!session && shown !== null) {
        show?.close();
        seatCast($("#figures"), await installedCast());
      }
      shown = session;
    } catch (error) {
      showProblem("address", error);
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  }
}

// A page that comes back from the browser's back-forward cache has missed its stream.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (SESSION_ID.test(id)) open(id).catch((error) => showProblem("address", error));
else followChannel();
