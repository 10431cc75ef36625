// One session's desk. It asks each second how the session stands, and shows that, or the record that the slider is on.

import { randomId } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { alerts } from "./alerts.js";
import { commentsPanel } from "./comments.js";
import { controls, loading } from "./controls.js";
import { cuesPanel } from "./cues.js";
import { progressPanel } from "./progress.js";
import { slider } from "./slider.js";
import { tabs } from "./tabs.js";
import { titleBar } from "./title-bar.js";
import { isRefusal, oneAtATime, problem, toast } from "./widgets.js";
import { cueName } from "./words.js";

const TICK_MS = 1000;
/** A hidden or ended desk still asks now and then, so that the gateway keeps its index and the desk is ready at once. */
const IDLE_TICK_MS = 15_000;
const PATIENCE_MS = 8000;
/** The director follows a cue within milliseconds, and the desk is asked again after this long. */
const FOLLOW_UP_MS = 150;
const OPERATOR = { id: "console", name: "配信者" };

export async function sessionDesk({ api, token, settings, place, signal, fail }) {
  const id = place.get("session");
  const base = `/v1/sessions/${encodeURIComponent(id)}`;
  const inTime = () => ({ signal: AbortSignal.timeout(PATIENCE_MS) });
  const read = (route, query = {}) => {
    const given = Object.entries(query).filter(([, value]) => value);
    return api.get(`${base}/history${route}?${new URLSearchParams(given)}`, inTime());
  };

  /** Sent once, since a stop that arrived a minute late would stop something else. Resolves with whether it arrived. */
  async function send(route, name, body, key = randomId()) {
    try {
      await api.post(`${base}/${route}`, body, { headers: { "Idempotency-Key": key }, ...inTime() });
    } catch (error) {
      toast([`${name}を送れませんでした。`, problem(error)], { failed: true });
      return false;
    }
    setTimeout(() => sent(), FOLLOW_UP_MS);
    return true;
  }

  // There is nothing to ask again until the desk is open.
  let sent = () => {};
  const cue = (body, key) => send("cues", cueName(body.kind), body, key);
  const comment = (text, key) => send("messages", cueName("comment"), { text, viewer: OPERATOR }, key);

  fill($("#view"), loading(cue));
  let live = await api.get(`${base}/history`);
  let pinned = null;
  const { about } = live;
  const channel = about.channel && (await api.get(`/v1/channels/${encodeURIComponent(about.channel)}`).catch(() => null));

  async function end() {
    await api.post(`${base}/reveal`).catch((error) => toast(problem(error), { failed: true }));
    poll();
  }

  function seek(seq) {
    pinned = Number.isInteger(seq) && seq < live.length ? Math.max(seq, 1) : null;
    scrubber.move(pinned, live);
    show();
  }

  const desk = { id, api, about, channel, token, settings, signal, read, cue, comment, end, seek, refresh: () => show() };
  const [title, notices, comments, details, scrubber] = [titleBar, alerts, commentsPanel, tabs, slider].map((part) => part(desk));
  const steering = about.mode === "live" ? [controls(desk), cuesPanel(desk), progressPanel(desk)] : [];
  const [bar, cues, progress] = steering.map(({ element }) => element);
  const columns = h("div", { class: "columns" }, cues, comments.element, progress, details.element);
  const content = h("div", { class: `desk ${about.mode}` }, bar, notices.element, columns, scrubber.element);

  const guarded = (work) => oneAtATime(() => (signal.aborted ? null : work().catch(report)));

  function report(error) {
    if (error.status === undefined) throw error;
    if (isRefusal(error) || error.status === 404) fail(error);
    else notices.lost(error);
  }

  /** Each part is given the moment to show, and the present one, which alone can be steered. */
  const show = guarded(async () => {
    const seq = pinned;
    const moment = seq ? await read("", { seq }) : live;
    content.classList.toggle("past", Boolean(seq));
    for (const part of [title, notices, ...steering]) part.show(moment, live);
    await Promise.all([comments.show(moment, live), details.show(moment, seq), scrubber.show(moment)]);
  });

  const poll = guarded(async () => {
    live = await read("");
    notices.lost(null);
    scrubber.move(pinned, live);
    show();
  });

  const askConnectors = guarded(async () => {
    const { connectors } = await api.get(`${base}/connectors`, inTime());
    comments.connectors(connectors);
    notices.connectors(connectors);
  });

  const askOutages = guarded(async () => notices.outages(live.open ? (await api.get(`${base}/outages`, inTime())).outages : []));

  async function tick() {
    clearTimeout(timer);
    await Promise.all([poll(), about.model !== "offline" && askOutages(), live.open && about.mode === "live" && askConnectors()]);
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(tick, live.open && !document.hidden ? TICK_MS : IDLE_TICK_MS);
  }

  let timer = setTimeout(tick, TICK_MS);
  sent = poll;
  document.addEventListener("visibilitychange", tick, { signal });
  seek(place.has("seq") ? Number(place.get("seq")) : null);
  return { title: title.elements, content };
}
