// Numbers and times as a Japanese reader expects them.

const two = (number) => String(number).padStart(2, "0");
const TIME = new Intl.DateTimeFormat("ja-JP", { timeStyle: "medium" });
const DATE = new Intl.DateTimeFormat("ja-JP", { dateStyle: "medium", timeStyle: "short" });

export const count = (number) => number.toLocaleString("ja-JP");
export const timeOfDay = (at) => TIME.format(new Date(at));
export const dateAndTime = (at) => DATE.format(new Date(at));
export const secondsBetween = (from, to) => (Date.parse(to) - Date.parse(from)) / 1000;

/** 1:02:03, or 2:03 within the first hour. */
export function clock(seconds) {
  const whole = Math.max(0, Math.floor(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

export function duration(ms) {
  if (ms === null) return "—";
  return Math.round(ms) < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} 秒`;
}

export const age = (seconds) => (seconds < 60 ? `${Math.floor(seconds)}秒` : `${Math.floor(seconds / 60)}分`);
