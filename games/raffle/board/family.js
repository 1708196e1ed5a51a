// A raffle with its redraws, and what becomes of one entry in them.

import { get, getAll } from "/assets/api.js";

/** @import { Raffle } from "./view.js" */
/**
 * @typedef {object} Fate
 * @property {"waiting" | "won" | "forfeited" | "lost" | "void"} state A forfeited prize was won, and then put into a redraw.
 * @property {Raffle} raffle Where that happened, or is awaited.
 * @property {number} entry The entry's number there.
 * @property {number} [prize] Its number in the raffle from which the entry was followed.
 * @property {Raffle} [redraw] The one that took a forfeited prize.
 */

/**
 * Every raffle with this one's title, itself too, the oldest first.
 * @param {string} id
 */
export const readRelated = async (id) => /** @type {Raffle[]} */ (await getAll("/raffles", { related: id })).reverse();

/** @param {Raffle} raffle */
export const firstOf = ({ id, redraw }) => redraw?.first ?? id;

/**
 * A raffle, and then the redraws that were opened after it, whichever of the family they are of.
 * @param {string} id
 * @param {Raffle[]} related
 */
export function lineFrom(id, related) {
  const onwards = related.slice(related.findIndex((raffle) => raffle.id === id));
  return onwards.filter((raffle) => firstOf(raffle) === firstOf(onwards[0]));
}

/**
 * Like lineFrom, and spares the list for a raffle that has nothing to do with any redraw.
 * @param {string} id
 */
export async function readLine(id) {
  const raffle = /** @type {Raffle} */ (await get(`/raffles/${id}`));
  return raffle.redraw || raffle.redraws ? lineFrom(id, await readRelated(id)) : [raffle];
}

/**
 * The redraw that took a prize from its winner. A void one took nothing.
 * @param {Raffle[]} line
 * @param {string} id
 * @param {number} prize
 */
export const redrawOf = (line, id, prize) => line.find(({ redraw, phase }) => redraw?.of === id && redraw.prize === prize && phase !== "void");

/**
 * A prize's number in the line's first raffle, however often it was redrawn.
 * @param {Raffle[]} line
 * @param {Raffle | undefined} raffle
 * @param {number} prize
 * @returns {number | undefined}
 */
function prizeAtStart(line, raffle, prize) {
  if (raffle === line[0]) return prize;
  const redraw = raffle?.redraw;
  return redraw && prizeAtStart(line, line.find(({ id }) => id === redraw.of), redraw.prize);
}

/**
 * Follows an entry of a line's first raffle. A redraw's list is the last one without its winners, so the entry moves up it.
 * @param {Raffle[]} line
 * @param {number} entry
 * @returns {Fate}
 */
export function fateOf(line, entry) {
  /** @type {Fate} */
  let fate = { state: "void", raffle: line[0], entry };
  if (line[0].phase === "void") return fate;
  for (const raffle of line.filter(({ phase }) => phase !== "void")) {
    if (raffle.phase !== "drawn") return { state: "waiting", raffle, entry, prize: raffle === line[0] ? undefined : prizeAtStart(line, raffle, 1) };
    const won = raffle.winners.find((winner) => winner.entry === entry);
    if (won) {
      const redraw = redrawOf(line, raffle.id, won.prize);
      return { state: redraw ? "forfeited" : "won", raffle, entry, prize: prizeAtStart(line, raffle, won.prize), redraw };
    }
    fate = { state: "lost", raffle, entry };
    entry -= raffle.winners.filter((winner) => winner.entry < entry).length;
  }
  return fate;
}
