// The period of a report, and the figures that the API has for it.

import { Problem, get } from "/assets/api.js";
import { readHouse } from "/assets/clock.js";
import { el } from "/assets/dom.js";
import { count, dateIn, daysAfter, money } from "/assets/format.js";
import { filterBar } from "../filters.js";
import { selectField } from "../fields.js";
import { figure } from "../staff.js";

/** @typedef {{from: string, to: string, by: string}} Period Its dates are in the house's time zone. */
/** @typedef {Period & {lines: API.ReportLine[], edges: API.Edge[], players: number}} Figures */

const dayMs = 86_400_000;

export const house = await readHouse();

/**
 * The date of an instant in the house's time zone.
 * @param {string} time
 */
export const dateOf = (time) => dateIn(time, house.time_zone);

/**
 * Fills in what was left out: the last 30 days, in as fine a division as a chart can show.
 * @param {Record<string, string>} chosen
 * @returns {Period}
 */
function completed(chosen) {
  const to = chosen.to || dateOf(house.time), from = chosen.from || daysAfter(to, -29);
  const days = (Date.parse(to) - Date.parse(from)) / dayMs;
  const isTooFine = days >= ({ day: 999, week: 6900 }[chosen.by] ?? Infinity);
  return { from, to, by: (!isTooFine && chosen.by) || (days < 62 ? "day" : days < 370 ? "week" : "month") };
}

/**
 * The fields of a period, which is kept in the address.
 * @param {(figures: Figures) => Promise<() => unknown>} prepare Gives what draws the period, which is called unless another has been chosen meanwhile.
 */
export function periodBar(prepare) {
  const [from, to] = ["from", "to"].map((name) => el("input", { type: "date", name, min: "2000-01-01", max: "2999-12-31" }));
  const by = selectField("by", [["", "What fits"], ["day", "Day"], ["week", "Week"], ["month", "Month"]]);
  let latest = 0;
  return filterBar([{ label: "From", control: from }, { label: "Up to", control: to }, { label: "By", control: by }], async (chosen) => {
    // A year that is still being typed, such as 0020, is no period yet.
    if (!from.validity.valid || !to.validity.valid) return;
    if (chosen.from > (chosen.to || dateOf(house.time))) throw new Problem(422, { detail: "That stretch of time ends before it begins." });
    const period = completed(chosen), asked = ++latest;
    from.value ||= period.from;
    to.value ||= period.to;
    /** @type {[API.PeriodReport, API.PlayerCount]} */
    const [report, { players }] = await Promise.all([get("/admin/reports", { ...period, limit: 1000 }), get("/admin/reports/players", { from: period.from, to: period.to })]);
    const draw = await prepare({ ...period, to: report.items.at(-1)?.to ?? period.to, lines: report.items, edges: report.edges, players });
    if (asked === latest) draw();
  });
}

/**
 * @template {string} Field
 * @param {Record<Field, number>[]} rows
 * @param {Field} field
 */
export const sumOf = (rows, field) => rows.reduce((sum, row) => sum + row[field], 0);

/** @param {Figures} figures */
export function periodFigures({ lines, players }) {
  const net = sumOf(lines, "net");
  return el("dl", { class: "figures" },
    figure("People who played", count(players), `${count(sumOf(lines, "new_players"))} for the first time`),
    figure("Games", count(sumOf(lines, "games")), "without practice"),
    figure("Chips staked", money(sumOf(lines, "wagered")), `players ${net < 0 ? "lost" : "won"} ${money(Math.abs(net))}`),
    figure("Chips handed out", money(sumOf(lines, "granted")), "starting chips included"));
}
