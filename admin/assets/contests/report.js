// The seasons and the contests on a committee's page.

import { get, getAll } from "/assets/api.js";
import { kindTitle } from "/assets/catalog.js";
import { count, entryCount, several } from "/assets/format.js";
import { scoreOf } from "/assets/scores.js";
import { dateOf, sumOf } from "../reports/period.js";
import { dayOf, fewOf, groupBy, heldIn, quoted, section, sentences } from "../reports/sections.js";

/** @import { Period } from "../reports/period.js" */

/** @param {{rank?: number, name: string}[]} lines */
const leadersOf = (lines) => lines.filter(({ rank }) => rank === 1).map(({ name }) => name);

/** @param {API.Season} season */
async function tellSeason({ id, title }) {
  const { items, total } = /** @type {API.SeasonStandingList} */ (await get(`/seasons/${id}/standings`, { limit: 1000 }));
  if (total === 0) return [quoted(title), " has no results yet."];
  return [quoted(title), ` is led today by ${fewOf(leadersOf(items))}, with ${several(items[0].points, "point")}. Its table has ${several(total, "player")}.`];
}

/** @param {API.Contest[]} series Those with one title and one game, the latest first. */
async function tellContests(series) {
  const held = series.filter(({ void_reason: reason }) => !reason), cancelled = series.length - held.length;
  const which = [quoted(series[0].title), ` (${kindTitle(series[0].kind)})`];
  if (held.length === 0) return [...which, " was cancelled."];
  const [{ id, kind, variant, closes_at: closesAt }] = held;
  const { items } = /** @type {API.StandingList} */ (await get(`/contests/${id}/standings`, { limit: 1000 }));
  const winners = leadersOf(items), entries = entryCount(sumOf(held, "entries"));
  return [...which,
    held.length > 1 ? ` was held ${count(held.length)} times, with ${entries} in all. On ${dayOf(closesAt)}, ` : ` closed on ${dayOf(closesAt)} with ${entries}, and `,
    winners.length > 0 ? `${fewOf(winners)} won with ${scoreOf(kind, items[0].score, variant)}.` : "nobody was ranked.",
    cancelled > 0 && ` Cancelled: ${count(cancelled)}.`];
}

/**
 * The seasons are the latest one of the period, and any other in which one of its contests counted.
 * @param {Period} period
 */
export async function contestSections(period) {
  const [contests, all] = /** @type {[API.Contest[], API.Season[]]} */ (await Promise.all([heldIn("/contests", period), getAll("/seasons")]));
  const seasons = all.filter(({ empty, opened_at: openedAt }) => !empty && dateOf(openedAt) <= period.to)
    .filter(({ id }, i) => i === 0 || contests.some(({ season }) => season === id));
  return [
    seasons.length > 0 && section(seasons.length > 1 ? "Seasons" : "The season", await sentences(seasons, tellSeason)),
    section("Contests", await sentences([...groupBy(contests, ({ kind, title }) => `${kind} ${title}`).values()], tellContests)),
  ];
}
