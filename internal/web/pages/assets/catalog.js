// The house's games, and what they are called.

import { getAll } from "./api.js";
import { words } from "./format.js";

/** @import { GameKind } from "./api.js" */

/** @type {GameKind[]} */
export const catalog = await getAll("/catalog");

/** @param {string} kind */
export const kindTitle = (kind) => catalog.find((entry) => entry.kind === kind)?.title ?? words(kind);

/** @param {string} kind */
const isSeated = (kind) => catalog.some((entry) => entry.kind === kind && entry.seats);

/** @param {{kind: string, player?: string}} game */
export const gameTitle = ({ kind, player }) => (player || isSeated(kind) ? kindTitle(kind) : "Public draw");
