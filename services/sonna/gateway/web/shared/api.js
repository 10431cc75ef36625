// The public API, as the pages call it.

// Sonna words its own errors. These are for when it does not answer, or a proxy answers in its place.
const NO_ANSWER = "Sonna につながりません。起動しているか、確かめてください。";
const TOO_LARGE = "大きすぎて送れません。小さくするか、プロキシの上限を上げてください。";

const LONGEST_WAIT_S = 60;

/** `message` is Japanese, `detail` the server's own line, and `status` 0 when no answer came. */
export class ApiError extends Error {
  constructor(status, { detail = "", detail_ja = "", choices = [], code = "" } = {}, waitS = 0) {
    const usedUp = status === 429 && waitS > LONGEST_WAIT_S;
    super(detail_ja || (status === 413 ? TOO_LARGE : NO_ANSWER));
    Object.assign(this, { status, detail, choices, code, usedUp });
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || (this.status === 429 && !this.usedUp) || this.status > 500;
  }
}

/** A caller with one bearer token, or with none. Every failure is an ApiError. */
export function client(token) {
  async function request(method, path, body, { headers = {}, ...options } = {}) {
    const json = body !== undefined && !(body instanceof Blob || body instanceof FormData);
    let response;
    try {
      response = await fetch(path, {
        method,
        body: json ? JSON.stringify(body) : body,
        headers: {
          ...(json && { "Content-Type": "application/json" }),
          ...(token && { Authorization: `Bearer ${token}` }),
          ...headers,
        },
        ...options,
      });
    } catch {
      throw new ApiError(0);
    }
    if (response.ok) return response;
    throw new ApiError(response.status, await response.json().catch(() => ({})), Number(response.headers.get("Retry-After")));
  }

  async function call(...args) {
    const response = await request(...args);
    const reading = response.headers.get("Content-Type")?.includes("json") ? response.json() : response.text();
    return reading.catch(() => Promise.reject(new ApiError(0)));
  }

  return {
    token,
    request,
    get: (path, options) => call("GET", path, undefined, options),
    post: (path, body = {}, options) => call("POST", path, body, options),
    put: (path, body, options) => call("PUT", path, body, options),
    delete: (path, options) => call("DELETE", path, undefined, options),
    /** An address for an element that cannot send a header, such as a picture. */
    url: (path) => (token ? `${path}${path.includes("?") ? "&" : "?"}token=${encodeURIComponent(token)}` : path),
  };
}

/** The token in the page's own address, as `?token=` or `#token=`. */
export const tokenInAddress = () =>
  new URLSearchParams(location.search).get("token") ?? new URLSearchParams(location.hash.slice(1)).get("token");

const OPERATOR = "sonna.console.token";
let unsavedToken = null;

/** The operator's token opens everything, so it is kept for this tab only. Null forgets it. */
export function keepOperatorToken(token) {
  unsavedToken = token;
  try {
    if (token) sessionStorage.setItem(OPERATOR, token);
    else sessionStorage.removeItem(OPERATOR);
  } catch {
    // Where storage is refused, it lasts until the page is closed.
  }
}

export function operatorToken() {
  try {
    return unsavedToken ?? sessionStorage.getItem(OPERATOR);
  } catch {
    return null;
  }
}

/** For an Idempotency-Key or a player's name. `crypto.randomUUID` is missing on plain HTTP beyond loopback. */
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Waits before the next attempt: longer after each failure, and no longer once the network is back. */
export function backOff(failures) {
  return new Promise((resolve) => {
    const done = () => (removeEventListener("online", done), resolve());
    addEventListener("online", done);
    setTimeout(done, Math.min(250 * 2 ** failures, 5000));
  });
}

/** Repeats a request that is safe to repeat, until it succeeds, fails for good, or `signal` aborts. */
export async function persist(attempt, { signal, onRetry } = {}) {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      if (!error.passing || signal?.aborted) throw error;
      onRetry?.(error);
      await backOff(failures);
    }
  }
}
