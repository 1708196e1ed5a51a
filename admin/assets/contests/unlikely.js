// The entries whose choices were unlikely without knowing the deal, with the evidence.

import { get } from "/assets/api.js";
import { el } from "/assets/dom.js";
import { count, entryCount } from "/assets/format.js";
import { playerLink } from "../players/names.js";

/** @import { Leaf } from "/assets/dom.js" */

/** @param {number} chance */
const oneIn = (chance) => (chance < 1e-9 ? "less than once in a billion" : `at most once in ${count(Math.floor(1 / chance))}`);

/**
 * @param {API.UnlikelyEntry} entry
 * @param {number} entries How many the contest has.
 * @param {Leaf} button
 */
function evidence({ player, name, game, chance, flagged, summary, notes, disqualified }, entries, button) {
  const amongAll = chance * entries > 0.05 ? "is no surprise" : `would happen ${oneIn(chance * entries)} such contests`;
  return el("div", { class: "stack ruling", "data-tone": flagged ? "amber" : null },
    el("div", { class: "row" }, playerLink(name, player, player),
      flagged && el("span", { class: "badge amber" }, "Very unlikely"), disqualified && el("span", { class: "badge muted" }, "Disqualified"), button),
    el("p", {}, summary),
    el("p", { class: "muted" }, `Luck does this ${oneIn(chance)} entries. Among ${entryCount(entries)}, one like it ${amongAll}.`),
    el("details", {}, el("summary", {}, "The moves"),
      el("ol", {}, notes.map(({ version, text }) => el("li", {}, el("a", { href: `/admin/games/${game}#v=${version}` }, text))))));
}

/**
 * The content of the panel.
 * @param {API.Contest} contest
 * @param {(entry: API.UnlikelyEntry) => Leaf} buttonFor
 */
export async function unlikelyEntries({ id, over }, buttonFor) {
  const heading = el("h2", {}, "Unlikely entries");
  if (!over) return [heading, el("p", { class: "muted" }, "The evidence would give the deal away, so it comes at the close.")];
  const { items, entries } = /** @type {API.Screening} */ (await get(`/admin/contests/${id}/unlikely`));
  if (items.length === 0) return [heading, el("p", { class: "muted" }, `Of ${entryCount(entries)}, none made choices that luck would not explain.`)];
  return [
    heading, el("p", { class: "muted" }, "These choices fitted the deal best. That is evidence to weigh, not a verdict: honest players get lucky too. Only staff see it."),
    ...items.map((entry) => evidence(entry, entries, buttonFor(entry))),
  ];
}
