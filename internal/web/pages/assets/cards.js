// Playing cards, drawn as SVG on a 100 by 140 face.

import { el, svg } from "./dom.js";

/**
 * Each suit's name, and its outline about the origin, 20 across.
 * @type {Record<string, {name: string, path: string}>}
 */
export const suits = {
  C: { name: "clubs", path: "M0-10a4.6 4.6 0 0 1 3.5 7.6A4.7 4.7 0 1 1 1.1 3.8Q1.4 8 4 10H-4Q-1.4 8-1.1 3.8A4.7 4.7 0 1 1-3.5-2.4A4.6 4.6 0 0 1 0-10Z" },
  D: { name: "diamonds", path: "M0-10.5Q3.5-4.5 8.2 0Q3.5 4.5 0 10.5Q-3.5 4.5-8.2 0Q-3.5-4.5 0-10.5Z" },
  H: { name: "hearts", path: "M0 10C-3 5-9.5 1-9.5-4.5A4.9 4.9 0 0 1 0-5.8A4.9 4.9 0 0 1 9.5-4.5C9.5 1 3 5 0 10Z" },
  S: { name: "spades", path: "M0-10.5C3-5.5 9-2.5 9 2.3A4.4 4.4 0 0 1 1.1 4.8Q1.4 8.3 4 10H-4Q-1.4 8.3-1.1 4.8A4.4 4.4 0 0 1-9 2.3C-9-2.5-3-5.5 0-10.5Z" },
};

/** @type {Record<string, string>} */
const rankNames = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

/**
 * For each number: the heights of the pairs of pips, and of the pips in the middle.
 * @type {Record<string, [pairs: number[], middle: number[]]>}
 */
const pipRows = {
  2: [[], [42, 98]],
  3: [[], [40, 70, 100]],
  4: [[42, 98], []],
  5: [[42, 98], [70]],
  6: [[40, 70, 100], []],
  7: [[40, 70, 100], [55]],
  8: [[40, 70, 100], [55, 85]],
  9: [[37, 59, 81, 103], [70]],
  T: [[37, 59, 81, 103], [48, 92]],
};

/**
 * What each court card wears: a crown, a tiara and a plumed cap.
 * @type {Record<string, string>}
 */
const headdresses = {
  K: "M35 62l-3-19 10 8 8-14 8 14 10-8-3 19zM35 64h30v4H35z",
  Q: "M35 64q-1-8-4-13 7 1 11 7 1-11 8-18 7 7 8 18 4-6 11-7-3 5-4 13-15-4-30 0zM47 36a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  J: "M34 66q1-15 16-15t16 15q-16-4-32 0zM52 50q2-13 17-13-3 12-17 13z",
};

/**
 * "TD" is "10 of diamonds".
 * @param {string} code
 */
export const cardName = (code) => (code === "??" ? "face-down card" : `${rankNames[code[0]] ?? code[0]} of ${suits[code[1]].name}`);

/**
 * A suit's sign, for use inside an SVG.
 * @param {string} suit
 * @param {number} x
 * @param {number} y
 * @param {number} scale Negative for upside down.
 */
export const pip = (suit, x, y, scale) => svg("path", { d: suits[suit].path, transform: `translate(${x} ${y}) scale(${scale})` });

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "A") return [pip(suit, 50, 70, 2.3)];
  if (rank in headdresses) {
    return [
      svg("rect", { class: "frame", x: 26, y: 27, width: 48, height: 86, rx: 5 }),
      svg("path", { class: "gilt", d: headdresses[rank] }),
      pip(suit, 50, 90, 1.5),
    ];
  }
  const [pairs, centre] = pipRows[rank];
  const at = (/** @type {number} */ x, /** @type {number} */ y) => pip(suit, x, y, y > 70 ? -0.78 : 0.78);
  return [...pairs.flatMap((y) => [at(33, y), at(67, y)]), ...centre.map((y) => at(50, y))];
}

/**
 * Draws a card. Its top edge and its left edge each show the rank, so it can be read in a fan or a column.
 * @param {string} code As the API writes it: "AS", "TD", or "??" for a back.
 */
export function card(code) {
  const attributes = { role: "img", "aria-label": cardName(code), "data-card": code };
  if (code === "??") return el("span", { ...attributes, class: "card back" });
  const [rank, suit] = code;
  const index = (/** @type {number} */ x, /** @type {number} */ y, /** @type {number} */ size) =>
    svg("text", { x, y, "font-size": size, textLength: rank === "T" && size, lengthAdjust: "spacingAndGlyphs" }, rank === "T" ? "10" : rank);
  const corner = () => [index(14, 23, 21), pip(suit, 14, 35, 0.62)];
  return el("span", { ...attributes, class: "DH".includes(suit) ? "card red" : "card" },
    svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true },
      svg("g", { class: "large" }, corner(), pip(suit, 86, 15, 0.7), svg("g", { transform: "rotate(180 50 70)" }, corner()), middle(rank, suit)),
      svg("g", { class: "small" }, index(26, 40, 42), pip(suit, 75, 25, 1.6), pip(suit, 50, 94, 3))));
}
