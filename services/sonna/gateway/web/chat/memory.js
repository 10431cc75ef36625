// What this browser keeps. Where storage is refused or full, it lasts until the page is closed.

import { randomId } from "../shared/api.js";

const PREFIX = "sonna.chat.v1.";
const SESSION = `${PREFIX}session.`;
const unsaved = new Map();

function attempt(use, fallback) {
  try {
    return use();
  } catch {
    return fallback;
  }
}

const read = (key) => unsaved.get(key) ?? attempt(() => JSON.parse(localStorage.getItem(key)));

function write(key, value) {
  unsaved.set(key, value);
  attempt(() => (localStorage.setItem(key, JSON.stringify(value)), unsaved.delete(key)));
}

/** A conversation's `token`, `title`, `name`, `at`, `open`, `said`, `draft`, `outbox` and unsaved `ticks`. */
export const recall = (id) => read(SESSION + id) ?? {};

export const remember = (id, changes) => write(SESSION + id, { ...recall(id), ...changes });

export function forget(id) {
  unsaved.delete(SESSION + id);
  attempt(() => localStorage.removeItem(SESSION + id));
}

export function conversations() {
  const keys = new Set([...attempt(() => Object.keys(localStorage), []), ...unsaved.keys()]);
  const ids = [...keys].filter((key) => key.startsWith(SESSION)).map((key) => key.slice(SESSION.length));
  return ids.map((id) => ({ ...recall(id), id })).filter(({ title }) => title);
}

export const wantsVoice = () => read(`${PREFIX}voice`) === true;
export const keepVoice = (on) => write(`${PREFIX}voice`, on);

export const forgetViewer = () => write(`${PREFIX}viewer`, null);

/** Request options that prove which viewer this browser is. Sonna keeps only the key's digest, as the viewer's id. */
export function asViewer() {
  if (!read(`${PREFIX}viewer`)) write(`${PREFIX}viewer`, randomId() + randomId());
  return { headers: { "Sonna-Viewer-Key": read(`${PREFIX}viewer`) } };
}
