// Numbered balls, wherever a page shows them.

import { el } from "/assets/dom.js";
import { count } from "/assets/format.js";
import { ballsName, house } from "./lotteries.js";

/** @import { Balls } from "./view.js" */

/** How many balls a ranking shows. */
const ranked = 5;

/**
 * @param {number} number
 * @param {boolean} [mega]
 */
export const ball = (number, mega = false) => el("span", { class: `lotto-ball${mega ? " mega" : ""}` }, number);

/**
 * A draw's balls in a row.
 * @param {{white: number[], specials?: number[], mega?: number}} draw A game's view has `mega` alone.
 * @param {API.Lottery} [lottery]
 * @param {Balls} [ticket] Its balls are ticked.
 */
export function ballRow({ white, mega, specials = mega ? [mega] : [] }, lottery = house, ticket) {
  const said = (/** @type {number[]} */ numbers, /** @type {number[]} */ held = []) =>
    numbers.map((number) => (held.includes(number) ? `${number} matched` : number)).join(", ");
  const shown = (/** @type {number[]} */ numbers, /** @type {"white" | "specials"} */ drum) => numbers.map((number) => {
    const one = ball(number, drum === "specials");
    if (ticket) one.classList.add(ticket[drum].includes(number) ? "matched" : "missed");
    return one;
  });
  const special = specials.length > 0 ? `, ${ballsName(lottery, "special", specials.length)} ${said(specials, ticket?.specials)}` : "";
  return el("span", { class: "lotto-balls", role: "img", "aria-label": said(white, ticket?.white) + special }, shown(white, "white"), shown(specials, "specials"));
}

/**
 * If a lottery's word for its special balls is a colour, gives the special balls inside the element a rim of that colour.
 * @param {HTMLElement} element
 * @param {API.Lottery} lottery
 */
export function tint(element, { words }) {
  element.style.setProperty("--rim", words?.special ?? "");
  return element;
}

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
 * @param {API.PoolReport} pool
 * @param {"most" | "least"} first
 * @returns {[number: number, note: string][]}
 */
export const byCalls = ({ counts, lowest }, first) => counts
  .map((times, i) => ({ number: lowest + i, times }))
  .filter(({ times }) => first === "least" || times > 0)
  .sort((a, b) => (first === "most" ? b.times - a.times : a.times - b.times))
  .map(({ number, times }) => [number, `×${count(times)}`]);
