// Telling Sonna what reached the viewer: a line that sounds by its playback, and any other by being shown whole.

import { persist, randomId } from "../shared/api.js";
import { createPlayer } from "../shared/player.js";

export function createHearing({ id, path, api, info, signal }, { sound, onFrame, onBlocked }) {
  const name = `page-${randomId()}`;
  const read = new Set();
  let confirming = Promise.resolve();

  function confirmShown(line) {
    read.add(line.id);
    onFrame(line, { mouth: "n", chars: Infinity });
    const report = () =>
      api.post(`${path}/playback`, { line: line.id, state: "finished", player: name }, { keepalive: true });
    // A report that is refused leaves the line unheard, and the stream says so.
    confirming = confirming.then(() => persist(report, { signal })).catch(() => {});
  }

  const player =
    info.voice &&
    createPlayer({
      session: id,
      token: api.token,
      onBlocked,
      onStart: (line, { sounding }) => sounding || confirmShown(line),
      onFrame: (line, frame) => sound && !read.has(line.id) && onFrame(line, frame),
    });
  if (player) signal.addEventListener("abort", () => player.close());

  return {
    line(line) {
      if (line.settled) return;
      if (!(player && sound && line.audio)) return confirmShown(line);
      onFrame(line, { mouth: "n", chars: 0 });
      player.play(line);
    },
    settled(event) {
      // The player would sit out the rest of a heard line in silence, and keep the next one waiting.
      if (player) player.settled(read.has(event.line) ? { ...event, state: "unheard" } : event);
    },
    stop: ({ turn }) => player && player.stop(turn),
    unlock: () => player && sound && player.unlock(),
    setSound(on) {
      sound = on;
      player.setMuted(!on);
      player.unlock();
    },
    /** The next message ends the time for confirming, so it waits for this. */
    confirmed: () => confirming,
    reported: () => Promise.all([confirming, player && player.sent()]),
  };
}
