// Each game's title, and its way of writing a score.

import { getAll } from "../api.js";
import { boardModule } from "../board.js";
import { money } from "../format.js";

/** @import { GameKind } from "../api.js" */

export const kinds = /** @type {GameKind[]} */ (await getAll("/catalog"));

const scorers = new Map(await Promise.all(kinds.map(async ({ kind }) => /** @type {const} */ ([kind, (await boardModule(kind)).score ?? money]))));

/** @param {string} kind */
export const titleOf = (kind) => kinds.find((entry) => entry.kind === kind)?.title ?? kind;

/**
 * @param {string} kind
 * @param {number} score
 */
export const scoreOf = (kind, score) => (scorers.get(kind) ?? String)(score);
