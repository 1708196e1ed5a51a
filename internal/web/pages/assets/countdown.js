// A clock that runs down to a time. It is only a display: the server closes a draw or a raffle.

import { runDown } from "./clock.js";
import { el } from "./dom.js";
import { clockTime } from "./format.js";

/** @param {number} seconds */
const clockFace = (seconds) => (seconds < 86_400 ? clockTime(seconds) : `${Math.floor(seconds / 86_400)} d ${Math.floor(seconds / 3600) % 24} h`);

/**
 * It stops by itself once it has left the page.
 * @param {string} time
 */
export function countdown(time) {
  const face = el("time", { class: "countdown", role: "timer", datetime: time }, "…");
  runDown(face, time, (seconds) => {
    face.textContent = seconds > 0 ? clockFace(seconds) : "a moment";
    face.classList.toggle("amber", seconds <= 10);
  });
  return face;
}
