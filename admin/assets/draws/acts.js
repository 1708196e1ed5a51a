// What an admin can do here: add a file of results to the history, and open a draw.

import { Problem } from "../../api.js";
import { editions, lotteries } from "/assets/games/lotto/view.js";
import { several } from "/assets/games/lotto/words.js";
import { el, fill, labelled, termList } from "../../dom.js";
import { count } from "../../format.js";
import { confirmAct } from "../act.js";
import { findingList } from "./findings.js";

/** @import { Finding } from "/assets/games/lotto/view.js" */
/** @typedef {{lottery: string, source: string, rows: number, added: number, known: number, left_out: number, conflicts: Finding[], notes: string[]}} Imported */

/**
 * @param {string} name
 * @param {Record<string, string>} choices
 */
const choose = (name, choices) => el("select", { name }, Object.entries(choices).map(([value, label]) => el("option", { value }, label)));

/** @param {Imported} report */
const importReport = (report) => el("section", { class: "panel" },
  el("h2", {}, `${lotteries[report.lottery]}: ${several(report.added, "draw")} added`),
  termList(Object.entries({
    Source: report.source, "Rows read": count(report.rows), "Already known": count(report.known),
    "Before the first era": count(report.left_out), Conflicts: count(report.conflicts.length),
  })),
  report.notes.map((note) => el("p", { class: "muted footnote" }, note)),
  findingList(report.conflicts));

/**
 * The server's advice names the flags of `baize lotto import`, which are fields here.
 * @param {string} refusal
 */
const nameFields = (refusal) => refusal
  .replace(/ \(any other lottery can only be audited.*\)/, ". Only Mega Millions and Powerball results can be uploaded.")
  .replace("give --lottery megamillions or --lottery powerball", "choose it under “Lottery”")
  .replace(/--lottery is (\w+)/, (_, lottery) => `you chose ${lotteries[lottery]}`)
  .replace("give --dates", "choose an “Order of dates”")
  .replace(/--dates (day|month)-first/g, "the $1 first")
  .replace(/cannot be told apart: .*/, "$&. Choose an “Order of dates”.");

/**
 * @param {HTMLElement} place Where the report goes.
 * @param {(lottery: string) => unknown} after
 */
export function askToImport(place, after) {
  const picker = el("input", { type: "file", name: "file", required: true });
  const lottery = choose("lottery", { "": "As the file says", megamillions: lotteries.megamillions, powerball: lotteries.powerball });
  const dates = choose("dates", { "": "As the file shows", "month-first": "Month first: 01/02 is 2 January", "day-first": "Day first: 01/02 is 1 February" });
  confirmAct({
    title: "Upload results", reword: nameFields, done: () => "The file is imported.",
    effect: "The file's new draws join the history for good, under the file's name. A file with a bad row adds nothing.",
    field: el("div", { class: "stack" }, labelled("Text, CSV, xlsx or JSON, up to 50 MB", picker), labelled("Lottery", lottery), labelled("Order of dates", dates)),
    async act(reason) {
      const [file] = /** @type {FileList} */ (picker.files);
      // Sending a file that has changed on disk would fail like a dropped connection, and be tried for ever.
      const bytes = await file.arrayBuffer().catch(() => {
        throw new Problem(0, { detail: "The file could not be read. Choose it again." });
      });
      const query = Object.entries({ source: file.name, lottery: lottery.value, dates: dates.value, reason }).filter(([, value]) => value);
      return { what: `The import of ${file.name}`, path: `/admin/imports?${new URLSearchParams(query)}`, body: new Blob([bytes]), unkeyed: true };
    },
    after(/** @type {Imported} */ report) {
      fill(place, importReport(report));
      return after(report.lottery);
    },
  });
}

/** @param {() => unknown} after */
export function askToOpen(after) {
  const length = el("input", { type: "number", name: "length", value: 10, min: 1, max: 999_999, required: true });
  const unit = choose("unit", { m: "Minutes", s: "Seconds", h: "Hours" });
  const rules = choose("rules", editions);
  confirmAct({
    title: "Open a draw", after: () => after(),
    effect: "Anyone can buy tickets until it closes. It starts at the first jackpot, and passes nothing on.",
    field: el("div", { class: "stack" }, el("div", { class: "draws-pair" }, labelled("Closes in", length), labelled("Unit", unit)), labelled("Edition", rules)),
    act: (reason) => ({
      what: "The new draw", path: "/admin/draws", body: { closes_in: length.valueAsNumber + unit.value, options: { rules: rules.value }, reason },
    }),
    done: () => "The draw is on sale.",
  });
}
