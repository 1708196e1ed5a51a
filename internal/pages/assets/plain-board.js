// The board of a game that has none of its own: the view as a list, and a button for each move.

import { card } from "./cards.js";
import { el, fill, refill } from "./dom.js";
import { words } from "./format.js";

/** @import { Move } from "./api.js" */
/** @import { BoardModule } from "./board.js" */

/**
 * @param {unknown} value
 * @returns {Node | string}
 */
function show(value) {
  if (Array.isArray(value)) return el("div", { class: "row" }, value.map((item) => el("span", {}, show(item))));
  if (value && typeof value === "object") {
    return el("dl", { class: "facts" }, Object.entries(value).map(([name, part]) => [el("dt", {}, words(name)), el("dd", {}, show(part))]));
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  return /^([A2-9TJQK][CDHS]|\?\?)$/.test(String(value)) ? card(String(value)) : String(value);
}

/** @param {Move} move */
export const say = ({ type, ...fields }) => [words(type), ...Object.values(fields)].join(" ");

/** @param {number} points */
export const score = (points) => String(points);

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const view = el("div", { style: { "--card-width": "56px" } });
  const controls = el("div", { class: "row" });
  fill(felt, el("div", { class: "stack" }, view, controls));
  return {
    draw(scene) {
      fill(view, show(scene.view));
      if (!table) return;
      const buttons = scene.moves.map((move) => el("button", { "data-key": say(move), onclick: () => table.play(move, { guard: true }) }, say(move)));
      refill(controls, buttons, scene.over && el("button", { class: "primary", onclick: table.again }, "Play again"));
    },
  };
}
