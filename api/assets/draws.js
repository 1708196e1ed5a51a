// The public draws as they are sold and drawn, the player's own results, and the year's winning numbers.

import { get } from "../api.js";
import { loadBoard } from "../board.js";
import { houseNow } from "../clock.js";
import { ballList, ballRow, byCalls } from "/assets/games/lotto/balls.js";
import { drawHistory, drawnWhen } from "/assets/games/lotto/history.js";
import { liveDraws } from "/assets/games/lotto/live.js";
import { lotteries } from "/assets/games/lotto/view.js";
import { eraName, megaName, several } from "/assets/games/lotto/words.js";
import { byId, el, fill, refill } from "../dom.js";
import { ownResults } from "./draws/results.js";
import { endedTile, liveTile, noSaleTile } from "./draws/tiles.js";
import { whoAmI } from "./me.js";

/** @import { Draw, Era, Report, View } from "/assets/games/lotto/view.js" */
/** @import { Game } from "../api.js" */

/** How long the page waits before it looks again: at most, and once a draw has closed. */
const [refreshMs, closingMs] = [10_000, 2000];
const year = new Date(await houseNow()).getUTCFullYear();

const offers = el("div", { class: "tiles" });
const [own, results] = [el("div", { class: "lotto-results" }), el("div")];
const tabs = Object.entries(lotteries).map(([lottery, title]) => el("button", { "data-key": lottery, onclick: () => showYear(lottery) }, title));
let chosen = "";
/** @type {Draw[] | undefined} */
let live;
/** The last draws to end while the page was open. @type {Game<View>[]} */
let ended = [];

async function showOwn() {
  if (await whoAmI()) refill(own, await ownResults());
}

async function showDraws() {
  const now = await liveDraws();
  if (JSON.stringify(now) === JSON.stringify(live)) return;
  const gone = live?.filter((draw) => !now.some(({ id }) => id === draw.id)) ?? [];
  if (gone.length > 0) ended = await Promise.all(gone.map(({ id }) => /** @type {Promise<Game<View>>} */ (get(`/games/${id}`))));
  live = now;
  refill(offers, ended.map(endedTile), now.map(liveTile), !now.some((draw) => draw.state === "open") && noSaleTile());
  if (gone.length > 0) await Promise.all([showOwn(), chosen === "house" && showYear(chosen)]);
}

/** Resolves when a draw may have changed, or the tab is hidden or shown. */
async function nextLook() {
  const now = await houseNow();
  const ms = Math.min(refreshMs, ...(live ?? []).map((draw) => Math.max(closingMs, Date.parse(draw.closes_at ?? "") - now)));
  const signal = AbortSignal.timeout(Math.ceil(ms));
  await new Promise((done) => {
    document.addEventListener("visibilitychange", done, { signal });
    signal.addEventListener("abort", done);
  });
}

/**
 * Pools differ between eras, so their counts are kept apart.
 * @param {Era[]} eras
 * @param {string} lottery
 */
const favourites = (eras, lottery) => eras.toReversed().map((era) => el("div", { class: "stack" },
  eras.length > 1 && el("strong", {}, eraName(era)),
  ballList(`White balls, in ${several(era.draws, "draw")}`, byCalls(era.white.counts, "most"), false),
  ballList(megaName(lottery), byCalls(era.mega.counts, "most"), true)));

/** @param {string} lottery */
async function showYear(lottery) {
  chosen = lottery;
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.key === lottery);
  history.replaceState(null, "", lottery === "house" ? location.pathname : `?lottery=${lottery}`);
  results.ariaBusy = "true";
  const query = { lottery, from: `${year}-01-01` }, house = lottery === "house";
  const [report, list] = await Promise.all([/** @type {Promise<Report>} */ (get("/draws/stats", query)), drawHistory(query, [
    ["Drawn", (draw) => (house ? el("a", { href: `/draws/${draw.id}` }, drawnWhen(draw)) : drawnWhen(draw))],
    ["Numbers", (draw) => ballRow(draw, lottery), "number"],
  ])]);
  if (chosen !== lottery) return;
  results.ariaBusy = "false";
  fill(results, report.draws === 0
    ? el("p", { class: "panel muted lotto-none" },
      house ? `The house has made no draw in ${year} yet. The first one's numbers will be here.` : `No ${lotteries[lottery]} results of ${year} have been imported.`)
    : el("div", { class: "lotto-year", "data-lottery": lottery },
      el("section", { class: "panel" }, el("h3", {}, "Winning numbers"), list),
      el("section", { class: "panel" }, el("h3", {}, "Most called"), el("div", { class: "stack" }, favourites(report.eras, lottery),
        el("small", { class: "muted" }, "The balls have no memory: every number is as likely as any other in the next draw.")))));
}

const asked = new URLSearchParams(location.search).get("lottery") ?? "";
await Promise.all([loadBoard("lotto"), showOwn(), showDraws(), showYear(Object.hasOwn(lotteries, asked) ? asked : "house")]);
fill(byId("page"),
  el("div", { class: "row" }, el("h1", {}, "Public draws"), el("a", { href: "/play/lotto" }, "Your own machine")),
  offers, own,
  el("div", { class: "row" }, el("h2", {}, `The numbers of ${year}`), el("div", { class: "row lotto-tabs", role: "group", "aria-label": "Lottery" }, tabs)),
  results);

for (;;) {
  await nextLook();
  // A look that fails must not be the last.
  if (!document.hidden) await Promise.allSettled([showDraws()]);
}
