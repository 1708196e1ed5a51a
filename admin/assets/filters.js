// The fields that narrow a list.

import { ifProblem } from "/assets/api.js";
import { el, labelled } from "/assets/dom.js";
import { param, pushAddress } from "/assets/place.js";
import { selectField } from "./fields.js";

/**
 * @typedef {object} Filter
 * @property {string} label
 * @property {HTMLInputElement | HTMLSelectElement} control Its name is the one in the address.
 * @property {HTMLElement} [beside] A second part of the field.
 * @property {(value: string) => string} [toAddress]
 * @property {(value: string) => string} [fromAddress]
 */

const minuteMs = 60_000;

/**
 * An instant in local time, as 2026-01-31T18:00.
 * @param {string} instant
 */
function localTime(instant) {
  const time = new Date(instant);
  return Number.isNaN(time.getTime()) ? "" : new Date(time.getTime() - time.getTimezoneOffset() * minuteMs).toISOString().slice(0, 16);
}

/**
 * Two fields for a stretch of local time, which takes in the whole of its last day or minute.
 * @param {string} verb Such as "Started".
 * @param {string} [prefix] Of the names "from" and "to".
 * @returns {Filter[]}
 */
export const period = (verb, prefix = "") => [
  instantFilter(`${verb} from`, `${prefix}from`, "00:00", 0), instantFilter(`${verb} up to`, `${prefix}to`, "23:59", minuteMs - 1),
];

/**
 * A date, and beside it a time that may be left out.
 * @param {string} label
 * @param {string} name
 * @param {string} usualTime
 * @param {number} plusMs
 * @returns {Filter}
 */
function instantFilter(label, name, usualTime, plusMs) {
  const date = el("input", { type: "date", name, max: "9999-01-01" });
  const time = el("input", { type: "time", name: `${name}_time`, "aria-label": `${label}: the time, if it matters` });
  time.addEventListener("change", () => date.value && date.dispatchEvent(new Event("change")));
  return {
    label, control: date, beside: time,
    toAddress: (day) => day && new Date(new Date(`${day}T${time.value || usualTime}`).getTime() + plusMs).toISOString(),
    fromAddress(instant) {
      const [day, clock = usualTime] = localTime(instant).split("T");
      time.value = clock === usualTime ? "" : clock;
      return day;
    },
  };
}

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
  const fields = filters.length > 0 && el("div", { class: "filters" },
    filters.map(({ label, control, beside }) => (beside ? el("div", { class: "instant" }, labelled(label, control), beside) : labelled(label, control))));
  return { elements: [fields, trouble], change, restore };
}
