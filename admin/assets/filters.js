// The fields that narrow a list.

import { ifProblem } from "/assets/api.js";
import { el, labelled } from "/assets/dom.js";
import { param, pushAddress } from "./address.js";
import { selectField } from "./fields.js";

/**
 * @typedef {object} Filter
 * @property {string} label
 * @property {HTMLInputElement | HTMLSelectElement} control Its name is the one in the address.
 * @property {(value: string) => string} [toAddress]
 * @property {(value: string) => string} [fromAddress]
 */

const minuteMs = 60_000;

/**
 * An instant as a datetime-local field holds it.
 * @param {string} instant
 */
function localTime(instant) {
  const time = new Date(instant);
  return Number.isNaN(time.getTime()) ? "" : new Date(time.getTime() - time.getTimezoneOffset() * minuteMs).toISOString().slice(0, 16);
}

/**
 * Two fields for a stretch of local time, which takes in the whole of its last minute.
 * @param {string} verb Such as "Started".
 * @param {string} [prefix] Of the names "from" and "to".
 * @returns {Filter[]}
 */
export const period = (verb, prefix = "") => [{ name: "from", words: "from", plusMs: 0 }, { name: "to", words: "up to", plusMs: minuteMs - 1 }]
  .map(({ name, words, plusMs }) => ({
    label: `${verb} ${words}`,
    control: el("input", { type: "datetime-local", name: prefix + name, max: "9999-01-01T00:00" }),
    toAddress: (local) => local && new Date(new Date(local).getTime() + plusMs).toISOString(),
    fromAddress: localTime,
  }));

/**
 * @param {string} label
 * @param {string} name
 * @param {string[][]} choices Each is a value and its words.
 * @returns {Filter}
 */
export const choice = (label, name, choices) => ({ label, control: selectField(name, [["", "Any"], ...choices]) });

/**
 * Keeps some fields, the address and a list in step. `restore` shows what the address asks for.
 * @param {Filter[]} filters
 * @param {(values: Record<string, string>) => Promise<unknown>} list
 * @param {string} [cursor] The name in the address of the list's page, which a new filter drops.
 */
export function filterBar(filters, list, cursor = "cursor") {
  const trouble = el("p", { class: "bad", role: "alert" });

  async function show() {
    const values = Object.fromEntries(filters.map(({ control }) => [control.name, param(control.name)]));
    const backwards = ["", "played_"].some((prefix) => Date.parse(values[`${prefix}from`]) > Date.parse(values[`${prefix}to`]));
    trouble.textContent = backwards ? "That stretch of time ends before it begins." : "";
    await list(values).catch(ifProblem((error) => (trouble.textContent ||= error.message)));
  }

  /** @param {Record<string, string>} changes */
  function change(changes) {
    pushAddress({ ...changes, [cursor]: "" });
    return show();
  }

  function restore() {
    for (const { control, fromAddress = String } of filters) control.value = fromAddress(param(control.name));
    return show();
  }

  for (const { control, toAddress = String } of filters) control.addEventListener("change", () => change({ [control.name]: toAddress(control.value) }));
  addEventListener("popstate", restore);
  const fields = filters.length > 0 && el("div", { class: "filters" }, filters.map(({ label, control }) => labelled(label, control)));
  return { elements: [fields, trouble], change, restore };
}
