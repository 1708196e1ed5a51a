// The rules and odds, with the prize table that the server works out.

import { getAll } from "/assets/api.js";
import { dataTable, el } from "/assets/dom.js";
import { count, money, roundMoney } from "/assets/format.js";
import { tierName } from "./words.js";

/** @import { Game } from "/assets/api.js" */

/** @param {number} n */
const oneIn = (n) => `1 in ${count(n < 100 ? Math.round(10 * n) / 10 : Math.round(n))}`;

/** @param {Game<API.LottoView>} game */
export async function rules({ view }) {
  const all = /** @type {API.LottoOdds[]} */ (await getAll("/draws/odds"));
  const odds = all.find((edition) => edition.rules === view.rules) ?? all[0];
  return el("div", { class: "lotto-rules" },
    el("p", {}, `A ticket costs ${money(odds.price)}. It has five white numbers from 1 to ${odds.white_pool}, in any order, and a mega number from 1 to ${odds.mega_pool}. `,
      view.closes_at ? "The house draws the balls when sales close." : "You draw the balls yourself, and the first ends sales."),
    dataTable([
      ["Match", tierName],
      ["Prize", (tier) => roundMoney(tier === odds.tiers[0] ? view.jackpot : tier.prize), "number"],
      ["Odds", (tier) => oneIn(tier.one_in), "number"],
    ], odds.tiers),
    el("p", {}, `The odds of any prize are ${oneIn(odds.any_prize_one_in)}. Tickets that win the jackpot share it.`),
    odds.multipliers.length > 0 && el("p", {}, "Each ticket is given a multiplier for every prize but the jackpot: ",
      odds.multipliers.map(({ multiplier, one_in }) => `×${multiplier} (${oneIn(one_in)})`).join(", "), "."));
}
