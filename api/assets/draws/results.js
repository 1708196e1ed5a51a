// How the player did in their latest public draws.

import { ballRow } from "/assets/games/lotto/balls.js";
import { get, getAll } from "/assets/api.js";
import { dataTable, el } from "/assets/dom.js";
import { signedMoney, when } from "/assets/format.js";

/** @import { List } from "/assets/api.js" */

const mostShown = 5;

/**
 * Finds a game's draw in the list of draws, since reading the game itself would bring all the player's tickets.
 * @param {API.GameSummary} game
 */
async function withDraw(game) {
  // A void draw may have ended before its close.
  const query = game.result === "voided" ? { state: "void" } : { to: game.updated_at };
  const draws = /** @type {API.Draw[]} */ (await getAll("/draws", { from: game.started_at, ...query }));
  return draws.filter((draw) => draw.id === game.id).map((draw) => ({ ...draw, score: game.score }));
}

export async function ownResults() {
  const { items } = /** @type {List<API.GameSummary>} */ (await get("/games", { kind: "lotto", over: true, limit: 1000 }));
  const draws = (await Promise.all(items.filter((game) => !game.player).slice(0, mostShown).map(withDraw))).flat();
  return draws.length > 0 && el("section", { class: "panel lotto-own" }, el("h2", {}, "Your latest results"), dataTable([
    ["Draw", (draw) => el("a", { href: `/draws/${draw.id}` }, when(draw.closes_at ?? ""))],
    ["Numbers", (draw) => draw.state === "drawn" && ballRow(draw), "wide-only"],
    ["Prizes less tickets", ({ state, score }) => (state === "void" ? "Void, refunded" : el("span", { class: score > 0 && "good" }, signedMoney(score))), "number"],
  ], draws));
}
