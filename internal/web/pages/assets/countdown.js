// A clock that runs down to a time. It only tells: the house's clock closes a draw or a raffle.

import { runDown } from "./clock.js";
import { el } from "./dom.js";

/** @param {number} seconds */
function clockFace(seconds) {
  const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
  const two = (/** @type {number} */ n) => String(n).padStart(2, "0");
  if (days) return `${days} d ${hours} h`;
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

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
