// A raffle in words.

import { countdown } from "/assets/countdown.js";
import { el } from "/assets/dom.js";
import { count, several, when } from "/assets/format.js";

/** @import { Leaf } from "/assets/dom.js" */
/** @import { Fate } from "./family.js" */

export const home = "/raffles";

/**
 * Text that an organiser wrote, which may run from right to left.
 * @param {string} text
 */
export const quoted = (text) => el("span", {}, "“", el("bdi", {}, text), "”");

/**
 * @param {string} id
 * @param {string} text
 */
export const raffleLink = (id, text) => el("a", { href: `${home}/${id}` }, text);

/**
 * @param {API.RaffleView | API.Raffle} raffle
 * @param {boolean} live False in a replay, which shows times instead of countdowns.
 * @returns {Leaf[]}
 */
export function clockLine({ phase, closes_at, draws_at }, live) {
  if (phase === "void") return [];
  if (phase === "drawn") return [when(draws_at)];
  const [what, time] = phase === "open" ? ["Closes", closes_at] : ["Draw", draws_at];
  return live ? [`${what} in `, countdown(time, phase === "sealed" && draws_at !== closes_at)] : [`${what} ${when(time)}`];
}

/** @param {API.RaffleRedraw} redraw */
export const redrawLine = ({ first, of, prize, reason }) =>
  [`A redraw of ${of === first ? `prize ${prize}` : "the prize"} of `, raffleLink(of, of === first ? "an earlier raffle" : "an earlier redraw"), ": ", quoted(reason)];

/** @param {API.Raffle["void"]} how */
export const voidLine = (how) => (how ? [how.by === "house" ? "The house voided it: " : "Staff voided it: ", quoted(how.reason)] : []);

/**
 * How a raffle stands: a heading, and what follows from it.
 * @param {API.RaffleView} view
 * @param {API.Raffle} [raffle] Gives the reason, if the raffle is void.
 * @returns {[string, ...Leaf[]]}
 */
export function standing({ phase, entries, prizes, winners, beacon_round }, raffle) {
  if (phase === "open") return ["Open for entries", "Each player may enter once, for free."];
  if (phase === "listing") return ["The list is being logged", "Its hash was fixed as the raffle opened."];
  if (phase === "void") return ["Void: nobody wins", ...voidLine(raffle?.void)];
  if (phase === "sealed" && beacon_round) {
    return ["Sealed, and waiting for the beacon", `Round ${count(beacon_round)} of the public drand beacon decides. If it comes late, the draw waits for it.`];
  }
  if (phase === "sealed") return ["The list is sealed", "No entry can be added, dropped or changed."];
  if (entries === 0) return ["Nobody entered", "No prize was given out."];
  const spare = prizes.length - winners.length;
  return ["Drawn", spare > 0 && `There were fewer entries than prizes, so ${several(spare, "prize")} went to nobody.`];
}

/**
 * What became of an entry, as a sentence to its owner.
 * @param {Fate} fate
 * @param {API.Raffle[]} line The raffle and its redraws, as given to fateOf.
 * @param {string[]} prizes The prizes of the line's first raffle.
 * @returns {Leaf[]}
 */
export function fateLine({ state, raffle, prize, redraw }, line, prizes) {
  const what = prize ? quoted(prizes[prize - 1]) : "another prize";
  const where = raffle === line[0] ? [] : [" in ", raffleLink(raffle.id, "a redraw")];
  if (state === "void") return ["This raffle is void, so nobody won."];
  if (state === "won") return ["You won ", what, ...where, "!"];
  if (redraw) return ["You were drawn for ", what, ...where, ", but that prize was ", raffleLink(redraw.id, "redrawn"), ": ", quoted(redraw.redraw?.reason ?? "")];
  if (state === "lost") return [raffle === line[0] ? "You did not win." : "You did not win, in the draw or in any redraw."];
  return raffle === line[0] ? ["The draw is still to come."] : ["You have not won so far, and have another chance at ", what, ...where, "."];
}
