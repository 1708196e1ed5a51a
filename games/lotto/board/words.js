// What the pages say about draws.

import { count, day, drawTime, money, several } from "/assets/format.js";
import { ballsName, eraOn } from "./lotteries.js";
import { whiteBalls } from "./view.js";

/** @import { Balls, Tier } from "./view.js" */

/** @param {Tier} tier */
export const tierName = ({ white, mega }) => (white ? `${white}${mega ? " + mega" : " white"}` : "Mega only");

/**
 * Such as "3 14 25 36 47 + 8", or "no draw".
 * @param {Balls} balls
 */
export const numbersText = ({ white, specials }) => [white.join(" "), specials.join(" ")].filter(Boolean).join(" + ") || "no draw";

/** @param {{closes_at?: string, voided_at?: string}} draw */
export const drawName = (draw) => `The draw of ${drawTime(draw)}`;

/**
 * The times of a public draw's game, as lists of draws give them.
 * @param {{view: API.LottoView, at: string}} game
 */
export const timesOf = ({ view, at }) => ({ closes_at: view.closes_at, voided_at: view.void ? at : undefined });

export const unranked = "So is one without a ticket.";

/**
 * What leaving a private draw does.
 * @param {API.LottoView} view
 * @param {boolean} [entry]
 */
export function leaving(view, entry) {
  const held = view.tickets.length;
  if (held === 0 && entry) return "You hold no ticket, so no ball is drawn and your entry will be unranked.";
  if (held === 0) return "You hold no ticket in this draw, so leaving it costs nothing.";
  return `Leaving draws ${view.white.length ? "the rest of the" : "all six"} balls at once, and pays any prize on your ${several(held, "ticket")}.`;
}

/**
 * Where a draw stands: a heading, and a sentence under it.
 * @param {API.LottoView} view
 * @returns {[string, string]}
 */
export function standing(view) {
  const held = view.tickets.length;
  if (view.void) {
    const refund = `${money(held * view.price)} ${view.phase === "ended" ? "has been" : "is being"} refunded.`;
    return ["This draw is void", held ? refund : "No ticket wins, and all are refunded."];
  }
  if (view.mega) {
    if (view.won) return [`Won ${money(view.won)}`, `${several(view.tickets.filter((ticket) => ticket.prize).length, "winning ticket")} of ${count(held)}.`];
    return held ? ["No prize this time", `${several(held, "ticket")} played.`] : ["The balls are out", view.phase === "paying" ? "The winners are being paid." : ""];
  }
  if (view.phase === "ended") return ["No ball was drawn", "This entry ended without a ticket."];
  if (view.phase === "sealed") return ["Sales are sealed", view.beacon_round ? `Waiting for round ${count(view.beacon_round)} of the drand beacon.` : view.room ? "Waiting for the dice." : "The balls are next."];
  if (view.phase === "drawing") {
    const left = whiteBalls - view.white.length;
    return left ? [`Ball ${view.white.length} is ${view.white.at(-1)}`, `${several(left, "white ball")} to come.`] : [`Ball ${whiteBalls} is ${view.white.at(-1)}`, "Now the mega ball."];
  }
  return [held ? `${several(held, "ticket")} in play` : "Tickets are on sale", view.closes_at ? "" : "The first ball ends sales."];
}

/** @param {API.PoolReport} pool */
const poolName = ({ drawn, balls, lowest }) => `${drawn} of ${lowest === 0 ? `0–${balls - 1}` : balls}`;

/**
 * The house's eras are its sets of rules, and a real lottery's are known by their pools.
 * @param {API.EraReport} era
 * @param {API.Lottery} lottery
 */
export function eraName({ name, from, white, mega }, lottery) {
  if (name) return `${name} rules`;
  const special = mega && (eraOn(lottery, from).special?.same_drum ? `${mega.drawn} ${ballsName(lottery, "special", mega.drawn)}` : poolName(mega));
  return `From ${day(from)}: ${poolName(white)}${special ? `, ${special}` : ""}`;
}
