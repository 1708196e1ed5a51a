// The house's time, by which deadlines fall. This device's clock may be wrong, and so may the server's Date header.

import { get } from "./api.js";

/**
 * What to add to `performance.now()`, which setting the device's clock does not move.
 * @type {Promise<number> | undefined}
 */
let offset;

/** The page came with the house's answer, which is used only while the page is first being drawn. */
let carried = document.body.dataset.houseJson;
const dropCarried = () => (carried = undefined);
setTimeout(dropCarried, 1000);
for (const type of ["click", "visibilitychange"]) document.addEventListener(type, dropCarried, true);

/** @returns {Promise<{house: API.House, arrivedAt: number}>} */
async function ask() {
  const [page] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // A browser that goes back, or restores a tab, may show a page that it was sent long ago.
  if (carried && page?.transferSize > 0) return { house: JSON.parse(carried), arrivedAt: page.responseStart };
  return { house: await get("/house"), arrivedAt: performance.now() };
}

/** @param {ReturnType<typeof ask>} answer */
async function offsetFrom(answer) {
  try {
    const { house, arrivedAt } = await answer;
    return Date.parse(house.time) - arrivedAt;
  } catch (error) {
    offset = undefined;
    throw error;
  }
}

/** Reads what the house says of itself, and sets the clock by the same answer. */
export async function readHouse() {
  const answer = ask();
  offset ??= offsetFrom(answer);
  offset.catch(() => {}); // the caller hears of a failure
  return (await answer).house;
}

/** The house's time, in milliseconds since 1970. Only the first call may wait for the server. */
export async function houseNow() {
  offset ??= offsetFrom(ask());
  return (await offset) + performance.now();
}

// `performance.now()` may stand still while the device sleeps.
document.addEventListener("visibilitychange", () => (offset = undefined));

/**
 * Shows the time left at each whole second, until there is none or its element has left the page.
 * @param {HTMLElement} face
 * @param {string} time
 * @param {(seconds: number) => void} show
 * @param {() => boolean} [wanted] Stops it sooner.
 */
export function runDown(face, time, show, wanted = () => true) {
  // The element may not be in the page yet at the first tick.
  let placed = false;
  async function tick() {
    const left = Math.max(0, Date.parse(time) - (await houseNow()));
    if ((placed && !face.isConnected) || !wanted()) return;
    placed = face.isConnected;
    show(Math.ceil(left / 1000));
    if (left > 0) setTimeout(tick, (left % 1000) + 1);
  }
  tick();
}
