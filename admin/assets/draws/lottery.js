// One lottery over a period: what the audit found, the frequencies era by era, and the draws themselves.

import { get, prefix, Problem } from "../../api.js";
import { ballRow } from "/assets/games/lotto/balls.js";
import { countdown } from "/assets/games/lotto/countdown.js";
import { drawHistory, drawnWhen } from "/assets/games/lotto/history.js";
import { liveDraws } from "/assets/games/lotto/live.js";
import { lotteries } from "/assets/games/lotto/view.js";
import { eraName } from "/assets/games/lotto/words.js";
import { dataTable, el, fill, labelled } from "../../dom.js";
import { count, roundMoney } from "../../format.js";
import { mayAct } from "../staff.js";
import { askToImport, askToOpen } from "./acts.js";
import { findingsPanel } from "./findings.js";
import { eraPanel } from "./frequencies.js";

/** @import { Draw, Era, Report } from "/assets/games/lotto/view.js" */
/** @typedef {{lottery: string, from: string, to: string}} Period */

/** @param {Draw} draw */
const timelineLink = (draw) => el("a", { href: `?draw=${draw.id}` }, drawnWhen(draw));

/** @param {Era} era */
const keyOf = (era) => era.name ?? era.from;

/**
 * @param {Period} period
 * @param {Era | undefined} era
 */
function historyOf(period, era) {
  if (period.lottery === "house") {
    return drawHistory(period, [
      ["Closed", timelineLink], ["Numbers", ballRow], ["Rules", (draw) => draw.rules, "wide-only"],
      ["Tickets", (draw) => count(draw.tickets_sold ?? 0), "number wide-only"], ["Jackpot", (draw) => roundMoney(draw.jackpot ?? 0), "number wide-only"],
    ], era?.name);
  }
  return drawHistory(era ? { ...period, from: era.from > period.from ? era.from : period.from, to: era.to } : period,
    [["Drawn", drawnWhen], ["Numbers", (draw) => ballRow(draw, period.lottery)], ["Source", (draw) => draw.source, "wide-only draws-source"]]);
}

/** @param {Draw[]} live */
const underWay = (live) => live.length > 0 && el("section", { class: "panel" }, el("h2", {}, "On sale or being drawn"), dataTable([
  ["Closes", timelineLink], ["In", (draw) => (draw.state === "open" ? countdown(draw.closes_at ?? "") : "Closed")], ["Rules", (draw) => draw.rules, "wide-only"],
  ["Tickets", (draw) => count(draw.tickets_sold ?? 0), "number"], ["Jackpot", (draw) => roundMoney(draw.jackpot ?? 0), "number wide-only"],
], live));

/**
 * @param {Period} period
 * @param {string} eraKey Empty for every era.
 */
async function audit(period, eraKey) {
  const house = period.lottery === "house";
  const [report, live] = await Promise.all([
    /** @type {Promise<Report>} */ (get("/draws/stats", period)),
    house ? liveDraws() : [],
  ]);
  const era = report.eras.find((other) => keyOf(other) === eraKey);
  const nothing = period.from || period.to ? "There are no draws in this period."
    : house ? "The house has finished no public draw yet." : `No ${lotteries[period.lottery]} results have been imported.`;
  const panels = [
    report.draws + report.findings.length > 0 && findingsPanel(report),
    underWay(live),
    ...(era ? [era] : report.eras.toReversed()).map((shown, i) => eraPanel(shown, period.lottery, i === 0)),
    el("section", { class: "panel" }, el("h2", {}, "History"),
      report.draws > 0 ? await historyOf(period, era) : el("p", { class: "muted nothing" }, nothing)),
  ];
  return { eras: report.eras, era, panels };
}

/** @param {HTMLElement} page */
export async function showLottery(page) {
  const asked = new URLSearchParams(location.search);
  const lottery = el("select", { name: "lottery" },
    Object.entries(lotteries).map(([value, title]) => el("option", { value, selected: value === asked.get("lottery") }, title)));
  const [from, to] = ["from", "to"].map((name) => el("input", { type: "date", name, value: asked.get(name), max: "9999-12-31" }));
  const eras = el("select", { name: "era" }, el("option", { value: asked.get("era") ?? "" }));
  const download = el("a", { class: "button", download: true, "data-key": "csv" }, "Export CSV");
  const [imported, body] = [el("div", { class: "draws-imported", role: "status" }), el("div", { class: "stack" })];
  let latest = 0;

  async function refresh() {
    const turn = ++latest, period = { lottery: lottery.value, from: from.value, to: to.value };
    const given = (/** @type {Record<string, string>} */ query) => new URLSearchParams(Object.entries(query).filter(([, value]) => value));
    download.href = `${prefix}/admin/draws.csv?${given(period)}`;
    body.ariaBusy = "true";
    try {
      const found = await audit(period, eras.value);
      if (turn !== latest) return;
      fill(eras, el("option", { value: "" }, "Every era"),
        found.eras.toReversed().map((era) => el("option", { value: keyOf(era), selected: era === found.era }, eraName(era))));
      body.dataset.lottery = period.lottery;
      fill(body, found.panels);
      history.replaceState(null, "", `?${given({ ...period, era: eras.value })}`);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (turn === latest) fill(body, el("p", { class: "panel bad", role: "alert" }, error.message));
    } finally {
      if (turn === latest) body.ariaBusy = "false";
    }
  }

  /** @param {string} name A lottery that has just gained draws. */
  function turnTo(name) {
    lottery.value = name;
    from.value = to.value = eras.value = "";
    return refresh();
  }

  fill(page,
    el("div", { class: "row heading" }, el("div", { class: "titled" }, el("h1", {}, "Lotto audit")), download,
      mayAct && el("button", { "data-key": "import", onclick: () => askToImport(imported, turnTo) }, "Upload results"),
      mayAct && el("button", { "data-key": "open-draw", onclick: () => askToOpen(() => turnTo("house")) }, "Open a draw")),
    imported,
    el("div", { class: "panel draws-filters", role: "search", onchange: refresh }, labelled("Lottery", lottery), labelled("Era", eras), labelled("From", from), labelled("To", to)),
    body);
  await refresh();
}
