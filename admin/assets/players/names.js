// Players by name.

import { get } from "/assets/api.js";
import { el, fill } from "/assets/dom.js";
import { botBadge, nameWithTag } from "/assets/names.js";

/**
 * @param {string} id
 * @returns {Promise<API.Account>}
 */
export const getAccount = (id) => get(`/admin/players/${encodeURIComponent(id)}`);

/**
 * @param {string} name
 * @param {string} id
 * @param {string} [key]
 */
export const playerLink = (name, id, key) => el("a", { class: "player-name", href: `/admin/players/${id}`, "data-key": key }, nameWithTag(name, id));

/** @param {API.Account} account */
export const badges = ({ banned, deleted, bot, name_locked: isLocked }) => [
  botBadge(bot),
  isLocked && [" ", el("span", { class: "badge amber" }, "Name locked")],
  banned && [" ", el("span", { class: "badge bad" }, "Banned")],
  deleted && [" ", el("span", { class: "badge muted" }, "Deleted")],
].flat();

/** @type {Map<string, Promise<API.Account>>} */
const lookedUp = new Map();

/**
 * A link to a player by their id. It shows their tag until the name has been fetched.
 * @param {string} id
 * @param {string} href
 */
export function lookUpName(id, href) {
  const link = el("a", { class: "player-name", href }, nameWithTag("", id));
  const account = lookedUp.get(id) ?? getAccount(id);
  lookedUp.set(id, account);
  account.then(({ name }) => fill(link, nameWithTag(name, id)), () => lookedUp.delete(id));
  return link;
}
