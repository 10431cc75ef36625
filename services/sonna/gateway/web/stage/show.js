// One session on the stage: its stream, and what each event does there.

import { client, persist } from "../shared/api.js";
import { $, fill, h } from "../shared/dom.js";
import { createPlayer, createReporter } from "../shared/player.js";
import { follow } from "../shared/stream.js";
import { balloon, showGuest, takeDown, voicedCaptions } from "./captions.js";
import { createBoard } from "./claims.js";
import { createComments } from "./comments.js";
import { showFinale } from "./finale.js";
import { createGifts } from "./gifts.js";
import { showProblem } from "./problems.js";
import { createReader } from "./reader.js";
import { seatCast } from "./seats.js";

const NOTICE_MS = 30_000;
const COMPOSER = "composer";

/** The stream starts from the beginning, so a reload rebuilds the board and the owed gifts. Only new events make a stir. */
export function putOn({ info, cast, token, options, onAir }) {
  const api = client(token);
  const path = `/v1/sessions/${info.id}`;
  const seats = seatCast($("#figures"), cast);
  const comments = createComments($("#captions"));
  const gifts = createGifts($("#gifts"));
  const board = createBoard($("#claims"));
  const credit = createCredits($("#credits"), info.credits);
  const closing = new AbortController();
  const onClose = (undo) => closing.signal.addEventListener("abort", undo);
  let over = false;

  function balloonFor(line, text) {
    const { role } = cast.find((member) => member.id === line.character);
    return balloon({ ...line, role }, options.hide.includes("comment") ? [] : comments.quote(line.reply_to), text);
  }

  function voiced() {
    const captions = voicedCaptions($("#captions"), balloonFor);
    const player = createPlayer({
      session: info.id,
      token,
      volume: options.volume / 100,
      monitor: options.monitor,
      onStart: (line) => (seats.speak(line), captions.start(line), credit(line)),
      onFrame: (line, { mouth, chars }) => (seats.mouth(line, mouth), captions.advance(chars)),
      onEnd: (line) => (seats.rest(line), captions.end()),
      onBlocked: (blocked) => ($("#unblock").hidden = !blocked),
    });
    addEventListener("click", player.unlock, { signal: closing.signal });
    player.setMuted(!onAir());
    if (info.open) player.unlock();
    return player;
  }

  function written() {
    const { send, sent } = createReporter(api, info.id);
    const confirms = !options.monitor && !options.hide.includes("captions");
    const reader = createReader($("#captions"), {
      balloonFor,
      seats,
      canShow: () => onAir() && !document.hidden,
      onShown: (line) => (credit(line), confirms && send({ line: line.id, state: "finished" })),
    });
    return { ...reader, sent };
  }

  async function finish({ fault }, seq) {
    over = true;
    player.close();
    $("#unblock").hidden = true;
    showProblem("show", fault ? "不具合のため、配信が止まりました。コンソールを確かめてください。" : null);
    // A show that stopped on a defect has no reveal until the operator opens it.
    const asking = () => api.get(`${path}/reveal`);
    const reveal = await persist(asking, { signal: closing.signal }).catch(() => null);
    if (closing.signal.aborted || !reveal) return;
    clear("#captions", "#guest", "#gifts", "#claims", "#notice");
    seats.everyone("happy");
    if (reveal.claims.length) keepUp(reveal, asking, seq);
  }

  /** The operator can still take a name off the reveal, so it is asked for again after each such cue. */
  function keepUp(reveal, asking, after) {
    let [stopTurning, asked] = [showFinale($("#reveal"), reveal, board.doubts), 0];
    async function moderated({ claims }) {
      claims.forEach(board.update);
      const own = ++asked;
      const latest = await persist(asking, { signal: closing.signal }).catch(() => null);
      if (closing.signal.aborted || !latest || own !== asked) return;
      stopTurning();
      stopTurning = showFinale($("#reveal"), latest, board.doubts);
    }
    onClose(follow(api, `${path}/stream?linger=true`, { withdrawn: moderated, restored: moderated }, { after }));
    onClose(() => stopTurning());
  }

  const player = info.voice ? voiced() : written();
  const handlers = {
    notice: ({ text }) => onClose(showNotice($("#notice"), text)),
    message(message) {
      comments.add(message);
      if (message.gift) gifts.add(message);
    },
    message_end: ({ id, outcome }, seq) => gifts.end(id, { linger: seq > info.seq && outcome !== "filtered" }),
    withdrawn({ messages, turns, claims }) {
      for (const id of messages) comments.withdraw(id), gifts.rename(id, {});
      for (const turn of turns) player.stop(turn), takeDown($("#captions"), turn);
      claims.forEach(board.update);
    },
    restored({ messages, claims }) {
      for (const message of messages) comments.add(message), gifts.rename(message.id, message.viewer);
      claims.forEach(board.update);
    },
    line: (line) => (line.settled ? seats.seat(line.character) : player.play(line)),
    stop: ({ turn }) => player.stop(turn),
    settled(event) {
      player.settled(event);
      if (info.mode === "live") event.claims.forEach(board.add);
    },
    doubt: board.doubt,
    guest: (guest, seq) => seq > info.seq && showGuest($("#guest"), guest),
    closed: finish,
  };
  const listen = (after) => follow(api, `${path}/stream`, handlers, { onStatus: connectionChanged, after, before: player.sent });
  let [stopListening, wasOnAir] = [listen(), onAir()];
  onClose(() => stopListening());

  return {
    airChanged() {
      player.setMuted?.(!onAir());
      // A show that nobody heard has come to rest, and a stage that connects wakes it.
      if (onAir() && !wasOnAir && !over && !closing.signal.aborted) stopListening = listen(stopListening());
      wasOnAir = onAir();
    },
    close() {
      closing.abort();
      player.close();
      gifts.close();
      showProblem("show", null);
      clear("#captions", "#guest", "#gifts", "#claims", "#notice", "#reveal", "#credits");
    },
  };
}

function connectionChanged(status, error) {
  showProblem("show", status === "open" ? null : status === "lost" ? { passing: true } : error);
}

function clear(...selectors) {
  for (const selector of selectors) fill($(selector));
}

/** In full at first, and then in brief for those who come late. */
function showNotice(element, text) {
  const words = h("span", {}, text);
  fill(element, h("b", {}, "嘘あり"), words);
  const timer = setTimeout(() => (words.textContent = "作品の話には、嘘が混ざります"), NOTICE_MS);
  return () => clearTimeout(timer);
}

/** A voice that has spoken stays credited for the rest of the show. */
function createCredits(element, known) {
  const voices = new Set(known);
  function credit(line) {
    if (line?.credit) voices.add(line.credit);
    const writer = line?.writer === COMPOSER && "台詞：内蔵の作文";
    const text = [writer, voices.size > 0 && `音声：${[...voices].join("、")}`].filter(Boolean).join("　");
    fill(element, text ? h("span", {}, text) : null);
  }
  credit();
  return credit;
}
