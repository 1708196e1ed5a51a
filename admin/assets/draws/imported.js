// What an import would do with a file, and what it did.

import { ballRow, tint } from "/assets/games/lotto/balls.js";
import { dataTable, el, termList } from "/assets/dom.js";
import { count, day, several } from "/assets/format.js";
import { nameFields } from "./fields.js";
import { caveats, findingList } from "./findings.js";

/** @param {API.Imported} report */
const counts = (report) => el("div", {},
  termList([
    ["Source", report.source], ["Rows read", count(report.rows)],
    ["Dates", report.from && report.to && `${day(report.from)} to ${day(report.to)}`],
    ["Already known", count(report.known)], ["Before the first era", count(report.left_out)], ["Conflicts", count(report.conflicts.length)],
  ]),
  report.notes.map((note) => el("p", { class: "muted footnote" }, nameFields(note))));

/**
 * @param {API.Imported} report
 * @param {API.Lottery} lottery
 */
export const importReport = (report, lottery) =>
  el("section", { class: "panel" }, el("h2", {}, `${lottery.title}: ${several(report.added, "draw")} added`), counts(report));

/**
 * @param {API.Imported} report
 * @param {API.Lottery} lottery
 */
export function importPreview(report, lottery) {
  const { conflicts, sample = [], findings = [], more_findings: more = 0, unchecked } = report;
  return [
    el("section", {}, el("h3", {}, `${lottery.title}: ${several(report.added, "draw")} would be added`), counts(report)),
    tint(el("section", {}, el("h3", {}, "The first rows, as they were read"),
      dataTable([["Line", (row) => row.line, "wide-only"], ["Date", (row) => day(row.date)], ["Numbers", (row) => ballRow(row, lottery), "number"]], sample)), lottery),
    conflicts.length > 0 && el("section", {}, el("h3", { class: "amber" }, several(conflicts.length, "conflict")),
      el("p", { class: "muted" }, "Both results are kept. The earlier one counts until it is corrected."), findingList(conflicts)),
    findings.length === 0
      ? el("p", { class: "good" }, "The file's own audit has no findings.")
      : el("section", {}, el("h3", { class: "amber" }, `${several(findings.length + more, "finding")} in the file`), findingList(findings),
        more > 0 && el("p", { class: "muted" }, `The first ${count(findings.length)} are listed.`)),
    unchecked && el("p", { class: "muted" }, caveats({ unchecked })),
  ];
}
