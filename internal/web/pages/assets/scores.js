// Each game's way of writing a score.

import { boardModule } from "./board.js";
import { catalog } from "./catalog.js";
import { count, money } from "./format.js";

/** @type {Map<string, (score: number, variant: string) => string>} */
const writers = new Map(await Promise.all(catalog.map(async ({ kind, chips }) =>
  /** @type {const} */ ([kind, (await boardModule(kind)).score ?? (chips ? money : count)]))));

/**
 * @param {string} kind
 * @param {number} score
 * @param {string} [variant]
 */
export const scoreOf = (kind, score, variant = "") => (writers.get(kind) ?? count)(score, variant);
