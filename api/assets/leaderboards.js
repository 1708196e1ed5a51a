// Players by their best game.

import { get } from "../api.js";
import { catalog } from "../catalog.js";
import { byId, dataTable, el, fill } from "../dom.js";
import { nameWithTag } from "../names.js";
import { scoreOf } from "../scores.js";
import { whoAmI } from "./me.js";

/** @import { List } from "../api.js" */
/** @typedef {{rank: number, name: string, player: string, score: number, game: string, variant: string}} Leader */

const player = await whoAmI();
const boards = await Promise.all(catalog.map(async ({ kind, title }) => {
  const { items } = /** @type {List<Leader>} */ (await get(`/leaderboards/${kind}`, { limit: 10 }));
  return items.length > 0 && el("section", { class: "panel" }, el("h2", {}, title), dataTable([
    ["#", (leader) => leader.rank],
    ["Player", (leader) => el("span", { class: leader.player === player?.id && "good" }, nameWithTag(leader.name, leader.player)), "leader"],
    ["Rules", (leader) => leader.variant, "wide-only muted"],
    ["Best game", (leader) => el("a", { href: `/games/${leader.game}` }, scoreOf(kind, leader.score)), "number"],
  ], items));
}));

fill(byId("page"),
  el("div", {}, el("h1", {}, "Leaderboards"),
    el("p", { class: "muted" }, "Each player's best game, which anyone can replay and check. Practice and assisted games do not count.")),
  boards.some(Boolean) ? el("div", { class: "tiles boards" }, boards) : el("p", { class: "panel" }, "Nobody has finished a game yet."));
