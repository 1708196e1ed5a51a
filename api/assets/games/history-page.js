// The player's statistics and games.

import { get, getAll, getFirst } from "/assets/api.js";
import { boardModule } from "/assets/board.js";
import { gameTitle, isHouseOnly, kindTitle } from "/assets/catalog.js";
import { byId, dataTable, el, fill, refill, termList } from "/assets/dom.js";
import { count, drawTime, signedMoney, when, words } from "/assets/format.js";
import { restoreScroll } from "/assets/place.js";
import { hasOwnUnit, rankByUnit, scoreOf, unjudged } from "/assets/scores.js";
import { contestLink, readContest, readTop } from "../contests/contest.js";
import { placeLine } from "../contests/outcome.js";
import { longList } from "../long-list.js";
import { whoAmI } from "../me.js";
import { practiceBadge } from "./practice.js";
import { recoveryOffer } from "../account/recovery.js";
import { ownPlace } from "../tables/next.js";

/** @import { Game, List } from "/assets/api.js" */
/** @import { OwnOutcome } from "/assets/board.js" */

/**
 * The player's best game of a kind, or one for each unit in which it scores.
 * @param {API.Stats} stats
 * @returns {Promise<{id?: string, score: number, variant: string}[]>}
 */
async function bestGames({ kind, best, best_game }) {
  if (best === undefined) return [];
  const [latest] = /** @type {List<API.GameSummary>} */ (await get("/games", { kind, limit: 1 })).items;
  if (!hasOwnUnit(kind, latest.variant)) return [{ id: best_game, score: best, variant: "" }];
  const finished = /** @type {API.GameSummary[]} */ (await getAll("/games", { kind, over: true }));
  const counted = finished.filter((game) => (game.player || game.seated) && !game.practice && !game.contest && !game.untouched && game.result !== "voided");
  return rankByUnit(kind, counted.reverse()).map(([first]) => first);
}

/** @param {API.Stats} stats */
async function statsTile(stats) {
  const { kind, played, won, wagered, net, best } = stats;
  const bests = (await bestGames(stats)).map(({ id, score, variant }) => el("div", {}, el("a", { href: `/games/${id}` }, scoreOf(kind, score, variant))));
  return el("section", { class: "panel" }, el("h2", {}, kindTitle(kind)), termList([
    ["Played", count(played)],
    // A game with neither stakes nor a score has nothing to win.
    ["Won", (won > 0 || wagered > 0 || best !== undefined) && `${count(won)} (${Math.round((100 * won) / played)}%)`],
    ["Net", wagered > 0 && el("span", { class: net < 0 ? "bad" : "good" }, signedMoney(net))],
    ["Best", best !== undefined && bests],
  ]));
}

/** @param {API.GameSummary} game */
function link(game) {
  const home = outcomes.get(game.id)?.home;
  if (home) return el("a", { href: `${home}/${game.id}` }, game.over ? "Result" : "Watch");
  if (game.over) return el("a", { href: `/games/${game.id}` }, "Replay");
  if (game.seated) return el("a", { href: `/tables/${game.id}` }, game.present ? "Resume" : "Watch");
  return el("a", { href: game.player ? `/play/${game.kind}?game=${game.id}` : `/draws/${game.id}` }, "Resume");
}

/** @param {API.GameSummary} game */
function outcome({ id, kind, updated_at, over, untouched, player, seated, present, result, left_by }) {
  const own = outcomes.get(id);
  if (own) return el("span", { class: "own-outcome" }, own.told);
  if (places.get(id) && result !== "voided") return places.get(id);
  if (!over) return seated && !present ? "You left" : "In play";
  const contest = contests.get(id);
  if (contest?.void_reason) return "Contest voided";
  if (untouched || (seated && result === "ended")) return "Not played";
  const atClose = Date.parse(updated_at) >= Date.parse(contest?.closes_at ?? "");
  const ended = left_by === "staff" ? "Ended by staff" : atClose ? "Ended at the close" : "Ended by the house";
  return [
    contest?.place || (result !== "voided" && unjudged(kind)) || (player || seated || result === "voided" ? words(result ?? "") : "Drawn"),
    left_by && el("small", { class: "muted left-by" }, ended),
  ];
}

/** @param {API.GameSummary} game */
const hasScore = ({ id, kind, over, untouched, seated, present }) => (over || (seated && !present)) && !untouched && !unjudged(kind) && !outcomes.has(id) && !places.get(id);

const list = el("section", { class: "panel stack" });
const games = longList("/games", "Older games", showGames);
/** The contest of each entry, with the player's place once it has closed, by the entry's id. @type {Map<string, API.Contest & {place: string}>} */
const contests = new Map();

/** How the player did in each game whose board tells that. @type {Map<string, OwnOutcome & {home?: string}>} */
const outcomes = new Map();

/** The player's place in each tournament, by its id. @type {Map<string, string>} */
const places = new Map();

/** @param {API.GameSummary} game */
async function readMore({ id, kind, contest, seated, present, score }) {
  if (contests.has(id) || outcomes.has(id) || places.has(id)) return;
  // Only a table without a score can have been played for places.
  if (seated && !present && score === 0) places.set(id, ownPlace(/** @type {Game} */ (await get(`/games/${id}`))) || "");
  if (contest) {
    const entered = await readContest(contest);
    contests.set(id, { ...entered, place: entered.over ? placeLine(entered, await readTop(entered)) : "" });
  }
  const { home, ownOutcome } = await boardModule(kind);
  if (ownOutcome) outcomes.set(id, { ...await ownOutcome(id), home });
}

/** @param {API.GameSummary} game */
function title(game) {
  const contest = contests.get(game.id), own = outcomes.get(game.id);
  if (own) return [gameTitle(game), el("small", { class: "entry-of own-outcome muted" }, el("bdi", {}, own.title))];
  return [gameTitle(game), " ", game.practice && practiceBadge(), places.get(game.id) && el("small", { class: "entry-of muted" }, "Tournament"), contest && el("small", { class: "entry-of muted" }, "Contest: ", contestLink(contest))];
}

/** The time of each of the player's public draws in words, by its id. @type {Map<string, string>} */
let drawTimes = new Map();

/**
 * A public draw is known everywhere by one time, and any other game by its start.
 * @param {API.GameSummary} game
 */
const timeOf = ({ id, started_at }) => drawTimes.get(id) ?? when(started_at);

/** @param {API.GameSummary[]} all */
async function readDrawTimes(all) {
  const draws = all.filter((game) => !game.player && !game.seated).length;
  if (draws === 0) return;
  const { items } = /** @type {List<API.OwnDraw>} */ (await getFirst("/me/draws", {}, draws));
  drawTimes = new Map(items.map(({ draw }) => [draw.id, drawTime(draw)]));
}

async function showGames() {
  const all = /** @type {API.GameSummary[]} */ (await games.read());
  await Promise.all([readDrawTimes(all), ...all.map(readMore)]);
  if (all.length === 0) return;
  refill(list,
    dataTable([
      ["Game", (game) => [el("div", {}, title(game)), el("small", { class: "muted narrow-only" }, timeOf(game))]],
      ["When", timeOf, "wide-only"],
      ["Result", outcome],
      ["Score", (game) => hasScore(game) && scoreOf(game.kind, game.score, game.variant), "number"],
      ["Link", link, "number"],
    ], all),
    games.older);
}

async function statsTiles() {
  const stats = /** @type {API.Stats[]} */ (await getAll("/me/stats"));
  return Promise.all(stats.filter(({ kind }) => !isHouseOnly(kind)).map(statsTile));
}

const player = await whoAmI();
const [tiles, offer] = player ? await Promise.all([statsTiles(), recoveryOffer(player), showGames()]) : [[]];
fill(byId("page"), el("h1", {}, "Your games"), offer,
  tiles.length > 0 && el("div", { class: "tiles" }, tiles),
  list.hasChildNodes() ? list : el("p", { class: "panel" }, "You have not played yet. ", el("a", { href: "/" }, "Choose a table")));
restoreScroll();
