// The dialog in which a player chooses a game's options. The catalog says what they are.

import { get } from "/assets/api.js";
import { dialog, el, labelled } from "/assets/dom.js";
import { fieldName, fieldValue, words } from "/assets/format.js";

/** @import { Game, List } from "/assets/api.js" */
/** @import { BoardModule } from "/assets/board.js" */
/** @import { GameRequest } from "./sitting.js" */

/**
 * The player's latest game of a kind whose options were not set by staff.
 * @param {string} kind
 */
export async function lastChosen(kind) {
  const { items } = /** @type {List<API.GameSummary>} */ (await get("/games", { kind, limit: 20 }));
  return items.find((game) => (game.player || game.seated) && !game.contest);
}

/** @param {{id: string}} [game] */
export const optionsOf = async (game) => game && /** @type {Game} */ (await get(`/games/${game.id}`)).options;

/**
 * A control for each option that has a list of choices and, at a table, for each whole number.
 * @param {API.GameKind} kind
 * @param {BoardModule} module
 * @param {Game["options"]} [current] The options that are first shown.
 */
export function optionFields(kind, module, current) {
  const offered = kind.options.filter((option) => option.choices.length > 0 || (kind.seats && typeof option.default === "number"));
  const fields = offered.map(({ name, summary, choices, default: usual }) => {
    const now = current?.[name] ?? usual;
    const { label = (kind.seats && summary) || fieldName(name), choices: labels = {} } = module.options?.[name] ?? {};
    if (typeof usual === "boolean") {
      const box = el("input", { type: "checkbox", name, checked: Boolean(now) });
      return { name, node: el("label", { class: "choice" }, box, label), read: () => box.checked };
    }
    if (choices.length === 0) {
      const input = el("input", { type: "number", name, value: Number(now), step: 1, required: true });
      return { name, node: labelled(module.options?.[name]?.label ?? fieldName(name), input), read: () => input.valueAsNumber };
    }
    const list = el("select", { name }, choices.map((choice) =>
      el("option", { value: String(choice), selected: choice === now }, labels[String(choice)] ?? words(fieldValue(name, choice)))));
    return { name, node: labelled(label, list), read: () => choices[list.selectedIndex] };
  });
  return { nodes: fields.map((field) => field.node), read: () => Object.fromEntries(fields.map((field) => [field.name, field.read()])) };
}

/**
 * @param {API.GameKind} kind
 * @param {BoardModule} module
 * @param {Game | undefined} current Its options are the ones first shown.
 * @param {boolean} winnable Whether a winnable deal is chosen at first.
 * @param {(wish: GameRequest) => void} onChosen
 */
export function chooseGame(kind, module, current, winnable, onChosen) {
  const fields = optionFields(kind, module, current?.options);
  const solved = el("input", { type: "checkbox", name: "winnable", checked: winnable });
  const start = () => onChosen({
    options: fields.read(), practice: solved.checked ? { winnable: true } : undefined,
  });
  dialog("New game", el("form", { class: "stack", method: "dialog", onsubmit: start },
    fields.nodes,
    kind.solver && el("label", { class: "choice" }, solved, "A deal that can be won (for practice, with exact hints)"),
    current && !current.over && current.version > 1 && el("p", { class: "muted" },
      "This ends the game that you are playing. ", module.leaving?.(/** @type {never} */ (current.view))),
    el("button", { class: "primary", "data-key": "start" }, "Start")));
}
