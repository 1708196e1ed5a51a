// One lottery at a time: the check of a ticket, the winning numbers, and the year's most called balls.

import { get } from "/assets/api.js";
import { houseNow } from "/assets/clock.js";
import { ballList, byCalls, tint } from "/assets/games/lotto/balls.js";
import { drawHistory, drawnWhen } from "/assets/games/lotto/history.js";
import { ballsName, getLotteries, house } from "/assets/games/lotto/lotteries.js";
import { result } from "/assets/games/lotto/result.js";
import { eraName } from "/assets/games/lotto/words.js";
import { el, fill } from "/assets/dom.js";
import { several, words } from "/assets/format.js";
import { copiesNote, ticketCheck } from "./check.js";

/** @import { List } from "/assets/api.js" */

/** @param {API.Lottery} lottery */
const lastDraw = async ({ name }) => /** @type {List<API.Draw>} */ (await get("/draws", { lottery: name, limit: 1 })).items.at(0);

/**
 * Pools differ between eras, so their counts are kept apart.
 * @param {API.EraReport[]} eras
 * @param {API.Lottery} lottery
 */
const favourites = (eras, lottery) => eras.toReversed().map((era) => el("div", { class: "stack" },
  eras.length > 1 && el("strong", {}, eraName(era, lottery)),
  ballList(`${words(ballsName(lottery, "white"))}, in ${several(era.draws, "draw")}`, byCalls(era.white, "most"), false),
  era.mega && ballList(words(ballsName(lottery, "special", era.mega.drawn)), byCalls(era.mega, "most"), true)));

/**
 * @param {API.Lottery} lottery
 * @param {string} year The year of the lottery's last result.
 */
async function winningNumbers(lottery, year) {
  const [report, list] = await Promise.all([
    /** @type {Promise<API.Report>} */ (get("/draws/stats", { lottery: lottery.name, from: `${year}-01-01` })),
    drawHistory({ lottery: lottery.name }, [
      ["Drawn", (draw) => (lottery === house ? el("a", { href: `/draws/${draw.id}` }, drawnWhen(draw)) : drawnWhen(draw))],
      ["Numbers", (draw) => result(draw, lottery), "number"],
    ]),
  ]);
  return el("div", { class: "lotto-year" },
    el("section", { class: "panel" }, el("h3", {}, "Winning numbers"), list),
    el("section", { class: "panel" }, el("h3", {}, `Most called in ${year}`), el("div", { class: "stack" }, favourites(report.eras, lottery),
      report.copies && el("small", { class: "amber" }, copiesNote(report.copies)),
      el("small", { class: "muted" }, "The balls have no memory: every number is as likely as any other in the next draw."))));
}

/** @param {API.Lottery} lottery */
const noNumbers = async (lottery) => el("p", { class: "panel muted lotto-none" }, lottery === house
  ? `The house has made no draw in ${new Date(await houseNow()).getUTCFullYear()} yet. The first one's numbers will be here.`
  : `There are no ${lottery.title} results here.`);

/** @param {URLSearchParams} asked */
export async function numbersSection(asked) {
  const [lotteries, houseHasDrawn] = await Promise.all([getLotteries({ with_results: true }), lastDraw(house)]);
  const tabs = lotteries.map((lottery) => el("button", { "data-key": lottery.name, onclick: () => turnTo(lottery) }, lottery.title));
  const [check, results] = [el("div", { hidden: true }), el("div")];
  const element = el("div", { class: "stack" },
    el("div", { class: "row" }, el("h2", {}, "The numbers"), el("div", { class: "row lotto-tabs", role: "group", "aria-label": "Lottery", hidden: tabs.length === 1 }, tabs)),
    check, results);
  let chosen = house;

  async function showResults() {
    const lottery = chosen;
    results.ariaBusy = "true";
    const last = await lastDraw(lottery);
    const shown = await (last ? winningNumbers(lottery, last.date.slice(0, 4)) : noNumbers(lottery));
    if (chosen !== lottery) return;
    results.ariaBusy = "false";
    check.hidden = !last;
    tint(fill(results, shown), lottery);
  }

  /**
   * @param {API.Lottery} lottery
   * @param {URLSearchParams} [question]
   */
  function show(lottery, question = new URLSearchParams()) {
    chosen = lottery;
    for (const tab of tabs) tab.ariaPressed = String(tab.dataset.key === lottery.name);
    const ticket = ticketCheck(lottery, question);
    tint(fill(check, ticket.element), lottery);
    return Promise.all([ticket.answered, showResults()]);
  }

  /** @param {API.Lottery} lottery */
  async function turnTo(lottery) {
    if (lottery === chosen) return;
    history.replaceState(null, "", `?${new URLSearchParams({ lottery: lottery.name })}`);
    await show(lottery);
  }

  const named = lotteries.find(({ name }) => name === asked.get("lottery"));
  if (named) await show(named, asked);
  else await show(houseHasDrawn ? house : lotteries[1] ?? house);
  // A ticket for one lottery must not seem to have been checked against another.
  if (!named && asked.get("lottery")) check.before(el("p", { class: "panel amber" }, "The lottery in this link has no results here."));
  return { element, houseDrew: () => chosen === house && showResults() };
}
