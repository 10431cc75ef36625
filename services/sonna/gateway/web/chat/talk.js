// The chat.

import { createFigure } from "../shared/characters.js";
import { fill, h, slice } from "../shared/dom.js";
import { follow } from "../shared/stream.js";
import { createDictation } from "./dictation.js";
import { addressOf, screen } from "./frame.js";
import { createHearing } from "./hearing.js";
import { watchKeys } from "./interruption.js";
import { createLimitButton } from "./limit.js";
import { keepVoice, remember, wantsVoice } from "./memory.js";
import { createMessageBox } from "./message-box.js";
import { createOutbox } from "./outbox.js";
import { rememberedButton } from "./remembered.js";
import { voiceSwitch } from "./start.js";
import { createTranscript } from "./transcript.js";
import { trouble } from "./trouble.js";
import { createWriterNotice } from "./writer-notice.js";

const DOUBTS = ["そんなシーンあった？", "それ、どうして？"];
const LOST = "接続が切れました。つながりしだい、書いたメッセージを送ります。";
const NEAR_THE_END_PX = 120;
const DOUBLE_CLICK_MS = 600;

const ignoreHeldEnter = (event) => event.key === "Enter" && event.repeat && event.preventDefault();

export async function talkScreen(session) {
  const { id, path, api, info, cast, signal } = session;
  if (info.mode === "live") return screen(session, "talk", onAir(id));
  const limit = createLimitButton(session);
  const figures = new Map(cast.filter(({ role }, place) => !place || role !== "host").map((member) => [member.id, createFigure(member)]));
  const transcript = createTranscript(session);
  const [connection, problem, ending] = [h("p", { class: "alert warn", role: "status" }), h("div"), h("div")];
  const writer = createWriterNotice(session);
  const credits = new Set(info.credits);
  const credit = h("p", { class: "credit" }, [...credits].join("　"));
  const unblock = h("button", { hidden: true, onclick: () => hearing.unlock() }, "押すと声が出ます");
  const thinking = h(
    "p",
    { class: "thinking", hidden: true, role: "img", "aria-label": "考え中" },
    h("i"),
    h("i"),
    h("i"),
  );
  const chips = h("div", { class: "chips", role: "group", "aria-label": "話のきっかけ" });
  const toChecklist = h("a", { class: "to-checklist", href: addressOf(id, "checklist"), hidden: true });
  const [unanswered, mentioned, claims] = [new Set(), new Set(), new Set()];
  const hush = h("button", { class: "hush", hidden: true, onclick: stop, "aria-keyshortcuts": "Escape" }, "止める");
  let [limitSeq, chosenAt] = [0, -Infinity];

  const hearing = createHearing(session, {
    sound: info.voice && wantsVoice(),
    onSound: (line) => (dictation.sounding(line), showSpeaking()),
    onBlocked: (blocked) => (unblock.hidden = !blocked),
    onFrame(line, { mouth, chars }) {
      figures.get(line.character)?.setMouth(mouth);
      if (line.audio) transcript.spoken(line.id, chars, mouth);
    },
  });
  const dictation = createDictation({ isSpeaking: hearing.isSpeaking, onSpeech: talkOver, onSaid: say, signal });
  const box = createMessageBox(id, say, dictation.button);
  watchKeys(box.input, { onTyping: talkOver, onEscape: stop, signal });
  // Without a press, the browser would block the first answer to a spoken message.
  dictation.button && dictation.button.addEventListener("click", hearing.unlock);
  const controls = h("div", { class: "stack" }, chips, dictation.status, box.element);
  const outbox = createOutbox(session, {
    before: hearing.confirmed,
    onQueued: transcript.queued,
    onAccepted: (message, accepted) => (transcript.accepted(message, accepted.id), fill(connection)),
    onRetry: (error) => fill(connection, error.status ? error.message : LOST),
    onRefused(message, error) {
      transcript.refused(message);
      box.giveBack(message.text);
      // The box of a conversation that has ended is hidden, and the message with it.
      fill(problem, trouble(error), error.status === 409 && h("p", {}, `送れなかったメッセージ：「${message.text}」`));
    },
  });

  function showSpeaking() {
    hush.hidden = !hearing.isSpeaking();
  }

  function talkOver() {
    hearing.talkOver();
    showSpeaking();
  }

  function stop() {
    hearing.stopAll();
    showSpeaking();
  }

  async function switchVoice(on) {
    keepVoice(on);
    fill(problem);
    const switching = hearing.setSound(on);
    showSpeaking();
    try {
      (await switching).credits.forEach(showCredit);
    } catch (error) {
      if (on) sound.control.checked = false;
      fill(problem, trouble(error));
    }
  }

  function showCredit(words) {
    fill(credit, [...credits.add(words)].join("　"));
  }

  /** The chips change with each message, so the second click of a double one would send another. */
  function choose(event, text) {
    if (event.detail > 1 || event.timeStamp - chosenAt < DOUBLE_CLICK_MS) return;
    chosenAt = event.timeStamp;
    say(text);
  }

  function say(text) {
    fill(problem);
    talkOver();
    hearing.unlock();
    outbox.send(text);
    scroller.toEnd();
  }

  function suggest() {
    const scenes = info.suggestions.map(({ title }) => title).filter((title) => !mentioned.has(title));
    const hadFocus = chips.contains(document.activeElement);
    chips.classList.toggle("opening", !mentioned.size);
    fill(
      chips,
      [...(mentioned.size ? DOUBTS : []), ...scenes].map((text) =>
        h("button", { onclick: (event) => choose(event, text), onkeydown: ignoreHeldEnter }, text),
      ),
    );
    if (hadFocus) chips.firstChild?.focus();
  }

  function close({ fault }) {
    const reason = fault
      ? "Sonna の不具合で、この会話は止まりました。ここまでの答え合わせはできます。"
      : "この会話は、答え合わせがすんでいます。";
    controls.hidden = limit.element.hidden = thinking.hidden = sound.hidden = true;
    dictation.close();
    fill(
      ending,
      h(
        "p",
        { class: "ending" },
        reason,
        h("a", { class: "button primary", href: addressOf(id, "reveal") }, "答え合わせへ"),
      ),
    );
  }

  const handlers = {
    message(message) {
      transcript.message(message);
      if (message.text) remember(id, { said: slice(message.text, 0, 40) });
      unanswered.add(message.id);
      writer.asked();
      mentioned.add(message.text);
      thinking.hidden = false;
      suggest();
    },
    message_end(message) {
      outbox.answered(message.id);
      unanswered.delete(message.id);
      writer.ended();
      thinking.hidden = !unanswered.size;
    },
    turn: (turn) => (hearing.turn(turn), (thinking.hidden = false)),
    turn_end: (turn) => (hearing.turnEnd(turn), showSpeaking(), (thinking.hidden = !unanswered.size)),
    line(line) {
      transcript.line(line);
      hearing.line(line);
      writer.answered();
      thinking.hidden = true;
      figures.get(line.character)?.setEmotion(line.emotion);
      for (const [character, { element }] of figures)
        element.classList.toggle("listening", character !== line.character);
      if (line.credit) showCredit(line.credit);
    },
    settled(event) {
      transcript.settled(event);
      hearing.settled(event);
      for (const { number } of event.claims) claims.add(number);
      fill(toChecklist, `たしかめる話 ${claims.size}件 →`).hidden = !claims.size;
    },
    async limit(moved, seq) {
      if (seq <= info.seq) return;
      limit.show(moved.limit);
      info.suggestions = [];
      suggest();
      limitSeq = seq;
      const now = await api.get(path).catch(() => null);
      if (now && limitSeq === seq) ((info.suggestions = now.suggestions), suggest());
    },
    stop: (event) => (hearing.stop(event), showSpeaking()),
    closed: close,
  };
  const onStatus = (status, error) =>
    status === "refused" ? fill(problem, trouble(error)) : fill(connection, status === "lost" && LOST);

  const notice = h("div", { class: "notice" }, h("b", {}, "おことわり"), h("p", {}, info.notice), rememberedButton(api));
  const scroller = following(h("div", { class: "scroll" }, notice, transcript.element, thinking, hush), signal);
  const sound = voiceSwitch(info.voice && wantsVoice(), switchVoice, "声");
  const main = h(
    "main",
    {},
    h(
      "div",
      { class: "portraits" },
      [...figures.values()].slice(0, 2).map(({ element }) => element),
    ),
    scroller.element,
    h(
      "div",
      { class: "desk stack" },
      connection,
      problem,
      writer.element,
      h("div", { class: "tools" }, sound, unblock, limit.element, toChecklist),
      controls,
      ending,
      credit,
    ),
  );
  suggest();
  return screen(session, "talk", main, () => {
    signal.addEventListener("abort", follow(api, `${path}/stream`, handlers, { onStatus, before: hearing.reported }));
    box.ready();
  });
}

/** Keeps the newest line in view, unless the viewer has scrolled back. */
function following(content, signal) {
  let [follows, top] = [true, 0];
  const toEnd = () => ((follows = true), (element.scrollTop = element.scrollHeight));
  const onscroll = () => {
    const nearTheEnd = element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_THE_END_PX;
    follows = nearTheEnd || (follows && element.scrollTop >= top);
    top = element.scrollTop;
  };
  const element = h("section", { class: "scroller", tabindex: 0, "aria-label": "これまでの会話", onscroll }, content);
  const observer = new ResizeObserver(() => follows && toEnd());
  for (const each of [element, content]) observer.observe(each);
  signal.addEventListener("abort", () => observer.disconnect());
  return { element, toEnd };
}

/** Confirming a show's lines here would count them as heard by an audience that never heard them. */
const onAir = (id) =>
  h(
    "main",
    { class: "dead-end" },
    h("p", {}, "これは配信です。会話はステージで見られます。"),
    h("a", { class: "button", href: `/stage/${encodeURIComponent(id)}?monitor=1` }, "ステージを見る"),
  );
