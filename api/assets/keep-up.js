// Keeping up with things that close at a time, and have no stream of their changes.

import { houseNow } from "/assets/clock.js";

/** @typedef {{over: boolean, closes_at: string, void_reason?: string}} Closing */

const askEveryMs = 15_000;
const askWhileClosingMs = 1000;

/**
 * Reads now, and again at intervals, at each close and when the page is looked at anew, until nothing is open.
 * @param {() => Promise<Closing[]>} read Draws what it reads, and gives what in it closes. Calls never overlap.
 * @returns {Promise<() => Promise<void>>} Reads at once.
 */
export async function keepUp(read) {
  let timer = 0;
  async function readAndPlan() {
    clearTimeout(timer);
    timer = setTimeout(askIfShown, askEveryMs);
    const open = (await read()).filter(({ over }) => !over);
    const now = await houseNow();
    const waits = open.map(({ closes_at, void_reason }) => Math.max(void_reason ? 0 : Date.parse(closes_at) - now, askWhileClosingMs));
    clearTimeout(timer);
    if (open.length > 0) timer = setTimeout(askIfShown, Math.min(askEveryMs, ...waits));
  }
  let reading = readAndPlan();
  // Nobody pressed anything, and the next read may do better.
  const ask = () => (reading = reading.then(readAndPlan).catch(() => {}));
  function askIfShown() {
    if (!document.hidden) ask();
  }
  await reading;
  document.addEventListener("visibilitychange", askIfShown);
  addEventListener("focus", askIfShown);
  return ask;
}
