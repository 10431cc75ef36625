// The session's name, state and clock, and the way to its stage.

import { h } from "../shared/dom.js";
import { clock, secondsBetween } from "./format.js";
import { badge, copyStageAddress, heading, redraw, setText, small } from "./widgets.js";

export function titleBar({ id, about, channel, token }) {
  const [state, time] = [h("span"), h("span", { class: "clock" })];
  const link = (label, href, rel = "noopener") => h("a", { class: "button small", href, target: "_blank", rel }, label);
  // The operator's token never goes into an address. Where one is set, only a channel's token can open the stage.
  const reachable = Boolean(channel || !token);
  const access = channel ? { token: channel.token } : {};
  const stage = `/stage/${encodeURIComponent(id)}`;
  // A tab that has an opener starts with a copy of its storage, and so with the operator's token.
  const reveal = link("答え合わせを見る", `/#${new URLSearchParams({ session: id, view: "reveal" })}`, "opener");
  const links = h(
    "span",
    { class: "row push" },
    reveal,
    about.mode === "live" && reachable && [
      small("ステージの URL をコピー", { onclick: () => copyStageAddress(channel?.stage ?? stage) }),
      link("プレビュー", `${stage}?${new URLSearchParams({ monitor: 1, ...access })}`),
    ],
  );
  const name = [channel?.setup.name || about.channel, about.title].filter(Boolean).join("・") || "雑談配信";

  function show(moment, live) {
    const { left_s: left } = moment.desk;
    redraw(state, stateOf(moment, live), ([text, tone]) => badge(text, tone));
    setText(time, `経過 ${clock(secondsBetween(about.started_at, moment.at))}${left === null || !moment.open ? "" : `　残り ${clock(left)}`}`);
    reveal.hidden = live.open;
  }

  return { elements: heading(name, state, time, links), show };
}

function stateOf(moment, live) {
  const { paused, muted, ended } = moment.desk;
  const states = [paused && "一時停止中", muted && "ミュート中", ended && "予定時刻を過ぎました"].filter(Boolean);
  if (moment !== live) return [["過去を表示中", ...states].join("・"), "truth"];
  if (!moment.open) return ["終了", ""];
  if (states.length) return [states.join("・"), "warn"];
  return moment.about.mode === "live" ? ["配信中", "on-air"] : ["おしゃべり中", "good"];
}
