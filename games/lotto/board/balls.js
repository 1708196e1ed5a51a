// Numbered balls, wherever a page shows them.

import { el } from "/assets/dom.js";

/**
 * @param {number} number
 * @param {boolean} [mega]
 */
export const ball = (number, mega = false) => el("span", { class: `lotto-ball${mega ? " mega" : ""}` }, number);

/**
 * A draw's balls in a row.
 * @param {{white: number[], mega?: number}} draw
 */
export const ballRow = ({ white, mega }) =>
  el("span", { class: "lotto-balls", role: "img", "aria-label": `${white.join(", ")}${mega ? `, mega ball ${mega}` : ""}` },
    white.map((number) => ball(number)), mega ? ball(mega, true) : null);

/**
 * A few balls, each with a note under it.
 * @param {string} title
 * @param {[number: number, note: string][]} entries
 * @param {boolean} mega
 */
export const ballList = (title, entries, mega) =>
  el("figure", { class: "lotto-list" }, el("figcaption", {}, title),
    el("ol", {}, entries.map(([number, note]) => el("li", {}, ball(number, mega), el("small", {}, note)))));
