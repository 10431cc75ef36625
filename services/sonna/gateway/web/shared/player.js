// Plays a session's voiced lines, and reports only what really sounded. docs/frontends.md has the protocol.

import { client, persist, randomId } from "./api.js";

const PROGRESS_MS = 1000;
const LOAD_RETRY_MS = 1500;
const REPORT_TIMEOUT_MS = 10_000;
const UNSENT = "sonna.player.unsent.v1";
const BEGUN = "sonna.player.begun.v1";
// One sample of silence. Playing it tells whether the browser lets this page sound, and inside a click makes it so.
const SILENCE = "UklGRiYAAABXQVZFZm10IBAAAAABAAEAQB8AAIA+AAACABAAZGF0YQIAAAAAAA==";

/** The mouth's shape, and how many code points have been heard, at a moment of a line. */
export function frameAt(line, positionMs) {
  const mouth = line.mouth?.findLast(([from]) => from <= positionMs)?.[1] ?? "n";
  const chars = (line.char_ends_ms ?? []).filter((end) => end <= positionMs).length;
  return { mouth, chars };
}

/**
 * Sends reports in order, each until it has arrived. Those that are still unsent outlast a reload.
 * A stream is opened only once `sent()`, so that Sonna knows what was heard before it says anything again.
 */
export function createReporter(api, session) {
  const player = `page-${randomId()}`;
  const key = `${UNSENT}.${session}`;
  const unsent = stored(key);
  let [sending, leaving] = [null, false];

  // With `keepalive`, the last report of a page that is closing outlives it.
  const post = (report) =>
    api.post(`/v1/sessions/${session}/playback`, report, { keepalive: true, signal: AbortSignal.timeout(REPORT_TIMEOUT_MS) });
  const hurry = (report) => post(report).catch(() => {});

  async function drain() {
    while (unsent.length) {
      // A report that is refused leaves its line unheard, which is the safe side.
      await persist(() => post(unsent[0])).catch(() => {});
      unsent.shift();
      store(key, unsent);
    }
    sending = null;
  }

  addEventListener("pagehide", () => ((leaving = true), unsent.slice(1).forEach(hurry)));
  addEventListener("pageshow", () => (leaving = false));
  if (unsent.length) sending = drain();

  return {
    send(report) {
      unsent.push({ ...report, player });
      store(key, unsent);
      if (leaving && sending) hurry(unsent.at(-1));
      sending ??= drain();
    },
    sent: () => sending,
  };
}

function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key)) ?? [];
  } catch {
    return [];
  }
}

function store(key, reports) {
  try {
    if (reports.length) sessionStorage.setItem(key, JSON.stringify(reports));
    else sessionStorage.removeItem(key);
  } catch {
    // Without storage, only a reload while the connection is down loses a report.
  }
}

/**
 * One line at a time, and none twice. A line that cannot sound still takes its time, so captions and lips go on.
 * A `monitor` only follows: it never sounds and never reports.
 */
export function createPlayer({ session, token, volume = 1, monitor = false, onStart, onFrame, onEnd, onBlocked }) {
  const api = client(token);
  const { send, sent } = createReporter(api, session);
  const floor = createFloor(session);
  const audio = Object.assign(new Audio(), { volume });
  const closing = new AbortController();
  const taken = new Set();
  let waiting = [];
  let current = null;
  let muted = volume === 0;
  let blocked = false;

  const position = (take) => (take.sounding ? audio.currentTime * 1000 : performance.now() - take.zero);

  function report(take, state, positionMs) {
    if (take.reports) send({ line: take.line.id, state, position_ms: positionMs, muted: !take.sounding });
  }

  function next() {
    if (current || !waiting.length) return;
    current = { line: waiting.shift(), sounding: false, reports: false, begun: false };
    begin(current);
  }

  async function begin(take) {
    const { line } = take;
    // A page that cannot sound must not take the floor from one that can.
    const silent = muted || (blocked && navigator.userActivation?.hasBeenActive === false);
    const elsewhere = monitor || (!silent && !(await floor.take()));
    if (take !== current) return;
    if (!elsewhere && !silent) {
      if (begunLines().includes(line.audio)) return end(take);
      take.sounding = await sound(take);
    }
    if (take !== current) return;
    // With no audio to play there is nothing to report, and no report means unheard.
    take.reports = !elsewhere && !take.failed;
    take.begun = true;
    report(take, "started", 0);
    if (take.sounding) {
      markBegun(line.audio);
      audio.onended = () => end(take, "finished");
      audio.onerror = () => end(take, "stopped");
      audio.onpause = () => audio.paused && !audio.ended && end(take, "stopped");
      take.timer = setInterval(() => report(take, "started", position(take)), PROGRESS_MS);
    } else {
      goOnSilently(take, 0);
    }
    onStart?.(line, { sounding: take.sounding });
    draw(take);
  }

  async function sound(take) {
    const wav = await load(take.line);
    if (take !== current || muted) return false;
    try {
      if (!wav) throw new Error("no audio");
      await start(wav);
      if (muted) audio.pause();
      return !muted;
    } catch (error) {
      take.failed = error.name !== "NotAllowedError";
      if (take === current) floor.leave();
      return false;
    }
  }

  function load({ audio: url }) {
    const attempt = async () => (await api.request("GET", url)).blob();
    return persist(attempt, { signal: AbortSignal.timeout(LOAD_RETRY_MS) }).catch(() => null);
  }

  async function start(wav) {
    URL.revokeObjectURL(audio.src);
    audio.src = URL.createObjectURL(wav);
    try {
      await audio.play();
      blocked = false;
      onBlocked?.(blocked);
    } catch (error) {
      blocked ||= error.name === "NotAllowedError";
      onBlocked?.(blocked);
      throw error;
    }
  }

  function hush(take) {
    audio.onended = audio.onerror = audio.onpause = null;
    audio.pause();
    clearInterval(take.timer);
  }

  function goOnSilently(take, fromMs) {
    hush(take);
    take.sounding = false;
    take.zero = performance.now() - fromMs;
    take.timer = setTimeout(() => end(take, "finished"), take.line.duration_ms - fromMs);
  }

  function draw(take) {
    if (take !== current) return;
    onFrame?.(take.line, frameAt(take.line, position(take)));
    requestAnimationFrame(() => draw(take));
  }

  function end(take, state) {
    if (take !== current) return;
    hush(take);
    current = null;
    if (take.begun) {
      const positionMs = state === "finished" ? take.line.duration_ms : position(take);
      const chars = state === "finished" ? [...take.line.text].length : frameAt(take.line, positionMs).chars;
      report(take, state, positionMs);
      onFrame?.(take.line, { mouth: "n", chars });
      onEnd?.(take.line, { chars });
    }
    next();
  }

  function stop(turn) {
    const stops = (line) => turn === undefined || line.turn === turn;
    waiting = waiting.filter((line) => !stops(line));
    if (current && stops(current.line)) end(current, "stopped");
  }

  addEventListener("pagehide", () => stop(), { signal: closing.signal });

  return {
    play(line) {
      if (!line.audio || taken.has(line.id) || closing.signal.aborted) return;
      taken.add(line.id);
      waiting.push(line);
      next();
    },

    /** Stops a turn, or with no argument everything, and reports how far it had got. */
    stop,

    /** Falls silent, for a page that shows the rest as text. Gives the lines that it has not reported as finished. */
    giveWayToText() {
      const left = waiting.splice(0);
      if (current && !current.sounding) left.unshift(current.line);
      if (current) end(current, current.sounding ? "finished" : "stopped");
      floor.leave();
      return left;
    },

    sent,

    /** A line that is sounding is played to its end, since its reports may only be late. So is one that another player has had heard. */
    settled({ line: id, state }) {
      waiting = waiting.filter((line) => line.id !== id);
      if (current?.line.id === id && !(current.begun && (current.sounding || state === "heard"))) end(current, "stopped");
    },

    setMuted(wanted) {
      muted = wanted || volume === 0;
      if (!muted) return;
      floor.leave();
      if (!current?.sounding) return;
      // A muted report proves nothing, so the position up to here gets an unmuted one.
      const positionMs = position(current);
      report(current, "started", positionMs);
      goOnSilently(current, positionMs);
    },

    /** Inside a click it lets later lines sound. Outside one it finds out, through `onBlocked`, whether they can. */
    unlock() {
      if (monitor || muted || (current && (current.sounding || !current.begun))) return;
      const bytes = Uint8Array.from(atob(SILENCE), (char) => char.charCodeAt(0));
      start(new Blob([bytes], { type: "audio/wav" })).catch(() => {});
    },

    close() {
      stop();
      closing.abort();
      floor.leave();
    },
  };
}

/** Of the pages of one browser that play one session, the one that holds the floor sounds, and the others follow. */
function createFloor(session) {
  let release = null;
  return {
    take() {
      if (release || !navigator.locks) return true;
      return new Promise((answer) => {
        const hold = (lock) => {
          answer(lock !== null || release !== null);
          return lock && new Promise((resolve) => (release = resolve));
        };
        navigator.locks.request(`sonna.player.${session}`, { ifAvailable: true }, hold).catch(() => answer(true));
      });
    },
    leave() {
      release?.();
      release = null;
    },
  };
}

// A line stays open for a moment after a stop, so a reloaded page is sent it again, with its audio.
function begunLines() {
  try {
    return localStorage.getItem(BEGUN)?.split(" ") ?? [];
  } catch {
    return [];
  }
}

function markBegun(url) {
  try {
    localStorage.setItem(BEGUN, [...begunLines().slice(-15), url].join(" "));
  } catch {
    // Without storage, only a reload in mid-line can repeat that line.
  }
}
