// Each game's title, and its way of writing a score.

import { getAll } from "../api.js";
import { scoreWriters } from "../board.js";

/** @import { GameKind } from "../api.js" */

export const kinds = /** @type {GameKind[]} */ (await getAll("/catalog"));

const scorers = await scoreWriters(kinds);

/** @param {string} kind */
export const titleOf = (kind) => kinds.find((entry) => entry.kind === kind)?.title ?? kind;

/**
 * @param {string} kind
 * @param {number} score
 */
export const scoreOf = (kind, score) => (scorers.get(kind) ?? String)(score);
