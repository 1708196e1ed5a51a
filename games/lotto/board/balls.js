// Numbered balls, wherever a page shows them.

import { el } from "/assets/dom.js";
import { count } from "/assets/format.js";
import { megaName } from "./words.js";

/** How many balls a ranking shows. */
const ranked = 5;

/**
 * @param {number} number
 * @param {boolean} [mega]
 */
export const ball = (number, mega = false) => el("span", { class: `lotto-ball${mega ? " mega" : ""}` }, number);

/**
 * A draw's balls in a row.
 * @param {{white: number[], mega?: number}} draw
 * @param {string} [lottery]
 */
export const ballRow = ({ white, mega }, lottery = "house") =>
  el("span", { class: "lotto-balls", role: "img", "aria-label": `${white.join(", ")}${mega ? `, ${megaName(lottery)} ${mega}` : ""}` },
    white.map((number) => ball(number)), mega ? ball(mega, true) : null);

/**
 * The first few balls of a ranking, each with a note under it, and the numbers of any others that tie with the last.
 * @param {string} title
 * @param {[number: number, note: string][]} ranking Balls that tie have the same note.
 * @param {boolean} mega
 */
export function ballList(title, ranking, mega) {
  const shown = ranking.slice(0, ranked), last = shown.at(-1)?.[1];
  const tied = ranking.slice(ranked).filter(([, note]) => note === last).map(([number]) => number);
  return el("figure", { class: "lotto-list" }, el("figcaption", {}, title),
    el("ol", {}, shown.map(([number, note]) => el("li", {}, ball(number, mega), el("small", {}, note)))),
    tied.length > 0 && el("p", { class: "muted" }, `Also ${last}: ${tied.join(", ")}.`));
}

/**
 * A pool's balls by how often each was called. The most called leave out those that never were.
 * @param {number[]} counts Ball 1's is first.
 * @param {"most" | "least"} first
 * @returns {[number: number, note: string][]}
 */
export const byCalls = (counts, first) => counts
  .map((times, i) => ({ number: i + 1, times }))
  .filter(({ times }) => first === "least" || times > 0)
  .sort((a, b) => (first === "most" ? b.times - a.times : a.times - b.times))
  .map(({ number, times }) => [number, `×${count(times)}`]);
