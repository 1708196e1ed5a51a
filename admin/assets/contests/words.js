// A contest in words.

import { get } from "/assets/api.js";
import { el, fill } from "/assets/dom.js";
import { several } from "/assets/format.js";
import { timeLeft } from "/assets/play/contests/time-left.js";

const units = /** @type {const} */ ([["day", 86_400], ["hour", 3600], ["minute", 60], ["second", 1]]);

/**
 * Gives the two largest units, as in "1 day 4 hours".
 * @param {number} seconds
 */
function length(seconds) {
  const amounts = units.map(([unit, size], i) => ({ unit, n: Math.floor((seconds % (units[i - 1]?.[1] ?? Infinity)) / size) }));
  const first = amounts.findIndex(({ n }) => n > 0);
  return amounts.slice(first, first + 2).filter(({ n }) => n > 0).map(({ unit, n }) => several(n, unit)).join(" ");
}

/** @param {API.Contest} contest */
export function interval({ every = "" }) {
  const [, hours = 0, minutes = 0, seconds] = /^(?:(\d+)h)?(?:(\d+)m)?([\d.]+)s$/.exec(every) ?? [];
  return `every ${length(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)).replace(/^1 (\w+)$/, "$1")}`;
}

/** @param {API.Contest} contest */
export const stateBadge = (contest) => (contest.void_reason || contest.over ? timeLeft(contest)
  : el("span", { class: "badge live" }, contest.scheduled ? "Scheduled" : "Open"));

/**
 * @param {string} id
 * @param {string} title
 */
export const contestLink = (id, title) => el("a", { class: "title-link", href: `/admin/contests/${id}` }, el("bdi", {}, title));

/** @type {Map<string, Promise<API.Contest>>} */
const lookedUp = new Map();

/**
 * A link to a contest by its id. The title is fetched, and filled in later.
 * @param {string} id
 */
export function lookUpContest(id) {
  const link = contestLink(id, "…");
  const contest = lookedUp.get(id) ?? get(`/contests/${id}`);
  lookedUp.set(id, contest);
  contest.then(({ title }) => fill(link, el("bdi", {}, title)), () => lookedUp.delete(id));
  return link;
}
