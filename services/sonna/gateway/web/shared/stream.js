// Server-sent events that outlast a lost connection. EventSource can neither send a token in a header nor say why it failed.

import { ApiError, backOff } from "./api.js";

// The gateway pings every 15 s, so a longer silence is a connection that died without a word.
const SILENCE_MS = 40_000;

/** The events of a response, each as `{event, data, id}`. `onData` is called for pings too. */
export async function* events(response, onData) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { done, value } = await reader.read().catch(() => Promise.reject(new ApiError(0)));
    if (done) return;
    onData?.();
    const blocks = (rest + value.replaceAll("\r", "")).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const fields = Object.fromEntries(block.split("\n").map((row) => row.split(/: ?(.*)/s, 2)));
      if (fields.data) yield { event: fields.event, data: JSON.parse(fields.data), id: fields.id };
    }
  }
}

/**
 * Follows a stream until its `closed` event, resuming after the last event that it saw. Returns a function that stops it.
 * `on` has a handler `(data, seq)` for each event's name. `onStatus(status, error)` hears "open", "lost" (it keeps trying)
 * and "refused" (it has given up). Each connection waits for `before()`. Stopping gives the last id, to go on `after`.
 */
export function follow(api, path, on, { onStatus, after, before } = {}) {
  let connection,
    stopped = false,
    last = after;
  const stop = () => ((stopped = true), connection?.abort(), last);

  async function listen(onOpen) {
    await before?.();
    if (stopped) return;
    const current = (connection = new AbortController());
    let watchdog;
    const alive = () => (clearTimeout(watchdog), (watchdog = setTimeout(() => current.abort(), SILENCE_MS)));
    try {
      alive();
      const headers = last ? { "Last-Event-ID": last } : {};
      const response = await api.request("GET", path, undefined, {
        headers,
        signal: current.signal,
        cache: "no-store",
      });
      onOpen();
      for await (const { event, data, id } of events(response, alive)) {
        if (stopped) return;
        last = id ?? last;
        try {
          on[event]?.(data, Number(id));
        } catch (error) {
          reportError(error);
        }
        if (event === "closed") stop();
      }
    } finally {
      clearTimeout(watchdog);
      current.abort();
    }
  }

  (async () => {
    for (let failures = 0; !stopped; failures++) {
      const error = await listen(() => ((failures = 0), onStatus?.("open"))).catch((failure) => failure);
      if (stopped) return;
      if (error && !error.passing && error.status !== 500) return onStatus?.("refused", error);
      onStatus?.("lost", error);
      await backOff(failures);
    }
  })();
  return stop;
}
