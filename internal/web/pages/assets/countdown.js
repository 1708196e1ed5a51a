// A clock that runs down to a time. It is only a display: the server keeps the deadline.

import { houseNow, runDown } from "./clock.js";
import { el, sleep } from "./dom.js";
import { clockTime } from "./format.js";

/** @param {number} seconds */
const clockFace = (seconds) => (seconds < 86_400 ? clockTime(seconds) : `${Math.floor(seconds / 86_400)} d ${Math.floor(seconds / 3600) % 24} h`);

/** A draw is made within a few seconds of its beacon round. */
const lateAfterMs = 15_000;

/**
 * It stops by itself once it has left the page.
 * @param {string} time
 * @param {boolean} [forBeacon] The time is that of a beacon round, which may come late.
 */
export function countdown(time, forBeacon = false) {
  const face = el("time", { class: "countdown", role: "timer", datetime: time }, "…");
  const late = el("small", { class: "beacon-late amber", role: "status" });
  runDown(face, time, async (seconds) => {
    face.textContent = seconds > 0 ? clockFace(seconds) : "a moment";
    face.classList.toggle("amber", seconds <= 10);
    if (seconds > 0 || !forBeacon) return;
    await sleep(Date.parse(time) + lateAfterMs - await houseNow());
    late.textContent = " (the beacon is late: the draw waits for it, and every entry stands)";
  });
  return el("span", {}, face, late);
}
