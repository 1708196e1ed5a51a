// The board of a game that has none of its own: the view as a list, and a button for each move.

import { card } from "./cards.js";
import { el, fill, refill } from "./dom.js";
import { money, words } from "./format.js";

/** @import { Move } from "./api.js" */
/** @import { BoardModule } from "./board.js" */

/** A field with such a name holds money. */
const inCents = /(^|_)cents$/;

/**
 * @param {unknown} value
 * @param {string} name The field that holds it.
 * @returns {Node | string}
 */
function show(value, name = "") {
  if (value === null) return "none";
  if (Array.isArray(value)) return el("div", { class: "row" }, value.map((item) => el("span", {}, show(item, name))));
  if (typeof value === "object") {
    return el("dl", { class: "facts", style: { "align-items": "center" } }, Object.entries(value).map(([field, part]) =>
      [el("dt", {}, words(field.replace(/_cents$/, ""))), el("dd", {}, show(part, field))]));
  }
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (typeof value === "number" && inCents.test(name)) return money(value);
  return /^([A2-9TJQK][CDHS]|\?\?)$/.test(String(value)) ? card(String(value)) : String(value);
}

/** @param {Move} move */
export const say = ({ type, ...fields }) =>
  [words(type), ...Object.entries(fields).map(([name, value]) => (inCents.test(name) ? money(Number(value)) : value))].join(" ");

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
