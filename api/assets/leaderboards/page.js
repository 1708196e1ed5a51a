// Players by their net winnings or their best game, under one set of rules and in one period. Every choice is a link.

import { get, ifProblem, queryOf } from "/assets/api.js";
import { catalog } from "/assets/catalog.js";
import { houseNow } from "/assets/clock.js";
import { byId, el, fill, notice } from "/assets/dom.js";
import { dateIn, day, daysAfter } from "/assets/format.js";
import { pageInAddress, ranking } from "/assets/ranking.js";
import { scoreOf, variantInWords } from "/assets/scores.js";
import { readHouse } from "../house.js";
import { onPlayerRead, whoAmI } from "../me.js";

/** @typedef {API.GameKind & {variants: string[]}} RankedKind */
/** @typedef {{game: string, variant: string, period: string, date: string, by: string, page?: string}} Choice */

const periods = new Map([
  ["day", { name: "Day", now: "Today" }], ["week", { name: "Week", now: "This week" }],
  ["month", { name: "Month", now: "This month" }], ["all", { name: "All time", now: "All time" }],
]);

/** @param {Choice} choice */
const addressOf = (choice) => `/leaderboards?${queryOf(choice)}`;

/** @param {API.GameKind} kind */
const isRanked = ({ contests, seats }) => contests || seats;

/**
 * The kinds that have a leaderboard, with their variants. The catalog does not say which are never ranked, so one without
 * chance, such as a tracker, is listed only once somebody is ranked in it. So is one that is off.
 * @returns {Promise<RankedKind[]>}
 */
async function rankedKinds() {
  const kinds = await Promise.all(catalog.filter(({ house_only }) => !house_only).map(async (kind) => {
    // Any period names the variants, and today's is the least work.
    const { variants, total } = /** @type {API.LeaderList} */ (await get(`/leaderboards/${kind.kind}`, { limit: 1, period: isRanked(kind) ? "day" : "all" }));
    return (isRanked(kind) && (!kind.off || variants.length > 0)) || total > 0 ? [{ ...kind, variants }] : [];
  }));
  return kinds.flat();
}

/**
 * @param {string} label
 * @param {[text: string, choice: Choice, current: boolean][]} links
 */
const choices = (label, links) => links.length > 0 && el("nav", { class: "leaderboard-choices", "aria-label": label },
  el("span", { class: "muted" }, label),
  el("div", { class: "row" }, links.map(([text, choice, current]) => el("a", { class: "button", href: addressOf(choice), "aria-current": current ? "true" : null }, text))));

/**
 * Names the period, with links to the periods before and after it.
 * @param {Choice} choice
 * @param {API.LeaderList} leaderboard
 */
async function periodLine(choice, { from, to }) {
  if (!from || !to) return [el("h3", {}, "All time")];
  const today = dateIn(await houseNow(), house.time_zone);
  const present = periods.get(choice.period)?.now;
  const isPresent = from <= today && today <= to;
  /** @type {(key: string, text: string | undefined, date: string) => HTMLElement} */
  const way = (key, text, date) => el("a", { class: "button quiet", "data-key": key, href: addressOf({ ...choice, date }) }, text);
  return [
    el("h3", {}, isPresent && `${present}: `, day(from), from !== to && ` to ${day(to)}`, ` (${house.time_zone})`),
    way("earlier", "‹ Earlier", daysAfter(from, -1)), to < today && way("later", "Later ›", daysAfter(to, 1)), !isPresent && way("present", present, ""),
  ];
}

/**
 * @param {RankedKind} kind
 * @param {Choice} choice
 * @param {number} page
 */
async function leaderboardPanel({ kind, title, chips, off }, choice, page) {
  const { variant, period, date } = choice;
  const byNet = chips && choice.by !== "best";
  const remember = (/** @type {number} */ shown) => history.replaceState(null, "", addressOf({ ...choice, page: shown > 1 ? String(shown) : "" }));
  const table = ranking({
    path: `/leaderboards/${kind}`, query: { variant, period, date, by: choice.by }, page, onTurn: remember,
    headings: byNet ? ["Net", "Best"] : undefined,
    score: (line) => scoreOf(kind, line.score, line.variant),
    link: (line) => el("a", { href: `/games/${line.game}`, "aria-label": `Replay the game of ${line.name}` }, "Replay"),
    empty: off ? "Nobody is on this leaderboard." : ["Nobody is on this leaderboard. ", el("a", { href: `/play/${kind}`, "data-key": "play" }, `Play ${title}`), ", and finish a game to be ranked."],
  });
  const leaderboard = /** @type {API.LeaderList} */ (await table.reload());
  remember(page);
  onPlayerRead(table.reload);
  return el("section", { class: "panel", id: "leaderboard" },
    el("h2", {}, title, variant && `: ${variantInWords(kind, variant)}`),
    el("div", { class: "row leaderboard-period" }, await periodLine(choice, leaderboard)),
    table.node);
}

/** @param {RankedKind[]} kinds */
async function chosenLeaderboard(kinds) {
  const asked = Object.fromEntries(new URLSearchParams(location.search));
  const kind = kinds.find((one) => one.kind === asked.game) ?? kinds.find((one) => !one.off && one.variants.length > 0) ?? kinds.find((one) => !one.off) ?? kinds[0];
  const variant = kind.variants.find((one) => one === asked.variant) ?? kind.variants[0] ?? "";
  const period = periods.has(asked.period) ? asked.period : "all";
  const choice = { game: kind.kind, variant, period, date: period === "all" ? "" : asked.date ?? "", by: kind.chips && asked.by === "best" ? "best" : "" };
  if ((asked.game ?? kind.kind) !== kind.kind || (asked.variant ?? variant) !== variant) {
    notice("Nobody is ranked on the leaderboard that this link names, so here is another.", 8000);
  }
  const panel = await leaderboardPanel(kind, choice, pageInAddress()).catch(ifProblem((error) => {
    const trouble = error.code === "invalid_parameter" ? "This link's date is not one that a leaderboard can have." : error.message;
    choice.date = "";
    return el("p", { class: "panel", role: "alert" }, trouble, " ", el("a", { href: addressOf(choice) }, "See the latest leaderboard"));
  }));
  return [
    el("div", { class: "panel stack" },
      choices("Game", kinds.map((one) => [one.title, { ...choice, game: one.kind, variant: "" }, one === kind])),
      choices("Rules", kind.variants.toSorted().map((one) => [variantInWords(kind.kind, one), { ...choice, variant: one }, one === variant])),
      kind.chips && choices("Ranked by", [["Net winnings", { ...choice, by: "" }, !choice.by], ["Best game", { ...choice, by: "best" }, Boolean(choice.by)]]),
      choices("Period", [...periods].map(([one, { name }]) => [name, { ...choice, period: one }, one === period]))),
    panel,
  ];
}

const [kinds, house] = await Promise.all([rankedKinds(), readHouse(), whoAmI()]);

fill(byId("page"),
  el("div", {}, el("h1", {}, "Leaderboards"), el("p", { class: "muted" }, "A game with chips ranks all that a player won, less all that they lost. Any other ranks their best game.")),
  kinds.length > 0 ? await chosenLeaderboard(kinds) : el("p", { class: "panel" }, "No game here has a leaderboard yet."),
  el("section", { class: "panel muted", id: "what-counts" }, el("h2", {}, "What counts"),
    el("p", {}, "A finished game counts on the leaderboard of its own rules, in the day, week and month in which it ended. ",
      `These are by the house's time zone, ${house.time_zone}, and a week begins on Monday. Equal scores share a rank. A table counts for all its players once it has closed.`),
    el("p", {}, "A game with an undo is assisted, and does not count. Hints are not recorded, and do not count against a game."),
    el("p", {}, "Practice, entries in contests, public draws and tournaments are left out, as are games that were voided, unscored or left before they had a result to rank, and bots and players who are banned or deleted.")));
