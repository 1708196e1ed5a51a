// What the host of Deal or No Deal says at each point of the game.

import { several } from "/assets/format.js";
import { cash, roughCash } from "./money.js";

/** @typedef {{lead: string, headline: string, detail?: string}} Lines */

/**
 * The closed case that is not the player's, when two are left.
 * @param {API.DealView} view
 */
export const otherCase = (view) => view.cases.find((each) => !each.opened && each.case !== view.own_case);

/**
 * @param {API.DealView} view
 * @param {boolean} over A voided game is over in any phase.
 * @returns {Lines}
 */
export function lines(view, over) {
  if (view.phase === "ended") return ending(view);
  if (over) return { lead: "Game over", headline: "This game was voided" };
  const mean = `The amounts left average ${roughCash(view, view.mean)}.`;
  switch (view.phase) {
    case "picking":
      return { lead: `${view.cases.length} cases`, headline: "Pick your case", detail: `One of them holds ${cash(view, Math.max(...view.amounts))}.` };
    case "opening":
      return { lead: `Round ${view.round}`, headline: `Open ${several(view.to_open, "case")}`, detail: mean };
    case "offer":
      return { lead: "The banker offers", headline: cash(view, view.offer ?? 0), detail: mean };
    default:
      return { lead: "Two cases left", headline: "Keep or swap?", detail: `${view.remaining.map((cents) => cash(view, cents)).join(" or ")}.` };
  }
}

/**
 * @param {API.DealView} view
 * @returns {Lines}
 */
function ending(view) {
  const own = view.cases.find((each) => each.case === view.own_case)?.cents ?? 0;
  // In a contest, a case that was not taken has no amount.
  const held = own ? `Your case held ${cash(view, own)}.` : view.own_case ? "Your case stays shut, as others play this deal too." : undefined;
  const headline = cash(view, view.winnings);
  if (view.ending === "leave") return { lead: "Game over", headline: "Left unfinished", detail: held };
  if (view.ending === "deal") return { lead: "Deal. You win", headline, detail: own && view.winnings > own ? `${held} You beat the banker.` : held };
  const other = otherCase(view);
  return {
    lead: view.ending === "swap" ? "Swapped. You win" : "Kept. You win", headline,
    detail: other?.cents ? `Case ${other.case} held ${cash(view, other.cents)}.` : "The other case stays shut, as others play this deal too.",
  };
}

/**
 * What has just happened and what comes next, for those who cannot see the board.
 * @param {API.DealView} view
 * @param {API.DealFact[]} facts
 * @param {boolean} over
 */
export function commentary(view, [first], over) {
  const { lead, headline, detail = "" } = lines(view, over);
  const news = first?.type === "case_opened" ? `Case ${first.case} held ${cash(view, first.cents ?? 0)}. `
    : first?.type === "case_picked" ? `Case ${first.case} is yours. ` : "";
  return `${news}${lead}: ${headline}. ${detail}`;
}
