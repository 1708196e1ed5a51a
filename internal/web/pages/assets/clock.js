// The house's time, by which deadlines fall. This device's clock may be wrong, and so may the server's Date header.

import { get } from "./api.js";

/**
 * What to add to `performance.now()`, which setting the device's clock does not move.
 * @type {Promise<number> | undefined}
 */
let offset;

/** @param {Promise<API.House>} house */
async function offsetFrom(house) {
  try {
    return Date.parse((await house).time) - performance.now();
  } catch (error) {
    offset = undefined;
    throw error;
  }
}

/** Reads what the house says of itself, and sets the clock by the same answer. */
export function readHouse() {
  const house = /** @type {Promise<API.House>} */ (get("/house"));
  offset ??= offsetFrom(house);
  offset.catch(() => {}); // the caller hears of a failure
  return house;
}

/** The house's time, in milliseconds since 1970. Only the first call waits for the server. */
export async function houseNow() {
  offset ??= offsetFrom(get("/house"));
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
