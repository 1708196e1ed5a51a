// One page for a committee: the audit's verdict, and a period's play, seasons, contests, raffles and staff acts.

import { getAll } from "/assets/api.js";
import { kindTitle } from "/assets/catalog.js";
import { dataTable, el, fill } from "/assets/dom.js";
import { count, day, money, signedMoney } from "/assets/format.js";
import { contestSections } from "../contests/report.js";
import { rafflesSection } from "../raffles/report.js";
import { openPage } from "../staff.js";
import { actsSection } from "./acts.js";
import { auditSection } from "./audit.js";
import { placeInBand, timeCharts } from "./charts.js";
import { house, periodBar, periodFigures, sumOf } from "./period.js";
import { groupBy, section } from "./sections.js";

/** @import { Figures } from "./period.js" */

/** @param {API.Edge[]} edges Those of one game's variants. */
function luckInWords(edges) {
  const places = edges.map(placeInBand);
  if (places.includes("below")) return "Players did better than luck explains";
  if (places.includes("above")) return "Players did worse than luck explains";
  return places.includes("within") ? "Ordinary luck" : edges.length > 0 && "Too few games to say";
}

/** @param {Figures} figures */
function kindTable({ lines, edges }) {
  const kinds = [...groupBy(lines.flatMap((line) => line.kinds), ({ kind }) => kind)];
  if (kinds.length === 0) return null;
  const table = dataTable([
    ["Game", ([kind]) => kindTitle(kind)],
    ["Played", ([, rows]) => count(sumOf(rows, "games")), "number"],
    ["Chips staked", ([, rows]) => sumOf(rows, "wagered") > 0 && money(sumOf(rows, "wagered")), "number"],
    ["Won or lost", ([, rows]) => sumOf(rows, "wagered") > 0 && signedMoney(sumOf(rows, "net")), "number"],
    ["Was it luck?", ([kind]) => luckInWords(edges.filter((edge) => edge.kind === kind))],
  ], kinds);
  table.tabIndex = 0; // It holds no link, so a keyboard could not otherwise scroll it on a narrow screen.
  return table;
}

await openPage(async (page) => {
  const report = el("div", { class: "stack", id: "committee" });
  const audit = auditSection();
  const bar = periodBar(async (figures) => {
    const { from, to } = figures;
    const [contests, raffles, acts] = await Promise.all([
      contestSections(figures), rafflesSection(figures), getAll("/admin/acts", { from, to }).then(actsSection), audit.cover(figures),
    ]);
    return () => fill(report,
      el("h1", {}, el("bdi", {}, house.name), `: ${day(from)} to ${day(to)}`),
      audit.node,
      section("Play", periodFigures(figures), timeCharts(figures), kindTable(figures)),
      el("div", { class: "stack paper-columns" }, contests, raffles, acts),
      el("p", { class: "muted footnote" }, `Dates are in ${house.time_zone} time. Chips have no value and cannot be bought. Those that pass between players are not counted as staked.`));
  });
  fill(page,
    el("div", { class: "panel finder screen-only" }, bar.elements, el("div", {}, el("button", { class: "primary", "data-key": "print", onclick: () => print() }, "Print"))),
    report);
  await bar.restore();
});
