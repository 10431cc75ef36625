// Shows the screen that the address names: the shelf, or a conversation's chat, checklist or reveal.

import { client, keepOperatorToken, operatorToken, persist, tokenInAddress } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { checklistScreen } from "./checklist.js";
import { homeScreen } from "./home.js";
import { forget, recall, remember } from "./memory.js";
import { revealScreen } from "./reveal.js";
import { talkScreen } from "./talk.js";
import { trouble } from "./trouble.js";

const SCREENS = new Map([
  ["talk", talkScreen],
  ["checklist", checklistScreen],
  ["reveal", revealScreen],
]);
const NAME = document.title;
const root = $("#screen");
let leaving;

/** A token that came in the address is kept, and taken out of it, so that a copied link does not carry it. */
function takeToken(wanted) {
  const token = tokenInAddress();
  if (!token) return;
  if (wanted.has("session")) remember(wanted.get("session"), { token });
  else keepOperatorToken(token);
  wanted.delete("token");
  history.replaceState(null, "", `/#${wanted}`);
}

/** The code from `sonna up --open` buys the operator's token once. If it does not, the page asks for the token. */
async function redeemCode(wanted) {
  const code = wanted.get("code");
  wanted.delete("code");
  history.replaceState(null, "", `/#${wanted}`);
  const given = await client().post("/login", { code }).catch(() => null);
  if (given) keepOperatorToken(given.token);
}

async function build(wanted, signal) {
  if (wanted.has("code")) await redeemCode(wanted);
  const id = wanted.get("session");
  const api = client(operatorToken() || (id && recall(id).token));
  const installed = await api.get("/v1/cast").then(
    ({ cast }) => cast,
    (error) => (error.passing ? Promise.reject(error) : []),
  );
  if (!id) return homeScreen({ api, cast: installed, signal });
  const path = `/v1/sessions/${encodeURIComponent(id)}`;
  const info = await api.get(path);
  const cast = info.cast.map(
    (member) => installed.find((each) => each.id === member.id && each.name === member.name) ?? member,
  );
  if (info.mode === "chat") remember(id, { title: info.title, at: Date.now(), open: info.open });
  const screen = SCREENS.get(wanted.get("view")) ?? (info.open || info.fault ? talkScreen : revealScreen);
  return screen({ id, path, api, info, cast, signal });
}

function notice(heading, ...rest) {
  return { element: h("main", { class: "dead-end" }, h("h1", {}, heading), rest) };
}

function askForToken(id) {
  const wrong = operatorToken() && "トークンが違います。";
  const why = wrong || (id && "この会話は、始めたブラウザからだけ開けます。");
  keepOperatorToken(null);
  const input = h("input", { id: "token", type: "password", required: true, autocomplete: "current-password" });
  Object.assign(input, { pattern: "[ -~]+", title: "半角の英数字と記号で入力してください" });
  const onsubmit = (event) => (event.preventDefault(), keepOperatorToken(input.value.trim()), route());
  return notice(
    "トークンが必要です",
    why && h("p", { class: "alert", role: "alert" }, why),
    h(
      "form",
      { class: "field wide", onsubmit },
      h("label", { for: "token" }, "オペレーターのトークン"),
      h("div", { class: "row" }, input, h("button", { class: "primary" }, "入る")),
    ),
    h("p", { class: "muted" }, "Sonna を動かしている人は、", h("code", {}, "sonna token"), " で表示できます。"),
    id && h("a", { class: "button", href: "/" }, "本棚へもどる"),
  );
}

function deadEnd(error, id) {
  if (error.status === 401 || error.status === 403) return askForToken(id);
  if (error.status === undefined) reportError(error);
  if (error.status === 404 && id) forget(id);
  return notice(
    "開けませんでした",
    trouble(error),
    h("a", { class: "button primary", href: "/" }, "本棚へもどる"),
  );
}

async function route({ type } = {}) {
  leaving?.abort();
  const { signal } = (leaving = new AbortController());
  const wanted = new URLSearchParams(location.hash.slice(1));
  takeToken(wanted);
  const show = ({ element, title, onShown }) => {
    if (signal.aborted) return;
    document.title = title ? `${title} ｜ ${NAME}` : NAME;
    fill(root, element);
    scrollTo(0, 0);
    // A screen reader is told that the screen has changed by the focus moving to its heading.
    if (type === "hashchange") Object.assign($("h1"), { tabIndex: -1 }).focus({ preventScroll: true });
    onShown?.();
  };
  const onRetry = (error) => show(notice("つながるのを待っています", trouble(error)));
  const building = persist(() => build(wanted, signal), { signal, onRetry });
  show(await building.catch((error) => deadEnd(error, wanted.get("session"))));
}

addEventListener("hashchange", route);
route();
