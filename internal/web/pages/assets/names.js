// Players' names, with a tag that tells two of one name apart.

import { el } from "./dom.js";

/** @param {string} id A player's id. */
export const tagOf = (id) => id.slice(-4).toUpperCase();

/**
 * The name of the member of staff who did something, or "" if a player or the house did.
 * @param {string} [by] As the log has it.
 */
export const staffName = (by = "") => (by.startsWith("staff:") ? by.slice("staff:".length) : "");

/** @param {boolean} [isBot] Whether the player has declared that it is a program. */
export const botBadge = (isBot) => (isBot ? [" ", el("span", { class: "badge muted" }, "Bot")] : []);

/**
 * Shows "Maple #7KQ2". A default name, "Player 7KQ2", has its tag already.
 * @param {string} name
 * @param {string} id
 * @param {boolean} [isBot]
 * @returns {HTMLElement}
 */
export function nameWithTag(name, id, isBot) {
  const tag = tagOf(id);
  // The name is isolated, so that one written from right to left does not reorder the tag.
  return el("span", {}, el("bdi", {}, name), name !== `Player ${tag}` && [" ", el("span", { class: "muted name-tag" }, `#${tag}`)], botBadge(isBot));
}

/**
 * Several names, with commas between them.
 * @param {{player: string, name: string, bot?: boolean}[]} players
 */
export const nameList = (players) => el("span", {}, players.map(({ player, name, bot }, i) => [i > 0 && ", ", nameWithTag(name, player, bot)]));
