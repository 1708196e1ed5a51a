// The tables at which the player has a seat, and the listed ones with a seat free.

import { get, getAll } from "/assets/api.js";
import { catalog, kindTitle } from "/assets/catalog.js";
import { el, refill } from "/assets/dom.js";
import { nameList } from "/assets/names.js";
import { pollChanges } from "/assets/poll.js";

/** @import { Game, List } from "/assets/api.js" */
/** @typedef {Pick<API.Table, "id" | "kind"> & {players: (API.TakenSeat | API.Sitter)[], seats?: number}} Listed */

const mostListed = 20;

/**
 * @param {API.Player | undefined} player
 * @param {string} [kind]
 * @returns {Promise<[Listed[], Listed[]]>} The player's own, and the others.
 */
async function read(player, kind) {
  const [live, open] = await Promise.all([
    player ? /** @type {Promise<API.GameSummary[]>} */ (getAll("/games", { kind, over: false })) : [],
    /** @type {Promise<List<Listed>>} */ (get("/tables", { kind, limit: mostListed })),
  ]);
  const own = await Promise.all(live.filter((game) => game.present).map(async ({ id, kind }) =>
    ({ id, kind, players: /** @type {Game} */ (await get(`/games/${id}`)).players ?? [] })));
  // Only what is shown is kept, so that a move at a table does not redraw the list.
  return [own, open.items.filter((table) => !own.some(({ id }) => id === table.id)).map(({ id, kind, players, seats }) => ({ id, kind, players, seats }))];
}

/**
 * @param {string} title
 * @param {string} action
 * @param {Listed[]} tables
 */
const section = (title, action, tables) => tables.length > 0 && el("section", { class: "panel" },
  el("h2", {}, title),
  el("ul", { class: "table-list" }, tables.map(({ id, kind, players, seats }) =>
    el("li", {}, el("a", { href: `/tables/${id}`, "data-key": id },
      el("span", {},
        el("strong", {}, kindTitle(kind)), seats && el("span", { class: "muted" }, ` · ${players.length} of ${seats} seats taken`),
        el("small", {}, nameList(players.filter(({ seat }) => seat)))),
      el("span", { class: "button" }, action))))));

/**
 * A list that keeps itself up to date while it is looked at.
 * @param {API.Player | undefined} player
 * @param {string} [kind]
 */
export async function tableList(player, kind) {
  if (!catalog.some(({ seats }) => seats)) return null;
  const place = el("div", { class: "stack", id: "tables" });
  await pollChanges(() => read(player, kind), ([own, open]) => refill(place, section("Your tables", "Return", own), section("Open tables", "Join", open)));
  return place;
}
