// One lottery at a time: the check of a ticket, the winning numbers, and the year's most called balls.

import { get } from "/assets/api.js";
import { houseNow } from "/assets/clock.js";
import { ballList, byCalls, tint } from "/assets/games/lotto/balls.js";
import { drawHistory, drawnWhen } from "/assets/games/lotto/history.js";
import { ballsName, getLotteries, house } from "/assets/games/lotto/lotteries.js";
import { result } from "/assets/games/lotto/result.js";
import { eraName } from "/assets/games/lotto/words.js";
import { el, fill, handleSubmit, labelled } from "/assets/dom.js";
import { day, several, words } from "/assets/format.js";
import { keepInAddress } from "/assets/place.js";
import { copiesNote, ticketCheck } from "./check.js";

/** @import { List } from "/assets/api.js" */

/**
 * @param {string} lottery
 * @param {string} [to]
 */
const lastDraw = async (lottery, to) => /** @type {List<API.Draw>} */ (await get("/draws", { lottery, to, limit: 1 })).items.at(0);

/**
 * The API's bound for the end of a day. The house's draws are shown in local time, and a real lottery's by their own dates.
 * @param {API.Lottery} lottery
 * @param {string} date Empty for no bound.
 */
const endOf = (lottery, date) => (date && lottery === house ? new Date(`${date}T23:59:59.999`).toISOString() : date);

/** @param {string} text */
const isDate = (text) => /^[1-9]\d{3}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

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
 * @param {string} year
 */
async function mostCalled(lottery, year) {
  const report = /** @type {API.Report} */ (await get("/draws/stats", { lottery: lottery.name, from: `${year}-01-01`, to: `${year}-12-31` }));
  return el("section", { class: "panel" }, el("h3", {}, `Most called in ${year}`), el("div", { class: "stack" }, favourites(report.eras, lottery),
    report.copies && el("small", { class: "amber" }, copiesNote(report.copies)),
    el("small", { class: "muted" }, "The balls have no memory: every number is as likely as any other in the next draw.")));
}

/**
 * @param {API.Lottery} lottery
 * @param {string} until The last day to show, or "".
 * @returns {Promise<HTMLElement | undefined>} Nothing, if there is no result by then.
 */
async function winningNumbers(lottery, until) {
  const to = endOf(lottery, until);
  const [list, called] = await Promise.all([
    drawHistory({ lottery: lottery.name, to }, [
      ["Drawn", (draw) => (lottery === house ? el("a", { href: `/draws/${draw.id}` }, drawnWhen(draw)) : drawnWhen(draw))],
      ["Numbers", (draw) => result(draw, lottery), "number"],
    ]),
    lastDraw(lottery.name, to).then((last) => last && mostCalled(lottery, last.date.slice(0, 4))),
  ]);
  return called && el("div", { class: "lotto-year" }, el("section", { class: "panel" }, el("h3", {}, "Winning numbers"), list), called);
}

/**
 * Fields for a year or a date, up to which the results are then shown.
 * @param {(until: string) => void} goTo
 */
function dateChooser(goTo) {
  const year = el("input", { type: "number", name: "year", min: 1000, max: 9999, inputmode: "numeric" });
  const date = el("input", { type: "date", name: "until", min: "1000-01-01", max: "9999-12-31" });
  year.oninput = () => (date.value = "");
  date.oninput = () => (year.value = "");
  const onsubmit = handleSubmit(() => goTo(year.value ? `${year.valueAsNumber}-12-31` : date.value));
  const latest = el("button", { type: "button", class: "quiet", "data-key": "latest", onclick: () => goTo("") }, "Latest");
  return {
    element: el("form", { class: "row lotto-when", onsubmit }, labelled("Go to a year", year), labelled("or a date", date), el("button", { "data-key": "go-to" }, "Show"), latest),
    /** @param {string} until */
    show(until) {
      [year.value, date.value] = until.endsWith("-12-31") ? [until.slice(0, 4), ""] : ["", until];
      latest.hidden = !until;
    },
  };
}

/** @param {API.Lottery} lottery */
const noNumbers = async (lottery) => el("p", { class: "panel muted lotto-none" }, lottery === house
  ? `The house has made no draw in ${new Date(await houseNow()).getUTCFullYear()} yet. The first one's numbers will be here.`
  : `There are no ${lottery.title} results here.`);

/** @param {URLSearchParams} asked */
export async function numbersSection(asked) {
  const [lotteries, houseHasDrawn] = await Promise.all([getLotteries({ with_results: true }), lastDraw(house.name)]);
  const tabs = lotteries.map((lottery) => el("button", { "data-key": lottery.name, onclick: () => turnTo(lottery) }, lottery.title));
  const [check, results] = [el("div", { hidden: true }), el("div")];
  let until = isDate(asked.get("until") ?? "") ? String(asked.get("until")) : "";
  const chooser = dateChooser((date) => {
    until = date;
    chooser.show(until);
    keepInAddress({ lottery: chosen.name, until });
    showResults();
  });
  const element = el("div", { class: "stack" },
    el("div", { class: "row" }, el("h2", {}, "The numbers"), el("div", { class: "row lotto-tabs", role: "group", "aria-label": "Lottery", hidden: tabs.length === 1 }, tabs)),
    check, chooser.element, results);
  let chosen = house;
  chooser.show(until);

  async function showResults() {
    const [lottery, date] = [chosen, until];
    results.ariaBusy = "true";
    const found = await winningNumbers(lottery, date).finally(() => (results.ariaBusy = "false"));
    const shown = found ?? (date ? el("p", { class: "panel muted lotto-none" }, `There is no result here from ${day(date)} or before.`) : await noNumbers(lottery));
    if (chosen !== lottery || until !== date) return;
    check.hidden = chooser.element.hidden = !found && !date;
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
    keepInAddress({ lottery: lottery.name, white: "", specials: "" });
    await show(lottery);
  }

  const named = lotteries.find(({ name }) => name === asked.get("lottery"));
  if (named) await show(named, asked);
  else await show(houseHasDrawn ? house : lotteries[1] ?? house);
  // A ticket for one lottery must not seem to have been checked against another.
  if (!named && asked.get("lottery")) check.before(el("p", { class: "panel amber" }, "The lottery in this link has no results here."));
  return { element, houseDrew: () => chosen === house && !until && showResults() };
}
