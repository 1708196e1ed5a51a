// Players by their best game.

import { get } from "../api.js";
import { catalog } from "../catalog.js";
import { byId, dataTable, el, fill } from "../dom.js";
import { nameWithTag } from "../names.js";
import { hasOwnUnit, rankByUnit, scoreOf } from "../scores.js";
import { ownName, whoAmI } from "./me.js";

/** @import { GameSummary, List } from "../api.js" */
/** @typedef {{rank: number, name: string, player: string, score: number, game: string, variant: string}} Leader */

const places = 10;
const player = await whoAmI();

/**
 * @param {string} kind
 * @param {{variant?: string, limit?: number}} [query]
 */
const leaders = async (kind, query) => /** @type {List<Leader>} */ (await get(`/leaderboards/${kind}`, { limit: places, ...query })).items;

/**
 * One ranking of a kind, or one for each unit in which it scores.
 * @param {string} kind
 */
async function rankings(kind) {
  const top = await leaders(kind);
  if (!top.some(({ variant }) => hasOwnUnit(kind, variant))) return top.length > 0 ? [top] : [];
  // The server lists no variants, so they are learnt from the leaders' games and the player's.
  const own = player ? /** @type {List<GameSummary>} */ (await get("/games", { kind, limit: 1000 })).items : [];
  const variants = new Set([...await leaders(kind, { limit: 1000 }), ...own].map(({ variant }) => variant));
  const all = (await Promise.all([...variants].map((variant) => leaders(kind, { variant })))).flat();
  return rankByUnit(kind, all).map((ranked) => ranked
    .filter((leader, i) => ranked.findIndex((other) => other.player === leader.player) === i)
    .slice(0, places).map((leader, i) => ({ ...leader, rank: i + 1 })));
}

/** @param {Leader} leader */
const nameOf = (leader) => (leader.player === player?.id
  ? [el("span", { class: "good" }, ownName(player)), el("span", { class: "muted" }, " (you)")]
  : nameWithTag(leader.name, leader.player));

const boards = (await Promise.all(catalog.filter(({ seats }) => !seats).map(async ({ kind, title }) => (await rankings(kind)).map((ranked) =>
  el("section", { class: "panel" }, el("h2", {}, title), dataTable([
    ["#", (leader) => leader.rank],
    ["Player", nameOf, "leader"],
    ["Rules", (leader) => leader.variant.replaceAll("-", ", ").replaceAll("_", " "), "wide-only muted"],
    ["Best game", (leader) => el("a", { href: `/games/${leader.game}` }, scoreOf(kind, leader.score, leader.variant)), "number"],
  ], ranked)))))).flat();

fill(byId("page"),
  el("div", {}, el("h1", {}, "Leaderboards"),
    el("p", { class: "muted" }, "Each player's best game, which anyone can replay and check. Practice and assisted games do not count.")),
  boards.length > 0 ? el("div", { class: "tiles boards" }, boards) : el("p", { class: "panel" }, "Nobody has finished a game yet."));
