// The operator's token, and which view the address names: the channels, a channel's set-up, or a session's desk.

import { client, keepOperatorToken, operatorToken, tokenInAddress } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { channelForm } from "./channel-form.js";
import { characterForm } from "./characters/form.js";
import { characterList } from "./characters/list.js";
import { home } from "./home.js";
import { sessionDesk } from "./session.js";
import { field, heading, isRefusal, problem } from "./widgets.js";

const VIEWS = { session: sessionDesk, channel: channelForm, character: characterForm, characters: characterList };

let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const place = takeToken();
  const token = operatorToken();
  const api = client(token);
  const view = Object.entries(VIEWS).find(([key]) => place.has(key))?.[1] ?? home;
  const fail = (error) => signal.aborted || (isRefusal(error) ? askForToken(token) : showFailure(error));
  try {
    const settings = await api.get("/v1/console");
    const { title, content } = await view({ api, token, settings, place, signal, fail });
    if (!signal.aborted) present(title, content);
  } catch (error) {
    if (error.status === undefined) throw error;
    fail(error);
  }
}

/** Moves a token from the address into this tab's storage, since a streamer's screen is often on air. */
function takeToken() {
  const place = new URLSearchParams(location.hash.slice(1));
  if (tokenInAddress()) {
    keepOperatorToken(tokenInAddress());
    place.delete("token");
    history.replaceState(null, "", `${location.pathname}#${place}`);
  }
  return place;
}

function present(title, content) {
  fill($("#heading"), title);
  fill($("#view"), content);
  ($("#view [autofocus]") ?? $("#view")).focus({ preventScroll: true });
  scrollTo(0, 0);
}

function showFailure(error) {
  leaving.abort();
  const again = h("button", { onclick: route }, "もう一度試す");
  const choices = h("p", { class: "row" }, again, h("a", { class: "button quiet", href: "#" }, "チャンネル一覧へ"));
  present(heading("開けませんでした"), h("div", { class: "page narrow" }, h("p", { class: "alert" }, problem(error)), choices));
}

function askForToken(refused) {
  leaving.abort();
  keepOperatorToken(null);
  const input = h("input", { type: "password", required: true, autofocus: true, autocomplete: "current-password" });
  input.pattern = "[ -~]+";
  input.title = "半角の英数字と記号で入力してください";
  const onsubmit = (event) => {
    event.preventDefault();
    keepOperatorToken(input.value.trim());
    route();
  };
  const form = h(
    "form",
    { class: "page narrow", onsubmit },
    refused && h("p", { class: "alert", role: "alert" }, "トークンが違います。"),
    field("オペレーターのトークン", input, "Sonna に設定した SONNA_TOKEN です。このタブを閉じるまで覚えています。"),
    h("p", null, h("button", { class: "primary" }, "配信卓に入る")),
  );
  present(heading("トークンを入力"), form);
}

addEventListener("hashchange", route);
route();
