// What a list holds, before anything is logged.

import { dataTable, el } from "/assets/dom.js";
import { count, entryCount, several } from "/assets/format.js";

/** @param {API.Preview} preview */
const byTicket = (preview) => Boolean(preview.first[0]?.tickets);

/** @param {API.Preview} preview */
export const totals = (preview) => (byTicket(preview) ? `${several(preview.total_weight, "ticket")}, in ${several(preview.count, "row")}.`
  : `${entryCount(preview.count)}, with a total weight of ${count(preview.total_weight)}.`);

/** @param {API.Preview} preview */
export function doubts(preview) {
  const meaning = preview.table?.proposal.repeats === "separate" ? "Each row is a different person." : "The rows of one name are one person, with a chance for each.";
  const repeated = preview.repeated_count > 0 ? [`${several(preview.repeated_count, "name is", "names are")} repeated. ${meaning}`] : [];
  return [...preview.warnings, ...repeated].map((doubt) => el("p", { class: "ruling", "data-tone": "amber" }, doubt));
}

/** @param {API.Preview} preview */
const repeatTable = ({ repeated, repeated_count }) => el("details", { open: repeated.length <= 5 },
  el("summary", {}, repeated_count > repeated.length ? `The first ${repeated.length} repeated names` : "The repeated names"),
  dataTable([
    ["Name", ({ label }) => el("bdi", {}, label), "reason"],
    ["Times", ({ times }) => count(times), "number"],
    ["Lines", ({ lines, times }) => lines.join(", ") + (times > lines.length ? "…" : "")],
  ], repeated));

/** @param {API.Preview} preview */
export const listPreview = (preview) => [
  el("p", { class: "reason" }, el("strong", {}, totals(preview)), " ", preview.reading),
  ...doubts(preview),
  preview.repeated_count > 0 && repeatTable(preview),
  el("h3", {}, preview.count > preview.first.length ? "The first entries" : "The entries"),
  dataTable([
    ["Line", ({ line }) => line],
    ["Name", ({ label }) => el("bdi", {}, label), "reason"],
    byTicket(preview) ? ["Tickets", ({ tickets }) => tickets?.replaceAll(",", ", "), "reason"] : ["Weight", ({ weight }) => count(weight), "number"],
  ], preview.first),
  preview.count > preview.first.length && el("p", { class: "muted" }, `And ${count(preview.count - preview.first.length)} more.`),
];
