// The board of a game that has none of its own: the view as a list, and a button for each move.

import { card } from "./cards.js";
import { el, fill, refill } from "./dom.js";
import { fieldName, fieldValue, words } from "./format.js";
import { nameWithTag } from "./names.js";
import { turnClock } from "./turn-clock.js";

/** @import { Move } from "./api.js" */
/** @import { BoardModule } from "./board.js" */

/**
 * @param {unknown} value
 * @param {API.Sitter[]} players Their ids are shown as names.
 * @param {string} name The field that holds it.
 * @returns {Node | string}
 */
function show(value, players, name = "") {
  const sitter = players.find(({ player }) => player === value);
  if (sitter) return nameWithTag(sitter.name, sitter.player, sitter.bot);
  if (Array.isArray(value)) return el("div", { class: "row" }, value.map((item) => el("span", {}, show(item, players, name))));
  if (value && typeof value === "object") {
    return el("dl", { class: "facts", style: { "align-items": "center" } }, Object.entries(value).map(([field, part]) =>
      [el("dt", {}, fieldName(field)), el("dd", {}, show(part, players, field))]));
  }
  return /^([A2-9TJQK][CDHS]|\?\?)$/.test(String(value)) ? card(String(value)) : fieldValue(name, value);
}

/** @param {Move} move */
export const say = ({ type, ...fields }) =>
  [words(type), ...Object.entries(fields).filter(([name]) => name !== "client_seed").map(([name, value]) => fieldValue(name, value))].join(" ");

/** @type {BoardModule["mount"]} */
export function mount(felt, table) {
  const view = el("div", { style: { "--card-width": "clamp(56px, 20cqw, 96px)" } });
  const controls = el("div", { class: "row centred" });
  const clock = turnClock();
  fill(felt, el("div", { class: "stack", style: { "justify-items": "center", "padding-block": "24px" } }, clock.node, view, controls));
  return {
    draw(scene) {
      const seated = scene.players.length > 0;
      const { deadline, ...rest } = /** @type {{deadline?: string}} */ (scene.view);
      fill(view, show(seated ? rest : scene.view, scene.players));
      clock.set(deadline, seated && Boolean(table));
      if (!table) return;
      const offered = scene.moves.filter(({ type }) => !seated || (type !== "sit" && type !== "leave"));
      const buttons = offered.map((move) => el("button", { "data-key": say(move), onclick: () => table.play(move, { guard: true }) }, say(move)));
      refill(controls, buttons, scene.over && !seated && !scene.entry && el("button", { class: "primary", onclick: table.again }, "Play again"));
    },
  };
}
