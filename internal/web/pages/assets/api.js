// The public API, called with the browser's cookies.

import { notice, sleep } from "./dom.js";

// The types in the namespace API are generated from docs/openapi.json by .ci/check-js. Those below leave a game's own
// parts open, since the pages also serve games that the published document does not know.

/** @typedef {{type: string} & Record<string, unknown>} Move */
/**
 * @template [View=unknown], [Fact=unknown]
 * @typedef {Omit<API.Game, "kind" | "options" | "view" | "moves" | "facts"> &
 *   {kind: string, options: Record<string, unknown>, view: View, moves: Move[], facts: Fact[]}} Game
 */
/**
 * A frame that was asked for without its view.
 * @template [Fact=unknown]
 * @typedef {Omit<API.Frame, "view" | "move" | "facts" | "yours"> &
 *   {move?: Move, facts: Fact[], yours?: Omit<API.Yours, "moves"> & {moves: Move[]}}} GameEvent
 */
/**
 * @template [View=unknown], [Fact=unknown]
 * @typedef {GameEvent<Fact> & {view: View}} Frame
 */
/**
 * @template Item
 * @typedef {{items: Item[], next?: string}} List
 */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Query Empty values are left out of the URL. */

export const prefix = "/api/v1";

/**
 * Whether a game is an entry in a contest that is still open. Its seed, and all that would give the deal away, are then secret.
 * @param {Game} game
 */
export const awaitsClose = (game) => Boolean(game.contest) && !game.fairness.server_seed;

/** A request that the server turned down. Its message is a sentence for the user. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{code?: string, detail?: string, question?: object}} body
   */
  constructor(status, body) {
    super(body.detail ?? "The house could not do that. Try again in a moment.");
    this.status = status;
    this.code = body.code;
    this.question = body.question;
  }
}

/**
 * Makes a handler for a promise's `catch` that deals with a Problem, and throws any other error on.
 * @template Result
 * @param {(problem: Problem) => Result} handle
 */
export const ifProblem = (handle) => (/** @type {unknown} */ error) => {
  if (!(error instanceof Problem)) throw error;
  return handle(error);
};

/** @type {(() => string) | undefined} */
let explainUnidentified;

/**
 * Lets a page hear that the server does not know who is calling, and say so in its own words: the
 * server's words are meant for programs.
 * @param {() => string} explain Gives the refusal's message.
 */
export function whenUnidentified(explain) {
  explainUnidentified = explain;
}

/** @type {((code: string) => string | undefined) | undefined} */
let reword;

/**
 * Lets a page put refusals in its own words.
 * @param {(code: string) => string | undefined} sentenceFor Gives nothing for a code whose detail will do.
 */
export function rewordRefusals(sentenceFor) {
  reword = sentenceFor;
}

/** @type {Record<string, string>} */
let actingFor = {};

/**
 * Names the player whom the page shows. The house then refuses a change if another tab has signed in as someone else.
 * @param {string} player
 */
export function actFor(player) {
  actingFor = { "Baize-Player": player };
}

/** 128 random bits in hex: an idempotency key, or a client seed. */
export const randomHex = () => hex(crypto.getRandomValues(new Uint8Array(16)));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Sends a request until the server answers it. Every try has the same idempotency key, so a move
 * whose answer was lost is not made twice.
 * @template Answer
 * @param {string} method
 * @param {string} path Under the prefix.
 * @param {object} [body] A Blob is sent as it is, and anything else as JSON.
 * @param {Record<string, string>} [headers]
 * @returns {Promise<Answer>}
 */
export async function send(method, path, body, headers = {}) {
  const request = {
    method,
    headers: method === "GET" ? headers : { "Idempotency-Key": randomHex(), ...actingFor, ...headers },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  const asText = headers.Accept === "text/plain";
  let waiting;
  for (let pause = 200; ; pause = Math.min(2 * pause, 5000)) {
    try {
      const response = await fetch(prefix + path, { ...request, signal: AbortSignal.timeout(asText || body instanceof Blob ? 600_000 : 20_000) });
      const answer = response.ok && response.status !== 204 ? await (asText ? response.text() : response.json()) : await response.json().catch(() => ({}));
      if (response.status < 502 && answer.code !== "rate_limited") {
        waiting?.remove();
        // A browser that has the cookies of both a player and staff is refused as whichever is still signed in.
        if (["unauthorized", "players_only", "staff_only"].includes(answer.code) && explainUnidentified) answer.detail = explainUnidentified();
        if (!response.ok) throw new Problem(response.status, { ...answer, detail: reword?.(answer.code) ?? answer.detail });
        return answer;
      }
    } catch (error) {
      if (error instanceof Problem) throw error;
    }
    waiting ??= notice("Reconnecting… Nothing is lost.", 0);
    await sleep(pause);
  }
}

/** @param {Query} query */
export const queryOf = (query) =>
  new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== "").map(([name, value]) => [name, String(value)])).toString();

/**
 * @template Answer
 * @param {string} path
 * @param {Query} [query]
 * @returns {Promise<Answer>}
 */
export function get(path, query = {}) {
  const given = queryOf(query);
  return send("GET", given ? `${path}?${given}` : path);
}

/**
 * Reads a plain text, which may be megabytes long.
 * @param {string} path
 * @returns {Promise<string>}
 */
export const getText = (path) => send("GET", path, undefined, { Accept: "text/plain" });

/**
 * Reads the first items of a list, over as many pages as that takes.
 * @template Item
 * @param {string} path
 * @param {Query | undefined} query
 * @param {number} most
 */
export async function getFirst(path, query, most) {
  /** @type {List<Item>} */
  const list = { items: [] };
  do {
    const page = /** @type {List<Item>} */ (await get(path, { ...query, limit: Math.min(most - list.items.length, 1000), cursor: list.next }));
    list.items.push(...page.items);
    list.next = page.next;
  } while (list.next && list.items.length < most);
  return list;
}

/**
 * Reads every page of a list.
 * @type {<Item>(path: string, query?: Query) => Promise<Item[]>}
 */
export const getAll = async (path, query) => /** @type {never[]} */ ((await getFirst(path, query, Infinity)).items);

/** @typedef {{from?: number, to?: number, raw?: boolean, views?: boolean}} Span Versions of a game, both ends included. */

/**
 * Reads a game's events in order, holding one page at a time. A page may be shorter than was asked.
 * @template Fact
 * @param {string} id
 * @param {Span} [span]
 * @returns {AsyncGenerator<GameEvent<Fact>>}
 */
export async function* eachEvent(id, { from = 1, to = Infinity, raw, views } = {}) {
  for (let left = to - from + 1, cursor = ""; left > 0;) {
    const query = { from, cursor, raw, limit: Math.min(left, 1000), without_views: !views };
    const page = /** @type {List<GameEvent<Fact>>} */ (await get(`/games/${id}/replay`, query));
    yield* page.items;
    if (!page.next) return;
    cursor = page.next;
    left -= page.items.length;
  }
}

/**
 * @template Fact
 * @param {string} id
 * @param {Span} [span]
 * @returns {Promise<GameEvent<Fact>[]>}
 */
export async function getEvents(id, span) {
  /** @type {GameEvent<Fact>[]} */
  const all = [];
  for await (const event of eachEvent(id, span)) all.push(/** @type {GameEvent<Fact>} */ (event));
  return all;
}

/**
 * Finds a game's first event that passes a test, by halving. Every later event must pass it too.
 * @template Fact
 * @param {string} id
 * @param {number} last The game's version.
 * @param {(event: GameEvent<Fact>) => boolean} passes
 */
export async function findEvent(id, last, passes) {
  let found;
  for (let low = 1, high = last; low <= high;) {
    const middle = Math.floor((low + high) / 2);
    const [event] = /** @type {GameEvent<Fact>[]} */ (await getEvents(id, { from: middle, to: middle }));
    if (passes(event)) {
      found = event;
      high = middle - 1;
    } else {
      low = middle + 1;
    }
  }
  return found;
}

/** A browser has six connections to a server. One is the player's stream, and two are kept for requests. */
const mostGameStreams = 3;
const glanceEveryMs = 2000;

/**
 * Follows a game's event stream until the game is over. A hidden tab lets its connection go, and hears of the game as it stands
 * when it is shown again. Only the tabs that were chosen last keep theirs open. Any others take one frame every few seconds.
 * @param {string} id
 * @param {(frame: Frame) => void} onFrame
 * @param {{whileHidden?: boolean, onTouch?: (inTouch: boolean) => void}} [how] With `whileHidden`, the connection is kept.
 * @returns {() => void} Stops following.
 */
export function follow(id, onFrame, { whileHidden = false, onTouch } = {}) {
  /** @type {EventSource | undefined} */
  let source;
  let [again, version] = [0, 0];
  const [tabs, own, stopping] = [new BroadcastChannel("baize.games"), randomHex(), new AbortController()];
  /** The browser's game streams that were claimed after this one. @type {Set<string>} */
  const newer = new Set();

  function disconnect() {
    source?.close();
    clearTimeout(again);
  }
  function makeRoom() {
    if (newer.size < mostGameStreams) return;
    disconnect();
    again = setTimeout(connect, glanceEveryMs);
  }
  function connect() {
    disconnect();
    source = new EventSource(`${prefix}/games/${id}/events`);
    source.onopen = () => onTouch?.(true);
    source.onmessage = (event) => {
      const frame = JSON.parse(event.data), isNew = frame.version !== version;
      version = frame.version;
      if (frame.over) stop();
      else makeRoom();
      if (isNew) onFrame(frame);
    };
    // A browser reconnects by itself, except after an answer such as 503.
    source.onerror = () => {
      onTouch?.(false);
      if (source?.readyState === EventSource.CLOSED) again = setTimeout(connect, 3000);
    };
  }
  function claim() {
    newer.clear();
    tabs.postMessage([own, true]);
    connect();
  }
  function release() {
    disconnect();
    newer.clear();
    tabs.postMessage([own, false]);
  }
  function stop() {
    if (stopping.signal.aborted) return;
    release();
    stopping.abort();
    tabs.close();
  }
  const isWanted = () => whileHidden || !document.hidden;

  tabs.onmessage = ({ data: [other, isOpen] }) => {
    if (!isOpen) return void newer.delete(other);
    newer.add(other);
    if (isWanted()) makeRoom();
  };
  const { signal } = stopping;
  if (!whileHidden) document.addEventListener("visibilitychange", () => (document.hidden ? release() : claim()), { signal });
  addEventListener("focus", () => newer.size > 0 && claim(), { signal });
  addEventListener("pagehide", release, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && claim(), { signal });
  if (isWanted()) claim();
  return stop;
}

// A refusal that no page expected is still told to the user.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Problem) {
    event.preventDefault();
    notice(event.reason.message, 8000);
  }
});
