// A show without voice. Its lines come all at once, so they stack up as balloons, and each is confirmed once it is on screen.

import { h } from "../shared/dom.js";
import { readingMs } from "./captions.js";

const MAX_BALLOONS = 2;
const MAX_CHARS = 150;
const LEAST_MS = 2500;
const TICK_MS = 120;
const LIPS = "aieoanuaen";

const length = (text) => [...text].length;

/** A balloon gives way to a newer one only after `LEAST_MS`. A line that is settled while it waits is never shown. */
export function createReader(element, { balloonFor, seats, canShow, onShown }) {
  const balloons = [];
  let waiting = [];
  let talking = null;

  const joins = (line) => balloons.at(-1)?.turn === line.turn;

  function fits(line) {
    const chars = balloons.reduce((sum, { text }) => sum + length(text.textContent), length(line.text));
    return !balloons.length || (chars <= MAX_CHARS && (joins(line) || balloons.length < MAX_BALLOONS));
  }

  function show(line, now) {
    if (!joins(line)) {
      const text = h("p", { class: "text whole" });
      balloons.push({ turn: line.turn, text, caption: element.appendChild(balloonFor(line, text)) });
    }
    const balloon = Object.assign(balloons.at(-1), { since: now });
    balloon.text.append(line.text);
    if (talking) seats.rest(talking.line);
    talking = { line, until: now + TICK_MS * length(balloon.text.textContent) };
    seats.speak(line);
    onShown(line);
  }

  function tick() {
    const now = performance.now();
    const leave = () => balloons.shift().caption.remove();
    while (balloons.length && now - balloons[0].since > readingMs(balloons[0].text.textContent)) leave();
    while (waiting.length && canShow()) {
      if (fits(waiting[0])) show(waiting.shift(), now);
      else if (now - balloons[0].since > LEAST_MS) leave();
      else break;
    }
    if (!talking) return;
    seats.mouth(talking.line, LIPS[Math.floor(now / TICK_MS) % LIPS.length]);
    if (now < talking.until) return;
    seats.rest(talking.line);
    talking = null;
  }

  const timer = setInterval(tick, TICK_MS);
  const drop = (dropped) => (waiting = waiting.filter((line) => !dropped(line)));

  return {
    // It is shown at the next tick, so that a stop right behind it comes first.
    play: (line) => waiting.push(line),
    stop: (turn) => drop((line) => line.turn === turn),
    // Another stage may have confirmed it first, and then it is still shown here.
    settled: (event) => drop((line) => line.id === event.line && event.state !== "heard"),
    close: () => clearInterval(timer),
  };
}
