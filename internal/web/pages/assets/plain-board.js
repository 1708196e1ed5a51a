// The board of a game that has none of its own: the view as a list, and a button for each move.

import { card } from "./cards.js";
import { el, fill, refill } from "./dom.js";
import { fieldName, fieldValue, words } from "./format.js";

/** @import { Move } from "./api.js" */
/** @import { BoardModule } from "./board.js" */

/**
 * @param {unknown} value
 * @param {string} name The field that holds it.
 * @returns {Node | string}
 */
function show(value, name = "") {
  if (Array.isArray(value)) return el("div", { class: "row" }, value.map((item) => el("span", {}, show(item, name))));
  if (value && typeof value === "object") {
    return el("dl", { class: "facts", style: { "align-items": "center" } }, Object.entries(value).map(([field, part]) =>
      [el("dt", {}, fieldName(field)), el("dd", {}, show(part, field))]));
  }
  return /^([A2-9TJQK][CDHS]|\?\?)$/.test(String(value)) ? card(String(value)) : fieldValue(name, value);
}

/** @param {Move} move */
export const say = ({ type, ...fields }) => [words(type), ...Object.entries(fields).map(([name, value]) => fieldValue(name, value))].join(" ");

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const view = el("div", { style: { "--card-width": "clamp(56px, 20cqw, 96px)" } });
  const controls = el("div", { class: "row centred" });
  fill(felt, el("div", { class: "stack", style: { "justify-items": "center", "padding-block": "24px" } }, view, controls));
  return {
    draw(scene) {
      fill(view, show(scene.view));
      if (!table) return;
      const buttons = scene.moves.map((move) => el("button", { "data-key": say(move), onclick: () => table.play(move, { guard: true }) }, say(move)));
      refill(controls, buttons, scene.over && el("button", { class: "primary", onclick: table.again }, "Play again"));
    },
  };
}
