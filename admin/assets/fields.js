// Fields that several forms have.

import { el, labelled } from "/assets/dom.js";

/**
 * @param {string} name
 * @param {(string | number)[][]} choices Each is a value and its words.
 * @param {string | number} [chosen]
 */
export const selectField = (name, choices, chosen) =>
  el("select", { name }, choices.map(([value, words]) => el("option", { value, selected: value === chosen }, words)));

/**
 * A length of time, as a number and its unit. It starts at a day.
 * @param {string} label
 * @param {string} name
 */
export function lengthField(label, name) {
  const amount = el("input", { type: "number", name, value: 1, min: 1, max: 999_999, required: true });
  const unit = selectField(`${name}_unit`, [[1440, "Days"], [60, "Hours"], [1, "Minutes"]]);
  const minutes = () => amount.valueAsNumber * Number(unit.value);
  let isChosen = false;
  const node = el("div", { class: "pair", oninput: () => (isChosen = true) }, labelled(label, amount), labelled("Unit", unit));
  /**
   * Sets the length, unless the person has chosen one.
   * @param {number} length In minutes.
   */
  function suggest(length) {
    const largest = [...unit.options].find(({ value }) => length % Number(value) === 0);
    if (isChosen || !largest) return;
    unit.value = largest.value;
    amount.valueAsNumber = length / Number(largest.value);
  }
  return { node, minutes, suggest, read: () => `${minutes()}m` };
}

/**
 * A field that is hidden is also disabled, so that the form does not wait for it to be filled in.
 * @param {HTMLElement} part
 * @param {boolean} shown
 */
export function showField(part, shown) {
  part.hidden = !shown;
  for (const input of part.querySelectorAll("input")) input.disabled = !shown;
}
