// The public draws that are on sale, and the year's winning numbers.

import { get, getAll } from "../api.js";
import { loadBoard } from "../board.js";
import { ballList, ballRow } from "/assets/games/lotto/balls.js";
import { countdown } from "/assets/games/lotto/countdown.js";
import { drawHistory, drawnWhen } from "/assets/games/lotto/history.js";
import { editions, lotteries } from "/assets/games/lotto/view.js";
import { eraName, several } from "/assets/games/lotto/words.js";
import { byId, el, fill, refill } from "../dom.js";
import { count, roundMoney } from "../format.js";
import { whoAmI } from "./me.js";

/** @import { Draw, Era, Pool, Report } from "/assets/games/lotto/view.js" */

const refreshMs = 10_000;
const year = new Date().getUTCFullYear();

const offers = el("div", { class: "tiles" });
const results = el("div");
const tabs = Object.entries(lotteries).map(([lottery, title]) => el("button", { "data-key": lottery, onclick: () => showYear(lottery) }, title));
let [offered, chosen] = ["", ""];

/** @param {Draw} draw */
const offer = ({ id, jackpot = 0, closes_at = "", rules = "", tickets_sold = 0 }) =>
  el("div", {}, el("section", { class: "felt lotto-offer" },
    el("p", { class: "lotto-jackpot" }, el("span", {}, "Jackpot"), el("strong", {}, roundMoney(jackpot))),
    el("p", {}, "Closes in ", countdown(closes_at), ` · ${several(tickets_sold, "ticket")} sold`),
    el("a", { class: "button primary", href: `/draws/${id}`, "data-key": id }, "Buy tickets"),
    el("small", {}, editions[rules])));

async function showOffers() {
  const open = /** @type {Draw[]} */ (await getAll("/draws", { open: true })).reverse();
  if (JSON.stringify(open) === offered) return;
  offered = JSON.stringify(open);
  refill(offers, open.length > 0 ? open.map(offer) : el("section", { class: "felt lotto-offer" },
    el("h2", {}, "No draw is on sale just now"),
    el("p", {}, "The next will appear here. Until then, there is a machine that draws whenever you like."),
    el("a", { class: "button primary", href: "/play/lotto" }, "Play a draw of your own")));
}

/**
 * @param {string} title
 * @param {Pool} pool
 * @param {boolean} mega
 */
const mostCalled = (title, pool, mega) =>
  ballList(title, pool.most.filter((called) => called.count > 0).map((called) => [called.ball, `×${count(called.count)}`]), mega);

/**
 * Pools differ between eras, so their counts are kept apart.
 * @param {Era[]} eras
 */
const favourites = (eras) => eras.toReversed().map((era) => el("div", { class: "stack" },
  eras.length > 1 && el("strong", {}, eraName(era)),
  mostCalled(`White balls, in ${several(era.draws, "draw")}`, era.white, false), mostCalled("Mega ball", era.mega, true)));

/** @param {string} lottery */
async function showYear(lottery) {
  chosen = lottery;
  for (const tab of tabs) tab.ariaPressed = String(tab.dataset.key === lottery);
  history.replaceState(null, "", lottery === "house" ? location.pathname : `?lottery=${lottery}`);
  results.ariaBusy = "true";
  const query = { lottery, from: `${year}-01-01` }, house = lottery === "house";
  const [report, list] = await Promise.all([/** @type {Promise<Report>} */ (get("/draws/stats", query)), drawHistory(query, [
    ["Drawn", (draw) => (house ? el("a", { href: `/draws/${draw.id}` }, drawnWhen(draw)) : drawnWhen(draw))],
    ["Numbers", ballRow, "number"],
  ])]);
  if (chosen !== lottery) return;
  results.ariaBusy = "false";
  fill(results, report.draws === 0
    ? el("p", { class: "panel muted lotto-none" },
      house ? `The house has made no draw in ${year} yet. The first one's numbers will be here.` : `No ${lotteries[lottery]} results of ${year} have been imported.`)
    : el("div", { class: "lotto-year" },
      el("section", { class: "panel" }, el("h3", {}, "Winning numbers"), list),
      el("section", { class: "panel" }, el("h3", {}, "Most called"), el("div", { class: "stack" }, favourites(report.eras),
        el("small", { class: "muted" }, "The balls have no memory: every number is as likely as any other in the next draw.")))));
}

const asked = new URLSearchParams(location.search).get("lottery") ?? "";
await Promise.all([loadBoard("lotto"), whoAmI(), showOffers(), showYear(Object.hasOwn(lotteries, asked) ? asked : "house")]);
fill(byId("page"),
  el("div", { class: "row" }, el("h1", {}, "Public draws"), el("a", { href: "/play/lotto" }, "Your own machine")),
  offers,
  el("div", { class: "row" }, el("h2", {}, `The numbers of ${year}`), el("div", { class: "row lotto-tabs", role: "group", "aria-label": "Lottery" }, tabs)),
  results);

for (;;) {
  await new Promise((done) => setTimeout(done, refreshMs));
  if (!document.hidden) await showOffers();
}
