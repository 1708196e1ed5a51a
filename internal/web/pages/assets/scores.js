// Each game's way of writing a score and a variant.

import { boardModule } from "./board.js";
import { catalog } from "./catalog.js";
import { count, money, words } from "./format.js";

const formats = new Map(await Promise.all(catalog.map(async ({ kind, chips }) => {
  const { score = chips ? money : count, variant, unjudged } = await boardModule(kind);
  return /** @type {const} */ ([kind, { score, variant, unjudged }]);
})));

/**
 * @param {string} kind
 * @param {string} variant
 */
export const variantInWords = (kind, variant) => formats.get(kind)?.variant?.(variant) ?? words(variant.replaceAll("-", ", "));

/**
 * @param {string} kind
 * @param {number} score
 * @param {string} [variant]
 */
export const scoreOf = (kind, score, variant = "") => (formats.get(kind)?.score ?? count)(score, variant);

/**
 * The word for a finished game of a kind that has no result and no score.
 * @param {string} kind
 */
export const unjudged = (kind) => formats.get(kind)?.unjudged;

/**
 * A key for the unit in which a variant scores, such as its currency. Scores compare only within one unit.
 * @param {string} kind
 * @param {string} variant
 */
const unitOf = (kind, variant) => scoreOf(kind, 0, variant);

/**
 * Whether a variant has a unit that its kind as a whole does not.
 * @param {string} kind
 * @param {string} variant
 */
export const hasOwnUnit = (kind, variant) => unitOf(kind, variant) !== unitOf(kind, "");

/**
 * Groups scores by their unit, with the best first in each.
 * @template {{variant: string, score: number}} Scored
 * @param {string} kind
 * @param {Scored[]} all Of two equal scores, the earlier here stays ahead.
 * @returns {Scored[][]}
 */
export function rankByUnit(kind, all) {
  const units = [...new Set(all.map(({ variant }) => unitOf(kind, variant)))].sort();
  return units.map((unit) => all.filter(({ variant }) => unitOf(kind, variant) === unit).sort((a, b) => b.score - a.score));
}
