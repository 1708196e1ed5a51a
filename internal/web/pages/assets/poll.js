// Keeps a page up to date with whatever has no stream of its changes.

import { houseNow } from "./clock.js";

export const usualWaitMs = 15_000;
const closingWaitMs = 1000;

/**
 * Reads now, again at intervals while the page is visible, and whenever the page is shown, focused or back online.
 * Reads never overlap. Only the first read's failure is thrown: nobody asked for a later one, and the next may succeed.
 * @param {() => Promise<number | void>} read Draws what it reads. It may return how many milliseconds to wait before the
 *   next read, or Infinity for no more timed reads.
 * @param {{firstWaitMs?: number}} [how] With `firstWaitMs`, for a page that has read already, the first read is put off.
 * @returns {Promise<() => Promise<void>>} A function that reads again at once.
 */
export async function poll(read, { firstWaitMs } = {}) {
  let timer = 0;
  let reading = Promise.resolve();
  let queued = false;

  function readLater(ms = usualWaitMs) {
    clearTimeout(timer);
    if (ms < Infinity) timer = setTimeout(readIfVisible, ms);
  }
  async function readAndPlan() {
    queued = false;
    readLater(); // in case this read fails
    readLater((await read()) ?? undefined);
  }
  function readNow() {
    if (!queued) reading = reading.then(readAndPlan).catch(() => {});
    queued = true;
    return reading;
  }
  const readIfVisible = () => document.hidden || readNow();

  if (firstWaitMs) readLater(firstWaitMs);
  else reading = readAndPlan();
  await reading;
  document.addEventListener("visibilitychange", readIfVisible);
  addEventListener("focus", readIfVisible);
  addEventListener("online", readIfVisible);
  return readNow;
}

/**
 * How long to wait before the next read of things that close at a time: until the first close, and briefly after it.
 * @param {{over?: boolean, closes_at?: string, void_reason?: string}[]} things
 * @returns {Promise<number>} Infinity if all are over.
 */
export async function untilNextClose(things, longestMs = usualWaitMs, shortestMs = closingWaitMs) {
  const now = await houseNow();
  const waits = things.filter(({ over }) => !over).map(({ closes_at = "", void_reason }) => (void_reason ? 0 : Date.parse(closes_at) - now));
  return waits.length === 0 ? Infinity : Math.max(shortestMs, Math.min(longestMs, ...waits));
}

/**
 * Polls a list, and draws it whenever it differs from the one last drawn.
 * @template Items
 * @param {() => Promise<Items>} read
 * @param {(items: Items) => unknown} draw
 * @param {(items: Items) => Promise<number>} [wait] How long to wait before the next read.
 */
export function pollChanges(read, draw, wait) {
  let drawn = "";
  return poll(async () => {
    const items = await read();
    if (JSON.stringify(items) !== drawn) await draw(items);
    drawn = JSON.stringify(items);
    return wait?.(items);
  });
}
