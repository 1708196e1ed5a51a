// The board of Under and Over: the last roll, and a button for each listed move.

import { el, fill, refill } from "/assets/dom.js";
import { signedMoney, words } from "/assets/format.js";

/** @import { Move } from "/assets/api.js" */
/** @import { BoardModule, Scene } from "/assets/board.js" */

/** @typedef {{dice: number[], rolls_left: number, net_cents: number}} View */

/** The places of each face's pips, in a grid of three by three. */
const pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} face 0 before the first roll. */
const die = (face) =>
  el("div", { class: "die", role: "img", "aria-label": face ? String(face) : "Not rolled" },
    Array.from({ length: 9 }, (_, place) => el("span", { class: pips[face].includes(place) ? "pip" : "" })));

/** @param {Move} move */
export const say = (move) => words(String(move.call ?? move.type));

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const dice = el("div", { class: "row centred" });
  const standing = el("p", { role: "status" });
  const controls = el("div", { class: "row centred" });
  fill(felt, el("div", { class: "stack dice" }, dice, standing, el("p", {}, "Under and over seven pay 1 to 1. Seven pays 4 to 1."), controls));
  return {
    /** @param {Scene<View>} scene */
    draw({ view, moves, over }) {
      const [first = 0, second = 0] = view.dice;
      fill(dice, die(first), die(second));
      fill(standing, first ? `Rolled ${first + second}. ` : "", `Net ${signedMoney(view.net_cents)}. `, over ? "" : `Rolls left: ${view.rolls_left}.`);
      if (!table) return;
      const buttons = moves.map((move) => el("button", { "data-key": say(move), onclick: () => table.play(move, { guard: true }) }, say(move)));
      refill(controls, buttons, over && el("button", { class: "primary", onclick: table.again }, "Play again"));
    },
  };
}
