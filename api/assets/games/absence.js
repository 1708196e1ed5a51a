// Games that the house or staff ended while their player was away, and raffles that were drawn.

import { get } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { catalog, kindTitle } from "/assets/catalog.js";
import { byId, el } from "/assets/dom.js";
import { signedMoney } from "/assets/format.js";
import { contestLink, readContest, readTop } from "../contests/contest.js";
import { endingLine, placeLine } from "../contests/outcome.js";
import { markOutcomeTold, markTold, wasTold } from "../memory.js";
import { stakeOutcome } from "./stakes.js";

/** @import { List } from "/assets/api.js" */

/**
 * @param {API.GameSummary} game
 * @param {boolean} chips
 */
async function gameNews(game, chips) {
  const link = el("a", { href: `/games/${game.id}` }, `your game of ${kindTitle(game.kind)}`);
  const stake = chips && !game.practice
    ? `${game.seated ? "Any stake was played out." : await stakeOutcome(game)} The whole game came to ${signedMoney(game.score)}.`
    : "None of your chips were at stake.";
  return el("p", {}, game.left_by === "staff" ? ["Staff ended ", link, ". "] : ["The house ended ", link, " while you were away. "], stake);
}

/**
 * @param {API.GameSummary} game
 * @param {string} id The id of its contest.
 */
async function entryNews(game, id) {
  const contest = await readContest(id);
  return el("p", {}, contestLink(contest), ": ", await endingLine(contest, game), " ", placeLine(contest, await readTop(contest)));
}

/** @param {API.GameSummary} game */
const isNews = ({ contest, left_by, result, untouched }) => (contest ? left_by || result === "voided" : left_by && !untouched);

/** @param {HTMLElement} news */
function showNews(news) {
  /** @type {HTMLElement} */
  const panel = el("div", { class: "panel row" }, news, el("button", { "data-key": "dismiss", onclick: () => panel.remove() }, "OK"));
  byId("news").append(panel);
}

/** The latest games are checked on every visit, since a redraw may change them. Older games are checked once, for a win. */
const [latestOutcomes, mostOutcomes] = [3, 25];

/** @param {string} kind One that only staff open. */
async function tellOutcomes(kind) {
  const { items } = /** @type {List<API.GameSummary>} */ (await get("/games", { kind, over: true, limit: mostOutcomes }));
  const { home, ownOutcome } = items.length > 0 ? await boardModule(kind) : {};
  if (!ownOutcome) return;
  const toCheck = items.filter(({ id }, i) => i < latestOutcomes || !wasTold(id));
  for (const [i, { title, told, settled }] of (await Promise.all(toCheck.map(({ id }) => ownOutcome(id)))).entries()) {
    const { id } = toCheck[i];
    if (!settled) continue;
    if (i >= latestOutcomes) markTold(id);
    if ((i < latestOutcomes || settled === "won") && markOutcomeTold(id, settled)) showNews(el("p", {}, el("a", { href: `${home ?? "/games"}/${id}` }, el("bdi", {}, title)), ": ", told));
  }
}

/**
 * Only the latest game of each kind is news. Whoever has started another has been back to that table, on whatever
 * device, and was told there. A table therefore waits for this before it deals.
 */
export async function tellOfAbsence() {
  const { items } = /** @type {List<API.GameSummary>} */ (await get("/games", { limit: 200 }));
  for (const { kind, chips, house_only } of catalog) {
    if (house_only) await tellOutcomes(kind);
    const game = items.find((game) => game.kind === kind && (game.player || game.seated));
    if (!game || !isNews(game) || wasTold(game.id)) continue;
    showNews(await (game.contest ? entryNews(game, game.contest) : gameNews(game, chips)));
    markTold(game.id);
  }
}
