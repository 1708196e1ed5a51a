// The player's stream, of which a browser holds one however many tabs it has: it gets only six connections to a server.
// The tab that was shown last holds the stream, and passes its events on to the others.

import { prefix } from "./api.js";

/** @typedef {(event: API.PlayerEvent, afterGap: boolean) => void} Listener With `afterGap`, earlier events may have been missed. */
/**
 * What the tabs tell one another. An empty message says only that the holder is alive.
 * @typedef {{claimedAt?: number, released?: boolean, event?: API.PlayerEvent, afterGap?: boolean}} Message
 */

/** A tab that hears nothing from the holder for this long takes its place, since it may have crashed or been frozen. */
const silenceMs = 45_000;
/** A page waits no longer for the first event, which a proxy may be holding back. */
const firstEventMs = 2000;
const retryMs = 3000;

const tabs = new BroadcastChannel("baize.stream");
/** @type {Set<Listener>} */
const listeners = new Set();
/** @type {EventSource | undefined} */
let source;
let claimedAt = 0;
let takeOverTimer = 0;
/** Set once this tab needs the stream. @type {Promise<void> | undefined} */
let opened;
let markOpened = () => {};

/** @param {Message} message */
const tell = (message) => tabs.postMessage(message);

/** @param {Listener} listener It also hears what other tabs pass on, though this one may not have opened the stream. */
export const listen = (listener) => void listeners.add(listener);

/** Opens the stream unless this tab has done so, and resolves at its first event, or when that is not coming. */
export function openStream() {
  opened ??= new Promise((done) => {
    markOpened = done;
    setTimeout(done, document.hidden ? 0 : firstEventMs);
    queueMicrotask(connect);
  });
  return opened;
}

/** Opens the stream afresh, as is needed when the browser's cookie has changed. */
export const reopenStream = () => (opened ? connect() : void openStream());

function connect() {
  if (!opened || document.hidden) return;
  disconnect();
  claimedAt = Date.now() + Math.random();
  tell({ claimedAt });
  const own = (source = new EventSource(`${prefix}/me/events?lists=true`));
  let afterGap = true;
  own.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    tell({ event, afterGap });
    for (const listener of listeners) listener(event, afterGap);
    afterGap = false;
    markOpened();
  };
  // A browser reconnects by itself, except after an answer such as 503.
  own.onerror = () => {
    afterGap = true;
    markOpened();
    if (own.readyState === EventSource.CLOSED) takeOverIn(retryMs);
  };
}

function disconnect() {
  source?.close();
  source = undefined;
  clearTimeout(takeOverTimer);
}

function release() {
  if (source) tell({ released: true });
  disconnect();
}

/** @param {number} ms */
function takeOverIn(ms) {
  clearTimeout(takeOverTimer);
  takeOverTimer = setTimeout(connect, ms);
}

tabs.onmessage = (/** @type {MessageEvent<Message>} */ { data: { claimedAt: rival = 0, released, event, afterGap = false } }) => {
  if (rival > claimedAt) disconnect();
  // The waits differ, so that one tab's claim reaches the rest before they make their own.
  if (!source) takeOverIn(released ? 100 + 400 * Math.random() : silenceMs);
  if (!event) return;
  for (const listener of listeners) listener(event, afterGap);
  markOpened();
};
setInterval(() => source && tell({}), silenceMs / 3);

document.addEventListener("visibilitychange", () => (document.hidden ? release() : connect()));
addEventListener("pagehide", release);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
addEventListener("online", connect);
// A connection can die unnoticed while a computer sleeps. The focus that comes with a page's load or return needs no second one.
addEventListener("focus", () => Date.now() - claimedAt > 1000 && connect());
