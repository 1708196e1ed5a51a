// The dialog in which a player chooses a game's options. The catalog says what they are.

import { get } from "/assets/api.js";
import { dialog, el, labelled } from "/assets/dom.js";
import { centsIn, fieldName, fieldValue, roundMoney, words } from "/assets/format.js";

/** @import { Game, List } from "/assets/api.js" */
/** @import { BoardModule, OptionWords } from "/assets/board.js" */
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
 * @typedef {object} Field
 * @property {HTMLElement} node
 * @property {() => unknown} read
 * @property {(chosen: Game["options"]) => void} [check] Keeps the form from being sent while the field is wrong.
 */

/**
 * @param {string} name
 * @param {OptionWords} said
 * @param {unknown} now
 * @returns {Field}
 */
function amountField(name, { label, cents: { check, blank } = {} }, now) {
  const input = el("input", { name, inputmode: "decimal", autocomplete: "off", value: now ? roundMoney(Number(now)) : "", placeholder: blank, required: !blank });
  const read = () => (blank && !input.value.trim() ? undefined : centsIn(input.value));
  /** @param {Game["options"]} chosen */
  function faultIn(chosen) {
    const cents = read();
    if (cents === undefined) return "";
    return Number.isNaN(cents) ? "Type an amount, such as 2.50." : check?.(cents, chosen) ?? "";
  }
  return { node: labelled(label, input), read, check: (chosen) => input.setCustomValidity(faultIn(chosen)) };
}

/**
 * @param {API.GameKind} kind
 * @param {API.GameOption} option
 * @param {OptionWords | undefined} said
 * @param {unknown} now
 * @returns {Field}
 */
function optionField(kind, { name, summary, choices, default: usual }, said, now) {
  const { label = (kind.seats && summary) || fieldName(name), choices: labels = {} } = said ?? {};
  if (said?.cents) return amountField(name, said, now);
  if (typeof usual === "boolean" && !(said?.choices && kind.seats)) {
    const box = el("input", { type: "checkbox", name, checked: Boolean(now) });
    return { node: el("label", { class: "choice" }, box, label), read: () => box.checked };
  }
  if (choices.length === 0) {
    const input = el("input", { type: "number", name, value: Number(now), step: 1, required: true });
    return { node: labelled(said?.label ?? fieldName(name), input), read: () => input.valueAsNumber };
  }
  const list = el("select", { name }, choices.map((choice) =>
    el("option", { value: String(choice), selected: choice === now }, labels[String(choice)] ?? words(fieldValue(name, choice)))));
  return { node: labelled(label, list), read: () => choices[list.selectedIndex] };
}

/**
 * A control for each option that has a list of choices or is an amount and, at a table, for each whole number.
 * @param {API.GameKind} kind
 * @param {BoardModule} module
 * @param {Game["options"]} [current] The options that are first shown.
 */
export function optionFields(kind, { options: said = {} }, current) {
  const order = [...(kind.seats ? Object.keys(said) : []), ...kind.options.map(({ name }) => name)];
  // The catalog lists only the options that have a default, which an amount that may be left blank has not.
  const unlisted = Object.keys(said).filter((name) => said[name].cents?.blank).map((name) => ({ name, default: 0, choices: [] }));
  const fields = [...kind.options, ...unlisted]
    .filter((option) => option.choices.length > 0 || said[option.name]?.cents || (kind.seats && typeof option.default === "number"))
    .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
    .map((option) => ({ name: option.name, ...optionField(kind, option, said[option.name], current?.[option.name] ?? option.default) }));
  const read = () => Object.fromEntries(fields.filter(({ node }) => !node.hidden).map((field) => [field.name, field.read()]));

  function update() {
    const chosen = read();
    for (const { name, node, check } of fields) {
      const needs = said[name]?.onlyWith;
      node.hidden = Boolean(needs && !chosen[needs]);
      node.lastElementChild?.toggleAttribute("disabled", node.hidden);
      check?.(chosen);
    }
  }

  for (const { node } of fields) node.addEventListener("input", update);
  update();
  return { nodes: fields.map((field) => field.node), read };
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
