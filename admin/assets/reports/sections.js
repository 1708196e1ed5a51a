// What the sections of a committee's page are made of.

import { get } from "/assets/api.js";
import { el, quoted as inQuotes } from "/assets/dom.js";
import { count, day, daysAfter, several } from "/assets/format.js";
import { dateOf, house } from "./period.js";

/** @import { List } from "/assets/api.js" */
/** @import { Child } from "/assets/dom.js" */
/** @import { Period } from "./period.js" */

/** Of a longer list, the latest are told and the rest are counted. */
const mostTold = 6;

/** @param {string} text It is cut short if it is longer than a title can be. */
export const quoted = (text) => inQuotes(text.replace(/^(.{100}).+/su, "$1…"));

/**
 * Lists up to three names, or two and how many others. Each is isolated, so that one written from right to left reorders nothing.
 * @param {string[]} names
 */
export function fewOf(names) {
  const told = names.slice(0, names.length > 3 ? 2 : 3).map((name) => `\u2068${name}\u2069`);
  return new Intl.ListFormat("en-GB").format(names.length > 3 ? [...told, `${count(names.length - 2)} others`] : told);
}

/** @param {string} time */
export const dayOf = (time) => day(dateOf(time));

/**
 * @param {string} title
 * @param {Child[]} content
 */
export const section = (title, ...content) => el("section", { class: "panel finder" }, el("h2", {}, title), ...content);

/**
 * @template Item
 * @param {Item[]} items The latest first.
 * @param {(item: Item) => Child | Promise<Child>} tell
 */
export async function sentences(items, tell, most = mostTold) {
  if (items.length === 0) return el("p", { class: "muted" }, "None in this period.");
  const told = await Promise.all(items.slice(0, most).reverse().map(async (item) => el("li", {}, await tell(item))));
  return el("ul", {}, items.length > most && el("li", {}, `Left out: ${several(items.length - most, "earlier one")}, which a shorter period shows.`), told);
}

/**
 * The contests or raffles that closed in a period. None stays open for over 366 days, so older ones need not be read.
 * @template {{opened_at: string, closes_at: string}} Held
 * @param {string} path
 * @param {Period} period
 */
export async function heldIn(path, { from, to }) {
  const found = [];
  for (let cursor = ""; ;) {
    const { items, next } = /** @type {List<Held>} */ (await get(path, { open: false, limit: 500, cursor }));
    // One that was voided is over before its close, and counts on the day it was opened.
    const endOf = (/** @type {Held} */ held) => dateOf(held.closes_at > house.time ? held.opened_at : held.closes_at);
    found.push(...items.filter((held) => endOf(held) >= from && endOf(held) <= to));
    if (!next || items.some((held) => held.opened_at < daysAfter(from, -367))) return found;
    cursor = next;
  }
}

/**
 * Map.groupBy, which Safari has only from 17.4.
 * @template Item, Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 */
export function groupBy(items, keyOf) {
  /** @type {Map<Key, Item[]>} */
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item), group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}
