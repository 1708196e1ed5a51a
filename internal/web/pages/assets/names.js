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

/**
 * A player's name, and then their tag if someone else here has the same, and a bot's mark.
 * @param {{players: API.Sitter[]}} scene
 * @param {string} id
 */
export function nameAndTag({ players }, id) {
  const tag = tagOf(id);
  const { name = `Player ${tag}`, bot } = players.find(({ player }) => player === id) ?? {};
  const marks = [players.some((other) => other.name === name && other.player !== id) && `#${tag}`, bot && "(bot)"].filter(Boolean);
  return marks.length > 0 ? [name, marks.join(" ")] : [name];
}

/**
 * A name for a sentence, isolated so that one written from right to left does not reorder the words around it.
 * @param {{players: API.Sitter[]}} scene
 * @param {string} id
 */
export const named = (scene, id) => `\u2068${nameAndTag(scene, id).join(" ")}\u2069`;
