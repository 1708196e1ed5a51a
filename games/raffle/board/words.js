// A raffle in words.

import { countdown } from "/assets/countdown.js";
import { el, quoted } from "/assets/dom.js";
import { count, entryCount, several, when } from "/assets/format.js";
import { firstPrize, weakestDraw } from "./family.js";

/** @import { Leaf } from "/assets/dom.js" */
/** @import { Fate } from "./family.js" */

export const home = "/raffles";

/**
 * @param {string} id
 * @param {string} text
 */
export const raffleLink = (id, text) => el("a", { href: `${home}/${id}` }, text);

/**
 * @param {(API.RaffleView | API.Raffle) & {drawn_at?: string}} raffle
 * @param {boolean} live False in a replay, which shows times instead of countdowns.
 * @returns {Leaf[]}
 */
export function clockLine({ phase, closes_at, draws_at, drawn_at = draws_at, chance }, live) {
  if (phase === "void") return [];
  if (phase === "sealed" && chance === "room") return [`Dice are rolled from ${when(closes_at)}`];
  if (phase === "drawn") return [when(drawn_at)];
  const [what, time] = phase === "open" ? ["Closes", closes_at] : ["Draw", draws_at];
  return live ? [`${what} in `, countdown(time, phase === "sealed" && draws_at !== closes_at)] : [`${what} ${when(time)}`];
}

/**
 * An entry as every page calls it. A ticket's number has no commas, as on its stub.
 * @param {{by_ticket?: boolean}} raffle
 * @param {number} number
 */
export const called = ({ by_ticket }, number) => `${by_ticket ? "Ticket" : "Entry"} ${number}`;

/** @param {API.RaffleView | API.Raffle} raffle */
export const numberLine = ({ number, redraw }) => `${redraw ? "Redraw in raffle" : "Raffle"}${number ? ` no. ${number}` : ""}`;

/** @param {API.RaffleView | API.Raffle} raffle */
export const sizeLine = ({ by_ticket, entries }) => (by_ticket ? several(entries, "ticket") : entryCount(entries));

/** @param {number} entries */
export const leftOutLine = (entries) => `${several(entries, "other entry was", "other entries were")} left out, since banned and deleted players cannot win.`;

/** @param {API.RaffleView} view */
export const prizesEachLine = ({ prizes_each: each }) => (each ? { one: "One prize a person", any: "Each ticket can win" }[each] : "One prize an entry");

/** @param {API.RaffleView | API.Raffle} raffle */
export function chanceLine({ chance, beacon_round = 0, dice }) {
  if (chance === "beacon") return `Round ${count(beacon_round)} of the public drand beacon (quicknet)`;
  if (chance === "room") return `Dice rolled in the room${dice ? `: ${[...dice].join(" ")}` : ""}`;
  return "The house's own seed, which its operator could know";
}

/**
 * Where the chance of a raffle and its redraws came from. The first draw's is given, and then the weakest if that is another.
 * @param {API.Raffle[]} family
 */
export function familyChanceLine(family) {
  const [first] = family, weakest = weakestDraw(family);
  const ofFirst = family.length > 1 ? `First draw: ${chanceLine(first)}` : chanceLine(first);
  return weakest.redraw ? `${ofFirst}. Redraw of prize ${firstPrize(family, weakest.redraw)}: ${chanceLine(weakest)}` : ofFirst;
}

/**
 * A hash in groups that can be read aloud.
 * @param {string} hash
 */
export const fingerprint = (hash) => el("code", { class: "fingerprint" }, hash.match(/.{8}/g)?.map((group) => el("span", {}, group)));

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
export function standing({ phase, entries, prizes, winners, beacon_round, chance, dice }, raffle) {
  if (phase === "open") return ["Open for entries", "Each player may enter once, for free."];
  if (phase === "listing") return ["The list is being logged", "Its hash was fixed as the raffle opened."];
  if (phase === "void") return ["Void: nobody wins", ...voidLine(raffle?.void)];
  if (phase === "sealed" && beacon_round) {
    return ["Sealed, and waiting for the beacon", `Round ${count(beacon_round)} of the public drand beacon decides. If it comes late, the draw waits for it.`];
  }
  if (phase === "sealed" && chance === "room") return ["Sealed, and waiting for the dice", "The organiser rolls them where the room can see."];
  if (phase === "sealed") return ["The list is sealed", "No entry can be added, dropped or changed."];
  if (entries === 0) return ["Nobody entered", "No prize was given out."];
  const spare = prizes.length - winners.length;
  return ["Drawn", dice && `The dice of this draw were ${[...dice].join(" ")}. `, spare > 0 && `There were fewer entrants than prizes, so ${several(spare, "prize")} went to nobody.`];
}

/**
 * What became of a person's entries, as sentences to them.
 * @param {Fate} fate
 * @param {API.Raffle[]} family
 * @param {string[]} prizes The first raffle's.
 * @returns {Leaf[]}
 */
export function fateLine({ state, won, forfeited, awaited }, family, prizes) {
  const [first] = family;
  if (state === "void") return ["This raffle is void, so nobody won."];
  if (state === "lost") return [family.length === 1 ? "You did not win." : "You did not win, in the draw or in any redraw."];
  if (awaited?.redraw) {
    return ["You have not won so far, and have another chance at ", quoted(prizes[firstPrize(family, awaited.redraw) - 1]), " in ", raffleLink(awaited.id, "a redraw"), "."];
  }
  if (awaited) return ["The draw is still to come."];
  return [
    ...won.flatMap(({ prize, win }) => ["You won ", quoted(prizes[prize - 1]), first.by_ticket && ` with ticket ${win?.number}`,
      ...(win && win.raffle !== first ? [" in ", raffleLink(win.raffle.id, "a redraw")] : []), "! "]),
    ...forfeited.flatMap(({ prize, taken }) => ["You were drawn for ", quoted(prizes[prize - 1]), taken.redraw?.of !== first.id && " in a redraw",
      ", but that prize was ", raffleLink(taken.id, "redrawn"), ": ", quoted(taken.redraw?.reason), " "]),
  ];
}
