// The time left in a contest, by the house's clock.

import { runDown } from "/assets/clock.js";
import { el } from "/assets/dom.js";
import { when } from "/assets/format.js";
import { timeChanged } from "/assets/live.js";

const hurrySeconds = 5 * 60;

/** @param {number} seconds */
function inWords(seconds) {
  const minutes = Math.floor(seconds / 60), hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days left`;
  if (hours > 0) return `${hours} h ${minutes % 60} min left`;
  if (minutes > 0) return `${minutes} min ${seconds % 60} s left`;
  return seconds > 0 ? `${seconds} s left` : "Closing…";
}

/**
 * A countdown, or a word for a contest that has ended. It stops when it is taken off the page.
 * @param {API.Contest} contest
 */
export function timeLeft({ scheduled, opens_at = "", closes_at, over, void_reason }) {
  if (scheduled) {
    const badge = el("span", { class: "badge", style: { "white-space": "normal" } }, `Opens ${when(opens_at)}`);
    runDown(badge, opens_at, (seconds) => seconds === 0 && timeChanged("contests"));
    return badge;
  }
  if (void_reason) return el("span", { class: "badge amber" }, "Void");
  if (over) return el("span", { class: "badge muted" }, "Closed");
  const node = el("span", { class: "turn-clock", role: "timer", title: `Closes ${when(closes_at)}` });
  runDown(node, closes_at, (seconds) => {
    node.textContent = inWords(seconds);
    node.classList.toggle("hurry", seconds <= hurrySeconds);
  });
  return node;
}
