// The share of the mean that the real show offers in each round.

import { dataTable, el } from "/assets/dom.js";

/** @type {Record<string, number[]>} In thousandths, as the rules have them. */
const shares = {
  us: [117, 236, 379, 539, 667, 763, 896, 956, 1017],
  uk: [233, 337, 412, 454, 533, 680],
};

/**
 * All that is needed to check an offer of the show's banker.
 * @param {unknown} board
 */
export const shareTable = (board) => el("div", { class: "shares" },
  el("h3", {}, "The show's share of the mean"),
  el("p", {}, `Multiply the mean of the amounts in play by the round's share, and round to the nearest ${board === "uk" ? "pound, or below £1 to the penny" : "dollar, or below $1 to the cent"}.`),
  dataTable([["Round", ([at]) => at + 1], ["Share", ([, share]) => `${(share / 10).toFixed(1)}%`, "number"]], [...(shares[String(board)] ?? shares.us).entries()]));
