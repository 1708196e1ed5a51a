// The player's statistics and games.

import { get, getAll } from "../api.js";
import { gameTitle, kindTitle } from "../catalog.js";
import { byId, dataTable, el, fill } from "../dom.js";
import { count, signedMoney, when, words } from "../format.js";
import { scoreOf } from "../scores.js";
import { whoAmI } from "./me.js";
import { recoveryOffer } from "./recovery.js";

/** @import { GameSummary, List } from "../api.js" */
/** @typedef {{kind: string, played: number, won: number, wagered: number, net: number, best?: number, best_game?: string}} Stats */

/** @param {Stats} stats */
const statsTile = ({ kind, played, won, wagered, net, best, best_game }) =>
  el("section", { class: "panel" }, el("h2", {}, kindTitle(kind)), el("dl", { class: "facts" },
    el("dt", {}, "Played"), el("dd", {}, count(played)),
    // A game with neither stakes nor a score has nothing to win.
    (won > 0 || wagered > 0 || best !== undefined) && [el("dt", {}, "Won"), el("dd", {}, `${count(won)} (${Math.round((100 * won) / played)}%)`)],
    wagered > 0 && [el("dt", {}, "Net"), el("dd", { class: net < 0 ? "bad" : "good" }, signedMoney(net))],
    best !== undefined && [el("dt", {}, "Best"), el("dd", {}, el("a", { href: `/games/${best_game}` }, scoreOf(kind, best)))]));

/** @param {GameSummary} game */
function link(game) {
  if (game.over) return el("a", { href: `/games/${game.id}` }, "Replay");
  return el("a", { href: game.player ? `/play/${game.kind}?game=${game.id}` : `/draws/${game.id}` }, "Resume");
}

/** @param {GameSummary} game */
const outcome = (game) => (!game.over ? "In play" : game.player || game.result === "voided" ? words(game.result ?? "") : "Drawn");

const list = el("section", { class: "panel stack" });
/** @type {GameSummary[]} */
const games = [];

/** @param {string} [cursor] */
async function showMore(cursor) {
  const page = /** @type {List<GameSummary>} */ (await get("/games", { limit: 25, cursor }));
  games.push(...page.items);
  fill(list,
    dataTable([
      ["Game", (game) => [gameTitle(game), " ", game.practice && el("span", { class: "badge amber" }, "Practice")]],
      ["Started", (game) => when(game.started_at), "wide-only"],
      ["Result", outcome],
      ["Score", (game) => game.over && game.player && scoreOf(game.kind, game.score), "number"],
      ["Link", link, "number"],
    ], games),
    page.next && el("button", { onclick: () => showMore(page.next) }, "Older games"));
}

const player = await whoAmI();
const [stats, offer] = player ? await Promise.all([/** @type {Promise<Stats[]>} */ (getAll("/me/stats")), recoveryOffer(player), showMore()]) : [[]];
fill(byId("page"), el("h1", {}, "Your games"), offer,
  stats.length > 0 && el("div", { class: "tiles" }, stats.map(statsTile)),
  games.length > 0 ? list : el("p", { class: "panel" }, "You have not played yet. ", el("a", { href: "/" }, "Choose a table")));
