// One lottery over a period: what the audit found, the frequencies era by era, and the draws themselves.

import { get, prefix, Problem, queryOf } from "/assets/api.js";
import { ballRow, tint } from "/assets/games/lotto/balls.js";
import { countdown } from "/assets/countdown.js";
import { drawHistory, drawnWhen } from "/assets/games/lotto/history.js";
import { liveDraws } from "/assets/games/lotto/live.js";
import { getLotteries, house } from "/assets/games/lotto/lotteries.js";
import { result } from "/assets/games/lotto/result.js";
import { eraName } from "/assets/games/lotto/words.js";
import { dataTable, el, fill, labelled } from "/assets/dom.js";
import { count, day, roundMoney } from "/assets/format.js";
import { param } from "/assets/place.js";
import { selectField } from "../fields.js";
import { mayAct } from "../staff.js";
import { askToCorrect, correctionReport } from "./correct.js";
import { findingsPanel } from "./findings.js";
import { eraPanel } from "./frequencies.js";
import { importReport } from "./imported.js";
import { askToOpen } from "./open.js";
import { askToImport } from "./upload.js";

/** @import { Target } from "./correct.js" */
/** @typedef {{lottery: string, from: string, to: string, era: string}} Period An empty era is every era. */
/** @typedef {(target: Target) => unknown} Correct */

/** The kinds of finding that a correction can mend. */
const correctable = ["conflict", "missing", "off_calendar", "repeated"];

/** @param {API.Draw} draw */
const timelineLink = (draw) => el("a", { href: `?draw=${draw.id}` }, drawnWhen(draw));

/** @param {API.EraReport} era */
const keyOf = (era) => era.name ?? era.from;

/**
 * @param {Correct} correct
 * @param {Target} target
 * @param {string} [text]
 */
const correctButton = (correct, target, text = "Correct") => el("button", {
  class: "draws-correct", "data-key": `correct-${target.date}`, "aria-label": `Correct ${drawnWhen(target)}`, onclick: () => correct(target),
}, `${text}…`);

/**
 * @param {Correct} correct
 * @param {API.Finding} finding
 */
function remedies(correct, { kind, date, until = date }) {
  if (!date || !until || !correctable.includes(kind)) return [];
  return [...new Set([date, until])].map((end) => correctButton(correct, { date: end, missing: kind === "missing" }, date === until ? "Correct" : `Correct ${day(end)}`));
}

/**
 * @param {API.Lottery} lottery
 * @param {Period} period
 * @param {Correct} [correct]
 */
function historyOf(lottery, period, correct) {
  if (lottery === house) {
    return drawHistory(period, [
      ["Closed", timelineLink], ["Numbers", (draw) => ballRow(draw)], ["Rules", (draw) => draw.rules, "wide-only"],
      ["Tickets", (draw) => count(draw.tickets_sold ?? 0), "number wide-only"], ["Jackpot", (draw) => roundMoney(draw.jackpot ?? 0), "number wide-only"],
    ]);
  }
  return drawHistory(period, [
    ["Drawn", (draw) => el("div", { class: "draws-dated" }, drawnWhen(draw), correct && correctButton(correct, { date: draw.date, draw: draw.draw ?? 1 }))],
    ["Numbers", (draw) => result(draw, lottery)], ["Source", (draw) => draw.source, "wide-only draws-source"],
  ]);
}

/** @param {API.Draw[]} live */
const underWay = (live) => live.length > 0 && el("section", { class: "panel" }, el("h2", {}, "On sale or being drawn"), dataTable([
  ["Closes", timelineLink], ["In", (draw) => (draw.state === "open" ? countdown(draw.closes_at ?? "") : "Closed")], ["Rules", (draw) => draw.rules, "wide-only"],
  ["Tickets", (draw) => count(draw.tickets_sold ?? 0), "number"], ["Jackpot", (draw) => roundMoney(draw.jackpot ?? 0), "number wide-only"],
], live));

/**
 * @param {API.Lottery} lottery
 * @param {Period} asked
 * @param {Correct} [correct]
 */
async function audit(lottery, asked, correct) {
  const stats = (/** @type {string} */ era) => /** @type {Promise<API.Report>} */ (get("/draws/stats", { ...asked, era }));
  const readingLive = lottery === house ? liveDraws() : [];
  // The eras to choose from are those of the whole period.
  const whole = await stats("");
  const period = { ...asked, era: whole.eras.map(keyOf).includes(asked.era) ? asked.era : "" };
  const [report, list, live] = await Promise.all([period.era ? stats(period.era) : whole, historyOf(lottery, period, correct), readingLive]);
  const nothing = period.from || period.to ? "There are no draws in this period."
    : lottery === house ? "The house has finished no public draw yet." : `No ${lottery.title} results have been imported.`;
  const panels = [
    report.draws + report.findings.length > 0 && findingsPanel(report, correct && ((finding) => remedies(correct, finding))),
    underWay(live),
    ...report.eras.toReversed().map((era, i) => eraPanel(era, lottery, i === 0)),
    el("section", { class: "panel" }, el("h2", {}, "History"), list.querySelector("table") ? list : el("p", { class: "muted nothing" }, nothing)),
  ];
  return { eras: whole.eras, period, panels };
}

/** @param {HTMLElement} page */
export async function showLottery(page) {
  const lotteries = await getLotteries();
  const eras = el("select", { name: "era" }, el("option", { value: param("era") }));
  const chooser = selectField("lottery", lotteries.map(({ name, title }) => [name, title]), param("lottery"));
  chooser.onchange = () => (eras.value = "");
  const [from, to] = ["from", "to"].map((name) => el("input", { type: "date", name, value: param(name), max: "9999-12-31" }));
  const download = el("a", { class: "button", download: true, "data-key": "csv" }, "Export CSV");
  const [outcome, body] = [el("div", { class: "draws-outcome", role: "status", tabindex: -1 }), el("div", { class: "stack" })];
  let latest = 0;

  async function refresh() {
    const turn = ++latest, lottery = lotteries[chooser.selectedIndex];
    const period = { lottery: lottery.name, from: from.value, to: to.value, era: eras.value };
    download.href = `${prefix}/admin/draws.csv?${queryOf(period)}`;
    body.ariaBusy = "true";
    try {
      const found = await audit(lottery, period, mayAct && lottery !== house ? (target) => correct(lottery, target) : undefined);
      if (turn !== latest) return;
      fill(eras, el("option", { value: "" }, "Every era"),
        found.eras.toReversed().map((era) => el("option", { value: keyOf(era), selected: keyOf(era) === found.period.era }, eraName(era, lottery))));
      tint(fill(body, found.panels), lottery);
      download.href = `${prefix}/admin/draws.csv?${queryOf(found.period)}`;
      history.replaceState(null, "", `?${queryOf(found.period)}`);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (turn === latest) fill(body, el("p", { class: "panel bad", role: "alert" }, error.message));
    } finally {
      if (turn === latest) body.ariaBusy = "false";
    }
  }

  /**
   * @param {API.Lottery} lottery
   * @param {Target} target
   */
  const correct = (lottery, target) => askToCorrect(lottery, target, (draw) => {
    // The button that was pressed is about to go.
    fill(outcome, correctionReport(draw, lottery)).focus();
    return refresh();
  });

  /** @param {API.Lottery} lottery One that has just gained draws. */
  function turnTo(lottery) {
    chooser.value = lottery.name;
    from.value = to.value = eras.value = "";
    return refresh();
  }

  const upload = () => askToImport(lotteries.filter((lottery) => lottery !== house), (report, lottery) => {
    fill(outcome, importReport(report, lottery));
    return turnTo(lottery);
  });

  fill(page,
    el("div", { class: "row heading" }, el("div", { class: "titled" }, el("h1", {}, "Draws")), download,
      mayAct && el("button", { "data-key": "import", onclick: upload }, "Upload results"),
      mayAct && el("button", { "data-key": "open-draw", onclick: () => askToOpen(() => turnTo(house)) }, "Open a draw")),
    outcome,
    el("div", { class: "panel sheet-choices", role: "search", onchange: refresh }, labelled("Lottery", chooser), labelled("Era", eras), labelled("From", from), labelled("To", to)),
    body);
  await refresh();
}
