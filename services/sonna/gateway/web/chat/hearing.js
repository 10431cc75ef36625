// Telling Sonna what reached the viewer: a line that sounds by its playback, and any other by being shown whole.

import { persist, randomId } from "../shared/api.js";
import { createPlayer } from "../shared/player.js";

/** `onSound` is given a line when it begins to sound, and null when it has ended. */
export function createHearing({ id, path, api, signal }, { sound, onFrame, onBlocked, onSound }) {
  const name = `page-${randomId()}`;
  const [read, stopped, openTurns, voicedTurns] = [new Set(), new Set(), new Set(), new Set()];
  let confirming = Promise.resolve();

  /** Requests go in order, and ahead of the next message. */
  function inOrder(request) {
    const done = confirming.then(() => persist(request, { signal }));
    // A report that is refused leaves the line unheard, and the stream says so.
    confirming = done.catch(() => {});
    return done;
  }

  function confirmShown(line) {
    if (read.has(line.id)) return;
    read.add(line.id);
    onFrame(line, { mouth: "n", chars: Infinity });
    inOrder(() => api.post(`${path}/playback`, { line: line.id, state: "finished", player: name }, { keepalive: true }));
  }

  function stopTurns(turns) {
    for (const turn of turns) {
      if (stopped.has(turn)) continue;
      stopped.add(turn);
      player.stop(turn);
      inOrder(() => api.post(`${path}/turns/${turn}/stop`, {}, { keepalive: true }));
    }
  }

  const player = createPlayer({
    session: id,
    token: api.token,
    onBlocked,
    onStart: (line, { sounding }) => (sounding ? (voicedTurns.add(line.turn), onSound(line)) : confirmShown(line)),
    onEnd: () => onSound(null),
    onFrame: (line, frame) => read.has(line.id) || onFrame(line, frame),
  });
  signal.addEventListener("abort", () => player.close());
  const speaking = () => (sound ? [...openTurns].filter((turn) => voicedTurns.has(turn) && !stopped.has(turn)) : []);

  return {
    turn: (turn) => openTurns.add(turn.id),
    turnEnd: (turn) => openTurns.delete(turn.id),
    line(line) {
      if (line.settled) return;
      if (!(sound && line.audio)) return confirmShown(line);
      onFrame(line, { mouth: "n", chars: 0 });
      if (!stopped.has(line.turn)) player.play(line);
    },
    settled(event) {
      // The player would sit out the rest of a heard line in silence, and keep the next one waiting.
      player.settled(read.has(event.line) ? { ...event, state: "unheard" } : event);
    },
    stop: ({ turn }) => (stopped.add(turn), player.stop(turn)),
    /** Whether a turn has begun to sound, and has more to come. */
    isSpeaking: () => speaking().length > 0,
    /** Stops her if she is speaking aloud. An answer that is still being written, or is shown as text, goes on. */
    talkOver: () => stopTurns(speaking()),
    stopAll: () => stopTurns(openTurns),
    unlock: () => sound && player.unlock(),
    /** Resolves with the session as it then stands. */
    setSound(on) {
      sound = on;
      if (on) player.unlock();
      else player.giveWayToText().forEach(confirmShown);
      return inOrder(() => api.put(`${path}/voice`, { voice: on }));
    },
    /** The next message ends the time for confirming, so it waits for this. */
    confirmed: () => confirming,
    reported: () => Promise.all([confirming, player.sent()]),
  };
}
