// The house's games, and what they are called.

import { words } from "./format.js";

/** The server puts the items of GET /catalog into the bundle. @type {API.GameKind[]} */
export const catalog = Reflect.get(globalThis, "bundledCatalog");
// The bundle is cached, so the page says which kinds are off now.
for (const listed of catalog) listed.off = document.body.dataset.off?.split(" ").includes(listed.kind);

/** @param {string} kind */
export const kindTitle = (kind) => catalog.find((listed) => listed.kind === kind)?.title ?? words(kind);

/** @param {string} kind */
const isSeated = (kind) => catalog.some((listed) => listed.kind === kind && listed.seats);

/**
 * Whether a kind deals from sealed decks, and so never reveals a seed.
 * @param {string} kind
 */
export const isSealed = (kind) => catalog.some((listed) => listed.kind === kind && listed.sealed);

/**
 * Whether only staff open a kind, so that a player can neither start it nor be ranked in it.
 * @param {string} kind
 */
export const isHouseOnly = (kind) => catalog.some((listed) => listed.kind === kind && listed.house_only);

/** @param {{kind: string, player?: string}} game */
export const gameTitle = ({ kind, player }) => (player || isSeated(kind) || isHouseOnly(kind) ? kindTitle(kind) : "Public draw");
